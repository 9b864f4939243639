"""Each faction's colour, on every device and picture."""

from enum import StrEnum
from typing import NamedTuple

from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Both, Side


class Colour(StrEnum):
    BLUE = "blue"
    RED = "red"
    VIOLET = "violet"
    GREEN = "green"


class Shades(NamedTuple):
    ink_on_dark: str
    ink_on_light: str
    glow_on_dark: str
    glow_on_light: str
    enamel: tuple[str, str]
    """A token's face, where the light falls and in the shade."""


SHADES = {
    Colour.BLUE: Shades("#6cb4f5", "#14569b", "#213754", "#d3e3f5", ("#2260a3", "#0c1a2e")),
    Colour.RED: Shades("#ff8a7a", "#ab2b1b", "#46262a", "#f6dbd2", ("#9c2a20", "#240f12")),
    Colour.VIOLET: Shades("#c3a2ff", "#6231b0", "#362b55", "#e4d9f6", ("#6b40b5", "#1d1033")),
    Colour.GREEN: Shades("#9ccf63", "#33620f", "#2a3b24", "#dcebca", ("#3f7526", "#0f200c")),
}
USUAL_COLOURS = Both(Colour.BLUE, Colour.RED)
_FACTIONS = {
    "Union": Colour.BLUE,
    "Reich": Colour.RED,
    "Matriarchy": Colour.VIOLET,
    "Shogunate": Colour.GREEN,
}


def colours_of(setup: Setup) -> Both[Colour]:
    return colours_for(Both(setup.teams.a.name, setup.teams.b.name))


def colours_for(teams: Both[str]) -> Both[Colour]:
    """Any other team, or the second of two alike, takes a free one."""
    taken: dict[Side, Colour] = {}
    for side in Side:
        if (colour := _FACTIONS.get(teams[side])) and colour not in taken.values():
            taken[side] = colour
    for side in Side:
        free = (each for each in (USUAL_COLOURS[side], *Colour) if each not in taken.values())
        taken.setdefault(side, next(free))
    return Both(taken[Side.A], taken[Side.B])
