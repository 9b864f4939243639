"""Setting a match up: two teams, and how they play."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QWidget

from vptracker.model import Tracker
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import LineUp, Setup
from vptracker.rules.words import Both, Difficulty, Mode, Side
from vptracker.storage import house_rules, lineups
from vptracker.storage.errors import FileProblem
from vptracker.storage.rules_file import notice_if_empty
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole
from vptracker.ui.dialogs.drafts import Drafts, MatchDraft
from vptracker.ui.dialogs.fields import Picker, captioned, named, number_field, plain_label, push_button
from vptracker.ui.dialogs.files import ask_to_open
from vptracker.ui.dialogs.house_rules import HouseRulesDialog
from vptracker.ui.dialogs.leaving import begin_match
from vptracker.ui.dialogs.lineups import LineUpsDialog
from vptracker.ui.dialogs.setup_dialog import SetupDialog
from vptracker.ui.dialogs.team_form import Incomplete

_MOST_PROBLEMS = 3
_LONGEST_NOTE = 200


class NewMatchDialog(SetupDialog):
    enter_moves_on = True

    def __init__(self, parent: QWidget, tracker: Tracker, drafts: Drafts) -> None:
        draft = drafts.new_match
        setup = draft.setup if draft else tracker.settings.last_setup or tracker.match.setup
        super().__init__(parent, "new-match", _("New match"), setup, tracker.shelf)
        self._tracker, self._drafts = tracker, drafts
        self._points: dict[Side, QSpinBox] = {}
        self._lineups: dict[Side, Picker[LineUp | None]] = {}
        """The first item of each is its caption. Another without a line-up opens the saved ones' dialog."""
        for side in Side:
            self._add_team_fields(side, setup.teams[side].starting_points)
        self._add_options(setup)
        self.figures.setChecked(bool(draft and draft.shows_figures))
        self.add_cancel()
        self.add_button("start", _("Start the match"), self._start, ButtonRole.AcceptRole).setFocus()
        problems = [*self._offer_lineups(), *self._offer_rules(draft)]
        self.show_error("\n".join(f"{each.path.name}: {each.reason}" for each in problems[:_MOST_PROBLEMS]))
        self._rules.currentIndexChanged.connect(self._follow_rules)
        self._rules.currentIndexChanged.connect(self._show_rules_note)
        self._show_rules_note()
        self._untouched = None if draft else self._draft()
        self.prefer_size(1290, 640)

    def keep_draft(self, is_wanted: bool) -> None:
        draft = self._draft()
        self._drafts.new_match = draft if is_wanted and draft != self._untouched else None

    def _add_team_fields(self, side: Side, points: int) -> None:
        form, prefix = self.teams[side], f"new-match.{side}"
        self._points[side] = number_field(f"{prefix}.points", _("Starting points"), 0, MAX_POINTS, points)
        form.heading.addLayout(captioned(self._points[side]))
        picker = self._lineups[side] = Picker(f"{prefix}.lineup", _("Load a line-up"))
        picker.keep_narrow(10)
        picker.activated.connect(lambda: self._load_lineup(side))
        form.roster.last_line.addWidget(picker, 1)
        save = push_button(f"{prefix}.save-lineup", _("Save line-up"), partial(self._save_lineup, side))
        form.roster.last_line.addWidget(save)

    def _add_options(self, setup: Setup) -> None:
        self._mode = Picker(
            "new-match.mode", _("Mode"), [(each, names.term(each)) for each in Mode], setup.mode
        )
        levels = [(each, names.term(each)) for each in Difficulty]
        self._difficulty = Picker("new-match.difficulty", _("Difficulty"), levels, setup.difficulty)
        self._rules: Picker[Ruleset] = Picker("new-match.rules", _("Rules"))
        self._rules.keep_narrow(10)
        options = QHBoxLayout()
        for field in (self._mode, self._difficulty, self.turn_limit, self._rules):
            options.addLayout(captioned(field), field is self._rules)
        for button in (
            push_button("new-match.edit-rules", _("Edit…"), self._edit_rules),
            push_button("new-match.import-rules", _("From a file…"), self._import_rules),
        ):
            options.addWidget(button, 0, Qt.AlignmentFlag.AlignBottom)
        self.body.addLayout(options)
        self._rules_note = named(plain_label(kind="caption"), "new-match.rules-note")
        self.body.addWidget(self._rules_note)
        self.add_beside_buttons(self.wounds, self.figures)

    def _draft(self) -> MatchDraft:
        teams = Both(*(self.teams[side].team(self._points[side].value()) for side in Side))
        limit, wounds = self.turn_limit.value() or None, self.wounds.isChecked()
        setup = Setup(teams, self._mode.value, self._difficulty.value, limit, wounds)
        return MatchDraft(setup, self._rules.value, self.figures.isChecked())

    def _start(self) -> None:
        setup, rules, _shows_figures = self._draft()
        if self.teams_are_fit() and begin_match(self, self._tracker, setup, rules):
            kept = house_rules.RulesFolder(self._tracker.folders.rules).rulesets
            file = next((path.name for path in kept if kept[path] == rules), "")
            self._tracker.configure(
                last_setup=setup, last_ruleset=rules, last_rules_file=names.one_line(file)
            )
            self.accept()

    # Rules

    def _offer_rules(self, draft: MatchDraft | None) -> list[FileProblem]:
        settings, folder = self._tracker.settings, house_rules.RulesFolder(self._tracker.folders.rules)
        last = chosen = draft.ruleset if draft else settings.last_ruleset or self._tracker.match.ruleset
        if not draft:  # A file edited since last time stands in for the copy that the settings hold.
            chosen = folder.rulesets.get(folder.folder / settings.last_rules_file, last)
        for ruleset in dict.fromkeys([*house_rules.built_in(), *folder.rulesets.values(), chosen]):
            self._rules.add(ruleset, names.shown(ruleset.name))
        self._rules.setCurrentIndex(self._rules.values.index(chosen))
        if chosen.starting_points != last.starting_points:
            self._follow_rules()
        return folder.problems

    def _choose_rules(self, ruleset: Ruleset) -> None:
        if ruleset not in self._rules.values:
            self._rules.add(ruleset, names.shown(ruleset.name))
        self._rules.setCurrentIndex(self._rules.values.index(ruleset))
        self._follow_rules()

    def _follow_rules(self) -> None:
        for field in self._points.values():
            field.setValue(self._rules.value.starting_points)

    def _show_rules_note(self) -> None:
        self._rules_note.setText(names.short(names.shown(self._rules.value.note), _LONGEST_NOTE))
        self._rules_note.setVisible(bool(self._rules.value.note))

    def _edit_rules(self) -> None:
        dialog = HouseRulesDialog(self, self._tracker, self._rules.value, self._drafts)
        dialog.saved.connect(self._follow_edit)
        dialog.open()

    def _follow_edit(self, ruleset: Ruleset) -> None:
        if self._rules.value not in house_rules.built_in() and self._rules.value.name == ruleset.name:
            self._rules.values[self._rules.currentIndex()] = ruleset
            self._show_rules_note()
        self._choose_rules(ruleset)

    def _import_rules(self) -> None:
        if path := ask_to_open(self, self._tracker, _("House rules"), _("House rules"), ".toml"):
            try:
                self._choose_rules(house_rules.load(path))
                self.show_error(notice_if_empty(path))
            except FileProblem as problem:
                self.show_error(str(problem))

    # Line-ups

    def _offer_lineups(self) -> list[FileProblem]:
        saved = lineups.read(self._tracker.folders.lineups)
        offered = [(lineup, names.shown(title)) for title, lineup in lineups.with_base(saved.lineups).items()]
        managing = [(None, _("Rename or delete…"))] if saved.lineups else []
        for picker in self._lineups.values():
            picker.refill([(None, _("Load a line-up")), *offered, *managing])
        return [saved.fault] if saved.fault else []

    def _load_lineup(self, side: Side) -> None:
        picker = self._lineups[side]
        lineup, is_caption = picker.value, picker.currentIndex() == 0
        picker.setCurrentIndex(0)
        if lineup:
            self.teams[side].load(lineup)
        elif not is_caption:
            dialog = LineUpsDialog(self, self._tracker)
            dialog.changed.connect(self._offer_lineups)
            dialog.open()

    def _save_lineup(self, side: Side) -> None:
        try:
            self.teams[side].check()
            team = self._draft().setup.teams[side]
            added = lineups.store(self._tracker.folders.lineups, LineUp(team.name, team.roster))
        except Incomplete as fault:
            self.point_at(fault)
        except FileProblem as problem:
            self.show_error(str(problem))
        else:
            said = [_("Saved as the line-up “{name}”.").format(name=names.shown(added.title))]
            if added.set_aside:
                said.append(_("The damaged file is kept as {name}.").format(name=added.set_aside.name))
            self.show_success(" ".join(said))
            self._offer_lineups()
