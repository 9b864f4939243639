"""The one way in to the open match, and the one way out."""

from contextlib import suppress
from pathlib import Path
from typing import assert_never
from weakref import WeakSet

from msgspec.structs import replace

from vptracker import requests as req
from vptracker.clock import Clock, SystemClock
from vptracker.match import mending
from vptracker.match.details import with_names, with_note
from vptracker.match.match import Match
from vptracker.match.pending import PendingMend, play_at, play_instead
from vptracker.match.rematch import rematch_of
from vptracker.match.turn_starts import Doubt, begin_turn_for, doubt_about_next_turn, where_new_turn_goes
from vptracker.match.validation import checked
from vptracker.rules.commands import (
    Activate,
    Adjust,
    Command,
    CompleteObjective,
    NextActivation,
    NextTurn,
    SetMode,
    SetTurnLimit,
)
from vptracker.rules.events import Mended
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.setup_changes import commands_to_reach
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Objective, Side
from vptracker.scorekeeper import opening
from vptracker.scorekeeper.device import Device
from vptracker.scorekeeper.open_match import OpenMatch
from vptracker.scorekeeper.outcome import (
    Announced,
    Changed,
    Direction,
    Happening,
    LineAbandoned,
    LogChange,
    Noticed,
    Outcome,
    Refused,
)
from vptracker.scorekeeper.screen import Screen
from vptracker.scorekeeper.worths import following_log, with_worth, worths_for
from vptracker.storage import match_file
from vptracker.storage.defaults import to_play_again
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, with_date
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.text import narration
from vptracker.text.translation import _
from vptracker.views import messages
from vptracker.views.controls import Tone, labelled
from vptracker.views.display_keys import describe_choice, follow_key
from vptracker.views.situation import Situation


