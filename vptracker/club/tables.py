"""The tables of past matches and of players."""

from datetime import date
from enum import Enum
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from vptracker.club.past_matches import PastMatch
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
    words: str = ""
    """What a filter searches."""

    def fits(self, wanted: list[str]) -> bool:
        return all(word in self.words for word in wanted)


class Listed(NamedTuple):
    """A file among the past matches: what is in it, or why that is unknown."""

    path: Path
    match: PastMatch | None
    problem: FileProblem | None = None


class Period(Enum):
    TODAY = "today"
    THIS_YEAR = "this-year"
    ALL = "all"

    @property
    def label(self) -> str:
        return {Period.TODAY: _("Today"), Period.THIS_YEAR: _("This year"), Period.ALL: _("All")}[self]

    def holds(self, listed: Listed, today: date) -> bool:
        """A file that can't be read has no date, and stays listed so that it is noticed."""
        if self is Period.ALL or listed.match is None:
            return True
        return listed.match.is_since(today if self is Period.TODAY else today.replace(month=1, day=1))


def search_words(typed: str) -> list[str]:
    """As with players' names, case and accents make no difference."""
    return [people.comparison_key(word) for word in " ".join(people.with_joins(typed)[::2]).split()]


def match_headings() -> list[str]:
    return [_("Date"), _("Players"), _("Mode"), _("Score"), _("Length"), _("Result"), _("Note")]


def match_row(listed: Listed) -> TableRow[Listed]:
    if (match := listed.match) is None:
        verdict = _("Needs a newer release") if isinstance(listed.problem, TooNew) else _("Damaged")
        name = one_line(listed.path.name)
        by_name, blank, by_verdict = map(people.in_alphabet, (name, "", verdict))
        order = ((float("inf"), name), by_name, blank, (0, 0), 0, by_verdict, blank)  # First, to be noticed.
        return TableRow(listed, ("", name, "", "", "", verdict, ""), order, _searchable([name, verdict]))
    date, score = f"{match.started:%Y-%m-%d %H:%M}", tuple(match.figures or (0, 0))
    players = names.versus(match.setup)
    mode = f"{names.rules_name(match.rules)} · {names.term(match.setup.mode)}"
    outcome, note = match.outcome_and_reason, one_line(match.note)
    return TableRow(
        listed,
        (date, players, mode, match.figures_in_words, names.minutes(match.seconds), outcome, note),
        (
            match.order(),
            *map(people.in_alphabet, (players, mode)),
            score,
            match.seconds,
            *map(people.in_alphabet, (outcome, note)),
        ),
        _searchable([date, players, mode, outcome, note, shown_name(match.rules)]),
    )


def player_row(player: PlayerStanding) -> TableRow[PlayerStanding]:
    return _tally_row(player, player.name, player.total)


def breakdown_rows(player: PlayerStanding | None) -> list[TableRow[str]]:
    return [_tally_row(what, what, tally) for what, tally in breakdown(player)] if player else []


def _tally_row(item: T, name: str, tally: Tally) -> TableRow[T]:
    figures = tally.figures
    return TableRow(
        item, (name, *map(str, figures)), (people.in_alphabet(name), *figures), _searchable([name])
    )


def _searchable(texts: list[str]) -> str:
    return " ".join(map(people.comparison_key, texts))
