from vptracker.clock import MatchClock
from vptracker.rules.limits import MAX_SECONDS


class Watch:
    """A time source that moves when told to."""

    now = 1000.0

    def __call__(self):
        return self.now


def started(seconds):
    watch = Watch()
    clock = MatchClock(seconds, watch)
    clock.set_running(True)
    return watch, clock


def test_it_goes_on_from_the_saved_time():
    watch, clock = started(100)
    for _ in range(3):
        watch.now += clock.to_next_minute() + 0.02
        clock.read()
    assert clock.read() == 240


def test_a_late_tick_loses_nothing():
    watch, clock = started(0)
    for lateness in (3, 20, 90):
        watch.now += clock.to_next_minute() + lateness
        assert clock.read() == watch.now - 1000


def test_a_sleep_is_not_counted():
    watch, clock = started(0)
    watch.now += 30
    clock.read()
    watch.now += 3600
    clock.read()
    watch.now += 5
    assert clock.read() == 35


def test_it_stands_still_while_the_match_has_ended():
    watch, clock = started(0)
    watch.now += 10
    clock.set_running(False)
    watch.now += 20
    clock.set_running(True)
    watch.now += 1
    assert clock.read() == 11


def test_it_stops_at_the_most_that_a_match_can_hold():
    watch, clock = started(MAX_SECONDS)
    watch.now += 5
    assert clock.read() == MAX_SECONDS
