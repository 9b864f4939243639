"""The clock that a scorekeeper is handed, and the time a match has been played."""

import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from vptracker.rules.limits import MAX_SECONDS

_LATENESS = 180.0
"""A system that saves power may wake the program late, as App Nap does on macOS."""


class Clock(Protocol):
    def seconds(self) -> float:
        """Counted from any moment. They never run backward."""

    def now(self) -> datetime:
        """The local date and time, with its zone."""


class SystemClock:
    def seconds(self) -> float:
        return time.monotonic()

    def now(self) -> datetime:
        return datetime.now().astimezone()


class MatchClock:
    """Its owner reads it at least at each full minute, so a far longer gap is a sleep, and is not counted."""

    def __init__(self, seconds: int, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._seconds = float(seconds)
        self._read_at = now()
        self._running = False

    def set_running(self, running: bool) -> None:
        self.read()
        self._running = running

    def read(self) -> int:
        now = self._now()
        gap, self._read_at = now - self._read_at, now
        if self._running and gap <= self.to_next_minute() + _LATENESS:
            self._seconds = min(self._seconds + gap, MAX_SECONDS)
        return int(self._seconds)

    def to_next_minute(self) -> float:
        """Seconds from the last reading."""
        return 60 - self._seconds % 60
