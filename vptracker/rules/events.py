"""What happened, with its amounts.

Saves hold these by tag and field name: add new ones, but never rename or reinterpret one.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from vptracker.rules import limits
from vptracker.rules.refusals import Code
from vptracker.rules.setup import Character
from vptracker.rules.spends import AnySpend
from vptracker.rules.vocabulary import Award, Both, Difficulty, Mode, Objective, Role, Side, Value, Who


class _Event(Value, frozen=True, tag_field="event", omit_defaults=True):
    pass


class _CharacterEvent(_Event, frozen=True):
    who: Who


class TurnBegan(_Event, frozen=True, tag="turn-began"):
    late: bool = False
    """The players put it in ahead of the play that shares its entry. Otherwise that play opened it."""


class ActivationBegan(_Event, frozen=True, tag="activation-began"):
    logged: bool = False
    """The players pressed "Next activation", so this one never lapses."""
    interrupts: bool = False
    """Only a crate or an objective shows it, and that may have been entered late."""


class ActivationResumed(_Event, frozen=True, tag="activation-resumed"):
    """The character who was acting goes on, after an interruption."""


class Activated(_CharacterEvent, frozen=True, tag="activated"):
    """The character was ticked, or began its activation with a spend."""


class ActivationLapsed(_Event, frozen=True, tag="activation-lapsed"):
    """Nothing was entered for so long that the activation is taken to be over."""

    decisive: bool = False
    """The entry's spend would have been refused otherwise."""


class ActivationContinued(_Event, frozen=True, tag="activation-continued"):
    """The players said that the activation went on through a silence."""


class ActivationClaimed(_Event, frozen=True, tag="activation-claimed"):
    """An entry has shown whose activation this is."""

    side: Side
    number: limits.Number | None = None


class Overridden(_Event, frozen=True, tag="overridden"):
    """The players allowed the rest of the entry against these checks."""

    codes: Annotated[tuple[Code, ...], Meta(max_length=len(Code))]


class SpendMoved(_CharacterEvent, frozen=True, tag="spend-moved"):
    """The latest spend turned out to be the first of a new activation."""


class Wounded(_CharacterEvent, frozen=True, tag="wounded"):
    pass


class Eliminated(_CharacterEvent, frozen=True, tag="eliminated"):
    by_wound: bool = False
    """The players entered a wound, and it was one too many."""


class Treated(_CharacterEvent, frozen=True, tag="treated"):
    """A wound was taken off without paying."""


class Joined(_CharacterEvent, frozen=True, tag="joined"):
    character: Character


class StatsSet(_CharacterEvent, frozen=True, tag="figures-set"):
    role: Role
    movement: limits.Movement
    lowest_combat: limits.Stat | None


class WoundsTracked(_Event, frozen=True, tag="wounds-tracked"):
    on: bool


class ActivationsTracked(_Event, frozen=True, tag="activations-tracked"):
    on: bool


class ModeSet(_Event, frozen=True, tag="mode-set"):
    mode: Mode
    difficulty: Difficulty
    keeps_score: bool
    turn_limit: limits.TurnLimit | None


class TurnLimitSet(_Event, frozen=True, tag="turn-limit-set"):
    turns: limits.TurnLimit | None


class NumbersSet(_Event, frozen=True, tag="numbers-set"):
    """None goes back to the rules' own number."""

    side: Side
    points_each_turn: limits.Points | None
    score_to_win: limits.Points | None


class Reinforced(_CharacterEvent, frozen=True, tag="reinforced"):
    is_free: bool = False


class InitiativeRolled(_Event, frozen=True, tag="initiative-rolled"):
    """The dice as they now lie: after a paid reroll, the opponent's is the one it had before."""

    dice: Both[limits.Die]
    bonuses: Both[limits.Bonus]


class MatchEnded(_Event, frozen=True, tag="match-ended"):
    winner: Side | None


class PointsChanged(_Event, frozen=True):
    """The base of every event that changes a pool. A payment's points are negative."""

    side: Side
    points: limits.Amount


class Spent(PointsChanged, frozen=True, tag="spent"):
    number: limits.Number
    spend: AnySpend
    opens_half: bool = False

    @property
    def who(self) -> Who:
        return Who(self.side, self.number)


class Rerolled(PointsChanged, frozen=True, tag="rerolled"):
    pass


class ReinforcementPaid(PointsChanged, frozen=True, tag="reinforcement-paid"):
    pass


class Income(PointsChanged, frozen=True, tag="income"):
    pass


class Refilled(PointsChanged, frozen=True, tag="refilled"):
    """Its points are negative if the pool held more than it was set to."""

    total: limits.Points


TURN_PAYMENTS = (Income, Refilled)


