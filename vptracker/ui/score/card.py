"""A side's ground."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient, QTransform

from vptracker.ui.style.painting import draw_box, fill_all
from vptracker.ui.widgets.panel import PaintedPanel, Panel
from vptracker.views.score import Outcome, ScoreView


class Card(PaintedPanel):
    """It glows in the side's colour behind the tokens. The winner's is gold, and the loser's goes dark."""

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self._score: ScoreView | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Nothing beneath need be painted.

    def set_score(self, score: ScoreView) -> None:
        old, self._score = self._score, score
        if old is None or (old.side, old.outcome) != (score.side, score.outcome):
            self.update()

    def glow_area(self) -> QRect:
        """Where the tokens are, as the side's player sees the card."""
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None:
        theme, radius, rect = self.styling.theme, self.styling.px(14), self.rect()
        fill_all(painter, rect, theme.window)
        if self._score is None:
            return
        if self._score.outcome is Outcome.WON:
            draw_box(painter, rect, radius, theme.winner_fill, theme.gold, self.styling.px(4))
        elif self._score.outcome is Outcome.LOST:
            draw_box(painter, rect, radius, None, theme.edge)
        else:
            draw_box(painter, rect, radius, theme.card)
            self._paint_glow(painter, theme.glows[self._score.side], theme.card)

    def _paint_glow(self, painter: QPainter, inner: str, outer: str) -> None:
        area = self.glow_area()
        glow = QRadialGradient(QPointF(), 0.5)
        glow.setColorAt(0.25, QColor(inner))
        glow.setColorAt(1, QColor(outer))
        painter.setTransform(QTransform(area.width(), 0, 0, area.height(), *area.center().toTuple()), True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        painter.drawEllipse(QPointF(), 0.5, 0.5)
