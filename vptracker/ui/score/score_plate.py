"""The score beside the tokens. It is a flat plate, so that nobody takes it for something to spend."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from vptracker.ui.score.tokens import draw_caption
from vptracker.ui.style.painting import CENTRE, LEFT, draw_box, draw_numeral, draw_text, numeral
from vptracker.ui.style.styling import SMALLEST_TEXT
from vptracker.ui.widgets.labels import PaintedLabel
from vptracker.ui.widgets.panel import Panel, take_bottom, take_top
from vptracker.views.score import ScorePlateView


class ScorePlate(PaintedLabel):
    def __init__(self, panel: Panel, caption_size: int) -> None:
        super().__init__(panel)
        self._caption_size = caption_size
        self.view: ScorePlateView | None = None

    def set_view(self, view: ScorePlateView | None) -> None:
        if view != self.view:
            self.view = view
            self.setAccessibleName(view.spoken if view else "")
            self.setVisible(view is not None)
            self.update()

    def paint(self, painter: QPainter) -> None:
        if (view := self.view) is None:
            return
        styling, theme, margin = self.styling, self.styling.theme, self.styling.px(6)
        draw_box(painter, self.rect(), styling.px(10), theme.window, theme.sides[view.side], 2)
        area = self.rect().adjusted(margin, margin, -margin, -margin)
        caption = take_top(area, styling.text_px(self._caption_size * 1.3), margin // 2)
        draw_caption(painter, styling, caption, view.caption, self._caption_size)
        if view.target:
            self._draw_target(painter, area, view)
        # Digits are narrowed a little to fit, and beyond that made smaller.
        breadth = numeral(str(view.score)).boundingRect().width()
        height = min(area.height() * 0.86, area.width() / breadth * 1.1)
        digits = QRectF(area.x(), area.y() + (area.height() - height) / 2, area.width(), height)
        draw_numeral(painter, digits, str(view.score), theme.text)

    def _draw_target(self, painter: QPainter, area: QRect, view: ScorePlateView) -> None:
        """Under the score or, in a low plate, beside it. The area shrinks by what was used."""
        styling, is_low = self.styling, area.width() > 1.5 * area.height()
        if is_low:
            line = area.adjusted(area.width() // 2, 0, 0, 0)
            area.setRight(line.left() - styling.px(4))
        else:
            line = take_bottom(area, area.height() * 28 // 100)
        largest = line.height() // 2 if is_low else line.height() * 4 // 5
        size = styling.size_to_fit(view.target, line.width(), largest, SMALLEST_TEXT)
        draw_text(
            painter, line, view.target, styling.font(size), styling.theme.quiet, LEFT if is_low else CENTRE
        )
