"""The Display: the totals alone, large enough for across the room, here or in a second window."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from vptracker.rules.vocabulary import Both
from vptracker.text.translation import _
from vptracker.ui.desktop.placement import toggle_full_screen
from vptracker.ui.finish.finish_screen import FinishScreen
from vptracker.ui.input.keys import full_screen_keys, key_name
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.play.message_line import MessageLine
from vptracker.ui.score.heading import Card, Heading
from vptracker.ui.score.score_area import ScoreArea
from vptracker.ui.style.painting import CENTRE, fill_all
from vptracker.ui.style.styling import DESIGN_SIZE, Styling
from vptracker.ui.widgets.labels import FittedText, LineLabel
from vptracker.ui.widgets.panel import PaintedPanel, Panel, in_column, in_row, set_shown, take_bottom
from vptracker.views.controls import Control
from vptracker.views.finish import FinishView
from vptracker.views.messages import Message
from vptracker.views.side import BoardView


class Board(Card):
    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self._heading, self._score_area = Heading(self, large=True), ScoreArea(self, large=True)
        self._ticks = FittedText(self, size=21, align=CENTRE)
        self._change = LineLabel(self, "", 21, align=CENTRE)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._ticks.setSizePolicy(policy)
        policy.setRetainSizeWhenHidden(True)
        self._change.setSizePolicy(policy)
        self._line = MessageLine(self)
        self._line.hide()
        self._column = in_column(self._heading, (self._score_area, 1), self._ticks, self._change, on=self)

    def set_view(self, view: BoardView, animated: bool) -> None:
        self.set_side(view.score.side)
        self._heading.set_score(view.score)
        self._score_area.set_score(view.score, animated)
        self._line.set_prefix(view.score.prefix)
        self._change.setAccessibleIdentifier(f"{view.score.prefix}.message")
        self._change.set_text(view.last_change, self.styling.theme.quiet)
        self._ticks.setAccessibleIdentifier(f"{view.score.prefix}.to-go")
        self._ticks.set_text(view.acting, view.to_go)
        self._ticks.setVisible(bool(view.to_go))

    def set_message(self, messages: Both[Message]) -> None:
        """Only what waits for the players is shown. It lies over the last change, so that nothing jumps."""
        message = messages[self.side]
        if message.is_waiting:
            self._line.set_message(message._replace(choices=tuple(map(_with_its_key, message.choices))))
        set_shown(self._line, message.is_waiting)
        self._change.setVisible(not message.is_waiting)

    def glow_area(self) -> QRect:
        return self._score_area.geometry()

    def arrange(self) -> None:
        px = self.styling.px
        self._column.setContentsMargins(px(18), px(4), px(18), px(8))
        self._column.setSpacing(px(2))
        self._heading.setFixedHeight(self.styling.text_px(50))
        self._ticks.setFixedHeight(px(86))
        room = self.rect().adjusted(px(8), 0, -px(8), -px(8))
        self.put(self._line, take_bottom(room, self._line.wanted_height()))


def _with_its_key(choice: Control) -> Control:
    label = choice.appearance.label
    return choice if choice.key in ("", label) else choice.looking(label=f"{choice.key} · {label}")


class DisplayView(Panel):
    def __init__(self, parent: Panel, styling: Styling | None = None) -> None:
        super().__init__(parent, styling)
        self._boards = [Board(self), Board(self)]
        self._row = in_row(*((board, 1) for board in self._boards), on=self)

    def set_views(self, views: Sequence[BoardView], animated: bool = False) -> None:
        for board, view in zip(self._boards, views, strict=True):
            board.set_view(view, animated)

    def set_messages(self, messages: Both[Message]) -> None:
        for board in self._boards:
            board.set_message(messages)

    def arrange(self) -> None:
        self._row.setSpacing(self.styling.px(10))


class DisplayWindow(PaintedPanel):
    key_pressed = Signal(str)
    closed = Signal()
    state_changed = Signal()
    """It was shown, hidden, minimised or restored."""

    def __init__(self) -> None:
        super().__init__(None, Styling())
        self._turn = LineLabel(self, "display.turn", 28, bold=True, align=CENTRE)
        self._view = DisplayView(self)
        self._finish = FinishScreen(self, self.styling, "display.")
        self._finish.hide()
        self._column = in_column(self._turn, (self._view, 1), (self._finish, 1), on=self)
        self.setAccessibleIdentifier("display-window")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(DESIGN_SIZE / 2)
        self.resize(DESIGN_SIZE * 0.7)

    def set_views(
        self, turn: str, boards: Sequence[BoardView], finish: FinishView | None, animated: bool
    ) -> None:
        self.setWindowTitle(_("{points}: display").format(points=boards[0].score.caption))
        self._turn.set_text(turn, self.styling.theme.text)
        self._view.set_views(boards, animated)
        if finish:
            self._finish.set_view(finish)
        self._view.setVisible(finish is None)
        self._finish.setVisible(finish is not None)

    def arrange(self) -> None:
        px = self.styling.px
        self._column.setContentsMargins(px(10), px(8), px(10), px(10))
        self._column.setSpacing(px(6))

    def paint(self, painter: QPainter) -> None:
        fill_all(painter, self.rect(), self.styling.theme.window)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.styling.fit(self.size())
        self.arrange()
        self.restyle()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.WindowStateChange):
            self.state_changed.emit()
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        toggle_full_screen(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if press_guard(self).held_key.repeats(event):
            return
        key = key_name(event)
        if QKeySequence(key) in full_screen_keys() or (key == "Esc" and self.isFullScreen()):
            toggle_full_screen(self)
        elif key in ("Esc", "Ctrl+W"):
            self.close()
        else:
            self.key_pressed.emit(key)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        press_guard(self).held_key.release(event)
