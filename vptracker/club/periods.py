"""The span of time that standings cover, by this laptop's clock and calendar."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from vptracker.storage.settings import Settings
from vptracker.text.names import DATE_FORMAT
from vptracker.text.translation import _

_END_OF_NIGHT = timedelta(hours=5)
_FIRST_YEAR = 2007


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


def chosen(settings: Settings, now: datetime) -> Period:
    """The one that the club's page is on."""
    if settings.period == "season" and settings.seasons:
        return days(settings.seasons[0].first, settings.seasons[0].last)
    return {"tonight": tonight(now), "year": this_year(now)}.get(settings.period, Period())


def evening_of(time: datetime) -> date:
    return (max(time.replace(tzinfo=None), datetime.min + _END_OF_NIGHT) - _END_OF_NIGHT).date()


def tonight(now: datetime) -> Period:
    """From five in the morning to five the next, so that an evening that passes midnight stays whole."""
    evening = evening_of(now)
    day = days(evening, evening)
    name = _("The evening of {date}").format(date=evening)
    return Period(day.first + _END_OF_NIGHT, day.last + _END_OF_NIGHT, name)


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


def typed_start(text: str, now: datetime, was: datetime | None = None) -> datetime:
    """When a match was played, in that day's local time. Raises ValueError, in words for the players.

    A day alone keeps the time that it `was`. A new result gets noon, which belongs to no other evening.
    """
    text, shown = " ".join(text.split()), was or now
    if text == f"{shown:{DATE_FORMAT}}":
        return shown
    if day := typed_day(text):
        typed = datetime.combine(day, was.time() if was else now.time() if day == now.date() else time(12))
        typed = min(typed, now.replace(tzinfo=None)) if day == now.date() else typed
    else:
        try:
            typed = datetime.strptime(text, DATE_FORMAT)
        except ValueError:
            raise ValueError(date_advice(f"{now:{DATE_FORMAT}}")) from None
    if typed.year < _FIRST_YEAR:
        raise ValueError(_("The game came out in {year}. Check the year.").format(year=_FIRST_YEAR))
    if typed > now.replace(tzinfo=None):
        raise ValueError(_("That time is still to come."))
    return typed.astimezone()


def date_advice(example: str) -> str:
    """For a date that could not be read."""
    return _("Write the date as year-month-day, like this: {date}").format(date=example)
