"""Wounds, eliminations with their bonuses, and reinforcements."""

from vptracker.rules import events as ev
from vptracker.rules.activations import answers_counterattack, place_attack
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Level, Ruleset
from vptracker.rules.spends import Cost
from vptracker.rules.state import ELIMINATED, NOT_APPLICABLE, Ruling, State, pool_objections
from vptracker.rules.vocabulary import Award, Role, Side, Who


def wound(ruleset: Ruleset, state: State, who: Who) -> Ruling:
    if not state.setup.wounds:
        return NOT_APPLICABLE
    if state.is_eliminated(who) or state.health(who) == 1:
        return _fall(ruleset, state, ev.Eliminated(who, by_wound=True))
    return Ruling((*place_attack(state.activation, who), ev.Wounded(who)))


def treat(state: State, who: Who) -> Ruling:
    if state.is_eliminated(who):
        return ELIMINATED
    return Ruling((ev.Treated(who),)) if state.setup.wounds and state.wounds(who) else NOT_APPLICABLE


def eliminate(ruleset: Ruleset, state: State, who: Who) -> Ruling:
    return _fall(ruleset, state, ev.Eliminated(who))


def _fall(ruleset: Ruleset, state: State, fall: ev.Eliminated) -> Ruling:
    who = fall.who
    if state.is_eliminated(who):
        return ELIMINATED
    events: ev.Events = (*place_attack(state.activation, who), fall)
    if answers_counterattack(state.activation, who):  # It fell in its own activation, which is over.
        events += (ev.ActivationBegan(),)
    events += _score_for(ruleset, state, who)
    if bonus := _bonus_for(ruleset, state, who):
        return Ruling((*events, bonus), pool_objections(state, bonus))
    return Ruling(events)


def _score_for(ruleset: Ruleset, state: State, fallen: Who) -> ev.Events:
    rules, earner = ruleset.score_in(state.setup.mode), fallen.side.enemy
    role, room = state.setup.character(fallen).role, MAX_POINTS - (state.sides[earner].score or 0)
    gain = min(rules.for_eliminating(role), room) if rules else 0
    return (ev.KillScored(earner, 0, role, gain),) if gain else ()


def reinforce(ruleset: Ruleset, state: State, who: Who, is_free: bool) -> Ruling:
    if not (state.is_eliminated(who) and ruleset.offers(Cost.REINFORCEMENT)):
        return NOT_APPLICABLE
    paid, objections = ev.ReinforcementPaid(who.side, 0 if is_free else -ruleset.costs.reinforcement), []
    if ruleset.checks.troopers_only and state.setup.character(who).role is not Role.TROOPER:
        objections.append(Refusal(Code.TROOPERS_ONLY))
    objections += pool_objections(state, paid)
    if ruleset.checks.reinforcement_limit and not reinforcements_left(ruleset, state, who.side):
        objections.append(Refusal(Code.NO_REINFORCEMENTS, _level(ruleset, state).reinforcements))
    return Ruling((ev.Reinforced(who), paid) if paid.points else (ev.Reinforced(who, is_free),), objections)


def reinforcements_left(ruleset: Ruleset, state: State, side: Side) -> int:
    return max(0, _level(ruleset, state).reinforcements - state.sides[side].reinforcements_used)


def troopers_to_bonus(ruleset: Ruleset, state: State, side: Side) -> int | None:
    """How many more enemy Troopers earn this side a bonus, if one is still within reach."""
    troopers = state.setup.members(side.enemy, Role.TROOPER)
    if not (troopers and _pair_pays(ruleset, state, side)):
        return None
    needed = 2 - state.sides[side.enemy].troopers_lost % 2
    standing = sum(not state.is_eliminated(who) for who in troopers)
    returning = (
        reinforcements_left(ruleset, state, side.enemy) if ruleset.checks.reinforcement_limit else needed
    )
    return needed if needed <= standing + returning * ruleset.offers(Cost.REINFORCEMENT) else None


def heroes_to_bonus(ruleset: Ruleset, state: State, side: Side) -> int | None:
    """How many more enemy Heroes earn this side a bonus, if it is still to be had."""
    if not ruleset.awards.all_heroes or Award.ALL_HEROES in state.sides[side].awards:
        return None
    return sum(not state.is_eliminated(who) for who in state.setup.members(side.enemy, Role.HERO)) or None


def _level(ruleset: Ruleset, state: State) -> Level:
    return ruleset.difficulty.of(state.setup.difficulty)


def _pair_pays(ruleset: Ruleset, state: State, side: Side) -> bool:
    paid = state.sides[side].awards.count(Award.TROOPER_PAIR)
    return ruleset.awards.trooper_pair > 0 and paid < _level(ruleset, state).trooper_pairs


def _bonus_for(ruleset: Ruleset, state: State, fallen: Who) -> ev.Awarded | None:
    earner = fallen.side.enemy
    if state.setup.character(fallen).role is Role.TROOPER:
        if state.sides[fallen.side].troopers_lost % 2 and _pair_pays(ruleset, state, earner):
            return ev.Awarded(earner, ruleset.awards.trooper_pair, Award.TROOPER_PAIR)
    elif ruleset.awards.all_heroes and Award.ALL_HEROES not in state.sides[earner].awards:
        heroes = state.setup.members(fallen.side, Role.HERO)
        if all(hero == fallen or state.is_eliminated(hero) for hero in heroes):
            return ev.Awarded(earner, ruleset.awards.all_heroes, Award.ALL_HEROES)
    return None
