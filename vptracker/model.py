"""The one object through which the window reads and changes the match."""

import os
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vptracker.clock import MatchClock
from vptracker.rules import mending
from vptracker.rules.arrangements import commands_to_reach
from vptracker.rules.commands import Command
from vptracker.rules.events import Mended
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.match import Match, Step
from vptracker.rules.naming import with_names, with_note
from vptracker.rules.offers import Offer
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.words import Objective
from vptracker.storage import files, shelf
from vptracker.storage.builtin import printed_rules, ready_setup
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_file import Record
from vptracker.storage.saver import MatchSaver
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.text.translation import _
from vptracker.views.situation import Situation

_RETRY_MS = (500, 1000, 2000, 5000, 15_000, 60_000)


class Motion(Enum):
    PLAYED = auto()
    UNDONE = auto()
    REDONE = auto()


class Change(NamedTuple):
    motion: Motion
    step: Step


class Refused(NamedTuple):
    command: Command | None
    """None where it was a removal or a late turn that the rules refused."""
    refusal: Refusal


class Tracker(QObject):
    """Holds the open match. Every change is on disk, or reported as unsaved, before it is signalled.

    Call `resume`, `begin` or `open` before anything else.
    """

    opened = Signal()
    changed = Signal(object)  # Change
    refused = Signal(object)  # Refused
    situation_changed = Signal()
    """No entry was made or undone, but a name, the pause, the entry being changed or a lapse is new."""
    line_abandoned = Signal(int)  # How many undone entries went to a past match. It follows `changed`.
    saving_changed = Signal()
    settings_changed = Signal()
    minute_passed = Signal()
    noticed = Signal(str)

    match: Match
    situation: Situation
    offers: dict[Command, Offer]
    """The same as `situation.offers`."""
    _saver: MatchSaver

    def __init__(self, folders: Folders, settings_file: SettingsFile | None = None) -> None:
        super().__init__()
        self.folders = folders
        self.shelf = shelf.Shelf(folders.matches)
        self.save_error: OSError | None = None
        self._settings_file = settings_file or SettingsFile(folders.settings)
        self._started = datetime.now()
        self._clock = MatchClock(0)
        self._is_open = self._is_paused = False
        self._changing: int | None = None
        self._minute, self._lapse = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._retry, self._retries = QTimer(self, singleShot=True), 0
        for timer, slot in (
            (self._minute, self._tick),
            (self._lapse, self._refresh),
            (self._retry, self.save),
        ):
            timer.setTimerType(Qt.TimerType.PreciseTimer)
            timer.timeout.connect(slot)

    # Opening a match

    def resume(self) -> None:
        """Open the match last played, unless it has ended or is beyond saving; else a ready one."""
        if path := self.shelf.last_played():
            on_disk = files.snapshot(path)
            try:
                found = shelf.find(path)
            except FileProblem as problem:
                self.noticed.emit(shelf.give_up_on(problem))
            else:
                if found.damage:
                    self._open_backup(path, found.record, found.damage)
                    return
                if not found.record.match.state.result:
                    self._switch_to(path, found.record, on_disk, is_saved=True)
                    return
        self.begin(ready_setup(printed_rules()), printed_rules())

    def begin(self, setup: Setup, ruleset: Ruleset) -> None:
        started = datetime.now().astimezone().replace(microsecond=0)
        record = Record(Match.begin(setup, ruleset), started)
        self._save_if_open()
        self._switch_to(self.shelf.free_path(started), record)

    def open(self, path: Path) -> None:
        """Raises FileProblem, and then the open match stays."""
        self._save_if_open()  # If another program has replaced this very file, play moves to a copy first.
        on_disk = files.snapshot(path)
        record, damage = self.shelf.read(path)
        home = self.shelf.home_for(path, record)
        if self._is_open and home == self.path:
            return
        if damage:
            self._open_backup(home, record, damage)
        else:
            self._switch_to(home, record, on_disk if self.shelf.holds(path) else files.snapshot(home))

    def _open_backup(self, path: Path, record: Record, damage: FileProblem) -> None:
        self.noticed.emit(shelf.make_way_for_backup(damage))
        if os.path.lexists(path):  # It could not be moved, and must not be written over.
            path = self.shelf.free_path(record.started)
        self._switch_to(path, record)

    def _switch_to(self, path: Path, record: Record, on_disk: bytes = b"", is_saved: bool = False) -> None:
        self._saver = MatchSaver(self.shelf, path, on_disk)
        self._started, self._clock = record.started, MatchClock(record.seconds)
        self._is_open, self._is_paused = True, False
        self._adopt(record.match, is_saved)
        self.opened.emit()

    # Playing

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def record(self) -> Record:
        return Record(self.match, self._started, self._clock.read())

    def perform(self, command: Command, way: Way | None = None) -> bool:
        """Play the command. After `begin_change`, it takes that entry's place instead."""
        return self._take(self._outcome(self.match, self._changing, command, way), command)

    def perform_instead(self, command: Command, way: Way | None = None) -> bool:
        """Take the latest entry back and play this, as one undo step. If it is refused, the entry stays."""
        if not self.match.can_undo:
            return self.perform(command, way)
        mend = self.match.entries[self.match.cursor - 1].find(Mended)
        earlier = self.match.at(self.match.cursor - 1)
        return self._take(self._outcome(earlier, mend.index if mend else None, command, way), command)

    def undo(self) -> None:
        self.go_to(self.match.cursor - 1)

    def redo(self) -> None:
        self.go_to(self.match.cursor + 1)

    def go_to(self, cursor: int) -> None:
        """Undo or redo until that many entries are in force."""
        was, match = self.match.cursor, self.match.at(cursor)
        if match.cursor == was:
            return
        self._adopt(match)
        if match.cursor < was:
            self.changed.emit(Change(Motion.UNDONE, match.step(match.cursor)))
        else:
            self.changed.emit(Change(Motion.REDONE, match.step(match.cursor - 1)))

    def _outcome(
        self, match: Match, changing: int | None, command: Command, way: Way | None
    ) -> Match | Refusal:
        if changing is None:
            return match.perform(command, way, self._clock.read())
        return mending.change(match, changing, command, way, self._clock.read())

    def _take(self, outcome: Match | Refusal, command: Command | None = None) -> bool:
        if isinstance(outcome, Refusal):
            self.refused.emit(Refused(command, outcome))
            return False
        dropped = len(self.match.entries) - self.match.cursor
        if dropped > MOST_ENTRIES_DROPPED:
            self._keep_abandoned_line()
        self._is_paused = False
        self._adopt(outcome)
        self.changed.emit(Change(Motion.PLAYED, outcome.step(outcome.cursor - 1)))
        if dropped > MOST_ENTRIES_DROPPED:
            self.line_abandoned.emit(dropped)
        return True

    def _keep_abandoned_line(self) -> None:
        line = self.match.at(len(self.match.entries))
        self._saver.keep_abandoned(self.record._replace(match=replace(line, abandoned=True)))

    def _adopt(self, match: Match, is_saved: bool = False) -> None:
        self.match, self._changing = match, None
        self._update_situation()
        if not is_saved:
            self.save()

    # Mending

    def begin_change(self, index: int) -> None:
        """Have the next command take the place of this entry."""
        self._changing = mending.entry_to_change(self.match, index)
        self._refresh()

    def cancel_change(self) -> bool:
        """Says whether an entry was being changed."""
        if self._changing is None:
            return False
        self._changing = None
        self._refresh()
        return True

    def remove(self, index: int) -> bool:
        return self._take(mending.remove(self.match, index, self._clock.read()))

    def catch_up_turn(self) -> bool:
        return self._take(mending.catch_up_turn(self.match, self._clock.read()))

    def change_setup(self, wanted: Setup) -> None:
        """Names change throughout the match. Each other difference is an entry. Raises ValueError."""
        self._adopt(with_names(self.match, wanted))
        self.situation_changed.emit()
        for command in commands_to_reach(self.state, wanted):
            self.perform(command)

    def set_note(self, note: str) -> None:
        """Raises ValueError."""
        self._adopt(with_note(self.match, note))
        self.situation_changed.emit()

    # Time

    def set_paused(self, paused: bool) -> None:
        """The next action starts the clock again."""
        self._is_paused = paused and not self.state.result
        self._refresh()
        self.save()

    def _tick(self) -> None:
        self.save()
        self._update_situation()
        self.minute_passed.emit()

    def _refresh(self) -> None:
        self._update_situation()
        self.situation_changed.emit()

    def _update_situation(self) -> None:
        """Work out what the table shows now, and set the timers for when that next changes."""
        running = not (self._is_paused or self.state.result)
        self._clock.set_running(running)
        seconds, lapses_at = self._clock.read(), self.match.lapses_at()
        self.situation = Situation.of(self.match, seconds, self._changing, self._is_paused)
        self.offers = self.situation.offers
        self._stop_timers()
        if running:
            self._minute.start(int(self._clock.to_next_minute() * 1000) + 20)
            if lapses_at is not None and 0 < lapses_at - seconds <= 60:  # The tick will set a later one.
                self._lapse.start((lapses_at - seconds) * 1000)

    def close(self) -> None:
        self._stop_timers()
        self._retry.stop()

    def _stop_timers(self) -> None:
        self._minute.stop()
        self._lapse.stop()

    # Saving

    @property
    def path(self) -> Path:
        return self._saver.path

    @path.setter
    def path(self, path: Path) -> None:
        self._saver = MatchSaver(self.shelf, path)

    def save(self) -> bool:
        was_failing = self.save_error is not None
        try:
            self._saver.save(self.record)
            if was_failing:  # Otherwise the backup would stay many actions behind.
                self._saver.save(self.record)
        except OSError as error:
            self.save_error = error
        else:
            self.save_error = None
        with suppress(OSError):  # Catch up on settings that could not be written; `configure` has told of it.
            self._settings_file.flush()
        self._plan_retry()
        if was_failing or self.save_error:
            self.saving_changed.emit()
        while self._saver.notices:
            self.noticed.emit(self._saver.notices.pop(0))
        return self.save_error is None

    def _plan_retry(self) -> None:
        """Whatever held the file usually lets go in a moment. If it doesn't, the tries grow further apart."""
        if self.save_error or self._saver.is_backup_behind:
            self._retry.start(_RETRY_MS[min(self._retries, len(_RETRY_MS) - 1)])
            self._retries += 1
        elif self._retries:
            self._retry.stop()
            self._retries = 0

    def _save_if_open(self) -> None:
        if self._is_open:
            self.save()

    @property
    def save_trouble(self) -> str:
        return cause_of(self.save_error) if self.save_error else ""

    # Settings

    @property
    def settings(self) -> Settings:
        return self._settings_file.settings

    def configure(self, **changes: object) -> None:
        self._settings_file.settings = replace(self.settings, **changes)
        try:
            self._settings_file.flush()
        except OSError as error:
            if not self.save_error:  # One warning is enough.
                self.noticed.emit(_("The settings were not saved: {cause}.").format(cause=cause_of(error)))
        self.settings_changed.emit()

    @property
    def worths(self) -> dict[Objective, int]:
        """What objectives pay: as the rules state, or else as the players said for this mode."""
        return self.settings.worths.get(self.match.setup.mode, {}) | self.match.ruleset.worths.stated

    def worth(self, objective: Objective) -> int | None:
        return self.worths.get(objective)

    def set_worth(self, objective: Objective, points: int) -> None:
        """Remember it for this mode, unless the match's own rules state a worth."""
        mode, remembered = self.match.setup.mode, self.settings.worths
        if objective not in self.match.ruleset.worths.stated:
            self.configure(worths=remembered | {mode: remembered.get(mode, {}) | {objective: points}})
