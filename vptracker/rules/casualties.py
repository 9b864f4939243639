"""Wounds, eliminations with their bonuses, and reinforcements."""

from vptracker.rules.events import ActivationBegan, Awarded, Eliminated, Events, Reinforced, Wounded
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Level, Ruleset
from vptracker.rules.ruling import ELIMINATED, NOT_APPLICABLE, Ruling, pool_objections
from vptracker.rules.state import State
from vptracker.rules.words import Award, Role, Side, Who


def wound(ruleset: Ruleset, state: State, who: Who) -> Ruling:
    if not state.setup.wounds:
        return NOT_APPLICABLE
    if state.is_eliminated(who) or state.health(who) == 1:
        return eliminate(ruleset, state, who)
    return Ruling((Wounded(who),))


def eliminate(ruleset: Ruleset, state: State, who: Who) -> Ruling:
    if state.is_eliminated(who):
        return ELIMINATED
    events: Events = (Eliminated(who),)
    if state.activation.belongs_to(who):
        events += (ActivationBegan(),)
    if bonus := _bonus_for(ruleset, state, who):
        return Ruling((*events, bonus), pool_objections(state, bonus))
    return Ruling(events)


def reinforce(ruleset: Ruleset, state: State, who: Who) -> Ruling:
    if not state.is_eliminated(who):
        return NOT_APPLICABLE
    objections = []
    if state.setup.character(who).role is not Role.TROOPER:
        objections.append(Refusal(Code.TROOPERS_ONLY))
    if not reinforcements_left(ruleset, state, who.side):
        objections.append(Refusal(Code.NO_REINFORCEMENTS, _level(ruleset, state).reinforcements))
    return Ruling((Reinforced(who),), objections)


def reinforcements_left(ruleset: Ruleset, state: State, side: Side) -> int:
    return max(0, _level(ruleset, state).reinforcements - state.sides[side].reinforcements_used)


def troopers_to_bonus(ruleset: Ruleset, state: State, side: Side) -> int | None:
    """How many more enemy Troopers earn this side a bonus, if one is still within reach."""
    troopers = state.setup.members(side.enemy, Role.TROOPER)
    if not (troopers and _pair_pays(ruleset, state, side)):
        return None
    needed = 2 - state.sides[side.enemy].troopers_lost % 2
    standing = sum(not state.is_eliminated(who) for who in troopers)
    return needed if needed <= standing + reinforcements_left(ruleset, state, side.enemy) else None


def _level(ruleset: Ruleset, state: State) -> Level:
    return ruleset.difficulty.of(state.setup.difficulty)


def _pair_pays(ruleset: Ruleset, state: State, side: Side) -> bool:
    paid = state.sides[side].awards.count(Award.TROOPER_PAIR)
    return ruleset.awards.trooper_pair > 0 and paid < _level(ruleset, state).trooper_pairs


def _bonus_for(ruleset: Ruleset, state: State, fallen: Who) -> Awarded | None:
    earner = fallen.side.enemy
    if state.setup.character(fallen).role is Role.TROOPER:
        if state.sides[fallen.side].troopers_lost % 2 and _pair_pays(ruleset, state, earner):
            return Awarded(earner, ruleset.awards.trooper_pair, Award.TROOPER_PAIR)
    elif ruleset.awards.all_heroes and Award.ALL_HEROES not in state.sides[earner].awards:
        heroes = state.setup.members(fallen.side, Role.HERO)
        if all(hero == fallen or state.is_eliminated(hero) for hero in heroes):
            return Awarded(earner, ruleset.awards.all_heroes, Award.ALL_HEROES)
    return None
