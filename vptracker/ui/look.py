"""One window's colours, sizes and fonts, shared by all its painted widgets."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QFontMetrics

from vptracker.ui.pictures import Pictures
from vptracker.ui.theme import Theme

DESIGN_SIZE = QSize(1366, 768)
"""Lengths in the code are pixels in a window of this size."""


class Look:
    def __init__(self, theme: Theme, animated: bool = True) -> None:
        self.theme = theme
        self.animated = animated
        self.faces, self.tokens = Pictures(120), Pictures(16)
        self._fonts: dict[tuple[int, bool], tuple[QFont, QFontMetrics]] = {}
        self.fit(DESIGN_SIZE)

    def fit(self, size: QSize) -> None:
        """Call it after any change of size or theme."""
        self.window_height = size.height()
        self.unit = max(0.5, min(size.width() / DESIGN_SIZE.width(), size.height() / DESIGN_SIZE.height()))
        # A title bar and a task bar take some of a 768-line screen; fingers don't shrink with it.
        self.finger = max(self.px(44), min(44, size.height() // 15 - 3))
        self.faces.clear()

    def px(self, length: float) -> int:
        return round(length * self.unit)

    def text_px(self, size: float) -> int:
        """Text shrinks less than the layout, to stay readable in a small window."""
        return round(size * (self.unit if self.unit >= 1 else (1 + 2 * self.unit) / 3))

    def font(self, pixels: int, bold: bool = False) -> QFont:
        return self._font(pixels, bold)[0]

    def metrics(self, pixels: int, bold: bool = False) -> QFontMetrics:
        return self._font(pixels, bold)[1]

    def _font(self, pixels: int, bold: bool) -> tuple[QFont, QFontMetrics]:
        if (pixels, bold) not in self._fonts:
            font = QFont()
            font.setPixelSize(max(1, pixels))
            font.setBold(bold)
            self._fonts[pixels, bold] = font, QFontMetrics(font)
        return self._fonts[pixels, bold]
