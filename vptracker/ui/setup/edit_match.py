"""Changing the names and the set-up of the open match."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.requests import ChangeSetup
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Both, Side
from vptracker.text.translation import _
from vptracker.ui.forms.dialog import ButtonRole
from vptracker.ui.forms.fields import check_box, plain_label
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.setup_dialog import SetupDialog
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
        self.figures = check_box("edit-match.figures", _("Show figures"))
        self.figures.setToolTip(_("Each character's Movement and lowest Combat value. They are optional."))
        caption = plain_label(self.turn_limit.accessibleName(), wrap=False)
        self.add_beside_buttons(self.wounds, self.figures, caption, self.turn_limit)
        for field in (self.turn_limit, self.wounds):
            field.setEnabled(not has_ended)
        for each, form in self.teams.items():
            self.figures.toggled.connect(form.set_shows_figures)
            form.numbers.load(tracker.match.ruleset, draft or setup, has_start=False)
            form.keep_characters(len(setup.teams[each].roster), only_names=has_ended)
        self.figures.setChecked(number is not None)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(1290, 600)
        self.teams[side].focus_character(number)

    def keep_draft(self, is_wanted: bool) -> None:
        self._drafts.set_ups = {self._opened_on: self._typed()} if is_wanted else {}

    def _typed(self) -> Setup:
        setup = self._opened_on
        teams = Both(*(self.teams[side].team() for side in Side))
        return replace(
            setup, teams=teams, turn_limit=self.turn_limit.value() or None, wounds=self.wounds.isChecked()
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
