"""How events change the state. Loading a match runs only this, so it never refuses or reads the ruleset."""

from collections.abc import Iterable

from msgspec.structs import replace

from vptracker.rules import events as ev
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.setup import Character
from vptracker.rules.spends import REACTIONS, Spend, is_opening, replaces_activation
from vptracker.rules.state import Activation, Initiative, State, Turn
from vptracker.rules.vocabulary import Objective, Role, Side, Who


def apply(state: State, event: ev.Event) -> State:
    state = _bookkeeping(state, event)
    if isinstance(event, ev.PointsChanged):
        side, own = event.side, state.sides[event.side]
        own = replace(own, points=pool_after(own.points, side, (event,)))
        if own.score is not None and ev.score_in(event):
            own = replace(own, score=score_after(own.score, side, (event,)))
        state = replace(state, sides=state.sides.replacing(side, own))
    return state


def pool_after(points: int, side: Side, events: Iterable[ev.Event]) -> int:
    """The one place where points are added up. The list of past matches needs no more of a match."""
    for event in events:
        if isinstance(event, ev.PointsChanged) and event.side is side:
            points += event.points
    return points


def score_after(score: int, side: Side, events: Iterable[ev.Event]) -> int:
    return score + sum(each.score for each in events if isinstance(each, ev.SCORING) and each.side is side)


def apply_all(state: State, events: Iterable[ev.Event]) -> State:
    for event in events:
        state = apply(state, event)
    return state


def _bookkeeping(state: State, event: ev.Event) -> State:
    """What an event does besides changing a pool or a score. The commonest come first."""
    turn = state.turn
    match event:
        case ev.Spent():
            return _spent(state, event)
        case ev.Adjusted() | ev.CrateOpened() | ev.Income() | ev.Refilled():
            return state
        case ev.ActivationClaimed():
            return _activation_claimed(state, event)
        case ev.ActivationBegan():
            return _activation_began(state, event)
        case ev.TurnBegan():
            return replace(state, turn=Turn(turn.number + 1), activation=Activation())
        case ev.Activated(who):
            return replace(
                state, turn=_acting(_under_way(turn), who), activation=Activation(who.side, who.number)
            )
        case ev.ActivationLapsed():
            return replace(_past_resuming(state), activation=Activation())
        case ev.ActivationResumed():
            return replace(
                _with_turn(state, interrupted=None), activation=turn.interrupted or state.activation
            )
        case ev.SpendMoved():
            return replace(state, activation=Activation(spends=state.activation.spends[-1:]))
        case ev.Wounded(who):
            return _with_wounds(_past_resuming(state), who, state.wounds(who) + 1)
        case ev.Treated(who):
            return _with_wounds(state, who, state.wounds(who) - 1)
        case ev.Eliminated(who):
            return _eliminated(state, who)
        case ev.Reinforced(who):
            return _reinforced(state, who)
        case ev.InitiativeRolled():
            return _with_turn(state, initiative=Initiative(event.dice, event.bonuses))
        case ev.Rerolled(side):
            initiative = replace(turn.initiative, rerolling=side) if turn.initiative else None
            return _with_turn(state, rerolled=turn.rerolled | {side}, initiative=initiative)
        case ev.Awarded(side):
            return _with_side(state, side, awards=(*state.sides[side].awards, event.award))
        case ev.ObjectiveCompleted():
            return _objective_completed(state, event)
        case ev.ButtonPressed(side):
            presses = dict(state.sides[side].presses)
            return _with_side(
                state, side, presses=tuple((presses | {event: presses.get(event, 0) + 1}).items())
            )
        case ev.MatchEnded():
            return replace(state, result=event)
        case ev.Joined(who, character):
            wounds = (*state.sides[who.side].wounds, 0)
            return _with_side(_with_character(state, who, character), who.side, wounds=wounds)
        case ev.StatsSet(who):
            character = Character(
                state.setup.character(who).name, event.role, event.movement, event.lowest_combat
            )
            # The wounds are set again, because the character may now have fewer rows.
            return _with_wounds(_with_character(state, who, character), who, state.wounds(who))
        case ev.WoundsTracked():
            return _with_setup(state, wounds=event.on)
        case ev.ActivationsTracked():
            return _with_setup(_with_turn(state, interrupted=None), activations=event.on)
        case ev.TurnLimitSet():
            return _with_setup(state, turn_limit=event.turns)
        case ev.NumbersSet(side, each_turn, to_win):
            return _with_team(state, side, points_each_turn=each_turn, score_to_win=to_win)
        case ev.ModeSet():
            return _mode_set(state, event)
        case ev.StartCorrected(side):
            start = state.setup.teams[side].starting_points + event.points
            return _with_team(state, side, starting_points=min(max(start, 0), MAX_POINTS))
    return state


def _under_way(turn: Turn) -> Turn:
    return turn if turn.past_opening else replace(turn, under_way=True, past_opening=True)


