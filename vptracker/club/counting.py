"""Sorts versions into matches, and says which version of each counts.

The answer depends only on which versions there are. So laptops that hold the same ones agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from vptracker.club.choices import both_count, is_passed_over
from vptracker.club.merges import Merges
from vptracker.club.versions import Version
from vptracker.match.details import PLAYERS
from vptracker.storage.stamps import CHOICE, includes
from vptracker.text import people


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
    counted_beside: list["MatchVersions"] = field(default_factory=list)
    """The other matches that the players made of its versions, with "Count both"."""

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
    return [match for group in _by_identity(versions) for match in _matches_among(group, merges)]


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
    if not (ours and theirs and ours.isdisjoint(theirs)) or _has_respelt(one, other):
        return False
    if one.stamp != other.stamp and not (one.continues(other) or other.continues(one)):
        return True
    # A second pair has sat down at a copy, and has yet to make a move.
    return all(_named_apart(one, other)) and not (one.match.result and other.match.result)


def of_same_match(version: Version, others: Iterable[Version], merges: Merges) -> list[Version]:
    alike = (each for each in others if each.identity.is_same_match(version.identity))
    return [each for each in alike if not are_other_people(each, version, merges)]


def _by_identity(versions: Iterable[Version]) -> list[list[Version]]:
    """Each group began as one match."""
    groups = defaultdict[str, list[list[Version]]](list)
    for version in sorted(versions, key=lambda each: (each.rank, each.order()), reverse=True):
        alike, is_same = groups[version.identity.key], version.identity.is_same_match
        if home := next((group for group in alike if any(is_same(each.identity) for each in group)), None):
            home.append(version)
        else:
            alike.append([version])
    return [group for alike in groups.values() for group in alike]


def _matches_among(group: list[Version], merges: Merges) -> list[MatchVersions]:
    if len(group) == 1:
        return [MatchVersions(group)]
    needed = _without_duplicates(sorted(group, key=Version.order, reverse=True))
    latest = [each for each in needed if not any(_replaces(other, each, merges) for other in needed)]
    choices = [each.stamps.choice for each in last_edits(needed, CHOICE)]
    chosen = [each for each in latest if not is_passed_over(each, choices)] or latest

    matches: list[MatchVersions] = []
    for version in chosen:
        for match in matches:
            if _belongs_to(match, version, merges) and not both_count(match.counted, version, choices):
                match.latest.append(version)
                break
        else:
            matches.append(MatchVersions([version]))

    for one, other in permutations(matches, 2):
        one.counted_beside += [other] * both_count(one.counted, other.counted, choices)

    def home_of(version: Version) -> MatchVersions:
        return max(matches, key=lambda match: _closeness(match, version, merges))

    for version in (each for each in needed if each not in chosen):
        match = home_of(version)
        (match.passed_over if version in latest else match.earlier).append(version)
    for version in (each for each in group if each not in needed):
        home_of(version).duplicates.append(version)
    return matches


def _belongs_to(match: MatchVersions, version: Version, merges: Merges) -> bool:
    related = (each for each in match.latest if each.continues(version) or version.continues(each))
    return not all(are_other_people(each, version, merges) for each in (match.counted, *related))


def _replaces(later: Version, earlier: Version, merges: Merges) -> bool:
    if not later.continues(earlier) or are_other_people(later, earlier, merges):
        return False
    # One laptop may have corrected the winner and the other the seats, and together those cancel out.
    results = later.match.result, earlier.match.result
    has_other_winner = results[0] and results[1] and results[0].winner is not results[1].winner
    return not (has_other_winner and _has_changed_seats(earlier, later))


def _without_duplicates(best_first: list[Version]) -> list[Version]:
    needed: list[Version] = []
    for version in best_first:
        if not any(each.covers(version) for each in needed):
            needed = [*(each for each in needed if not version.covers(each)), version]
    return needed


def _closeness(match: MatchVersions, version: Version, merges: Merges) -> tuple[bool, ...]:
    return (
        any(each.covers(version) for each in match.needed),
        any(each.descends_from(version) for each in match.latest),
        not _persons(match.counted, merges).isdisjoint(_persons(version, merges)),
    )


def _named_apart(one: Version, other: Version) -> list[bool]:
    """For each side, whether both gave it other players, and neither knew of the other's."""
    return [
        people.persons(one.details[side]) != people.persons(other.details[side])
        and not (one.has_seen(other, side) or other.has_seen(one, side))
        for side in PLAYERS
    ]


def _has_respelt(one: Version, other: Version) -> bool:
    """Whether a side's name in one is only a correction of its name in the other."""
    return any(
        all(names := (one.details[side], other.details[side]))
        and (one.has_seen(other, side) or other.has_seen(one, side))
        and people.are_alike(*names)
        for side in PLAYERS
    )


def _has_changed_seats(version: Version, unaware: Version) -> bool:
    return any(
        version.stamps.of(side)
        and not unaware.has_seen(version, side)
        and people.persons(version.details[side]) & people.persons(unaware.details[opposite])
        for side, opposite in (PLAYERS, PLAYERS[::-1])
    )


def _persons(version: Version, merges: Merges) -> set[str]:
    return {
        person for team in merges.applied(version.match.setup).teams for person in people.persons(team.player)
    }
