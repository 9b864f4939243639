"""Dragging a token, and the targets that light up under it.

QDrag is not used: it leaves the look of the drag to the desktop, and never drops offscreen.
"""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from vptracker import requests as req
from vptracker.rules.commands import Command
from vptracker.rules.vocabulary import Side
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.play.side_panel import SidePanel
from vptracker.ui.play.targets import Target
from vptracker.ui.score.token_art import draw_cached_token
from vptracker.ui.widgets.panel import PaintedPanel, Panel, Transition
from vptracker.views.controls import Tone


class Lights(QObject):
    """The light runs down the rows, on or off, so that no one frame has to repaint them all."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.aimed_at: Target | None = None
        self._targets: list[Target] = []
        self._waiting: list[list[Target]] = []
        self._tone: Tone | None = None
        self._ripple = QTimer(self, interval=16)
        self._ripple.timeout.connect(self._next_row)

    def turn_on(self, targets: list[Target], animated: bool) -> None:
        self._catch_up()
        self._targets = targets
        self._spread(Tone.LIT, animated)

    def turn_off(self, animated: bool) -> None:
        self._spread(None, animated)
        self.aim_at(None)

    def aim_at(self, target: Target | None) -> None:
        for each, tone in ((self.aimed_at, self._tone), (target, Tone.AIMED)):
            if each:
                each.set_highlight(tone)
        self.aimed_at = target

    def _spread(self, tone: Tone | None, animated: bool) -> None:
        self._tone = tone
        self._waiting = [list(row) for _panel, row in groupby(self._targets, lambda each: each.panel)]
        self._ripple.start()
        if not animated:
            self._catch_up()

    def _catch_up(self) -> None:
        while self._waiting:
            self._next_row()

    def _next_row(self) -> None:
        for target in self._waiting.pop(0) if self._waiting else ():
            if target is not self.aimed_at:
                target.set_highlight(self._tone)
        if not self._waiting:
            self._ripple.stop()


class Chip(PaintedPanel):
    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.side = Side.A
        self.price: int | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paint(self, painter: QPainter) -> None:
        draw_cached_token(painter, self.styling, self.width(), self.side, self.price)


class Drag(QObject):
    def __init__(self, view: Panel, panels: list[SidePanel]) -> None:
        super().__init__(view)
        self._view = view
        self.chip = Chip(view)
        self._panel: SidePanel | None = None
        self._grabbed_at = QPoint()
        self._is_carrying = False
        self._lights = Lights(self)
        self._homeward = Transition(self.chip, 160, self._carry_home)
        self._dropped_at = self._home = QPoint()
        for panel in panels:
            grip = panel.score.grip
            grip.grabbed.connect(partial(self._grab, panel))
            grip.pulled.connect(self._pull)
            grip.released.connect(self._release)
            grip.pressed.connect(partial(_explain_spending, panel))

    @property
    def side(self) -> Side:
        """Whose token is held, or was last carried."""
        return self._panel.side if self._panel else self.chip.side

    def cancel(self) -> bool:
        """Send the chip home, and say whether one was out."""
        was_carrying = self._finish()
        if was_carrying and self._view.styling.animated:
            self.chip.show()
            self._dropped_at, self._home = self.chip.pos(), self._chip_corner(self._grabbed_at)
            self._homeward.restart()
        return was_carrying

    def _carry_home(self) -> None:
        progress = self._homeward.progress
        self.chip.move(self._dropped_at + (self._home - self._dropped_at) * progress)
        self.chip.setVisible(progress < 1)

    def _grab(self, panel: SidePanel, place: QPoint) -> None:
        self._finish()
        self._view.window().setFocus()
        self._panel, self._grabbed_at = panel, place

    def _pull(self, place: QPoint) -> None:
        if (panel := self._panel) is None:
            return
        if not self._is_carrying:
            if (place - self._grabbed_at).manhattanLength() < QApplication.startDragDistance():
                return
            self._lift(panel)
        self.chip.move(self._chip_corner(place))
        panel.characters.scroll_toward(place)
        self._aim(panel, self._target_at(panel, place))

    def _release(self, place: QPoint) -> None:
        if (panel := self._panel) is None:
            return
        guard = press_guard(panel)
        if not self._is_carrying:
            self._finish()
            _explain_spending(panel)
        elif (target := self._target_at(panel, place)) and guard.takes_drop(target, target.control, place):
            self._put_down()  # The press will give the message line something new to say.
            target.press()
            guard.note_release()
        else:
            self.cancel()
            panel.explain_miss(place)

    def _lift(self, panel: SidePanel) -> None:
        self._is_carrying, chip = True, self.chip
        self._homeward.stop()
        chip.side, chip.price = panel.side, None
        chip.set_turned(panel.turned)
        chip.resize(chip.styling.text_px(54), chip.styling.text_px(54))
        chip.show()
        priced = [each for each in panel.findChildren(Target) if each.control.price is not None]
        self._lights.turn_on(priced, chip.styling.animated)
        panel.request(req.PointAt(panel.side, None, is_dragging=True))

    def _aim(self, panel: SidePanel, target: Target | None) -> None:
        if target is self._lights.aimed_at:
            return
        self._lights.aim_at(target)
        self.chip.price = target.control.price if target else None
        self.chip.update()
        request = target.control.request if target else None
        command = request if isinstance(request, Command) else None
        panel.request(req.PointAt(panel.side, command, is_dragging=True))

    def _finish(self) -> bool:
        panel, was_carrying, self._panel = self._panel, self._is_carrying, None
        if panel and was_carrying:
            self._put_down()
            panel.request(req.PointAt(panel.side))
        return was_carrying

    def _put_down(self) -> None:
        self._panel, self._is_carrying = None, False
        self.chip.hide()
        self._lights.turn_off(self.chip.styling.animated)

    def _target_at(self, panel: SidePanel, place: QPoint) -> Target | None:
        window = self._view.window()
        found = window.childAt(window.mapFromGlobal(place))
        if isinstance(found, Target) and found in panel.group.members and found.control.price is not None:
            return found
        return None

    def _chip_corner(self, pointer: QPoint) -> QPoint:
        """The chip rides just off the pointer, where a finger doesn't hide its price."""
        size = self.chip.width()
        lift = size * 2 // 5 * (1 if self.chip.turned else -1)
        return self._view.mapFromGlobal(pointer) + QPoint(-size // 2 - lift, -size // 2 + lift)


def _explain_spending(panel: SidePanel) -> None:
    panel.request(req.Explain(panel.side, req.Hint.HOW_TO_SPEND))
