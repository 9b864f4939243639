"""The scorekeeper in Qt's event loop: what happens becomes signals, and a timer keeps its time."""

import math

from msgspec.structs import astuple
from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance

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
    Screen,
)
from vptracker.storage.folders import Folders
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.views.controls import PlayContext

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
    outside_change = Signal(bool)
    """True ahead of the signals that a phone or the clock causes, and False after."""

    def __init__(
        self, folders: Folders, settings_file: SettingsFile | None = None, clock: Clock | None = None
    ) -> None:
        super().__init__()
        self.folders = folders
        self.keeper, self.laptop = Scorekeeper(folders, clock, settings_file), Device()
        self._signals: dict[object, SignalInstance] = {
            LogChange: self.changed,
            Refused: self.refused,
            LineAbandoned: self.line_abandoned,
            Noticed: self.noticed,
            Announced: self.announced,
            Changed.MATCH: self.opened,
            Changed.DETAILS: self.situation_changed,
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
        """For a phone or the clock. A phone's refusals and questions are its own, and are not signalled."""
        outcome = self.keeper.handle(device, request)
        self._follow_clock()
        unheard = Refused if outcome.has_moved or device is self.laptop else Refused | Announced
        shared = [
            each for each in outcome.happenings if not (isinstance(each, unheard) or each in _OF_ONE_DEVICE)
        ]
        if shared:
            self.outside_change.emit(True)
            for happening in shared:
                self._signal(happening)
            self.outside_change.emit(False)
        return outcome

    def close(self) -> None:
        self._timer.stop()

    @property
    def screen(self) -> Screen:
        return self.keeper.screen(self.laptop)

    @property
    def context(self) -> PlayContext:
        return self.keeper.context(self.laptop)

    @property
    def match(self) -> Match:
        return self.keeper.match

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    def _signal(self, happening: Happening) -> None:
        if isinstance(happening, Changed):
            self._signals[happening].emit()
        else:  # A tuple goes whole, and each of the others holds one value.
            value = happening if isinstance(happening, tuple) else astuple(happening)[0]
            self._signals[type(happening)].emit(value)

    def _tick(self) -> None:
        self._wakes_at = None  # If it came early, the timer must be set again for the same time.
        self.handle_for(self.laptop, Tick())

    def _follow_clock(self) -> None:
        if (wakes_at := self.keeper.wakes_at) == self._wakes_at:
            return
        self._wakes_at = wakes_at
        if wakes_at is None:
            self._timer.stop()
        else:
            self._timer.start(max(0, math.ceil((wakes_at - self.keeper.clock.seconds()) * 1000)))
