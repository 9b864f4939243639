"""Small strokes that many widgets share, and the icons."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGradient,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from vptracker.text.looks import Icon

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
WRAPPED = int(Qt.TextFlag.TextWordWrap)


def draw_box(
    painter: QPainter,
    rect: QRect,
    radius: float,
    fill: str | QGradient | None,
    edge: str | None = None,
    width: float = 1,
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill) if isinstance(fill, str) else fill or Qt.BrushStyle.NoBrush)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def fill_all(painter: QPainter, rect: QRect, colour: str) -> None:
    """For an opaque widget. At 125 or 150% its edge runs through a pixel, which must be covered too."""
    painter.fillRect(rect.adjusted(-1, -1, 1, 1), QColor(colour))


def picture_of(draw: Callable[[QPainter], None], size: QSize, ratio: float = 1) -> QPixmap:
    """On a clear ground, with `ratio` of the screen's pixels to each of the size's."""
    picture = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter)
    return picture


def draw_text(painter: QPainter, rect: QRect, text: str, font: QFont, ink: str, flags: int = LEFT) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(rect, flags, text)


@lru_cache(maxsize=64)
def numeral(text: str) -> QPainterPath:
    """Bold digits as an outline, centred on the origin, whose flat digits are one unit tall."""
    font = QFont()
    font.setPixelSize(200)
    font.setBold(True)
    outline, flat = QPainterPath(), QPainterPath()
    outline.addText(0, 0, font, text)
    flat.addText(0, 0, font, "7")
    height = flat.boundingRect().height() or 1
    outline.translate(-outline.boundingRect().center().x(), height / 2)
    return QTransform.fromScale(1 / height, 1 / height).map(outline)


def draw_numeral(painter: QPainter, box: QRectF, text: str, ink: str) -> None:
    """Digits as tall as the box. Too many for its width are narrowed, never shortened."""
    outline = numeral(text)
    painter.save()
    painter.translate(box.center())
    painter.scale(min(box.height(), box.width() / (outline.boundingRect().width() or 1)), box.height())
    painter.fillPath(outline, QColor(ink))
    painter.restore()


def draw_glow(painter: QPainter, area: QRect, colour: str) -> None:
    """An oval of light, which fades to nothing at the area's edge."""
    glow, clear = QRadialGradient(QPointF(0.5, 0.5), 0.5), QColor(colour)
    clear.setAlpha(0)
    glow.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    glow.setColorAt(0.25, QColor(colour))
    glow.setColorAt(1, clear)
    painter.fillRect(area, glow)


def falling_light(top: str, bottom: str) -> QLinearGradient:
    """A fill that runs from the top of a shape to its bottom."""
    light = QLinearGradient(0, 0, 0, 1)
    light.setCoordinateMode(QLinearGradient.CoordinateMode.ObjectMode)
    light.setColorAt(0, QColor(top))
    light.setColorAt(1, QColor(bottom))
    return light


def draw_icon(painter: QPainter, box: QRectF, icon: Icon, ink: str, filled: bool = False) -> None:
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(box.width() / 24, box.height() / 24)
    painter.setPen(QPen(QColor(ink), 2.1, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(ink) if filled else Qt.BrushStyle.NoBrush)
    painter.drawPath(_path(icon))
    painter.restore()


def centred_square(area: QRectF, side: float) -> QRectF:
    square = QRectF(0, 0, side, side)
    square.moveCenter(area.center())
    return square


@cache
def _path(icon: Icon) -> QPainterPath:
    path = QPainterPath()
    for line in icon.split(";"):
        points = (point.partition(",") for point in line.split())
        path.addPolygon(QPolygonF([QPointF(float(x), float(y)) for x, _comma, y in points]))
    return path
