"""The buttons of one side, and the signals that they share."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QHideEvent, QMouseEvent

from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.panel import Panel

_HOLD_MS, _REPEAT_MS = 500, 140


class TargetGroup(QObject):
    """As a QButtonGroup does, it speaks for all its buttons. Each signal carries the Target."""

    pressed = Signal(object)
    held = Signal(object)
    reached = Signal(object)
    """The pointer or the focus has come to it."""
    left = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.members: list[Target] = []


class Target(PaintedButton):
    def __init__(self, panel: Panel, group: TargetGroup) -> None:
        super().__init__(panel)
        self._group = group
        group.members.append(self)
        self.clicked.connect(self._report_press)

    def place_on_screen(self) -> QRect:
        return QRect(self.mapToGlobal(QPoint()), self.size())

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self._group.reached.emit(self)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._group.left.emit(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._group.reached.emit(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._group.left.emit(self)

    def _report_press(self) -> None:
        self._group.pressed.emit(self)


class HoldableTarget(Target):
    """Held down with the pointer, it is pressed once, and then reports `held` again and again."""

    def __init__(self, panel: Panel, group: TargetGroup) -> None:
        super().__init__(panel, group)
        self._is_repeating = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._repeat)

    def stop_repeating(self) -> None:
        self._timer.stop()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._is_repeating = False
        if self.isDown():
            self._timer.start(_HOLD_MS)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._timer.stop()
        if self._is_repeating:
            self.setDown(False)  # The press has been counted, so the release is no click.
        super().mouseReleaseEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _repeat(self) -> None:
        if self.isDown():
            was_repeating, self._is_repeating = self._is_repeating, True
            self._timer.start(_REPEAT_MS)
            (self._group.held if was_repeating else self._group.pressed).emit(self)
