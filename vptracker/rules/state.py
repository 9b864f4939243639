"""A match at one moment."""

from vptracker.rules.events import MatchEnded, Spent
from vptracker.rules.setup import Setup, Team
from vptracker.rules.words import Award, Both, Side, Spend, Value, Who


class Standing(Value, frozen=True):
    """One side's pool and losses."""

    points: int
    wounds: tuple[int, ...]
    eliminated: frozenset[int] = frozenset()
    troopers_lost: int = 0
    reinforcements_used: int = 0
    open_halves: int = 0
    awards: tuple[Award, ...] = ()


class Activation(Value, frozen=True):
    """The side and the character's number are None until a spend shows them."""

    side: Side | None = None
    number: int | None = None
    spends: tuple[Spent, ...] = ()

    def belongs_to(self, who: Who) -> bool:
        return self.side is who.side and self.number == who.number

    def spends_by(self, who: Who) -> list[Spent]:
        return [spent for spent in self.spends if spent.number == who.number and spent.side is who.side]

    def count(self, who: Who, spend: Spend) -> int:
        return [spent.spend for spent in self.spends_by(who)].count(spend)


class Initiative(Value, frozen=True):
    dice: Both[int]
    bonuses: Both[int]
    rerolling: Side | None = None
    """The side that has paid for a reroll and not yet made it."""

    def total(self, side: Side) -> int:
        return self.dice[side] + self.bonuses[side]

    @property
    def winner(self) -> Side | None:
        if self.rerolling or self.total(Side.A) == self.total(Side.B):
            return None
        return max(Side, key=self.total)


class Turn(Value, frozen=True):
    number: int = 1
    under_way: bool = False
    """A character has spent or been eliminated."""
    rerolled: frozenset[Side] = frozenset()
    initiative: Initiative | None = None


class State(Value, frozen=True):
    setup: Setup
    sides: Both[Standing]
    turn: Turn = Turn()
    activation: Activation = Activation()
    result: MatchEnded | None = None

    def points(self, side: Side) -> int:
        return self.sides[side].points

    def is_eliminated(self, who: Who) -> bool:
        return who.number in self.sides[who.side].eliminated

    def wounds(self, who: Who) -> int:
        return self.sides[who.side].wounds[who.number - 1]

    def health(self, who: Who) -> int:
        """The rows left, counting the one the character stands on."""
        return self.setup.character(who).health_rows - self.wounds(who)

    def movement(self, who: Who) -> int | None:
        """Movement with what was bought in this activation, if the health row and its figure are known."""
        figures = self.setup.character(who).movement
        if not (self.setup.wounds and figures):
            return None
        return figures[self.wounds(who)] + self.activation.count(who, Spend.MOVE)


def opening_state(setup: Setup) -> State:
    def standing(team: Team) -> Standing:
        return Standing(team.starting_points, (0,) * len(team.roster))

    return State(setup, Both(standing(setup.teams.a), standing(setup.teams.b)))
