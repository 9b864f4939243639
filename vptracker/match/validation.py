"""Whether values from a script or a file make a match that can be saved and loaded again."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TypeVar

import msgspec

from vptracker.match.entries import Entry
from vptracker.rules import events as ev
from vptracker.rules.apply import apply
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.state import State

T = TypeVar("T")


class LogFault(Enum):
    UNKNOWN_CHARACTER = auto()
    TOTAL_OUT_OF_RANGE = auto()
    BAD_MEND = auto()


class InvalidLog(ValueError):
    """Entries that no play could have made."""

    def __init__(self, fault: LogFault) -> None:
        super().__init__(fault.name.lower().replace("_", " "))
        self.fault = fault


def checked(value: T) -> T:
    """The value as it would come back from a file. Raises ValueError if it would not."""
    try:
        return msgspec.json.decode(msgspec.json.encode(value), type=type(value))
    except (msgspec.MsgspecError, TypeError, OverflowError) as error:
        raise ValueError(str(error)) from error


def states_along(opening: State, entries: Sequence[Entry]) -> list[State]:
    """The opening state, then the state after each entry. Raises InvalidLog."""
    state, states = opening, [opening]
    for entry in entries:
        for event in entry.events:
            if who := ev.character_in(event):
                count = len(state.sides[who.side].wounds)
                if who.number != count + 1 if isinstance(event, ev.Joined) else who.number > count:
                    raise InvalidLog(LogFault.UNKNOWN_CHARACTER)
            state = apply(state, event)
        for side in (state.sides.a, state.sides.b):
            if not (0 <= side.points <= MAX_POINTS and 0 <= (side.score or 0) <= MAX_POINTS):
                raise InvalidLog(LogFault.TOTAL_OUT_OF_RANGE)
        states.append(state)
    return states


def mends_among(entries: Sequence[Entry]) -> dict[int, ev.Mended]:
    """Each mend by its place in the log. Raises InvalidLog unless it edits only earlier plays."""
    mends = {place: mend for place, entry in enumerate(entries) if (mend := entry.find(ev.Mended))}
    for place, mend in mends.items():
        check_mend(entries, place, mend)
    return mends


def check_mend(entries: Sequence[Entry], place: int, mend: ev.Mended) -> None:
    """Raises InvalidLog unless it edits only earlier plays, and takes back only an earlier mend."""
    edited, back = {edit.index for edit in mend.edits}, mend.takes_back
    if len(entries[place].events) > 1 or mend.index not in edited or max(edited) >= place:
        raise InvalidLog(LogFault.BAD_MEND)
    if any(type(event) is ev.Mended for index in edited for event in entries[index].events):
        raise InvalidLog(LogFault.BAD_MEND)
    if back is not None and (back >= place or entries[back].find(ev.Mended) is None):
        raise InvalidLog(LogFault.BAD_MEND)
