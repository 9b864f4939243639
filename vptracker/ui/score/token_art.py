"""Paints a token at any size, and the program's icon from one."""

import math
from functools import partial

from PySide6 import QtGui
from PySide6.QtCore import QPointF, QRectF, QSize, Qt

from vptracker.rules.vocabulary import Side
from vptracker.text.looks import SHADES, USUAL_COLOURS, Colour
from vptracker.ui.style.painting import draw_numeral, picture_of
from vptracker.ui.style.styling import Styling

IVORY = "#f6f1e4"
BRIGHT_BRASS, BRASS, DARK_BRASS = "#f6dd92", "#cfa345", "#7a591a"
DIGIT_HEIGHT = 48  # Lengths here are hundredths of the token's square.
_RIM = 47.5  # The rest of the square is for the shadow.

# Back to front, on a square of 256: the side, the face, the top left corner and the diameter.
_TOKENS = ((Side.B, 3, (102, 0), 154), (Side.A, 8, (-1, 78), 178))


def draw_token(
    painter: QtGui.QPainter, diameter: int, side: Side, colour: Colour, face: int | None, count: int = 1
) -> None:
    """A count above one draws a stack; no face, a blank chip."""
    painter.save()
    _draw_body(painter, diameter, side, colour, count)
    painter.restore()
    painter.save()
    _draw_digits(painter, diameter, colour, face, count)
    painter.restore()


def draw_cached_token(
    painter: QtGui.QPainter, styling: Styling, diameter: int, side: Side, face: int | None, count: int = 1
) -> None:
    """As `draw_token`. The body is slow to paint and the same for every face, so it is kept as a picture."""
    colour = styling.colours[side]
    draw = partial(_draw_body, diameter=diameter, side=side, colour=colour, count=count)
    ratio = painter.device().devicePixelRatioF()
    painter.drawPixmap(
        0, 0, styling.tokens.get((side, colour, count > 1), QSize(diameter, diameter), ratio, draw)
    )
    _draw_digits(painter, diameter, colour, face, count)


def draw_socket(painter: QtGui.QPainter, diameter: int, side: Side, fill: str, edge: str) -> None:
    _centre(painter, diameter)
    painter.setPen(QtGui.QPen(QtGui.QColor(edge), 1, Qt.PenStyle.DashLine))
    painter.setBrush(QtGui.QColor(fill))
    painter.drawPath(_outline(side, _RIM - 1))
    draw_numeral(painter, QRectF(-28, -DIGIT_HEIGHT / 2, 56, DIGIT_HEIGHT), "0", edge)


def _draw_body(painter: QtGui.QPainter, diameter: int, side: Side, colour: Colour, count: int) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    _centre(painter, diameter, stacked=count > 1)
    for below in (2, 1) if count > 1 else ():
        painter.save()
        painter.translate(-3 * below, 6 * below)
        _draw_rim(painter, side)
        painter.restore()
    _draw_rim(painter, side)
    _draw_enamel(painter, side, colour)


def _draw_digits(
    painter: QtGui.QPainter, diameter: int, colour: Colour, face: int | None, count: int
) -> None:
    _centre(painter, diameter, stacked=count > 1)
    if face is not None:
        underlined = face in (6, 9)
        top = -DIGIT_HEIGHT / 2 - 3 * underlined
        draw_numeral(painter, QRectF(-28, top, 56, DIGIT_HEIGHT), str(face), IVORY)
        if underlined:
            painter.fillRect(QRectF(-13, 23, 26, 4), QtGui.QColor(IVORY))
    if count > 1:
        badge = QRectF(2, 30, 55, 30)
        painter.setPen(QtGui.QPen(QtGui.QColor(BRASS), 2))
        painter.setBrush(QtGui.QColor(IVORY))
        painter.drawRoundedRect(badge, 15, 15)
        draw_numeral(painter, badge.adjusted(6, 7, -6, -7), f"×{count}", SHADES[colour].enamel[1])


def _centre(painter: QtGui.QPainter, diameter: int, stacked: bool = False) -> None:
    painter.scale(diameter / 100, diameter / 100)
    painter.translate(50, 48.5)
    if stacked:  # The top token is smaller, to leave room for the ones under it.
        painter.scale(0.84, 0.84)
        painter.translate(-1, -5)


def _draw_rim(painter: QtGui.QPainter, side: Side) -> None:
    for spread in (2.1, 1.4, 0.7):
        painter.fillPath(_outline(side, _RIM + spread).translated(0, 1.6), QtGui.QColor(0, 0, 0, 34))
    brass = QtGui.QLinearGradient(-32, -40, 32, 40)
    for stop, colour in ((0, BRIGHT_BRASS), (0.45, BRASS), (1, DARK_BRASS)):
        brass.setColorAt(stop, QtGui.QColor(colour))
    painter.fillPath(_outline(side, _RIM), brass)


def _draw_enamel(painter: QtGui.QPainter, side: Side, colour: Colour) -> None:
    painter.setBrush(QtGui.QColor("#5d4410"))
    for rivet in _corners(side, 43.2):
        painter.drawEllipse(rivet, 1.7, 1.7)
    painter.drawPath(_outline(side, 39.2))
    enamel = QtGui.QRadialGradient(-10, -16, 58)
    for stop, shade in enumerate(SHADES[colour].enamel):
        enamel.setColorAt(stop, QtGui.QColor(shade))
    painter.fillPath(_outline(side, 37.8), enamel)


def _corners(side: Side, radius: float) -> list[QPointF]:
    start = 0 if side is Side.A else math.pi / 8
    radius /= math.cos(start)
    angles = (start + step * math.pi / 4 for step in range(8))
    return [QPointF(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _outline(side: Side, radius: float) -> QtGui.QPainterPath:
    path = QtGui.QPainterPath()
    if side is Side.A:
        path.addEllipse(QPointF(), radius, radius)
    else:
        path.addPolygon(QtGui.QPolygonF(_corners(side, radius)))
        path.closeSubpath()
    return path


def app_icon(size: int) -> QtGui.QPixmap:
    def draw(painter: QtGui.QPainter) -> None:
        for side, face, corner, diameter in _TOKENS:
            painter.setTransform(QtGui.QTransform.fromScale(size / 256, size / 256).translate(*corner))
            draw_token(painter, diameter, side, USUAL_COLOURS[side], face)

    return picture_of(draw, QSize(size, size))
