"""A match's log as rows, and CSV as the players' spreadsheet expects it."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.rules import events as ev
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Side
from vptracker.storage.record import is_typed
from vptracker.text import names, narration, results
from vptracker.text.translation import N_, _, one_line, without_isolates

Row = list[str | int]

# What a spreadsheet in any of our languages reads as part of a date, a time or a number.
_MONTHS = """
    january february march april may june july august september october november december
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    jänner märz mrz juni juli oktober dezember
    январь января февраль февраля марта апрель апреля май мая июнь июня июль июля августа
    сентябрь сентября октябрь октября ноябрь ноября декабрь декабря
""".split()  # noqa: SIM905
_MARKS = {"e", "е", "t", "z", "a", "am", "p", "pm", "г", "р", "руб"}
_TRUTHS = {"true", "false", "vrai", "faux", "wahr", "falsch", "истина", "ложь"}

_AHEAD_OF_THE_PLAY = (*ev.TURN_PAYMENTS, ev.Shortfall, ev.StartCorrected)
_KINDS: dict[type, str] = {
    ev.Adjusted: N_("Correction"),
    ev.Activated: N_("Activation"),
    ev.Wounded: N_("Wound"),
    ev.Treated: N_("Wound taken off"),
    ev.Eliminated: N_("Elimination"),
    ev.Reinforced: N_("Reinforcement"),
    ev.InitiativeRolled: N_("Initiative"),
    ev.TurnBegan: N_("Next turn"),
    ev.ActivationBegan: N_("Next activation"),
    ev.SpendMoved: N_("Next activation"),
    ev.MatchEnded: N_("Result"),
    ev.Mended: N_("Mend"),
    ev.Removed: N_("Mend"),
}


def csv_delimiter(decimal_point: str) -> str:
    """What Excel splits at: Windows has a setting for it, and elsewhere it follows from the decimal mark."""
    if sys.platform == "win32":
        import winreg

        with (
            suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
        ):
            if (separator := winreg.QueryValueEx(key, "sList")[0]) in (",", ";", "|", "\t"):
                return str(separator)
    return ";" if decimal_point == "," else ","  # A comma can't do both jobs.


def header(match: Match) -> Row:
    sides = [names.side_name(match.setup, side) for side in Side]
    return [_("Entry"), _("Turn"), _("Minute"), _("Side"), _("Change"), _("Reason"), _("Override"), *sides]


def rows(match: Match) -> Iterator[Row]:
    """A row for each change of points, and one for each entry that has none."""
    return (row for row, _details in _rows_with_details(match))


def _rows_with_details(match: Match) -> Iterator[tuple[Row, Row]]:
    typed = is_typed(match.ruleset, match.entries)
    for number, step in enumerate(match.steps(), 1):
        totals, headline = {side: step.before.points(side) for side in Side}, step.entry.headline
        changes: list[ev.PointsChanged | None] = [*step.entry.changes]
        is_allowed = step.entry.find(ev.Overridden) is not None
        # The row that tells the whole entry. An income, a refill or a shortfall has a row before it.
        main = next((each for each in changes if not isinstance(each, _AHEAD_OF_THE_PLAY)), None)
        if main is None:
            changes.insert(0 if isinstance(headline, ev.TurnBegan | ev.ModeSet) else len(changes), None)
        account = names.dotted(narration.account(step), *results.why_it_ended(match.ruleset, step))
        is_told = False
        for change in changes:
            if change:
                totals[change.side] += change.points
            is_main = change is main
            row: Row = [
                number,
                turn_played(step.after),
                step.entry.seconds // 60,
                names.side_name(match.setup, change.side) if change else "",
                change.points if change else 0,
                narration.cause(change) if change and not is_main else account,
                _("yes") if is_main and is_allowed else "",
                *totals.values(),
            ]
            if typed:  # Nobody counted its turns and minutes, and perhaps not its points.
                row[1] = row[2] = row[4] = ""
                row[-2:] = row[-2:] if match.ruleset.victory.points_decide else ["", ""]
            details = _details(step, change, is_main)
            if step.after.keeps_score:  # Only the row that tells the whole entry can change a score.
                is_told = is_told or is_main
                scores = (each.score or 0 for each in (step.after if is_told else step.before).sides)
                details += [ev.score_in(change) if change else 0, *scores]
            yield row, details


def _details(step: Step, change: ev.PointsChanged | None, is_main: bool) -> Row:
    """The player whose pool changed, or else whose character it was; that character; the kind of action."""
    setup, headline = step.after.setup, step.entry.headline
    who = ev.character_in(headline) if is_main else None
    side = change.side if change else who.side if who else None
    player = one_line(setup.teams[side].player) if side else ""
    kind = _kind(change if change and not is_main else headline)
    return [player, names.character_name(setup, who) if who else "", kind]


def _kind(event: ev.Event | ev.PointsChanged) -> str:
    if type(event) in _KINDS:
        return _(_KINDS[type(event)])
    return narration.cause(event) if isinstance(event, ev.PointsChanged) else _("Set-up")


def score_headings() -> Row:
    return [" ".join([_("Score"), side.upper()]) for side in Side]


def as_csv(match: Match, delimiter: str = ",") -> bytes:
    table = [[*header(match), _("Player"), _("Character"), _("Action")]]
    if match.state.keeps_score:
        table[0] += [_("Score change"), *score_headings()]
    table += ([*row, *details] for row, details in _rows_with_details(match))
    return encode([list(map(as_text_cell, row)) for row in table], delimiter)


def encode(table: list[Row], delimiter: str) -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(table)
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads a legacy code page.


def as_text_cell(cell: str | int) -> str | int:
    """Keep a spreadsheet from taking players' text for a formula, a number or a date."""
    if isinstance(cell, int) or not cell:
        return cell
    cell = without_isolates(cell) or " "
    words = re.findall(r"[^\W\d_]+", cell.casefold())
    looks_numeric = any(map(str.isdigit, cell)) and all(map(_can_be_in_a_number, words))
    is_constant = cell.casefold() in _TRUTHS or cell[0] == "#"
    return f"'{cell}" if cell[0] in "=+-@＝＋－＠" or looks_numeric or is_constant else cell


def _can_be_in_a_number(word: str) -> bool:
    return word in _MARKS or (len(word) >= 3 and any(month.startswith(word) for month in _MONTHS))
