"""The colours, sizes and fonts that a group of painted widgets shares."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics

from vptracker.rules.vocabulary import Side
from vptracker.text.colours import USUAL_COLOURS
from vptracker.ui.style.pictures import PictureCache
from vptracker.ui.style.theme import DARK, Theme

DESIGN_SIZE = QSize(1366, 768)
"""Lengths in the code are pixels in a window of this size."""
SMALLEST_WINDOW = QSize(910, 480)
"""What a 1366×768 screen at 150% leaves, less a task bar."""
SMALLEST_TEXT = 9
FINGER = 44
"""The side of a target that a finger hits without care."""


class Styling:
    def __init__(self, theme: Theme = DARK, animated: bool = True) -> None:
        self.theme = theme
        self.colours = USUAL_COLOURS
        self.animated = animated
        self.buttons, self.tokens = PictureCache(100), PictureCache(6)
        self._fonts: dict[tuple[int, bool], tuple[QFont, QFontMetrics]] = {}
        # Every move lays out and paints mostly the same words again.
        self.text_width = lru_cache(maxsize=512)(self._text_width)
        self.fit(DESIGN_SIZE)

    def fit(self, size: QSize, extra_columns: int = 0) -> None:
        """Scale to a window of this size, whose two halves may each have more columns than usual."""
        self.size, self.extra_columns = size, extra_columns
        self.unit = max(0.5, min(size.width() / DESIGN_SIZE.width(), size.height() / DESIGN_SIZE.height()))
        # A title bar and a task bar take some of a 768-line screen, so targets are full size by 700 lines.
        by_height = 28 + max(0, size.height() - SMALLEST_WINDOW.height()) * 16 // 220
        by_width = (size.width() - 510) // (12 + 2 * extra_columns)  # A row must leave room for the name.
        self.finger = max(self.px(FINGER), min(FINGER, by_height, by_width))
        self.buttons.clear()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.buttons.clear()

    def ink_of(self, side: Side) -> str:
        """In the colour of that side's faction."""
        return self.theme.ink_of(self.colours[side])

    def px(self, length: float) -> int:
        return round(length * self.unit)

    def text_px(self, size: float) -> int:
        """Text shrinks less than the layout, to stay readable in a small window."""
        return round(size * (self.unit if self.unit >= 1 else (1 + 2 * self.unit) / 3))

    def font(self, pixels: int, bold: bool = False) -> QFont:
        return self._font(pixels, bold)[0]

    def metrics(self, pixels: int, bold: bool = False) -> QFontMetrics:
        return self._font(pixels, bold)[1]

    def elided(self, text: str, width: int, pixels: int, bold: bool = False, middle: bool = False) -> str:
        """The text, with the end or the middle left out of each line that is wider than that."""
        if self.text_width(text, pixels, bold) < width:
            return text
        if "\n" in text:
            return "\n".join(self.elided(line, width, pixels, bold, middle) for line in text.split("\n"))
        where = Qt.TextElideMode.ElideMiddle if middle else Qt.TextElideMode.ElideRight
        return self.metrics(pixels, bold).elidedText(text, where, width)

    def size_to_fit(self, text: str, width: int, largest: int, smallest: int, bold: bool = False) -> int:
        """The largest type in which the text fits, or else the smallest."""
        sizes = range(largest, smallest, -1)
        return next((size for size in sizes if self.text_width(text, size, bold) < width), smallest)

    def _text_width(self, text: str, pixels: int, bold: bool = False) -> int:
        """The width of its longest line."""
        return max(map(self.metrics(pixels, bold).horizontalAdvance, text.split("\n")))

    def _font(self, pixels: int, bold: bool) -> tuple[QFont, QFontMetrics]:
        if (pixels, bold) not in self._fonts:
            font = QFont()
            font.setPixelSize(max(1, pixels))
            font.setBold(bold)
            self._fonts[pixels, bold] = font, QFontMetrics(font)
        return self._fonts[pixels, bold]
