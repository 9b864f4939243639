"""One match as one JSON file. docs/saves.md describes the format."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.match.validation import InvalidLog, LogFault
from vptracker.rules import events as ev
from vptracker.rules.limits import MAX_ENTRIES, MAX_POINTS, Note, OptionalName, Seconds, on_the_clock
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Value
from vptracker.storage import files, versioned
from vptracker.storage.errors import Damaged
from vptracker.text.translation import _

VERSION = 5


class Record(NamedTuple):
    """A match with its date and its clock."""

    match: Match
    started: datetime
    seconds: int = 0
    changed: datetime | None = None
    """When the match last changed, which decides whether this version of it counts."""


class MatchFile(Value, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1)]
    started: datetime
    seconds: Seconds
    setup: Setup
    ruleset: Ruleset
    cursor: Annotated[int, msgspec.Meta(ge=0)]
    entries: tuple[Entry, ...]
    abandoned: bool = False
    note: Note = ""
    identity: OptionalName = ""
    changed: datetime | None = None
    paused: bool = False
    dated_by_hand: bool = False


def encode(record: Record) -> bytes:
    match, started, seconds, changed = record
    return msgspec.json.encode(
        MatchFile(
            VERSION,
            started,
            on_the_clock(seconds),
            match.opening_setup,
            match.ruleset,
            match.cursor,
            match.entries,
            match.abandoned,
            match.note,
            match.identity,
            changed,
            match.paused,
            match.dated_by_hand,
        )
    )


def save(path: Path, record: Record) -> None:
    files.write(path, encode(record._replace(changed=datetime.now().astimezone())), keep_backup=True)


def stamp(now: datetime, before: datetime | None) -> datetime:
    """The time for a change. It is later than the one before, even if that came from a clock that is fast."""
    with suppress(OverflowError):
        if before is not None:
            return max(now, before.replace(tzinfo=before.tzinfo or UTC) + timedelta(microseconds=1))
    return now


def just_after(before: datetime | None) -> datetime:
    """The time for renaming a player. A real correction in another copy must still outrank it."""
    return stamp(datetime(2000, 1, 1, tzinfo=UTC), before)


def checked_record(record: Record) -> Record:
    """Raises ValueError unless it would load again once it is saved."""
    try:
        from_bytes(Path(), encode(record))
    except Damaged as problem:
        raise ValueError(problem.reason) from problem
    return record


def decode(path: Path, content: bytes | None = None) -> MatchFile:
    """The file's fields, checked but not added up. `content` spares reading it. Raises FileProblem."""
    file = versioned.decode(path, files.read(path) if content is None else content, MatchFile, VERSION)
    entries = file.entries
    # A full match can still be ended.
    if len(entries) > MAX_ENTRIES and len(entries) - bool(entries[-1].find(ev.MatchEnded)) > MAX_ENTRIES:
        raise Damaged(
            path, _("{place} passes the limit of {limit}").format(place="entries", limit=MAX_ENTRIES)
        )
    if file.cursor > len(entries):
        raise Damaged(path, _("some of its entries are missing"))
    return file


def load(path: Path) -> Record:
    return from_bytes(path, files.read(path))


def from_bytes(path: Path, content: bytes) -> Record:
    """As `load`, for a file that has been read. Raises FileProblem."""
    return to_record(path, decode(path, content))


def to_record(path: Path, file: MatchFile) -> Record:
    """Raises FileProblem."""
    entries = _from_version_1(file.entries) if file.version == 1 else file.entries
    try:
        match = Match.replay(file.setup, file.ruleset, entries, file.cursor)
    except InvalidLog as error:
        raise Damaged(path, describe(error.fault)) from error
    match = replace(
        match,
        abandoned=file.abandoned,
        note=file.note,
        identity=file.identity,
        paused=file.paused,
        dated_by_hand=file.dated_by_hand,
    )
    return Record(match, file.started, file.seconds, file.changed)


def describe(fault: LogFault) -> str:
    if fault is LogFault.UNKNOWN_CHARACTER:
        return _("an entry names a character who is not in the match")
    if fault is LogFault.TOTAL_OUT_OF_RANGE:
        return _("a total falls outside 0 to {limit}").format(limit=MAX_POINTS)
    return _("a mend names an entry that it cannot have changed")


def _from_version_1(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """There, "Next activation" was known only by being alone in its entry."""
    unmarked, marked = (ev.ActivationBegan(),), (ev.ActivationBegan(logged=True),)
    return tuple(Entry(marked, entry.seconds) if entry.events == unmarked else entry for entry in entries)
