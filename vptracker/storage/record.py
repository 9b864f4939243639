"""A match as it is kept: which match it is, and the stamping of each change to it."""

import os
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from vptracker.match.adding_up import as_entered
from vptracker.match.details import names_in
from vptracker.match.entries import Entry, command_of
from vptracker.match.match import Match
from vptracker.rules.commands import Command
from vptracker.rules.events import MatchEnded
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Value
from vptracker.rules.winner import Measure, result_of, running_measure
from vptracker.storage.stamps import DATE, NOTE, OF_PLAY, PLAY, Origin, Rank, Stamp, Stamps, advanced, joined
from vptracker.text import people
from vptracker.text.translation import CARDBOARD

_BY_START = "started "
_ENTRIES_COMPARED = 3

_NONE = Stamps()


class MatchIdentity(Value, frozen=True):
    """What all versions of a match share."""

    stored: str
    """The `identity` that its file holds, if any."""
    key: str
    """Versions with different keys are never one match. From before format 4, it is the starting instant."""
    setup: Setup
    beginning: tuple[tuple[Command | None, int], ...]
    """For such a match, its first plays as they were entered, each with the match clock."""

    @classmethod
    def of(
        cls, identity: str, started: datetime, setup: Setup, log: Sequence[Entry], cursor: int
    ) -> "MatchIdentity":
        key = key_of(identity, started)
        first = as_entered(log, cursor)[:_ENTRIES_COMPARED] if key.startswith(_BY_START) else []
        return cls(identity, key, setup, tuple((command_of(entry), entry.seconds) for entry in first))

    def lasting_identity(self) -> str:
        """For a match from before format 4, one by which its old copies are found even under other names."""
        if self.stored:
            return self.stored
        teams = [(people.person(team.player), team.starting_points) for team in self.setup.teams]
        return f"{self.key}/{zlib.crc32(msgspec.json.encode([teams, self.setup.mode, self.beginning])):08x}"

    def is_same_match(self, other: "MatchIdentity") -> bool:
        """In doubt it says no, so that no match goes uncounted."""
        if self == other or (self.stored and self.stored == other.stored):
            return True
        is_one_older = bool(self.stored) != bool(other.stored) and self.key == other.key
        if is_one_older and self.lasting_identity() == other.lasting_identity():
            return True
        shared = min(len(self.beginning), len(other.beginning))
        begins_alike = (
            self.key == other.key and shared > 0 and self.beginning[:shared] == other.beginning[:shared]
        )
        clocks_agree = any(seconds for _play, seconds in self.beginning[:shared])
        return begins_alike and _could_be_one(self.setup, other.setup, clocks_agree)


def new_identity() -> str:
    return os.urandom(12).hex()


def instant(time: datetime) -> float:
    """A script may have saved a date without a time zone."""
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def key_of(identity: str, started: datetime) -> str:
    return identity.partition("/")[0] or f"{_BY_START}{instant(started):f}"


def _could_be_one(one: Setup, other: Setup, clocks_agree: bool) -> bool:
    """Players' names may have been filled in since. Where the clocks agree too, they were corrected."""
    for ours, theirs in zip(one.teams, other.teams, strict=True):
        players = {people.person(team.player) for team in (ours, theirs)} - {""}
        if (len(players) > 1 and not clocks_agree) or ours.starting_points != theirs.starting_points:
            return False
    return (one.mode, one.difficulty) == (other.mode, other.difficulty)


class Record(NamedTuple):
    """A match with its date and its clock."""

    match: Match
    started: datetime
    seconds: int = 0
    changed: datetime | None = None
    """When its play last changed."""
    stamps: Stamps = _NONE

    @property
    def identity(self) -> MatchIdentity:
        match = self.match
        stored = stored_identity(match.identity, self.stamps)
        return MatchIdentity.of(stored, self.started, match.opening_setup, match.entries, match.cursor)

    @property
    def details(self) -> dict[str, str]:
        return details_of(self.match.opening_setup, self.match.note, self.started)


def stored_identity(identity: str, stamps: Stamps) -> str:
    """A match from before format 4 gets one with its first stamp."""
    return identity or (stamps.origin.identity if stamps.origin else "")


def details_of(setup: Setup, note: str, started: datetime) -> dict[str, str]:
    """What players change without an entry, by the names of their stamps."""
    return {NOTE: note, DATE: started.isoformat(), **names_in(setup)}


