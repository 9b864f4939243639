"""The one form that sets up a new match, and corrects the open one."""

from collections.abc import Container

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vptracker import house_rules
from vptracker.house_rules import rules_file
from vptracker.house_rules.rules_file import notice_if_empty
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.match.details import PLAYERS, named_as, names_in
from vptracker.model import Tracker
from vptracker.requests import ChangeSetup, Configure
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Character, LineUp, Setup
from vptracker.rules.vocabulary import Both, Mode, Side
from vptracker.storage.characters import KnownCharacters, factions
from vptracker.storage.defaults import ready_setup, rematch_of, to_play_again
from vptracker.storage.files import FileProblem
from vptracker.text import names, results
from vptracker.text.translation import _, in_sentence, one_line, shown_name
from vptracker.ui.club.known_names import KnownNames
from vptracker.ui.dialogs.files import ask_to_open, begin_match
from vptracker.ui.finish.who_won import before_leaving
from vptracker.ui.forms.fields import choice_button, named, plain_label, push_button, scrolling
from vptracker.ui.forms.form import ButtonRole, Dialog, Page
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.lineups import SavedLineUps
from vptracker.ui.setup.match_options import MatchOptions, RulesChooser
from vptracker.ui.setup.team_card import Depth, Incomplete, SeatCard, check_seats, keep_colours
from vptracker.ui.widgets.panel import add_to, in_row
from vptracker.views import new_match
from vptracker.views.new_match import MatchDraft
from vptracker.views.side import side_order

_MOST_PROBLEMS = 3
_LONGEST_NOTE = 200


