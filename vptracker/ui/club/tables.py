"""The two tables of the club's page, each with the chosen row's details beside it."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any, Generic, TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent

from vptracker.club.listing import Listed, TableRow, match_headings
from vptracker.club.standings import PlayerStanding, Standings, Tally, tally_headings, wins_by_side
from vptracker.export.league_table import LeagueRow, places
from vptracker.rules.vocabulary import Both
from vptracker.storage.files import TooNew
from vptracker.storage.record import Record
from vptracker.text import people
from vptracker.text.looks import colours_for
from vptracker.text.translation import _, shown_name
from vptracker.ui.finish.finish_screen import FinishScreen
from vptracker.ui.forms.fields import card, check_box, is_enter, named, plain_label, push_button
from vptracker.ui.input.keys import key_name
from vptracker.ui.style.painting import CENTRE, LEFT, RIGHT, draw_box, draw_text, fill_all
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import STRETCH, as_tip, in_column, in_row, take_top

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex

_NO_PARENT = QModelIndex()
_TEXT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_DESCENDING = Qt.SortOrder.DescendingOrder

_NAME, _WON, _SHARE = 0, 2, 5


class TableModel(QAbstractTableModel):
    """It sorts by itself. A QSortFilterProxyModel would call into Python for each comparison."""

    def __init__(self, parent: QObject, headings: list[str]) -> None:
        super().__init__(parent)
        self.rows: list[TableRow[Any]] = []
        """In the order in which they are shown."""
        self._all: Sequence[TableRow[Any]] = ()
        self._headings, self.first_centred = headings, len(headings)
        self._column, self._is_descending = -1, False

    def set_rows(self, rows: Sequence[TableRow[Any]]) -> None:
        self._all = tuple(rows)
        self._refresh()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._is_descending = column, order == _DESCENDING
        self._refresh()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return CENTRE if section >= self.first_centred else LEFT
        return self._headings[section] if (role, orientation) == (_TEXT, Qt.Orientation.Horizontal) else None

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _TIP) or not index.isValid():
            return None
        text = self.rows[index.row()].cells[index.column()]
        return text if role == _TEXT else as_tip(text)

    def _refresh(self) -> None:
        self.beginResetModel()
        self.rows = list(self._all)
        if self._column >= 0:
            self.rows.sort(key=lambda row: row.order[self._column], reverse=self._is_descending)
        self.endResetModel()


class SortableTable(QtWidgets.QTableView, Generic[T]):
    """The selection stays on its item however the rows move. Ctrl and a column's number sorts by it."""

    ROW_HEIGHT = 58

    selection_changed = Signal()
    opened = Signal()
    """A double-click or Enter. Qt's `activated` misses Enter on macOS, and lets it reach the dialog."""

    def __init__(self, identifier: str, name: str, headings: list[str], styling: Styling) -> None:
        super().__init__()
        named(self, identifier, name)
        self.styling, self._headings = styling, headings
        self._samples: dict[int, list[str]] = {}
        self._shares: dict[int, int] = {}
        self.selected: T | None = None
        self.table_model = TableModel(self, headings)
        self.setModel(self.table_model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setItemDelegate(_RowCards(self))
        self.setProperty("kind", "cards")
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QtWidgets.QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QtWidgets.QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        header.setDefaultSectionSize(1)
        header.setSortIndicator(-1, _DESCENDING)
        self.setSortingEnabled(True)
        self.selectionModel().selectionChanged.connect(self._follow_selection)
        self.table_model.modelReset.connect(self._select_again)
        self.doubleClicked.connect(self.opened)

    def fit_columns(self, samples: dict[int, list[str]], shares: dict[int, int]) -> None:
        """Some columns are as wide as their samples and headings. The others share what is left."""
        self._samples, self._shares = samples, shares

    def select(self, is_wanted: Callable[[T], bool]) -> None:
        """Select the first such item, or else nothing."""
        rows = enumerate(self.table_model.rows)
        place = next((place for place, row in rows if is_wanted(row.item)), None)
        if place is None:
            self.clearSelection()
        else:
            self.selectRow(place)
        self._follow_selection()

    def paint_cell(self, painter: QPainter, box: QRect, row: TableRow[T], column: int) -> None:
        """Its first line, and a quieter one under that."""
        styling, theme = self.styling, self.styling.theme
        first, _break, second = row.cells[column].partition("\n")
        box = box.adjusted(styling.px(8), styling.px(7), 0, -styling.px(7))
        top, px = take_top(box, box.height() * 5 // 9), styling.text_px
        styling.draw_fitted(painter, top, first, theme.text, px(16), px(13))
        styling.draw_fitted(painter, box, second, theme.quiet, px(13))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.verticalHeader().setDefaultSectionSize(self.styling.text_px(self.ROW_HEIGHT))
        measure, px = self.fontMetrics().horizontalAdvance, self.styling.px
        widths = {
            column: max(measure(self._headings[column]) + px(16), *map(measure, texts)) + px(14) + 8
            for column, texts in self._samples.items()
        }
        left, whole = self.viewport().width() - sum(widths.values()), sum(self._shares.values())
        widths |= {column: left * share // whole for column, share in self._shares.items()}
        for column, width in widths.items():
            self.setColumnWidth(column, width)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        columns = {f"Ctrl+{column + 1}": column for column in range(len(self._headings))}
        column, header = columns.get(key_name(event)), self.horizontalHeader()
        if is_enter(event):
            self.opened.emit()
        elif column is not None:
            is_again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (column, _DESCENDING)
            self.sortByColumn(column, Qt.SortOrder.AscendingOrder if is_again else _DESCENDING)
        else:
            super().keyPressEvent(event)

    def _select_again(self) -> None:
        was, scrolled = self.selected, self.verticalScrollBar().value()
        self.select(lambda item: item is was)
        self.verticalScrollBar().setValue(scrolled)

    def _follow_selection(self) -> None:
        ranges = self.selectionModel().selection()
        item = None if ranges.isEmpty() else self.table_model.rows[ranges.first().top()].item
        if item is not self.selected:
            self.selected = item
            self.selection_changed.emit()


class _RowCards(QtWidgets.QStyledItemDelegate):
    """Each cell paints its own slice of one card."""

    def __init__(self, table: SortableTable[Any]) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QtWidgets.QStyleOptionViewItem, index: Index) -> None:
        table, cell = self._table, option.rect
        theme, px = table.styling.theme, table.styling.px
        card = QRect(0, cell.y() + px(3), table.viewport().width(), cell.height() - 2 * px(3))
        painter.save()
        painter.setClipRect(cell)
        fill_all(painter, cell, theme.card)  # The style has painted its own selection.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QtWidgets.QStyle.StateFlag.State_Selected:
            draw_box(painter, card, px(10), theme.winner_fill, theme.gold, 2 if table.hasFocus() else 1)
        else:
            draw_box(painter, card, px(10), theme.row)
        table.paint_cell(painter, cell, table.table_model.rows[index.row()], index.column())
        painter.restore()


class MatchesView(QtWidgets.QWidget):
    def __init__(self, styling: Styling, work: Mapping[str, Callable[[], object]]) -> None:
        """`work` has what each button does, by its name."""
        super().__init__()
        self._styling = styling
        self.list = SortableTable[Listed]("past-matches.list", _("Past matches"), match_headings(), styling)
        self.list.fit_columns({0: ["8888-88-88 88:88"]}, {1: 4, 2: 5})
        self.list.sortByColumn(0, Qt.SortOrder.DescendingOrder)
        self.list.opened.connect(work["view"])
        self.bin = check_box("past-matches.deleted", _("Show deleted matches"))
        self._result = FinishScreen(None, Styling(), "past-matches.")  # Its colours are its own match's.
        labels = {
            "count-this": _("Count this one"),
            "count-both": _("Count both"),
            "one-match": _("It is one match"),
            "view": _("View"),
            "edit": _("Edit…"),
            "resume": _("Resume"),
            "delete": _("Delete"),
            "restore": _("Restore"),
        }
        self._buttons = {
            name: push_button(f"past-matches.{name}", labels[name], work[name]) for name in labels
        }
        self._buttons["delete"].setToolTip(
            _("It is deleted on other laptops too, when they import from this one.")
        )
        QtWidgets.QVBoxLayout(frame := card()).addWidget(self._result)
        last_row = in_row(self.bin, STRETCH, *self._buttons.values())
        in_column((in_row((self.list, 6), (frame, 5)), 1), last_row, on=self)
        self.show_match(None)

    def show_match(self, record: Record | None, is_double: bool = False) -> None:
        """That of the selected row, if it can be read."""
        listed, is_bin = self.list.selected, self.bin.isChecked()
        match = listed.match if listed and not is_bin else None
        is_ours = listed is not None and not isinstance(listed.problem, TooNew)
        has_choice = bool(match and (match.in_doubt or match.is_passed_over))
        shown = {
            "count-this": has_choice or bool(match and match.is_one_of_both),
            "count-both": has_choice,
            "one-match": is_double,
            "delete": not is_bin,
            "restore": is_bin,
        }
        enabled = {
            "view": record is not None and not is_bin,
            "edit": record is not None and not is_bin,
            "resume": is_ours and not (is_bin or (match and match.is_typed)),
            "delete": is_ours and not (match and match.is_copy),  # A version goes only with its match.
            "restore": is_ours,
        }
        for name, button in self._buttons.items():
            button.setVisible(shown.get(name, True))
            button.setEnabled(enabled.get(name, True))
        self._result.setVisible(record is not None)
        if record:
            self._result.styling.set_theme(self._styling.theme)
            self._result.set_record(record)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._result.styling.fit(self.window().size() * 0.6)


class _LeagueTable(SortableTable[LeagueRow]):
    ROW_HEIGHT = 68

    def paint_cell(self, painter: QPainter, box: QRect, row: TableRow[LeagueRow], column: int) -> None:
        styling, theme, px = self.styling, self.styling.theme, self.styling.text_px
        text, size, place = row.cells[column], px(22), row.item.place
        if column == _NAME:
            ink = theme.gold if place == 1 else theme.quiet
            draw_text(painter, box.adjusted(px(16), 0, 0, 0), str(place or ""), styling.font(size, True), ink)
            box = box.adjusted(px(60 if place else 16), 0, 0, 0)
            styling.draw_fitted(painter, box, text, theme.text, size, px(15), bold=True)
        elif column == _SHARE:
            draw_text(painter, box.adjusted(0, 0, -px(14), 0), text, styling.font(size), theme.text, RIGHT)
            bar = QRect(box.x() + px(8), box.center().y() - px(3), box.width() - px(98), px(8))
            draw_box(painter, bar, px(4), theme.edge)
            bar.setWidth(round(bar.width() * row.item.tally.share))
            draw_box(painter, bar, px(4), theme.gold)
        else:
            ink = theme.text if column == _WON else theme.quiet
            draw_text(painter, box, text, styling.font(size, column == _WON), ink, CENTRE)


class StandingsView(QtWidgets.QWidget):
    """Its owner adds the `buttons` under the record."""

    def __init__(self, styling: Styling) -> None:
        super().__init__()
        self._styling, self._records = styling, dict[str, PlayerStanding]()
        headings = [_("Player"), *tally_headings(), _("Share of wins")]
        self.players = _LeagueTable("past-matches.players", _("Standings"), headings, styling)
        self.players.table_model.first_centred = 1
        self.players.fit_columns({column: ["8888"] for column in range(1, _SHARE)}, {_NAME: 4, _SHARE: 3})
        self._record = named(QtWidgets.QTextBrowser(), "past-matches.record", _("By side, and head to head"))
        self._sides = named(plain_label(kind="caption"), "past-matches.wins")
        self._sides.setContentsMargins(*map(styling.px, (22, 0, 14, 10)))
        self.buttons, table, record = in_row(), card(), card()
        in_column(self.players, self._sides, on=table)
        in_column(self._record, self.buttons, on=record).setContentsMargins(
            *map(styling.px, (16, 10, 16, 14))
        )
        in_row((table, 7), (record, 3), on=self)
        self.players.selection_changed.connect(self._show_record)

    def set_standings(self, standings: Standings, only: str | None) -> None:
        """`only` is the person whom a filter has picked out. The others' matches are then not all here."""
        rows, was = places(standings), self.players.selected
        if only:
            rows = [each._replace(place=None) for each in rows if people.person(each.name) == only]
        self._records = {each.name: each for each in standings.players}
        self._sides.setText(wins_by_side(standings) or _("No match has been finished yet."))
        self.players.table_model.set_rows(list(map(_table_row, rows)))
        stays = was and any(each.name == was.name for each in rows)
        self.players.select(lambda each: not (was and stays) or each.name == was.name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_record()  # Its type follows the window's size.

    def _show_record(self) -> None:
        player = self._records.get(self.players.selected.name) if self.players.selected else None
        self._record.setHtml(_record_in_html(player, self._styling) if player else "")


def _table_row(row: LeagueRow) -> TableRow[LeagueRow]:
    order = people.in_alphabet(row.name), *row.tally.counts, row.tally.share
    return TableRow(row, (row.name, *row.tally.cells), order)


def _record_in_html(player: PlayerStanding, styling: Styling) -> str:
    theme, px = styling.theme, styling.text_px

    def words(text: str, size: int, ink: str, style: str = "") -> str:
        return f'<span style="font-size: {px(size)}px; color: {ink}; {style}">{escape(text)}</span>'

    def part(heading: str, rows: list[tuple[str, str, Tally]]) -> str:
        cell = f'<td style="padding: {px(8)}px 0; border-top: 1px solid {theme.button}"'
        lines = "".join(
            f"<tr>{cell}>{words(name, 16, ink)}</td>{cell} align='right'><nobr><b>"
            f"{tally.won} – {tally.drawn} – {tally.lost}</b></nobr></td></tr>"
            for name, ink, tally in rows
        )
        title = words(heading.upper(), 13, theme.gold, "letter-spacing: 1px")
        table = f'<table width="100%" style="border-collapse: collapse">{lines}</table>'
        return f'<p style="margin: {px(18)}px 0 {px(5)}px">{title}</p>{table}' if rows else ""

    total = _("{won} won · {drawn} drawn · {lost} lost").format(**vars(player.total))
    sides = [
        (shown_name(side), theme.ink_of(colours_for(Both(side, "")).a), tally)
        for side, tally in player.by_side.items()
    ]
    return (
        f"<b>{words(player.name, 36, theme.gold)}</b><br>{words(total, 16, theme.quiet)}"
        + part(_("Against"), [(name, theme.text, tally) for name, tally in player.against.items()])
        + part(_("Playing as"), sides)
    )