class Scorekeeper:
    """Holds the open match and the settings. Each change is saved, or shown as unsaved, before it is told."""

    def __init__(
        self, folders: Folders, clock: Clock | None = None, settings_file: SettingsFile | None = None
    ) -> None:
        self.folders, self.clock = folders, clock or SystemClock()
        self.match_folder = MatchFolder(folders.matches)
        self._settings_file = settings_file or SettingsFile(folders.settings)
        self._notices = list(filter(None, [self.settings.unread_notice, self._settings_file.notice]))
        self._open_match: OpenMatch | None = None
        self.rematch_of: Match | None = None
        """The match that the open one was begun from, if it is a rematch."""
        self._offer: opening.Offer | None = None
        self._devices = WeakSet[Device]()
        self._outcome = Outcome()
        """What has come of the request in hand so far."""

    def handle(self, device: Device, request: req.Request) -> Outcome:
        self._devices.add(device)
        self._outcome = outcome = Outcome()
        match request:
            case _ if isinstance(request, Command):
                self._perform(device, request)
            case req.Perform():
                self._perform(device, request.command, request.way)
            case req.PerformInstead():
                self._perform_instead(device, request.command, request.way)
            case req.KeepAdjusting():
                self._keep_adjusting(device, request.step)
            case req.KeepInActivation():
                self._go_to(device, self.match.cursor - 1)
                self._perform(device, request.spend)
            case req.ScoreObjective():
                self._score_objective(device, request)
            case req.PressKey():
                return self._press_key(device, request.key)
            case req.PressNextTurn():
                self._press_next_turn(device)
            case req.BeginTurn():
                self._begin_turn(device, request)
            case req.KeepTurn():
                for side in Side:
                    self._tell_message_line(device, req.Dismiss(side))
            case req.MessageRequest():
                self._tell_message_line(device, request)
            case req.GoBack() | req.Undo() if self._open.replaced:
                self._go_back(self._open.replaced)
            case req.GoBack():
                pass
            case req.Undo():
                if not self._cancel_change(device):
                    latest = self.match.cursor - 1
                    self._go_to(device, latest - self.match.is_joined(latest))
            case req.Redo():
                following = self.match.cursor + 1
                self._go_to(device, following + self.match.is_joined(following))
            case req.GoTo():
                self._go_to(device, request.cursor)
            case req.BeginChange():
                self._begin_mend(device, request.index)
            case req.BeginInsert():
                self._begin_mend(device, request.index, is_insertion=True)
            case req.ChangeWinner():
                self._begin_mend(device, request.index)
                outcome.dialog = req.OpenForm(req.Form.END_MATCH)
            case req.CancelChange():
                self._cancel_change(device)
            case req.RemoveEntry():
                mended = mending.remove(self.match, request.index, self._open.entry_seconds, let_stand=True)
                self._commit_or_refuse(device, mended)
            case req.LetStand() if device.unpaid:
                self._commit(device, device.unpaid)
            case req.LetStand():
                self._commit_or_refuse(device, Refusal(Code.NOT_APPLICABLE))
            case req.Resume():
                self._switch_to(opening.last_played(self.folders, self.clock))
            case req.Begin():
                self._save()
                self._begin(request.setup, request.ruleset)
            case req.Open():
                self._open_file(request.path)
            case req.Rematch():
                self._rematch(request)
            case req.Save():
                self._save()
            case req.CompareVersions():
                self._compare_versions()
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
                self._set_paused(checked(request).paused)
            case req.Tick():
                self._tick()
            case req.Configure():
                self._configure(request.changes)
            case req.SetWorth():
                worth = checked(request)
                worths = with_worth(self.match, self.settings, worth.objective, worth.points)
                self._configure({"worths_by_rules": worths})
            case req.Notify():
                self._notify(request.notice)
            case req.DismissNotice():
                self._dismiss_notice()
            case req.Show():
                self._show(device, request.view, request.is_shown)
            case req.BackOut():
                self._back_out(device)
            case req.ClearMessages():
                device.clear_messages()
                self._report(Changed.MESSAGES)
            case req.OpenForm():
                outcome.dialog = request
            case _:
                assert_never(request)
        return outcome

    def screen(self, device: Device) -> Screen:
        self._devices.add(device)
        offer = self._offer if self._offer and self._notices[:1] == [self._offer.notice] else None
        return replace(
            device.screen(self.situation(device), self.settings),
            not_saved=cause_of(self.save_error) if self.save_error else "",
            notices=tuple(self._notices),
            offer=labelled("notice.offer", offer.label, offer.request, Tone.URGED) if offer else None,
        )

    @property
    def wakes_at(self) -> float | None:
        """The clock's `seconds` at which the host should send a `Tick`, if it need send one at all."""
        times = (self._open.changes_at, self._open.saver.retries_at) if self._open_match else ()
        return min((each for each in times if each is not None), default=None)

    # For dialogs and scripts to read

    def situation(self, device: Device) -> Situation:
        """What that device's next command would meet."""
        return self._open.situation(device.pending)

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
    def save_error(self) -> OSError | None:
        return self._open_match.saver.error if self._open_match else None

    @property
    def settings(self) -> Settings:
        return self._settings_file.settings

    @property
    def worths(self) -> dict[Objective, int]:
        return worths_for(self.match, self.settings)

    @property
    def given_worths(self) -> list[Objective]:
        """The objectives whose worth the players gave, and so may change."""
        mode = self.match.setup.mode
        return [
            each
            for each in mode.objectives
            if each in self.worths.keys() - self.match.ruleset.worths_in(mode)
        ]

    @property
    def _open(self) -> OpenMatch:
        if self._open_match is None:
            raise RuntimeError("No match is open yet. First send requests.Resume(), Begin or Open.")
        return self._open_match

    def _report(self, *happenings: Happening) -> None:
        self._outcome.happenings += happenings

    # Playing

    def _perform(self, device: Device, command: Command, way: Way | None = None) -> None:
        if isinstance(command, NextActivation | NextTurn):
            self._move_on(device)
        if isinstance(command, Activate) and not device.pending and self.match.state.is_acting(command.who):
            return
        match, seconds = self.match, self._open.entry_seconds
        behind = (
            None if device.pending or way is not Way.PROCEED else where_new_turn_goes(match, command, seconds)
        )
        if behind is None:
            played = play_at(match, device.pending, command, way, seconds)
        else:
            played = begin_turn_for(match, behind, command, seconds)
        is_done = self._commit_or_refuse(device, played, command)
        device.adjusted = (self.match, command) if is_done and isinstance(command, Adjust) else None

    def _move_on(self, device: Device) -> None:
        """Players who move on have left a change, unless it is of such a step. One can be inserted, too."""
        is_replacing = device.pending and not device.pending.is_insertion
        if is_replacing and not isinstance(self.situation(device).being_changed, NextActivation | NextTurn):
            self._cancel_change(device)

    def _press_next_turn(self, device: Device) -> None:
        self._move_on(device)
        state, doubt = self.match.state, doubt_about_next_turn(self.match, self._open.entry_seconds)
        if device.pending or not doubt:
            self._perform(device, NextTurn())
            return
        if doubt.kind is Doubt.JUST_BEGUN and turn_played(state) < state.turn.number:
            return  # The last turn has just been closed, and the lines say so.
        self._open.refresh()  # The question is worded for this moment.
        for side, line in device.lines.items():
            line.handle(req.AskAboutNextTurn(side, state.turn.number, doubt.entry))
        self._report(Changed.SITUATION)
        self._announce(device, Side.A)

    def _begin_turn(self, device: Device, request: req.BeginTurn) -> None:
        match, seconds = self.match, self._open.entry_seconds
        if request.number != match.state.turn.number + 1:
            return
        if request.then:
            played = begin_turn_for(match, request.before, request.then, seconds)
        elif request.before is None:
            played = match.perform(NextTurn(), None, seconds)
        else:
            played = mending.begin_turn(match, request.before, seconds, let_stand=True)
        self._commit_or_refuse(device, played, request.then)

    def _change_setup(self, device: Device, wanted: Setup) -> None:
        self._replace_match(device, with_names(self.match, wanted))
        was, mode = self.match.setup, SetMode(wanted.mode, wanted.difficulty)
        for command in commands_to_reach(self.match.state, replace(wanted, turn_limit=was.turn_limit)):
            self._perform(device, command)
        # The mode comes next, so that a refusal of it still stands. It may bring its own turn limit.
        if mode != SetMode(was.mode, was.difficulty):
            corrected = mending.correct_mode(self.match, mode, self._open.entry_seconds, let_stand=True)
            if not self._commit_or_refuse(device, corrected):
                return
        if wanted.turn_limit not in (was.turn_limit, self.match.setup.turn_limit):
            self._perform(device, SetTurnLimit(wanted.turn_limit))

    def _perform_instead(self, device: Device, command: Command, way: Way | None = None) -> bool:
        played = play_instead(self.match, command, way, self._open.entry_seconds)
        return self._commit_or_refuse(device, played, command)

    def _keep_adjusting(self, device: Device, step: Adjust) -> None:
        if device.adjusted and device.adjusted[0] is self.match and self.situation(device).offers[step].lit:
            so_far, abandoned = device.adjusted[1], device.lines[step.side].entries_abandoned
            grown = replace(step, points=so_far.points + step.points, score=so_far.score + step.score)
            is_done = self._perform_instead(device, grown)
            device.adjusted = (self.match, grown) if is_done else None
            device.show_abandoned(abandoned)

    def _score_objective(self, device: Device, request: req.ScoreObjective) -> None:
        side, objective, usual = request.side, request.objective, self.worths.get(request.objective)
        if request.worth is not None:
            self._perform(device, CompleteObjective(side, objective, request.worth, sets_worth=True))
            return
        # To change an objective into itself must mean that its worth was wrong.
        replaced = self.situation(device).being_changed
        if usual is None or replaced in [
            CompleteObjective(side, objective, usual, each) for each in (False, True)
        ]:
            self._tell_message_line(device, req.AskWorth(side, objective))
        else:
            self._perform(device, CompleteObjective(side, objective, usual))

    def _press_key(self, device: Device, key: str) -> Outcome:
        screen = self.screen(device)
        waiting = {side: screen.messages[side] for side in device.waiting_sides}
        device.chosen, request = follow_key(key, device.chosen, screen.sides, waiting)
        if request:
            self.handle(device, request)
        if device.chosen and isinstance(request, req.Dismiss):  # It only chose something.
            device.shows_chosen = True
            self._report(Changed.VIEWS, Announced(describe_choice(device.chosen, screen.sides)))
        return self._outcome

    def _commit_or_refuse(
        self, device: Device, played: Match | Refusal, command: Command | None = None
    ) -> bool:
        """Says whether it was done. Mends come with any shortfall let stand, so a refusal can describe it."""
        if isinstance(played, Refusal):
            self._refuse(device, Refused(command, played))
        elif (mend := played.entries[-1].find(Mended)) and mend.unpaid:
            self._refuse(
                device, Refused(command, Refusal(Code.ENTRY_UNPAID, mend.first_unpaid_number)), played
            )
        else:
            self._commit(device, played)
            return True
        return False

    def _refuse(self, device: Device, refused: Refused, unpaid: Match | None = None) -> None:
        device.show_refusal(refused, unpaid)
        self._report(refused)
        self._announce(device, device.waiting_sides[0])

    def _commit(self, device: Device, match: Match) -> None:
        dropped = len(self.match.entries) - self.match.cursor
        if dropped > MOST_ENTRIES_DROPPED:
            match = self._open.abandon_undone(match)
        match = self._open.start_with(match)
        self._move_to(device, match, LogChange(Direction.PLAYED, match.step(match.cursor - 1)))
        if dropped > MOST_ENTRIES_DROPPED:
            device.show_abandoned(dropped)
            self._report(LineAbandoned(dropped), Announced(messages.line_abandoned(dropped)))

    def _go_to(self, device: Device, cursor: int) -> None:
        was, match = self.match.cursor, self.match.go_to(cursor)
        if isinstance(match, Refusal):
            self._refuse(device, Refused(None, match))
        elif match.cursor < was:
            change = LogChange(Direction.UNDONE, match.step(match.cursor))
            self._move_to(device, match, change, was - max(cursor, 0))
        elif match.cursor > was:
            self._move_to(device, match, LogChange(Direction.REDONE, match.step(match.cursor - 1)))

    def _move_to(self, device: Device, match: Match, change: LogChange, entries_undone: int = 0) -> None:
        """Every device's message lines follow."""
        before, is_undone = self.match.state, change.direction is Direction.UNDONE
        self._set_match(device, match)
        undone = change.step if is_undone else None
        device.clear_messages(undone, entries_undone)
        for other in self._devices - {device}:
            for line in other.lines.values():
                line.follow(
                    self.situation(other),
                    undone,
                    entries_undone,
                    match.state.turn.number > before.turn.number,
                )
        spoken = messages.spoken_change(match.ruleset, change.step, is_undone, before, match.state)
        if not is_undone and match.is_joined(match.cursor - 1):
            spoken = f"{narration.turn_has_begun(match.state)} {spoken}"
        self._report(change, Announced(spoken))

    def _replace_match(self, device: Device, match: Match) -> None:
        self._set_match(device, match)
        self._report(Changed.SITUATION)

    def _set_match(self, device: Device, match: Match) -> None:
        device.set_pending(None)
        for each in self._devices:
            each.follow_log(self.match, match)
        before = self.match
        self._open.set_match(match)
        self._save()
        if before.state.worths_entered != match.state.worths_entered:
            self._configure({"worths_by_rules": following_log(before, match, self.settings)})

    # What one device shows

    def _begin_mend(self, device: Device, index: int, is_insertion: bool = False) -> None:
        self._show(device, req.View.DISPLAY, False)
        device.set_pending(PendingMend.at(self.match, index, is_insertion))
        self._report(Changed.SITUATION)
        lines = device.messages(self.situation(device), self.settings)
        self._announce(device, max(Side, key=lambda side: len(lines[side].choices)))

    def _cancel_change(self, device: Device) -> bool:
        """Says whether an entry was being changed."""
        if device.pending is None:
            return False
        device.set_pending(None)
        self._report(Changed.SITUATION)
        return True

    def _show(self, device: Device, view: req.View, is_shown: bool) -> None:
        if is_shown != (view in device.views):
            device.views ^= {view}
            if view is req.View.DISPLAY:
                device.chosen = None
            self._report(Changed.VIEWS)
        if is_shown and view is req.View.DISPLAY:  # It would not show that a replacement is awaited.
            self._cancel_change(device)

    def _back_out(self, device: Device) -> None:
        if waiting := device.waiting_sides:
            for side in waiting:
                self._tell_message_line(device, req.Dismiss(side))
        elif not self._cancel_change(device):
            self._show(device, req.View.LOG if req.View.LOG in device.views else req.View.DISPLAY, False)

    def _tell_message_line(self, device: Device, request: req.MessageRequest) -> None:
        device.lines[request.side].handle(request)
        self._report(Changed.MESSAGES)
        if isinstance(request, req.SPOKEN):
            self._announce(device, request.side)

    def _announce(self, device: Device, side: Side) -> None:
        message = device.lines[side].message(self.situation(device), self.worths)
        self._report(Announced(messages.spoken(message)))

    # Opening and saving

    def _begin(self, setup: Setup, ruleset: Ruleset) -> None:
        new = opening.new_match(self.match_folder, self.clock, setup, ruleset)
        if self._open_match and not self.save_error:
            is_unfinished = self.match.can_undo and not self.match.state.result
            new = new._replace(replaced=self.path if is_unfinished else self._open.replaced)
        self._switch_to(new)

    def _go_back(self, path: Path) -> None:
        self._open_file(path)
        if self._outcome.problem:
            self._notify(str(self._outcome.problem))

    def _rematch(self, request: req.Rematch) -> None:
        match = request.of or self.match
        self._save()
        if self.save_error and not request.even_if_unsaved:
            self._outcome.dialog = req.OpenForm(req.Form.UNSAVED_REMATCH, rematch=request)
        else:
            self._begin(*rematch_of(to_play_again(match), request.swapped))
            self.rematch_of = match

    def _open_file(self, path: Path) -> None:
        self._save()  # If another program has replaced this very file, play moves to a copy first.
        try:
            found = opening.from_file(self.match_folder, path, self.path if self._open_match else None)
        except FileProblem as problem:
            self._outcome.problem = problem
        else:
            if found:
                self._switch_to(opening.compared(self.folders, found))

    def _compare_versions(self) -> None:
        self._save()
        was = opening.Opening(self.path, self.record)
        now = opening.compared(self.folders, was)
        self._set_offer(now.offer)
        self._open.saver.beside = now.beside
        if now.record != was.record:
            self._open.take_details(now.record)
            self._start_afresh()
            self._save()

    def _look_for_later_version(self, among: list[Path]) -> None:
        """It only tells the players, because taking in details would clear what they are doing."""
        if among and (
            offer := opening.compared(self.folders, opening.Opening(self.path, self.record), among).offer
        ):
            self._set_offer(offer)

    def _set_offer(self, offer: opening.Offer | None) -> None:
        if self._offer and self._offer != offer and self._offer.notice in self._notices:
            self._notices.remove(self._offer.notice)
            self._report(Changed.NOTICES)
        was, self._offer = self._offer, offer
        if offer and offer != was:
            self._notify(offer.notice)

    def _switch_to(self, found: opening.Opening) -> None:
        if found.notice:
            self._notify(found.notice)
        if self.save_error:
            self._report(Changed.SAVING)
        self._open_match, self.rematch_of = OpenMatch(self.match_folder, found, self.clock), None
        self._set_offer(None)
        self._set_offer(found.offer)
        self._start_afresh()
        if not found.is_saved:
            self._save()

    def _start_afresh(self) -> None:
        for device in self._devices:
            device.start_afresh()
        self._report(Changed.MATCH)

    def _save(self) -> None:
        if self._open_match is None:
            return
        was_failing, saver, path = self.save_error is not None, self._open.saver, self.path
        if theirs := saver.save(self.record):
            self._open.load(theirs)
            self._start_afresh()
        with suppress(OSError):  # The players were told when the settings first failed.
            self._settings_file.flush()
        if was_failing or self.save_error:
            self._report(Changed.SAVING)
        while saver.notices:
            self._notify(saver.notices.pop(0))
        if self.path != path:  # Play has moved to a copy, which the other program's version may replace.
            self._look_for_later_version([path])

    # Time

    def _set_paused(self, is_paused: bool) -> None:
        self._open.set_match(replace(self.match, paused=is_paused and not self.match.state.result))
        self._save()
        self._report(Changed.SITUATION)

    def _tick(self) -> None:
        if self._has_come(self._open.changes_at):
            minute = self._open.seconds_shown // 60
            self._open.refresh()
            for device in self._devices:
                for line in device.lines.values():
                    line.follow_time(self.situation(device))
            if self._open.seconds_shown // 60 == minute:
                self._report(Changed.SITUATION)
            else:
                self._save()
                # A sync folder or the import command may have brought one.
                self._look_for_later_version(self.match_folder.named_alike(self.path, self.record))
                self._report(Changed.MINUTE)
        if self._has_come(self._open.saver.retries_at):
            self._save()

    def _has_come(self, time: float | None) -> bool:
        return time is not None and time <= self.clock.seconds()

    # Settings and notices

    def _configure(self, changes: dict[str, object]) -> None:
        try:
            self._settings_file.change(changes)
        except OSError as error:
            if not self.save_error:  # One warning is enough.
                self._notify(_("The settings were not saved: {cause}.").format(cause=cause_of(error)))
        self._report(Changed.SETTINGS)

    def _notify(self, notice: str) -> None:
        """The newest is shown first, because it answers what the players have just done."""
        self._report(Noticed(notice))
        if notice not in self._notices:
            self._notices.insert(0, notice)
            self._report(Changed.NOTICES, Announced(notice))

    def _dismiss_notice(self) -> None:
        if self._notices and self._notices.pop(0) == self.settings.unread_notice:
            self._configure({"unread_notice": ""})
        self._report(Changed.NOTICES)
