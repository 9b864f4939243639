"""The small pieces of drawing that many widgets share."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from PySide6 import QtGui
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt

from vptracker.text.looks import Icon

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
WRAPPED = int(Qt.TextFlag.TextWordWrap)


def draw_box(
    painter: QtGui.QPainter,
    rect: QRect,
    radius: float,
    fill: str | QtGui.QGradient | None,
    edge: str | None = None,
    width: float = 1,
) -> None:
    painter.setPen(QtGui.QPen(QtGui.QColor(edge), width) if edge else QtGui.QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QtGui.QColor(fill) if isinstance(fill, str) else fill or Qt.BrushStyle.NoBrush)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def fill_all(painter: QtGui.QPainter, rect: QRect, colour: str) -> None:
    """For an opaque widget. At 125 or 150% its edge runs through a pixel, which must be covered too."""
    painter.fillRect(rect.adjusted(-1, -1, 1, 1), QtGui.QColor(colour))


def picture_of(draw: Callable[[QtGui.QPainter], None], size: QSize, ratio: float = 1) -> QtGui.QPixmap:
    """On a clear ground, with `ratio` of the screen's pixels to each of the size's."""
    picture = QtGui.QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QtGui.QPainter(picture) as painter:
        painter.setRenderHint(QtGui.QPainter.RenderHint.Antialiasing)
        draw(painter)
    return picture


def draw_text(
    painter: QtGui.QPainter, rect: QRect, text: str, font: QtGui.QFont, ink: str, flags: int = LEFT
) -> None:
    painter.setFont(font)
    painter.setPen(QtGui.QColor(ink))
    painter.drawText(rect, flags, text)


@lru_cache(maxsize=64)
def numeral(text: str) -> QtGui.QPainterPath:
    """Bold digits as an outline, centred on the origin, whose flat digits are one unit tall."""
    font = QtGui.QFont()
    font.setPixelSize(200)
    font.setBold(True)
    outline, flat = QtGui.QPainterPath(), QtGui.QPainterPath()
    outline.addText(0, 0, font, text)
    flat.addText(0, 0, font, "7")
    height = flat.boundingRect().height() or 1
    outline.translate(-outline.boundingRect().center().x(), height / 2)
    return QtGui.QTransform.fromScale(1 / height, 1 / height).map(outline)


def draw_numeral(painter: QtGui.QPainter, box: QRectF, text: str, ink: str) -> None:
    """Digits as tall as the box. Too many for its width are narrowed, never shortened."""
    outline = numeral(text)
    painter.save()
    painter.translate(box.center())
    painter.scale(min(box.height(), box.width() / (outline.boundingRect().width() or 1)), box.height())
    painter.fillPath(outline, QtGui.QColor(ink))
    painter.restore()


def draw_glow(painter: QtGui.QPainter, area: QRect, colour: str) -> None:
    """An oval of light, which fades to nothing at the area's edge."""
    glow, clear = QtGui.QRadialGradient(QPointF(0.5, 0.5), 0.5), QtGui.QColor(colour)
    clear.setAlpha(0)
    glow.setCoordinateMode(QtGui.QRadialGradient.CoordinateMode.ObjectMode)
    glow.setColorAt(0.25, QtGui.QColor(colour))
    glow.setColorAt(1, clear)
    painter.fillRect(area, glow)


def falling_light(top: str, bottom: str) -> QtGui.QLinearGradient:
    """A fill that runs from the top of a shape to its bottom."""
    light = QtGui.QLinearGradient(0, 0, 0, 1)
    light.setCoordinateMode(QtGui.QLinearGradient.CoordinateMode.ObjectMode)
    light.setColorAt(0, QtGui.QColor(top))
    light.setColorAt(1, QtGui.QColor(bottom))
    return light


def draw_icon(painter: QtGui.QPainter, box: QRectF, icon: Icon, ink: str, filled: bool = False) -> None:
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(box.width() / 24, box.height() / 24)
    painter.setPen(QtGui.QPen(QtGui.QColor(ink), 2.1, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QtGui.QColor(ink) if filled else Qt.BrushStyle.NoBrush)
    painter.drawPath(_path(icon))
    painter.restore()


def centred_square(area: QRectF, side: float) -> QRectF:
    square = QRectF(0, 0, side, side)
    square.moveCenter(area.center())
    return square


@cache
def _path(icon: Icon) -> QtGui.QPainterPath:
    path = QtGui.QPainterPath()
    for line in icon.split(";"):
        points = (point.partition(",") for point in line.split())
        path.addPolygon(QtGui.QPolygonF([QPointF(float(x), float(y)) for x, _comma, y in points]))
    return path
