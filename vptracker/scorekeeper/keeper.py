"""The one way in to the open match, and the one way out."""

from pathlib import Path
from typing import assert_never
from weakref import WeakSet

from msgspec.structs import replace

from vptracker import requests as req
from vptracker.clock import Clock, SystemClock
from vptracker.match import mending, turn_starts
from vptracker.match.details import with_names, with_note
from vptracker.match.match import Match
from vptracker.match.mending import play_at, play_instead
from vptracker.match.turn_starts import Doubt
from vptracker.rules import commands as cmd
from vptracker.rules.events import Mended
from vptracker.rules.limits import MOST_ENTRIES_DROPPED, checked
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.setup import Setup
from vptracker.rules.setup_changes import commands_to_reach
from vptracker.rules.turns import turn_played
from vptracker.scorekeeper import outcome
from vptracker.scorekeeper.device import Device
from vptracker.scorekeeper.open_match import OpenMatch
from vptracker.scorekeeper.opening import LoadedMatch
from vptracker.storage import match_file
from vptracker.storage.folders import Folders
from vptracker.storage.record import Record, with_date
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.views import messages, presses
from vptracker.views.controls import PlayContext
from vptracker.views.message_state import Move
from vptracker.views.presses import Fingerprint, RecentPlays


class Scorekeeper:
    """Holds the open match and the settings. Each change is saved, or shown as unsaved, before it is told."""

    def __init__(
        self, folders: Folders, clock: Clock | None = None, settings_file: SettingsFile | None = None
    ) -> None:
        self.folders, self.clock = folders, clock or SystemClock()
        settings_file = settings_file or SettingsFile(folders.settings)
        self._open = OpenMatch(folders, self.clock, settings_file, self._report)
        self.match_folder = self._open.folder
        self._devices = WeakSet[Device]()
        self._recent = RecentPlays()
        self._outcome = outcome.Outcome()
        """What has come of the request in hand so far."""
        self._lets_stand = False
        """The request in hand may leave a spend unpaid."""

    def handle(self, device: Device, request: req.Request) -> outcome.Outcome:
        self._devices.add(device)
        self._outcome, self._lets_stand = outcome.Outcome(), False
        if isinstance(request, req.Press):
            self._press(device, request.request)
        else:
            self._answer(device, request)
        return self._outcome

    def _answer(self, device: Device, request: req.Request) -> None:
        with device.answering(request, self._open) as is_answer:
            self._do(device, request)
        if is_answer:
            self._report(outcome.Changed.MESSAGES)

    def _do(self, device: Device, request: req.Request) -> None:
        match request:
            case _ if isinstance(request, cmd.Command):
                self._perform(device, request)
            case _ if isinstance(request, req.DeviceRequest):
                self._report(*device.handle(request, self._open))
            case req.Press() | req.Again():
                self._do(device, request.request)
            case req.Missed():
                self._tell_if_just_entered(device, Fingerprint(request.request, request.entry))
            case req.Perform():
                self._perform(device, request.command, request.way)
            case req.PerformInstead():
                played = play_instead(self.match, request.command, request.way, self._seconds)
                self._commit(device, request, played)
            case req.KeepAdjusting():
                self._keep_adjusting(device, request.step)
            case req.KeepInActivation():
                self._go_to(device, self.match.cursor - 1)
                self._perform(device, request.spend)
            case req.ScoreObjective():
                self._score_objective(device, request)
            case req.PressNextTurn():
                self._press_next_turn(device)
            case req.BeginTurn():
                self._begin_turn(device, request)
            case req.KeepTurn():
                self._keep_turn(device, request)
            case req.Undo() if self._open.replaced:
                self._outcome.problem = self._open.go_back()
            case req.GoBack():
                self._outcome.problem = self._open.go_back()
            case req.KeepWayBack():
                self._open.replaced = request.path
                self._replace_match(device, self.match)
            case req.Undo() if device.pending:
                self._report(*device.cancel_change())
            case req.Undo():
                cursor = self.match.cursor - 1
                self._go_to(device, cursor - self.match.shares_undo_step(cursor))
            case req.Redo():
                cursor = self.match.cursor + 1
                self._go_to(device, cursor + self.match.shares_undo_step(cursor))
            case req.GoTo():
                self._go_to(device, request.cursor)
            case req.ChangeWinner():
                self._report(*device.handle(req.BeginChange(request.index), self._open))
                self._outcome.dialog = req.OpenForm(req.FormName.END_MATCH)
            case req.RemoveEntry() | req.RemoveTurn():
                remove = mending.remove if isinstance(request, req.RemoveEntry) else mending.remove_turn
                self._commit(device, request, remove(self.match, request.index, self._seconds, True))
            case req.CorrectMode():
                corrected = mending.correct_mode(self.match, request.wanted, self._seconds, True)
                self._commit(device, request, corrected)
            case req.LetStand():
                self._lets_stand = True
                self._do(device, request.request)
            case req.Resume():
                self._open.resume()
            case req.Begin():
                self._open.save()
                self._open.begin(request.setup, request.ruleset)
            case req.Open():
                self._outcome.problem = self._open.open_file(request.path)
            case req.Rematch():
                self._outcome.dialog = self._open.rematch(request)
            case req.Save():
                self._open.save()
            case req.CompareVersions():
                self._open.compare_versions(request.among)
                self._reword()
            case req.ChangeSetup():
                self._change_setup(device, request.wanted)
            case req.SetNote():
                self._replace_match(device, with_note(self.match, request.note))
            case req.SetDate():
                dated = with_date(self.record, checked(request).started)
                self._open.started = dated.started
                self._replace_match(device, dated.match)
            case req.ReplaceMatch():
                match_file.checked_record(self.record._replace(match=request.match))
                self._replace_match(device, request.match)
            case req.SetPaused():
                self._open.set_paused(checked(request).paused)
            case req.Tick():
                self._open.tick()
                self._reword()
            case req.Configure():
                self._open.configure(request.changes)
            case req.SetWorth():
                self._open.set_worth(checked(request).objective, request.points)
                self._reword()
            case req.Notify():
                self._open.notices.add(request.notice)
            case req.DismissNotice():
                self._open.dismiss_notice()
            case req.OpenForm():
                self._outcome.dialog = request
            case _:
                assert_never(request)

    def screen(self, device: Device) -> outcome.Screen:
        self._devices.add(device)
        return device.screen(self._open)

    @property
    def wakes_at(self) -> float | None:
        """The clock's `seconds` at which the host should send a `Tick`, if it need send one at all."""
        return self._open.wakes_at

    # For dialogs and scripts to read

    def context(self, device: Device) -> PlayContext:
        """What that device's next command would meet."""
        return device.context(self._open)

    @property
    def match(self) -> Match:
        return self._open.match

    @property
    def record(self) -> Record:
        return self._open.record

    @property
    def path(self) -> Path:
        return self._open.saver.path

    @property
    def opening(self) -> LoadedMatch:
        """How the open match came to be open."""
        return self._open.opening

    @property
    def save_error(self) -> OSError | None:
        return self._open.save_error

    @property
    def settings(self) -> Settings:
        return self._open.settings

    @property
    def _seconds(self) -> int:
        return self._open.entry_seconds

    def _report(self, *happenings: outcome.Happening) -> None:
        self._outcome.happenings += happenings
        if outcome.Changed.MATCH in happenings:
            self._recent = RecentPlays()
            for device in self._devices:
                device.start_afresh()

    # A player's presses

    def _press(self, device: Device, request: req.Request) -> None:
        before, press = self.match, Fingerprint.of(request, self.match, device.pending)
        if not isinstance(request, req.Again) and self._tell_if_just_entered(device, press):
            return
        play = request.request if isinstance(request, req.Again) else request
        reroll = play if isinstance(play, cmd.Reroll) and not device.pending else None
        if reroll and (doubt := turn_starts.doubt_about_reroll(before, reroll, self._seconds)):
            self._report(*device.ask_about_turn(doubt, reroll, self._open))
            return
        self._answer(device, request)
        if self._outcome.has_moved:
            self._recent.note(device, press, before, self.clock.seconds())

    def _tell_if_just_entered(self, device: Device, press: Fingerprint) -> bool:
        """Says whether another device has."""
        is_repeat = self._recent.was_just_entered(device, press, self.match, self.clock.seconds())
        told = device.tell_if_entered_twice(press, is_repeat, self._open)
        self._report(*told)
        return bool(told)

    # Playing

    def _perform(self, device: Device, command: cmd.Command, way: Way | None = None) -> None:
        if isinstance(command, cmd.NextActivation | cmd.NextTurn):
            self._report(*device.move_on(self._open))
        match, is_new_turn = self.match, way is Way.PROCEED and not device.pending
        behind = turn_starts.where_new_turn_goes(match, command, self._seconds) if is_new_turn else None
        if behind is None:
            played = play_at(match, device.pending, command, way, self._seconds)
        else:
            played = turn_starts.begin_turn_for(match, behind, command, self._seconds)
        is_done = self._commit(device, req.Perform(command, way), played)
        device.adjusted = (self.match, command) if is_done and isinstance(command, cmd.Adjust) else None

    def _keep_adjusting(self, device: Device, step: cmd.Adjust) -> None:
        if device.adjusted and device.adjusted[0] is self.match and self.context(device).offers[step].lit:
            so_far, abandoned = device.adjusted[1], device.lines[step.side].news.entries_abandoned
            grown = replace(step, points=so_far.points + step.points, score=so_far.score + step.score)
            played = play_instead(self.match, grown, None, self._seconds)
            is_done = self._commit(device, req.PerformInstead(grown), played)
            device.adjusted = (self.match, grown) if is_done else None
            device.show_abandoned(abandoned)

    def _score_objective(self, device: Device, request: req.ScoreObjective) -> None:
        side, objective, usual = request.side, request.objective, self._open.worths.get(request.objective)
        # To change an objective into itself must mean that its worth was wrong.
        replaced = self.context(device).being_changed
        award = cmd.CompleteObjective(side, objective, usual or 0)
        if request.worth is not None:
            self._perform(device, replace(award, points=request.worth, sets_worth=True))
        elif usual is None or replaced in (award, replace(award, sets_worth=True)):
            self._report(*device.handle(req.Ask(side, req.Topic.WORTH, objective), self._open))
        else:
            self._perform(device, award)

    def _change_setup(self, device: Device, wanted: Setup) -> None:
        self._replace_match(device, with_names(self.match, wanted))
        was, mode = self.match.setup, cmd.SetMode(wanted.mode, wanted.difficulty)
        for command in commands_to_reach(self.match.state, replace(wanted, turn_limit=was.turn_limit)):
            self._perform(device, command)
        # The mode comes next, so that a refusal of it still stands. It may bring its own turn limit.
        if mode != cmd.SetMode(was.mode, was.difficulty):
            self._do(device, req.CorrectMode(mode))
        is_corrected = mode == cmd.SetMode(self.match.setup.mode, self.match.setup.difficulty)
        if is_corrected and wanted.turn_limit not in (was.turn_limit, self.match.setup.turn_limit):
            self._perform(device, cmd.SetTurnLimit(wanted.turn_limit))

    # The turn

    def _press_next_turn(self, device: Device) -> None:
        self._report(*device.move_on(self._open))
        state, doubt = self.match.state, turn_starts.doubt_about_next_turn(self.match, self._seconds)
        is_settled = doubt and doubt.kind is Doubt.BEHIND and self.context(device).is_turn_confirmed
        if device.pending or not doubt or is_settled:
            self._perform(device, cmd.NextTurn())
        # If the last turn has just been closed, the lines say so already.
        elif doubt.kind is not Doubt.JUST_BEGUN or turn_played(state) == state.turn.number:
            self._report(*device.ask_about_turn(doubt, None, self._open))

    def _begin_turn(self, device: Device, request: req.BeginTurn) -> None:
        match, before = self.match, request.before
        if request.number != match.state.turn.number + 1:
            return
        if request.then:
            place = match.cursor if before is None else before
            played = turn_starts.begin_turn_for(match, place, request.then, self._seconds)
        elif before is None:
            played = match.perform(cmd.NextTurn(), None, self._seconds)
        else:
            played = mending.begin_turn(match, before, self._seconds, let_stand=True)
        self._commit(device, request, played)

    def _keep_turn(self, device: Device, request: req.KeepTurn) -> None:
        if request.number != self.match.state.turn.number:
            return
        device.confirm_turn(self.match)
        self._report(outcome.Changed.DETAILS)
        if request.then:
            self._perform(device, request.then)

    # Moving the log

    def _commit(self, device: Device, request: req.Request, played: Match | Refusal) -> bool:
        """Says whether it was done. Mends come with any shortfall let stand, so a refusal can describe it."""
        if isinstance(played, Refusal):
            self._report(*device.refuse(presses.command_in(request), played, self._open))
            return False
        if (mend := played.entries[-1].find(Mended)) and mend.unpaid and not self._lets_stand:
            self._report(*device.refuse_unpaid(request, played, mend, self._open))
            return False
        dropped = len(self.match.entries) - self.match.cursor
        if dropped > MOST_ENTRIES_DROPPED:
            played = self._open.abandon_undone(played)
        self._move_to(device, self._open.start_with(played), outcome.Direction.PLAYED)
        if dropped > MOST_ENTRIES_DROPPED:
            device.show_abandoned(dropped)
            self._report(outcome.LineAbandoned(dropped), outcome.Announced(messages.line_abandoned(dropped)))
        return True

    def _go_to(self, device: Device, cursor: int) -> None:
        was, match = self.match.cursor, self.match.go_to(cursor)
        if isinstance(match, Refusal):
            self._report(*device.refuse(None, match, self._open))
        elif match.cursor < was:
            self._move_to(device, match, outcome.Direction.UNDONE, was - max(cursor, 0))
        elif match.cursor > was:
            self._move_to(device, match, outcome.Direction.REDONE)

    def _move_to(
        self, device: Device, match: Match, direction: outcome.Direction, entries_undone: int = 0
    ) -> None:
        """Every device's message lines follow."""
        before, is_undone = self.match.state, direction is outcome.Direction.UNDONE
        step = match.step(match.cursor - (not is_undone))
        self._set_match(device, match)
        move = Move(step, entries_undone, messages.turn_changed(before, step, match.state))
        for each in self._devices:
            each.follow(move, each is device, self._open)
        spoken = messages.spoken_change(match, step, is_undone, before)
        self._report(outcome.LogChange(direction, step), outcome.Announced(spoken))

    def _replace_match(self, device: Device, match: Match) -> None:
        self._set_match(device, match)
        self._reword()
        self._report(outcome.Changed.DETAILS)

    def _set_match(self, device: Device, match: Match) -> None:
        device.cancel_change()
        for each in self._devices:
            each.follow_log(self.match, match)
        self._open.change(match)

    def _reword(self) -> None:
        for device in self._devices:
            device.reword(self._open)
