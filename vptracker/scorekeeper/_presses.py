"""What each button and key does."""

from vptracker.rules.commands import Adjust, CompleteObjective, NextActivation, NextTurn
from vptracker.rules.naming import rematch_setup
from vptracker.rules.words import Side
from vptracker.scorekeeper._device import DeviceState
from vptracker.scorekeeper._play import Play
from vptracker.scorekeeper._table import Table
from vptracker.scorekeeper.happenings import Announced, News
from vptracker.views import requests as req
from vptracker.views._display_keys import describe_choice, follow_key


class Presses:
    def __init__(self, table: Table, device: DeviceState) -> None:
        self._table, self._device, self._play = table, device, Play(table, device)

    def handle(self, request: req.Request) -> None:
        play = self._play
        match request:
            case req.AskWhereTurnBegan():
                play.show(req.View.LOG, True)
                self._tell_message_line(request)
            case req.MessageRequest():
                self._tell_message_line(request)
            case req.TakeWay():
                play.perform(request.command, request.way)
            case NextActivation() | NextTurn():
                self._move_on(request)
            case Adjust():
                self._device.adjusted = (play.match, request) if play.perform(request) else None
            case req.KeepAdjusting():
                self._keep_adjusting(request.step)
            case req.KeepInActivation():
                play.go_to(play.match.cursor - 1)
                play.perform(request.spend)
            case req.ScoreObjective():
                self._score_objective(request)
            case req.BeginChange():
                play.begin_change(request.index)
            case req.BeginInsert():
                play.begin_insert(request.index)
            case req.ChangeWinner():
                play.begin_change(request.index)
                self._table.outcome.dialog = req.OpenForm(req.Form.END_MATCH)
            case req.LetStand():
                play.let_stand()
            case req.CancelChange():
                play.cancel_change()
            case req.RemoveEntry():
                play.remove(request.index)
            case req.CatchUpTurn():
                play.catch_up_turn()
            case req.Undo():
                if not play.cancel_change():
                    play.go_to(play.match.cursor - 1)
            case req.Redo():
                play.go_to(play.match.cursor + 1)
            case req.GoTo():
                play.go_to(request.cursor)
            case req.Show():
                play.show(request.view, request.is_shown)
            case req.BackOut():
                self._back_out()
            case req.ClearMessages():
                self._device.clear_messages()
                self._table.tell(News.MESSAGES_CHANGED)
            case req.Rematch():
                self._rematch()
            case req.PressKey():
                self._press_key(request.key)
            case req.OpenForm():
                self._table.outcome.dialog = request
            case _:  # mypy checks that only commands are left.
                play.perform(request)

    def _tell_message_line(self, request: req.MessageRequest) -> None:
        self._device.lines[request.side].handle(request)
        self._table.tell(News.MESSAGES_CHANGED)
        if isinstance(request, req.SPOKEN):
            self._play.announce(request.side)

    def _move_on(self, command: NextActivation | NextTurn) -> None:
        """Players who move on have left a change, unless it is of such a step. One can be inserted, too."""
        awaiting, being_changed = self._device.awaiting, self._play.situation.being_changed
        if awaiting and not (awaiting.is_insertion or isinstance(being_changed, NextActivation | NextTurn)):
            self._play.cancel_change()
        self._play.perform(command)

    def _keep_adjusting(self, step: Adjust) -> None:
        play, device = self._play, self._device
        if device.adjusted and device.adjusted[0] is play.match and play.situation.offers[step].lit:
            so_far = device.adjusted[1]
            grown = Adjust(step.side, so_far.points + step.points, score=so_far.score + step.score)
            abandoned = device.lines[step.side].entries_abandoned
            device.adjusted = (play.match, grown) if play.perform_instead(grown) else None
            play.show_abandoned(abandoned)

    def _score_objective(self, request: req.ScoreObjective) -> None:
        side, objective, worth = request.side, request.objective, request.worth
        if worth is not None:
            self._table.set_worth(objective, worth)
        elif (usual := self._table.worths.get(objective)) is not None:
            # To change an objective into itself must mean that its worth was wrong.
            is_no_change = self._play.situation.being_changed == CompleteObjective(side, objective, usual)
            worth = None if is_no_change else usual
        if worth is None:
            self._tell_message_line(req.AskWorth(side, objective))
        else:
            self._play.perform(CompleteObjective(side, objective, worth))

    def _press_key(self, key: str) -> None:
        device, situation = self._device, self._play.situation
        screen = device.screen_without_messages(situation, self._table.preferences.settings)
        messages = device.messages(situation, self._table.worths)
        waiting = {side: messages[side] for side in Side if device.lines[side].is_waiting}
        device.chosen, request = follow_key(key, device.chosen, screen.sides, screen.scores, waiting)
        if request:
            self.handle(request)
        if device.chosen and isinstance(request, req.Dismiss):  # It only chose something.
            device.shows_chosen = True
            self._table.tell(
                News.VIEWS_CHANGED, Announced(describe_choice(device.chosen, screen.sides, screen.scores))
            )

    def _back_out(self) -> None:
        views = self._device.views
        waiting = [side for side in Side if self._device.lines[side].is_waiting]
        if waiting:
            for side in waiting:
                self._tell_message_line(req.Dismiss(side))
        elif not self._play.cancel_change():
            self._play.show(req.View.LOG if req.View.LOG in views else req.View.DISPLAY, False)

    def _rematch(self) -> None:
        self._table.save()
        if self._table.saving.error:
            self._table.outcome.dialog = req.OpenForm(req.Form.UNSAVED_REMATCH)
        else:
            self._table.begin(rematch_setup(self._play.match), self._play.match.ruleset)
