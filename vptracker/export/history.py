"""Matches and players' records: for the console, for scripts, and for a spreadsheet."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from vptracker.club import standings
from vptracker.club.past_matches import PastMatch, match_in
from vptracker.export import spreadsheet
from vptracker.export.spreadsheet import Row, as_text_cell
from vptracker.rules.ruleset import tokens_for
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Side
from vptracker.storage import match_file
from vptracker.storage.record import Record
from vptracker.text import names, results
from vptracker.text.translation import _, isolated, one_line, shown_name, without_isolates

Part = Literal["matches", "players"]


def as_text(matches: Sequence[PastMatch], only: Part | None = None) -> str:
    lines = list(map(_in_one_line, matches)) or [_("No match has been played yet.")]
    rows: list[Sequence[str | int]] = [[_("Player"), *standings.cell_headings()]]
    records = standings.Standings(matches)
    for player in records.players:
        rows.append([isolated(player.name), *player.total.cells])
        rows += () if only else ([f"  {what}", *tally.cells] for what, tally in standings.breakdown(player))
    table = [*_aligned(rows), *filter(None, [standings.doubt_in_words(records.in_doubt)])]
    if only == "players":
        return "\n".join(table)
    return "\n".join([*lines, "", *table] if rows[1:] and not only else lines)


def _in_one_line(match: PastMatch) -> str:
    date, note = f"{match.started:{names.DATE_FORMAT}}", isolated(one_line(match.note))
    played = names.versus(match.setup), names.rules_name(match.rules), names.term(match.setup.mode)
    return names.dotted(
        date, *played, match.numbers_in_words, match.length_in_words, match.outcome_and_reason, note
    )


def _aligned(rows: list[Sequence[str | int]]) -> Iterator[str]:
    first, *others = (
        max(len(without_isolates(str(cell))) for cell in column) for column in zip(*rows, strict=True)
    )
    for name, *counts in rows:
        cells = (f"{cell:>{width}}" for cell, width in zip(counts, others, strict=True))
        yield "  ".join([f"{name}{' ' * (first - len(without_isolates(str(name))))}", *cells])


def as_data(matches: Sequence[PastMatch], only: Part | None = None) -> dict[str, object]:
    """For scripts: the same in every language."""
    records = standings.Standings(matches)
    players = [
        _tally_data(player.name, player.total)
        | {"sides": _tallies_data(player.by_side), "opponents": _tallies_data(player.against)}
        for player in records.players
    ]
    data: dict[str, object] = {
        "matches": list(map(_listed_data, matches)),
        "players": players,
        "sides": _tallies_data(records.sides),
    }
    return {only: data[only]} if only else data


def match_as_data(record: Record) -> dict[str, object]:
    """One match, for scripts."""
    match, listed = record.match, match_in(Path(), match_file.as_file(record))
    data, turn = _match_data(listed), turn_played(match.state) if listed.result else match.state.turn.number
    for side, points in zip(data["sides"], listed.points, strict=True):
        side["tokens"] = [] if listed.is_typed else tokens_for(points, match.ruleset.tokens)
    data |= {"points_name": match.ruleset.points_name, "entries": match.cursor}
    return {"turn": None if listed.is_typed else turn, **data}


def _listed_data(match: PastMatch) -> dict[str, object]:
    doubts = {"copy": match.is_copy, "in_doubt": match.in_doubt, "by_hand": match.is_typed}
    return {"file": match.file, "started": match.started.isoformat(), **doubts, **_match_data(match)}


def _match_data(match: PastMatch) -> dict[str, Any]:
    teams, points = match.setup.teams, match.known_points
    return {
        "mode": match.setup.mode,
        "difficulty": match.setup.difficulty,
        "rules": match.rules,
        "minutes": None if match.is_typed else match.seconds // 60,
        "ended": match.result is not None,
        "abandoned": match.abandoned,
        "winner": match.result.winner if match.result else None,
        "reason": match.result.reason if match.result else None,
        "note": match.note,
        "sides": [
            {
                "name": teams[side].name,
                "player": teams[side].player,
                "points": points[side] if points else None,
            }
            | ({"score": match.score[side]} if match.score else {})
            for side in Side
        ],
    }


def _tally_data(name: str, tally: standings.Tally) -> dict[str, object]:
    return {"name": name, "played": tally.played, **vars(tally)}


def _tallies_data(tallies: dict[str, standings.Tally]) -> list[dict[str, object]]:
    return [_tally_data(name, tally) for name, tally in tallies.items()]


def as_csv(matches: Sequence[PastMatch], delimiter: str = ",", only: Part | None = None) -> bytes:
    """A table of matches, an empty row, and a table of players. Alone, either is one that can be sorted."""
    if only == "players":
        rows: list[Row] = [
            [as_text_cell(each.name), *each.total.counts] for each in standings.Standings(matches).players
        ]
        return spreadsheet.encode([[_("Player"), *standings.tally_headings()], *rows], delimiter)
    each_side = [
        f"{heading} {side.upper()}" for side in Side for heading in (_("Side"), _("Player"), _("Points"))
    ]
    heading: Row = [_("Date"), _("Mode"), _("Rules"), _("Minutes"), *each_side, _("Result"), _("Note")]
    has_scores = any(match.score for match in matches)
    heading += [*spreadsheet.score_headings() * has_scores, _("Reason")]
    table = [heading, *(_match_row(match, has_scores) for match in matches)]
    return spreadsheet.encode(table if only else [*table, [], *_player_rows(matches)], delimiter)


def _match_row(match: PastMatch, has_scores: bool) -> Row:
    setup, points, result = match.setup, match.known_points, match.counted_result
    cells: Row = [
        names.term(setup.mode),
        shown_name(match.rules),
        "" if match.is_typed else match.seconds // 60,
    ]
    for side in Side:
        team, player = names.side_name(setup, side), one_line(setup.teams[side].player)
        cells += [team, player, points[side] if points else ""]
    cells += [match.outcome, one_line(match.note)]
    cells += [match.score[side] if match.score else "" for side in Side] * has_scores
    cells.append(results.reason_word(result.reason) if result else "")
    return [f"{match.started:{names.DATE_FORMAT}}", *map(as_text_cell, cells)]


def _player_rows(matches: Sequence[PastMatch]) -> Iterator[Row]:
    """Each player's whole record, then its parts, which name a side or an opponent."""
    yield [_("Player"), *standings.tally_headings(), _("Side"), _("Opponent")]
    for player in standings.Standings(matches).players:
        rows: list[Row] = [[player.name, *player.total.counts, "", ""]]
        rows += ([player.name, *tally.counts, shown_name(side), ""] for side, tally in player.by_side.items())
        rows += ([player.name, *tally.counts, "", name] for name, tally in player.against.items())
        yield from (list(map(as_text_cell, row)) for row in rows)
