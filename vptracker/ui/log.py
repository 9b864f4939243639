"""The log: its model, its rows, the list, and the drawer that holds them."""

from functools import lru_cache, partial
from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QResizeEvent

from vptracker.requests import CancelChange, Show, View
from vptracker.rules.vocabulary import Side
from vptracker.text.looks import Icon
from vptracker.text.translation import _
from vptracker.ui.input.fingers import scroll_by_finger
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.style.painting import LEFT, RIGHT, draw_box, fill_all
from vptracker.ui.style.styling import PictureCache, Styling
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import PaintedPanel, Panel, as_tip, in_column, in_row, take_left, take_right
from vptracker.views.controls import Appearance, Control, Tone
from vptracker.views.log import LogRow, LogView

Index = QModelIndex | QPersistentModelIndex
_NO_PARENT = QModelIndex()
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole)

_MARGIN, _GAP = 7, 5


class LogModel(QAbstractListModel):
    def __init__(self, parent: QObject, log: LogView) -> None:
        super().__init__(parent)
        self.log = log
        self._row_count = len(log)

    def set_log(self, log: LogView) -> None:
        log = LogView(log.match, self.log)  # Made from the one shown, it knows which rows have stayed.
        kept = log.rows_kept
        if self._row_count > kept:
            self.beginRemoveRows(_NO_PARENT, kept, self._row_count - 1)
            self._row_count = kept
            self.endRemoveRows()
        self.log = log
        if len(log) > kept:
            self.beginInsertRows(_NO_PARENT, kept, len(log) - 1)
            self._row_count = len(log)
            self.endInsertRows()
        if log.first_changed_row < kept:
            self.dataChanged.emit(self.index(log.first_changed_row), self.index(kept - 1))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self._row_count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        text = self.log.row(index.row()).spoken
        return as_tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class LogDelegate(QtWidgets.QStyledItemDelegate):
    def __init__(self, model: LogModel, styling: Styling) -> None:
        super().__init__(model)
        self.selected_row: int | None = None
        self._model, self._styling = model, styling
        self._pictures = PictureCache(48)
        self._width_of = lru_cache(maxsize=64)(self._measure)  # Each new entry fits the same rows again.

    def paint(self, painter: QPainter, option: QtWidgets.QStyleOptionViewItem, index: Index) -> None:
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
            colour = ink(self._styling.ink_of(side))
            self._draw_text(painter, bottom, row.changes[side], 13, colour, True, RIGHT)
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
        used = styling.draw_fitted(painter, rect, text, ink, pixels, bold=bold, align=align)
        (take_left if align == LEFT else take_right)(rect, used, styling.px(_GAP))


def _title_font(row: LogRow) -> tuple[int, bool]:
    """Its size, and whether it is bold."""
    return (15, True) if row.is_heading else (12 if row.is_quiet else 13, False)


