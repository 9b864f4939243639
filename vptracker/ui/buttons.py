"""Self-painted buttons. One intent is one press, however the hand shakes."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from vptracker.rules.commands import Command
from vptracker.ui.faces import Face, draw_face, natural_width
from vptracker.ui.panel import Panel, upright_painter
from vptracker.ui.repeats import double_click, held_key


class Button(QAbstractButton):
    double_clicked = Signal()
    """The second click of a pair was dropped."""

    def __init__(self, parent: Panel, identifier: str, every_click: bool = False) -> None:
        super().__init__(parent)
        self.look, self.turned = parent.look, parent.turned
        self.face = Face()
        self._every_click = every_click
        self._hovered = False
        self.setAccessibleIdentifier(identifier)
        # A click takes no focus, so a stray Space can't press the button again.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def wear(self, face: Face, name: str = "") -> None:
        """Show this face. `name` is for screen readers, where the label is not enough."""
        if face != self.face:
            self.face = face
            self.update()
        name = name or f"{face.label} {face.figure}".replace("\n", " ").strip()
        if name != self.accessibleName():
            self.setAccessibleName(name)

    def natural_width(self) -> int:
        return natural_width(self.look, self.face)

    def sizeHint(self) -> QSize:
        return QSize(self.natural_width(), self.look.finger)

    def paintEvent(self, event: QPaintEvent) -> None:
        hovered, focused = self._hovered and not self.isDown(), self.hasFocus()

        def draw(painter: QPainter) -> None:
            draw_face(painter, self.look, self.rect(), self.face, hovered, focused)

        picture = self.look.faces.get(
            (self.face, hovered, focused), self.size(), self.devicePixelRatioF(), draw
        )
        with upright_painter(self, self.turned) as painter:
            painter.drawPixmap(0, 0, picture)

    def hitButton(self, position: QPoint) -> bool:
        wobble = QApplication.startDragDistance()
        return self.rect().adjusted(-wobble, -wobble, wobble, wobble).contains(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if double_click.is_completed_by(event) and not self._every_click:
            self.double_clicked.emit()
            return
        if not self._every_click:
            double_click.begin(event)
        self.window().setFocus()
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif not held_key.repeats(event):
            self.click()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        held_key.release(event)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._hovered = True
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = False
        self.update()


class Target(Button):
    """A button that stands for one command. It stays enabled when refused, so that anyone can ask why."""

    reached = Signal(object)  # This target: the pointer or the focus has come to it.
    left = Signal(object)

    def __init__(self, parent: Panel, identifier: str, command: Command, every_click: bool = False) -> None:
        super().__init__(parent, identifier, every_click)
        self.command = command

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.reached.emit(self)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.left.emit(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.reached.emit(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit(self)
