"""When to suggest ending the match, and whom to propose as its winner."""

from vptracker.rules.bookkeeping import apply_all
from vptracker.rules.events import Adjusted, Mended, PointsChanged
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.words import Mode, Objective, Side

PRIMARY_OBJECTIVES = 2
"""What a side is after in Story mode."""


def wiped_out(state: State) -> list[Side]:
    return [side for side in Side if len(state.sides[side].eliminated) == len(state.setup.teams[side].roster)]


def story_completed(state: State) -> list[Side]:
    """The sides that have both of their primary objectives."""
    sides = Side if state.setup.mode is Mode.STORY else ()
    return [side for side in sides if state.sides[side].completed(Objective.PRIMARY) >= PRIMARY_OBJECTIVES]


def at_target(ruleset: Ruleset, state: State) -> list[Side]:
    """The sides that have reached the scenario's target score."""
    return [side for side in Side if 0 < ruleset.victory.points <= state.points(side)]


def past_turn_limit(state: State) -> bool:
    return state.setup.turn_limit is not None and state.turn.number > state.setup.turn_limit


def leader(state: State) -> Side | None:
    return None if state.points(Side.A) == state.points(Side.B) else max(Side, key=state.points)


def without_mend(state: State, mend: Mended) -> State:
    """The state with the totals that it had before this mend, which must be the latest entry."""
    for edit in mend.edits:
        gone = (Adjusted(each.side, -each.points) for each in edit.now if isinstance(each, PointsChanged))
        back = (Adjusted(each.side, each.points) for each in edit.was if isinstance(each, PointsChanged))
        state = apply_all(state, (*gone, *back))
    return state


def likely_winner(state: State) -> Side | None:
    """The side to propose, or None for a draw. The players have the last word."""
    contenders = _contenders(state)
    return leader(state) if len(contenders) > 1 else next(iter(contenders), None)


def has_likely_winner(ruleset: Ruleset, state: State) -> bool:
    """False where only the points could tell, and they don't decide."""
    return ruleset.victory.points_decide or len(_contenders(state)) < 2


def _contenders(state: State) -> list[Side]:
    standing = [side for side in Side if side not in wiped_out(state)]
    return [side for side in story_completed(state) if side in standing] or standing
