"""Hosts a scorekeeper in Qt's event loop: what happens becomes signals, and a timer keeps its time."""

import math

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vptracker.scorekeeper import Device, Scorekeeper, Screen
from vptracker.scorekeeper import happenings as happened
from vptracker.scorekeeper.requests import HostRequest, Tick
from vptracker.views.requests import Request

_OF_ONE_DEVICE = (happened.News.MESSAGES_CHANGED, happened.News.VIEWS_CHANGED)


class QtHost(QObject):
    """Every change is on disk, or reported as unsaved, before it is signalled."""

    changed = Signal(object)  # Change
    refused = Signal(object)  # Refused
    line_abandoned = Signal(int)  # How many undone entries went to a past match. It follows `changed`.
    noticed = Signal(str)
    announced = Signal(str)
    dialog_wanted = Signal(object)  # OpenForm
    # One for each kind of `News`, under its name.
    opened = Signal()
    situation_changed = Signal()
    messages_changed = Signal()
    views_changed = Signal()
    saving_changed = Signal()
    settings_changed = Signal()
    minute_passed = Signal()

    def __init__(self, keeper: Scorekeeper) -> None:
        super().__init__()
        self.keeper, self.laptop = keeper, Device()
        self._timer = QTimer(self, singleShot=True)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def screen(self) -> Screen:
        return self.keeper.screen(self.laptop)

    def handle(self, request: Request | HostRequest) -> happened.Outcome:
        outcome = self._ask(self.laptop, request)
        for happening in outcome.happenings:
            self._signal(happening)
        if outcome.dialog:
            self.dialog_wanted.emit(outcome.dialog)
        return outcome

    def handle_for(self, device: Device, request: Request) -> happened.Outcome:
        """For a phone. Its refusals and questions are its own, so they are not signalled."""
        outcome = self._ask(device, request)
        has_moved = any(isinstance(each, happened.Change) for each in outcome.happenings)
        for happening in outcome.happenings:
            is_its_own = isinstance(happening, happened.Refused) or happening in _OF_ONE_DEVICE
            if not is_its_own and (has_moved or not isinstance(happening, happened.Announced)):
                self._signal(happening)
        return outcome

    def close(self) -> None:
        self._timer.stop()

    def _ask(self, device: Device, request: Request | HostRequest) -> happened.Outcome:
        wakes_at = self.keeper.wakes_at
        outcome = self.keeper.handle(device, request)
        if self.keeper.wakes_at != wakes_at:
            self._set_timer()
        return outcome

    def _signal(self, happening: happened.Happening) -> None:
        match happening:
            case happened.Change():
                self.changed.emit(happening)
            case happened.Refused():
                self.refused.emit(happening)
            case happened.LineAbandoned():
                self.line_abandoned.emit(happening.entries)
            case happened.Noticed():
                self.noticed.emit(happening.notice)
            case happened.Announced():
                self.announced.emit(happening.words)
            case happened.News():
                getattr(self, happening.name.lower()).emit()

    def _tick(self) -> None:
        self.handle(Tick())
        self._set_timer()  # If it came early, nothing has set it again.

    def _set_timer(self) -> None:
        if (wakes_at := self.keeper.wakes_at) is None:
            self._timer.stop()
        else:
            self._timer.start(max(0, math.ceil((wakes_at - self.keeper.clock.seconds()) * 1000)))
