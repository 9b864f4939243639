"""Setting a match up: the rules, the mode and two teams."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker import house_rules
from vptracker.house_rules import editions
from vptracker.house_rules.rules_file import notice_if_empty
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.model import Tracker
from vptracker.requests import Configure
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import LineUp, Setup
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Side
from vptracker.storage.characters import KnownCharacters, factions
from vptracker.storage.defaults import ready_setup
from vptracker.storage.errors import FileProblem
from vptracker.text import names, results
from vptracker.text.stored_names import in_sentence, one_line, shown_name
from vptracker.text.translation import _
from vptracker.ui.dialogs.files import ask_to_open
from vptracker.ui.dialogs.leaving import begin_match
from vptracker.ui.forms.dialog import ButtonRole
from vptracker.ui.forms.fields import Picker, captioned_box, named, plain_label, push_button
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.rules_chooser import RulesChooser
from vptracker.ui.setup.rules_editor import HouseRulesDialog
from vptracker.ui.setup.saved_lineups import SavedLineUps
from vptracker.ui.setup.setup_dialog import SetupDialog
from vptracker.ui.setup.side_numbers import GAP, SharedNumbers
from vptracker.ui.setup.team_form import Incomplete
from vptracker.ui.setup.team_picker import TeamPicker
from vptracker.views.new_match import MatchDraft, as_last_time

_MOST_PROBLEMS = 3
_LONGEST_NOTE = 200


class NewMatchDialog(SetupDialog[TeamPicker]):
    enter_moves_on = True

    def __init__(self, parent: QWidget, tracker: Tracker, drafts: Drafts) -> None:
        folder, draft = RulesFolder(tracker.folders.rules), drafts.new_match
        setup, self._ruleset, self._entered = draft or as_last_time(tracker.settings, tracker.match, folder)
        super().__init__(parent, "new-match", _("New match"), tracker, setup, TeamPicker)
        self._drafts, self._mode = drafts, setup.mode
        self._add_chooser(list(folder.rulesets.values()))
        self._add_options(setup)
        for form in self.teams.values():
            form.numbers.load(self._ruleset, setup)
            form.forget_wanted.connect(self._forget)
        self._lineups = SavedLineUps(self, tracker, self.teams)
        self.add_cancel()
        self.add_button("start", _("Start the match"), self._start, ButtonRole.AcceptRole).setFocus()
        problems = [*self._lineups.offer(), *folder.problems][:_MOST_PROBLEMS]
        empty = (
            notice_if_empty(path) for path, rules in folder.rulesets.items() if rules in editions.built_in()
        )
        self.show_error(
            "\n".join([*(f"{each.path.name}: {each.reason}" for each in problems), *filter(None, empty)])
        )
        self._show_choice()
        if draft and drafts.rules_saved:
            self._follow_edit(drafts.rules_saved)
        drafts.rules_saved = None
        self._untouched = None if draft else self._draft()
        self.prefer_size(1290, 780 if self.known_names.regulars else 730)

    def keep_draft(self, is_wanted: bool) -> None:
        draft = self._draft()
        self._drafts.new_match = draft if is_wanted and draft != self._untouched else None

    def point_at(self, fault: Incomplete) -> None:
        for form in self.teams.values():
            if form.isAncestorOf(fault.field) and not fault.field.isVisible():
                form.show_details(True)
        super().point_at(fault)

    def _add_chooser(self, scenarios: list[Ruleset]) -> None:
        self._chooser = RulesChooser(scenarios)
        self._chooser.rules_chosen.connect(self._choose_rules)
        self._chooser.mode_chosen.connect(lambda mode: self._follow(self._ruleset, mode))
        for name, label, run in (
            ("edit-rules", _("Edit the rules…"), self._edit_rules),
            ("import-rules", _("From a file…"), self._import_rules),
        ):
            self._chooser.first_row.addWidget(push_button(f"new-match.{name}", label, run))
        self.body.insertWidget(0, self._chooser)
        self._chooser.lower()  # The order of the children is the order of Tab.

    def _add_options(self, setup: Setup) -> None:
        levels = [(each, names.term(each)) for each in Difficulty]
        self._difficulty = Picker("new-match.difficulty", _("Difficulty"), levels, setup.difficulty)
        self._difficulty_box = captioned_box(self._difficulty)
        self._numbers = SharedNumbers("new-match", [form.numbers for form in self.teams.values()])
        self.body.addLayout(options := QHBoxLayout())
        for widget in (
            self._difficulty_box,
            self._numbers,
            captioned_box(self.turn_limit),
            self.wounds,
            self.activations,
        ):
            options.addWidget(widget, 0, Qt.AlignmentFlag.AlignBottom)
        options.setSpacing(GAP)
        options.addStretch()
        self._rules_note = named(plain_label(kind="caption"), "new-match.rules-note")
        self.add_beside_buttons(self._rules_note, stretch=4)
        self.turn_limit.valueChanged.connect(self._show_note)

    def _draft(self) -> MatchDraft:
        teams = Both(*(self.teams[side].team() for side in Side))
        limit, wounds = self.turn_limit.value() or None, self.wounds.isChecked()
        setup = Setup(teams, self._mode, self._difficulty.value, limit, wounds, self.activations.isChecked())
        entered = (each for form in self.teams.values() for each in form.entered(self._entered))
        return MatchDraft(setup, self._ruleset, frozenset(entered))

    def _start(self) -> None:
        a, b = self.teams.values()
        if (name := a.lineup().name) == b.lineup().name and name in factions():  # A faction meets itself.
            b.name.setText(names.free_title(name, {name}))
        setup, rules, entered = self._draft()
        if self.teams_are_fit() and begin_match(self, self.tracker, setup, rules):
            file = RulesFolder(self.tracker.folders.rules).file_of(rules)
            self.tracker.handle(
                Configure({"last_setup": setup, "last_ruleset": rules, "last_rules_file": one_line(file)})
            )
            self.remember_characters(entered)
            self.accept()

    def _forget(self, name: str) -> None:
        self.tracker.handle(
            Configure({"characters": KnownCharacters(self.tracker.settings.characters).forgetting(name)})
        )
        for form in self.teams.values():
            form.characters = KnownCharacters(self.tracker.settings.characters)
            roster = form.lineup().roster
            form.set_roster(
                (form.characters.find(name) or each) if each.name == name else each for each in roster
            )
            form.show_picks()

    # The rules and the mode

    def _choose_rules(self, ruleset: Ruleset, with_setup: bool = True) -> None:
        scenario = ruleset.setup if with_setup else None
        mode = self._mode if self._mode in ruleset.modes_offered else Mode.STORY
        self._follow(ruleset, scenario.mode if scenario and scenario.mode else mode)
        if scenario and scenario.activations is not None:
            self.activations.setChecked(scenario.activations)
        for side, form in self.teams.items():
            if scenario and getattr(scenario, side):
                team = ready_setup(ruleset, characters=form.characters).teams[side]
                form.load(LineUp(team.name, team.roster))

    def _follow(self, ruleset: Ruleset, mode: Mode) -> None:
        limit = ready_setup(ruleset, mode).turn_limit
        if limit != ready_setup(self._ruleset, self._mode).turn_limit:
            self.turn_limit.setValue(limit or 0)
        self._ruleset, self._mode = ruleset, mode
        for form in self.teams.values():
            form.numbers.follow(ruleset, mode)
        self._show_choice()

    def _show_choice(self) -> None:
        ruleset = self._ruleset
        self._chooser.show_choice(ruleset, self._mode)
        self._difficulty_box.setVisible(ruleset.uses_difficulty)
        self._numbers.show_what_applies(ruleset, self._mode, has_start=ruleset.turn.refill_to is None)
        self._show_note()

    def _show_note(self) -> None:
        note = names.short(shown_name(self._ruleset.note), _LONGEST_NOTE)
        self._rules_note.setText(f"{results.idle_on_time(self._ruleset, self._draft().setup)} {note}".strip())
        self._rules_note.setVisible(bool(self._rules_note.text()))

    def _edit_rules(self) -> None:
        dialog = HouseRulesDialog(self, self.tracker, self._ruleset, self._drafts)
        dialog.saved.connect(self._follow_edit)
        dialog.saved.connect(
            lambda rules: self.show_success(_("“{name}” is saved.").format(name=in_sentence(rules.name)))
        )
        dialog.open()

    def _follow_edit(self, ruleset: Ruleset) -> None:
        if self._ruleset.name == ruleset.name:
            self._chooser.withdraw(self._ruleset)
        self._choose_rules(ruleset, with_setup=ruleset.setup != self._ruleset.setup)

    def _import_rules(self) -> None:
        if path := ask_to_open(self, self.tracker, _("House rules"), _("House rules"), ".toml"):
            try:
                self._choose_rules(house_rules.load(path))
                self.show_error(notice_if_empty(path))
            except FileProblem as problem:
                self.show_error(str(problem))
