"""Icons, as strokes on a 24-unit square: a font might lack the glyph."""

from enum import StrEnum

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen


class Icon(StrEnum):
    """Each value is polylines of x,y points, parted by semicolons."""

    MOVE = "4,5 11,12 4,19; 13,5 20,12 13,19"
    COUNTER = "4,20 20,4; 14,4 20,4 20,10; 20,20 4,4; 10,4 4,4 4,10; 4,15 9,20; 20,15 15,20"
    HEAL = "9,3 15,3 15,9 21,9 21,15 15,15 15,21 9,21 9,15 3,15 3,9 9,9 9,3"
    SECONDARY = "12,3 20,12 12,21 4,12 12,3"
    PRIMARY = "12,2.5 14.8,9 21.6,9.6 16.4,14.2 18,21 12,17.3 6,21 7.6,14.2 2.4,9.6 9.2,9 12,2.5"
    CROSS = "6,6 18,18; 18,6 6,18"
    PLUS = "12,5 12,19; 5,12 19,12"
    MINUS = "5,12 19,12"
    MENU = "3,6 21,6; 3,12 21,12; 3,18 21,18"
    ADJUST = "4,20 5,15 16,4 20,8 9,19 4,20; 13,7 17,11"
    UNDO = "9,4 4,9 9,14; 4,9 14.5,9 17.3,9.7 19.3,11.7 20,14.5 19.3,17.3 17.3,19.3 14.5,20 11,20"
    REDO = "15,4 20,9 15,14; 20,9 9.5,9 6.7,9.7 4.7,11.7 4,14.5 4.7,17.3 6.7,19.3 9.5,20 13,20"


def draw_icon(painter: QPainter, box: QRectF, icon: Icon, ink: str) -> None:
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(box.width() / 24, box.height() / 24)
    painter.setPen(QPen(QColor(ink), 2.2, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    for line in icon.value.split(";"):
        points = (point.partition(",") for point in line.split())
        painter.drawPolyline([QPointF(float(x), float(y)) for x, _comma, y in points])
    painter.restore()
