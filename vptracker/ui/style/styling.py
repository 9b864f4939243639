"""The two themes, the sizes and fonts that widgets share, and the same looks for Qt's stock widgets."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QRect, QSize, Qt, QTranslator
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QWidget

from vptracker.bundled import resource
from vptracker.rules.vocabulary import Side
from vptracker.text.looks import SHADES, USUAL_COLOURS, Colour
from vptracker.text.translation import language
from vptracker.ui.style.painting import LEFT, draw_text, picture_of

DESIGN_SIZE = QSize(1366, 768)
"""Lengths in the code are pixels in a window of this size."""
SMALLEST_WINDOW = QSize(910, 480)
"""What a 1366×768 screen at 150% leaves, less a task bar."""
SMALLEST_TEXT = 9
FINGER = 44
"""The side of a target that a finger hits without care."""


class PictureCache:
    """Keeps the most recently used, each at the screen's pixel ratio."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, QPixmap] = {}

    def get(self, key: Hashable, size: QSize, ratio: float, draw: Callable[[QPainter], None]) -> QPixmap:
        """What `draw` paints. `key` must name all that it depends on."""
        key = (key, size.width(), size.height(), ratio)
        picture = self._kept.pop(key, None)
        if picture is None:
            picture = picture_of(draw, size, ratio)
            if len(self._kept) >= self._most:
                del self._kept[next(iter(self._kept))]
        self._kept[key] = picture
        return picture

    def clear(self) -> None:
        self._kept.clear()


class Theme:
    def __init__(self, is_dark: bool) -> None:
        def shade(dark: str, light: str) -> str:
            return dark if is_dark else light

        self.is_dark = is_dark
        self.window = shade("#14171c", "#e2dfd7")
        self.card = shade("#1d2129", "#f9f7f2")
        self.row = shade("#252a34", "#ece9e1")
        self.button = shade("#2e3542", "#ffffff")
        self.hover = shade("#394253", "#f3ecd9")
        self.edge = shade("#3d4555", "#bfbaac")
        self.text = shade("#f2efe6", "#1b1f27")
        self.quiet = shade("#aeb6c4", "#4a5260")
        self.dim = shade("#8d95a3", "#5c6370")
        self.gold = shade("#e6c26c", "#7a5500")
        self.good = shade("#5fd99a", "#0d6337")
        self.good_fill = shade("#1b3026", "#dff2e6")
        self.aimed_fill = shade("#214c37", "#c3e9d1")
        self.warning = shade("#ffb454", "#8a4700")
        self.warning_fill = shade("#33291a", "#fcebd0")
        self.winner_fill = shade("#30270f", "#fdeeb8")

    def ink_of(self, colour: Colour) -> str:
        return SHADES[colour].ink_on_dark if self.is_dark else SHADES[colour].ink_on_light

    def glow_of(self, colour: Colour) -> str:
        return SHADES[colour].glow_on_dark if self.is_dark else SHADES[colour].glow_on_light


DARK, LIGHT = Theme(is_dark=True), Theme(is_dark=False)


def theme_named(name: str) -> Theme:
    if name == "system":  # A desktop with no preference gets the dark one, which glares less at a table.
        return LIGHT if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light else DARK
    return LIGHT if name == "light" else DARK


def palette(theme: Theme) -> QPalette:
    """The theme for stock widgets."""
    role = QPalette.ColorRole
    colours = QPalette(QColor(theme.button), QColor(theme.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (inks, theme.text),
        ((role.Base,), theme.window if theme.is_dark else theme.button),
        ((role.AlternateBase, role.ToolTipBase), theme.row),
        ((role.Highlight, role.Accent, role.Link), theme.gold),
        ((role.HighlightedText,), theme.card),
        ((role.Mid,), theme.edge),
        ((role.Midlight,), theme.hover),
        ((role.PlaceholderText,), theme.dim),
        ((role.BrightText,), theme.warning),
    ):
        for each in roles:
            colours.setColor(each, QColor(colour))
    for ink in inks:
        colours.setColor(QPalette.ColorGroup.Disabled, ink, QColor(theme.dim))
    return colours


class Styling:
    def __init__(self, theme: Theme = DARK, animated: bool = True) -> None:
        self.theme = theme
        self.colours = USUAL_COLOURS
        self.animated = animated
        self.buttons, self.tokens = PictureCache(100), PictureCache(6)
        self.font = cache(_font)
        self.metrics = cache(lambda pixels, bold=False: QFontMetrics(self.font(pixels, bold)))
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

    def draw_fitted(
        self,
        painter: QPainter,
        rect: QRect,
        text: str,
        ink: str,
        largest: int,
        smallest: int | None = None,
        bold: bool = False,
        align: int = LEFT,
        middle: bool = False,
    ) -> int:
        """To fit, the text is set smaller, if a `smallest` is given, and then elided. Returns its width."""
        size = self.size_to_fit(text, rect.width(), largest, smallest or largest, bold)
        text = self.elided(text, rect.width(), size, bold, middle)
        draw_text(painter, rect, text, self.font(size, bold), ink, align)
        return self.text_width(text, size, bold)

    def _text_width(self, text: str, pixels: int, bold: bool = False) -> int:
        """The width of its longest line."""
        return max(map(self.metrics(pixels, bold).horizontalAdvance, text.split("\n")))


def _font(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    return font


class StockText(QTranslator):
    def follow_language(self) -> None:
        QCoreApplication.removeTranslator(self)
        if language() == "en":
            return
        if self.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            QCoreApplication.installTranslator(self)


def apply_style_sheet(widget: QWidget, styling: Styling) -> None:
    """For a page, a dialog or a menu. The play view takes no style sheet, which would slow its painting."""
    lengths = {
        "font_size": styling.text_px(15),
        "small_text": styling.text_px(13),
        "large_text": styling.text_px(22),
        "name_text": styling.text_px(26),
        "medium_text": styling.text_px(18),
        "tall_height": styling.finger * 6 // 5 - 2,
        "inner_height": styling.finger - 2,
        "stepper": styling.finger * 3 // 4,
        "indicator": styling.text_px(20),
        "radius": styling.px(8),
        "pill_radius": styling.finger // 2 - 2,
        "padding": styling.px(14),
        "small_padding": styling.px(7),
        "item_padding": max(3, (styling.finger - styling.metrics(styling.text_px(15)).height() + 1) // 2),
    }
    sheet = Template(resource("stock.qss").read_text(encoding="utf-8"))
    values = {name: f"{length}px" for name, length in lengths.items()} | vars(styling.theme)
    values["button_edge"] = styling.theme.button if styling.theme.is_dark else styling.theme.edge
    widget.setStyleSheet(sheet.substitute(values))
