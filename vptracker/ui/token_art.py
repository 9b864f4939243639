"""A token: enamel in a riveted brass rim. One side's are round, the other's eight-sided."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)

from vptracker.rules.words import Both, Side
from vptracker.ui.look import Look
from vptracker.ui.painting import draw_numeral

ENAMEL = Both(("#2260a3", "#0c1a2e"), ("#9c2a20", "#240f12"))
IVORY = "#f6f1e4"
_BRASS = ((0.0, "#f6dd92"), (0.45, "#cfa345"), (1.0, "#7a591a"))
_RIM = 46  # Of 50: the rest of the square is for the shadow.


def token_picture(
    look: Look, side: Side, face: int | None, diameter: int, ratio: float, count: int = 1
) -> QPixmap:
    def draw(painter: QPainter) -> None:
        draw_token(painter, diameter, side, face, count)

    return look.tokens.get((side, face, count), QSize(diameter, diameter), ratio, draw)


def draw_token(painter: QPainter, diameter: int, side: Side, face: int | None, count: int = 1) -> None:
    """A count above one draws a stack; no face, a blank chip."""
    _centre(painter, diameter)
    painter.setPen(Qt.PenStyle.NoPen)
    if count > 1:
        painter.scale(0.86, 0.86)
        painter.translate(-7, 7)
        for _layer in range(2):
            _draw_rim(painter, side)
            painter.translate(3, -6)
    _draw_rim(painter, side)
    _draw_enamel(painter, side)
    if face is not None:
        underlined = face in (6, 9)
        draw_numeral(painter, QRectF(-27, -21 if underlined else -18, 54, 36), str(face), IVORY)
        if underlined:
            painter.fillRect(QRectF(-12, 20, 24, 4), QColor(IVORY))
    if count > 1:
        badge = QRectF(2, 30, 55, 30)
        painter.setPen(QPen(QColor(_BRASS[1][1]), 2))
        painter.setBrush(QColor(IVORY))
        painter.drawRoundedRect(badge, 15, 15)
        draw_numeral(painter, badge.adjusted(6, 7, -6, -7), f"×{count}", ENAMEL[side][1])


def draw_socket(painter: QPainter, diameter: int, side: Side, fill: str, edge: str) -> None:
    _centre(painter, diameter)
    painter.setPen(QPen(QColor(edge), 1.4, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(fill))
    painter.drawPath(_outline(side, _RIM))


def _centre(painter: QPainter, diameter: int) -> None:
    painter.scale(diameter / 100, diameter / 100)
    painter.translate(50, 49)


def _draw_rim(painter: QPainter, side: Side) -> None:
    for spread in (2.4, 1.6, 0.8):
        painter.fillPath(_outline(side, _RIM + spread).translated(0, 2), QColor(0, 0, 0, 34))
    brass = QLinearGradient(-32, -40, 32, 40)
    for stop, colour in _BRASS:
        brass.setColorAt(stop, QColor(colour))
    painter.fillPath(_outline(side, _RIM), brass)


def _draw_enamel(painter: QPainter, side: Side) -> None:
    painter.setBrush(QColor("#5d4410"))
    for rivet in _corners(side, 41.5):
        painter.drawEllipse(rivet, 1.7, 1.7)
    painter.drawPath(_outline(side, 37.5))
    enamel = QRadialGradient(-10, -16, 58)
    for stop, colour in enumerate(ENAMEL[side]):
        enamel.setColorAt(stop, QColor(colour))
    painter.fillPath(_outline(side, 36), enamel)


def _corners(side: Side, radius: float) -> list[QPointF]:
    start = 0 if side is Side.A else math.pi / 8
    radius /= math.cos(start)
    angles = (start + step * math.pi / 4 for step in range(8))
    return [QPointF(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _outline(side: Side, radius: float) -> QPainterPath:
    path = QPainterPath()
    if side is Side.A:
        path.addEllipse(QPointF(), radius, radius)
    else:
        path.addPolygon(QPolygonF(_corners(side, radius)))
        path.closeSubpath()
    return path
