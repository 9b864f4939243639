"""The list of past matches: its filter, its rows, and the line under them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import ClubHistory
from vptracker.club.standings import doubt_in_words
from vptracker.rules.vocabulary import Side
from vptracker.storage.files import FileProblem, TooNew
from vptracker.text import names, people
from vptracker.text.translation import _, ngettext, one_line, shown_name

_SHORTEST_FOR_RULES = 3
"""Nearly every match has "edition" in its rules, and one or two letters are the start of somebody's name."""

T = TypeVar("T")


class Findable(NamedTuple):
    """What the filter looks at in a row. Each word has a space before it, to mark its beginning."""

    words: str
    rules: str = ""
    persons: frozenset[str] = frozenset()


def findable(texts: Iterable[str], rules: Iterable[str] = (), players: Iterable[str] = ()) -> Findable:
    return Findable(_words_in(texts), _words_in(rules), frozenset(map(people.person, players)))


class Search:
    """A player's whole name finds only that player. Any other word finds the words that begin with it."""

    def __init__(self, typed: str, players: Iterable[str] = (), merges: Merges | None = None) -> None:
        self.typed = " ".join(one_line(typed).split())
        self._known, self._merges = set(map(people.person, players)), merges or Merges()
        self._persons: set[str] = set()
        self._beginnings: list[str] = []
        for part in people.with_joins(self.typed)[::2]:
            self._read(part.split())
        self._asks_for_rules = any(len(each) > _SHORTEST_FOR_RULES for each in self._beginnings)

    def finds(self, row: Findable) -> bool:
        words = row.words + row.rules if self._asks_for_rules else row.words
        return self._persons <= row.persons and all(each in words for each in self._beginnings)

    def one_player(self, matches: Sequence[PastMatch]) -> str | None:
        """The player whom the filter has picked out, if it is just one."""
        each_match = [set(map(people.person, each.players)) for each in matches]
        in_all = set.intersection(*each_match) if matches else set()
        begun = {person for person in in_all if any(each in f" {person}" for each in self._beginnings)}
        asked_for = begun | (in_all & self._persons)
        return asked_for.pop() if len(asked_for) == 1 else None

    def _read(self, words: list[str]) -> None:
        whole = people.person(" ".join(words))
        begins_a_name = any(each.startswith(whole) for each in self._known)
        is_unfinished_name = len(words) > 1 and whole not in self._known and begins_a_name
        while words:
            length = 0 if is_unfinished_name else self._take_name(words)
            self._beginnings += [] if length else [f" {people.comparison_key(words[0])}"]
            words = words[length or 1 :]

    def _take_name(self, words: list[str]) -> int:
        """Returns how many of the first words make a player's name, which may be none."""
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            for spellings in ([name], self._merges.counts_as(name)):
                if (persons := set(map(people.person, spellings))) <= self._known:
                    self._persons |= persons
                    return length
        return 0


def _words_in(texts: Iterable[str]) -> str:
    """ "Jean-Luc" begins with "jeanl" and with "luc"."""
    words = (word for text in texts for word in (*text.split(), *re.findall(r"[^\W\d]\w*", text)))
    return "".join(f" {people.comparison_key(word)}" for word in dict.fromkeys(words))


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
    return [_("Date"), _("Players"), _("Result")]


def match_row(listed: Listed) -> TableRow[Listed]:
    """Each cell has two lines."""
    if (match := listed.match) is None:
        verdict = _("Needs a newer release") if isinstance(listed.problem, TooNew) else _("Damaged")
        name = one_line(listed.path.name)
        order = ((float("inf"), name), *map(people.in_alphabet, (name, verdict)))  # First, to be noticed.
        return TableRow(listed, ("", name, verdict), order, findable([name, verdict]))
    date, players = f"{match.started:{names.DATE_FORMAT}}", names.versus(match.setup)
    rules, mode = names.rules_name(match.rules), names.term(match.setup.mode)
    outcome, note = match.outcome_and_reason, one_line(match.note)
    leaders = _("{a} v {b}").format(**{side: names.leading_name(match.setup, side) for side in Side})
    cells = (
        f"{date}\n{match.length_in_words}",
        f"{leaders}\n{rules} · {mode}",
        f"{outcome}\n{note or match.numbers_in_words}",
    )
    order = (match.order(), *map(people.in_alphabet, (leaders, outcome)))
    words = findable([date, players, mode, outcome, note], [rules, shown_name(match.rules)], match.players)
    return TableRow(listed, cells, order, words)


def what_needs_a_look(history: ClubHistory, matches: Sequence[PastMatch]) -> tuple[str, set[str]]:
    """Why the standings of these matches may yet change, and the files that are to blame."""
    counted = [each for each in matches if not (each.is_copy or each.abandoned)]
    unfinished = {each.file for each in counted if not (each.result or each.in_doubt)}
    doubts, unclear = sum(each.in_doubt for each in counted), history.merges.unclear
    named = {each.file: set(map(people.person, each.players)) & unclear.keys() for each in counted if unclear}
    no_result = ngettext(
        "{count} match has no result, so it isn't counted.",
        "{count} matches have no result, so they aren't counted.",
        len(unfinished),
    )
    sentences = [no_result * bool(unfinished), f"{doubt_in_words(doubts)}." * bool(doubts)]
    sentences += [unclear[person] for person in sorted(set().union(*named.values()))[:2]]
    files = {each.file for each in matches if each.in_doubt or named.get(each.file)}
    return " ".join(filter(None, sentences)), files | unfinished
