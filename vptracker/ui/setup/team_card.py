"""A team's card: its faction, its characters as a summary, tiles or rows, and in a match its player."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QRectF, QRegularExpression, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from vptracker.rules.limits import MAX_CHARACTERS, MAX_HEALTH_ROWS, MAX_STAT
from vptracker.rules.setup import Character, LineUp, Team
from vptracker.rules.vocabulary import Both, Role, Side
from vptracker.storage.characters import KnownCharacters, factions, is_respelling
from vptracker.text import names, people
from vptracker.text.looks import USUAL_COLOURS, Icon, colours_for
from vptracker.text.translation import _, one_line, pgettext, shown_name, stored_name
from vptracker.ui.forms import fields
from vptracker.ui.score.heading import draw_side_card
from vptracker.ui.score.token_art import draw_token
from vptracker.ui.setup.match_options import SideNumbers
from vptracker.ui.style.painting import centred_square, draw_icon
from vptracker.ui.style.styling import SMALLEST_TEXT, Styling
from vptracker.ui.widgets import panel
from vptracker.views.new_match import Tile, after_tap, roster_in_words, spoken, tile_groups

SHARES = {"name": 16, "role": 11, "movement": 9, "combat": 6}
"""Of a row's width."""
_COLUMNS = 3


class CharacterFields(fields.FormRow):
    def __init__(self, character: Character, characters: KnownCharacters) -> None:
        super().__init__()
        self._original, self._characters = character, characters
        self._owner = character
        """Whose role and stats were last loaded or typed here."""
        self.name = fields.name_field("", pgettext("character", "Name"), shown_name(character.name))
        self.role = fields.Picker("", _("Role"), [(role, names.term(role)) for role in Role], character.role)
        self.movement = fields.name_field("", _("Movement by health row"))
        self.combat = fields.name_field("", _("Lowest Combat value"))
        self.up = fields.push_button("", _("Move up"), lambda: None, Icon.UP)
        stat = f"[0-9]{{1,{len(str(MAX_STAT))}}}"
        for field, pattern in (
            (self.movement, f"({stat}[ ,]+){{0,{MAX_HEALTH_ROWS - 1}}}({stat})?"),
            (self.combat, f"({stat})?"),
        ):
            field.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))
            field.setToolTip(field.accessibleName())
            field.textEdited.connect(self._note_owner)
        self._show_stats(character)
        self.role.activated.connect(self._note_owner)
        self.name.textEdited.connect(self._follow_name)
        typed = {"name": self.name, "role": self.role, "movement": self.movement, "combat": self.combat}
        self.set_fields({**typed, "up": self.up}, SHARES)

    def character(self) -> Character:
        movement = tuple(map(int, re.findall(r"[0-9]+", self.movement.text())))
        combat = int(self.combat.text()) if self.combat.text() else None
        return Character(typed_name(self.name, self._original.name), self.role.value, movement, combat)

    @property
    def is_entered(self) -> bool:
        """Whether the players have made it another than the row began with."""
        return self.character() != self._original

    def _note_owner(self) -> None:
        self._owner = self.character()

    def _follow_name(self, name: str) -> None:
        """Stats belong to a character, and not to its row."""
        owner, known = self._owner, self._characters.find(name)
        if not self.movement.isEnabled() or (owner.has_stats and not owner.name):
            return
        if known and known != self._characters.find(owner.name):
            character = known
        elif any(is_respelling(old, name) for old in (owner.name, shown_name(owner.name))):
            character = owner
        else:
            character = Character(name, owner.role)
        self.role.setCurrentIndex(self.role.values.index(character.role))
        self._show_stats(character)

    def _show_stats(self, character: Character) -> None:
        self.movement.setText(" ".join(map(str, character.movement)))
        self.combat.setText("" if character.lowest_combat is None else str(character.lowest_combat))


def typed_name(field: QLineEdit, original: str) -> str:
    return original if field.text() == shown_name(original) else stored_name(field.text())


class Incomplete(Exception):
    def __init__(self, problem: str, field: QLineEdit) -> None:
        super().__init__(problem)
        self.field = field