def with_date(record: Record, started: datetime) -> Record:
    """The match with its date corrected."""
    if started == record.started:
        return record
    return record._replace(match=replace(record.match, dated_by_hand=True), started=started)


def play_of(in_force: Sequence[Entry]) -> str:
    """A checksum of what happened at the table, whenever it was entered and however it was mended."""
    return _checksum([entry.events for entry in in_force if entry.is_play])


def seating_of(setup: Setup, typed: bool) -> str:
    """A checksum of who played on which side, and from what start."""
    return _checksum([[sorted(people.persons(team.player)) for team in setup.teams], _facts_of(setup, typed)])


def is_typed(ruleset: Ruleset, entries: Sequence[Entry]) -> bool:
    """Whether it is a result from cardboard, in which nobody counted turns, minutes or spending."""
    return ruleset.name == CARDBOARD and all(each.find(MatchEnded) for each in entries if each.is_move)


def shown_measure(ruleset: Ruleset, entries: Sequence[Entry], state: State) -> Measure | None:
    """What stands for the match in a list or a picture. A pool that doesn't decide does so only if typed."""
    if is_typed(ruleset, entries):
        return Measure.POINTS if ruleset.victory.points_decide else None
    result = result_of(ruleset, state)
    return result.measure if result else running_measure(ruleset, state)


def ending_of(in_force: Sequence[Entry]) -> MatchEnded | None:
    return next((entry.find(MatchEnded) for entry in reversed(in_force) if entry.is_play), None)


def rank_of(in_force: Sequence[Entry], abandoned: bool, changed: datetime | None, note: str) -> Rank:
    # Files before format 4 don't say when they changed, so the fuller one is taken to be the later.
    time = instant(changed) if changed else 0
    return Rank(not abandoned, ending_of(in_force) is not None, time, len(in_force), bool(note))


def stamp_for_old_note(note: str) -> Stamp:
    """A note from before stamps is known by its text, so that an edit can say that it has seen it."""
    return {_checksum(note): 1} if note else {}


def with_origin(record: Record) -> Record:
    """Call this before anything changes in a match from before stamps. Any other stays as it is."""
    match = record.match
    if record.stamps.of(PLAY) or record.stamps.origin or not match.entries:
        return record
    in_force = match.entries[: match.cursor]
    rank = rank_of(in_force, match.abandoned, record.changed, match.note)
    origin = Origin(record.identity.lasting_identity(), play_of(in_force), rank)
    return record._replace(stamps=replace(record.stamps, origin=origin))


def stamped(before: Record, after: Record, sitting: str, now: datetime, of_copies: Stamps = _NONE) -> Record:
    """`after`, with the stamps of `before` moved on for whatever differs between them.

    `of_copies` is what the players had seen of other versions, which a change replaces too.
    """
    was = before.details
    changes = [detail for detail, value in after.details.items() if value != was.get(detail)]
    changes += [PLAY] * (_play(before.match) != _play(after.match))
    if not changes:
        return after._replace(changed=before.changed, stamps=before.stamps)
    stamps = with_origin(before).stamps
    seen = dict(stamps.seen)
    if not set(changes).isdisjoint(OF_PLAY):
        seen |= {
            each: joined([stamps.of(each), of_copies.of(each)]) for each in OF_PLAY if of_copies.of(each)
        }
    if NOTE in changes:
        seen.setdefault(NOTE, stamp_for_old_note(before.match.note))
    seen |= {each: advanced(joined([seen.get(each, {}), of_copies.of(each)]), sitting) for each in changes}
    changed = now if PLAY in changes else before.changed
    return after._replace(changed=changed, stamps=replace(stamps, seen=seen))


def _play(match: Match) -> tuple[object, ...]:
    facts = _facts_of(match.opening_setup, is_typed(match.ruleset, match.entries))
    return match.cursor, match.abandoned, facts, match.ruleset, match.entries


def _facts_of(setup: Setup, typed: bool) -> list[object]:
    """What a set-up says of the play. A typed result has nothing else."""
    starts = [team.starting_points for team in setup.teams]
    return [starts, *([setup.mode, [team.name for team in setup.teams]] if typed else [])]


def _checksum(value: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(value)):08x}"
