"""The filter over past matches."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.text import people
from vptracker.text.stored_names import one_line

_SHORTEST_FOR_RULES = 3
"""Nearly every match has "edition" in its rules, and one or two letters are the start of somebody's name."""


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
        in_all = (
            set.intersection(*(set(map(people.person, each.players)) for each in matches))
            if matches
            else set()
        )
        asked_for = [
            person
            for person in in_all
            if person in self._persons or any(each in f" {person}" for each in self._beginnings)
        ]
        return asked_for[0] if len(asked_for) == 1 else None

    def _read(self, words: list[str]) -> None:
        whole = people.person(" ".join(words))
        is_unfinished_name = (
            len(words) > 1
            and whole not in self._known
            and any(each.startswith(whole) for each in self._known)
        )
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
