"""How events change the state. Loading a match runs only this, so it never refuses or reads the ruleset."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from vptracker.rules import events as ev
from vptracker.rules.state import Activation, Initiative, State, Turn
from vptracker.rules.words import Objective, Role, Side, Spend, Who


def apply(state: State, event: ev.Event) -> State:
    return _BOOKKEEPERS[type(event)](state, event)


def apply_all(state: State, events: Iterable[ev.Event]) -> State:
    for event in events:
        state = apply(state, event)
    return state


def _with_side(state: State, side: Side, **changes: object) -> State:
    return replace(state, sides=state.sides.replacing(side, replace(state.sides[side], **changes)))


def _with_wounds(state: State, who: Who, wounds: int) -> State:
    everyone = list(state.sides[who.side].wounds)
    everyone[who.number - 1] = min(max(wounds, 0), state.setup.character(who).health_rows - 1)
    return _with_side(state, who.side, wounds=tuple(everyone))


def _under_way(turn: Turn) -> Turn:
    return turn if turn.under_way else replace(turn, under_way=True)


def _points_changed(state: State, event: ev.PointsChanged) -> State:
    standing = state.sides[event.side]
    changed = replace(standing, points=standing.points + event.points)
    return replace(state, sides=state.sides.replacing(event.side, changed))


def _turn_began(state: State, _: ev.TurnBegan) -> State:
    return replace(state, turn=Turn(state.turn.number + 1), activation=Activation())


def _activation_began(state: State, _: ev.ActivationBegan) -> State:
    return replace(state, activation=Activation())


def _activation_claimed(state: State, event: ev.ActivationClaimed) -> State:
    return replace(state, activation=Activation(event.side, event.number, state.activation.spends))


def _spend_moved(state: State, _: ev.SpendMoved) -> State:
    return replace(state, activation=Activation(spends=state.activation.spends[-1:]))


def _spent(state: State, event: ev.Spent) -> State:
    if event.spend is Spend.HEAL and state.wounds(event.who):
        state = _with_wounds(state, event.who, state.wounds(event.who) - 1)
    if event.opens_half:
        state = _with_side(state, event.side, open_halves=state.sides[event.side].open_halves + 1)
    activation = replace(state.activation, spends=(*state.activation.spends, event))
    return replace(_points_changed(state, event), activation=activation, turn=_under_way(state.turn))


def _rerolled(state: State, event: ev.Rerolled) -> State:
    turn = state.turn
    initiative = replace(turn.initiative, rerolling=event.side) if turn.initiative else None
    turn = replace(turn, rerolled=turn.rerolled | {event.side}, initiative=initiative)
    return replace(_points_changed(state, event), turn=turn)


def _initiative_rolled(state: State, event: ev.InitiativeRolled) -> State:
    return replace(state, turn=replace(state.turn, initiative=Initiative(event.dice, event.bonuses)))


def _wounded(state: State, event: ev.Wounded) -> State:
    return _with_wounds(state, event.who, state.wounds(event.who) + 1)


def _eliminated(state: State, event: ev.Eliminated) -> State:
    who, standing = event.who, state.sides[event.who.side]
    return _with_side(
        replace(state, turn=_under_way(state.turn)),
        who.side,
        eliminated=standing.eliminated | {who.number},
        troopers_lost=standing.troopers_lost + (state.setup.character(who).role is Role.TROOPER),
    )


def _reinforced(state: State, event: ev.Reinforced) -> State:
    who, standing = event.who, state.sides[event.who.side]
    return _with_side(
        _with_wounds(state, who, 0),
        who.side,
        eliminated=standing.eliminated - {who.number},
        reinforcements_used=standing.reinforcements_used + 1,
    )


def _awarded(state: State, event: ev.Awarded) -> State:
    awards = (*state.sides[event.side].awards, event.award)
    return _with_side(_points_changed(state, event), event.side, awards=awards)


def _objective_completed(state: State, event: ev.ObjectiveCompleted) -> State:
    open_halves = state.sides[event.side].open_halves
    if event.objective is Objective.PRIMARY and open_halves:
        state = _with_side(state, event.side, open_halves=open_halves - 1)
    return _points_changed(state, event)


_BOOKKEEPERS: dict[type[ev.Event], Callable[[State, Any], State]] = {
    ev.TurnBegan: _turn_began,
    ev.ActivationBegan: _activation_began,
    ev.ActivationClaimed: _activation_claimed,
    ev.Overridden: lambda state, _: state,
    ev.SpendMoved: _spend_moved,
    ev.Wounded: _wounded,
    ev.Eliminated: _eliminated,
    ev.Reinforced: _reinforced,
    ev.InitiativeRolled: _initiative_rolled,
    ev.MatchEnded: lambda state, event: replace(state, result=event),
    ev.Spent: _spent,
    ev.Rerolled: _rerolled,
    ev.Awarded: _awarded,
    ev.ObjectiveCompleted: _objective_completed,
    ev.CrateOpened: _points_changed,
    ev.ButtonPressed: _points_changed,
    ev.Adjusted: _points_changed,
}