class TeamRows(QWidget):
    """Its owner may add fields to `first_row`, and buttons to the roster's `last_line`."""

    def __init__(self, prefix: str, lineup: LineUp, styling: Styling, characters: KnownCharacters) -> None:
        super().__init__()
        self.characters, self._name_loaded = characters, lineup.name
        self._staying, self._only_names = 0, False
        self.name = fields.name_field(f"{prefix}.name", _("Side"), shown_name(lineup.name))
        self.roster = fields.RowList(
            prefix, lambda: self._row_for(Character("", Role.TROOPER)), _("Add"), 1, MAX_CHARACTERS
        )
        self.first_row, self._captions = panel.in_row((fields.captioned(self.name), 1)), panel.in_row(gap=4)
        panel.in_column(self.first_row, self._captions, self.roster, panel.STRETCH, on=self)
        captions = _("Character"), _("Role"), _("Movement\nby row"), _("Lowest\nCombat")
        for caption, share in zip(captions, SHARES.values(), strict=True):
            label = fields.plain_label(caption, "caption", wrap=False)
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            label.setAlignment(Qt.AlignmentFlag.AlignBottom)
            self._captions.addWidget(label, share, Qt.AlignmentFlag.AlignBottom)
        self._captions.setContentsMargins(0, 0, 2 * (styling.finger + 4), 0)  # For each row's two buttons.
        self._without_rows: tuple[Character, ...] | None = lineup.roster
        """The roster, until its rows are wanted. Making so many fields would flood a screen reader."""

    def make_rows(self) -> None:
        if (roster := self._without_rows) is not None:
            self._without_rows = None
            self.set_roster(roster)

    def load(self, lineup: LineUp) -> None:
        self._name_loaded = lineup.name
        self.name.setText(shown_name(lineup.name))
        self.set_roster(lineup.roster)

    def set_roster(self, roster: Iterable[Character]) -> None:
        """Whoever stays keeps its row, which knows what was typed into it."""
        if self._without_rows is not None:
            self._without_rows = tuple(roster)
            return
        rows = {row.character(): row for row in self.roster.rows}
        self.roster.fill([rows.pop(each) if each in rows else self._row_for(each) for each in roster])
        self.keep_characters(self._staying, self._only_names)

    def keep_characters(self, count: int, only_names: bool) -> None:
        """For a match under way: nobody can leave it or move, and once it has ended only names can change."""
        self._staying, self._only_names = count, only_names
        for row in self.roster.rows[:count]:
            row.is_removable = False
            for field in (row.remove, row.up, *((row.role, row.movement, row.combat) if only_names else ())):
                field.setEnabled(False)
        self.roster.add_button.setVisible(not only_names)

    def lineup(self) -> LineUp:
        """As it is typed, even if names are missing."""
        roster = self._without_rows or tuple(row.character() for row in self.roster.rows)
        return LineUp(typed_name(self.name, self._name_loaded), roster)

    def entered(self, earlier: Iterable[Character] = ()) -> list[Character]:
        """The characters that the players have typed, now or `earlier`."""
        typed = {*earlier, *(row.character() for row in self.roster.rows if row.is_entered)}
        return [each for each in self.lineup().roster if each in typed]

    def check(self) -> None:
        """Raises Incomplete."""
        if not one_line(self.name.text()):
            raise Incomplete(_("Each side needs a name."), self.name)
        for place, character in enumerate(self.lineup().roster):
            if not one_line(character.name):
                self.make_rows()
                raise Incomplete(_("Every character needs a name."), self.roster.rows[place].name)

    def _row_for(self, character: Character) -> CharacterFields:
        row = CharacterFields(character, self.characters)
        row.up.clicked.connect(lambda: self.roster.move_up(row))
        row.up.setEnabled(not self._staying)
        return row


