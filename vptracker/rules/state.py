"""All that the rules need to know of a match at one moment, and what they answer to a command."""

from collections.abc import Sequence
from typing import NamedTuple

from vptracker.rules.events import ButtonPressed, Events, MatchEnded, PointsChanged, Spent
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.setup import Setup, Team
from vptracker.rules.spends import AnySpend, Spend
from vptracker.rules.vocabulary import Award, Both, Objective, Side, Value, Who

_SPENDS_LISTED = 24


class SideState(Value, frozen=True):
    """One side's pool and losses."""

    points: int
    wounds: tuple[int, ...]
    eliminated: frozenset[int] = frozenset()
    troopers_lost: int = 0
    reinforcements_used: int = 0
    open_halves: int = 0
    awards: tuple[Award, ...] = ()
    objectives: tuple[int, ...] = (0,) * len(Objective)
    """How many of each kind are completed, in the order of `Objective`."""
    score: int | None = None
    """None where the rules keep none."""
    presses: tuple[tuple[ButtonPressed, int], ...] = ()
    """Each of a scenario's buttons that it has pressed, and how often."""

    def completed(self, objective: Objective) -> int:
        return self.objectives[list(Objective).index(objective)]


class Activation(Value, frozen=True):
    """The side and the character's number are None until an entry shows them."""

    side: Side | None = None
    number: int | None = None
    spends: tuple[Spent, ...] = ()
    """The latest ones. Every state is kept, so an endless list would take memory as its square."""
    earlier: tuple[tuple[Spent, int], ...] = ()
    """Those that `spends` had no room for, each with how often it was made."""
    logged: bool = False
    """The players opened it with "Next activation"."""

    def adding(self, spent: Spent) -> "Activation":
        spends, earlier = (*self.spends, spent), self.earlier
        if len(spends) > _SPENDS_LISTED:
            times = dict(earlier)
            times[spends[0]] = times.get(spends[0], 0) + 1
            spends, earlier = spends[1:], tuple(times.items())
        return Activation(self.side, self.number, spends, earlier, self.logged)

    def belongs_to(self, who: Who) -> bool:
        return self.side is who.side and self.number == who.number

    def tally(self, who: Who) -> list[tuple[Spent, int]]:
        """The character's spends, each with how many it stands for."""
        number, side = who.number, who.side
        latest = [(spent, 1) for spent in self.spends if spent.number == number and spent.side is side]
        return [each for each in self.earlier if each[0].who == who] + latest if self.earlier else latest

    def count(self, who: Who, spend: AnySpend) -> int:
        if not self.spends:  # As in most activations.
            return 0
        return sum(times for spent, times in self.tally(who) if spent.spend == spend)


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
    """A character has spent, been ticked or been eliminated."""
    rerolled: frozenset[Side] = frozenset()
    initiative: Initiative | None = None
    activated: frozenset[Who] = frozenset()
    """The characters who have been seen in an activation of their own."""
    behind: bool = False
    """One of them has been seen in a second, so the players are in a later turn than this."""
    opening_spends: tuple[Spent, ...] = ()
    """Those that a scenario places before the first activation, each once."""
    past_opening: bool = False
    """Something has happened that does only in an activation, so a roll or a reroll opens the next turn."""
    gone: frozenset[Who] = frozenset()
    """Those who have a tick. It is kept while activations are not tracked too, since that may change."""
    acting: Who | None = None
    """The last to have begun an activation of its own."""
    interrupted: Activation | None = None
    """That character's activation, while another has come between and it may still resume."""


class State(Value, frozen=True):
    setup: Setup
    sides: Both[SideState]
    turn: Turn = Turn()
    activation: Activation = Activation()
    result: MatchEnded | None = None
    worths_entered: tuple[tuple[Objective, int], ...] = ()
    """What the players have said in this match that objectives pay."""

    def points(self, side: Side) -> int:
        return self.sides[side].points

    @property
    def keeps_score(self) -> bool:
        return self.sides.a.score is not None

    def tally(self, side: Side) -> int:
        """What counts as the side's result: its score if one is kept, and otherwise its points."""
        side_state = self.sides[side]
        return side_state.points if side_state.score is None else side_state.score

    def is_eliminated(self, who: Who) -> bool:
        return who.number in self.sides[who.side].eliminated

    def is_acting(self, who: Who) -> bool:
        """By the ticks."""
        return self.setup.activations and who == self.turn.acting and not self.result

    def to_go(self, side: Side) -> list[Who]:
        """Those who are still to activate in this turn."""
        standing = (who for who in self.setup.members(side) if not self.is_eliminated(who))
        return [who for who in standing if who not in self.turn.gone]

    def activation_for(self, who: Who) -> Activation:
        """The one whose bonuses the character holds. A ticked one keeps its own through an interruption."""
        interrupted = self.turn.interrupted
        if self.setup.activations and interrupted and interrupted.belongs_to(who):
            return interrupted
        return self.activation

    def wounds(self, who: Who) -> int:
        return self.sides[who.side].wounds[who.number - 1]

    def health(self, who: Who) -> int:
        """The rows left, counting the one the character stands on."""
        return self.setup.character(who).health_rows - self.wounds(who)

    def movement(self, who: Who) -> int | None:
        """Movement with what was bought in this activation, if the health row and its stat are known."""
        stats = self.setup.character(who).movement
        if not (self.setup.wounds and stats):
            return None
        return stats[self.wounds(who)] + self.activation_for(who).count(who, Spend.MOVE)


def opening_state(setup: Setup, keeps_score: bool = False) -> State:
    def side_state(team: Team) -> SideState:
        return SideState(team.starting_points, (0,) * len(team.roster), score=0 if keeps_score else None)

    return State(setup, Both(side_state(setup.teams.a), side_state(setup.teams.b)))


class Ruling(NamedTuple):
    """The events a command would cause, and every check against it in the order they run.

    The events are worked out even when a check fails, because players may allow the command anyway.
    """

    events: Events
    objections: Sequence[Refusal] = ()


NOT_APPLICABLE = Ruling((), [Refusal(Code.NOT_APPLICABLE)])
ELIMINATED = Ruling((), [Refusal(Code.ELIMINATED)])


def pool_objections(state: State, change: PointsChanged) -> list[Refusal]:
    total = state.points(change.side) + change.points
    if total < 0:
        return [Refusal(Code.NOT_ENOUGH_POINTS, -change.points)]
    if total > MAX_POINTS:
        return [Refusal(Code.POOL_FULL, MAX_POINTS)]
    return []
