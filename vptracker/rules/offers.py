"""Dry runs of `decide` for everything on the table, so that the window holds no rule."""

from collections.abc import Iterator
from functools import lru_cache

from vptracker.rules import commands as cmd
from vptracker.rules.decide import decide
from vptracker.rules.refusals import Refusal
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spending import spends_offered_to
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Cost, Side, Value


class Offer(Value, frozen=True):
    command: cmd.Command
    price: int | None
    """None where the command is not a spend."""
    refusal: Refusal | None

    @property
    def lit(self) -> bool:
        return self.refusal is None or self.refusal.unsure


def offers(ruleset: Ruleset, state: State) -> dict[cmd.Command, Offer]:
    found = {}
    for command, price in _price_list(ruleset, state.setup):
        outcome = decide(ruleset, state, command)
        found[command] = Offer(command, price, outcome if isinstance(outcome, Refusal) else None)
    return found


@lru_cache(maxsize=1)
def _price_list(ruleset: Ruleset, setup: Setup) -> list[tuple[cmd.Command, int | None]]:
    return [item for side in Side for item in _on_sale(ruleset, setup, side)]


def _on_sale(ruleset: Ruleset, setup: Setup, side: Side) -> Iterator[tuple[cmd.Command, int | None]]:
    for who in setup.members(side):
        for spend in spends_offered_to(ruleset, setup, who):
            yield cmd.Buy(who, spend), ruleset.price(spend)
        if setup.activations:
            yield cmd.Activate(who), None
        if setup.wounds:
            yield cmd.Wound(who), None
        yield cmd.Eliminate(who), None
        if ruleset.offers(Cost.REINFORCEMENT):
            yield cmd.Reinforce(who), ruleset.costs.reinforcement or None
    if ruleset.offers(Cost.REROLL):
        yield cmd.Reroll(side), ruleset.costs.reroll
    for button in ruleset.buttons_of(side, setup.mode).values():
        yield cmd.PressButton(side, button), -button.points if button.points < 0 else None
    yield cmd.Adjust(side, -1), None
    yield cmd.Adjust(side, 1), None
    if score := ruleset.score_in(setup.mode):
        yield cmd.Adjust(side, 0, score.name, -1), None
        yield cmd.Adjust(side, 0, score.name, 1), None
