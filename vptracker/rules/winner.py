"""When to suggest ending the match, and whom to propose as its winner."""

from vptracker.rules.apply import apply_all
from vptracker.rules.events import Adjusted, Mended, PointsChanged, score_in
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Mode, Objective, Side

PRIMARY_OBJECTIVES = 2
"""What a side is after in Story mode."""


def wiped_out(state: State) -> list[Side]:
    return [side for side in Side if len(state.sides[side].eliminated) == len(state.setup.teams[side].roster)]


def ends_by_objectives(ruleset: Ruleset, state: State) -> bool:
    """As the first edition's Story mode does. Rules with a Story mode of their own say how that ends."""
    return state.setup.mode is Mode.STORY and all(each.mode is not Mode.STORY for each in ruleset.modes)


def story_completed(state: State) -> list[Side]:
    """The sides that have both of their primary objectives."""
    sides = Side if state.setup.mode is Mode.STORY else ()
    return [side for side in sides if state.sides[side].completed(Objective.PRIMARY) >= PRIMARY_OBJECTIVES]


def at_target(ruleset: Ruleset, state: State) -> list[Side]:
    """The sides that have as many points as the scenario's target."""
    return [side for side in Side if 0 < ruleset.victory.points <= state.points(side)]


def past_turn_limit(state: State) -> bool:
    return state.setup.turn_limit is not None and state.turn.number > state.setup.turn_limit


def at_score_target(ruleset: Ruleset, state: State) -> list[Side]:
    return [side for side in Side if 0 < ruleset.score_to_win(state.setup, side) <= state.tally(side)]


def ahead(state: State) -> Side | None:
    """By the score where one is kept, and otherwise by the points."""
    return None if state.tally(Side.A) == state.tally(Side.B) else max(Side, key=state.tally)


def without_mend(state: State, mend: Mended) -> State:
    """The state with the totals that it had before this mend, which must be the latest entry."""
    for edit in mend.edits:
        for events, sign in ((edit.now, -1), (edit.was, 1)):
            changes = (each for each in events if isinstance(each, PointsChanged))
            state = apply_all(
                state,
                (Adjusted(each.side, sign * each.points, score=sign * score_in(each)) for each in changes),
            )
    return state


def proposed_winner(ruleset: Ruleset, state: State) -> Side | None:
    """None proposes a draw. The players have the last word."""
    reached, contenders = at_score_target(ruleset, state), _contenders(state)
    if len(reached) == 1:  # The sides may need different scores.
        return reached[0]
    if len(contenders) > 1 or (state.keeps_score and ahead(state)):
        return ahead(state)
    return next(iter(contenders), None)


def has_proposed_winner(ruleset: Ruleset, state: State) -> bool:
    """False where only the points could tell, and they don't decide."""
    has_scored = state.keeps_score and any(map(state.tally, Side))
    return ruleset.victory.points_decide or has_scored or len(_contenders(state)) < 2


def _contenders(state: State) -> list[Side]:
    standing = [side for side in Side if side not in wiped_out(state)]
    return [side for side in story_completed(state) if side in standing] or standing
