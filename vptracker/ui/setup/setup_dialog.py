"""What the New match and the Names and set-up forms share: two teams, what is tracked, and the turn limit."""

from collections.abc import Container
from typing import Generic, TypeVar

from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker.model import Tracker
from vptracker.requests import Configure
from vptracker.rules.limits import MAX_TURN_LIMIT
from vptracker.rules.setup import Character, Setup
from vptracker.rules.vocabulary import Both, Side
from vptracker.storage.characters import KnownCharacters
from vptracker.text.translation import _
from vptracker.ui.club.known_names import KnownNames
from vptracker.ui.forms.dialog import Dialog
from vptracker.ui.forms.fields import check_box, number_field, scrolling
from vptracker.ui.setup.team_form import Incomplete, TeamForm, check_teams, keep_colours
from vptracker.views.new_match import characters_to_remember

F = TypeVar("F", bound=TeamForm)


class SetupDialog(Dialog, Generic[F]):
    def __init__(
        self,
        parent: QWidget,
        identifier: str,
        title: str,
        tracker: Tracker,
        setup: Setup,
        form_class: type[F],
    ) -> None:
        super().__init__(parent, identifier, title)
        self.tracker, characters = tracker, KnownCharacters(tracker.settings.characters)
        self.teams = {
            side: form_class(f"{identifier}.{side}", side, setup.teams[side], self.styling, characters)
            for side in Side
        }
        keep_colours(self.teams)
        self.turn_limit = number_field(
            f"{identifier}.turn-limit", _("Turn limit"), 0, MAX_TURN_LIMIT, setup.turn_limit or 0
        )
        self.turn_limit.setSpecialValueText(_("none"))
        self.wounds = check_box(f"{identifier}.wounds", _("Track wounds"), setup.wounds)
        self.activations = check_box(f"{identifier}.activations", _("Track activations"), setup.activations)
        sheet = QWidget()
        sides = QHBoxLayout(sheet)
        sides.setContentsMargins(0, 0, 0, 0)
        for form in self.teams.values():
            sides.addWidget(form, 1)
        self.body.addWidget(scrolling(sheet), 1)
        self.known_names = KnownNames(self, tracker.folders)
        helps = self.known_names.help_with(Both(*(form.player for form in self.teams.values())))
        for side, form in self.teams.items():
            form.add_help(helps[side])

    def remember_characters(self, entered: Container[Character]) -> None:
        lineups = [form.lineup() for form in self.teams.values()]
        remembered = characters_to_remember(self.tracker.settings.characters, lineups, entered)
        self.tracker.handle(Configure({"characters": remembered}))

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
