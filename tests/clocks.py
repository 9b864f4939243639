from datetime import timedelta

from tests.game import STARTED
from vptracker.clock import SystemClock


class SkippingClock(SystemClock):
    """The real one, but a test can skip a wait."""

    skipped = 0.0

    def seconds(self):
        return super().seconds() + self.skipped


class HandClock:
    """A clock that moves when it is told to."""

    def __init__(self, start=STARTED):
        self.start, self.passed = start, 0.0

    def seconds(self):
        return self.passed

    def now(self):
        return self.start + timedelta(seconds=self.passed)
