"""A side's ground."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRadialGradient

from vptracker.ui.style.painting import draw_box, fill_all
from vptracker.ui.widgets.panel import Panel, upright_painter
from vptracker.views.score import ScoreView, SideResult


class Card(Panel):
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

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rim = self.styling.theme, self.styling.px(6)
        outcome = self._score.outcome if self._score else None
        fill, edge, width = theme.card, None, 1
        if outcome is SideResult.WON:
            fill, edge, width = theme.winner_fill, theme.gold, self.styling.px(4)
        elif outcome is SideResult.LOST:
            fill, edge = theme.window, theme.edge
        inside = self.rect().adjusted(rim, rim, -rim, -rim)
        with upright_painter(self, self.turned) as painter:
            if inside.contains(event.rect()):  # As in each frame of a drag.
                fill_all(painter, self.rect(), fill)
            else:
                fill_all(painter, self.rect(), theme.window)
                draw_box(painter, self.rect(), self.styling.px(14), fill, edge, width)
            if self._score and edge is None:
                self._paint_glow(painter, theme.glows[self._score.side], fill)

    def _paint_glow(self, painter: QPainter, inner: str, outer: str) -> None:
        area = QRectF(self.glow_area())
        glow = QRadialGradient(QPointF(0.5, 0.5), 0.5)
        glow.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
        glow.setColorAt(0.25, QColor(inner))
        glow.setColorAt(1, QColor(outer))
        painter.fillRect(area, glow)
