"""A match's result: its page, and the form of "Edit…" and of "Add a result…"."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSpinBox, QWidget

from vptracker.club import editing, typed_results
from vptracker.club.past_matches import PastMatch
from vptracker.club.periods import typed_start
from vptracker.club.typed_results import TypedResult
from vptracker.model import Tracker
from vptracker.requests import Rematch, ReplaceMatch, SetDate
from vptracker.rules.commands import EndMatch
from vptracker.rules.limits import MAX_NOTE, MAX_POINTS
from vptracker.rules.vocabulary import Both, Mode, Side
from vptracker.storage.characters import factions
from vptracker.storage.files import FileProblem, not_written
from vptracker.storage.record import Record, is_typed
from vptracker.text import names, people
from vptracker.text.translation import _, isolated, ngettext, one_line, shown_name
from vptracker.ui.club.known_names import KnownNames
from vptracker.ui.finish.finish_screen import FinishScreen
from vptracker.ui.finish.who_won import before_leaving
from vptracker.ui.forms.fields import (
    Picker,
    captioned,
    captioned_box,
    card,
    choice_button,
    literal,
    name_field,
    number_field,
    player_field,
)
from vptracker.ui.forms.form import AnswerRole, ButtonRole, Page, ask
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import in_column, in_row

_NO_FIGURE = -1


class _ResultForm(Page):
    saved = Signal(object)  # The Path of its file

    def __init__(
        self, parent: QWidget, tracker: Tracker, title: str, shown: TypedResult, typed: bool
    ) -> None:
        """Only a `typed` result has its factions, mode and figures here."""
        super().__init__(parent, "add-result", title)
        self._tracker, self._shown, self._known = tracker, shown, KnownNames(self, tracker.folders)
        self._players = Both(
            *(player_field(f"add-result.{side}.player", shown.players[side]) for side in Side)
        )
        self._factions: dict[Side, Picker[str]] = {}
        self._figures: dict[Side, QSpinBox] = {}
        self._winners = {}
        for ending in map(EndMatch, (Side.A, None, Side.B)):
            identifier, choose = f"add-result.{ending.winner or 'draw'}", partial(self._choose, ending)
            self._winners[ending] = choice_button(identifier, _("Draw"), choose, kind="winner")
        modes = [(each, names.term(each)) for each in Mode]
        self._mode = Picker("add-result.mode", _("Mode"), modes, shown.mode)
        self._date = name_field(
            "add-result.date", _("When it was played"), f"{shown.started:{names.DATE_FORMAT}}"
        )
        # Notes from two laptops may together be too long, and must not be cut short.
        self._note = name_field("add-result.note", _("Note"), shown.note, max(MAX_NOTE, len(shown.note)))

        helps = self._known.help_with(self._players)
        sides = in_row(*((self._build_side(side, helps[side], typed), 1) for side in Side))
        winners = in_row(*((button, 2 if ending.winner else 1) for ending, button in self._winners.items()))
        details = in_row((captioned(self._mode), 1), (captioned(self._date), 1), (captioned(self._note), 3))
        for row in (sides, winners, details):
            self.add((row, 2 * (row is winners)))
            self.body.addSpacing(self.styling.px(8))
        self.body.addStretch(1)
        for button in self._winners.values():
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._mode.setEnabled(typed)
        self._choose(shown.ending)
        self._name_winners()
        self._players.a.setFocus()

    def _build_side(self, side: Side, name_help: QWidget, typed: bool) -> QWidget:
        prefix, shown = f"add-result.{side}", self._shown
        options = [(each, shown_name(each)) for each in dict.fromkeys([*factions(), *shown.factions])]
        faction = self._factions[side] = Picker(f"{prefix}.faction", _("Side"), options, shown.factions[side])
        figure = shown.figures[side] if shown.figures else _NO_FIGURE
        self._figures[side] = number_field(
            f"{prefix}.points", _("Points"), _NO_FIGURE, MAX_POINTS, figure, _("none")
        )
        what = in_row((captioned(faction), 1), points := captioned_box(self._figures[side]))
        column = in_column(self._players[side], name_help, what, on=(frame := card()))
        column.setContentsMargins(*[self.styling.px(16)] * 4)
        points.setVisible(typed)
        faction.setEnabled(typed)
        self._players[side].textChanged.connect(self._name_winners)
        faction.currentIndexChanged.connect(self._name_winners)
        return frame

    def _name_winners(self) -> None:
        sides = typed_results.side_names(Both(*(picker.value for picker in self._factions.values())))
        for side in Side:
            team = people.members(self._players[side].text())
            name = isolated(names.short(" & ".join(team) or shown_name(sides[side]), 14))
            words = ngettext("{side} wins", "{side} win", 2 if len(team) > 1 else 1, side=name)
            self._winners[EndMatch(side)].setText(literal(words))

    def _choose(self, ending: EndMatch | None) -> None:
        self._ending = ending
        for each, button in self._winners.items():
            button.setChecked(each == ending)

    def _typed(self, is_new: bool) -> TypedResult:
        """Raises ValueError, in words for the players."""
        shown, merges = self._shown, self._known.merges
        typed = zip(shown.players, map(QLineEdit.text, self._players), strict=True)
        players = Both(*(was if text == was else people.tidied(text) for was, text in typed))
        figures, note = Both(*(self._figures[side].value() for side in Side)), one_line(self._note.text())
        if (is_new or players != shown.players) and merges.persons(players.a) & merges.persons(players.b):
            raise ValueError(_("The two players need names that can be told apart."))
        if is_new and not self._ending:
            self._winners[EndMatch(Side.A)].setFocus()
            raise ValueError(_("Say who won."))
        if (figures.a == _NO_FIGURE) != (figures.b == _NO_FIGURE):
            raise ValueError(_("Give the points of both sides, or of neither."))
        if note == one_line(shown.note):
            note = shown.note
        elif len(note) > MAX_NOTE:
            raise ValueError(_("A note holds at most {limit} letters.").format(limit=MAX_NOTE))
        now = self._tracker.keeper.clock.now().replace(microsecond=0)
        started = typed_start(self._date.text(), now, None if is_new else shown.started)
        sides = Both(*(self._factions[side].value for side in Side))
        points = None if _NO_FIGURE in figures else figures
        return TypedResult(players, sides, self._mode.value, self._ending, started, points, note)

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except (ValueError, FileProblem) as fault:
            self.show_error(not_written(fault) if isinstance(fault, FileProblem) else str(fault))


class AddResultPage(_ResultForm):
    """It stays open, because past results come several at a time."""

    def __init__(self, parent: QWidget, tracker: Tracker, listed: Callable[[], Sequence[PastMatch]]) -> None:
        now, sides = tracker.keeper.clock.now(), Both(*factions()[:2])
        blank = TypedResult(Both("", ""), sides, tracker.match.setup.mode, None, now)
        super().__init__(parent, tracker, _("Add a result"), blank, typed=True)
        self._listed = listed
        self.add_button("add", _("Add"), partial(self._attempt, self._add), ButtonRole.AcceptRole)

    def enter_moves_on(self) -> bool:
        return True

    def _add(self) -> None:
        result = self._typed(is_new=True)
        match = result.as_listed()
        match = match._replace(setup=self._known.merges.applied(match.setup))
        alike = (each for each in self._listed() if each.counted_result and match.may_repeat(each))
        earlier = next(alike, None)
        if earlier is None or self._is_another_match(earlier):
            path = typed_results.add(self._tracker.keeper.match_folder, result)
            added = _("Added: {match}. {result}.")
            self.show_success(added.format(match=match.title, result=match.result_in_words))
            self.saved.emit(path)
        else:
            self.show_success(_("Nothing was added."))
        self._choose(None)  # A second press must not add it again.
        self._note.clear()
        for figure in self._figures.values():
            figure.setValue(_NO_FIGURE)
        self._players.a.setFocus(Qt.FocusReason.TabFocusReason)

    def _is_another_match(self, earlier: PastMatch) -> bool:
        question = _("That evening already has this result: {match}. {result}. Is yours another match?")
        question = question.format(match=earlier.title, result=earlier.result_in_words)
        another = "add-result.another", _("Another match"), AnswerRole.AcceptRole
        same = "add-result.same", _("The same match"), AnswerRole.RejectRole
        return ask(self, "add-result.twice", question, another, same) == "add-result.another"


class EditResultPage(_ResultForm):
    def __init__(
        self,
        parent: QWidget,
        tracker: Tracker,
        path: Path,
        record: Record,
        versions: Sequence[Path] | None = None,
    ) -> None:
        """`record` is the match as it is listed, and `versions` has its other files if they are known."""
        typed = is_typed(record.match.ruleset, record.match.entries)
        super().__init__(parent, tracker, _("Edit the result"), TypedResult.of(record), typed)
        self._path, self._versions = path, versions
        self.add_cancel()
        self.add_button("save", _("Save"), partial(self._attempt, self._save), ButtonRole.AcceptRole)
        self._note.setFocus()
        self._note.end(False)

    def _save(self) -> None:
        """What was left as it stood is no edit, and must not replace one from another laptop."""
        tracker, typed = self._tracker, self._typed(is_new=False)
        correct = partial(typed_results.corrected, shown=self._shown, typed=typed)
        if self._path == tracker.keeper.path:
            record = correct(tracker.keeper.record)
            tracker.handle(ReplaceMatch(record.match))
            tracker.handle(SetDate(record.started))
        else:
            editing.edit(tracker.folders, self._path, correct, typed.note != self._shown.note, self._versions)
        self.accept()
        self.saved.emit(self._path)


class ResultPage(Page):
    edited = Signal(object)  # The Path of its file

    def __init__(self, parent: QWidget, tracker: Tracker, path: Path, read: Callable[[], Record]) -> None:
        """Raises FileProblem if `read` does."""
        self._record = read()
        super().__init__(parent, "summary", _("The result"))
        self._tracker, self._path, self._read = tracker, path, read
        self._result = FinishScreen(None, Styling())  # Its colours are its own match's.
        self.add(self._result)
        self.add_button("share", _("Share…"), self._share, ButtonRole.ResetRole)
        self.add_button("note", _("Edit…"), self._edit, ButtonRole.ResetRole)
        self.add_button("rematch", _("Rematch"), lambda: self._rematch(swapped=False))
        swap = self.add_button("change-sides", _("Swap teams"), lambda: self._rematch(swapped=True))
        swap.setToolTip(_("A rematch in which you keep your seats and exchange teams"))
        self._show(self._record)
        if path == tracker.keeper.path:  # Phones may play on.
            tracker.changed.connect(self._follow_match)

    def fit(self) -> None:
        self._result.styling.fit(self.window().size())
        self._result.styling.set_theme(self.styling.theme)
        super().fit()

    def _show(self, record: Record) -> None:
        self._record = record
        self.title.setText(f"{record.started:{names.DATE_FORMAT}}")
        self._result.set_record(record)

    def _follow_match(self) -> None:
        with suppress(FileProblem):
            self._show(self._read())

    def _share(self) -> None:
        from vptracker.ui.club.share import ShareResultPage

        ShareResultPage(self, self._tracker, self._record).open()

    def _edit(self) -> None:
        page = EditResultPage(self, self._tracker, self._path, self._record)
        page.saved.connect(self._follow_match)
        page.saved.connect(self.edited)
        page.open()

    def _rematch(self, swapped: bool) -> None:
        def begin() -> None:
            before = self._tracker.match
            self._tracker.handle(Rematch(swapped, of=self._record.match))
            if self._tracker.match is not before:  # Otherwise that is unsaved, and the players have kept it.
                self.accept()

        before_leaving(self, self._tracker, begin)
