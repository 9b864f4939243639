"""A match's log as a table, and as CSV."""

import csv
import io
from collections.abc import Iterator

from vptracker.rules.events import Overridden, PointsChanged
from vptracker.rules.flow import turn_played
from vptracker.rules.match import Match
from vptracker.rules.words import Side
from vptracker.text import narration
from vptracker.text.names import side_name
from vptracker.text.translation import _

Row = list[str | int]


def header(match: Match) -> Row:
    sides = [side_name(match.setup, side) for side in Side]
    return [_("Entry"), _("Turn"), _("Minute"), _("Side"), _("Change"), _("Reason"), _("Override"), *sides]


def rows(match: Match) -> Iterator[Row]:
    """A row for each change of points, and one for each entry that has none."""
    for number, step in enumerate(match.steps(), 1):
        totals = {side: step.before.points(side) for side in Side}
        changes: list[PointsChanged | None] = [*step.entry.changes] or [None]
        for place, change in enumerate(changes):
            if change:
                totals[change.side] += change.points
            yield [
                number,
                turn_played(step.after),
                step.entry.seconds // 60,
                side_name(match.setup, change.side) if change else "",
                change.points if change else 0,
                narration.cause(change) if change and place else narration.account(step),
                _("yes") if step.entry.find(Overridden) else "",
                *totals.values(),
            ]


def delimiter_for(decimal_point: str) -> str:
    """Excel splits at semicolons wherever the comma is the decimal point."""
    return ";" if decimal_point == "," else ","


def as_csv(match: Match, delimiter: str = ",") -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_as_text, row) for row in (header(match), *rows(match)))
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads a legacy code page.


def _as_text(cell: str | int) -> str | int:
    """Keep a spreadsheet from taking players' text for a formula, a number or a date."""
    if isinstance(cell, int) or not cell:
        return cell
    looks_numeric = cell[0].isdigit() and not any(map(str.isalpha, cell))
    return f"'{cell}" if cell[0] in "=+-@＝＋－＠" or looks_numeric else cell
