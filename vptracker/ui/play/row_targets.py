"""The buttons in a character's row, where a fall or a return puts other ones under the pointer."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from vptracker.rules.vocabulary import Side
from vptracker.ui.input.repeats import milliseconds
from vptracker.ui.play.targets import Target, TargetGroup
from vptracker.ui.style.button_art import draw_focus
from vptracker.ui.style.icons import centred_square, draw_icon
from vptracker.ui.widgets.button import PRESSING_KEYS
from vptracker.ui.widgets.panel import Panel
from vptracker.views.controls import Tone

_NEW_CONTROL_MS = 1500


class RowGuard:
    """Four taps for four wounds must never buy a reinforcement."""

    def __init__(self) -> None:
        self.is_eliminated = False
        self._pressed: tuple[bool, QRect, int] | None = None
        """How the character stood at the last press, where that was, and when."""

    def is_meant_for_another(self, target: Target, place: QPoint | None, time: int) -> bool:
        """Ask once for each press. A key has no place, because the focus follows the row."""
        if self._pressed:
            was_eliminated, area, then = self._pressed
            is_same_spot = place is None or area.contains(place)
            if was_eliminated != self.is_eliminated and is_same_spot and 0 <= time - then < _NEW_CONTROL_MS:
                self._pressed = was_eliminated, area, time
                return True
        wobble = QApplication.startDragDistance()
        self._pressed = (
            self.is_eliminated,
            target.place_on_screen().adjusted(-wobble, -wobble, wobble, wobble),
            time,
        )
        return False

    def note_release(self, time: int) -> None:
        """The other control comes only then, however long the press was."""
        if self._pressed:
            self._pressed = *self._pressed[:2], time


class RowTarget(Target):
    def __init__(self, panel: Panel, group: TargetGroup, guard: RowGuard) -> None:
        super().__init__(panel, group)
        self._guard = guard

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._guard.is_meant_for_another(self, event.globalPosition().toPoint(), event.timestamp()):
            self.note_double_click()
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._guard.note_release(event.timestamp())
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in PRESSING_KEYS and self._guard.is_meant_for_another(self, None, milliseconds(event)):
            self.note_double_click()
        else:
            super().keyPressEvent(event)


class TickButton(RowTarget):
    """A ring: empty until the character activates, filled while it acts, and then ticked."""

    side = Side.A

    def paint(self, painter: QPainter) -> None:
        styling, theme, icon = self.styling, self.styling.theme, self.control.appearance.icon
        ring = centred_square(
            QRectF(self.rect()), min(styling.text_px(30), self.height() - 6, self.width() - 6)
        )
        is_acting = self.control.appearance.tone is Tone.CHOSEN
        edge = (
            self.styling.ink_of(self.side)
            if is_acting
            else theme.text
            if self.hovered
            else theme.dim
            if icon
            else theme.quiet
        )
        painter.setPen(QPen(QColor(edge), 1.4))
        painter.setBrush(QColor(edge) if is_acting else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(ring)
        if icon:
            ink = theme.card if is_acting else theme.quiet
            draw_icon(painter, centred_square(ring, ring.width() * 0.55), icon, ink, filled=is_acting)
        if self.hasFocus():
            draw_focus(painter, styling, self.rect())
