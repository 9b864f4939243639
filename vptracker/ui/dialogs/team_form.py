"""One side's card in the New match and the Names and set-up forms."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from vptracker.rules.limits import MAX_CHARACTERS, MAX_FIGURE, MAX_HEALTH_ROWS
from vptracker.rules.setup import Character, LineUp, Team
from vptracker.rules.words import Role, Side
from vptracker.text import names
from vptracker.text.translation import _, pgettext
from vptracker.ui.dialogs.fields import Picker, captioned, name_field, plain_label
from vptracker.ui.dialogs.rows import FormRow, RowList
from vptracker.ui.score.token_art import draw_token
from vptracker.ui.style.styling import Styling


class Incomplete(Exception):
    def __init__(self, problem: str, field: QLineEdit) -> None:
        super().__init__(problem)
        self.field = field


class _CharacterFields(FormRow):
    def __init__(self, character: Character, styling: Styling) -> None:
        super().__init__()
        self._original_name = character.name
        self.name = name_field("", pgettext("character", "Name"), names.shown(character.name))
        self.role = Picker("", _("Role"), [(role, names.term(role)) for role in Role], character.role)
        self.movement = name_field("", _("Movement by health row"), " ".join(map(str, character.movement)))
        combat = character.lowest_combat
        self.combat = name_field("", _("Lowest Combat value"), "" if combat is None else str(combat))
        self.role.setFixedWidth(styling.text_px(84) + styling.finger)
        figure = f"[0-9]{{1,{len(str(MAX_FIGURE))}}}"
        for field, pattern, width in (
            (self.movement, f"({figure}[ ,]+){{0,{MAX_HEALTH_ROWS - 1}}}({figure})?", 104),
            (self.combat, f"({figure})?", 72),
        ):
            field.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))
            field.setFixedWidth(styling.text_px(width))
            field.setToolTip(field.accessibleName())
        self.set_fields(
            {
                "name": (self.name, 1),
                "role": (self.role, 0),
                "movement": (self.movement, 0),
                "combat": (self.combat, 0),
            }
        )

    def character(self) -> Character:
        movement = tuple(map(int, re.findall(r"[0-9]+", self.movement.text())))
        combat = int(self.combat.text()) if self.combat.text() else None
        return Character(_typed_name(self.name, self._original_name), self.role.value, movement, combat)


class _TokenPicture(QWidget):
    def __init__(self, side: Side, diameter: int) -> None:
        super().__init__()
        self._side = side
        self.setFixedSize(diameter, diameter)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_token(painter, self.width(), self._side, None)


class TeamForm(QFrame):
    """Its owner may add fields to `heading`, and buttons to the roster's `last_line`."""

    def __init__(self, prefix: str, side: Side, team: Team, styling: Styling) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._team, self._styling, self._shows_figures = team, styling, False
        self.player = name_field(f"{prefix}.player", _("Player"), team.player)
        self.name = name_field(f"{prefix}.name", _("Side"), names.shown(team.name))
        self.roster = RowList(prefix, self._blank_row, _("Add"), 1, MAX_CHARACTERS)
        heading = QWidget()
        self.heading = QHBoxLayout(heading)
        self.heading.setContentsMargins(0, 0, 0, 0)
        self.heading.addWidget(_TokenPicture(side, styling.finger * 3 // 2))
        self.heading.addLayout(captioned(self.player), 1)
        self.heading.addLayout(captioned(self.name), 1)
        self._captions = self._make_captions()
        page, margin = QVBoxLayout(self), styling.px(10)
        page.setContentsMargins(margin, margin, margin, margin)
        page.setSpacing(styling.px(5))
        page.addWidget(heading)
        page.addWidget(self._captions)
        page.addWidget(self.roster)
        page.addStretch()
        self._fill(team.roster)

    def set_shows_figures(self, shown: bool) -> None:
        self._shows_figures = shown
        for row in (self._captions, *self.roster.rows):
            for name in ("movement", "combat"):
                row.fields[name].setVisible(shown)

    def load(self, lineup: LineUp) -> None:
        self.name.setText(names.shown(lineup.name))
        self._fill(lineup.roster)

    def keep_characters(self, count: int, only_names: bool) -> None:
        """For a match under way: nobody can leave it, and once it has ended only names can change."""
        for row in self.roster.rows[:count]:
            row.is_removable = False
            for field in (row.remove, *((row.role, row.movement, row.combat) if only_names else ())):
                field.setEnabled(False)
        self.roster.add_button.setVisible(not only_names)

    def focus_character(self, number: int | None) -> None:
        """Or the player's name, without a number."""
        field = self.roster.rows[number - 1].name if number else self.player
        field.setFocus()
        field.selectAll()

    def team(self, starting_points: int) -> Team:
        """As it is typed, even if names are missing. `check_teams` says whether it is fit for a match."""
        roster = tuple(row.character() for row in self.roster.rows)
        name = _typed_name(self.name, self._team.name)
        return Team(name, roster, starting_points, names.one_line(self.player.text()))

    def check(self) -> None:
        """Raises Incomplete."""
        if not names.one_line(self.name.text()):
            raise Incomplete(_("Each side needs a name."), self.name)
        for row in self.roster.rows:
            if not names.one_line(row.name.text()):
                raise Incomplete(_("Every character needs a name."), row.name)

    def _make_captions(self) -> FormRow:
        """A row of labels, each as wide as the field under it."""
        sample, row = self._row_for(Character("", Role.HERO)), FormRow()
        texts = {
            "name": _("Character"),
            "role": _("Role"),
            "movement": _("Movement\nby row"),
            "combat": _("Lowest\nCombat"),
        }
        labels = {name: plain_label(text, "caption", wrap=False) for name, text in texts.items()}
        row.set_fields({name: (label, name == "name") for name, label in labels.items()})
        for name, label in labels.items():
            label.setAlignment(Qt.AlignmentFlag.AlignBottom)
            if name != "name":
                label.setFixedWidth(sample.fields[name].maximumWidth())
        row.remove.hide()
        row.setContentsMargins(0, 0, self._styling.finger + 4, 0)
        return row

    def _row_for(self, character: Character) -> _CharacterFields:
        row = _CharacterFields(character, self._styling)
        for field in (row.movement, row.combat):
            field.setHidden(not self._shows_figures)
        return row

    def _blank_row(self) -> _CharacterFields:
        return self._row_for(Character("", Role.TROOPER))

    def _fill(self, roster: Sequence[Character]) -> None:
        self.roster.fill([self._row_for(character) for character in roster])
        self.set_shows_figures(self._shows_figures)


def check_teams(one: TeamForm, other: TeamForm) -> None:
    """Raises Incomplete."""
    one.check()
    other.check()
    if names.look_alike(one.name.text(), other.name.text()):
        raise Incomplete(_("The two sides need names that can be told apart."), other.name)
    players = names.one_line(one.player.text()), names.one_line(other.player.text())
    if all(players) and names.person(players[0]) == names.person(players[1]):
        raise Incomplete(_("The two players need names that can be told apart."), other.player)


def _typed_name(field: QLineEdit, original: str) -> str:
    return original if field.text() == names.shown(original) else names.stored(field.text())
