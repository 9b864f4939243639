"""The tables of past matches and of players."""

from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from vptracker.storage.errors import FileProblem, TooNew
from vptracker.text import names
from vptracker.text.records import PastMatch, PlayerRecord, Tally, breakdown
from vptracker.text.translation import _

T = TypeVar("T")


class TableRow(NamedTuple, Generic[T]):
    item: T
    cells: tuple[str, ...]
    order: tuple[Any, ...]
    """What each column is sorted by."""
    words: str = ""
    """What a filter searches."""

    def fits(self, wanted: list[str]) -> bool:
        return all(word in self.words for word in wanted)


class Listed(NamedTuple):
    """A file among the past matches: what is in it, or why that is unknown."""

    path: Path
    match: PastMatch | None
    problem: FileProblem | None = None


def search_words(typed: str) -> list[str]:
    """As with players' names, case and accents make no difference."""
    return [names.skeleton(word) for word in typed.split()]


def match_headings() -> list[str]:
    return [_("Date"), _("Players"), _("Mode"), _("Score"), _("Length"), _("Result"), _("Note")]


def match_row(listed: Listed) -> TableRow[Listed]:
    if (match := listed.match) is None:
        verdict = _("Needs a newer release") if isinstance(listed.problem, TooNew) else _("Damaged")
        name = names.one_line(listed.path.name)
        order = ((float("inf"), name), name, "", (0, 0), 0, verdict, "")  # They come first, to be noticed.
        return TableRow(listed, ("", name, "", "", "", verdict, ""), order, _searchable([name, verdict]))
    date, score = f"{match.started:%Y-%m-%d %H:%M}", (match.tally.a, match.tally.b)
    players = names.versus(match.setup)
    mode = f"{names.rules_name(match.rules)} · {names.term(match.setup.mode)}"
    outcome, note = match.outcome, names.one_line(match.note)
    return TableRow(
        listed,
        (date, players, mode, f"{score[0]} : {score[1]}", names.minutes(match.seconds), outcome, note),
        (match.order(), players.casefold(), mode, score, match.seconds, outcome.casefold(), note.casefold()),
        _searchable([date, players, mode, outcome, note, names.shown(match.rules)]),
    )


def player_row(player: PlayerRecord) -> TableRow[PlayerRecord]:
    return _tally_row(player, player.name, player.total)


def breakdown_rows(player: PlayerRecord | None) -> list[TableRow[str]]:
    return [_tally_row(what, what, tally) for what, tally in breakdown(player)] if player else []


def _tally_row(item: T, name: str, tally: Tally) -> TableRow[T]:
    figures = tally.figures
    return TableRow(item, (name, *map(str, figures)), (name.casefold(), *figures), _searchable([name]))


def _searchable(texts: list[str]) -> str:
    return " ".join(map(names.skeleton, texts))
