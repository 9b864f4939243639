"""One file's version of a match, and what it has seen of another."""

import zlib
from pathlib import Path

import msgspec

from vptracker.club.past_matches import PastMatch, match_in
from vptracker.match.adding_up import as_entered
from vptracker.match.details import PLAYERS
from vptracker.rules.events import MatchEnded
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.storage import match_file, record
from vptracker.storage.stamps import CHOICE, NOTE, PLAY, Rank, Stamp, Stamps, all_include, in_order, includes


class Version(msgspec.Struct, frozen=True, eq=False):
    match: PastMatch
    identity: record.MatchIdentity
    stamps: Stamps
    rank: Rank
    """If it was made from a version before stamps, it keeps that one's."""
    play: str
    seating: str
    length: int
    log: bytes
    """Its entries as they were entered, compressed because thousands of versions may be held."""
    details: dict[str, str]

    @property
    def stamp(self) -> Stamp:
        """Its play's. It is empty if the play is from before stamps."""
        return self.stamps.of(PLAY)

    @property
    def players(self) -> tuple[Stamp, Stamp]:
        """Their names' stamps."""
        return self.stamps.of(PLAYERS[0]), self.stamps.of(PLAYERS[1])

    def order(self) -> tuple[object, ...]:
        """Of versions that went separate ways, the greatest counts for now. The name only breaks a tie."""
        match, edits = self.match, sorted(map(in_order, self.stamps.seen.values()))
        merits = not match.abandoned, match.result is not None, self.length, in_order(self.stamp), self.rank
        players = list(map(in_order, self.players))
        return *merits, players, edits if self.stamp else [], -len(match.file), match.file

    def continues(self, other: "Version") -> bool:
        """Whether this was made from the other, or else outranks it by the rule from before stamps."""
        if self.match.abandoned != other.match.abandoned:
            return other.match.abandoned
        if not all_include(self.players, other.players):
            return False
        if self.stamp == other.stamp:
            is_renamed = self.players != other.players and (self.rank, self.play) == (other.rank, other.play)
            return self.rank > other.rank or is_renamed
        if other.stamp:
            return includes(self.stamp, other.stamp)
        return bool(self.stamps.origin and self.rank >= other.rank) or self.has_seen_play(other)

    def descends_from(self, other: "Version") -> bool:
        """Whether it continues the other, or differs from it only in details."""
        return self.stamps.of_play == other.stamps.of_play or self.continues(other)

    def disagrees_with(self, other: "Version") -> bool:
        """Whether their play differs. Between two files from before stamps, only the entries count."""
        return self.play != other.play or (self.seating != other.seating and self.is_stamped_beside(other))

    def is_stamped_beside(self, other: "Version") -> bool:
        """False if the play of both is from before stamps, so that their release's rule stands."""
        return any((*self.stamps.of_play, *other.stamps.of_play))

    def has_seen_play(self, other: "Version") -> bool:
        """Whether the other has no entry that is new to this one, even if this does not continue it."""
        if other.stamp and self.stamp != other.stamp and includes(self.stamp, other.stamp):
            return True
        if other.play == self.play or (self.stamps.origin and other.play == self.stamps.origin.play):
            return True
        return zlib.decompress(self.log).startswith(zlib.decompress(other.log))

    def has_seen(self, other: "Version", detail: str) -> bool:
        """Whether the other's value of that detail is this one's, or one that this has replaced."""
        ours, theirs = self.stamps.of(detail), other.stamps.of(detail)
        if detail == NOTE and not theirs:  # Before stamps, a later version without a note had not erased it.
            note = other.match.note
            is_outranked = self.rank > other.rank and self.rank.has_note
            return note == self.match.note or is_outranked or includes(ours, record.stamp_for_old_note(note))
        if ours != theirs or detail == CHOICE:
            return includes(ours, theirs)
        return self.details.get(detail) == other.details.get(detail) or self.rank > other.rank

    def makes_redundant(self, other: "Version") -> bool:
        """Whether the other has nothing to add, whatever versions turn up later."""
        has_same_stamps = self.stamps.of_play == other.stamps.of_play
        is_same = has_same_stamps and (self.rank, self.play) == (other.rank, other.play)
        is_from_old_file = other.stamps.origin or not other.stamp
        return (
            (is_same or self.continues(other))
            and (self.rank >= other.rank or not is_from_old_file)
            and all(self.has_seen(other, detail) for detail in (*other.details, CHOICE))
        )


def read_version(path: Path) -> Version | None:
    """None if nothing happened in it. Raises FileProblem."""
    return version_in(path, match_file.decode(path))


def version_in(path: Path, file: match_file.MatchFile) -> Version | None:
    in_force, stamps = file.entries[: file.cursor], file.stamps
    if not (in_force or file.note or len(file.entries) > MOST_ENTRIES_DROPPED or _had_ended(file)):
        return None
    stored = record.stored_identity(file.identity, stamps)
    own_rank = record.rank_of(in_force, file.abandoned, file.changed, "" if stamps.of(PLAY) else file.note)
    log = msgspec.json.encode([entry.events for entry in as_entered(in_force, file.cursor)])
    match = match_in(path, file)
    return Version(
        match,
        record.MatchIdentity.of(stored, file.started, file.setup, file.entries, file.cursor),
        stamps,
        stamps.origin.rank if stamps.origin else own_rank,
        record.play_of(in_force),
        record.seating_of(file.setup, match.is_typed),
        file.cursor,
        zlib.compress(log.removesuffix(b"]"), 1),
        record.details_of(file.setup, file.note, file.started),
    )


def _had_ended(file: match_file.MatchFile) -> bool:
    """Then it must be read though all of it is undone, or a copy with that ending would count again."""
    return bool(file.stamps.of(PLAY)) and any(entry.find(MatchEnded) for entry in file.entries)
