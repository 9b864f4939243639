"""A character's spends: move, counterattack, heal, skill, and a scenario's own."""

from collections.abc import Iterator

from vptracker.rules.activations import answers_counterattack, has_already_gone, place_spend
from vptracker.rules.commands import Buy
from vptracker.rules.events import Spent
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Caps, Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spends import REACTIONS, SKILLS, AnySpend, ScenarioSpend, Spend, is_opening
from vptracker.rules.state import ELIMINATED, NOT_APPLICABLE, Activation, Ruling, State, pool_objections
from vptracker.rules.vocabulary import Mode, Role, Who


def buy(ruleset: Ruleset, state: State, command: Buy) -> Ruling:
    who, spend = command.who, command.spend
    if not ruleset.offers(spend):
        return NOT_APPLICABLE
    price = ruleset.price(spend)
    lead_in, activation = place_spend(state, who, spend)
    spent = Spent(who.side, -price, who.number, spend, opens_half=spend is Spend.SKILL_PRIMARY)
    objections = [
        *(ELIMINATED.objections if state.is_eliminated(who) else ()),
        *_mode_and_role(state.setup, who, spend),
        *pool_objections(state, spent),
        *([Refusal(Code.ALREADY_ACTIVATED)] if has_already_gone(state, who, spend) else ()),
        *(_own_conditions(state, activation, who, spend) if ruleset.has_conditions(spend) else ()),
    ]
    if spend is Spend.HEAL and state.setup.wounds and not state.wounds(who):
        objections.append(Refusal(Code.NOT_WOUNDED))
    cap = ruleset.caps.of(state.setup.character(who).role)
    is_capped = ruleset.checks.caps and _counts(ruleset.caps, spend)
    if is_capped and _used(ruleset.caps, activation, who) + price > cap:
        objections.append(Refusal(Code.CAP_REACHED, cap))
    return Ruling((*lead_in, spent), objections)


def spends_offered_to(ruleset: Ruleset, setup: Setup, who: Who) -> list[AnySpend]:
    return [spend for spend in spends_in_play(ruleset, setup) if not any(_mode_and_role(setup, who, spend))]


def spends_in_play(ruleset: Ruleset, setup: Setup) -> list[AnySpend]:
    """All that these rules offer in this mode, to one role or another."""
    printed = (spend for spend in Spend if spend not in SKILLS or setup.mode is Mode.STORY)
    return [*filter(ruleset.offers, printed), *ruleset.spends]


def allowance(ruleset: Ruleset, state: State, who: Who) -> tuple[int, int]:
    """What the character may still spend in this activation, and its cap."""
    cap = ruleset.caps.of(state.setup.character(who).role)
    return max(0, cap - _used(ruleset.caps, state.activation_for(who), who)), cap


def _counts(caps: Caps, spend: AnySpend) -> bool:
    return caps.count_reactions if spend in REACTIONS else not is_opening(spend)


def _used(caps: Caps, activation: Activation, who: Who) -> int:
    if not activation.spends:
        return 0
    return -sum(spent.points * times for spent, times in activation.tally(who) if _counts(caps, spent.spend))


def _mode_and_role(setup: Setup, who: Who, spend: AnySpend) -> Iterator[Refusal]:
    if isinstance(spend, ScenarioSpend):
        if spend.role not in (None, setup.character(who).role):
            yield Refusal(Code.HEROES_ONLY if spend.role is Role.HERO else Code.TROOPERS_ONLY)
    elif spend in SKILLS:
        if setup.mode is not Mode.STORY:
            yield Refusal(Code.STORY_ONLY)
        if setup.character(who).role is not Role.HERO:
            yield Refusal(Code.HEROES_ONLY)


def _own_conditions(state: State, activation: Activation, who: Who, spend: AnySpend) -> Iterator[Refusal]:
    if spend is Spend.COUNTER:
        if activation.count(who, Spend.HEAL):
            yield Refusal(Code.HEALED_CANNOT_COUNTER)
        if activation.count(who, Spend.COUNTER):
            yield Refusal(Code.ALREADY_COUNTERED)
    if spend in REACTIONS and answers_counterattack(activation, who):
        yield Refusal(Code.COUNTERATTACK_IS_FINAL, unsure=activation.number is None)
    if spend is Spend.HEAL and activation.count(who, Spend.COUNTER):
        yield Refusal(Code.COUNTERED_CANNOT_HEAL)
    if spend is Spend.SKILL_PRIMARY and state.sides[who.side].open_halves:
        yield Refusal(Code.PRIMARY_HALF_BOUGHT)