class EntryList(QtWidgets.QTableView):
    """A table of one column, because a QListView would lay out every row again at each new entry."""

    control = Control("log.entries", "", counts_every_click=True)

    def __init__(self, parent: QtWidgets.QWidget, model: LogModel, delegate: LogDelegate) -> None:
        super().__init__(parent)
        self._model, self._delegate = model, delegate
        self.setAccessibleIdentifier("log.entries")
        self.setModel(model)
        self.setItemDelegate(delegate)
        self.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QtWidgets.QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QtWidgets.QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QtWidgets.QAbstractItemView.SelectionMode.SingleSelection)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        unmarked = QPalette()  # The delegate draws the selection.
        unmarked.setColor(QPalette.ColorRole.Highlight, Qt.GlobalColor.transparent)
        self.setPalette(unmarked)
        self.horizontalHeader().setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().hide()
        self.verticalScrollBar().valueChanged.connect(self.fit_rows)
        scroll_by_finger(self)

    @property
    def selected_row(self) -> int | None:
        ranges = self.selectionModel().selection()
        return None if ranges.isEmpty() else ranges.first().top()

    @property
    def rows_in_view(self) -> tuple[int, int, int]:
        """It changes when the rows shift: as the list scrolls, or as a mend puts one in or takes one out."""
        top = self.rowAt(0)
        return top, self.rowViewportPosition(top), len(self._model.log.match.mends_in_force)

    def scroll_to_latest(self) -> None:
        self._scroll_to(self._model.log.latest_row)

    def fit_rows(self) -> None:
        """Only the rows in view are given their heights, because to word them all would slow a long log."""
        self._fit(range(max(0, self.rowAt(0)), self._model.rowCount()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        super().resizeEvent(event)
        if was_at_end:
            self.scroll_to_latest()
        self.fit_rows()

    def _scroll_to(self, row: int) -> None:
        self._fit(range(row, -1, -1))
        self.updateGeometries()  # Otherwise it would scroll within the range it had before the last entry.
        self.scrollTo(self._model.index(row))
        self.fit_rows()

    def _fit(self, rows: range) -> None:
        """As many of these as fill the view, after the first, which may be all but scrolled away."""
        room, width = self.viewport().height() + self._delegate.height_of(lines=2), self.viewport().width()
        for row in rows:
            if room <= 0:
                return
            height = self._delegate.height_of(self._delegate.lines_for(row, width))
            if height != self.rowHeight(row):
                self.setRowHeight(row, height)
            room -= height

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if press_guard(self).takes_click(self, self.control, event):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A wobble selects no other row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        log, selected = self._model.log, self.selected_row
        page = max(1, self.viewport().height() // self.verticalHeader().defaultSectionSize())
        steps = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -page, Qt.Key.Key_PageDown: page}
        key = event.key()
        if key == Qt.Key.Key_Home:
            self._select(0, 1)
        elif key == Qt.Key.Key_End or (key in steps and selected is None):
            self._select(log.latest_row, -1)
        elif key == Qt.Key.Key_Left:
            rows = reversed(range((log.latest_row if selected is None else selected - 1) + 1))
            self._select(next((row for row in rows if log.row(row).is_heading), 0), 0)
        elif key in steps and selected is not None:
            step = steps[Qt.Key(key)]
            self._select(selected + step, 1 if step > 0 else -1)
        else:
            event.ignore()  # Letters are the keys of play, and do not search the list.

    def _select(self, row: int, direction: int) -> None:
        """Select that row or, if it is a turn's heading, the next entry that way, if a way is given."""
        places = self._model.log.places
        row = min(max(row, 0), len(places) - 1)
        while direction and not places[row].is_entry and 0 <= row + direction < len(places):
            row += direction
        self._scroll_to(row)
        self.setCurrentIndex(self._model.index(row))
        self.selectRow(row)


class LogDrawer(PaintedPanel):
    def __init__(self, parent: Panel, log: LogView) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._title = LineLabel(self, "log.title", 20, bold=True)
        self._sides = LineLabel(self, "log.sides", 13, align=RIGHT)
        self._close = PaintedButton(self)
        self._model = LogModel(self, log)
        self._delegate = LogDelegate(self._model, self.styling)
        self.entries = EntryList(self, self._model, self._delegate)
        self._buttons = [PaintedButton(self) for _each in range(4)]
        self._insert, self._change, self.remove, self._go_to = self._buttons
        self._heading = in_row(self._title, (self._sides, 1), self._close)
        self._mending = in_column(in_row(self._insert, self._change, self.remove), self._go_to)
        self._grid = QtWidgets.QGridLayout(self)
        self._is_low: bool | None = None
        self.entries.selectionModel().selectionChanged.connect(self._follow_selection)

    @property
    def log(self) -> LogView:
        return self._model.log

    def set_log(self, log: LogView) -> None:
        old, new = self.log.match, log.match
        # A phone's play must not take away the entry that someone is about to mend.
        is_choosing = self.entries.hasFocus() and self.entries.selected_row is not None
        has_grown = new.cursor == old.cursor + 1 and not old.can_redo and new.entries[-1].is_play
        has_moved = new is not old and not (is_choosing and has_grown and new.entries[:-1] == old.entries)
        if has_moved:
            self.entries.selectionModel().clear()
        self._model.set_log(log)
        self._title.set_text(_("Log"), self.styling.theme.text)
        self._sides.set_text(log.sides, self.styling.theme.quiet)
        cross = Appearance(icon=Icon.CROSS, tone=Tone.QUIET)
        self._close.set_control(Control("log.close", _("Close the log"), cross, Show(View.LOG, False)))
        self.entries.setAccessibleName(_("Log"))
        self._follow_selection()
        if has_moved:
            self.entries.scroll_to_latest()
        else:
            self.entries.fit_rows()

    def set_low(self, is_low: bool) -> None:
        """Under the scores the drawer is wide and low, so its heading and buttons go beside the list."""
        if is_low == self._is_low:
            return
        self._is_low, grid = is_low, self._grid
        grid.removeItem(self._heading)
        grid.removeWidget(self.entries)
        grid.removeItem(self._mending)
        grid.addLayout(self._heading, 0, int(is_low))
        grid.addWidget(self.entries, *((0, 0, 3, 1) if is_low else (1, 0, 1, 1)))
        grid.addLayout(self._mending, 2, int(is_low))
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 5)
        grid.setColumnStretch(1, 2 * is_low)

    def arrange(self) -> None:
        gap = self.styling.px(8)
        self._grid.setContentsMargins(gap, gap, gap, gap)
        self._grid.setSpacing(self.styling.px(6))
        self._heading.setContentsMargins(gap, 0, 0, 0)
        self.entries.verticalHeader().setDefaultSectionSize(self._delegate.height_of(lines=1))
        self.entries.fit_rows()

    def paint(self, painter: QPainter) -> None:
        theme = self.styling.theme
        fill_all(painter, self.rect(), theme.window)
        draw_box(painter, self.rect(), self.styling.px(14), theme.card, theme.edge)

    def _follow_selection(self) -> None:
        selected = self.entries.selected_row
        if selected != self._delegate.selected_row:  # The rows below it are marked too.
            self._delegate.selected_row = selected
            self.entries.viewport().update()
            if selected is not None:  # The buttons are now about another entry than the one being changed.
                self.request(CancelChange())
        for button, control in zip(self._buttons, self.log.buttons(selected), strict=True):
            button.set_control(control)
