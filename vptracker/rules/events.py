"""What happened, with its amounts.

Saves hold these by tag and field name: add new ones, but never rename or reinterpret one.
"""

from typing import Annotated

from msgspec import Meta

from vptracker.rules.limits import Amount, Bonus, Die, Name, Number, Reason
from vptracker.rules.refusals import Code
from vptracker.rules.words import Award, Both, Objective, Side, Spend, Value, Who


class _Event(Value, frozen=True, tag_field="event", omit_defaults=True):
    pass


class TurnBegan(_Event, frozen=True, tag="turn-began"):
    pass


class ActivationBegan(_Event, frozen=True, tag="activation-began"):
    pass


class ActivationClaimed(_Event, frozen=True, tag="activation-claimed"):
    """A spend has shown whose activation this is."""

    side: Side
    number: Number | None = None


class Overridden(_Event, frozen=True, tag="overridden"):
    """The players allowed the rest of the entry against these checks."""

    codes: Annotated[tuple[Code, ...], Meta(max_length=len(Code))]


class SpendMoved(_Event, frozen=True, tag="spend-moved"):
    """The latest spend turned out to be the first of a new activation."""

    who: Who


class Wounded(_Event, frozen=True, tag="wounded"):
    who: Who


class Eliminated(_Event, frozen=True, tag="eliminated"):
    who: Who


class Reinforced(_Event, frozen=True, tag="reinforced"):
    who: Who


class InitiativeRolled(_Event, frozen=True, tag="initiative-rolled"):
    """The dice as they now lie: after a paid reroll, the opponent's is the one it had before."""

    dice: Both[Die]
    bonuses: Both[Bonus]


class MatchEnded(_Event, frozen=True, tag="match-ended"):
    winner: Side | None


class PointsChanged(_Event, frozen=True):
    """The base of every event that changes a pool. A payment's points are negative."""

    side: Side
    points: Amount


class Spent(PointsChanged, frozen=True, tag="spent"):
    number: Number
    spend: Spend
    opens_half: bool = False

    @property
    def who(self) -> Who:
        return Who(self.side, self.number)


class Rerolled(PointsChanged, frozen=True, tag="rerolled"):
    pass


class Awarded(PointsChanged, frozen=True, tag="awarded"):
    award: Award


class ObjectiveCompleted(PointsChanged, frozen=True, tag="objective-completed"):
    objective: Objective


class CrateOpened(PointsChanged, frozen=True, tag="crate-opened"):
    pass


class ButtonPressed(PointsChanged, frozen=True, tag="button-pressed"):
    label: Name


class Adjusted(PointsChanged, frozen=True, tag="adjusted"):
    reason: Reason = ""


Event = (
    TurnBegan
    | ActivationBegan
    | ActivationClaimed
    | Overridden
    | SpendMoved
    | Wounded
    | Eliminated
    | Reinforced
    | InitiativeRolled
    | MatchEnded
    | Spent
    | Rerolled
    | Awarded
    | ObjectiveCompleted
    | CrateOpened
    | ButtonPressed
    | Adjusted
)
Events = tuple[Event, ...]
