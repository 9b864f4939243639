"""Sorts versions into matches, and says which version of each counts.

The answer depends only on which versions there are. So laptops that hold the same ones agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from vptracker.club.merges import Merges
from vptracker.club.versions import Version
from vptracker.match.details import PLAYERS
from vptracker.storage.stamps import CHOICE, Verdict, includes
from vptracker.text import people

Choice = tuple[Verdict, ...]


@dataclass(eq=False)
class MatchVersions:
    """One match, in all its files."""

    latest: list[Version]
    """Those that no other continues. The first counts."""
    passed_over: list[Version] = field(default_factory=list)
    """Nothing continues these either, but the players chose another."""
    earlier: list[Version] = field(default_factory=list)
    """Their play has been replaced, but each has a detail to add."""
    duplicates: list[Version] = field(default_factory=list)
    """They have nothing to add."""

    @property
    def counted(self) -> Version:
        return self.latest[0]

    @property
    def rivals(self) -> list[Version]:
        """The match is in doubt while it has any."""
        return [each for each in self.latest[1:] if disagree(self.counted, each)]

    @property
    def needed(self) -> list[Version]:
        return [*self.latest, *self.passed_over, *self.earlier]

    @property
    def versions(self) -> list[Version]:
        return [*self.needed, *self.duplicates]


def sort_out(versions: Iterable[Version], merges: Merges) -> list[MatchVersions]:
    return [match for group in by_identity(versions) for match in _matches_among(group, merges)]


def by_identity(versions: Iterable[Version]) -> list[list[Version]]:
    """Each group began as one match."""
    groups = defaultdict[str, list[list[Version]]](list)
    for version in sorted(versions, key=lambda each: (each.rank, each.order()), reverse=True):
        alike, is_same = groups[version.identity.key], version.identity.is_same_match
        if home := next((group for group in alike if any(is_same(each.identity) for each in group)), None):
            home.append(version)
        else:
            alike.append([version])
    return [group for alike in groups.values() for group in alike]


def last_edits(versions: Sequence[Version], detail: str) -> list[Version]:
    """Those whose value of that detail no other has replaced."""
    return [
        each
        for each in versions
        if not any(other.has_seen(each, detail) and not each.has_seen(other, detail) for other in versions)
    ]


def disagree(one: Version, other: Version) -> bool:
    """The same few entries, made apart by players who were named apart, are not the same play."""
    is_played_apart = not (includes(one.stamp, other.stamp) or includes(other.stamp, one.stamp))
    return one.play != other.play or (is_played_apart and any(_named_apart(one, other)))


def are_other_people(one: Version, other: Version, merges: Merges) -> bool:
    """Whether they went separate ways, each with named players and none in common."""
    ours, theirs = _persons(one, merges), _persons(other, merges)
    if not (ours and theirs and ours.isdisjoint(theirs)):
        return False
    if one.stamp != other.stamp and not (one.continues(other) or other.continues(one)):
        return True
    # A second pair has sat down at a copy, and has yet to make a move.
    return all(_named_apart(one, other)) and not (one.match.result and other.match.result)


def _matches_among(group: list[Version], merges: Merges) -> list[MatchVersions]:
    if len(group) == 1:
        return [MatchVersions(group)]
    needed = _without_duplicates(sorted(group, key=Version.order, reverse=True))
    latest = [
        each
        for each in needed
        if not any(other.continues(each) and not are_other_people(other, each, merges) for other in needed)
    ]
    choices = [each.stamps.choice for each in last_edits(needed, CHOICE)]
    chosen = [each for each in latest if {_verdict(one, each) for one in choices} - {None} != {0}] or latest

    matches: list[MatchVersions] = []
    for version in chosen:
        for match in matches:
            if not (
                are_other_people(match.counted, version, merges)
                or _both_count(match.counted, version, choices)
            ):
                match.latest.append(version)
                break
        else:
            matches.append(MatchVersions([version]))

    def home_of(version: Version) -> MatchVersions:
        return max(matches, key=lambda match: _closeness(match, version, merges))

    for version in (each for each in needed if each not in chosen):
        match = home_of(version)
        (match.passed_over if version in latest else match.earlier).append(version)
    for version in (each for each in group if each not in needed):
        home_of(version).duplicates.append(version)
    return matches


def _without_duplicates(best_first: list[Version]) -> list[Version]:
    needed: list[Version] = []
    for version in best_first:
        if not any(each.covers(version) for each in needed):
            needed = [*(each for each in needed if not version.covers(each)), version]
    return needed


def _closeness(match: MatchVersions, version: Version, merges: Merges) -> tuple[bool, ...]:
    return (
        any(each.covers(version) for each in match.needed),
        any(each.stamp == version.stamp or each.continues(version) for each in match.latest),
        not _persons(match.counted, merges).isdisjoint(_persons(version, merges)),
    )


def _verdict(choice: Choice, version: Version) -> int | None:
    """A verdict that a version counts holds for what continues it. One against it covers no later play."""
    for each in choice:
        if (each.stamp, each.play) == (version.stamp, version.play):
            return each.counts_as
    origin = version.stamps.origin
    made_from = (
        each.counts_as
        for each in choice
        if (includes(version.stamp, each.stamp) if each.stamp else origin and origin.play == each.play)
    )
    return next(filter(None, made_from), None)


def _both_count(one: Version, other: Version, choices: Sequence[Choice]) -> bool:
    verdicts = [(_verdict(choice, one), _verdict(choice, other)) for choice in choices]
    on_both = [pair for pair in verdicts if None not in pair]
    return bool(on_both) and all(first and second and first != second for first, second in on_both)


def _named_apart(one: Version, other: Version) -> list[bool]:
    """For each side, whether both gave it other players, and neither knew of the other's."""
    return [
        people.persons(one.details[side]) != people.persons(other.details[side])
        and not (one.has_seen(other, side) or other.has_seen(one, side))
        for side in PLAYERS
    ]


def _persons(version: Version, merges: Merges) -> set[str]:
    return {
        person for team in merges.applied(version.match.setup).teams for person in people.persons(team.player)
    }
