"""A side's card in New match. Players pick a faction and its characters; the rows are one step further in."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from vptracker.rules.setup import Character, LineUp, Team
from vptracker.rules.vocabulary import Side
from vptracker.storage.characters import KnownCharacters, factions
from vptracker.text.stored_names import shown_name
from vptracker.text.translation import _
from vptracker.ui.forms.fields import Picker, choice_button, literal, push_button
from vptracker.ui.setup.character_tiles import CharacterTiles
from vptracker.ui.setup.team_form import TeamForm
from vptracker.ui.style.styling import Styling
from vptracker.views.picking import after_tap, tile_groups


class TeamPicker(TeamForm):
    forget_wanted = Signal(str)
    """A character that the players added should no longer be offered."""

    def __init__(
        self, prefix: str, side: Side, team: Team, styling: Styling, characters: KnownCharacters
    ) -> None:
        super().__init__(prefix, side, team, styling, characters)
        self._tapped_in: list[str] = []
        self._vacancy: int | None = None
        self._typed: list[Character] = []
        """What was typed into rows that a tap may since have taken away."""
        self._factions = {
            each: choice_button(
                f"{prefix}.faction.{each.lower()}", shown_name(each), partial(self._choose, each)
            )
            for each in factions()
        }
        self.saved: Picker[LineUp | None] = Picker(f"{prefix}.lineup", _("Saved line-ups"))
        self.saved.keep_narrow(5)
        self._picking = QWidget()
        self._tiles = CharacterTiles(prefix, styling)
        self._tiles.tapped.connect(self._tap)
        self._tiles.forget_wanted.connect(self.forget_wanted)
        choices, picking = QHBoxLayout(), QVBoxLayout(self._picking)
        for widget in (*self._factions.values(), self.saved):
            choices.addWidget(widget, 1)
        for layout in (choices, picking):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(styling.px(5))
        picking.addLayout(choices)
        picking.addWidget(self._tiles)
        self.page.insertWidget(1, self._picking)

        self._switch = push_button(f"{prefix}.edit", "", lambda: self.show_details(self.details.isHidden()))
        self._another = push_button(f"{prefix}.another", _("+ Another…"), self._add_another)
        self.page.addLayout(last_line := QHBoxLayout())
        last_line.addWidget(self._switch)
        last_line.addWidget(self._another)
        last_line.addWidget(self.roster.last_strip, 1)
        last_line.addStretch()
        self.set_shows_figures(True)
        self.show_details(False)

    @property
    def faction(self) -> str:
        return self.characters.faction_of(self.lineup())

    def show_details(self, is_shown: bool) -> None:
        self.details.setVisible(is_shown)
        self.name.setVisible(is_shown)
        self.roster.last_strip.setVisible(is_shown)
        self._picking.setVisible(not is_shown)
        self._another.setVisible(not is_shown)
        self._switch.setText(literal(_("Back to picking") if is_shown else _("Edit names and stats…")))
        self.show_picks()

    def load(self, lineup: LineUp) -> None:
        self._tapped_in, self._vacancy = [], None
        super().load(lineup)
        self.show_picks()

    def entered(self, earlier: Iterable[Character] = ()) -> list[Character]:
        return super().entered({*earlier, *self._typed})

    def show_picks(self) -> None:
        lineup = self.lineup()
        for faction, button in self._factions.items():
            button.setChecked(faction == lineup.name)
        self._tiles.set_groups(
            tile_groups(self.characters, self.faction, self._named(lineup.roster), self._typed)
        )
        self._another.setEnabled(self.roster.add_button.isEnabled())

    def _choose(self, faction: str) -> None:
        self.load(self.characters.usual_five(faction))

    def _tap(self, character: Character) -> None:
        self._typed += self._named(self.entered())
        was = self._named(self.lineup().roster)
        roster = after_tap(was, character, self._tapped_in, self._vacancy)
        # Whoever is picked next takes the number of the one who has just left.
        self._vacancy = was.index(character) if character in was else None
        self._tapped_in.append(character.name)
        self.set_roster(roster)
        self.show_picks()

    def _add_another(self) -> None:
        self.show_details(True)
        self.roster.add_button.click()

    @staticmethod
    def _named(roster: Iterable[Character]) -> tuple[Character, ...]:
        return tuple(each for each in roster if each.name)
