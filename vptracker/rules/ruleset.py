"""Every number and switch that house rules may change. resources/rules.toml holds the printed values."""

from typing import Annotated

from msgspec import Meta

from vptracker.rules.limits import MAX_BUTTONS, MAX_FIGURE, MAX_SCENARIO_SPENDS, Amount, Name, Note, Points
from vptracker.rules.words import (
    COST_OF,
    REACTIONS,
    AnySpend,
    Cost,
    Difficulty,
    Objective,
    Role,
    ScenarioSpend,
    Spend,
    Value,
)

_PRINTED_POINTS_NAME = "Victory Points"

Face = Annotated[int, Meta(ge=1, le=MAX_FIGURE)]


class Caps(Value, frozen=True):
    hero: Points
    trooper: Points
    count_reactions: bool

    def of(self, role: Role) -> int:
        return self.hero if role is Role.HERO else self.trooper


class Costs(Value, frozen=True):
    move: Points
    counterattack: Points
    heal: Points
    reroll: Points
    skill_secondary: Points
    skill_primary: Points
    reinforcement: Points = 0

    def of(self, spend: Spend) -> int:
        price: int = getattr(self, COST_OF[spend])
        return price


class Awards(Value, frozen=True):
    all_heroes: Points
    trooper_pair: Points


class Level(Value, frozen=True):
    reinforcements: Points
    trooper_pairs: Points


class Levels(Value, frozen=True):
    easy: Level
    normal: Level
    hard: Level

    def of(self, difficulty: Difficulty) -> Level:
        level: Level = getattr(self, difficulty)
        return level


def most_for_lowest_token(highest: int) -> int:
    """Above this, the total just over one token can't be made of two."""
    return (highest + 1) // 2


class Tokens(Value, frozen=True):
    highest: Face
    lowest_in_combination: Face

    def __post_init__(self) -> None:
        if self.lowest_in_combination > most_for_lowest_token(self.highest):
            raise ValueError("lowest_in_combination is too high for highest")


class Button(Value, frozen=True):
    """A scenario's own way to earn points or, if they are negative, to pay them."""

    label: Name
    points: Amount


class EachTurn(Value, frozen=True):
    """What happens to both pools at the start of every turn after the first: one or the other."""

    income: Points = 0
    refill_to: Points | None = None

    def __post_init__(self) -> None:
        if self.income and self.refill_to is not None:
            raise ValueError("income and refill_to do not go together")

    @property
    def changes_pools(self) -> bool:
        return self.income > 0 or self.refill_to is not None


class Victory(Value, frozen=True):
    points: Points = 0
    """Reaching this suggests ending the match; 0 turns that off."""
    points_decide: bool = True
    """The side with more is proposed as the winner."""


class Worths(Value, frozen=True):
    """What objectives pay. The players are asked for any that is not stated."""

    primary: Points | None = None
    secondary: Points | None = None
    flag: Points | None = None
    position: Points | None = None

    @property
    def stated(self) -> dict[Objective, int]:
        return {each: worth for each in Objective if (worth := getattr(self, each)) is not None}


class Checks(Value, frozen=True):
    """The first edition's limits, each of which other rules may turn off."""

    caps: bool = True
    reactions: bool = True
    """The conditions on heals and counterattacks."""
    one_reroll: bool = True
    reinforcement_limit: bool = True
    troopers_only: bool = True


class Ruleset(Value, frozen=True):
    name: Name
    starting_points: Points
    caps: Caps
    costs: Costs
    awards: Awards
    difficulty: Levels
    tokens: Tokens
    buttons: Annotated[tuple[Button, ...], Meta(max_length=MAX_BUTTONS)] = ()
    activation_minutes: Points = 2
    """A silence this long ends an activation; 0 turns that off."""
    note: Note = ""
    """Shown at the top of the rules reference."""
    points_name: Name = _PRINTED_POINTS_NAME
    without: Annotated[tuple[Cost, ...], Meta(max_length=len(Cost))] = ()
    turn: EachTurn = EachTurn()
    victory: Victory = Victory()
    worths: Worths = Worths()
    checks: Checks = Checks()
    spends: Annotated[tuple[ScenarioSpend, ...], Meta(max_length=MAX_SCENARIO_SPENDS)] = ()

    @property
    def renames_points(self) -> bool:
        return self.points_name != _PRINTED_POINTS_NAME

    def offers(self, thing: AnySpend | Cost) -> bool:
        if isinstance(thing, ScenarioSpend):
            return thing in self.spends
        return (COST_OF[thing] if isinstance(thing, Spend) else thing) not in self.without

    def price(self, spend: AnySpend) -> int:
        return self.costs.of(spend) if isinstance(spend, Spend) else spend.price

    def has_conditions(self, spend: AnySpend) -> bool:
        """Whether the first edition's conditions on that spend hold."""
        return self.checks.reactions or spend not in REACTIONS
