"""A turn's beginning: its points, and the initiative."""

from vptracker.rules.apply import apply_all
from vptracker.rules.commands import RollInitiative
from vptracker.rules.events import Events, Income, InitiativeRolled, Refilled, Rerolled, TurnBegan
from vptracker.rules.limits import DIE_FACES, MAX_POINTS, MAX_STAT
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.spends import Cost
from vptracker.rules.state import NOT_APPLICABLE, Ruling, State, Turn, pool_objections
from vptracker.rules.vocabulary import Side


def new_turn(ruleset: Ruleset, state: State, late: bool = False) -> Events:
    """The events with which every turn after the first begins."""
    rule, payments = ruleset.turn, list[Income | Refilled]()
    for side in Side if rule.changes_pools else ():
        pool, points = state.points(side), ruleset.points_each_turn(state.setup, side)
        if rule.refill_to is None:  # A full pool must not keep the turn from beginning.
            payments.append(Income(side, min(points, MAX_POINTS - pool)))
        else:
            payments.append(Refilled(side, points - pool, points))
    return (TurnBegan(late), *(payment for payment in payments if payment.points))


def next_turn(ruleset: Ruleset, state: State) -> Ruling:
    """After the last turn it only closes that one, so the final totals stand."""
    is_last = state.turn.number == state.setup.turn_limit
    return Ruling((TurnBegan(),) if is_last else new_turn(ruleset, state))


def turn_played(state: State) -> int:
    """The turn to record. "Next turn" after the last one only closes it, unless play then goes on."""
    limit, turn = state.setup.turn_limit, state.turn
    return limit if limit and turn.number == limit + 1 and not turn.under_way else turn.number


def reroll(ruleset: Ruleset, state: State, side: Side, same_turn: bool = False) -> Ruling:
    if not ruleset.offers(Cost.REROLL):
        return NOT_APPLICABLE
    lead_in = new_turn(ruleset, state) if state.turn.past_opening and not same_turn else ()
    state = apply_all(state, lead_in)
    turn, paid = state.turn, Rerolled(side, -ruleset.costs.reroll)
    objections = pool_objections(state, paid)
    if ruleset.checks.one_reroll and side in turn.rerolled:
        objections.append(Refusal(Code.REROLL_USED))
    if ruleset.checks.one_reroll and side.enemy in turn.rerolled:
        objections.append(Refusal(Code.OPPONENT_REROLLED))
    if turn.initiative and turn.initiative.winner is not side.enemy:
        objections.append(Refusal(Code.DID_NOT_LOSE_INITIATIVE))
    return Ruling((*lead_in, paid), objections)


def sides_to_roll(turn: Turn) -> tuple[Side, ...]:
    """Whose dice this turn still waits for."""
    if turn.past_opening or (turn.initiative and turn.initiative.winner):
        return ()
    if turn.initiative and turn.initiative.rerolling:
        return (turn.initiative.rerolling,)
    return tuple(Side)


def who_may_reroll(ruleset: Ruleset, state: State) -> Side | None:
    """The side that has lost this turn's roll, if it can still pay for another."""
    turn = state.turn
    if turn.past_opening or state.result or not (turn.initiative and turn.initiative.winner):
        return None
    loser = turn.initiative.winner.enemy
    return None if reroll(ruleset, state, loser).objections else loser


def roll(state: State, command: RollInitiative) -> Ruling:
    dice, bonuses = command.dice, command.bonuses
    if not all(1 <= dice[side] <= DIE_FACES and abs(bonuses[side]) <= MAX_STAT for side in Side):
        return NOT_APPLICABLE
    if not sides_to_roll(state.turn):
        return Ruling((), [Refusal(Code.INITIATIVE_SETTLED)])
    if (before := state.turn.initiative) and (side := before.rerolling):
        dice, bonuses = before.dice.replacing(side, dice[side]), before.bonuses
    return Ruling((InitiativeRolled(dice, bonuses),))
