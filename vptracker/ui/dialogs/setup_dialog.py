"""What the New match and the Names and set-up forms share: two teams, wounds and the turn limit."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker.rules.limits import MAX_TURN_LIMIT
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side
from vptracker.storage.shelf import Shelf
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import Dialog
from vptracker.ui.dialogs.fields import check_box, number_field, scrolling
from vptracker.ui.dialogs.known_names import KnownNames
from vptracker.ui.dialogs.team_form import Incomplete, TeamForm, check_teams


class SetupDialog(Dialog):
    def __init__(self, parent: QWidget, identifier: str, title: str, setup: Setup, shelf: Shelf) -> None:
        super().__init__(parent, identifier, title)
        self.teams = {
            side: TeamForm(f"{identifier}.{side}", side, setup.teams[side], self.styling) for side in Side
        }
        self.turn_limit = number_field(
            f"{identifier}.turn-limit", _("Turn limit"), 0, MAX_TURN_LIMIT, setup.turn_limit or 0
        )
        self.turn_limit.setSpecialValueText(_("none"))
        self.wounds = check_box(f"{identifier}.wounds", _("Track wounds"), setup.wounds)
        self.figures = check_box(f"{identifier}.figures", _("Show figures"))
        self.figures.setToolTip(_("Each character's Movement and lowest Combat value. They are optional."))
        sheet = QWidget()
        sides = QHBoxLayout(sheet)
        sides.setContentsMargins(0, 0, 0, 0)
        for form in self.teams.values():
            sides.addWidget(form, 1)
            self.figures.toggled.connect(form.set_shows_figures)
        self.body.addWidget(scrolling(sheet), 1)
        self.known_names = KnownNames(self, shelf)
        for form in self.teams.values():
            self.known_names.suggest_in(form.player)

    def teams_are_fit(self) -> bool:
        """If they are not, it says why and puts the focus on the field at fault."""
        try:
            check_teams(*self.teams.values())
        except Incomplete as fault:
            self.point_at(fault)
            return False
        return True

    def point_at(self, fault: Incomplete) -> None:
        self.show_error(str(fault))
        fault.field.setFocus()
