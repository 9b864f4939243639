"""Dragging a chip from a token to a target. It is window state: the match knows nothing of it.

QDrag is not used: it gives the look of the drag to the desktop, and never drops offscreen.
"""

from functools import partial

from PySide6.QtCore import QEasingCurve, QObject, QPoint, QPropertyAnimation, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from vptracker.model import Tracker
from vptracker.rules.words import Side
from vptracker.ui.buttons import Target
from vptracker.ui.lights import Lights
from vptracker.ui.panel import PaintedPanel, Panel
from vptracker.ui.seat import Seat
from vptracker.ui.token_art import token_picture
from vptracker.ui.tokens import Token


class Chip(PaintedPanel):
    def __init__(self, table: Panel) -> None:
        super().__init__(table)
        self.side = Side.A
        self.price: int | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paint(self, painter: QPainter) -> None:
        picture = token_picture(self.look, self.side, self.price, self.width(), self.devicePixelRatioF())
        painter.drawPixmap(0, 0, picture)


class Drag(QObject):
    def __init__(self, table: Panel, tracker: Tracker, seats: list[Seat]) -> None:
        super().__init__(table)
        self._table, self._tracker = table, tracker
        self.chip = Chip(table)
        self._seat: Seat | None = None
        self._grabbed_at = QPoint()
        self._carrying = False
        self._lights = Lights(self)
        self._homeward = QPropertyAnimation(self.chip, b"pos", self)
        self._homeward.setDuration(160)
        self._homeward.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._homeward.finished.connect(self.chip.hide)
        for seat in seats:
            seat.score.tray.token_added.connect(partial(self._watch, seat))
            for token in seat.score.tray.tokens:
                self._watch(seat, token)

    def cancel(self) -> bool:
        """Send the chip home, and say whether one was out."""
        was_carrying = self._finish()
        if was_carrying and self._table.look.animated:
            self.chip.show()
            self._homeward.setStartValue(self.chip.pos())
            self._homeward.setEndValue(self._chip_corner(self._grabbed_at))
            self._homeward.start()
        return was_carrying

    def _watch(self, seat: Seat, token: Token) -> None:
        token.setCursor(Qt.CursorShape.OpenHandCursor)
        token.grabbed.connect(partial(self._grab, seat))
        token.pulled.connect(self._pull)
        token.let_go.connect(self._let_go)
        token.clicked.connect(seat.messenger.teach)

    def _grab(self, seat: Seat, at: QPoint) -> None:
        self._finish()
        self._table.window().setFocus()
        self._seat, self._grabbed_at = seat, at

    def _pull(self, at: QPoint) -> None:
        seat = self._seat
        if seat is None:
            return
        if not self._carrying:
            if (at - self._grabbed_at).manhattanLength() < QApplication.startDragDistance():
                return
            self._lift(seat)
        self.chip.move(self._chip_corner(at))
        seat.roster.reveal(at)
        self._aim(seat, self._target_at(seat, at))

    def _let_go(self, at: QPoint) -> None:
        seat = self._seat
        if seat is None:
            return
        if not self._carrying:
            self._finish()
            seat.messenger.teach()
        elif target := self._target_at(seat, at):
            self._finish(then_press=True)
            seat.press(target)
        else:
            self.cancel()

    def _lift(self, seat: Seat) -> None:
        self._carrying, chip = True, self.chip
        self._homeward.stop()
        chip.side, chip.turned, chip.price = seat.side, seat.turned, None
        chip.resize(chip.look.px(54), chip.look.px(54))
        chip.show()
        self._lights.turn_on(
            [target for target in seat.targets if self._price(target) is not None], chip.look.animated
        )
        seat.messenger.drag_over(None)

    def _aim(self, seat: Seat, target: Target | None) -> None:
        if target is self._lights.aimed:
            return
        self._lights.aim(target)
        self.chip.price = self._price(target) if target else None
        self.chip.update()
        seat.messenger.drag_over(target)

    def _finish(self, then_press: bool = False) -> bool:
        seat, was_carrying = self._seat, self._carrying
        self._seat, self._carrying = None, False
        if seat and was_carrying:
            self.chip.hide()
            self._lights.turn_off(self.chip.look.animated)
            seat.messenger.drag_ended(refresh=not then_press)
        return was_carrying

    def _target_at(self, seat: Seat, at: QPoint) -> Target | None:
        window = self._table.window()
        found = window.childAt(window.mapFromGlobal(at))
        if isinstance(found, Target) and found in seat.targets and self._price(found) is not None:
            return found
        return None

    def _price(self, target: Target) -> int | None:
        return self._tracker.offers[target.command].price

    def _chip_corner(self, pointer: QPoint) -> QPoint:
        """The chip rides just off the pointer, where a finger doesn't hide its price."""
        size = self.chip.width()
        lift = size * 2 // 5 * (1 if self.chip.turned else -1)
        return self._table.mapFromGlobal(pointer) + QPoint(-size // 2 - lift, -size // 2 + lift)