class MatchForm(Page):
    def __init__(self, parent: QWidget, tracker: Tracker, drafts: Drafts, is_new: bool) -> None:
        identifier, title = ("new-match", _("New match")) if is_new else ("edit-match", _("Names and set-up"))
        super().__init__(parent, identifier, title)
        self._tracker, self._drafts, self._is_new = tracker, drafts, is_new
        self._opened_on = tracker.match.setup
        self._folder, match = RulesFolder(tracker.folders.rules), tracker.match
        has_ended = not is_new and match.state.result is not None
        if is_new:
            draft = drafts.new_match or new_match.as_last_time(tracker.settings, match, self._folder)
        else:
            typed = None if has_ended else drafts.set_ups.get(match.setup)
            draft = MatchDraft(typed or match.setup, match.ruleset, frozenset())
        setup, self._ruleset, self._entered = draft
        self._mode = setup.mode
        self._chooser = RulesChooser(identifier, list(self._folder.rulesets.values()) * is_new, is_new)
        self._chooser.rules_chosen.connect(self._choose_rules)
        self._chooser.mode_chosen.connect(lambda mode: self._follow(self._ruleset, mode))
        self.add(self._chooser)
        self._add_seats(setup)
        self._add_options(setup, has_ended)
        self.add_cancel()
        if is_new:
            self.add_button("start", _("Start the match"), self._start, ButtonRole.AcceptRole)
            self._offer_what_is_saved()
        else:
            tracker.opened.connect(self.close)
            self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
            for side, seat in self.seats.items():
                seat.keep_characters(len(match.setup.teams[side].roster), only_names=has_ended)
        self._show_choice()
        self._untouched = self._draft()
        self._had_draft = is_new and drafts.new_match is not None

    def open_at(self, side: Side, number: int | None = None) -> None:
        """The cursor is in that character's name or, without a number, in that side's player's."""
        seat = self.seats[side]
        if number:
            seat.show_depth(Depth.ROWS)
        field = seat.rows.roster.rows[number - 1].name if number else seat.player
        field.setFocus()
        self.open()
        field.selectAll()

    def enter_moves_on(self) -> bool:
        return self._is_new and self._draft() != self._untouched

    def tab_stops(self) -> list[QWidget]:
        """The two names come first, and then the button that sends the form off."""
        stops = super().tab_stops()
        return [*(self.seats[side].player for side in side_order(self._tracker.settings)), stops[-1], *stops]

    def keep_draft(self, is_wanted: bool) -> None:
        draft = self._draft()
        if self._is_new:
            is_changed = self._had_draft or draft != self._untouched
            self._drafts.new_match = draft if is_wanted and is_changed else None
        else:
            self._drafts.set_ups = {self._opened_on: draft.setup} if is_wanted else {}

    # The parts

    def _add_seats(self, setup: Setup) -> None:
        characters = KnownCharacters(self._tracker.settings.characters)
        self.seats = {
            side: SeatCard(f"{self.identifier}.{side}", side, setup.teams[side], self.styling, characters)
            for side in Side
        }
        keep_colours(self.seats)
        self.known_names = KnownNames(self, self._tracker.folders)
        helps = self.known_names.help_with(Both(*(seat.player for seat in self.seats.values())))
        row = in_row(on=(sheet := QWidget()), gap=self.styling.px(10))
        for side in side_order(self._tracker.settings):
            row.addWidget(seat := self.seats[side], 1)
            seat.add_help(helps[side])
            seat.numbers.load(self._ruleset, setup, has_start=self._is_new)
            seat.forget_wanted.connect(self._forget)
        self.add((scrolling(sheet), 1))

    def _add_options(self, setup: Setup, has_ended: bool) -> None:
        numbers = [each.numbers for each in self.seats.values()]
        self._options = MatchOptions(self.identifier, setup, numbers, has_ended)
        self._options.changed.connect(self._sum_up)
        self._note = named(plain_label(kind="caption"), f"{self.identifier}.rules-note")
        self.add(self._note, self._options)
        self._options.hide()
        switch = choice_button(f"{self.identifier}.options", _("Options…"), lambda: None)
        switch.toggled.connect(self._options.setVisible)
        self._summary = named(plain_label(kind="caption"), f"{self.identifier}.summary")
        self.place_button(switch, ButtonRole.ResetRole)
        self.last_row.insertWidget(1, self._summary, 1)

    def _offer_what_is_saved(self) -> None:
        edit = push_button("new-match.edit-rules", _("Edit the rules…"), self._edit_rules)
        add_to(
            self.first_row, edit, push_button("new-match.import-rules", _("From a file…"), self._import_rules)
        )
        self._lineups = SavedLineUps(self, self._tracker, self.seats.values())
        problems = [*self._lineups.offer(), *self._folder.problems][:_MOST_PROBLEMS]
        unchanged = (path for path, rules in self._folder.rulesets.items() if rules in rules_file.built_in())
        lines = [*(each.in_brief for each in problems), *map(notice_if_empty, unchanged)]
        self.show_error("\n".join(filter(None, lines)))
        if self._drafts.new_match and self._drafts.rules_saved:
            self._follow_edit(self._drafts.rules_saved)
        self._drafts.rules_saved = None

    # Sending it off

    def _draft(self) -> MatchDraft:
        teams = Both(*(self.seats[side].team() for side in Side))
        setup = self._options.applied_to(replace(self._opened_on, teams=teams, mode=self._mode))
        entered = (each for seat in self.seats.values() for each in seat.entered(self._entered))
        return MatchDraft(setup, self._ruleset, frozenset(entered))

    def _is_fit(self) -> bool:
        """If it is not, it says why and puts the focus on the field at fault."""
        a, b = self.seats.values()
        if (name := a.rows.lineup().name) == b.rows.lineup().name and name in factions():
            b.rows.name.setText(names.free_title(name, {name}))  # A faction meets itself.
        try:
            check_seats(a, b)
        except Incomplete as fault:
            for seat in (a, b):
                if seat.rows.isAncestorOf(fault.field):
                    seat.show_depth(Depth.ROWS)
            self.show_error(str(fault))
            fault.field.setFocus()
            return False
        return True

    def _start(self) -> None:
        try:  # The scenario's file may have been edited since it was chosen.
            if file := self._folder.file_of(self._ruleset):
                self._follow_edit(house_rules.load(self._folder.folder / file))
        except FileProblem as problem:
            if problem.path.exists():
                self.show_error(str(problem))
                return
        if self._is_fit():
            self._begin(*self._draft())

    def _begin(self, setup: Setup, rules: Ruleset, entered: Container[Character]) -> None:
        if begin_match(self, self._tracker, setup, rules):
            file = one_line(RulesFolder(self._tracker.folders.rules).file_of(rules))
            self._tracker.handle(
                Configure({"last_setup": setup, "last_ruleset": rules, "last_rules_file": file})
            )
            self._remember(entered)
            self.accept()

    def _save(self) -> None:
        if not self._is_fit():
            return
        if not new_match.would_lose_player(self._tracker.match, self._draft().setup):
            self._correct()
            return
        question = Dialog(self, "rename", _("Other players"))
        words = _("{match} has been played. Was a name wrong, or are these the next players?")
        question.add(plain_label(words.format(match=names.short(names.versus(self._opened_on), 70))))
        question.add_button("correct", _("Correct this match"), question.accept).clicked.connect(
            self._correct
        )
        question.add_button("new", _("Start a new match"), question.accept).clicked.connect(
            self._start_afresh
        )
        question.add_cancel()
        question.prefer_size(560)
        question.setFocus()  # Neither answer is the default, so Enter must find no button.
        question.open()

    def _correct(self) -> None:
        setup, _rules, entered = self._draft()
        self._tracker.handle(ChangeSetup(setup))
        last = self._tracker.settings.last_setup  # New match would bring a mistaken name back from there.
        if last and [each.player for each in last.teams] == [each.player for each in self._opened_on.teams]:
            players = {key: name for key, name in names_in(setup).items() if key in PLAYERS}
            self._tracker.handle(Configure({"last_setup": named_as(last, players)}))
        if not self._tracker.match.state.result:  # After the end a new name can't shed the old one's stats.
            self._remember(new_match.without_respellings(entered, self._opened_on))
        self.accept()

    def _start_afresh(self) -> None:
        wanted, _rules, entered = self._draft()
        setup, rules = rematch_of(to_play_again(self._tracker.match), wanted=wanted)
        before_leaving(self, self._tracker, lambda: self._begin(setup, rules, entered))

    def _remember(self, entered: Container[Character]) -> None:
        lineups = [seat.rows.lineup() for seat in self.seats.values()]
        remembered = new_match.characters_to_remember(self._tracker.settings.characters, lineups, entered)
        self._tracker.handle(Configure({"characters": remembered}))

    def _forget(self, name: str) -> None:
        remembered = KnownCharacters(self._tracker.settings.characters).forgetting(name)
        self._tracker.handle(Configure({"characters": remembered}))
        for seat in self.seats.values():
            known = seat.rows.characters = KnownCharacters(remembered)
            roster = seat.rows.lineup().roster
            seat.rows.set_roster((known.find(name) or each) if each.name == name else each for each in roster)
            seat.show_picks()

    # The rules and the mode

    def _choose_rules(self, ruleset: Ruleset, with_setup: bool = True) -> None:
        scenario = ruleset.setup if with_setup else None
        mode = self._mode if self._mode in ruleset.modes_offered else Mode.STORY
        self._follow(ruleset, scenario.mode if scenario and scenario.mode else mode)
        if scenario and scenario.activations is not None:
            self._options.activations.setChecked(scenario.activations)
        for side, seat in self.seats.items():
            if scenario and getattr(scenario, side):
                team = ready_setup(ruleset, characters=seat.rows.characters).teams[side]
                seat.load(LineUp(team.name, team.roster))

    def _follow(self, ruleset: Ruleset, mode: Mode) -> None:
        limit = ready_setup(ruleset, mode).turn_limit
        if limit != ready_setup(self._ruleset, self._mode).turn_limit:
            self._options.turn_limit.setValue(limit or 0)
        self._ruleset, self._mode = ruleset, mode
        for seat in self.seats.values():
            seat.numbers.follow(ruleset, mode)
        self._show_choice()

    def _show_choice(self) -> None:
        self._chooser.show_choice(self._ruleset, self._mode)
        self._options.show_what_applies(self._ruleset, self._mode, self._is_new)
        self._sum_up()

    def _sum_up(self) -> None:
        setup, ruleset = self._draft().setup, self._ruleset
        self._summary.setText(new_match.options_in_words(setup, ruleset))
        own_note = names.short(shown_name(ruleset.note), _LONGEST_NOTE) * self._is_new
        notes, before = [results.idle_on_time(ruleset, setup), own_note], self._opened_on
        if not self._is_new and (setup.mode, setup.difficulty) != (before.mode, before.difficulty):
            notes.append(_("The match is played again as if it had begun with this."))
        self._note.setText(" ".join(filter(None, notes)))
        self._note.setVisible(bool(self._note.text()))

    def _edit_rules(self) -> None:
        from vptracker.ui.setup.rules_editor import ScenarioPage

        page = ScenarioPage(self, self._tracker, self._ruleset, self._drafts, can_play=False)
        page.saved.connect(self._follow_saving)
        page.open()

    def _follow_saving(self, ruleset: Ruleset) -> None:
        self._folder = RulesFolder(self._tracker.folders.rules)
        self._follow_edit(ruleset)
        self.show_success(_("“{name}” is saved.").format(name=in_sentence(ruleset.name)))

    def _follow_edit(self, ruleset: Ruleset) -> None:
        if ruleset != self._ruleset:
            if self._ruleset.name == ruleset.name:
                self._chooser.withdraw(self._ruleset)
            self._choose_rules(ruleset, with_setup=ruleset.setup != self._ruleset.setup)

    def _import_rules(self) -> None:
        with self.showing_faults():
            for path in ask_to_open(self, self._tracker, _("House rules"), _("House rules") + " (*.toml)"):
                self._choose_rules(house_rules.load(path))
                self.show_error(notice_if_empty(path))
