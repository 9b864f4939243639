"""The tables of past matches and of players."""

from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from vptracker.club.past_matches import PastMatch
from vptracker.club.search import Findable, findable
from vptracker.club.standings import PlayerStanding, Tally, breakdown
from vptracker.storage.errors import FileProblem, TooNew
from vptracker.text import names, people
from vptracker.text.stored_names import one_line, shown_name
from vptracker.text.translation import _

T = TypeVar("T")


class TableRow(NamedTuple, Generic[T]):
    item: T
    cells: tuple[str, ...]
    order: tuple[Any, ...]
    """What each column is sorted by."""
    findable: Findable = Findable("")


class Listed(NamedTuple):
    """A file among the past matches: what is in it, or why that is unknown."""

    path: Path
    match: PastMatch | None
    problem: FileProblem | None = None


def match_headings() -> list[str]:
    return [_("Date"), _("Players"), _("Mode"), _("Score"), _("Length"), _("Result"), _("Note")]


def match_row(listed: Listed) -> TableRow[Listed]:
    if (match := listed.match) is None:
        verdict = _("Needs a newer release") if isinstance(listed.problem, TooNew) else _("Damaged")
        name = one_line(listed.path.name)
        by_name, blank, by_verdict = map(people.in_alphabet, (name, "", verdict))
        order = ((float("inf"), name), by_name, blank, (0, 0), 0, by_verdict, blank)  # First, to be noticed.
        return TableRow(listed, ("", name, "", "", "", verdict, ""), order, findable([name, verdict]))
    date, score = f"{match.started:%Y-%m-%d %H:%M}", tuple(match.figures or (0, 0))
    players = names.versus(match.setup)
    mode = f"{names.rules_name(match.rules)} · {names.term(match.setup.mode)}"
    outcome, note = match.outcome_and_reason, one_line(match.note)
    return TableRow(
        listed,
        (date, players, mode, match.figures_in_words, match.length_in_words, outcome, note),
        (
            match.order(),
            *map(people.in_alphabet, (players, mode)),
            score,
            match.seconds,
            *map(people.in_alphabet, (outcome, note)),
        ),
        findable(
            [date, players, names.term(match.setup.mode), outcome, note],
            [names.rules_name(match.rules), shown_name(match.rules)],
            match.players,
        ),
    )


def player_row(player: PlayerStanding) -> TableRow[PlayerStanding]:
    return _tally_row(player, player.name, player.total)


def breakdown_rows(player: PlayerStanding | None) -> list[TableRow[str]]:
    return [_tally_row(what, what, tally) for what, tally in breakdown(player)] if player else []


def _tally_row(item: T, name: str, tally: Tally) -> TableRow[T]:
    return TableRow(item, (name, *tally.cells), (people.in_alphabet(name), *tally.figures, tally.share))
