"""Tells a fresh press from the second click of a double-click, or from a held key's repeats."""

import time

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

_SAME_PLACE = 24
_SHORTEST_HOLD_MS = 150
_ONE_INSTANT_MS = 15


class DoubleClick:
    """Qt's own test takes two taps far apart for a double-click, and misses two clicks in one millisecond."""

    def __init__(self) -> None:
        self._place, self._time = QPoint(), 0
        self.first_target = ""
        """What the first click was on. The second may land on another button that has taken its place."""

    def begin(self, press: QMouseEvent, target: str = "") -> None:
        self.first_target = target
        self._place, self._time = press.globalPosition().toPoint(), press.timestamp()

    def is_completed_by(self, press: QMouseEvent) -> bool:
        """Ask once for each press: a third click is a fresh one."""
        began, self._time = self._time, 0
        near = (press.globalPosition().toPoint() - self._place).manhattanLength() <= _SAME_PLACE
        return began > 0 and near and 0 <= press.timestamp() - began < QApplication.doubleClickInterval()


class HeldKey:
    """X11 sends a repeat as a release and a press at one instant.

    Qt marks the pair only if both are in its queue together, which on a busy machine they sometimes aren't.
    """

    def __init__(self) -> None:
        self._code = self._pressed_at = self._released_at = 0

    def release(self, event: QKeyEvent) -> None:
        if event.nativeScanCode() == self._code:
            self._released_at = milliseconds(event)

    def repeats(self, press: QKeyEvent) -> bool:
        code, now = press.nativeScanCode(), milliseconds(press)
        held = code and code == self._code and now - self._pressed_at >= _SHORTEST_HOLD_MS
        if press.isAutoRepeat() or (held and 0 <= now - self._released_at <= _ONE_INSTANT_MS):
            return True
        self._code, self._pressed_at = code, now
        return False


def milliseconds(event: QKeyEvent) -> int:
    # With a screen reader running, Qt passes on copies that have lost their time.
    return event.timestamp() or round(time.monotonic() * 1000)


class RepeatGuard(QObject):
    """A window shares one with its dialogs, because a repeat may land on another widget than the press."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.double_click, self.held_key = DoubleClick(), HeldKey()


def repeat_guard(widget: QWidget) -> RepeatGuard:
    window = outermost(widget)
    guard = window.findChild(RepeatGuard, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return guard or RepeatGuard(window)


def outermost(widget: QWidget) -> QWidget:
    """The window that this widget, or its dialog, belongs to."""
    while parent := widget.parentWidget():
        widget = parent
    return widget
