"""Every number and switch that house rules may change. resources/rules.toml holds the printed values."""

from typing import Annotated

from msgspec import Meta

from vptracker.rules.limits import MAX_BUTTONS, MAX_FIGURE, Amount, Name, Points
from vptracker.rules.words import Difficulty, Role, Spend, Value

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

    def of(self, spend: Spend) -> int:
        price: int = getattr(self, _COST_FIELDS[spend])
        return price


_COST_FIELDS = {
    Spend.MOVE: "move",
    Spend.COUNTER: "counterattack",
    Spend.HEAL: "heal",
    Spend.SKILL_SECONDARY: "skill_secondary",
    Spend.SKILL_PRIMARY: "skill_primary",
}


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
