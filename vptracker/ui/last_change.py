"""Follows the latest entry that concerns one side, without searching the whole log at every move."""

from vptracker.model import Change, Motion
from vptracker.rules.match import Match, Step
from vptracker.rules.words import Side


class LastChange:
    def __init__(self, match: Match, side: Side) -> None:
        self._side = side
        self.index = self._search(match)

    def follow(self, match: Match, change: Change) -> None:
        if change.motion is Motion.PLAYED:
            if change.step.entry.concerns(self._side):
                self.index = match.cursor - 1
        elif change.motion is Motion.REDONE or (self.index is not None and self.index >= match.cursor):
            self.index = self._search(match)

    def step(self, match: Match) -> Step | None:
        return None if self.index is None else match.step(self.index)

    def _search(self, match: Match) -> int | None:
        latest_first = reversed(range(match.cursor))
        return next((index for index in latest_first if match.entries[index].concerns(self._side)), None)
