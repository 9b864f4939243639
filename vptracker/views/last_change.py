"""Finds the latest entry that concerns one side, without searching the whole log at every move."""

from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.rules.vocabulary import Side


class LastChange:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._searched: tuple[Entry, ...] = ()
        self._searched_to = 0
        self._found: int | None = None

    def index_in(self, match: Match) -> int | None:
        self._found = self._search(match)
        self._searched, self._searched_to = match.entries, match.cursor
        return self._found

    def _search(self, match: Match) -> int | None:
        for index in reversed(range(match.cursor)):
            entry = match.entries[index]
            if entry.concerns(self._side):
                return index
            was_searched = index < self._searched_to and entry is self._searched[index]
            if was_searched and (self._found is None or self._found < index):
                return self._found
        return None
