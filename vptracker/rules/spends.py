"""What points can buy. The values are written to saves, so they never change."""

from enum import StrEnum

from msgspec import UNSET, UnsetType

from vptracker.rules.limits import Name, Points
from vptracker.rules.vocabulary import Role, Value


class Spend(StrEnum):
    """What a character can buy. The fifth spend, a reroll, belongs to no character."""

    MOVE = "move"
    COUNTER = "counter"
    HEAL = "heal"
    SKILL_SECONDARY = "skill-secondary"
    SKILL_PRIMARY = "skill-primary"


class Timing(StrEnum):
    OWN_ACTIVATION = "own_activation"
    TURN_START = "turn_start"
    ANY_TIME = "any_time"


class ScenarioSpend(Value, frozen=True):
    """Something more that a scenario lets a character buy."""

    label: Name
    price: Points
    role: Role | None = None
    when: Timing = Timing.OWN_ACTIVATION
    instead_of_activation: bool | UnsetType = UNSET

    @property
    def replaces_activation(self) -> bool:
        """Whether its buyer has gone for this turn. Rules from before that key know only Overwatch."""
        if self.instead_of_activation is UNSET:
            return self.label == "Overwatch" and self.when is Timing.TURN_START
        return self.instead_of_activation


AnySpend = Spend | ScenarioSpend


def is_opening(spend: AnySpend) -> bool:
    """Whether it is bought before the turn's first activation."""
    return isinstance(spend, ScenarioSpend) and spend.when is Timing.TURN_START


def replaces_activation(spend: AnySpend) -> bool:
    return isinstance(spend, ScenarioSpend) and spend.replaces_activation


class Cost(StrEnum):
    """All that the printed rules put a price on, by its key in house rules."""

    MOVE = "move"
    COUNTERATTACK = "counterattack"
    HEAL = "heal"
    REROLL = "reroll"
    SKILL_SECONDARY = "skill_secondary"
    SKILL_PRIMARY = "skill_primary"
    REINFORCEMENT = "reinforcement"


COST_OF = {
    Spend.MOVE: Cost.MOVE,
    Spend.COUNTER: Cost.COUNTERATTACK,
    Spend.HEAL: Cost.HEAL,
    Spend.SKILL_SECONDARY: Cost.SKILL_SECONDARY,
    Spend.SKILL_PRIMARY: Cost.SKILL_PRIMARY,
}
REACTIONS = frozenset({Spend.COUNTER, Spend.HEAL})
SKILLS = frozenset({Spend.SKILL_SECONDARY, Spend.SKILL_PRIMARY})
