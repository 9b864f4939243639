"""A side's tokens."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton

from vptracker.rules.words import Side
from vptracker.text.translation import _
from vptracker.ui.icons import Icon, draw_icon
from vptracker.ui.motion import Motion
from vptracker.ui.panel import PaintedPanel, Panel, upright_painter
from vptracker.ui.token_art import draw_socket, token_picture

MOST_ON_SHOW = 6

Stack = tuple[int, int]
"""A face, and how many tokens have it."""


class Token(QAbstractButton):
    grabbed = Signal(QPoint)  # Each carries the pointer's place on the screen.
    pulled = Signal(QPoint)
    let_go = Signal(QPoint)

    def __init__(self, tray: "Tray", identifier: str) -> None:
        super().__init__(tray)
        self.look, self.turned, self.side = tray.look, tray.turned, tray.side
        self.stack: Stack | None = None
        self._before: Stack | None = None
        self._flip = Motion(self, 240)
        self.setAccessibleIdentifier(identifier)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard goes straight to the targets.

    def turn_to(self, stack: Stack | None, animated: bool) -> None:
        if stack == self.stack:
            return
        self._before, self.stack = self.stack, stack
        if stack:
            face, count = stack
            name = _("Token {face}") if count == 1 else _("Token {face}, a stack of {count}")
            self.setAccessibleName(name.format(face=face, count=count))
        self.setVisible(stack is not None)
        if stack and animated:
            self._flip.restart()
        else:
            self.update()

    def picture(self, stack: Stack) -> QPixmap:
        return token_picture(self.look, self.side, stack[0], self.width(), self.devicePixelRatioF(), stack[1])

    def paintEvent(self, event: QPaintEvent) -> None:
        # The old face narrows to an edge and the new one widens from it.
        progress = self._flip.progress
        breadth = 2 * progress - 1 if self._before else progress
        stack = self._before if breadth < 0 else self.stack
        if stack is None:
            return
        with upright_painter(self, self.turned) as painter:
            if progress < 1:
                painter.translate(self.width() * (1 - abs(breadth)) / 2, 0)
                painter.scale(abs(breadth), 1)
            painter.drawPixmap(0, 0, self.picture(stack))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.grabbed.emit(event.globalPosition().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pulled.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.let_go.emit(event.globalPosition().toPoint())


class Tray(PaintedPanel):
    token_added = Signal(object)  # Token

    def __init__(self, parent: Panel, side: Side, prefix: str) -> None:
        super().__init__(parent)
        self.side = side
        self.tokens: list[Token] = []
        self._prefix = prefix
        self._shown = 0
        self._pluses: list[QRectF] = []

    def show_faces(self, faces: list[int], animated: bool) -> None:
        stacks = [(face, 1) for face in faces]
        if len(faces) > MOST_ON_SHOW:
            highest = faces.count(faces[0])
            stacks[:highest] = [(faces[0], highest)]
        while len(self.tokens) < len(stacks):
            self.tokens.append(Token(self, f"{self._prefix}.token.{len(self.tokens) + 1}"))
            self.token_added.emit(self.tokens[-1])
        for index, token in enumerate(self.tokens):
            token.turn_to(stacks[index] if index < len(stacks) else None, animated)
        if len(stacks) != self._shown:
            self._shown = len(stacks)
            self.arrange()
            self.update()

    def arrange(self) -> None:
        self._pluses = []
        count, gap = self._shown, self.look.px(18)
        if not count:
            return

        def diameter_in(rows: int) -> int:
            columns = -(-count // rows)
            return min(self.height() // rows, (self.width() - gap * (columns - 1)) // columns)

        rows = 2 if diameter_in(2) > 1.1 * diameter_in(1) else 1
        diameter, columns = max(1, diameter_in(rows)), -(-count // rows)
        for index, token in enumerate(self.tokens[:count]):
            row, column = divmod(index, columns)
            in_row = min(columns, count - row * columns)
            x = (self.width() - in_row * (diameter + gap) + gap) // 2 + column * (diameter + gap)
            y = (self.height() - rows * diameter) // 2 + row * diameter
            self.put(token, QRect(x, y, diameter, diameter))
            if index and x >= gap:
                self._pluses.append(QRectF(x - gap, y + (diameter - gap) / 2, gap, gap))

    def paint(self, painter: QPainter) -> None:
        theme = self.look.theme
        for plus in self._pluses:
            draw_icon(painter, plus, Icon.PLUS, theme.quiet)
        if not self._shown:
            diameter = min(self.width(), self.height())
            painter.translate((self.width() - diameter) / 2, (self.height() - diameter) / 2)
            draw_socket(painter, diameter, self.side, theme.window, theme.dim)
