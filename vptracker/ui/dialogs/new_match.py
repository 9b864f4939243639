"""Setting a match up, on one page."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QWidget

from vptracker.model import Tracker
from vptracker.rules.limits import MAX_TURN_LIMIT
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import LineUp, Setup
from vptracker.rules.words import Both, Difficulty, Mode, Side
from vptracker.storage import house_rules, lineups
from vptracker.storage.builtin import base_lineups, printed_rules
from vptracker.storage.errors import FileProblem
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import Dialog, Picker, named, number_field, plain_label, push_button
from vptracker.ui.dialogs.files import ask_to_open
from vptracker.ui.dialogs.house_rules import HouseRulesDialog
from vptracker.ui.dialogs.result import Begin
from vptracker.ui.dialogs.rows import scrolling
from vptracker.ui.dialogs.team_form import Incomplete, TeamForm


class NewMatchDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker, begin: Begin) -> None:
        super().__init__(parent, "new-match", _("New match"))
        self._tracker, self._begin = tracker, begin
        setup = tracker.settings.last_setup or tracker.match.setup
        self._build_options(setup)
        self._teams = {side: TeamForm(side, setup.teams[side]) for side in Side}
        sheet = QWidget()
        sides = QHBoxLayout(sheet)
        sides.setContentsMargins(0, 0, 0, 0)
        for form in self._teams.values():
            sides.addWidget(form, 1)
            form.save_requested.connect(partial(self._save_lineup, form))
        self.body.addWidget(scrolling(sheet))
        self.add_cancel()
        self.add_button("start", _("Start the match"), self._start, default=True).setFocus()
        self._offer_lineups()
        self._offer_rules(tracker.settings.last_ruleset or tracker.match.ruleset)
        self._rules.currentIndexChanged.connect(self._follow_rules)
        self.prefer_size(1000, 520)

    def _build_options(self, setup: Setup) -> None:
        self._mode = Picker(
            "new-match.mode", _("Mode"), [(each, names.term(each)) for each in Mode], setup.mode
        )
        levels = [(each, names.term(each)) for each in Difficulty]
        self._difficulty = Picker("new-match.difficulty", _("Difficulty"), levels, setup.difficulty)
        self._turn_limit = number_field(
            "new-match.turn-limit", _("Turn limit"), 0, MAX_TURN_LIMIT, setup.turn_limit or 0
        )
        self._turn_limit.setSpecialValueText(_("none"))
        self._rules: Picker[Ruleset] = Picker("new-match.rules", _("Rules"))
        self._rules.keep_narrow(12)
        self._wounds = named(QCheckBox(_("Track wounds")), "new-match.wounds")
        self._wounds.setChecked(setup.wounds)
        grid = QGridLayout()
        fields: list[QWidget] = [self._mode, self._difficulty, self._turn_limit, self._rules]
        for column, field in enumerate(fields):
            grid.addWidget(plain_label(field.accessibleName(), wrap=False), 0, column)
            grid.addWidget(field, 1, column)
        grid.addWidget(push_button("new-match.edit-rules", _("Edit…"), self._edit_rules), 1, 4)
        grid.addWidget(push_button("new-match.import-rules", _("From a file…"), self._import_rules), 1, 5)
        grid.addWidget(self._wounds, 1, 6)
        grid.setColumnStretch(3, 1)
        grid.setHorizontalSpacing(12)
        self.body.addLayout(grid)

    # Rules

    def _offer_rules(self, last: Ruleset) -> None:
        kept, problems = house_rules.kept(self._tracker.folders.rules)
        # A file edited since last time stands in for the copy that the settings hold.
        chosen = kept.get(self._tracker.folders.rules / self._tracker.settings.last_rules_file, last)
        for ruleset in dict.fromkeys([printed_rules(), *kept.values(), chosen]):
            self._rules.add(ruleset, names.shown(ruleset.name))
        self._rules.setCurrentIndex(self._rules.values.index(chosen))
        if chosen.starting_points != last.starting_points:
            self._follow_rules()
        if problems:
            self.complain("\n".join(f"{problem.path.name}: {problem.reason}" for problem in problems[:3]))

    def _choose_rules(self, ruleset: Ruleset) -> None:
        if ruleset not in self._rules.values:
            self._rules.add(ruleset, names.shown(ruleset.name))
        self._rules.setCurrentIndex(self._rules.values.index(ruleset))
        self._follow_rules()

    def _follow_rules(self) -> None:
        for form in self._teams.values():
            form.points.setValue(self._rules.value.starting_points)

    def _edit_rules(self) -> None:
        dialog = HouseRulesDialog(self, self._tracker.folders.rules, self._rules.value)
        dialog.saved.connect(self._follow_edit)
        dialog.open()

    def _follow_edit(self, ruleset: Ruleset) -> None:
        if self._rules.currentIndex() and self._rules.value.name == ruleset.name:
            self._rules.values[self._rules.currentIndex()] = ruleset
        self._choose_rules(ruleset)

    def _import_rules(self) -> None:
        if path := ask_to_open(self, _("House rules"), _("House rules"), ".toml"):
            try:
                self._choose_rules(house_rules.load(path))
                self.complain("")
            except FileProblem as problem:
                self.complain(str(problem))

    # Line-ups

    def _offer_lineups(self) -> None:
        saved: dict[str, LineUp] = {}
        try:
            saved = lineups.load(self._tracker.folders.lineups)
        except FileProblem as problem:
            self.complain(str(problem))
        base = [(base_lineups()[side].name, base_lineups()[side]) for side in Side]
        for form in self._teams.values():
            form.offer_lineups([*saved.items(), *base])

    def _save_lineup(self, form: TeamForm) -> None:
        try:
            team = form.team()
            name = lineups.add(self._tracker.folders.lineups, LineUp(team.name, team.roster))
        except Incomplete as fault:
            self._point_at(fault)
        except FileProblem as problem:
            self.complain(str(problem))
        else:
            self.complain(_("Saved as the line-up “{name}”.").format(name=names.shown(name)))
            self._offer_lineups()

    def _point_at(self, fault: Incomplete) -> None:
        self.complain(str(fault))
        fault.field.setFocus()

    def _start(self) -> None:
        try:
            teams = Both(*(form.team() for form in self._teams.values()))
        except Incomplete as fault:
            self._point_at(fault)
            return
        limit = self._turn_limit.value() or None
        setup = Setup(teams, self._mode.value, self._difficulty.value, limit, self._wounds.isChecked())
        if self._begin(setup, self._rules.value):
            rules, kept = self._rules.value, house_rules.kept(self._tracker.folders.rules)[0]
            file = next((path.name for path in kept if kept[path] == rules), "")
            self._tracker.configure(
                last_setup=setup, last_ruleset=rules, last_rules_file=names.one_line(file)
            )
            self.accept()