class _TileButton(fields.PushButton):
    def __init__(self, styling: Styling) -> None:
        super().__init__(None)
        self._styling = styling
        self.tile: Tile
        self.setCheckable(True)
        self.setProperty("kind", "tile")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.forget = self.addAction(_("Forget what was entered for this character"))
        self.forget.setShortcut(Qt.Key.Key_Delete)
        self.forget.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def set_tile(self, tile: Tile, prefix: str) -> None:
        self.tile, name = tile, tile.character.name
        self.setAccessibleIdentifier(f"{prefix}.character.{people.person(name).replace(' ', '-')}")
        self.setAccessibleName(spoken(tile))
        panel.set_tip(self, shown_name(name))
        self.setChecked(tile.is_picked)
        self.forget.setVisible(tile.can_be_forgotten)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, max(self._styling.text_px(42), self._styling.finger * 5 // 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        tile = self.tile
        styling, theme, tick = self._styling, self._styling.theme, self._styling.text_px(15)
        area = self.rect().adjusted(styling.px(9), styling.px(3), -styling.px(5), -styling.px(3))
        top, name = panel.take_top(area, area.height() * 55 // 100), shown_name(tile.character.name)
        with panel.upright_painter(self) as painter:
            ink = theme.text if tile.is_picked else theme.quiet
            styling.draw_fitted(painter, top, name, ink, styling.text_px(14), SMALLEST_TEXT, tile.is_picked)
            corner = QRectF(panel.take_right(area, tick)).translated(-1, 0)
            styling.draw_fitted(painter, area, tile.note, theme.quiet, styling.text_px(12))
            if tile.is_picked:
                draw_icon(painter, centred_square(corner, tick), Icon.TICK, theme.gold)


class CharacterTiles(QWidget):
    """Its buttons are used again for other characters, so that the focus stays where it is."""

    tapped = Signal(object)  # Character
    forget_wanted = Signal(str)

    def __init__(self, prefix: str, styling: Styling) -> None:
        super().__init__()
        self._prefix, self._styling = prefix, styling
        self._headings = [fields.plain_label(kind="caption", wrap=False) for _role in range(2)]
        self._buttons: list[_TileButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(styling.px(4))
        for row, heading in enumerate(self._headings):
            self._grid.addWidget(heading, row, 0)
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)

    def set_groups(self, groups: dict[str, list[Tile]]) -> None:
        while self._grid.takeAt(0):
            pass
        row = used = 0
        for label, (heading, tiles) in zip(self._headings, groups.items(), strict=True):
            label.setText(heading)
            self._grid.addWidget(label, row, 0, 1, _COLUMNS)
            for place, tile in enumerate(tiles):
                button = self._button(used + place)
                button.set_tile(tile, self._prefix)
                self._grid.addWidget(button, row + 1 + place // _COLUMNS, place % _COLUMNS)
            row, used = row + 1 + -(-len(tiles) // _COLUMNS), used + len(tiles)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < used)

    def _button(self, place: int) -> _TileButton:
        if place == len(self._buttons):
            self._buttons.append(button := _TileButton(self._styling))
            button.clicked.connect(lambda: self.tapped.emit(button.tile.character))
            button.forget.triggered.connect(lambda: self.forget_wanted.emit(button.tile.character.name))
        return self._buttons[place]


class Depth(Enum):
    SUMMARY = auto()
    TILES = auto()
    ROWS = auto()


class TeamCard(QWidget):
    """Its owner may put things at the top of `column`, and beside the tiles' buttons in `under_tiles`."""

    forget_wanted = Signal(str)
    """A character that the players added should no longer be offered."""
    recoloured = Signal()

    def __init__(
        self, prefix: str, side: Side, lineup: LineUp, styling: Styling, characters: KnownCharacters
    ) -> None:
        super().__init__()
        self.side, self.styling, self.colour = side, styling, USUAL_COLOURS[side]
        self.rows = TeamRows(prefix, lineup, styling, characters)
        self._depth, self._first_step = Depth.SUMMARY, Depth.TILES
        self._tapped_in: list[str] = []
        self._vacancy: int | None = None
        self._typed: list[Character] = []
        """What was typed into rows that a tap may since have taken away."""
        self._factions = {}
        for each in factions():
            choose, identifier = partial(self._choose, each), f"{prefix}.faction.{each.lower()}"
            self._factions[each] = fields.choice_button(identifier, shown_name(each), choose, "faction")
        self._summary, self._picking = QWidget(), QWidget()
        self._tiles = CharacterTiles(prefix, styling)
        self._tiles.tapped.connect(self._tap)
        self._tiles.forget_wanted.connect(self.forget_wanted)
        self._change = fields.push_button(f"{prefix}.change", "", self._open_or_close)
        self._edit = fields.push_button(f"{prefix}.edit", "", self._switch)
        self._another = fields.push_button(f"{prefix}.another", _("+ Another…"), self._add_another)

        choices = panel.in_row(*((button, 1) for button in self._factions.values()))
        # Equal stretches keep the middle button in its place, whether or not the other one shows.
        last_line = panel.in_row(
            (panel.in_row(self._edit, panel.STRETCH), 1), self._change, (panel.STRETCH, 1)
        )
        depths = (self._summary, 1), (self._picking, 1), (self.rows, 1)
        self.column = panel.in_column(choices, *depths, last_line, on=self, gap=styling.px(8))
        self.column.setContentsMargins(*map(styling.px, (16, 16, 16, 10)))
        self._build_summary(prefix)
        self.under_tiles = panel.in_row(self._another, panel.STRETCH)
        panel.in_column(self._tiles, self.under_tiles, panel.STRETCH, on=self._picking)
        self.show_depth(Depth.SUMMARY)

    def _build_summary(self, prefix: str) -> None:
        column = panel.in_column(panel.STRETCH, on=self._summary)
        self._lists = {}
        for role, heading in ((Role.HERO, _("Heroes")), (Role.TROOPER, _("Troopers"))):
            listed = fields.named(fields.plain_label(kind="names"), f"{prefix}.{role}-names")
            self._lists[role] = fields.plain_label(heading.upper(), "kicker"), listed
            for label in self._lists[role]:
                label.setAlignment(Qt.AlignmentFlag.AlignCenter)
                column.addWidget(label)
            column.addSpacing(self.styling.px(8))
        column.addStretch()

    def keep_characters(self, count: int, only_names: bool) -> None:
        """For a match under way. A tile could take a character out of it, so there are none."""
        self._first_step = Depth.ROWS
        self.rows.keep_characters(count, only_names)
        for faction, button in self._factions.items():
            button.setEnabled(
                not only_names and count <= len(self.rows.characters.usual_five(faction).roster)
            )

    def show_depth(self, depth: Depth) -> None:
        self._depth = depth
        if depth is not Depth.SUMMARY:
            self.rows.make_rows()
        for each, part in zip(Depth, (self._summary, self._picking, self.rows), strict=True):
            part.setVisible(each is depth)
        self._change.setText(fields.literal(_("Change the team…") if depth is Depth.SUMMARY else _("Done")))
        self._edit.setText(
            fields.literal(_("Back to picking") if depth is Depth.ROWS else _("Edit names and stats…"))
        )
        self._edit.setVisible(depth is not Depth.SUMMARY and self._first_step is Depth.TILES)
        self.show_picks()

    def load(self, lineup: LineUp) -> None:
        self._tapped_in, self._vacancy = [], None
        self.rows.load(lineup)
        self.show_picks()

    def entered(self, earlier: Iterable[Character] = ()) -> list[Character]:
        return self.rows.entered({*earlier, *self._typed})

    def show_picks(self) -> None:
        lineup, characters = self.rows.lineup(), self.rows.characters
        roster = _named(lineup.roster)
        for faction, button in self._factions.items():
            button.setChecked(faction == lineup.name)
        for role, (heading, listed) in self._lists.items():
            listed.setText(roster_in_words(roster, role))
            heading.setVisible(bool(listed.text()))
        if self._depth is Depth.TILES:
            self._tiles.set_groups(
                tile_groups(characters, characters.faction_of(lineup), roster, self._typed)
            )
            self._another.setEnabled(self.rows.roster.add_button.isEnabled())

    def paintEvent(self, event: QPaintEvent) -> None:
        with panel.upright_painter(self) as painter:
            draw_side_card(painter, self.styling, self.rect(), self.colour)

    def _open_or_close(self) -> None:
        self.show_depth(self._first_step if self._depth is Depth.SUMMARY else Depth.SUMMARY)

    def _switch(self) -> None:
        self.show_depth(Depth.TILES if self._depth is Depth.ROWS else Depth.ROWS)

    def _choose(self, faction: str) -> None:
        self.load(self.rows.characters.usual_five(faction))

    def _tap(self, character: Character) -> None:
        self._typed += _named(self.entered())
        was = _named(self.rows.lineup().roster)
        roster = after_tap(was, character, self._tapped_in, self._vacancy)
        # Whoever is picked next takes the number of the one who has just left.
        self._vacancy = was.index(character) if character in was else None
        self._tapped_in.append(character.name)
        self.rows.set_roster(roster)
        self.show_picks()

    def _add_another(self) -> None:
        self.show_depth(Depth.ROWS)
        self.rows.roster.add_button.click()


def keep_colours(cards: Mapping[Side, TeamCard]) -> None:
    """Have both cards follow the factions that are chosen on them."""

    def follow() -> None:
        colours = colours_for(Both(*(stored_name(cards[side].rows.name.text()) for side in Side)))
        for side, card in cards.items():
            card.colour = colours[side]
            card.recoloured.emit()
            card.update()

    for card in cards.values():
        card.rows.name.textChanged.connect(follow)
    follow()


def _named(roster: Iterable[Character]) -> tuple[Character, ...]:
    return tuple(each for each in roster if each.name)


class SeatCard(TeamCard):
    """Its owner loads the `numbers`."""

    def __init__(
        self, prefix: str, side: Side, team: Team, styling: Styling, characters: KnownCharacters
    ) -> None:
        super().__init__(prefix, side, LineUp(team.name, team.roster), styling, characters)
        self.player = fields.player_field(f"{prefix}.player", team.player)
        self.numbers = SideNumbers(prefix, side)
        self.rows.first_row.addWidget(self.numbers)
        self.numbers.stackUnder(self.rows.roster)  # The order of the children is the order of Tab.
        self._heading, token = QGridLayout(), _StartingToken(self)
        self.column.insertLayout(0, self._heading)
        self._heading.setContentsMargins(0, 0, 0, styling.px(6))
        self._heading.addWidget(token, 0, 0, 2, 1, Qt.AlignmentFlag.AlignVCenter)
        self._heading.addWidget(self.player, 0, 1)
        self.numbers.start.valueChanged.connect(lambda: token.update())
        self.recoloured.connect(self._colour_name)

    def add_help(self, name_help: QWidget) -> None:
        self._heading.addWidget(name_help, 1, 1)
        name_help.lower()

    def team(self) -> Team:
        """As it is typed, even if names are missing. `check_seats` says whether it is fit for a match."""
        lineup = self.rows.lineup()
        return self.numbers.applied_to(Team(lineup.name, lineup.roster, 0, people.tidied(self.player.text())))

    def _colour_name(self) -> None:
        theme = self.styling.theme
        self.player.setStyleSheet(f"color: {theme.ink_of(self.colour)}; placeholder-text-color: {theme.dim}")


class _StartingToken(QWidget):
    def __init__(self, card: SeatCard) -> None:
        super().__init__()
        self._card = card
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * (self._card.styling.finger * 9 // 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with panel.upright_painter(self) as painter:
            card = self._card
            draw_token(painter, self.width(), card.side, card.colour, card.numbers.start.value())


def check_seats(one: SeatCard, other: SeatCard) -> None:
    """Raises Incomplete."""
    one.rows.check()
    other.rows.check()
    if names.look_alike(one.rows.name.text(), other.rows.name.text()):
        raise Incomplete(_("The two sides need names that can be told apart."), other.rows.name)
    if people.persons(one.player.text()) & people.persons(other.player.text()):
        raise Incomplete(_("The two players need names that can be told apart."), other.player)
