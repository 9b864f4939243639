"""Paints one row of the log."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from vptracker.rules.words import Side
from vptracker.ui.log.model import Index, LogModel
from vptracker.ui.style.painting import LEFT, RIGHT, draw_box, draw_text
from vptracker.ui.style.pictures import PictureCache
from vptracker.ui.style.styling import Styling
from vptracker.views.log import LogRow


class LogDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, styling: Styling) -> None:
        super().__init__(model)
        self.selected_row: int | None = None
        self._model, self._styling = model, styling
        self._pictures = PictureCache(24)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Each new entry scrolls the list and repaints every row in view, so rows are kept as pictures.
        number, rect, selected = index.row(), option.rect, self.selected_row
        row = self._model.log.row(number)
        would_be_undone = selected is not None and number > selected and not row.is_undone
        look = (row, number == selected, would_be_undone)
        draw = partial(self._draw, QRect(0, 1, rect.width() - 2, rect.height() - 2), *look)
        key = (look, self._styling.unit, self._styling.theme)
        ratio = painter.device().devicePixelRatioF()
        painter.drawPixmap(rect.topLeft(), self._pictures.get(key, rect.size(), ratio, draw))

    def _draw(
        self, rect: QRect, row: LogRow, selected: bool, would_be_undone: bool, painter: QPainter
    ) -> None:
        px, theme = self._styling.px, self._styling.theme
        fill = theme.row if row.number and not (row.is_undone or row.is_removed) else None
        draw_box(painter, rect, px(7), fill, theme.gold if selected else None, 1.5)
        if would_be_undone and row.number:  # It has the colour of the button that would undo it.
            draw_box(painter, QRect(0, rect.y() + px(4), px(4), rect.height() - px(8)), px(2), theme.warning)
        rect = rect.adjusted(px(10), px(2), -px(9), -px(2))
        if row.number:
            self._draw_entry(painter, rect, row)
        else:
            self._draw_text(
                painter, rect, row.title, 16, theme.dim if row.is_undone else theme.text, bold=True
            )

    def _draw_entry(self, painter: QPainter, rect: QRect, row: LogRow) -> None:
        theme, is_faded = self._styling.theme, row.is_undone or row.is_removed
        top = QRect(rect.x(), rect.y(), rect.width(), rect.height() // 2)
        bottom = top.translated(0, top.height())
        self._draw_text(painter, top, row.number, 12, theme.dim)
        title, overflow = self._split(row.title, top.width())
        self._draw_text(painter, top, title, 13, theme.dim if is_faded else theme.text)
        quiet = theme.dim if is_faded else theme.quiet
        self._draw_text(painter, bottom, row.score, 13, quiet, bold=True, align=RIGHT)
        for side in Side:
            self._draw_text(
                painter, bottom, row.changes[side], 13, theme.dim if is_faded else theme.sides[side], True
            )
        self._draw_text(painter, bottom, overflow, 13, theme.dim if is_faded else theme.text)
        self._draw_text(
            painter, bottom, row.note, 12, theme.warning if row.is_marked and not is_faded else quiet
        )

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
        used = styling.text_width(text, pixels, bold) + styling.px(8)
        rect.adjust(*((used, 0, 0, 0) if align == LEFT else (0, 0, -used, 0)))
