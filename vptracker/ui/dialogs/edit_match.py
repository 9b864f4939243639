"""Changing the names and the set-up of the open match."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.rules.setup import Character, Setup
from vptracker.rules.words import Both, Side
from vptracker.storage.characters import is_respelling
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole
from vptracker.ui.dialogs.drafts import Drafts
from vptracker.ui.dialogs.fields import check_box, plain_label
from vptracker.ui.dialogs.setup_dialog import SetupDialog
from vptracker.ui.dialogs.team_form import TeamForm


class EditMatchDialog(SetupDialog[TeamForm]):
    def __init__(
        self, parent: QWidget, tracker: Tracker, drafts: Drafts, side: Side, number: int | None
    ) -> None:
        """The focus starts on that character's name or, without a number, on that side's player."""
        setup, has_ended = tracker.match.setup, tracker.state.result is not None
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
            self.tracker.change_setup(self._typed())
            if not self.tracker.state.result:  # After the end a new name can't shed the old one's figures.
                self.remember_characters(self._entered())
            self.accept()

    def _entered(self) -> list[Character]:
        """A name whose spelling was only corrected is nobody new."""
        before = [each for side in Side for each in self._opened_on.teams[side].roster]

        def is_corrected(new: Character) -> bool:
            return any(
                new == replace(old, name=new.name) and is_respelling(old.name, new.name) for old in before
            )

        return [each for form in self.teams.values() for each in form.entered() if not is_corrected(each)]
