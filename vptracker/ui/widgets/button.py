"""The self-painted button."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QEnterEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from vptracker.ui.input.press_guard import NO_CONTROL, press_guard
from vptracker.ui.style.button_art import draw_button, natural_width
from vptracker.ui.widgets.panel import Panel, set_tip, upright_painter
from vptracker.views.controls import Appearance, Control, Tone

PRESSING_KEY = "Space"
"""What the guard calls any of the keys that press the button with the focus."""
_PRESSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class PaintedButton(QAbstractButton):
    """Shows a Control. It stays enabled when it is dim, so that anyone can press it to ask why."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.panel, self.styling = panel, panel.styling
        self.control = NO_CONTROL
        self.hovered = False
        self._highlight: Tone | None = None
        # A click takes no focus, so a stray Space can't press the button again.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def appearance(self) -> Appearance:
        appearance = self.control.appearance
        if self._highlight and appearance.tone is not Tone.DIM:
            return appearance._replace(tone=self._highlight)
        return appearance

    def set_control(self, control: Control | None) -> None:
        """None hides the button."""
        old, new = self.control, control or NO_CONTROL
        self.control = new
        if old is NO_CONTROL or control is None:
            self.setVisible(control is not None)
        if new == old:
            return
        if new.identifier != old.identifier:
            self.setAccessibleIdentifier(new.identifier)
        if new.name != old.name:
            self.setAccessibleName(new.name)
        if new.tip != old.tip:
            set_tip(self, new.tip)
        if new.appearance.label != old.appearance.label:
            self.updateGeometry()
        if new.appearance != old.appearance:
            self.update()

    def set_highlight(self, tone: Tone | None) -> None:
        """Show another tone for a while, unless the button is dim."""
        if tone is not self._highlight:
            self._highlight = tone
            self.update()

    def natural_width(self) -> int:
        return natural_width(self.styling, self.control.appearance)

    def sizeHint(self) -> QSize:
        return QSize(self.natural_width(), self.styling.finger)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paint(self, painter: QPainter) -> None:
        appearance, hovered, focused = self.appearance, self.hovered and not self.isDown(), self.hasFocus()

        def draw(canvas: QPainter) -> None:
            draw_button(canvas, self.styling, self.rect(), appearance, hovered, focused)

        key = (appearance, hovered, focused)
        painter.drawPixmap(0, 0, self.styling.buttons.get(key, self.size(), self.devicePixelRatioF(), draw))

    def paintEvent(self, event: QPaintEvent) -> None:
        with upright_painter(self, self.panel.turned) as painter:
            self.paint(painter)

    def hitButton(self, position: QPoint) -> bool:
        wobble = QApplication.startDragDistance()
        return self.rect().adjusted(-wobble, -wobble, wobble, wobble).contains(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and press_guard(self).takes_click(
            self, self.control, event
        ):
            self.window().setFocus()
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        press_guard(self).note_release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _PRESSING_KEYS:
            super().keyPressEvent(event)
            return
        guard = press_guard(self)
        if not guard.held_key.repeats(event) and guard.takes_key(PRESSING_KEY, self.control, self):
            self.click()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The window notes every release, to tell held keys.

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hovered = True
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered = False
        self.update()
