"""One match as one JSON file. docs/saves.md describes the format."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from vptracker.rules import events as ev
from vptracker.rules.limits import MAX_ENTRIES, MAX_POINTS, Seconds
from vptracker.rules.match import Entry, Match
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side, Value
from vptracker.storage import files, versioned
from vptracker.storage.errors import Damaged
from vptracker.text.translation import _

VERSION = 1


class Record(NamedTuple):
    """A match with its date and its clock."""

    match: Match
    started: datetime
    seconds: int = 0


class _File(Value, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1)]
    started: datetime
    seconds: Seconds
    setup: Setup
    ruleset: Ruleset
    cursor: Annotated[int, msgspec.Meta(ge=0)]
    entries: Annotated[tuple[Entry, ...], msgspec.Meta(max_length=MAX_ENTRIES)]


class _EntryEncoder:
    """A long match is saved at every move, and only its last few entries are ever new."""

    _RUN = 250

    def __init__(self) -> None:
        self._settled: tuple[Entry, ...] = ()
        self._json = b""

    def __call__(self, entries: tuple[Entry, ...]) -> list[msgspec.Raw | Entry]:
        settled = entries[: len(entries) // self._RUN * self._RUN]
        if settled != self._settled:
            self._settled, self._json = settled, msgspec.json.encode(settled)[1:-1]
        return [msgspec.Raw(self._json), *entries[len(settled) :]] if settled else [*entries]


_encode_entries = _EntryEncoder()


def encode(record: Record) -> bytes:
    match = record.match
    file = _File(VERSION, record.started, record.seconds, match.setup, match.ruleset, match.cursor, ())
    return msgspec.json.encode(msgspec.structs.asdict(file) | {"entries": _encode_entries(match.entries)})


def save(path: Path, record: Record) -> None:
    files.write(path, encode(record), keep_backup=True)


def load(path: Path) -> Record:
    file = versioned.load(path, _File, VERSION)
    if file.cursor > len(file.entries):
        raise Damaged(path, _("some of its entries are missing"))
    if not _names_only_its_characters(file):
        raise Damaged(path, _("an entry names a character who is not in the match"))
    match = Match.replay(file.setup, file.ruleset, file.entries, file.cursor)
    if not all(
        0 <= s.sides.a.points <= MAX_POINTS and 0 <= s.sides.b.points <= MAX_POINTS for s in match.states
    ):
        raise Damaged(path, _("a total falls outside 0 to {limit}").format(limit=MAX_POINTS))
    return Record(match, file.started, file.seconds)


def _names_only_its_characters(file: _File) -> bool:
    sizes = {side: len(file.setup.teams[side].roster) for side in Side}
    for entry in file.entries:
        for event in entry.events:
            if isinstance(event, (ev.Spent, ev.ActivationClaimed)):
                if (event.number or 0) > sizes[event.side]:
                    return False
            elif (who := getattr(event, "who", None)) and who.number > sizes[who.side]:
                return False
    return True
