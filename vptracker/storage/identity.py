"""Tells which files hold the same match."""

import os
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from vptracker.match.commands_entered import command_of
from vptracker.match.entries import Entry
from vptracker.match.mend_swaps import as_entered
from vptracker.rules.commands import Command
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Side, Value
from vptracker.text import people

_BY_START = "started "
_ENTRIES_COMPARED = 3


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
        teams = [
            (people.person(team.player), team.starting_points)
            for team in (self.setup.teams.a, self.setup.teams.b)
        ]
        return f"{self.key}/{zlib.crc32(msgspec.json.encode([teams, self.setup.mode, self.beginning])):08x}"

    def is_same_match(self, other: "MatchIdentity") -> bool:
        """In doubt it says no, so that no match goes uncounted."""
        if self == other or (self.stored and self.stored == other.stored):
            return True
        is_one_older = bool(self.stored) != bool(other.stored) and self.key == other.key
        if is_one_older and self.lasting_identity() == other.lasting_identity():
            return True
        shared = min(len(self.beginning), len(other.beginning))
        return (
            self.key == other.key
            and shared > 0
            and self.beginning[:shared] == other.beginning[:shared]
            and _could_be_one(
                self.setup, other.setup, any(seconds for _play, seconds in self.beginning[:shared])
            )
        )


def new_identity() -> str:
    return os.urandom(12).hex()


def instant(time: datetime) -> float:
    """A script may have saved a date without a time zone."""
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def key_of(identity: str, started: datetime) -> str:
    return identity.partition("/")[0] or f"{_BY_START}{instant(started):f}"


def _could_be_one(one: Setup, other: Setup, clocks_agree: bool) -> bool:
    """Players' names may have been filled in since. Where the clocks agree too, they were corrected."""
    for ours, theirs in ((one.teams[side], other.teams[side]) for side in Side):
        players = {people.person(team.player) for team in (ours, theirs)} - {""}
        if (len(players) > 1 and not clocks_agree) or ours.starting_points != theirs.starting_points:
            return False
    return (one.mode, one.difficulty) == (other.mode, other.difficulty)
