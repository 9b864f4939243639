"""Paints one row of the log."""

from functools import lru_cache, partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from vptracker.rules.vocabulary import Side
from vptracker.ui.log.model import Index, LogModel
from vptracker.ui.style.painting import LEFT, RIGHT, draw_box, draw_text
from vptracker.ui.style.pictures import PictureCache
from vptracker.ui.style.styling import Styling
from vptracker.views.log import LogRow

_MARGIN, _GAP = 7, 5


class LogDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, styling: Styling) -> None:
        super().__init__(model)
        self.selected_row: int | None = None
        self._model, self._styling = model, styling
        self._pictures = PictureCache(48)
        self._width_of = lru_cache(maxsize=64)(self._measure)  # Each new entry fits the same rows again.

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Each new entry scrolls the list and repaints every row in view, so rows are kept as pictures.
        number, rect, selected = index.row(), option.rect, self.selected_row
        row = self._model.log.row(number, is_brief=True)
        would_be_undone = selected is not None and number > selected and not row.is_undone
        look = (row, number == selected, would_be_undone)
        draw = partial(self._draw, QRect(0, 1, rect.width() - 2, rect.height() - 2), *look)
        key = (look, self._styling.unit, self._styling.theme, self._styling.colours)
        ratio = painter.device().devicePixelRatioF()
        painter.drawPixmap(rect.topLeft(), self._pictures.get(key, rect.size(), ratio, draw))

    def height_of(self, lines: int) -> int:
        return self._styling.text_px(28 if lines == 1 else 46)

    def lines_for(self, number: int, width: int) -> int:
        row = self._model.log.row(number, is_brief=True)
        return 1 if self._width_of(row, self._styling.unit) <= width else 2

    def _measure(self, row: LogRow, _unit: float) -> int:
        styling = self._styling
        parts = [(row.number, 12, False), (row.title, *_title_font(row)), (row.note, 12, False)]
        parts += [(row.changes.a, 13, True), (row.changes.b, 13, True), (row.score, 13, False)]
        widths = [styling.text_width(text, styling.text_px(size), bold) for text, size, bold in parts if text]
        return sum(widths) + styling.px(_GAP) * len(widths) + 2 * styling.px(_MARGIN) + 2

    def _draw(
        self, rect: QRect, row: LogRow, selected: bool, would_be_undone: bool, painter: QPainter
    ) -> None:
        px, theme = self._styling.px, self._styling.theme
        is_bare = row.is_heading or row.is_quiet or row.is_undone or row.is_removed
        draw_box(painter, rect, px(7), None if is_bare else theme.row, theme.gold if selected else None, 1.5)
        if would_be_undone and row.number:  # It has the colour of the button that would undo it.
            draw_box(painter, QRect(0, rect.y() + px(4), px(4), rect.height() - px(8)), px(2), theme.warning)
        top = bottom = rect.adjusted(px(_MARGIN), px(2), -px(_MARGIN), -px(2))
        if rect.height() > self.height_of(lines=1):
            top.setHeight(top.height() // 2)
            bottom = top.translated(0, top.height())
        self._draw_words(painter, top, bottom, row)

    def _draw_words(self, painter: QPainter, top: QRect, bottom: QRect, row: LogRow) -> None:
        """In a row of one line, `top` and `bottom` are the same rectangle."""
        theme, is_faded = self._styling.theme, row.is_undone or row.is_removed

        def ink(usual: str) -> str:
            return theme.dim if is_faded else usual

        self._draw_text(painter, top, row.number, 12, theme.dim)
        self._draw_text(painter, bottom, row.score, 13, ink(theme.quiet), align=RIGHT)
        bottom.adjust(0, 0, -self._styling.px(_GAP), 0)  # Or a change would read as part of the totals.
        for side in reversed(Side):
            self._draw_text(
                painter, bottom, row.changes[side], 13, ink(self._styling.ink_of(side)), True, RIGHT
            )
        title, overflow = (row.title, "") if top is bottom else self._split(row.title, top.width())
        size, is_bold = _title_font(row)
        self._draw_text(painter, top, title, size, ink(theme.quiet if row.is_quiet else theme.text), is_bold)
        self._draw_text(painter, bottom, overflow, 13, ink(theme.text))
        self._draw_text(painter, bottom, row.note, 12, ink(theme.warning if row.is_marked else theme.quiet))

    def _split(self, title: str, width: int) -> tuple[str, str]:
        """What fits on the first line, and the rest. A mend breaks at its arrow, so that both halves show."""
        size, words = self._styling.text_px(13), title.split(" ")
        fitting = (
            n for n in range(len(words), 0, -1) if self._styling.text_width(" ".join(words[:n]), size) < width
        )
        count = next(fitting, 1)
        if count < len(words) and "→" in words[count:]:
            count = words.index("→", count)
        return " ".join(words[:count]), " ".join(words[count:])

    def _draw_text(
        self,
        painter: QPainter,
        rect: QRect,
        text: str,
        size: int,
        ink: str,
        bold: bool = False,
        align: int = LEFT,
    ) -> None:
        """Draw at one end of the rectangle, which shrinks by what was used."""
        if not text:
            return
        styling, pixels = self._styling, self._styling.text_px(size)
        text = styling.elided(text, rect.width(), pixels, bold)
        draw_text(painter, rect, text, styling.font(pixels, bold), ink, align)
        used = styling.text_width(text, pixels, bold) + styling.px(_GAP)
        rect.adjust(*((used, 0, 0, 0) if align == LEFT else (0, 0, -used, 0)))


def _title_font(row: LogRow) -> tuple[int, bool]:
    """Its size, and whether it is bold."""
    return (15, True) if row.is_heading else (12 if row.is_quiet else 13, False)
