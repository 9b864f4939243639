"""One match as one JSON file. docs/saves.md describes the format."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from vptracker.match.adding_up import InvalidLog, LogFault
from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.rules import events as ev
from vptracker.rules.limits import MAX_ENTRIES, MAX_POINTS, Note, OptionalName, Seconds, on_the_clock
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Value
from vptracker.storage import files, versioned
from vptracker.storage.files import Damaged, FileProblem
from vptracker.storage.record import Record, key_of, stamped, stored_identity
from vptracker.storage.stamps import Stamps, new_sitting
from vptracker.text.translation import _

VERSION = 6
_DETAILS = ("abandoned", "note", "identity", "paused", "dated_by_hand")
"""The fields that a Match and its file have alike."""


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
    stamps: Stamps = Stamps()


class Heading(msgspec.Struct):
    """Which match a file holds, and who played it. Reading that takes a fraction of the time."""

    started: datetime
    setup: Setup
    identity: str = ""
    stamps: Stamps = Stamps()

    @property
    def key(self) -> str:
        return key_of(stored_identity(self.identity, self.stamps), self.started)


def read_heading(path: Path) -> Heading:
    """Raises FileProblem."""
    return versioned.load(path, Heading, VERSION)


def as_file(record: Record) -> MatchFile:
    match = record.match
    return MatchFile(
        VERSION,
        record.started,
        on_the_clock(record.seconds),
        match.opening_setup,
        match.ruleset,
        match.cursor,
        match.entries,
        changed=record.changed,
        stamps=record.stamps,
        **{name: getattr(match, name) for name in _DETAILS},
    )


def encode(record: Record) -> bytes:
    return msgspec.json.encode(as_file(record))


def save(path: Path, record: Record) -> None:
    """For scripts. Saved over the version that it was made from, a match continues it. Raises OSError."""
    now = datetime.now().astimezone()
    record = record._replace(changed=now)
    with suppress(FileProblem):
        was = load(path)
        if record.stamps in (Stamps(), was.stamps) and was.identity.is_same_match(record.identity):
            record = stamped(was, record, new_sitting(), now)
    files.write(path, encode(record), keep_backup=True)


def checked_record(record: Record) -> Record:
    """Raises ValueError unless it would load again once it is saved."""
    try:
        from_bytes(Path(), encode(record))
    except Damaged as problem:
        raise ValueError(problem.reason) from problem
    return record


def decode(path: Path, content: bytes | None = None) -> MatchFile:
    """The file's fields, checked but not added up. `content` spares reading it. Raises FileProblem."""
    content = files.read(path) if content is None else content
    try:
        file = versioned.decode(path, content, MatchFile, VERSION)
    except Damaged as problem:
        if _is_other_json(content):
            raise Damaged(path, _("this is no vptracker match")) from problem
        raise
    entries = file.entries
    # A full match can still be ended.
    if len(entries) > MAX_ENTRIES and len(entries) - bool(entries[-1].find(ev.MatchEnded)) > MAX_ENTRIES:
        raise Damaged(
            path, _("{place} passes the limit of {limit}").format(place="entries", limit=MAX_ENTRIES)
        )
    if file.cursor > len(entries):
        raise Damaged(path, _("some of its entries are missing"))
    return replace(file, entries=_from_version_1(entries)) if file.version == 1 else file


def load(path: Path) -> Record:
    return from_bytes(path, files.read(path))


def from_bytes(path: Path, content: bytes) -> Record:
    """As `load`, for a file that has been read. Raises FileProblem."""
    return to_record(path, decode(path, content))


def to_record(path: Path, file: MatchFile) -> Record:
    """Raises FileProblem."""
    try:
        match = Match.replay(file.setup, file.ruleset, file.entries, file.cursor)
    except InvalidLog as error:
        raise Damaged(path, _describe(error.fault)) from error
    match = replace(match, **{name: getattr(file, name) for name in _DETAILS})
    return Record(match, file.started, file.seconds, file.changed, file.stamps)


def _describe(fault: LogFault) -> str:
    if fault is LogFault.UNKNOWN_CHARACTER:
        return _("an entry names a character who is not in the match")
    if fault is LogFault.TOTAL_OUT_OF_RANGE:
        return _("a total falls outside 0 to {limit}").format(limit=MAX_POINTS)
    return _("a mend names an entry that it cannot have changed")


def _is_other_json(content: bytes) -> bool:
    """Such as another app's export."""
    try:
        keys = msgspec.json.decode(files.as_text(content), type=dict[str, msgspec.Raw] | list[msgspec.Raw])
    except (ValueError, RecursionError):
        return False
    return isinstance(keys, list) or {"setup", "ruleset", "cursor"}.isdisjoint(map(str.lower, keys))


def _from_version_1(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """There, "Next activation" was known only by being alone in its entry."""
    unmarked, marked = (ev.ActivationBegan(),), (ev.ActivationBegan(logged=True),)
    return tuple(Entry(marked, entry.seconds) if entry.events == unmarked else entry for entry in entries)
