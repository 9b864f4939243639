"""Small strokes that many widgets share."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QTransform

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
WRAPPED = int(Qt.TextFlag.TextWordWrap)


def draw_box(
    painter: QPainter,
    rect: QRect,
    radius: float,
    fill: str | None,
    edge: str | None = None,
    width: float = 1,
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def fill_all(painter: QPainter, rect: QRect, colour: str) -> None:
    """For an opaque widget. At 125 or 150% its edge runs through a pixel, which must be covered too."""
    painter.fillRect(rect.adjusted(-1, -1, 1, 1), QColor(colour))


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
