"""The list of past matches."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from vptracker.model import Tracker
from vptracker.rules.words import Mode
from vptracker.storage import match_file
from vptracker.storage.errors import FileProblem, TooNew, cause_of
from vptracker.storage.match_file import Record
from vptracker.text import names, narration, summary
from vptracker.text.standings import Standings
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.fields import check_box, named, plain_label
from vptracker.ui.dialogs.files import export_csv, export_html
from vptracker.ui.dialogs.leaving import begin_match, may_leave_match
from vptracker.ui.dialogs.result import SummaryDialog

_SLICE_SECONDS = 0.01
_ROWS_AT_A_TIME = 200  # After the first, rows are listed in batches, because each addition repaints the list.


class _Item(QTreeWidgetItem):
    def __init__(self, path: Path, cells: list[str], problem: FileProblem | None = None) -> None:
        super().__init__(cells)
        self.path, self.problem = path, problem


class PastMatchesDialog(Dialog):
    """Reads the files a few at a time between events, so that a long list never freezes the window."""

    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "past-matches", _("Past matches"))
        self._tracker = tracker
        self._unread: list[Path] = []
        self._unlisted: list[QTreeWidgetItem] = []
        self._select_first = True
        self._standings = Standings()
        self._reader = QTimer(self, interval=0)
        self._reader.timeout.connect(self._read_some)

        self.list = named(QTreeWidget(), "past-matches.list", _("Past matches"))
        self.list.setHeaderLabels([_("Date"), _("Players"), _("Mode"), _("Score"), _("Length"), _("Result")])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAlternatingRowColors(True)
        self.list.currentItemChanged.connect(self._follow_selection)
        self.list.itemActivated.connect(self._view)
        self._wins = named(plain_label(kind="caption"), "past-matches.wins")
        self._bin = check_box("past-matches.deleted", _("Show deleted matches"))
        self._bin.toggled.connect(self._reload)
        for widget in (self.list, self._wins, self._bin):
            self.body.addWidget(widget)

        def add(name: str, label: str, run: Callable[[], object]) -> QPushButton:
            return self.add_button(name, label, run, ButtonRole.ResetRole)

        self._resume_button = add("resume", _("Resume"), self._resume)
        self._need_a_match = [
            add("view", _("View"), self._view),
            add("rematch", _("Rematch"), lambda: self._with_record(self._rematch)),
            add("csv", _("Export CSV…"), lambda: self._export(export_csv)),
            add("html", _("Export HTML…"), lambda: self._export(export_html)),
        ]
        self._delete_button = add("delete", _("Delete"), self._delete)
        self._restore_button = add("restore", _("Restore"), self._restore)
        self.add_close()
        self._size_columns()
        self.prefer_size(1180, 640)
        self._reload()

    @property
    def is_reading(self) -> bool:
        return self._reader.isActive()

    def _size_columns(self) -> None:
        modes = [names.term(mode) for mode in Mode]
        samples = [
            ["8888-88-88 88:88"],
            [],
            modes,
            ["888 : 888"],
            [names.minutes(60_000)],
            [_("Needs a newer release"), _("{side} wins the match").format(side="W" * 5)],
        ]
        self.list.ensurePolished()
        header, metrics = self.list.header(), self.list.fontMetrics()
        header.setStretchLastSection(False)
        for column, texts in enumerate(samples):
            texts.append(self.list.headerItem().text(column))
            header.resizeSection(column, max(map(metrics.horizontalAdvance, texts)) + self.styling.px(24))
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)

    def _reload(self) -> None:
        shelf, deleted = self._tracker.shelf, self._bin.isChecked()
        self._unread = sorted(shelf.deleted() if deleted else shelf.matches())  # Names begin with the date.
        self._standings = Standings()
        self._unlisted = []
        self.list.clear()
        self._delete_button.setVisible(not deleted)
        self._restore_button.setVisible(deleted)
        self._follow_selection()
        self._reader.start()

    def _read_some(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._unread and time.monotonic() < deadline:
            self._unlisted.append(self._read(self._unread.pop()))
        if self._unread and self.list.topLevelItemCount() and len(self._unlisted) < _ROWS_AT_A_TIME:
            return
        self.list.addTopLevelItems(self._unlisted)
        self._unlisted = []
        if self._select_first and (first := self.list.topLevelItem(0)):
            # Only the first time. After a delete, one more press would take the wrong match.
            self._select_first = False
            self.list.setCurrentItem(first)
        self._wins.setText("" if self._bin.isChecked() else self._standings.as_text())
        if not self._unread:
            self._reader.stop()

    def _read(self, path: Path) -> _Item:
        try:
            match, started, seconds = match_file.load(path)
        except FileProblem as problem:
            verdict = _("Needs a newer release") if isinstance(problem, TooNew) else _("Damaged")
            return _Item(path, ["", names.one_line(path.name), "", "", "", verdict], problem)
        if not match.abandoned:
            self._standings.count(match.state)
        setup, state = match.setup, match.state
        cells = [
            f"{started:%Y-%m-%d %H:%M}",
            names.versus(setup),
            names.term(setup.mode),
            narration.score(state),
        ]
        return _Item(path, [*cells, names.minutes(seconds), summary.outcome(match)])

    def _selected(self) -> _Item | None:
        item = self.list.currentItem()
        return item if isinstance(item, _Item) else None

    def _follow_selection(self) -> None:
        item = self._selected()
        ours = item is not None and not isinstance(item.problem, TooNew)
        self._resume_button.setEnabled(ours and not self._bin.isChecked())
        blank = item is not None and item.path == self._tracker.path and not self._tracker.match.entries
        self._delete_button.setEnabled(ours and not blank)  # Another blank one would only take its place.
        self._restore_button.setEnabled(ours)
        for button in self._need_a_match:
            button.setEnabled(item is not None and item.problem is None)
        self.show_error(f"{item.path.name}: {item.problem.reason}" if item and item.problem else "")

    def _attempt(self, work: Callable[[Path], object]) -> bool:
        """Do something to the selected file, and say what went wrong if it fails."""
        if (item := self._selected()) is None:
            return False
        try:
            work(item.path)
        except FileProblem as problem:
            self.show_error(f"{problem.path.name}: {problem.reason}")
        except OSError as error:
            self.show_error(f"{item.path.name}: {cause_of(error)}")
        else:
            return True
        return False

    def _with_record(self, use: Callable[[Record], object]) -> None:
        self._attempt(lambda path: use(match_file.load(path)))

    def _export(self, export: Callable[[QWidget, Tracker, Record], str]) -> None:
        self._with_record(lambda record: self.show_success(export(self, self._tracker, record)))

    def _resume(self) -> None:
        if may_leave_match(self, self._tracker) and self._attempt(self._tracker.open):
            self.accept()

    def _view(self) -> None:
        def show(record: Record) -> None:
            dialog = SummaryDialog(self, self._tracker, record)
            dialog.accepted.connect(self.accept)
            dialog.open()

        self._with_record(show)

    def _rematch(self, record: Record) -> None:
        if begin_match(self, self._tracker, record.match.setup, record.match.ruleset):
            self.accept()

    def _delete(self) -> None:
        if (item := self._selected()) is None:
            return
        tracker, path = self._tracker, item.path
        # The open match would only be saved again, so a fresh one takes its place first.
        if path == tracker.path and not begin_match(
            self, tracker, tracker.match.setup, tracker.match.ruleset
        ):
            self.show_error(_("Nothing was deleted."))
        elif self._attempt(tracker.shelf.delete):
            self._reload()
            self.show_success(_("Deleted. “Show deleted matches” can bring it back."))

    def _restore(self) -> None:
        if self._attempt(self._tracker.shelf.restore):
            self._reload()
