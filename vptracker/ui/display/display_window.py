"""The display on its own, for another monitor."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout

from vptracker.rules.vocabulary import Both
from vptracker.text.colours import Colour
from vptracker.text.translation import _
from vptracker.ui.desktop.placement import toggle_full_screen
from vptracker.ui.display.display_view import DisplayView
from vptracker.ui.finish.finish_screen import FinishScreen
from vptracker.ui.input.key_names import full_screen_keys, key_name
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.style.painting import CENTRE, fill_all
from vptracker.ui.style.styling import DESIGN_SIZE, Styling
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import PaintedPanel
from vptracker.views.display import BoardView
from vptracker.views.finish import FinishView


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
        self._column = QVBoxLayout(self)
        self._column.addWidget(self._turn)
        self._column.addWidget(self._view, 1)
        self._column.addWidget(self._finish, 1)
        self.setAccessibleIdentifier("display-window")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(DESIGN_SIZE / 2)
        self.resize(DESIGN_SIZE * 0.7)

    def set_views(self, turn: str, boards: Sequence[BoardView], animated: bool = False) -> None:
        self.setWindowTitle(_("{points}: display").format(points=boards[0].score.caption))
        self._turn.set_text(turn, self.styling.theme.text)
        self._view.set_views(boards, animated)

    def set_finish(self, finish: FinishView | None) -> None:
        if finish:
            self._finish.set_view(finish)
        self._view.setVisible(finish is None)
        self._finish.setVisible(finish is not None)

    def set_colours(self, colours: Both[Colour]) -> None:
        if colours != self.styling.colours:
            self.styling.colours = colours
            self.update()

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
