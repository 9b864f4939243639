"""What the players choose before a match."""

from typing import Annotated

from msgspec import Meta

from vptracker.rules.limits import MAX_CHARACTERS, Movement, Name, OptionalName, Points, Stat, TurnLimit
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Role, Side, Value, Who

# Every sheet in the base game has this many rows, so it stands in where players gave no stats.
USUAL_HEALTH_ROWS = {Role.HERO: 4, Role.TROOPER: 3}


class Character(Value, frozen=True):
    name: Name
    role: Role
    movement: Movement = ()
    lowest_combat: Stat | None = None

    @property
    def has_stats(self) -> bool:
        return bool(self.movement) or self.lowest_combat is not None

    @property
    def health_rows(self) -> int:
        return len(self.movement) or USUAL_HEALTH_ROWS[self.role]


Roster = Annotated[tuple[Character, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)]


class LineUp(Value, frozen=True):
    name: Name
    roster: Roster


class Team(Value, frozen=True):
    name: Name
    roster: Roster
    starting_points: Points
    player: OptionalName = ""
    # Each of these is None unless the players have chosen another number than the rules give.
    points_each_turn: Points | None = None
    score_to_win: Points | None = None


def start_for_refill(start: int, old_refill: int, new_refill: int) -> int:
    """The first turn is not refilled, so starting points that equal the refill follow it."""
    return new_refill if start == old_refill else start


class Setup(Value, frozen=True):
    teams: Both[Team]
    mode: Mode = Mode.STORY
    difficulty: Difficulty = Difficulty.NORMAL
    turn_limit: TurnLimit | None = None
    wounds: bool = False
    activations: bool = False
    """The players tick each character as it activates."""

    def has(self, who: Who) -> bool:
        return 1 <= who.number <= len(self.teams[who.side].roster)

    def character(self, who: Who) -> Character:
        return self.teams[who.side].roster[who.number - 1]

    def members(self, side: Side, role: Role | None = None) -> list[Who]:
        roster = enumerate(self.teams[side].roster, 1)
        return [Who(side, number) for number, character in roster if role in (None, character.role)]
