"""One side's card in the New match and the Names and set-up forms."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from vptracker.rules.limits import MAX_CHARACTERS
from vptracker.rules.setup import Character, LineUp, Team
from vptracker.rules.vocabulary import Both, Role, Side
from vptracker.storage.characters import KnownCharacters
from vptracker.text import names, people
from vptracker.text.colours import USUAL_COLOURS, Colour, colours_for
from vptracker.text.stored_names import one_line, shown_name, stored_name
from vptracker.text.translation import _
from vptracker.ui.club.name_help import NameHelp
from vptracker.ui.forms.fields import name_field, plain_label
from vptracker.ui.forms.rows import FormRow, RowList
from vptracker.ui.score.token_art import draw_token
from vptracker.ui.setup.character_fields import CharacterFields, typed_name
from vptracker.ui.setup.side_numbers import SideNumbers
from vptracker.ui.style.styling import Styling


class Incomplete(Exception):
    def __init__(self, problem: str, field: QLineEdit) -> None:
        super().__init__(problem)
        self.field = field


class _TokenPicture(QWidget):
    def __init__(self, side: Side, diameter: int) -> None:
        super().__init__()
        self._side, self.colour = side, USUAL_COLOURS[side]
        self.setFixedSize(diameter, diameter)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_token(painter, self.width(), self._side, self.colour, None)


class TeamForm(QFrame):
    """Its owner loads the `numbers`, and may add buttons to the roster's `last_line`."""

    def __init__(
        self, prefix: str, side: Side, team: Team, styling: Styling, characters: KnownCharacters
    ) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.characters, self._styling = characters, styling
        self._name_loaded, self._shows_figures, self._can_reorder = team.name, False, True
        self.player = name_field(f"{prefix}.player", _("Player"), team.player)
        self.player.setPlaceholderText(_("Player"))
        self._token = _TokenPicture(side, styling.finger)
        self.set_colour(USUAL_COLOURS[side])
        self.name = name_field(f"{prefix}.name", _("Side"), shown_name(team.name))
        self.name.setPlaceholderText(_("Side"))
        self.numbers = SideNumbers(prefix, side)
        self.roster = RowList(prefix, self._blank_row, _("Add"), 1, MAX_CHARACTERS)
        self._captions = self._make_captions()
        heading, self.details = QWidget(), QWidget()
        row, rows, self.page = QHBoxLayout(heading), QVBoxLayout(self.details), QVBoxLayout(self)
        for layout, margin in ((row, 0), (rows, 0), (self.page, styling.px(9))):
            layout.setContentsMargins(margin, margin, margin, margin)
            layout.setSpacing(styling.px(5))
        row.addWidget(self._token)
        row.addWidget(self.player, 1)
        row.addWidget(self.name, 1)
        self._heading_row = row
        row.addStretch()
        heading.setMaximumHeight(styling.finger)
        for widget in (self.numbers, self._captions, self.roster):
            rows.addWidget(widget)
        self.page.addWidget(heading)
        self.page.addWidget(self.details)
        self.page.addStretch()
        self.set_roster(team.roster)

    def add_help(self, name_help: NameHelp) -> None:
        self._heading_row.insertWidget(2, name_help.team_button)
        self.page.insertWidget(1, name_help)
        # The order of the children is the order of Tab.
        name_help.team_button.stackUnder(self.name)
        name_help.stackUnder(self.details)

    def set_colour(self, colour: Colour) -> None:
        ink, dim = self._styling.theme.ink_of(colour), self._styling.theme.dim
        self.player.setStyleSheet(f"color: {ink}; placeholder-text-color: {dim}; font-weight: bold")
        self._token.colour = colour
        self._token.update()

    def set_shows_figures(self, shown: bool) -> None:
        self._shows_figures = shown
        for row in (self._captions, *self.roster.rows):
            for name in ("movement", "combat"):
                row.fields[name].setVisible(shown)

    def load(self, lineup: LineUp) -> None:
        self._name_loaded = lineup.name
        self.name.setText(shown_name(lineup.name))
        self.set_roster(lineup.roster)

    def set_roster(self, roster: Iterable[Character]) -> None:
        """Whoever stays keeps its row, which knows what was typed into it."""
        rows = {row.character(): row for row in self.roster.rows}
        self.roster.fill([rows.pop(each) if each in rows else self._row_for(each) for each in roster])
        self.set_shows_figures(self._shows_figures)

    def keep_characters(self, count: int, only_names: bool) -> None:
        """For a match under way: nobody can leave it or move, and once it has ended only names can change."""
        self._can_reorder = False
        for each in (self._captions, *self.roster.rows):
            each.fields["up"].hide()
        for row in self.roster.rows[:count]:
            row.is_removable = False
            for field in (row.remove, *((row.role, row.movement, row.combat) if only_names else ())):
                field.setEnabled(False)
        self.roster.add_button.setVisible(not only_names)
        self.numbers.setEnabled(not only_names)

    def focus_character(self, number: int | None) -> None:
        """Or the player's name, without a number."""
        field = self.roster.rows[number - 1].name if number else self.player
        field.setFocus()
        field.selectAll()

    def lineup(self) -> LineUp:
        return LineUp(
            typed_name(self.name, self._name_loaded), tuple(row.character() for row in self.roster.rows)
        )

    def team(self) -> Team:
        """As it is typed, even if names are missing. `check_teams` says whether it is fit for a match."""
        lineup = self.lineup()
        return self.numbers.applied_to(Team(lineup.name, lineup.roster, 0, people.tidied(self.player.text())))

    def entered(self, earlier: Iterable[Character] = ()) -> list[Character]:
        """The characters that the players have typed, now or `earlier`."""
        return [row.character() for row in self.roster.rows if row.is_entered or row.character() in earlier]

    def check(self) -> None:
        """Raises Incomplete."""
        if not one_line(self.name.text()):
            raise Incomplete(_("Each side needs a name."), self.name)
        for row in self.roster.rows:
            if not one_line(row.name.text()):
                raise Incomplete(_("Every character needs a name."), row.name)

    def _make_captions(self) -> FormRow:
        """A row of labels, each as wide as the field under it."""
        sample, row = self._row_for(Character("", Role.HERO)), FormRow()
        texts = {
            "name": _("Character"),
            "role": _("Role"),
            "movement": _("Movement\nby row"),
            "combat": _("Lowest\nCombat"),
            "up": "",
        }
        labels = {name: plain_label(text, "caption", wrap=False) for name, text in texts.items()}
        row.set_fields({name: (label, name == "name") for name, label in labels.items()})
        for name, label in labels.items():
            label.setAlignment(Qt.AlignmentFlag.AlignBottom)
            if name != "name":
                label.setFixedWidth(
                    self._styling.finger if name == "up" else sample.fields[name].maximumWidth()
                )
        row.remove.hide()
        row.setContentsMargins(0, 0, self._styling.finger + 4, 0)
        return row

    def _row_for(self, character: Character) -> CharacterFields:
        row = CharacterFields(character, self._styling, self.characters)
        row.up.clicked.connect(lambda: self.roster.move_up(row))
        row.up.setHidden(not self._can_reorder)
        for field in (row.movement, row.combat):
            field.setHidden(not self._shows_figures)
        return row

    def _blank_row(self) -> CharacterFields:
        return self._row_for(Character("", Role.TROOPER))


def keep_colours(forms: Mapping[Side, TeamForm]) -> None:
    """Have both cards follow the factions that are chosen on them."""

    def follow() -> None:
        colours = colours_for(Both(*(stored_name(forms[side].name.text()) for side in Side)))
        for side, form in forms.items():
            form.set_colour(colours[side])

    for form in forms.values():
        form.name.textChanged.connect(follow)
    follow()


def check_teams(one: TeamForm, other: TeamForm) -> None:
    """Raises Incomplete."""
    one.check()
    other.check()
    if names.look_alike(one.name.text(), other.name.text()):
        raise Incomplete(_("The two sides need names that can be told apart."), other.name)
    if people.persons(one.player.text()) & people.persons(other.player.text()):
        raise Incomplete(_("The two players need names that can be told apart."), other.player)
