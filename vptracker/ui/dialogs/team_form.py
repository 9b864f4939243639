"""One side in the New match form."""

import re

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QVBoxLayout

from vptracker.rules.limits import MAX_CHARACTERS, MAX_FIGURE, MAX_HEALTH_ROWS, MAX_POINTS
from vptracker.rules.setup import Character, LineUp, Team
from vptracker.rules.words import Role, Side
from vptracker.text import names
from vptracker.text.translation import _, pgettext
from vptracker.ui.dialogs.base import Picker, name_field, number_field, plain_label, push_button
from vptracker.ui.dialogs.rows import Row, RowList


class Incomplete(Exception):
    def __init__(self, complaint: str, field: QLineEdit) -> None:
        super().__init__(complaint)
        self.field = field


def _required(field: QLineEdit, complaint: str) -> str:
    if name := names.stored(field.text()):
        return name
    raise Incomplete(complaint, field)


class _CharacterRow(Row):
    def __init__(self, character: Character | None = None) -> None:
        super().__init__()
        character = character or Character("", Role.TROOPER)
        self._name = name_field("", pgettext("character", "Name"), names.shown(character.name))
        self._name.setPlaceholderText(pgettext("character", "Name"))
        self._role = Picker("", _("Role"), [(role, names.term(role)) for role in Role], character.role)
        self._movement = name_field("", _("Movement by health row"), " ".join(map(str, character.movement)))
        figures = QRegularExpression(f"([0-9]{{1,2}}[ ,]+){{0,{MAX_HEALTH_ROWS - 1}}}[0-9]{{0,2}}")
        self._movement.setValidator(QRegularExpressionValidator(figures, self))
        self._movement.setFixedWidth(self.fontMetrics().horizontalAdvance("8 8 8 8 8 8 8"))
        combat = -1 if character.lowest_combat is None else character.lowest_combat
        self._combat = number_field("", _("Lowest Combat value"), -1, MAX_FIGURE, combat)
        self._combat.setSpecialValueText("–")
        for field in (self._movement, self._combat):
            field.setToolTip(field.accessibleName())
        self.set_fields(
            {
                "name": (self._name, 1),
                "role": (self._role, 0),
                "movement": (self._movement, 0),
                "combat": (self._combat, 0),
            }
        )

    def character(self) -> Character:
        name = _required(self._name, _("Every character needs a name."))
        movement = tuple(map(int, re.findall(r"[0-9]+", self._movement.text())))
        return Character(
            name, self._role.value, movement, self._combat.value() if self._combat.value() >= 0 else None
        )


class TeamForm(QFrame):
    save_requested = Signal()

    def __init__(self, side: Side, team: Team) -> None:
        super().__init__()
        prefix = f"new-match.{side}"
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._name = name_field(f"{prefix}.name", _("Side"), names.shown(team.name))
        self._player = name_field(f"{prefix}.player", _("Player"), team.player)
        self.points = number_field(
            f"{prefix}.points", _("Starting points"), 0, MAX_POINTS, team.starting_points
        )
        self._lineups: Picker[LineUp | None] = Picker(f"{prefix}.lineup", _("Load a line-up"))
        self._lineups.keep_narrow(10)
        self._lineups.activated.connect(self._load_lineup)
        self._rows = RowList(prefix, _CharacterRow, _("Add"), 1, MAX_CHARACTERS)
        self._rows.last_line.addWidget(self._lineups, 1)
        self._rows.last_line.addWidget(
            push_button(f"{prefix}.save-lineup", _("Save line-up"), self.save_requested.emit)
        )
        heading = QGridLayout()
        for column, field in enumerate((self._name, self._player, self.points)):
            heading.addWidget(plain_label(field.accessibleName(), wrap=False), 0, column)
            heading.addWidget(field, 1, column)
        page = QVBoxLayout(self)
        page.addLayout(heading)
        page.addWidget(plain_label(_("Name, role; optional: Movement by health row, lowest Combat")))
        page.addWidget(self._rows)
        page.addStretch()
        self._rows.fill([_CharacterRow(character) for character in team.roster])

    def offer_lineups(self, lineups: list[tuple[str, LineUp]]) -> None:
        self._lineups.clear()
        self._lineups.values.clear()
        self._lineups.add(None, _("Load a line-up"))
        for title, lineup in lineups:
            self._lineups.add(lineup, names.shown(title))

    def team(self) -> Team:
        """Raises Incomplete."""
        name = _required(self._name, _("Each side needs a name."))
        roster = tuple(row.character() for row in self._rows.rows)
        return Team(name, roster, self.points.value(), names.one_line(self._player.text()))

    def _load_lineup(self) -> None:
        if lineup := self._lineups.value:
            self._name.setText(names.shown(lineup.name))
            self._rows.fill([_CharacterRow(character) for character in lineup.roster])
            self._lineups.setCurrentIndex(0)
