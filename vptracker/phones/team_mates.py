"""Two players on one side may both enter the same play."""

import time
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.rules.commands import Command

_AT_ONCE_SECONDS = 5


class _Play(NamedTuple):
    phone: object
    request: req.Request
    entry: Entry
    time: float


class RecentPlays:
    def __init__(self) -> None:
        self._plays: list[_Play] = []

    def note(self, phone: object, request: req.Request, match: Match) -> None:
        """For a request that has just made the match's latest entry."""
        if isinstance(request, Command | req.Perform | req.ScoreObjective):
            self._plays = [*self._fresh(), _Play(phone, request, match.entries[-1], time.monotonic())]

    def was_just_entered(self, phone: object, request: req.Request, match: Match) -> bool:
        """Whether another phone has, and that entry still stands. A request names its side."""
        return any(
            play.phone is not phone
            and play.request == request
            and any(entry is play.entry for entry in match.entries[: match.cursor])
            for play in self._fresh()
        )

    def _fresh(self) -> list[_Play]:
        return [play for play in self._plays if time.monotonic() - play.time < _AT_ONCE_SECONDS]
