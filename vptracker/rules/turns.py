"""Turns, and what their start does to the pools where there is an income or a refill."""

from vptracker.rules.events import Events, Income, Refilled, TurnBegan
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.ruling import Ruling
from vptracker.rules.state import State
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
