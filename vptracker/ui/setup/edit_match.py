"""Changing the names and the set-up of the open match."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker.model import Tracker
from vptracker.requests import ChangeSetup
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Side
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.forms.dialog import ButtonRole
from vptracker.ui.forms.fields import Picker, captioned_box, check_box
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.setup_dialog import SetupDialog
from vptracker.ui.setup.side_numbers import GAP
from vptracker.ui.setup.team_form import TeamForm
from vptracker.views.new_match import without_respellings


class EditMatchDialog(SetupDialog[TeamForm]):
    def __init__(
        self, parent: QWidget, tracker: Tracker, drafts: Drafts, side: Side, number: int | None
    ) -> None:
        """The focus starts on that character's name or, without a number, on that side's player."""
        setup, has_ended = tracker.match.setup, tracker.match.state.result is not None
        draft = None if has_ended else drafts.set_ups.get(setup)
        super().__init__(parent, "edit-match", _("Names and set-up"), tracker, draft or setup, TeamForm)
        self._drafts, self._opened_on = drafts, setup
        self.figures = check_box("edit-match.figures", _("Show stats"))
        self.figures.setToolTip(_("Each character's Movement and lowest Combat value. They are optional."))
        self._add_options(draft or setup, tracker.match.ruleset)
        self.add_beside_buttons(self.figures)
        for field in (self.turn_limit, self.wounds, self.activations):
            field.setEnabled(not has_ended)
        for each, form in self.teams.items():
            self.figures.toggled.connect(form.set_shows_figures)
            form.numbers.load(tracker.match.ruleset, draft or setup, has_start=False)
            form.keep_characters(len(setup.teams[each].roster), only_names=has_ended)
        self.figures.setChecked(number is not None)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(1290, 720 if self.known_names.regulars else 670)
        self.teams[side].focus_character(number)

    def _add_options(self, setup: Setup, ruleset: Ruleset) -> None:
        modes = [(each, names.term(each)) for each in Mode if each in (*ruleset.modes_offered, setup.mode)]
        self._mode = Picker("edit-match.mode", _("Mode"), modes, setup.mode)
        levels = [(each, names.term(each)) for each in Difficulty]
        self._difficulty = Picker("edit-match.difficulty", _("Difficulty"), levels, setup.difficulty)
        for picker in (self._mode, self._difficulty):
            picker.setToolTip(_("The match is played again as if it had begun with this."))
        fields: list[QWidget] = [self._mode, *[self._difficulty] * ruleset.uses_difficulty, self.turn_limit]
        self.body.addLayout(options := QHBoxLayout())
        for widget in (*map(captioned_box, fields), self.wounds, self.activations):
            options.addWidget(widget, 0, Qt.AlignmentFlag.AlignBottom)
        options.setSpacing(GAP)
        options.addStretch()

    def keep_draft(self, is_wanted: bool) -> None:
        self._drafts.set_ups = {self._opened_on: self._typed()} if is_wanted else {}

    def _typed(self) -> Setup:
        teams = Both(*(self.teams[side].team() for side in Side))
        limit, wounds = self.turn_limit.value() or None, self.wounds.isChecked()
        return Setup(
            teams, self._mode.value, self._difficulty.value, limit, wounds, self.activations.isChecked()
        )

    def _save(self) -> None:
        if self.teams_are_fit():
            self.tracker.handle(ChangeSetup(self._typed()))
            if (
                not self.tracker.match.state.result
            ):  # After the end a new name can't shed the old one's figures.
                entered = [each for form in self.teams.values() for each in form.entered()]
                self.remember_characters(without_respellings(entered, self._opened_on))
            self.accept()
