"""The scorekeeper in Qt's event loop: what happens becomes signals, and a timer keeps its time."""

import math

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vptracker.clock import Clock
from vptracker.match.match import Match
from vptracker.requests import Request, Tick
from vptracker.scorekeeper import Device, Scorekeeper
from vptracker.scorekeeper.outcome import (
    Announced,
    Changed,
    Happening,
    LineAbandoned,
    LogChange,
    Noticed,
    Outcome,
    Refused,
)
from vptracker.scorekeeper.screen import Screen
from vptracker.storage.folders import Folders
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.views.situation import Situation

_OF_ONE_DEVICE = (Changed.MESSAGES, Changed.VIEWS)


class Tracker(QObject):
    """Requests go in through `handle`. Every change is on disk, or shown as unsaved, before its signal."""

    changed = Signal(object)  # LogChange
    refused = Signal(object)  # Refused
    line_abandoned = Signal(int)  # How many undone entries went to a past match. It follows `changed`.
    noticed = Signal(str)
    announced = Signal(str)
    dialog_wanted = Signal(object)  # OpenForm
    opened = Signal()
    situation_changed = Signal()
    messages_changed = Signal()
    views_changed = Signal()
    saving_changed = Signal()
    settings_changed = Signal()
    notices_changed = Signal()
    minute_passed = Signal()

    def __init__(
        self, folders: Folders, settings_file: SettingsFile | None = None, clock: Clock | None = None
    ) -> None:
        super().__init__()
        self.folders = folders
        self.keeper, self.laptop = Scorekeeper(folders, clock, settings_file), Device()
        self._signals = {
            Changed.MATCH: self.opened,
            Changed.SITUATION: self.situation_changed,
            Changed.MESSAGES: self.messages_changed,
            Changed.VIEWS: self.views_changed,
            Changed.SAVING: self.saving_changed,
            Changed.SETTINGS: self.settings_changed,
            Changed.NOTICES: self.notices_changed,
            Changed.MINUTE: self.minute_passed,
        }
        self._wakes_at: float | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def handle(self, request: Request) -> Outcome:
        outcome = self.keeper.handle(self.laptop, request)
        self._follow_clock()
        for happening in outcome.happenings:
            self._signal(happening)
        if outcome.dialog:
            self.dialog_wanted.emit(outcome.dialog)
        return outcome

    def handle_for(self, device: Device, request: Request) -> Outcome:
        """For a phone. Its refusals and questions are its own, so they are not signalled."""
        outcome = self.keeper.handle(device, request)
        self._follow_clock()
        has_moved = any(isinstance(each, LogChange) for each in outcome.happenings)
        for happening in outcome.happenings:
            is_its_own = isinstance(happening, Refused) or happening in _OF_ONE_DEVICE
            if not is_its_own and (has_moved or not isinstance(happening, Announced)):
                self._signal(happening)
        return outcome

    def close(self) -> None:
        self._timer.stop()

    @property
    def screen(self) -> Screen:
        return self.keeper.screen(self.laptop)

    @property
    def situation(self) -> Situation:
        return self.keeper.situation(self.laptop)

    @property
    def match(self) -> Match:
        return self.keeper.match

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    def _signal(self, happening: Happening) -> None:
        match happening:
            case LogChange():
                self.changed.emit(happening)
            case Refused():
                self.refused.emit(happening)
            case LineAbandoned():
                self.line_abandoned.emit(happening.entries)
            case Noticed():
                self.noticed.emit(happening.notice)
            case Announced():
                self.announced.emit(happening.words)
            case Changed():
                self._signals[happening].emit()

    def _tick(self) -> None:
        self._wakes_at = None  # If it came early, the timer must be set again for the same time.
        self.handle(Tick())

    def _follow_clock(self) -> None:
        if (wakes_at := self.keeper.wakes_at) == self._wakes_at:
            return
        self._wakes_at = wakes_at
        if wakes_at is None:
            self._timer.stop()
        else:
            self._timer.start(max(0, math.ceil((wakes_at - self.keeper.clock.seconds()) * 1000)))
