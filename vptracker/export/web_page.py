"""A match as one self-contained web page."""

import re
from collections.abc import Iterable
from html import escape
from string import Template

from vptracker.bundled import resource
from vptracker.export import spreadsheet, summary
from vptracker.export.chart import Inks, chart
from vptracker.match.match import Match
from vptracker.rules.events import score_in
from vptracker.rules.vocabulary import Both, Side
from vptracker.rules.winner import Measure
from vptracker.storage.record import Record, is_typed
from vptracker.text import names, results
from vptracker.text.looks import SHADES, colours_of
from vptracker.text.translation import _, isolated, language, one_line, shown_name

_PHONE_WIDTH = 343  # A screen of 375 pixels, less the page's margins.
KEY_LINES = Both("━━", "╍╍")


def as_html(record: Record) -> bytes:
    match = record.match
    sides = Both(*(SHADES[each].ink_on_light for each in colours_of(match.setup)))
    inks = Inks(sides, text="#515967", grid="#dcdfe5")
    page = resource("report.html").read_text(encoding="utf-8")
    if is_typed(match.ruleset, match.entries):  # It has no chart, no spending and no log.
        page = re.sub("<main>.*</main>", "", page, flags=re.DOTALL)
    filled = Template(page).substitute(
        language=language(),
        title=escape(names.versus(match.setup)),
        result=escape(results.outcome(match)),
        particulars=escape(
            f"{record.started:{names.DATE_FORMAT}} · {summary.particulars(match, record.seconds)}"
        ),
        note=escape(isolated(one_line(match.note))),
        chart=chart(match, inks),
        narrow_chart=chart(match, inks, _PHONE_WIDTH),
        ledgers="".join(ledger_table(match, side, inks.sides[side]) for side in Side),
        log_title=escape(_("Log")),
        entry=_("Entry"),
        turn=_("Turn"),
        minute=_("Minute"),
        log_header=_row(spreadsheet.header(match), "th"),
        log="\n".join(map(_row, spreadsheet.rows(match))),
        footer=escape(_("Made with vptracker, an unofficial aid for Tannhäuser.")),
    )
    return filled.encode()


def ledger_table(match: Match, side: Side, ink: str) -> str:
    """Where one side earned and spent, in markup plain enough for Qt's rich text too."""
    earned, spent = summary.ledger(match, side)
    title = escape(f"{KEY_LINES[side]} {names.side_and_player(match.setup, side)}")
    rows = []
    if match.state.keeps_score:  # It is the result, so it comes first.
        rows.append(_row([results.measure_name(match, Measure.SCORE), match.state.tally(side)], "th"))
        rows += map(_row, summary.by_cause(match, side, score_in))
        rows.append(
            f'<tr><td colspan="2"><br><i>{escape(shown_name(match.ruleset.points_name))}</i></td></tr>'
        )
    rows.append(_row([_("Started with"), match.opening_setup.teams[side].starting_points], "th"))
    for heading, causes in ((_("Earned"), earned), (_("Spent"), spent)):
        rows += [_row([heading, sum(amount for _cause, amount in causes)], "th"), *map(_row, causes)]
    rows.append(_row([_("Final total"), match.state.points(side)], "th"))
    return f'<div><h2 style="color: {ink}">{title}</h2><table width="100%">{"".join(rows)}</table></div>'


def _row(cells: Iterable[str | int], tag: str = "td") -> str:
    def cell(value: str | int) -> str:
        return f'<{tag} align="{"right" if isinstance(value, int) else "left"}">{escape(str(value))}</{tag}>'

    return f"<tr>{''.join(map(cell, cells))}</tr>"
