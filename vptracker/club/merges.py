"""That two names are one person. Each such fact is a file of its own, which is never changed."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Annotated

import msgspec
from msgspec.structs import replace

from vptracker.club.past_matches import PastMatch
from vptracker.match.details import PLAYERS, named_as
from vptracker.rules.limits import Name
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Value
from vptracker.storage import files, versioned
from vptracker.storage.files import FileProblem
from vptracker.storage.folders import Folders
from vptracker.text import people
from vptracker.text.translation import _, isolated, one_line

VERSION = 1
_LAST_NUMBER = 999_999


class Merge(Value, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=1)]
    identity: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{6}-[0-9a-f]{12}\Z")]
    """A number above all that its laptop had seen, and a random part."""
    old: Name
    new: Name
    taken_back: bool = False
    """This is the fact that the merge with this identity no longer holds."""

    @property
    def file_name(self) -> str:
        return f"{self.identity}{'-taken-back' * self.taken_back}.json"

    @property
    def in_words(self) -> str:
        words = _("{old} no longer counts as {new}") if self.taken_back else _("{old} counts as {new}")
        return words.format(old=isolated(one_line(self.old)), new=isolated(one_line(self.new)))


class CannotMerge(Exception):
    """Its message is for the players."""


class Merges:
    def __init__(self, facts: Iterable[Merge] = (), unreadable: Sequence[FileProblem] = ()) -> None:
        self.facts, self.unreadable = sorted(set(facts), key=msgspec.structs.astuple), unreadable
        void = {each.identity for each in self.facts if each.taken_back}
        self.in_force = [each for each in self.facts if each.identity not in void]
        """The latest comes last."""
        self._spellings, self.unclear = _follow([each for each in self.in_force if people.members(each.new)])
        """By person, a sentence for each name that leads to two people."""

    @classmethod
    def read(cls, folders: Folders) -> "Merges":
        return cls(*versioned.load_all(folders.people, Merge, VERSION))

    def counts_as(self, name: str) -> list[str]:
        """There is more than one where a name such as "Boris, Dmitri" was merged into a team."""
        team = people.members(self._spellings.get(_key(name), name))
        return [self._spellings.get(_key(each), each) for each in team] if len(team) > 1 else team

    def persons(self, players: str) -> set[str]:
        """Whom a side's players count as."""
        return {people.person(each) for name in people.members(players) for each in self.counts_as(name)}

    def applied(self, setup: Setup) -> Setup:
        """With its players named as they count, except any two that this would make one."""
        if not self._spellings:
            return setup
        sides = [people.members(team.player) for team in setup.teams]
        merged = {name: self.counts_as(name) for name in chain(*sides)}
        places = Counter(people.person(each) for name in chain(*sides) for each in merged[name])
        merged = {
            name: now if all(places[people.person(each)] == 1 for each in now) else [name]
            for name, now in merged.items()
        }
        changes = {
            side: " & ".join(now)
            for side, was in zip(PLAYERS, sides, strict=True)
            if (now := [each for name in was for each in merged[name]]) != was
        }
        return named_as(setup, changes) if changes else setup

    def merging(self, old: str, new: str, matches: Iterable[PastMatch]) -> Merge:
        """The fact to store. Raises CannotMerge if a match that counts shows them to be two people."""
        if (why := self.unclear.get(_key(old))) and _key(new) != _key(old):
            raise CannotMerge(" ".join([why, _("Take one of those back first.")]))
        for match in (each for each in matches if not (each.is_copy or each.abandoned)):
            if reason := _reason_against(match.setup, old, self._spelling_for(old, new)):
                raise CannotMerge(reason.format(old=isolated(old), new=isolated(new), match=match.title))
        number = min(_LAST_NUMBER, 1 + max((int(each.identity[:6]) for each in self.facts), default=0))
        return Merge(VERSION, f"{number:06}-{os.urandom(6).hex()}", old, self._spelling_for(old, new))

    def taking_back(self, merge: Merge) -> list[Merge]:
        """The facts to store. Both laptops may have made the same merge."""
        alike = (each for each in self.in_force if (_key(each.old), each.new) == (_key(merge.old), merge.new))
        return [replace(each, taken_back=True) for each in alike]

    def _spelling_for(self, old: str, new: str) -> str:
        """Merging into somebody else's former name must not bring that name back."""
        theirs = self._spellings.get(_key(new), new)
        return new if _key(theirs) == _key(self._spellings.get(_key(old), old)) else theirs


def store(folders: Folders, facts: Iterable[Merge]) -> None:
    """Raises FileProblem."""
    for fact in facts:
        files.add(files.free_name(folders.people / fact.file_name), msgspec.json.encode(fact))


def _follow(merges: list[Merge]) -> tuple[dict[str, str], dict[str, str]]:
    """The spelling that each name leads to, and a sentence for each that leads to two people."""
    leads_to, made_by = defaultdict[str, set[str]](set), defaultdict[str, list[Merge]](list)
    for merge in merges:
        leads_to[_key(merge.old)].add(_key(merge.new))
        made_by[_key(merge.new)].append(merge)
    as_typed = {_key(each.old): each.old for each in merges}
    spellings, unclear = dict[str, str](), dict[str, str]()
    for circle in _circles({name: leads_to[name] for name in (*leads_to, *made_by)}):
        ends = sorted({spellings[each] for name in circle for each in leads_to[name] - circle})
        if len(ends) == 1:
            spellings |= dict.fromkeys(circle, ends[0])
            continue
        into = [each for name in circle for each in made_by[name]]
        last = max(into, key=lambda each: (_key(each.old) in circle, each.identity, each.new), default=None)
        spellings |= dict.fromkeys(circle, last.new) if last else {}
        if ends:
            own = spellings.setdefault(min(circle), as_typed[min(circle)])
            sentence = _("{name} was merged into both {one} and {other}, and so counts as neither.")
            name, one, other = (isolated(one_line(each)) for each in (own, *ends[:2]))
            unclear[_key(own)] = sentence.format(name=name, one=one, other=other)
    return spellings, unclear


def _circles(leads_to: Mapping[str, set[str]]) -> Iterator[set[str]]:
    """The names that lead to each other, each set after all that it leads to. This is Kosaraju's method."""
    comes_from = defaultdict[str, list[str]](list)
    for name, targets in leads_to.items():
        for target in targets:
            comes_from[target].append(name)
    finished, unseen, stack = [], set(leads_to), [(name, False) for name in leads_to]
    while stack:
        name, is_finished = stack.pop()
        if is_finished:
            finished.append(name)
        elif name in unseen:
            unseen.remove(name)
            stack += [(name, True), *((each, False) for each in comes_from[name])]
    placed = set[str]()
    for first in reversed(finished):
        circle, reached = set[str](), {first} - placed
        while reached:
            circle |= reached
            placed |= reached
            reached = {each for name in reached for each in leads_to[name]} - placed
        if circle:
            yield circle


def _key(name: str) -> str:
    return "&".join(sorted(people.persons(name)))


def _reason_against(setup: Setup, old: str, new: str) -> str:
    sides = [people.persons(team.player) for team in setup.teams]
    person, merged = people.person(old), people.persons(new) - {people.person(old)}
    for own, other in (sides, sides[::-1]):
        if person in own & other:
            return _("{old} is on both sides of this match, so correct its names first: {match}.")
        if person in own and merged & other:
            return _("{old} and {new} are not merged, because they played each other: {match}.")
        if person in own and merged & own:
            return _("{old} and {new} are not merged, because they were a team: {match}.")
    return ""
