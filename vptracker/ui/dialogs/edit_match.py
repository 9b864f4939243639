"""Changing the names and the set-up of the open match."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.rules.words import Both, Side
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole
from vptracker.ui.dialogs.fields import plain_label
from vptracker.ui.dialogs.setup_dialog import SetupDialog


class EditMatchDialog(SetupDialog):
    def __init__(self, parent: QWidget, tracker: Tracker, side: Side, number: int | None) -> None:
        """The focus starts on that character's name or, without a number, on that side's player."""
        super().__init__(parent, "edit-match", _("Names and set-up"), tracker.match.setup)
        self._tracker, has_ended = tracker, tracker.state.result is not None
        caption = plain_label(self.turn_limit.accessibleName(), wrap=False)
        self.add_beside_buttons(self.wounds, self.figures, caption, self.turn_limit)
        for field in (self.turn_limit, self.wounds):
            field.setEnabled(not has_ended)
        for form in self.teams.values():
            form.keep_characters(only_names=has_ended)
        self.figures.setChecked(number is not None)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(1290, 540)
        self.teams[side].focus_character(number)

    def _save(self) -> None:
        if not self.teams_are_fit():
            return
        setup = self._tracker.match.setup
        teams = Both(*(self.teams[side].team(setup.teams[side].starting_points) for side in Side))
        limit, wounds = self.turn_limit.value() or None, self.wounds.isChecked()
        self._tracker.change_setup(replace(setup, teams=teams, turn_limit=limit, wounds=wounds))
        self.accept()
