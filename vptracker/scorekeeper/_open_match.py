"""The open match, its date and its clock."""

from typing import NamedTuple

from msgspec.structs import replace

from vptracker.clock import Clock, MatchClock
from vptracker.rules import events as ev
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.match import Entry, Match
from vptracker.storage.copies import identity_of, new_identity
from vptracker.storage.match_file import Record
from vptracker.views.situation import Insertion, Situation

_PAST_THE_MINUTE = 0.02  # So that a timer that is a little early still finds the new minute.


class Awaiting(NamedTuple):
    """Where in the log's past a device's next command will go."""

    entry: int
    is_insertion: bool = False


class OpenMatch:
    def __init__(self, record: Record, clock: Clock) -> None:
        match, self.started, seconds = record
        self._clock, self._match_clock = clock, MatchClock(seconds, clock.seconds)
        self.has_begun = len(match.entries) - match.cursor > MOST_ENTRIES_DROPPED
        """False while it has only been set up, perhaps long ago, or has a slip that was undone then."""
        self.set_match(match)

    @property
    def seconds(self) -> int:
        return self._match_clock.read()

    @property
    def record(self) -> Record:
        return Record(self.match, self.started, self.seconds)

    def start_with(self, match: Match) -> Match:
        """If its new entry is the first move, date the match, start its clock, and give it an identity."""
        if self.has_begun or not _has_move(match.entries[-1:]):
            return match
        identity = identity_of(self.record) if _has_move(self.match.entries) else new_identity()
        if not match.dated_by_hand:
            self.started = self._clock.now().replace(microsecond=0)
        self._match_clock = MatchClock(0, self._clock.seconds)
        return replace(match, identity=identity)

    def set_match(self, match: Match) -> None:
        self.match = match
        self.has_begun = self.has_begun or _has_move(match.entries[: match.cursor])
        self.refresh()

    def refresh(self) -> None:
        """Take the time that the screens show, and work out when they next change by themselves."""
        match = self.match
        is_running = bool(self.has_begun or self.seconds) and not (match.paused or match.state.result)
        self._match_clock.set_running(is_running)
        self.seconds_shown = self.seconds
        self._situations: dict[Awaiting | None, Situation] = {}
        wait, lapses_at = self._match_clock.to_next_minute() + _PAST_THE_MINUTE, match.lapses_at()
        if lapses_at is not None and lapses_at > self.seconds_shown:
            wait = min(wait, lapses_at - self.seconds_shown)
        self.changes_at = self._clock.seconds() + wait if is_running else None

    def situation(self, awaiting: Awaiting | None) -> Situation:
        """Devices that are changing no entry share one."""
        if awaiting not in self._situations:
            kind = Insertion if awaiting and awaiting.is_insertion else Situation
            entry = awaiting.entry if awaiting else None
            self._situations[awaiting] = kind.of(self.match, self.seconds_shown, entry, self.match.paused)
        return self._situations[awaiting]


def _has_move(entries: tuple[Entry, ...]) -> bool:
    return any(entry.is_play and not isinstance(entry.headline, ev.SET_UP) for entry in entries)
