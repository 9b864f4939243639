"""Redraws resources/icon.png from the program's own tokens. Run it with the Python in .venv."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from vptracker.rules.words import Side
from vptracker.ui.score.token_art import draw_token

SIZE = 256
ICON = Path(__file__).resolve().parent.parent / "resources" / "icon.png"
# Back to front: the side, the face, the top left corner and the diameter.
TOKENS = ((Side.B, 3, (102, 0), 154), (Side.A, 8, (-1, 78), 178))


def draw() -> QImage:
    image = QImage(SIZE, SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    for side, face, corner, diameter in TOKENS:
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(*corner)
            draw_token(painter, diameter, side, face)
    return image


if __name__ == "__main__":
    application = QGuiApplication([sys.argv[0], "-platform", "offscreen"])  # Fonts need one.
    if not draw().save(str(ICON)):
        sys.exit(f"{ICON} could not be written.")
