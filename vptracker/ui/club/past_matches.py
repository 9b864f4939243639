"""The club's page: the standings, and the list of past matches."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from vptracker.club import editing
from vptracker.club.comparing import Comparison
from vptracker.club.listing import Listed, Search, TableRow, match_row, what_needs_a_look
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import ClubHistory, history_of
from vptracker.club.standings import Standings
from vptracker.club.versions import Version
from vptracker.export.league_table import league_table, span
from vptracker.model import Tracker
from vptracker.requests import CompareVersions, Open
from vptracker.storage import match_file
from vptracker.storage.defaults import to_play_again
from vptracker.storage.files import FileProblem, left_out
from vptracker.storage.match_folder import is_set_aside
from vptracker.storage.record import Record
from vptracker.text.translation import _
from vptracker.ui.club.exchange_button import ExchangeButton
from vptracker.ui.club.history_reader import HistoryReader
from vptracker.ui.club.period_chooser import PeriodChooser
from vptracker.ui.club.results import AddResultPage, EditResultPage, ResultPage
from vptracker.ui.club.tables import MatchesView, StandingsView
from vptracker.ui.dialogs.files import begin_match, may_leave_match, save_as
from vptracker.ui.finish.who_won import before_leaving
from vptracker.ui.forms.fields import card, choice_button, name_field, named, plain_label, push_button
from vptracker.ui.forms.form import Page
from vptracker.ui.widgets.panel import add_to, in_row


class PastMatchesPage(Page):
    def __init__(self, parent: QWidget, tracker: Tracker, on_standings: bool = False) -> None:
        super().__init__(parent, "past-matches", _("Standings") if on_standings else _("Past matches"))
        self._tracker, self._search = tracker, Search("")
        self._history = self._shown = ClubHistory()
        """The second is what the list shows, which may be the deleted matches."""
        self._rows: dict[Path, TableRow[Listed]] = {}
        self._players_named, self._doubted = set[str](), set[str]()
        self._listed: list[PastMatch] = []
        """Those that the standings cover, oldest first."""
        self._picked: set[str] | None = None
        """The files that "Show it" has led to."""
        self._to_select: Callable[[Listed], bool] | None = lambda _listed: True
        self._reader = HistoryReader(self)
        self._reader.found.connect(self._show_first)
        self._reader.finished.connect(self._finish_reading)
        self._build_top_rows()
        self._build_views()
        self._show_view(on_standings)
        self._reload()

    @property
    def is_reading(self) -> bool:
        return self._reader.is_reading

    # The parts

    def _build_top_rows(self) -> None:
        self._span = named(plain_label(kind="caption", wrap=False), "past-matches.span")
        self._exchange = named(ExchangeButton(self._tracker), "past-matches.import")
        self._exchange.imported.connect(self._follow_import)
        self._exchange.send.triggered.connect(self._send)
        self._share = push_button("past-matches.share", _("Share…"), self._share_standings, kind="urged")
        add = push_button("past-matches.add", _("Add a result…"), self._add_result)
        add_to(self.first_row, self._span, add, self._exchange, self._share)
        players, matches = partial(self._show_view, True), partial(self._show_view, False)
        self._tabs = {
            True: choice_button("past-matches.show-players", _("Standings"), players, kind=""),
            False: choice_button("past-matches.show-matches", _("Matches"), matches, kind=""),
        }
        self._periods = PeriodChooser(self._tracker)
        self._periods.changed.connect(self._list_rows)
        self._filter = name_field("past-matches.filter", _("Filter"), hint=_("Find a name, a mode or a note"))
        self._filter.textChanged.connect(self._list_rows)
        tabs = in_row(*self._tabs.values(), gap=self.styling.px(8))
        self.add(in_row(tabs, self._periods, (self._filter, 1), gap=self.styling.px(32)))

    def _build_views(self) -> None:
        work: dict[str, Callable[[Path], object]] = {
            "count-this": partial(self._choose, both=False),
            "count-both": partial(self._choose, both=True),
            "one-match": lambda path: self._delete(path.with_name(self._history.doubles[path.name][0].file)),
            "view": self._view,
            "edit": self._edit,
            "resume": self._resume,
            "delete": self._delete,
            "restore": self._restore,
        }
        self._matches = MatchesView(self.styling, {name: partial(self._attempt, work[name]) for name in work})
        self.list, self._bin = self._matches.list, self._matches.bin
        self.list.selection_changed.connect(self._show_selected)
        self._bin.toggled.connect(self._make_rows)
        self._standings = StandingsView(self.styling)
        self._rename = push_button("past-matches.rename", _("Rename or merge…"), self._rename_player)
        of_player = push_button("past-matches.of-player", _("Matches"), self._show_player)
        add_to(self._standings.buttons, of_player, self._rename)
        self._views, self._notice = QStackedWidget(), card("notice")
        for view in (self._matches, self._standings):
            self._views.addWidget(view)
        self._doubt = named(plain_label(), "past-matches.doubt")
        self._show_them = push_button("past-matches.show-doubt", "", self._pick_doubts)
        row = in_row((self._doubt, 1), self._show_them, on=self._notice)
        row.setContentsMargins(*map(self.styling.px, (14, 4, 4, 4)))
        self.add((self._views, 1), self._notice)
        self._notice.hide()

    def _show_view(self, is_standings: bool, picked: set[str] | None = None) -> None:
        for each, tab in self._tabs.items():
            tab.setChecked(each is is_standings)
        self._views.setCurrentIndex(is_standings)
        (self._standings.players if is_standings else self.list).setFocus()
        self._picked = picked
        self._bin.setChecked(False)
        self._list_rows()
        self._show_selected()

    # Reading

    def _reload(self) -> None:
        folder = self._tracker.keeper.match_folder
        self._reader.start([*folder.matches(), *folder.deleted()])

    def _show_first(self, latest: list[Version]) -> None:
        """The list need not wait for a long history. The standings do, since a part of them would mislead."""
        if not self._rows and self._views.currentWidget() is self._matches:
            self._history = history_of(self._tracker.folders, _kept(latest))[0]
            self._make_rows()

    def _finish_reading(self) -> None:
        keeper, kept = self._tracker.keeper, _kept(self._reader.versions)
        self._history, problems = history_of(keeper.folders, kept)
        key = keeper.record.identity.key  # The open match may have a new version, or new details.
        versions = (keeper.folders.matches / each.match.file for each in kept if each.identity.key == key)
        self._tracker.handle(CompareVersions(tuple(versions)))
        self._make_rows()
        self._to_select = None
        for problem in problems[:1]:
            self.show_error(left_out(problem))

    def _make_rows(self) -> None:
        history, is_bin, folder = self._history, self._bin.isChecked(), self._tracker.folders.matches
        set_aside = (each for each in self._reader.versions if is_set_aside(each.match.file))
        self._shown = ClubHistory([*history.deleted, *set_aside], history.merges) if is_bin else history
        listed = [Listed(folder / each.file, each) for each in self._shown.listed]
        unreadable = (each for each in self._reader.problems if is_set_aside(each.path.name) == is_bin)
        listed += [Listed(each.path, None, each) for each in unreadable]
        old = self._rows
        self._rows = {
            each.path: old[each.path] if each.path in old and old[each.path].item == each else match_row(each)
            for each in listed
        }
        self._players_named = {name for match in history.listed for name in match.players}
        if selected := self.list.selected:
            self._to_select = self._to_select or (lambda each: each.path == selected.path)
        self._list_rows()
        self._show_selected()
        self._to_select = self._to_select if self.is_reading else None

    def _list_rows(self) -> None:
        period, picked = self._periods.period, self._picked
        self._search = Search(self._filter.text(), self._players_named, self._history.merges)
        found = (row for row in self._rows.values() if self._search.finds(row.findable))
        # A file that can't be read has no date, and stays listed so that it is noticed.
        rows = [row for row in found if not row.item.match or period.holds(row.item.match.started)]
        is_counted = not (self.is_reading or self._bin.isChecked())
        self._listed = [row.item.match for row in rows if row.item.match and is_counted]
        self.list.table_model.set_rows(
            [row for row in rows if picked is None or row.item.path.name in picked]
        )
        # It selects only when asked to. After a delete, one more press would take the wrong match.
        if self._to_select:
            self.list.select(self._to_select)
        self._show_standings()

    def _show_standings(self) -> None:
        matches, is_standings = self._listed, self._views.currentWidget() is self._standings
        self.title.setText(
            self._periods.season_name or (_("Standings") if is_standings else _("Past matches"))
        )
        self._span.setText(span(matches, self._periods.period) if matches else "")
        self._share.setEnabled(bool(matches))
        self._rename.setEnabled(not self.is_reading)
        self._exchange.send.setEnabled(not (self.is_reading or self._bin.isChecked()))
        if is_standings and not self.is_reading:
            self._standings.set_standings(Standings(matches), self._search.one_player(matches))
        words, self._doubted = what_needs_a_look(self._history, matches)
        self._doubt.setText(words or _("Nothing else needs a look."))
        show_them = _("Show it") if len(self._doubted) == 1 else _("Show them")
        self._show_them.setText(show_them if self._picked is None else _("Show all"))
        self._notice.setVisible(bool(words) or self._picked is not None)

    def _show_selected(self) -> None:
        listed, record = self.list.selected, None
        if listed and listed.match and self._views.currentWidget() is self._matches:
            with suppress(FileProblem):  # "View" and "Resume" say what is wrong with it.
                record = self._as_listed(self._in_use(listed))
        self._matches.show_match(record, bool(listed and listed.path.name in self._history.doubles))
        if listed and listed.problem:
            self.show_error(listed.problem.in_brief)

    def _in_use(self, listed: Listed) -> Path:
        """A replaced version stands for the one that counts, so that nobody uses it by accident."""
        row, match = listed.match, self._shown.match_of(listed.path.name)
        is_replaced = row and row.is_copy and not (row.in_doubt or row.is_passed_over)
        return listed.path.with_name(match.counted.match.file) if match and is_replaced else listed.path

    def _versions_of(self, path: Path) -> list[Path]:
        return list(map(path.with_name, self._shown.files_of(path.name)))

    def _as_listed(self, path: Path) -> Record:
        record = match_file.load(path)
        return Comparison(self._tracker.folders, path, record, self._versions_of(path)).as_listed()

    # What the buttons do

    def _attempt(self, work: Callable[[Path], object]) -> None:
        """Do something to the selected file, and say what went wrong if it fails."""
        if (listed := self.list.selected) and not self.is_reading:
            with self.showing_faults():
                work(self._in_use(listed))

    def _follow_files(self, news: str = "") -> None:
        self._reload()
        self.show_success(news)

    def _follow_import(self, summary: str, has_read_anything: bool) -> None:
        self._follow_files(summary)
        if not has_read_anything:
            self.show_error(summary)

    def _reload_at(self, path: Path) -> None:
        self._follow_files()
        self._to_select = lambda listed: listed.path == path

    def _pick_doubts(self) -> None:
        self._show_view(False, self._doubted if self._picked is None else None)
        self.list.select(lambda _listed: True)

    def _show_player(self) -> None:
        if player := self._standings.players.selected:
            self._filter.setText(player.name)
        self._show_view(False)
        self.list.select(lambda _listed: True)

    def _share_standings(self) -> None:
        from vptracker.ui.club.share import ShareStandingsPage

        table = league_table(self._listed, self._periods.period, self._search, self._periods.season_name)
        ShareStandingsPage(self, self._tracker, self._listed, table).open()

    def _send(self) -> None:
        from vptracker.club import archive

        with self.showing_faults():
            content = archive.pack(self._tracker.folders, self._history, self._listed)
            name = f"matches-{date.today()}.zip"
            if saved := save_as(self, self._tracker, _("Send matches"), _("Matches"), name, content):
                sent = len({self._history.match_of(each.file) for each in self._listed})
                words = _("Matches in it: {count} of {all}. It holds no settings or line-ups. {saved}")
                self.show_success(words.format(count=sent, all=len(self._history.matches), saved=saved))

    def _add_result(self) -> None:
        page = AddResultPage(self, self._tracker, lambda: self._history.listed)
        page.saved.connect(self._reload_at)
        page.open()

    def _rename_player(self) -> None:
        from vptracker.ui.club.rename import RenameDialog

        selected = self._standings.players.selected
        dialog = RenameDialog(self, self._tracker, self._history, selected.name if selected else "")
        dialog.renamed.connect(self._follow_files)
        dialog.open()

    def _view(self, path: Path) -> None:
        if self._bin.isChecked():  # Its page could edit it, which would bring it back.
            return
        page = ResultPage(self, self._tracker, path, partial(self._as_listed, path))
        page.accepted.connect(self.accept)
        page.edited.connect(self._reload_at)
        page.open()

    def _edit(self, path: Path) -> None:
        page = EditResultPage(self, self._tracker, path, self._as_listed(path), self._versions_of(path))
        page.saved.connect(self._reload_at)
        page.open()

    def _resume(self, path: Path) -> None:
        def resume() -> None:
            if not may_leave_match(self, self._tracker):
                return
            if problem := self._tracker.handle(Open(path)).problem:
                self.show_error(problem.in_brief)
            else:
                self.accept()

        if path == self._tracker.keeper.path:
            resume()
        else:
            before_leaving(self, self._tracker, resume)

    def _choose(self, path: Path, both: bool) -> None:
        editing.choose(self._tracker.folders, self._history, path.name, both, self._tracker.keeper.path)
        self._follow_files(_("Both count now.") if both else _("That version counts now."))

    def _delete(self, path: Path) -> None:
        tracker, match, history = self._tracker, to_play_again(self._tracker.match), self._history
        going = history.versions_that_go_with(path.name) if history.match_of(path.name) else []
        is_open = tracker.keeper.path.name in (path.name, *(each.match.file for each in going))
        # The next move would bring the open match back, so a fresh one takes its place first.
        if is_open and not begin_match(self, tracker, match.setup, match.ruleset):
            self.show_error(_("Nothing was deleted."))
            return
        editing.delete(tracker.folders, self._history, path.name)
        words = _("Deleted, and on other laptops too once they import from this one.") if going else ""
        self._follow_files(" ".join(filter(None, [words, _("“Show deleted matches” can bring it back.")])))

    def _restore(self, path: Path) -> None:
        editing.restore(self._tracker.folders, self._shown, path.name)
        self._follow_files(_("It is among the past matches again."))


def _kept(versions: Iterable[Version]) -> list[Version]:
    return [each for each in versions if not is_set_aside(each.match.file)]
