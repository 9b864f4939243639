"""The figures that decide a match, turn by turn, as SVG: one drawing serves the window and the report."""

from bisect import bisect_left, bisect_right
from html import escape
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from vptracker.match.match import Match
from vptracker.rules import winner
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Both, Side
from vptracker.storage.record import shown_measure
from vptracker.text import results
from vptracker.text.translation import _

WIDTH, HEIGHT = 760, 250
_LEFT, _RIGHT_MARGIN, _TOP, _BOTTOM_MARGIN = 40, 44, 36, 28
_DASHES = Both("none", "8 5")  # The lines differ in more than colour.
_LABEL_GAP, _TYPE_SIZE = 34, 13


class Inks(NamedTuple):
    sides: Both[str]
    text: str
    grid: str


def chart(match: Match, inks: Inks, width: int = WIDTH, height: int = HEIGHT) -> str:
    """Its labels keep their size, which they would not if the wide chart were scaled down."""
    right, bottom, measure = width - _RIGHT_MARGIN, height - _BOTTOM_MARGIN, _measure(match)
    states = match.states[match.first_play : match.cursor + 1]
    highest = max(winner.deciding_number(state, side, measure) for state in states for side in Side)
    lines = min(6, max(2, (bottom - _TOP) // (2 * _TYPE_SIZE)))  # A low chart has room for fewer labels.
    stride = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if highest <= step * lines)
    ceiling = max(1, -(-highest // stride)) * stride

    # Every turn is as wide as the next, however few entries it has.
    turns = list(accumulate(map(turn_played, states), max))  # A new turn limit may set the count back.
    turn_width = (right - _LEFT) / turns[-1]

    def x(index: int) -> float:
        first, last = bisect_left(turns, turns[index]), bisect_right(turns, turns[index])
        return round(_LEFT + turn_width * (turns[index] - 1 + (index - first) / (last - first)), 1)

    def y(total: int) -> float:
        return round(bottom - (bottom - _TOP) * total / ceiling, 1)

    parts = [_label(width / 2, _TYPE_SIZE + 4, chart_title(match), inks.text, "middle")]
    for total in range(0, ceiling + 1, stride):
        parts.append(f'<path d="M{_LEFT} {y(total)}H{right}" stroke="{inks.grid}"/>')
        parts.append(_label(_LEFT - 8, y(total) + 4, total, inks.text, "end"))
    parts.append(_label(right + 40, height - 8, _("turn"), inks.text, "end"))
    # They are counted from the end, so that the last turn always has its label.
    for turn in reversed(range(turns[-1], 0, -ceil(_LABEL_GAP / turn_width))):
        begins = round(_LEFT + turn_width * (turn - 1), 1)
        parts.append(f'<path d="M{begins} {_TOP}V{bottom + 5}" stroke="{inks.grid}"/>')
        parts.append(_label(begins, height - 8, turn, inks.text, "middle"))
    for side in Side:
        totals = [winner.deciding_number(state, side, measure) for state in states]
        steps = (
            f"H{x(index)}V{y(now)}" for index, (was, now) in enumerate(pairwise(totals), 1) if now != was
        )
        parts.append(
            f'<path d="M{_LEFT} {y(totals[0])}{"".join(steps)}H{right}" fill="none" stroke-width="3" '
            f'stroke="{inks.sides[side]}" stroke-dasharray="{_DASHES[side]}"/>'
        )
        level, other = y(totals[-1]), y(winner.deciding_number(states[-1], side.enemy, measure))
        if abs(level - other) <= _TYPE_SIZE:  # Close totals would be written over each other.
            is_above = (level, side) < (other, side.enemy)
            level = (level + other) / 2 + (_TYPE_SIZE + 1) / (-2 if is_above else 2)
        parts.append(_label(right + 8, level + 4, totals[-1], inks.sides[side], "start"))
    return (
        f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(chart_title(match))}" '
        f'font-family="sans-serif" font-size="{_TYPE_SIZE}">{"".join(parts)}</svg>'
    )


def chart_title(match: Match) -> str:
    return _("{measure}, turn by turn").format(measure=results.measure_name(match, _measure(match)))


def _measure(match: Match) -> winner.Measure:
    shown = shown_measure(match.ruleset, match.entries, match.state)
    return shown or winner.running_measure(match.ruleset, match.state) or winner.Measure.SURVIVORS


def _label(x: float, y: float, text: object, ink: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}" text-anchor="{anchor}">{escape(str(text))}</text>'
