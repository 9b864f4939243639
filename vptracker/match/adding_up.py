"""Adds a log up and checks it, swapping its mends in and out for undo and redo. It never asks the rules.

An inserted entry is in the log only while its mend is in force. So a mend in force numbers the entries as
they stand now, and one that is undone numbers them as they stood just after it was made.
"""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from vptracker.match.entries import Entry
from vptracker.rules import events as ev
from vptracker.rules.apply import apply
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.state import State


class LogFault(Enum):
    UNKNOWN_CHARACTER = auto()
    TOTAL_OUT_OF_RANGE = auto()
    BAD_MEND = auto()


class InvalidLog(ValueError):
    """Entries that no play could have made."""

    def __init__(self, fault: LogFault) -> None:
        super().__init__(fault.name.lower().replace("_", " "))
        self.fault = fault


def add_up(
    opening: State, entries: Sequence[Entry], cursor: int, wanted: int
) -> tuple[list[Entry], list[State], int]:
    """The entries, the states and the cursor after moving it to `wanted`. Raises InvalidLog."""
    log = list(entries)
    for mend in _checked_mends(log[:cursor]):
        put_edits(log, mend, is_made=True)
    wanted = _redo_all(log, cursor, wanted)
    # From the first mend that is undone, the log shows what redoing everything would give.
    redone = list(zip(log, states_along(opening, log)[1:], strict=True))
    first_undone, place = len(log), len(log) - 1
    while place >= wanted:
        if undone := log[place].find(ev.Mended):
            redone[place] = log[place], redone[place][1]
            _undo(log, place, undone)
            if undone.kind is ev.Mend.INSERTED:
                del redone[undone.index]
                place, wanted = place - 1, wanted - (undone.index < wanted)
            first_undone = place
        place -= 1
    if first_undone == len(log):
        return log, [opening, *(state for _entry, state in redone)], wanted
    kept, rest = log[:first_undone], redone[first_undone:]
    states = [*states_along(opening, kept), *(state for _entry, state in rest)]
    return [*kept, *(entry for entry, _state in rest)], states, wanted


def as_entered(entries: Sequence[Entry], cursor: int) -> list[Entry]:
    """The whole log with no mend made. It is empty if the mends are damaged."""
    log = list(entries)
    if not any(type(entry.events[0]) is ev.Mended for entry in log):
        return log
    try:
        _checked_mends(log[:cursor])
        _redo_all(log, cursor, 0)
        place = len(log)
        while (place := place - 1) >= 0:
            if mend := log[place].find(ev.Mended):
                _undo(log, place, mend)
                place -= mend.kind is ev.Mend.INSERTED
    except InvalidLog:
        return []
    return log


def put_edits(log: list[Entry], mend: ev.Mended, is_made: bool) -> None:
    for edit in mend.edits:
        log[edit.index] = Entry(edit.now if is_made else edit.was, log[edit.index].seconds)


def make_room(log: list[Entry], index: int, events: ev.Events, mends_end: int) -> None:
    """Put an entry in ahead of that one, and have the mends before `mends_end` follow their entries."""
    _renumber_mends(log, index, mends_end, 1)
    log.insert(index, Entry(events, time_before(log, index)))


def time_before(log: Sequence[Entry], index: int) -> int:
    """An inserted entry takes the time of the one before it, so any silence stays ahead of the next."""
    return log[index - 1].seconds if index else 0


def _redo_all(log: list[Entry], place: int, wanted: int) -> int:
    """Returns `wanted`, moved along by the entries that were inserted ahead of it."""
    while place < len(log):
        if mend := log[place].find(ev.Mended):
            if mend.kind is ev.Mend.INSERTED:
                if mend.index >= place or not mend.edits:
                    raise InvalidLog(LogFault.BAD_MEND)
                make_room(log, mend.index, mend.edits[0].was, place)
                place, wanted = place + 1, wanted + (mend.index < wanted)
            _check_mend(log, place, mend)
            put_edits(log, mend, is_made=True)
        place += 1
    return wanted


def _undo(log: list[Entry], place: int, mend: ev.Mended) -> None:
    _check_mend(log, place, mend)
    put_edits(log, mend, is_made=False)
    if mend.kind is ev.Mend.INSERTED:
        del log[mend.index]
        _renumber_mends(log, mend.index, place - 1, -1)


def _renumber_mends(log: list[Entry], start: int, end: int, shift: int) -> None:
    def moved(index: int) -> int:
        return max(0, index + shift * (index >= start))

    for place in range(start, end):
        if type(mend := log[place].events[0]) is ev.Mended:
            edits = tuple(replace(edit, index=moved(edit.index)) for edit in mend.edits)
            takes_back = None if mend.takes_back is None else moved(mend.takes_back)
            mend = replace(mend, index=moved(mend.index), edits=edits, takes_back=takes_back)
            log[place] = Entry((mend,), log[place].seconds)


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


def _checked_mends(entries: Sequence[Entry]) -> list[ev.Mended]:
    """Raises InvalidLog unless each edits only earlier plays."""
    mends = {place: mend for place, entry in enumerate(entries) if (mend := entry.find(ev.Mended))}
    for place, mend in mends.items():
        _check_mend(entries, place, mend)
    return list(mends.values())


def _check_mend(entries: Sequence[Entry], place: int, mend: ev.Mended) -> None:
    """Raises InvalidLog unless it edits only earlier plays, and takes back only an earlier mend."""
    edited, back = {edit.index for edit in mend.edits}, mend.takes_back
    if len(entries[place].events) > 1 or mend.index not in edited or max(edited) >= place:
        raise InvalidLog(LogFault.BAD_MEND)
    if any(type(event) is ev.Mended for index in edited for event in entries[index].events):
        raise InvalidLog(LogFault.BAD_MEND)
    if back is not None and (back >= place or entries[back].find(ev.Mended) is None):
        raise InvalidLog(LogFault.BAD_MEND)
