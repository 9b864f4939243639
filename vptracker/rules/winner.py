"""Who has won and why. Every place that proposes a winner or shows a result asks here."""

from enum import Enum, StrEnum, auto

from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Both, Mode, Objective, Side, Value

PRIMARY_OBJECTIVES = 2
"""What a side is after in Story mode."""


class WinReason(StrEnum):
    """In the order in which they are tried. Scripts read these words."""

    TARGET = "target"
    ELIMINATED = "eliminated"
    OBJECTIVES = "objectives"
    TIME = "time"
    SCORE = "score"
    POINTS = "points"
    AGREED = "agreed"


class Measure(Enum):
    """What the numbers of a result count."""

    SCORE = auto()
    SURVIVORS = auto()
    OBJECTIVES = auto()
    POINTS = auto()


class Result(Value, frozen=True):
    winner: Side | None
    """None is a draw."""
    reason: WinReason
    measure: Measure | None = None
    deciding_numbers: Both[int] | None = None
    """Those that decided it. There are none if time did, or the players' word."""
    score_name: str = ""


def claims(ruleset: Ruleset, state: State) -> dict[WinReason, list[Side]]:
    """The sides that each reason fits."""
    limit, measure = state.setup.turn_limit, running_measure(ruleset, state)

    def fitting(side: Side) -> dict[WinReason, bool]:
        has_points = 0 < ruleset.points_to_win(state.setup, side) <= state.points(side)
        has_objectives = deciding_number(state, side, Measure.OBJECTIVES) >= PRIMARY_OBJECTIVES
        return {
            WinReason.TARGET: has_score_to_win(ruleset, state, side) or has_points,
            WinReason.ELIMINATED: not deciding_number(state, side.enemy, Measure.SURVIVORS),
            WinReason.OBJECTIVES: has_objectives and ends_by_objectives(ruleset, state),
            WinReason.TIME: side is ruleset.victory.on_time and 0 < (limit or 0) <= state.turn.number,
            WinReason.SCORE: side is ahead(state) and measure is Measure.SCORE,
            WinReason.POINTS: side is ahead(state) and measure is Measure.POINTS,
        }

    fits = {side: fitting(side) for side in Side}
    return {reason: [side for side in Side if fits[side][reason]] for reason in fits[Side.A]}


def proposal(ruleset: Ruleset, state: State) -> Result | None:
    """None where nothing tells the sides apart, and no numbers are level. The players have the last word."""
    winner = next((sides[0] for sides in claims(ruleset, state).values() if len(sides) == 1), None)
    result = _result_for(ruleset, state, winner)
    return None if result.reason is WinReason.AGREED else result


def ending(ruleset: Ruleset, state: State) -> Result | None:
    """The proposal, if the match has come to an end. A mere lead is one only after the last turn."""
    result = proposal(ruleset, state)
    is_lead = result is not None and result.reason in (WinReason.SCORE, WinReason.POINTS)
    return None if is_lead and not past_turn_limit(state) else result


def result_of(ruleset: Ruleset, state: State) -> Result | None:
    """None until the match has ended."""
    return _result_for(ruleset, state, state.result.winner) if state.result else None


def deciding_number(state: State, side: Side, measure: Measure) -> int:
    match measure:
        case Measure.SCORE:
            return state.sides[side].score or 0
        case Measure.SURVIVORS:
            return len(state.setup.teams[side].roster) - len(state.sides[side].eliminated)
        case Measure.OBJECTIVES:
            return state.sides[side].completed(Objective.PRIMARY)
    return state.points(side)


def deciding_numbers(state: State, measure: Measure) -> Both[int]:
    return Both(*(deciding_number(state, side, measure) for side in Side))


def running_measure(ruleset: Ruleset, state: State) -> Measure | None:
    """What tells who leads while the match goes on, if anything does."""
    if state.keeps_score:
        return Measure.SCORE
    return Measure.POINTS if ruleset.victory.points_decide else None


def has_score_to_win(ruleset: Ruleset, state: State, side: Side) -> bool:
    return 0 < ruleset.score_to_win(state.setup, side) <= deciding_number(state, side, Measure.SCORE)


def ends_by_objectives(ruleset: Ruleset, state: State) -> bool:
    """As the first edition's Story mode does. Rules with a Story mode of their own say how that ends."""
    return state.setup.mode is Mode.STORY and all(each.mode is not Mode.STORY for each in ruleset.modes)


def past_turn_limit(state: State) -> bool:
    return state.setup.turn_limit is not None and state.turn.number > state.setup.turn_limit


def ahead(state: State) -> Side | None:
    """By the score where one is kept, and otherwise by the points."""
    return None if state.tally(Side.A) == state.tally(Side.B) else max(Side, key=state.tally)


def _result_for(ruleset: Ruleset, state: State, winner: Side | None) -> Result:
    reason = _reason_for(ruleset, state, winner)
    is_by_score = winner is not None and has_score_to_win(ruleset, state, winner)
    measure = {
        WinReason.TARGET: Measure.SCORE if is_by_score else Measure.POINTS,
        WinReason.ELIMINATED: Measure.SURVIVORS,
        WinReason.OBJECTIVES: Measure.OBJECTIVES,
        WinReason.SCORE: Measure.SCORE,
        WinReason.POINTS: Measure.POINTS,
    }.get(reason)
    score = ruleset.score_in(state.setup.mode)
    numbers = deciding_numbers(state, measure) if measure else None
    return Result(winner, reason, measure, numbers, score.name if score else "")


def _reason_for(ruleset: Ruleset, state: State, winner: Side | None) -> WinReason:
    if winner:
        fitting = (reason for reason, sides in claims(ruleset, state).items() if sides == [winner])
        return next(fitting, WinReason.AGREED)
    measure = running_measure(ruleset, state)
    if measure is None or ahead(state):
        return WinReason.AGREED
    return WinReason.SCORE if measure is Measure.SCORE else WinReason.POINTS
