"""A match in a few lines or figures: for a group chat and the console."""

from collections import Counter
from collections.abc import Callable

from vptracker.match.match import Match
from vptracker.rules import winner
from vptracker.rules.events import PointsChanged
from vptracker.rules.ruleset import tokens_for
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Side
from vptracker.rules.winner import Measure
from vptracker.storage.record import Record, is_typed, shown_measure
from vptracker.text import names, narration, results
from vptracker.text.translation import _, in_sentence, isolated, one_line


def how_it_went(match: Match, seconds: int) -> str:
    parts = [names.rules_name(match.ruleset.name), names.term(match.setup.mode)]
    if not is_typed(match.ruleset, match.entries):
        parts += [names.turn_name(turn_played(match.state)), names.minutes(seconds)]
    return " · ".join(parts)


def sides_and_numbers(match: Match) -> str:
    """Such as "Union (Anna) 5 : 0 Reich (Boris)"."""
    if (measure := shown_measure(match.ruleset, match.entries, match.state)) is None:
        return names.versus(match.setup)
    a, b = (names.side_and_player(match.setup, side) for side in Side)
    return f"{a} {' : '.join(map(str, winner.deciding_numbers(match.state, measure)))} {b}"


def result_text(record: Record) -> str:
    match = record.match
    lines = [
        " · ".join([_("Tannhäuser"), str(record.started.date())]),
        results.outcome(match),
        sides_and_numbers(match),
        how_it_went(match, record.seconds),
        isolated(one_line(match.note)),
    ]
    return "\n".join(filter(None, lines))


def ledger(match: Match, side: Side) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
    """What a side earned, and what it spent."""
    earned = by_cause(match, side, lambda each: max(0, each.points))
    return earned, by_cause(match, side, lambda each: max(0, -each.points))


def by_cause(match: Match, side: Side, amount: Callable[[PointsChanged], int]) -> list[tuple[str, int]]:
    """The largest comes first."""
    causes: Counter[str] = Counter()
    for event in (each for entry in match.entries[: match.cursor] for each in entry.changes):
        if event.side is side and amount(event):
            causes[narration.cause(event)] += amount(event)
    return [(cause, total) for cause, total in causes.most_common() if total]


def particulars(match: Match, seconds: int) -> str:
    setup = match.setup
    if is_typed(match.ruleset, match.entries):
        return how_it_went(match, seconds)
    turn = names.turn_name(turn_played(match.state), setup.turn_limit)
    points_name = [in_sentence(match.ruleset.points_name)] if match.ruleset.renames_points else []
    return " · ".join([*names.how_played(match.ruleset, setup), *points_name, turn, names.minutes(seconds)])


def as_text(match: Match, seconds: int) -> str:
    state, lines = match.state, [particulars(match, seconds)]
    if is_typed(match.ruleset, match.entries):
        lines.append(sides_and_numbers(match))
    for side in () if is_typed(match.ruleset, match.entries) else Side:
        faces = " + ".join(map(str, tokens_for(state.points(side), match.ruleset.tokens)))
        total = names.points(state.points(side)) + (f" ({faces})" if faces else "")
        lines.append(names.with_colon(names.side_and_player(state.setup, side), total))
    if state.keeps_score:
        lines.append(names.with_colon(results.measure_name(match, Measure.SCORE), narration.score(state)))
    if state.result or match.abandoned:
        lines.append(results.outcome(match))
    elif match.can_undo:
        lines.append(_("Last: {entry}").format(entry=narration.account(match.step(match.cursor - 1))))
    return "\n".join([*lines, *filter(None, [isolated(one_line(match.note))])])
