"""That a match was deleted, or restored. Each such fact is a file of its own, which is never changed.

The match's files stay where they are, and the facts are applied when the records are read.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from vptracker.club.versions import Version
from vptracker.rules.limits import Name, OptionalName
from vptracker.rules.vocabulary import Value
from vptracker.storage import files, versioned
from vptracker.storage.files import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import mark_of
from vptracker.storage.stamps import Rank, Stamp, all_include

VERSION = 1
_MOST_VERSIONS = 500


class SeenVersion(Value, frozen=True):
    """A version that the deleting laptop had."""

    match: Name
    """Its lasting identity."""
    stamp: Stamp
    players: tuple[Stamp, Stamp]
    play: OptionalName
    rank: Rank

    def covers(self, version: Version) -> bool:
        """Whether that is this version, or one that it was made from."""
        is_same = self.play == version.play
        if not all_include((self.stamp, *self.players), version.stamps.of_play):
            return False
        if not self.rank.is_played or version.match.abandoned:  # An abandoned line goes on its own.
            return is_same and not self.rank.is_played and version.match.abandoned
        if self.stamp == version.stamp:
            return is_same or self.rank > version.rank
        return is_same or bool(version.stamp) or self.rank >= version.rank


class Deletion(Value, frozen=True):
    version: Annotated[int, Meta(ge=1)]
    identity: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
    seen: Annotated[tuple[SeenVersion, ...], Meta(min_length=1, max_length=_MOST_VERSIONS)]
    restored: bool = False
    """This is the fact that the deletion with this identity no longer holds."""

    @property
    def key(self) -> str:
        return self.seen[0].match.partition("/")[0]

    @property
    def file_name(self) -> str:
        return f"{mark_of(self.key)}-{self.identity}{'-restored' * self.restored}.json"

    def covers(self, version: Version) -> bool:
        return any(each.covers(version) for each in self.seen)


class Deletions:
    def __init__(self, facts: Iterable[Deletion] = (), unreadable: Sequence[FileProblem] = ()) -> None:
        self.facts, self.unreadable = {each.file_name: each for each in facts}, unreadable
        void = {each.identity for each in self.facts.values() if each.restored}
        self.in_force = defaultdict[str, list[Deletion]](list)
        """By the key of their match's identity."""
        for each in self.facts.values():
            if each.identity not in void:
                self.in_force[each.key].append(each)

    @classmethod
    def read(cls, folders: Folders, key: str = "") -> "Deletions":
        """With a key, only that match's."""
        return cls(*versioned.load_all(folders.deletions, Deletion, VERSION, key and mark_of(key)))

    def deleted_among(self, group: Sequence[Version]) -> list[Version]:
        """Of one match's versions. Play that no deletion had seen stays, with what it was made from."""
        facts = self._about(group)
        covered = [each for each in group if any(fact.covers(each) for fact in facts)]
        living = [each for each in group if each not in covered]
        return [
            old for old in covered if old.match.abandoned or not any(new.continues(old) for new in living)
        ]

    def restoring(self, versions: Sequence[Version], group: Sequence[Version]) -> list[Deletion]:
        """The facts to store, to bring those of a match's versions back."""
        covering = (each for each in self._about(group) if any(map(each.covers, versions)))
        return [replace(each, restored=True) for each in covering]

    def _about(self, group: Sequence[Version]) -> list[Deletion]:
        if not (facts := self.in_force.get(group[0].identity.key)):
            return []
        identities = {each.identity.lasting_identity() for each in group}
        return [fact for fact in facts if any(each.match in identities for each in fact.seen)]


def deleting(best_first: Iterable[Version]) -> Deletion:
    """The fact to store."""
    seen: list[SeenVersion] = []
    for each in best_first:
        rank = replace(each.rank, is_played=not each.match.abandoned)
        new = SeenVersion(each.identity.lasting_identity(), each.stamp, each.players, each.play, rank)
        if not any(old.match == new.match and old.covers(each) for old in seen):
            seen.append(new)
    return Deletion(VERSION, os.urandom(6).hex(), tuple(seen[:_MOST_VERSIONS]))


def store(folders: Folders, facts: Iterable[Deletion]) -> None:
    """Raises FileProblem."""
    for fact in facts:
        files.add(files.free_name(folders.deletions / fact.file_name), msgspec.json.encode(fact))
