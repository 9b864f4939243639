"""The initiative roll, and the paid reroll."""

from vptracker.rules.apply import apply_all
from vptracker.rules.commands import RollInitiative
from vptracker.rules.events import InitiativeRolled, Rerolled
from vptracker.rules.limits import DIE_FACES, MAX_FIGURE
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.ruling import NOT_APPLICABLE, Ruling, pool_objections
from vptracker.rules.state import State, Turn
from vptracker.rules.turns import new_turn
from vptracker.rules.vocabulary import Cost, Side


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
    if not all(1 <= dice[side] <= DIE_FACES and abs(bonuses[side]) <= MAX_FIGURE for side in Side):
        return NOT_APPLICABLE
    if not sides_to_roll(state.turn):
        return Ruling((), [Refusal(Code.INITIATIVE_SETTLED)])
    if (before := state.turn.initiative) and (side := before.rerolling):
        dice, bonuses = before.dice.replacing(side, dice[side]), before.bonuses
    return Ruling((InitiativeRolled(dice, bonuses),))
