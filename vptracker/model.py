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
from vptracker.rules.commands import Command
from vptracker.rules.match import Match, Step
from vptracker.rules.offers import Offer, offers
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.words import Objective
from vptracker.storage import match_file, shelf
from vptracker.storage.builtin import printed_rules, ready_setup
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_file import Record
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.text.translation import _


class Motion(Enum):
    PLAYED = auto()
    UNDONE = auto()
    REDONE = auto()


class Change(NamedTuple):
    motion: Motion
    step: Step


class Refused(NamedTuple):
    command: Command
    refusal: Refusal


class Tracker(QObject):
    """Holds the open match. Every change is on disk, or reported as unsaved, before it is signalled.

    Call `resume`, `begin` or `open` before anything else.
    """

    opened = Signal()
    changed = Signal(object)  # Change
    refused = Signal(object)  # Refused
    saving_changed = Signal()
    settings_changed = Signal()
    minute_passed = Signal()
    noticed = Signal(str)

    match: Match
    path: Path
    offers: dict[Command, Offer]

    def __init__(self, folders: Folders, settings_file: SettingsFile | None = None) -> None:
        super().__init__()
        self.folders = folders
        self.shelf = shelf.Shelf(folders.matches)
        self.save_error: OSError | None = None
        self._settings_file = settings_file or SettingsFile(folders.settings)
        self._started = datetime.now()
        self._clock = MatchClock(0)
        self._is_open = self._is_marked = False
        self._minute = QTimer(self, singleShot=True)
        self._minute.setTimerType(Qt.TimerType.PreciseTimer)
        self._minute.timeout.connect(self._tick)

    # Opening a match

    def resume(self) -> None:
        """Open the match last played, unless it has ended or is beyond saving; else a ready one."""
        if path := self.shelf.last_played():
            try:
                found = shelf.find(path)
            except FileProblem as problem:
                self.noticed.emit(shelf.give_up_on(problem))
            else:
                if found.damage:
                    self._take_up(path, found)
                    return
                if not found.record.match.state.result:
                    self._switch_to(path, found.record, is_saved=True)
                    return
        self.begin(ready_setup(printed_rules()), printed_rules())

    def begin(self, setup: Setup, ruleset: Ruleset) -> None:
        started = datetime.now().astimezone().replace(microsecond=0)
        self._switch_to(self.shelf.free_path(started), Record(Match.begin(setup, ruleset), started))

    def open(self, path: Path) -> None:
        """Raises FileProblem, and then the open match stays."""
        found = self.shelf.read(path)
        home = self.shelf.home_for(path, found.record)
        if not (self._is_open and home == self.path):
            self._take_up(home, found)

    def _take_up(self, path: Path, found: shelf.Found) -> None:
        if found.damage:
            self.noticed.emit(shelf.make_way_for_backup(found.damage))
            if os.path.lexists(path):  # It could not be moved, and must not be written over.
                path = self.shelf.free_path(found.record.started)
        self._switch_to(path, found.record)

    def _switch_to(self, path: Path, record: Record, is_saved: bool = False) -> None:
        if self._is_open:
            self.save()
        self.path, self._started, self._is_open = path, record.started, True
        self._clock = MatchClock(record.seconds)
        self._is_marked = False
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
        outcome = self.match.perform(command, way, self._clock.read())
        if isinstance(outcome, Refusal):
            self.refused.emit(Refused(command, outcome))
            return False
        self._adopt(outcome)
        self.changed.emit(Change(Motion.PLAYED, outcome.step(outcome.cursor - 1)))
        return True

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

    def _adopt(self, match: Match, is_saved: bool = False) -> None:
        self.offers, self.match = offers(match.ruleset, match.state), match
        self._clock.set_running(match.state.result is None)
        if not is_saved:
            self.save()
        self._wind_clock()

    def _tick(self) -> None:
        self.save()
        self._wind_clock()
        self.minute_passed.emit()

    def _wind_clock(self) -> None:
        self._clock.read()
        if self.state.result:
            self._minute.stop()
        else:
            self._minute.start(int(self._clock.to_next_minute() * 1000) + 20)

    # Saving

    def save(self) -> bool:
        was_failing = self.save_error is not None
        try:
            match_file.save(self.path, self.record)
            if was_failing:  # Otherwise the backup would stay many actions behind.
                match_file.save(self.path, self.record)
            if not self._is_marked:
                self.shelf.mark_played(self.path)
                self._is_marked = True
        except OSError as error:
            self.save_error, self._is_marked = error, False
        else:
            self.save_error = None
        with suppress(OSError):  # Catch up on settings that could not be written; `configure` has told of it.
            self._settings_file.flush()
        if was_failing or self.save_error:
            self.saving_changed.emit()
        return self.save_error is None

    @property
    def save_trouble(self) -> str:
        return cause_of(self.save_error) if self.save_error else ""

    def close(self) -> None:
        self._minute.stop()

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

    def worth(self, objective: Objective) -> int | None:
        """What the players said this objective pays in the open match's mode."""
        return self.settings.worths.get(self.match.setup.mode, {}).get(objective)

    def set_worth(self, objective: Objective, points: int) -> None:
        worths, mode = self.settings.worths, self.match.setup.mode
        self.configure(worths=worths | {mode: worths.get(mode, {}) | {objective: points}})
