"""What every device and picture draws alike: each faction's colour, and the icons."""

from enum import StrEnum
from typing import NamedTuple

from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Both, Objective, Side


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


class Icon(StrEnum):
    """Each is lines through x,y points on a square of 24, parted by semicolons."""

    MOVE = "4,5 11,12 4,19; 13,5 20,12 13,19"
    COUNTER = "4,20 20,4; 14,4 20,4 20,10; 20,20 4,4; 10,4 4,4 4,10; 4,15 9,20; 20,15 15,20"
    HEAL = "9,3 15,3 15,9 21,9 21,15 15,15 15,21 9,21 9,15 3,15 3,9 9,9 9,3"
    SECONDARY = "12,3 20,12 12,21 4,12 12,3"
    PRIMARY = "12,2.5 14.8,9 21.6,9.6 16.4,14.2 18,21 12,17.3 6,21 7.6,14.2 2.4,9.6 9.2,9 12,2.5"
    CIRCLE = (
        "12,3.5 15.3,4.1 18,6 19.9,8.7 20.5,12 19.9,15.3 18,18 15.3,19.9 12,20.5 8.7,19.9 6,18 4.1,15.3 "
        "3.5,12 4.1,8.7 6,6 8.7,4.1 12,3.5; 12,11 13,12 12,13 11,12 12,11"
    )
    TRIANGLE = "12,4 21,19.5 3,19.5 12,4"
    SQUARE = "4.5,4.5 19.5,4.5 19.5,19.5 4.5,19.5 4.5,4.5"
    SKULL = (
        "7.5,21.5 7.5,18 4.4,15.6 3,11.5 3.7,7.6 5.9,4.6 8.8,3 12,2.5 15.2,3 18.1,4.6 20.3,7.6 21,11.5 "
        "19.6,15.6 16.5,18 16.5,21.5 7.5,21.5; 12,19 12,21.5; "
        "8.4,10.6 9.3,11.5 8.4,12.4 7.5,11.5 8.4,10.6; 15.6,10.6 16.5,11.5 15.6,12.4 14.7,11.5 15.6,10.6"
    )
    CROSS = "6,6 18,18; 18,6 6,18"
    TICK = "5,13 10,18 19,7"
    PLAY = "8,5 19,12 8,19 8,5"
    EYE = (
        "2,12 4.5,8.5 8,6.2 12,5.5 16,6.2 19.5,8.5 22,12 19.5,15.5 16,17.8 12,18.5 8,17.8 4.5,15.5 2,12; "
        "12,9.4 13.8,10.2 14.6,12 13.8,13.8 12,14.6 10.2,13.8 9.4,12 10.2,10.2 12,9.4"
    )
    DROP = "12,3 17,10.5 18.5,14.5 17.6,17.8 15.2,20.2 12,21 8.8,20.2 6.4,17.8 5.5,14.5 7,10.5 12,3"
    LIST = "4,6 4.1,6; 9,6 20,6; 4,12 4.1,12; 9,12 20,12; 4,18 4.1,18; 9,18 20,18"
    PLUS = "12,5 12,19; 5,12 19,12"
    MINUS = "5,12 19,12"
    MENU = "3,6 21,6; 3,12 21,12; 3,18 21,18"
    PENCIL = "4,20 5,15 16,4 20,8 9,19 4,20; 13,7 17,11"
    UNDO = "9,4 4,9 9,14; 4,9 14.5,9 17.3,9.7 19.3,11.7 20,14.5 19.3,17.3 17.3,19.3 14.5,20 11,20"
    REDO = "15,4 20,9 15,14; 20,9 9.5,9 6.7,9.7 4.7,11.7 4,14.5 4.7,17.3 6.7,19.3 9.5,20 13,20"
    RENEW = "21,3 21,9 15,9; 21,9 17,5 12,3.5 7,5 3.8,9.5 3.8,14.5 7,19 12,20.5 17,19 20,15"
    DOWN = "6,9 12,15 18,9"
    PHONE = "8,2 16,2 18,4 18,20 16,22 8,22 6,20 6,4 8,2; 11,18.5 13,18.5"
    FLAG = "5,22 5,3 20,3 16.5,8 20,13 5,13"
    CRATE = "3,5 21,5 21,20 3,20 3,5 21,20; 21,5 3,20"
    MEDAL = (
        "9,11 5.5,2.5 18.5,2.5 15,11; "
        "12,10.5 15.9,12.1 17.5,16 15.9,19.9 12,21.5 8.1,19.9 6.5,16 8.1,12.1 12,10.5"
    )
    DIE = "12,2 22,11 22,15 12,22 2,15 2,11 12,2 17,14.5 12,17.5 7,14.5 12,2; 12,17.5 12,22"
    BACK = "15,5 8,12 15,19"
    UP = "12,19 12,5; 6,11 12,5 18,11"


OBJECTIVE_ICONS = {
    Objective.PRIMARY: Icon.PRIMARY,
    Objective.SECONDARY: Icon.SECONDARY,
    Objective.FLAG: Icon.FLAG,
    Objective.POSITION: Icon.CIRCLE,
}