def _activation_began(state: State, event: ev.ActivationBegan) -> State:
    if not (event.interrupts or state.setup.activations):
        state = _past_resuming(state)
    elif state.activation.number:
        state = _with_turn(state, interrupted=state.activation)
    return replace(state, activation=Activation(logged=event.logged))


def _acting(turn: Turn, who: Who) -> Turn:
    activated, gone = turn.activated | {who}, turn.gone | {who}
    return replace(turn, activated=activated, gone=gone, acting=who, interrupted=None)


def _past_resuming(state: State) -> State:
    """Without ticks, any sign that play has gone on ends an interrupted activation for good."""
    if state.turn.interrupted is None or state.setup.activations:
        return state
    return _with_turn(state, interrupted=None)


def _activation_claimed(state: State, event: ev.ActivationClaimed) -> State:
    turn, activation = state.turn, replace(state.activation, side=event.side, number=event.number)
    if event.number:
        who = Who(event.side, event.number)
        turn = replace(_acting(turn, who), behind=turn.behind or who in turn.activated)
    return replace(state, turn=turn, activation=activation)


def _spent(state: State, event: ev.Spent) -> State:
    if replaces_activation(event.spend):
        state = _with_turn(state, gone=state.turn.gone | {event.who})
    if event.spend in REACTIONS:
        state = _past_resuming(state)
    if is_opening(event.spend):
        return _spent_on_opening(state, event)
    if event.spend is Spend.HEAL and state.wounds(event.who):
        state = _with_wounds(state, event.who, state.wounds(event.who) - 1)
    if event.opens_half:
        state = _with_side(state, event.side, open_halves=state.sides[event.side].open_halves + 1)
    return replace(state, turn=_under_way(state.turn), activation=state.activation.adding(event))


def _spent_on_opening(state: State, event: ev.Spent) -> State:
    """It is in no activation. If this turn has had one, the players must be in the next."""
    turn = state.turn
    spends = tuple(dict.fromkeys([*turn.opening_spends, event]))
    return _with_turn(state, under_way=True, opening_spends=spends, behind=turn.behind or turn.past_opening)


def _eliminated(state: State, who: Who) -> State:
    was_acting, own = who == state.turn.acting, state.sides[who.side]
    state = _with_turn(state, acting=None, interrupted=None) if was_acting else _past_resuming(state)
    state = replace(state, turn=_under_way(state.turn))
    lost = own.troopers_lost + (state.setup.character(who).role is Role.TROOPER)
    return _with_side(state, who.side, eliminated=own.eliminated | {who.number}, troopers_lost=lost)


def _reinforced(state: State, who: Who) -> State:
    own, state = state.sides[who.side], _with_wounds(_with_turn(state, gone=state.turn.gone - {who}), who, 0)
    used = own.reinforcements_used + 1
    return _with_side(state, who.side, eliminated=own.eliminated - {who.number}, reinforcements_used=used)


def _objective_completed(state: State, event: ev.ObjectiveCompleted) -> State:
    side_state = state.sides[event.side]
    open_halves = max(0, side_state.open_halves - (event.objective is Objective.PRIMARY))
    objectives = tuple(side_state.completed(kind) + (kind is event.objective) for kind in Objective)
    if event.sets_worth:
        worths = dict(state.worths_entered) | {event.objective: event.points + event.score}
        state = replace(state, worths_entered=tuple(worths.items()))
    return _with_side(state, event.side, open_halves=open_halves, objectives=objectives)


def _mode_set(state: State, event: ev.ModeSet) -> State:
    for side in Side:
        state = _with_side(state, side, score=(state.sides[side].score or 0) if event.keeps_score else None)
    return _with_setup(state, mode=event.mode, difficulty=event.difficulty, turn_limit=event.turn_limit)


def _with_side(state: State, side: Side, **changes: object) -> State:
    return replace(state, sides=state.sides.replacing(side, replace(state.sides[side], **changes)))


def _with_wounds(state: State, who: Who, wounds: int) -> State:
    everyone = list(state.sides[who.side].wounds)
    everyone[who.number - 1] = min(max(wounds, 0), state.setup.character(who).health_rows - 1)
    return _with_side(state, who.side, wounds=tuple(everyone))


def _with_turn(state: State, **changes: object) -> State:
    return replace(state, turn=replace(state.turn, **changes))


def _with_team(state: State, side: Side, **changes: object) -> State:
    teams = state.setup.teams
    return _with_setup(state, teams=teams.replacing(side, replace(teams[side], **changes)))


def _with_character(state: State, who: Who, character: Character) -> State:
    roster = state.setup.teams[who.side].roster
    return _with_team(state, who.side, roster=(*roster[: who.number - 1], character, *roster[who.number :]))


def _with_setup(state: State, **changes: object) -> State:
    return replace(state, setup=replace(state.setup, **changes))
