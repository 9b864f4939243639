"""Saves the open match, and plans another try while that fails."""

from vptracker.clock import Clock
from vptracker.storage.match_file import Record
from vptracker.storage.saver import MatchSaver

_RETRY_SECONDS = (0.5, 1, 2, 5, 15, 60)


class Saving:
    saver: MatchSaver

    def __init__(self, clock: Clock) -> None:
        self.error: OSError | None = None
        self.retries_at: float | None = None
        self._clock, self._retries = clock, 0

    def save(self, record: Record) -> None:
        try:
            self.saver.save(record)
            if self.error and not self.saver.taken_in:  # Otherwise the backup would stay many actions behind.
                self.saver.save(record)
        except OSError as error:
            self.error = error
        else:
            self.error = None
        self._plan_retry()

    def _plan_retry(self) -> None:
        """Whatever held the file usually lets go in a moment. If it doesn't, the tries grow further apart."""
        if self.error or self.saver.is_backup_behind:
            wait = _RETRY_SECONDS[min(self._retries, len(_RETRY_SECONDS) - 1)]
            self.retries_at, self._retries = self._clock.seconds() + wait, self._retries + 1
        else:
            self.retries_at, self._retries = None, 0
