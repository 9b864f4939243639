"""The program's icon: an 8 and a 3, which make the rulebook's 11."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from vptracker.rules.vocabulary import Side
from vptracker.text.colours import USUAL_COLOURS
from vptracker.ui.score.token_art import draw_token

# Back to front, on a square of 256: the side, the face, the top left corner and the diameter.
_TOKENS = ((Side.B, 3, (102, 0), 154), (Side.A, 8, (-1, 78), 178))


def app_icon(size: int) -> QPixmap:
    image = QPixmap(size, size)
    image.fill(Qt.GlobalColor.transparent)
    for side, face, corner, diameter in _TOKENS:
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(size / 256, size / 256)
            painter.translate(*corner)
            draw_token(painter, diameter, side, USUAL_COLOURS[side], face)
    return image