class StartCorrected(PointsChanged, frozen=True, tag="start-corrected"):
    """The right mode begins with other points than the wrong one did."""


class Awarded(PointsChanged, frozen=True, tag="awarded"):
    award: Award


class ObjectiveCompleted(PointsChanged, frozen=True, tag="objective-completed"):
    objective: Objective
    score: limits.Points = 0
    sets_worth: bool = False


class CrateOpened(PointsChanged, frozen=True, tag="crate-opened"):
    pass


class ButtonPressed(PointsChanged, frozen=True, tag="button-pressed"):
    label: limits.Name
    score: limits.Amount = 0


class Adjusted(PointsChanged, frozen=True, tag="adjusted"):
    reason: limits.Reason = ""
    score: limits.Amount = 0


class KillScored(PointsChanged, frozen=True, tag="kill-scored"):
    """The rules' score counts eliminations."""

    role: Role
    score: limits.Points


SCORING = (ObjectiveCompleted, ButtonPressed, Adjusted, KillScored)
"""The events that can change a score too."""


class Shortfall(PointsChanged, frozen=True, tag="shortfall"):
    """After a mend the pool could not pay for the rest of the entry, and the players let it stand."""


PlayEvent = (
    TurnBegan
    | ActivationBegan
    | ActivationResumed
    | Activated
    | ActivationClaimed
    | ActivationLapsed
    | ActivationContinued
    | Overridden
    | SpendMoved
    | Wounded
    | Eliminated
    | Reinforced
    | Treated
    | Joined
    | StatsSet
    | WoundsTracked
    | ActivationsTracked
    | ModeSet
    | TurnLimitSet
    | NumbersSet
    | InitiativeRolled
    | MatchEnded
    | Spent
    | Rerolled
    | ReinforcementPaid
    | Income
    | Refilled
    | StartCorrected
    | Awarded
    | KillScored
    | ObjectiveCompleted
    | CrateOpened
    | ButtonPressed
    | Adjusted
    | Shortfall
)


class Removed(_Event, frozen=True, tag="removed"):
    """What a mend leaves in the place of an entry that it took out. It changes nothing."""

    was: PlayEvent
    """That entry's headline."""
    name: limits.OptionalName = ""
    """Its character's name, if the mend took that character off the roster."""


LineEvents = Annotated[tuple[PlayEvent | Removed, ...], Meta(min_length=1, max_length=limits.MAX_EVENTS)]


class Edit(Value, frozen=True):
    """One entry's events before a mend and after it."""

    index: limits.Index
    was: LineEvents
    now: LineEvents

    def gained(self, kind: type["Event"]) -> int:
        """How many more events of that kind the entry has. It is negative for fewer."""
        return sum(type(each) is kind for each in self.now) - sum(type(each) is kind for each in self.was)


class Mend(StrEnum):
    REMOVED = "removed"
    CHANGED = "changed"
    TURN_BEGUN = "turn-begun"
    TAKEN_BACK = "taken-back"
    INSERTED = "inserted"
    TURN_REMOVED = "turn-removed"


class Mended(_Event, frozen=True, tag="mended"):
    """The players mended the entry at `index`. The edits are to it, and to any that came out otherwise."""

    kind: Mend
    index: limits.Index
    edits: tuple[Edit, ...]
    takes_back: limits.Index | None = None
    """The place of the mend that this one takes back. Before format 4 it was not kept."""
    for_next: bool = False
    """It began a turn to pay for the next entry, and the two are one undo step."""

    @property
    def edit(self) -> Edit:
        """The one that the players asked for."""
        return next(edit for edit in self.edits if edit.index == self.index)

    @property
    def unpaid(self) -> list[Edit]:
        """The entries that it leaves shorter of points than they were."""

        def short(events: LineEvents) -> int:
            return sum(each.points for each in events if isinstance(each, Shortfall))

        return [edit for edit in self.edits if short(edit.now) > short(edit.was)]

    @property
    def first_unpaid_number(self) -> int:
        """As the log numbers that entry while this mend is not yet made."""
        return self.unpaid[0].index + (self.kind is not Mend.INSERTED)


Event = PlayEvent | Removed | Mended
Events = tuple[Event, ...]

SET_UP = (Joined, StatsSet, WoundsTracked, ActivationsTracked, ModeSet, TurnLimitSet, NumbersSet)
"""The events that change the set-up, and are no move in the game."""


def score_in(event: Event | PointsChanged) -> int:
    return event.score if isinstance(event, SCORING) else 0


def character_in(event: Event) -> Who | None:
    if isinstance(event, (_CharacterEvent, Spent)):
        return event.who
    if isinstance(event, ActivationClaimed) and event.number:
        return Who(event.side, event.number)
    return None
