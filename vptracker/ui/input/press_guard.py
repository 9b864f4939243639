"""Has each click, drop and key judged by `views/presses.py`, and fades in a control that is waiting."""

import time
from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from PySide6 import QtCore, QtWidgets
from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from vptracker.requests import DoubleClick, Missed
from vptracker.ui.input.keys import HeldKey
from vptracker.views.controls import Control
from vptracker.views.presses import WAIT_SECONDS, Box, Fingerprint, Point, Presses, Touch, Verdict

NO_CONTROL = Control("", "")
_FAINTEST = 0.2


class Shown(NamedTuple):
    fingerprint: Fingerprint
    box: Box = Box(0, 0, 0, 0)
    """A key has none."""


class PressGuard(QObject):
    """A window shares one with its dialogs, because a second click may land on another widget."""

    requested = Signal(object)  # A DoubleClick or a Missed, for a press that was not taken

    def __init__(self, window: QWidget, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(window)
        self._window, self._now = window, now
        self.presses, self.held_key = Presses(QApplication.doubleClickInterval() / 1000), HeldKey()
        self.fingerprint: Callable[[Control], Fingerprint] = lambda control: Fingerprint(control.request)
        self.is_animated = True
        self._arrivals: dict[str, tuple[Fingerprint, float]] = {}
        """What came and when, by a control's identifier or by a key's name."""
        self.shown_before: Mapping[str, Shown] = {}
        """What the window showed until the latest change that a phone or the clock made."""

    def takes_click(self, widget: QWidget, control: Control, event: QMouseEvent) -> bool:
        return self._takes(self._touch(widget, control, event.globalPosition().toPoint(), event), widget)

    def takes_drop(self, widget: QWidget, control: Control, on_screen: QPoint) -> bool:
        return self._takes(self._touch(widget, control, on_screen), widget)

    def takes_key(self, key: str, control: Control, widget: QWidget | None = None) -> bool:
        fingerprint, counts = self.fingerprint(control), control.counts_every_click
        touch = Touch(control.identifier, fingerprint, self._now(), key, counts_every_click=counts)
        return self._takes(touch._replace(came_at=self._came_at(key, fingerprint)), widget)

    def note_press(self, spot: QPoint | str) -> None:
        """For one that never waits: a row of the menu, or a key that only chooses."""
        where = spot if isinstance(spot, str) else (spot.x(), spot.y())
        self.presses.last = Touch("", Fingerprint(None), self._now(), where)

    def note_release(self) -> None:
        """The press has done its work, which may have put another control under the hand."""
        self.presses.note_release(self._now())
        QTimer.singleShot(0, self, self._look_under_hand)  # By then the window is laid out.

    def note_arrival(self, name: str, fingerprint: Fingerprint, widget: QWidget | None) -> None:
        self._arrivals[name] = fingerprint, self._now()
        if widget:
            self._fade_in(widget)

    def _touch(
        self, widget: QWidget, control: Control, spot: QPoint, event: QMouseEvent | None = None
    ) -> Touch:
        fingerprint = self.fingerprint(control)
        return Touch(
            control.identifier,
            fingerprint,
            self._now(),
            (spot.x(), spot.y()),
            box_of(widget),
            control.counts_every_click,
            self._came_at(control.identifier, fingerprint),
            event.timestamp() / 1000 if event else None,
        )

    def _came_at(self, name: str, fingerprint: Fingerprint) -> float:
        what, when = self._arrivals.get(name, (None, -inf))
        return when if what == fingerprint else -inf

    def _takes(self, touch: Touch, widget: QWidget | None) -> bool:
        verdict = self.presses.judge(touch)
        if verdict is Verdict.DOUBLE_CLICK:
            if first := self.presses.last and self.presses.last.fingerprint.request:
                self.requested.emit(DoubleClick(first))
        elif verdict is Verdict.TOO_SOON or not touch.identifier:
            if widget and touch.identifier:
                self._fade_in(widget)
            aimed_at = _shown_at(touch.spot, self.shown_before)
            if aimed_at.request and aimed_at != touch.fingerprint:
                self.requested.emit(Missed(aimed_at.request, aimed_at.entry))
        return verdict is Verdict.TAKEN

    def _look_under_hand(self) -> None:
        if (last := self.presses.last) is None or isinstance(last.spot, str):
            return
        spot, front = QPoint(*map(round, last.spot)), QApplication.activeModalWidget() or self._window
        widget = front.childAt(front.mapFromGlobal(spot))
        control = getattr(widget, "control", NO_CONTROL)
        if widget and control.identifier:
            touch = self._touch(widget, control, spot)
            if self.presses.has_taken_place_of_last(touch):
                self.note_arrival(touch.identifier, touch.fingerprint, widget)

    def _fade_in(self, widget: QWidget) -> None:
        """With animations off, it is faint for that second."""
        effect = QtWidgets.QGraphicsOpacityEffect(widget, opacity=_FAINTEST)
        widget.setGraphicsEffect(effect)  # That deletes any earlier one, and its animation with it.
        fade = QtCore.QPropertyAnimation(effect, b"opacity", effect)
        fade.setDuration(round(WAIT_SECONDS * 1000))
        fade.setEndValue(1.0 if self.is_animated else _FAINTEST)
        fade.setEasingCurve(QtCore.QEasingCurve.Type.InQuad)
        fade.finished.connect(effect.deleteLater)
        fade.finished.connect(widget.update)
        fade.start()


def _shown_at(spot: Point | str, shown: Mapping[str, Shown]) -> Fingerprint:
    if isinstance(spot, str):
        return shown[spot].fingerprint if spot in shown else Fingerprint(None)
    return next((each.fingerprint for each in shown.values() if each.box.holds(spot)), Fingerprint(None))


def box_of(widget: QWidget) -> Box:
    corner = widget.mapToGlobal(QPoint())
    return Box(corner.x(), corner.y(), widget.width(), widget.height())


def press_guard(widget: QWidget) -> PressGuard:
    window = outermost(widget)
    guard = window.findChild(PressGuard, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return guard or PressGuard(window)


def outermost(widget: QWidget) -> QWidget:
    """The window that this widget, or its dialog, belongs to."""
    while parent := widget.parentWidget():
        widget = parent
    return widget
