"""Stands between the model and the widgets: it hands them views, and acts on their requests."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from vptracker.model import Change, Motion, Refused, Tracker
from vptracker.rules.commands import Adjust, CompleteObjective, NextActivation, NextTurn
from vptracker.rules.match import Match, Step
from vptracker.rules.words import Objective, Side
from vptracker.ui.actions import Actions
from vptracker.ui.dialogs.opener import DialogOpener
from vptracker.ui.display.display_window import DisplayWindow
from vptracker.ui.main_view import MainView
from vptracker.views import messages
from vptracker.views import requests as req
from vptracker.views.bar import bar_view, turn_title
from vptracker.views.display import BoardView, board_view
from vptracker.views.log import LogView
from vptracker.views.message_state import MessageState
from vptracker.views.side import side_order, side_view


class Presenter(QObject):
    announced = Signal(str)
    """Something that the eye would catch, for a screen reader to say."""

    def __init__(self, view: MainView, actions: Actions, dialogs: DialogOpener, tracker: Tracker) -> None:
        super().__init__(view)
        self._view, self._actions, self._dialogs, self._tracker = view, actions, dialogs, tracker
        self.display_window: DisplayWindow | None = None
        self._messages = {side: MessageState(side) for side in Side}
        self._shown = tracker.situation
        self._adjusted: tuple[Match, Adjust] | None = None
        view.requested.connect(self.handle)
        actions.log.toggled.connect(self._show_log)
        actions.display.toggled.connect(self._toggle_display)
        tracker.opened.connect(self.start_afresh)
        tracker.changed.connect(self._follow_change)
        tracker.refused.connect(self._follow_refusal)
        tracker.line_abandoned.connect(self._follow_abandonment)
        tracker.situation_changed.connect(self.refresh)
        tracker.minute_passed.connect(self.refresh)

    # From the players to the model

    def handle(self, request: req.Request) -> None:
        tracker = self._tracker
        match request:
            case req.MessageRequest():
                self._messages[request.side].handle(request)
                self._show_message(request.side)
                if isinstance(request, req.SPOKEN):
                    self._announce_message(request.side)
            case req.TakeWay():
                tracker.perform(request.command, request.way)
            case Adjust():
                is_done = tracker.perform(request)
                self._adjusted = (tracker.match, request) if is_done else None
            case req.KeepAdjusting():
                self._keep_adjusting(request.step)
            case req.KeepInActivation():
                tracker.undo()
                tracker.perform(request.spend)
            case req.ScoreObjective():
                self._score_objective(request)
            case req.BeginChange():
                self._actions.display.setChecked(False)
                tracker.begin_change(request.index)
                self._announce_message(self._side_with_most_choices())
            case req.CancelChange():
                tracker.cancel_change()
            case req.RemoveEntry():
                tracker.remove(request.index)
            case req.GoTo():
                tracker.go_to(request.cursor)
            case req.CatchUpTurn():
                tracker.catch_up_turn()
            case req.Rematch():
                self._dialogs.rematch()
            case req.OpenForm():
                self._open_form(request)
            case _:  # mypy checks that only commands are left.
                tracker.perform(request)

    def move_on(self, command: NextActivation | NextTurn) -> None:
        """Players who move on have left the change. Only one such step takes the place of another."""
        if not isinstance(self._tracker.situation.being_changed, NextActivation | NextTurn):
            self._tracker.cancel_change()
        self._tracker.perform(command)

    def undo(self) -> None:
        """While an entry is being changed, it only backs out of that."""
        if not self._tracker.cancel_change():
            self._tracker.undo()

    def back_out(self) -> bool:
        """Close one thing, the latest first, and say whether there was any."""
        if self._view.play_view.drag.cancel():
            return True
        waiting = [side for side in Side if self._messages[side].is_waiting]
        if waiting and not self._actions.display.isChecked():
            for side in waiting:
                self.handle(req.Dismiss(side))
            return True
        if self._tracker.cancel_change():
            return True
        for action in (self._actions.log, self._actions.display):
            if action.isChecked():
                action.setChecked(False)
                return True
        return False

    def _keep_adjusting(self, step: Adjust) -> None:
        tracker = self._tracker
        is_still_latest = self._adjusted and self._adjusted[0] is tracker.match
        if self._adjusted and is_still_latest and tracker.offers[step].lit:
            grown = Adjust(step.side, self._adjusted[1].points + step.points)
            abandoned = self._messages[step.side].entries_abandoned
            is_done = tracker.perform_instead(grown)
            self._adjusted = (tracker.match, grown) if is_done else None
            self._show_abandoned(abandoned)

    def _score_objective(self, request: req.ScoreObjective) -> None:
        side, objective = request.side, request.objective
        if request.worth is not None:
            self._tracker.set_worth(objective, request.worth)
        worth = self._tracker.worth(objective) if request.worth is None else request.worth
        is_no_change = self._tracker.situation.being_changed == CompleteObjective(side, objective, worth or 0)
        if worth is None or (is_no_change and request.worth is None):
            self.handle(req.AskWorth(side, objective))
        else:
            self._tracker.perform(CompleteObjective(side, objective, worth))

    def _open_form(self, request: req.OpenForm) -> None:
        dialogs, side = self._dialogs, request.side
        match request.form:
            case req.Form.ADJUST:
                dialogs.adjust(side)
            case req.Form.EDIT_MATCH:
                dialogs.edit_match(side, request.number)
            case req.Form.END_MATCH:
                dialogs.end_match()
            case req.Form.INITIATIVE:
                dialogs.initiative()
            case req.Form.SUMMARY:
                dialogs.summary()
            case req.Form.WORTHS:
                dialogs.worths(request.objective, partial(self._follow_worths, side, request.objective))

    def _follow_worths(self, side: Side, objective: Objective | None, worths: dict[Objective, int]) -> None:
        self.handle(
            req.ScoreObjective(side, objective, worths[objective]) if objective else req.AskObjective(side)
        )

    # From the model to the widgets

    def start_afresh(self) -> None:
        """For a new match, or new places at the table: nothing that was under way still applies."""
        self._view.play_view.let_go()
        self._view.window().setFocus()
        self._clear_messages()
        self.refresh()

    def refresh(self, animated: bool = False) -> None:
        situation, settings, view = self._tracker.situation, self._tracker.settings, self._view
        if situation.changing != self._shown.changing:  # A refusal's ways on would now do something else.
            self._clear_messages()
        self._shown = situation
        self._actions.pause.setChecked(situation.paused)
        self._actions.change_sides.setVisible(situation.match.setup.has_players)
        view.bar.set_view(bar_view(situation))
        sides = [side_view(situation, side, settings.face_to_face) for side in side_order(settings)]
        view.play_view.set_views(sides, settings.face_to_face, animated)
        view.set_extra_columns(sides[0].characters.extra_columns)
        view.set_changing(situation.changing is not None)
        for side in Side:
            self._show_message(side)
        if view.display and self._actions.display.isChecked():
            view.display.set_views(self._boards(), animated)
        if self.display_window and not self.display_window.isHidden():
            self.display_window.set_views(turn_title(situation.match), self._boards("display."), animated)
        self._show_log()

    def _boards(self, prefix: str = "") -> list[BoardView]:
        match = self._tracker.match
        return [
            board_view(match, side, self._messages[side].last_change.index_in(match), prefix)
            for side in side_order(self._tracker.settings)
        ]

    def _clear_messages(self, undone: Step | None = None, entries_undone: int = 1) -> None:
        for state in self._messages.values():
            state.clear(undone, entries_undone)

    def _show_message(self, side: Side) -> None:
        self._view.play_view.panel_of(side).set_message(self._message(side))

    def _message(self, side: Side) -> messages.Message:
        return self._messages[side].message(self._tracker.situation, self._tracker.worths)

    def _show_log(self) -> None:
        drawer, is_open = self._view.log, self._actions.log.isChecked()
        self._view.set_log(LogView(self._tracker.match, drawer.log if drawer else None) if is_open else None)

    def _toggle_display(self, is_open: bool) -> None:
        self._view.set_display_open(is_open)
        if is_open:  # The display would not show that a replacement is awaited.
            self._tracker.cancel_change()
        self.refresh()

    def _follow_change(self, change: Change) -> None:
        before, now, is_undone = self._shown.match, self._tracker.match, change.motion is Motion.UNDONE
        self._clear_messages(change.step if is_undone else None, before.cursor - now.cursor)
        self.refresh(animated=True)
        self._view.play_view.drag.cancel()
        self.announced.emit(
            messages.spoken_change(now.ruleset, change.step, is_undone, before.state, now.state)
        )

    def _follow_refusal(self, refused: Refused) -> None:
        self._actions.display.setChecked(False)  # It has no message line for the reason.
        for side, state in self._messages.items():
            state.note_refusal(*refused)
            self._show_message(side)
        self._announce_message(next(side for side, state in self._messages.items() if state.is_waiting))

    def _follow_abandonment(self, entries: int) -> None:
        self._show_abandoned(entries)
        self.announced.emit(messages.line_abandoned(entries))

    def _show_abandoned(self, entries: int) -> None:
        for side, state in self._messages.items():
            state.entries_abandoned = entries
            self._show_message(side)

    def _announce_message(self, side: Side) -> None:
        self.announced.emit(messages.spoken(self._message(side)))

    def _side_with_most_choices(self) -> Side:
        return max(Side, key=lambda side: len(self._message(side).choices))
