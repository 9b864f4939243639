"""The view for across the room: names, totals, tokens and the last change."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from vptracker.model import Change, Tracker
from vptracker.rules.words import Side
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.ui.keys import key_name
from vptracker.ui.last_change import LastChange
from vptracker.ui.look import DESIGN_SIZE, Look
from vptracker.ui.painting import CENTRE
from vptracker.ui.panel import Label, PaintedPanel, Panel
from vptracker.ui.repeats import held_key
from vptracker.ui.score import Score
from vptracker.ui.seat import Card
from vptracker.ui.table import halves, seating


class Board(Card):
    def __init__(self, parent: Panel, tracker: Tracker, side: Side, prefix: str) -> None:
        super().__init__(parent, side)
        self._tracker, self._last = tracker, LastChange(tracker.match, side)
        self._name = Label(self, f"{prefix}{side}.name", 40, bold=True, align=CENTRE)
        self._score = Score(self, side, f"{prefix}{side}", large=True)
        self._change = Label(self, f"{prefix}{side}.message", 21, align=CENTRE)
        self._refresh()
        tracker.changed.connect(self._follow)

    def arrange(self) -> None:
        look, inside = (
            self.look,
            self.rect().adjusted(self.look.px(16), self.look.px(8), -self.look.px(16), 0),
        )
        top, bottom = look.px(60), look.px(56)
        self.put(self._name, QRect(inside.x(), inside.y(), inside.width(), top))
        self.put(self._score, inside.adjusted(0, top, 0, -bottom))
        self.put(self._change, inside.adjusted(0, inside.height() - bottom, 0, 0))

    def _follow(self, change: Change) -> None:
        self._last.follow(self._tracker.match, change)
        self._refresh()

    def _refresh(self) -> None:
        match, theme = self._tracker.match, self.look.theme
        self._name.say(names.side_and_player(match.setup, self.side), theme.sides[self.side])
        self._score.refresh(match)
        step, words = self._last.step(match), ""
        if step:
            words = f"{narration.change_for(step, self.side)}  {narration.headline(step)}".strip()
        self._change.say(words, theme.quiet)


class Display(Panel):
    def __init__(self, parent: Panel, tracker: Tracker, prefix: str = "") -> None:
        super().__init__(parent)
        self._boards = [Board(self, tracker, side, prefix) for side in seating(tracker.settings)]

    def arrange(self) -> None:
        for board, place in zip(self._boards, halves(self.rect(), self.look.px(10)), strict=True):
            self.put(board, place)


class DisplayWindow(PaintedPanel):
    """The display on its own, for another monitor."""

    key_pressed = Signal(str)

    def __init__(self, tracker: Tracker, look: Look) -> None:
        super().__init__(None, look)
        self._tracker = tracker
        self._display: Display | None = None
        self.setAccessibleIdentifier("display-window")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(DESIGN_SIZE / 3)
        self.resize(DESIGN_SIZE * 0.7)

    def rebuild(self, like: Look) -> None:
        self.look.theme, self.look.animated = like.theme, like.animated
        self.setWindowTitle(_("Victory Points: display"))
        if self._display:
            self._display.discard()
        self._display = Display(self, self._tracker, "display.")
        self._display.show()
        self.arrange()
        self.update()

    def arrange(self) -> None:
        self.look.fit(self.size())
        if self._display:
            margin = self.look.px(12)
            self.put(self._display, self.rect().adjusted(margin, margin, -margin, -margin))

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), self.look.theme.window)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if held_key.repeats(event):
            return
        if key == "F11" or (key == "Esc" and self.isFullScreen()):
            self.toggle_full_screen()
        elif key in ("Esc", "Ctrl+W"):
            self.close()
        else:
            self.key_pressed.emit(key)
