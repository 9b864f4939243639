"""A character's spends: move, counterattack, heal and skill."""

from collections.abc import Iterator

from vptracker.rules.commands import Buy
from vptracker.rules.events import Spent
from vptracker.rules.flow import answers_counterattack, place_spend
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Caps, Ruleset
from vptracker.rules.ruling import ELIMINATED, Ruling, pool_objections
from vptracker.rules.setup import Setup
from vptracker.rules.state import Activation, State
from vptracker.rules.words import REACTIONS, SKILLS, Mode, Role, Spend, Who


def buy(ruleset: Ruleset, state: State, command: Buy) -> Ruling:
    who, spend = command.who, command.spend
    price = ruleset.costs.of(spend)
    lead_in, activation = place_spend(state.activation, who, spend)
    spent = Spent(who.side, -price, who.number, spend, opens_half=spend is Spend.SKILL_PRIMARY)
    objections = [
        *(ELIMINATED.objections if state.is_eliminated(who) else ()),
        *_mode_and_role(state.setup, who, spend),
        *pool_objections(state, spent),
        *_own_conditions(state, activation, who, spend),
    ]
    cap = ruleset.caps.of(state.setup.character(who).role)
    if _counts(ruleset.caps, spend) and _used(ruleset.caps, activation, who) + price > cap:
        objections.append(Refusal(Code.CAP_REACHED, cap))
    return Ruling((*lead_in, spent), objections)


def spends_open_to(setup: Setup, who: Who) -> list[Spend]:
    return [spend for spend in Spend if not any(_mode_and_role(setup, who, spend))]


def allowance(ruleset: Ruleset, state: State, who: Who) -> tuple[int, int]:
    """What the character may still spend in this activation, and its cap."""
    cap = ruleset.caps.of(state.setup.character(who).role)
    return max(0, cap - _used(ruleset.caps, state.activation, who)), cap


def _counts(caps: Caps, spend: Spend) -> bool:
    return caps.count_reactions or spend not in REACTIONS


def _used(caps: Caps, activation: Activation, who: Who) -> int:
    if not activation.spends:
        return 0
    return -sum(spent.points * times for spent, times in activation.tally(who) if _counts(caps, spent.spend))


def _mode_and_role(setup: Setup, who: Who, spend: Spend) -> Iterator[Refusal]:
    if spend in SKILLS:
        if setup.mode is not Mode.STORY:
            yield Refusal(Code.STORY_ONLY)
        if setup.character(who).role is not Role.HERO:
            yield Refusal(Code.HEROES_ONLY)


def _own_conditions(state: State, activation: Activation, who: Who, spend: Spend) -> Iterator[Refusal]:
    if spend is Spend.COUNTER:
        if activation.count(who, Spend.HEAL):
            yield Refusal(Code.HEALED_CANNOT_COUNTER)
        if activation.count(who, Spend.COUNTER):
            yield Refusal(Code.ALREADY_COUNTERED)
    if spend in REACTIONS and answers_counterattack(activation, who):
        yield Refusal(Code.COUNTERATTACK_IS_FINAL, unsure=activation.number is None)
    if spend is Spend.HEAL:
        if activation.count(who, Spend.COUNTER):
            yield Refusal(Code.COUNTERED_CANNOT_HEAL)
        if state.setup.wounds and not state.wounds(who):
            yield Refusal(Code.NOT_WOUNDED)
    if spend is Spend.SKILL_PRIMARY and state.sides[who.side].open_halves:
        yield Refusal(Code.PRIMARY_HALF_BOUGHT)
