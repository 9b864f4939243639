"""The open match and its clock."""

from vptracker.clock import Clock, MatchClock
from vptracker.rules.match import Match
from vptracker.storage.match_file import Record
from vptracker.views.situation import Situation

_PAST_THE_MINUTE = 0.02  # So that a timer that is a little early still finds the new minute.


class OpenMatch:
    def __init__(self, record: Record, clock: Clock) -> None:
        self.match, self._started, seconds = record
        self._clock, self._match_clock = clock, MatchClock(seconds, clock.seconds)
        self.is_paused = False
        self.refresh()

    @property
    def seconds(self) -> int:
        return self._match_clock.read()

    @property
    def record(self) -> Record:
        return Record(self.match, self._started, self.seconds)

    def set_match(self, match: Match) -> None:
        self.match = match
        self.refresh()

    def refresh(self) -> None:
        """Take the time that the screens show, and work out when they next change by themselves."""
        is_running = not (self.is_paused or self.match.state.result)
        self._match_clock.set_running(is_running)
        self.seconds_shown, lapses_at = self.seconds, self.match.lapses_at()
        self._situations: dict[int | None, Situation] = {}
        wait = self._match_clock.to_next_minute() + _PAST_THE_MINUTE
        if lapses_at is not None and lapses_at > self.seconds_shown:
            wait = min(wait, lapses_at - self.seconds_shown)
        self.changes_at = self._clock.seconds() + wait if is_running else None

    def situation(self, changing: int | None) -> Situation:
        """Devices that are changing no entry share one."""
        if changing not in self._situations:
            self._situations[changing] = Situation.of(
                self.match, self.seconds_shown, changing, self.is_paused
            )
        return self._situations[changing]
