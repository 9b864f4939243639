"""The span of time that standings cover, by this laptop's clock and calendar."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from vptracker.text.translation import _

_END_OF_NIGHT = timedelta(hours=5)


class Period(NamedTuple):
    first: datetime = datetime.min
    last: datetime = datetime.max
    """Both are local times, and both are included."""
    name: str = ""
    """It is empty for all time."""

    def holds(self, started: datetime) -> bool:
        # The system has no time zone for a very distant date.
        with suppress(OverflowError, OSError, ValueError):
            started = started.astimezone()
        return self.first <= started.replace(tzinfo=None) <= self.last


NEVER = Period(datetime.max, datetime.min)


def tonight(now: datetime) -> Period:
    """From five in the morning to five the next, so that an evening that passes midnight stays whole."""
    evening = (now - _END_OF_NIGHT).date()
    day = days(evening, evening)
    return Period(
        day.first + _END_OF_NIGHT, day.last + _END_OF_NIGHT, _("The evening of {date}").format(date=evening)
    )


def this_year(now: datetime) -> Period:
    return days(date(now.year, 1, 1), date(now.year, 12, 31))._replace(name=str(now.year))


def days(first: date, last: date) -> Period:
    name = " – ".join(dict.fromkeys(map(date.isoformat, (first, last))))
    return Period(datetime.combine(first, time.min), datetime.combine(last, time.max), name)


def typed_day(text: str) -> date | None:
    """Only the year-first order means the same in every country."""
    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        return None


def date_advice(example: str) -> str:
    """For a date that could not be read."""
    return _("Write the date as year-month-day, like this: {date}").format(date=example)
