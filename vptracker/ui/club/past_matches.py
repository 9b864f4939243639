"""The list of past matches, and the players' standings."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from vptracker.club import past_matches
from vptracker.club.past_matches import PastMatch
from vptracker.club.standings import Standings, wins_in_brief
from vptracker.club.tables import Listed, Period, TableRow, match_headings, match_row, search_words
from vptracker.model import Tracker
from vptracker.requests import Open, ReplaceMatch
from vptracker.storage import match_file
from vptracker.storage.errors import FileProblem, TooNew, cause_of
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.club.history_reader import HistoryReader
from vptracker.ui.club.import_button import ImportButton
from vptracker.ui.club.players_page import PlayersPage
from vptracker.ui.club.rename import RenameDialog
from vptracker.ui.club.share import ShareStandingsDialog
from vptracker.ui.club.sortable_table import SortableTable
from vptracker.ui.club.summary import SummaryDialog
from vptracker.ui.dialogs.leaving import begin_match, may_leave_match
from vptracker.ui.forms.dialog import ButtonRole, Dialog
from vptracker.ui.forms.fields import check_box, name_field, named, plain_label, push_button

_ROWS_AT_A_TIME = 500  # After the first, rows are listed in batches, because each addition repaints the list.


class PastMatchesDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker, on_standings: bool = False) -> None:
        super().__init__(parent, "past-matches", _("Past matches"))
        self._tracker = tracker
        self._rows: list[TableRow[Listed]] = []
        self._rows_listed, self._period = 0, Period.ALL
        self._matches: list[PastMatch] = []
        self._to_select: Callable[[Listed], bool] | None = lambda _listed: True
        self._reader = HistoryReader(self)
        self._reader.found.connect(self._add)
        self._reader.finished.connect(self._finish)

        self._pages, self._players = QStackedWidget(), PlayersPage(self.styling)
        self._pages.addWidget(self._build_list_page())
        self._pages.addWidget(self._players)
        self._wins = named(plain_label(kind="caption"), "past-matches.wins")
        self.body.addLayout(self._build_top_row(int(on_standings)))
        self.body.addWidget(self._pages, 1)
        self.body.addWidget(self._wins)
        self._share = self.add_button("share", _("Share…"), self._share_standings, ButtonRole.ResetRole)
        self._rename = self.add_button(
            "rename", _("Rename or merge…"), self._rename_player, ButtonRole.ResetRole
        )
        self._import = named(ImportButton(tracker), "past-matches.import")
        self._import.imported.connect(self._reload_and_say)
        self.add_beside_buttons(self._import)
        self.add_close()
        self.prefer_size(1280, 700)
        self._show_page(int(on_standings))
        (self._players.players if on_standings else self.list).setFocus()
        self._reload()

    @property
    def is_reading(self) -> bool:
        return self._reader.is_reading

    # The parts

    def _build_top_row(self, first_page: int) -> QHBoxLayout:
        row, tabs = QHBoxLayout(), QButtonGroup(self)
        for page, (name, label) in enumerate((("matches", _("Matches")), ("players", _("Players")))):
            tab = push_button(f"past-matches.show-{name}", label, partial(self._show_page, page))
            tab.setCheckable(True)
            tab.setChecked(page == first_page)
            tabs.addButton(tab)
            row.addWidget(tab)
        self._search = name_field("past-matches.filter", _("Filter"))
        self._search.setPlaceholderText(_("Filter by a name, a mode, a date or a note"))
        self._search.textChanged.connect(self._list_rows)
        row.addWidget(self._search, 1)
        periods = QButtonGroup(self)
        for period in Period:
            button = push_button(
                f"past-matches.{period.value}", period.label, partial(self._set_period, period)
            )
            button.setCheckable(True)
            button.setChecked(period is self._period)
            periods.addButton(button)
            row.addWidget(button)
        return row

    def _build_list_page(self) -> QWidget:
        self.list: SortableTable[Listed] = SortableTable(
            "past-matches.list", _("Past matches"), match_headings(), self.styling
        )
        self.list.fit_columns(
            {0: ["8888-88-88 88:88"], 3: ["888 : 888"], 4: [names.minutes(59_999)]},
            {1: 10, 2: 7, 5: 11, 6: 3},
        )
        self.list.sortByColumn(0, Qt.SortOrder.DescendingOrder)
        self.list.selection_changed.connect(self._follow_selection)
        self.list.opened.connect(self._view)
        buttons = QHBoxLayout()

        def add(name: str, label: str, run: Callable[[], object]) -> QPushButton:
            buttons.addWidget(button := push_button(f"past-matches.{name}", label, run))
            return button

        self._view_button = add("view", _("View"), self._view)
        self._resume_button = add("resume", _("Resume"), self._resume)
        buttons.addStretch()
        self._bin = check_box("past-matches.deleted", _("Show deleted matches"))
        self._bin.toggled.connect(self._reload)
        buttons.addWidget(self._bin)
        self._delete_button = add("delete", _("Delete"), self._delete)
        self._restore_button = add("restore", _("Restore"), self._restore)
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.list)
        column.addLayout(buttons)
        return page

    def _show_page(self, page: int) -> None:
        if page:  # Deleted matches count in no record.
            self._bin.setChecked(False)
        self._rename.setVisible(bool(page))
        self._import.setVisible(not page)
        self._pages.setCurrentIndex(page)

    def _set_period(self, period: Period) -> None:
        self._period = period
        self._list_rows()

    # Reading

    def _reload(self) -> None:
        match_folder, deleted = self._tracker.keeper.match_folder, self._bin.isChecked()
        self._rows, self._rows_listed, self._matches = [], 0, []
        self.list.table_model.set_rows(self._rows)
        self._delete_button.setVisible(not deleted)
        self._restore_button.setVisible(deleted)
        self._share.setEnabled(False)
        self._rename.setEnabled(False)
        self._follow_selection()
        self._reader.start(match_folder.deleted() if deleted else match_folder.matches())

    def _add(self, batch: list[Listed]) -> None:
        self._rows += map(match_row, batch)
        if not self._rows_listed or len(self._rows) - self._rows_listed >= _ROWS_AT_A_TIME:
            self._list_rows()

    def _list_rows(self) -> None:
        self._rows_listed = len(self._rows)
        wanted, today = search_words(self._search.text()), date.today()
        rows = [row for row in self._rows if row.fits(wanted) and self._period.holds(row.item, today)]
        self.list.table_model.set_rows(rows)
        if not self.is_reading:  # Until then, it is not known which are copies.
            self._show_standings()
        # It selects only when asked to. After a delete, one more press would take the wrong match.
        if self._to_select and self.list.selected is None:
            self.list.select(self._to_select)

    def _finish(self) -> None:
        deleted = self._bin.isChecked()
        self._matches = [] if deleted else past_matches.counted_once(self._reader.versions)
        copies = {match.file: match for match in self._matches if match.is_copy}
        for place, row in enumerate(self._rows):
            if copy := copies.get(row.item.path.name):
                self._rows[place] = match_row(row.item._replace(match=copy))
        self._list_rows()
        self._to_select = None
        self._rename.setEnabled(True)

    def _listed_matches(self) -> list[PastMatch]:
        """Oldest first. Deleted ones count in no record."""
        listed = {row.item.path.name for row in self.list.table_model.rows}
        return [match for match in self._matches if match.file in listed]

    def _show_standings(self) -> None:
        matches = self._listed_matches()
        standings = Standings(matches)
        self._share.setEnabled(bool(matches))
        self._wins.setText("" if self._bin.isChecked() else wins_in_brief(standings).replace("\n", "     "))
        self._players.set_standings(standings)

    def _follow_selection(self) -> None:
        listed = self.list.selected
        match, problem = (listed.match, listed.problem) if listed else (None, None)
        ours = listed is not None and not isinstance(problem, TooNew)
        self._resume_button.setEnabled(ours and not self._bin.isChecked())
        self._delete_button.setEnabled(ours)
        self._restore_button.setEnabled(ours)
        self._view_button.setEnabled(match is not None)
        self.show_error(f"{problem.path.name}: {problem.reason}" if problem else "")

    # What the buttons do

    def _attempt(self, work: Callable[[Path], object]) -> bool:
        """Do something to the selected file, and say what went wrong if it fails."""
        if (listed := self.list.selected) is None:
            return False
        try:
            work(listed.path)
        except FileProblem as problem:
            self.show_error(f"{problem.path.name}: {problem.reason}")
        except OSError as error:
            self.show_error(f"{listed.path.name}: {cause_of(error)}")
        else:
            return True
        return False

    def _share_standings(self) -> None:
        ShareStandingsDialog(self, self._tracker, self._listed_matches()).open()

    def _rename_player(self) -> None:
        selected = self._players.players.selected
        dialog = RenameDialog(self, self._tracker, self._reader.versions, selected.name if selected else "")
        dialog.renamed.connect(self._reload_and_say)
        dialog.open()

    def _reload_and_say(self, news: str) -> None:
        self._to_select = None
        self._reload()
        self.show_success(news)

    def _resume(self) -> None:
        def open_match(path: Path) -> None:
            if problem := self._tracker.handle(Open(path)).problem:
                raise problem

        if may_leave_match(self, self._tracker) and self._attempt(open_match):
            self.accept()

    def _view(self) -> None:
        def show(path: Path) -> None:
            dialog = SummaryDialog(self, self._tracker, match_file.load(path), path)
            dialog.accepted.connect(self.accept)
            dialog.note_changed.connect(partial(self._reload_at, path))
            dialog.open()

        self._attempt(show)

    def _reload_at(self, path: Path) -> None:
        self._to_select = lambda listed: listed.path == path
        self._reload()

    def _delete(self) -> None:
        if (listed := self.list.selected) is None:
            return
        tracker, match = self._tracker, self._tracker.match
        paths = [
            listed.path.with_name(each)
            for each in past_matches.files_of_match(listed.path.name, self._reader.versions)
        ]
        # The open match would only be saved again, so a fresh one takes its place first.
        if tracker.keeper.path in paths and not begin_match(self, tracker, match.setup, match.ruleset):
            self.show_error(_("Nothing was deleted."))
        elif self._attempt(lambda _path: list(map(tracker.keeper.match_folder.delete, paths))):
            tracker.handle(ReplaceMatch(tracker.match))  # It must no longer offer the way back to that one.
            self._reload_and_say(_("Deleted. “Show deleted matches” can bring it back."))

    def _restore(self) -> None:
        if self._attempt(self._tracker.keeper.match_folder.restore):
            self._reload()
