"""Sorts versions into matches, and says which version of each counts.

The answer depends only on which versions there are. So laptops that hold the same ones agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from vptracker.club.merges import Merges
from vptracker.club.versions import Version
from vptracker.storage.stamps import CHOICE, NOT_COUNTED, Verdict, all_include, includes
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
    counted_beside: list["MatchVersions"] = field(default_factory=list)
    """The other matches that began as this one."""
    undecided: list["MatchVersions"] = field(default_factory=list)
    """Those of them that count only for now, because they have other players."""

    @property
    def counted(self) -> Version:
        return self.latest[0]

    @property
    def rivals(self) -> list[Version]:
        return [each for each in self.latest[1:] if self.counted.disagrees_with(each)]

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.rivals or self.undecided)

    @property
    def non_duplicates(self) -> list[Version]:
        return [*self.latest, *self.passed_over, *self.earlier]

    @property
    def versions(self) -> list[Version]:
        return [*self.non_duplicates, *self.duplicates]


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


def matches_among(group: list[Version], merges: Merges) -> list[MatchVersions]:
    if len(group) < 2:
        return [MatchVersions(group)] if group else []
    needed = _without_duplicates(sorted(group, key=Version.order, reverse=True))
    latest = [each for each in needed if not any(other.continues(each) for other in needed)] or needed
    choices = [each.stamps.choice for each in last_edits(needed, CHOICE)]
    chosen = [each for each in latest if not _is_passed_over(each, choices)] or latest

    def are_two_matches(one: Version, other: Version) -> bool:
        return _both_count(one, other, choices) or are_other_people(one, other, merges)

    matches: list[MatchVersions] = []
    for version in chosen:
        if home := next((each for each in matches if not are_two_matches(each.counted, version)), None):
            home.latest.append(version)
        else:
            matches.append(MatchVersions([version]))
    for one, other in permutations(matches, 2):
        one.counted_beside.append(other)
        one.undecided += [] if _both_count(one.counted, other.counted, choices) else [other]

    for version in dict.fromkeys([*needed, *group]):
        if version not in chosen:
            home = max(matches, key=lambda match: _closeness(match, version, merges))
            others = home.earlier if version in needed else home.duplicates
            (home.passed_over if version in latest else others).append(version)
    return matches


def last_edits(versions: Sequence[Version], detail: str) -> list[Version]:
    """Those whose value of that detail no other has replaced."""
    return [
        each
        for each in versions
        if not any(other.has_seen(each, detail) and not each.has_seen(other, detail) for other in versions)
    ]


def are_other_people(one: Version, other: Version, merges: Merges) -> bool:
    """Whether they went separate ways, each with named players and none in common."""
    ours, theirs = _persons(one, merges), _persons(other, merges)
    went_apart = one.is_stamped_beside(other) and not (one.continues(other) or other.continues(one))
    return went_apart and bool(ours and theirs) and ours.isdisjoint(theirs)


def _without_duplicates(best_first: list[Version]) -> list[Version]:
    needed: list[Version] = []
    for version in best_first:
        if not any(each.makes_redundant(version) for each in needed):
            needed = [*(each for each in needed if not version.makes_redundant(each)), version]
    return needed


def _closeness(match: MatchVersions, version: Version, merges: Merges) -> tuple[bool, ...]:
    return (
        any(each.makes_redundant(version) for each in match.non_duplicates),
        any(each.descends_from(version) for each in match.latest),
        not _persons(match.counted, merges).isdisjoint(_persons(version, merges)),
    )


def _persons(version: Version, merges: Merges) -> set[str]:
    teams = merges.applied(version.match.setup).teams
    return {person for team in teams for person in people.persons(team.player)}


# What the players chose


def _is_passed_over(version: Version, choices: Sequence[Choice]) -> bool:
    """Whether a choice went against it, and none for it."""
    verdicts = {_verdict(choice, version) for choice in choices}
    return NOT_COUNTED in verdicts and verdicts <= {NOT_COUNTED, None}


def _both_count(one: Version, other: Version, choices: Sequence[Choice]) -> bool:
    """Whether every choice that knew of both made two matches of them."""
    verdicts = [(_verdict(choice, one), _verdict(choice, other)) for choice in choices]
    on_both = [pair for pair in verdicts if None not in pair]
    return bool(on_both) and all(first and second and first != second for first, second in on_both)


def _verdict(choice: Choice, version: Version) -> int | None:
    """What it counts as, or None if the choice says nothing of it.

    A verdict that a version counts holds for what continues it. One against it covers no later play.
    """
    for each in choice:
        has_its_players = each.players in (None, version.players)
        if (each.stamp, each.play) == (version.stamp, version.play) and has_its_players:
            return each.counts_as
    first_play = version.stamps.origin.play if version.stamps.origin else None
    made_from = (
        each.counts_as
        for each in choice
        if (includes(version.stamp, each.stamp) if each.stamp else each.play == first_play)
        and all_include(version.players, each.players or ())
    )
    return next(filter(None, made_from), None)
