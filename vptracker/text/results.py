"""A result in words: who won, and why."""

from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.rules import winner
from vptracker.rules.events import MatchEnded
from vptracker.rules.ruleset import Ruleset, Score
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side
from vptracker.rules.winner import Measure, Result, WinReason
from vptracker.text import names
from vptracker.text.translation import _, in_sentence, ngettext


def headline(setup: Setup, result: Result) -> str:
    if result.winner is None:
        return _("Draw")
    return ngettext("{side} wins", "{side} win", **names.subject(setup, result.winner))


def why(result: Result) -> str:
    """Such as "5 standing to 0". The winner's figure comes first."""
    if result.reason is WinReason.TIME:
        return _("holding out until the last turn")
    if result.deciding_numbers is None:
        return _("as the players agreed")
    first = result.winner or Side.A
    won, lost = result.deciding_numbers[first], result.deciding_numbers[first.enemy]
    match result.measure:
        case Measure.SURVIVORS:
            words = _("{won} standing to {lost}")
        case Measure.OBJECTIVES:
            words = _("{won} primary objectives to {lost}")
        case Measure.POINTS:
            words = _("{won} to {lost} on points")
        case _ if result.score_name == Score().name:
            words = _("{won} to {lost} on the score")
        case _:
            words = _("{won} to {lost} on {name}")
    words = words.format(won=won, lost=lost, name=in_sentence(result.score_name))
    is_target = result.reason is WinReason.TARGET
    return _("{figures}, reaching the target").format(figures=words) if is_target else words


def sentence(setup: Setup, result: Result) -> str:
    """Such as "Mara wins, 5 standing to 0"."""
    return f"{headline(setup, result)}, {why(result)}"


def outcome(match: Match) -> str:
    """The sentence, or else why there is none."""
    if match.abandoned:
        return _("Abandoned")
    result = winner.result_of(match.ruleset, match.state)
    return sentence(match.setup, result) if result else _("In progress")


def why_it_ended(ruleset: Ruleset, step: Step) -> list[str]:
    """For the log: one note for the entry that ended the match, and none for any other."""
    result = winner.result_of(ruleset, step.after) if step.entry.find(MatchEnded) else None
    return [why(result)] if result else []


def reason_word(reason: WinReason) -> str:
    """For a spreadsheet's column."""
    return {
        WinReason.TARGET: _("target"),
        WinReason.ELIMINATED: _("eliminated"),
        WinReason.OBJECTIVES: _("objectives"),
        WinReason.TIME: _("time"),
        WinReason.SCORE: _("score"),
        WinReason.POINTS: _("points"),
        WinReason.AGREED: _("agreed"),
    }[reason]


def measure_name(match: Match, measure: Measure) -> str:
    score = match.ruleset.score_in(match.setup.mode)
    return {
        Measure.SCORE: in_sentence(score.name) if score else "",
        Measure.SURVIVORS: _("Still standing"),
        Measure.OBJECTIVES: _("Primary objectives"),
        Measure.POINTS: in_sentence(match.ruleset.points_name),
    }[measure]


def what_would_win(ruleset: Ruleset, state: State) -> str:
    """Empty unless a side has what it needs to win. It has no full stop."""
    setup, claims = state.setup, winner.claims(ruleset, state)
    decisive = [WinReason.TARGET, WinReason.ELIMINATED, WinReason.OBJECTIVES]
    decisive += [WinReason.TIME] * winner.past_turn_limit(state)
    reason = next((each for each in decisive if len(claims[each]) == 1), None)
    if reason is None:
        return _("Both sides have what they need to win") if any(map(claims.get, decisive)) else ""
    side = claims[reason][0].enemy if reason is WinReason.ELIMINATED else claims[reason][0]
    facts = names.subject(setup, side, points=names.points(ruleset.victory.points))
    match reason:
        case WinReason.ELIMINATED:
            return ngettext("{side} has nobody left", "{side} have nobody left", **facts)
        case WinReason.OBJECTIVES:
            return ngettext(
                "{side} has both primary objectives", "{side} have both primary objectives", **facts
            )
        case WinReason.TIME:
            return ngettext("{side} has held out to the end", "{side} have held out to the end", **facts)
        case _ if winner.has_score_to_win(ruleset, state, side):
            return ngettext("{side} has the score to win", "{side} have the score to win", **facts)
    return ngettext("{side} has reached {points}", "{side} have reached {points}", **facts)


def idle_on_time(ruleset: Ruleset, setup: Setup) -> str:
    """It is empty unless the rules name a side that wins on time, and the match has no last turn."""
    if (side := ruleset.victory.on_time) is None or setup.turn_limit:
        return ""
    sentence = _("Without a turn limit, on_time does nothing, and {side} keeps its target.")
    return sentence.format(side=names.side_name(setup, side))


def reason_to_end(ruleset: Ruleset, state: State) -> str:
    """As a sentence, if there is one."""
    if words := what_would_win(ruleset, state):
        return f"{words}."
    return _("The turn limit has passed.") if winner.past_turn_limit(state) else ""
