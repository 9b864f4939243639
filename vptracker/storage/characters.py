"""The characters that players can pick: those that ship with the program, and what players have added."""

from collections.abc import Iterable, Iterator
from functools import cache

import msgspec

from vptracker.bundled import resource
from vptracker.rules.limits import OptionalName
from vptracker.rules.setup import Character, LineUp
from vptracker.rules.vocabulary import Both, Role, Value
from vptracker.text import people
from vptracker.text.translation import shown_name

USUAL_TEAM = {Role.HERO: 3, Role.TROOPER: 2}
_MOST_REMEMBERED = 100
_ALIKE = 0.75


class Member(Value, frozen=True):
    character: Character
    faction: OptionalName = ""
    """Empty for one whom any faction may take."""


class _Faction(Value, frozen=True):
    heroes: tuple[str, ...]
    troopers: tuple[str, ...] = ()


class _File(Value, frozen=True):
    mercenaries: tuple[str, ...]
    unaffiliated: tuple[str, ...]
    factions: dict[str, _Faction]


@cache
def base_lineups() -> Both[LineUp]:
    return msgspec.toml.decode(resource("rosters.toml").read_bytes(), type=Both[LineUp])


def factions() -> list[str]:
    return list(_file().factions)


def is_mercenary(name: str) -> bool:
    return name in _file().mercenaries


class KnownCharacters:
    """Everyone who is known. What the players have entered outranks what ships."""

    def __init__(self, remembered: Iterable[Member] = ()) -> None:
        self._remembered = {_key(each.character.name): each for each in remembered}
        self._members = {_key(each.character.name): each for each in _built_in()} | self._remembered

    def find(self, name: str) -> Character | None:
        """By its stored or its shown name, whatever the case, accents and punctuation."""
        members = self._members
        shown = (each for each in members.values() if _key(shown_name(each.character.name)) == _key(name))
        member = members.get(_key(name)) or next(shown, None)
        return member.character if member else None

    def nearest(self, name: str) -> str:
        def likeness(known: str) -> float:
            parts = (known, shown_name(known), *known.split())
            return max(_likeness(_key(name), _key(part)) for part in parts)

        return max((each.character.name for each in self._members.values()), key=likeness)

    def up_to_date(self, character: Character) -> Character:
        """With the role and the stats that the players last entered for it, if they have."""
        member = self._remembered.get(_key(character.name))
        return member.character if member else character

    def is_remembered(self, name: str) -> bool:
        return _key(name) in self._remembered

    def open_to(self, faction: str) -> list[Character]:
        """Its own, and then those whom anyone may take."""
        members = self._members.values()
        return [each.character for wanted in (faction, "") for each in members if each.faction == wanted]

    def usual_five(self, faction: str) -> LineUp:
        own = [each.character for each in self._members.values() if each.faction == faction]
        by_role = ([each for each in own if each.role is role][:count] for role, count in USUAL_TEAM.items())
        return LineUp(faction, tuple(character for group in by_role for character in group))

    def faction_of(self, lineup: LineUp) -> str:
        """The one that it is named after, or else the one that most of its characters are from."""
        members = (self._members.get(_key(each.name)) for each in lineup.roster)
        origins = [each.faction for each in members if each]
        return lineup.name if lineup.name in factions() else max(factions(), key=origins.count)

    def remembering(self, entered: Iterable[Character], faction: str) -> tuple[Member, ...]:
        """All that there is to remember, with these too. A newcomer is offered to that faction."""
        remembered = dict(self._remembered)
        for character in entered:
            key = _key(character.name)
            known = self._members.get(key)
            remembered[key] = Member(character, known.faction if known else faction)
        return tuple(each for each in remembered.values() if each not in _built_in())[-_MOST_REMEMBERED:]

    def forgetting(self, name: str) -> tuple[Member, ...]:
        return tuple(each for key, each in self._remembered.items() if key != _key(name))


def is_respelling(old: str, new: str) -> bool:
    """Whether both name one character, as "Mac" and "Jon McNeal" do John MacNeal."""

    def is_alike(word: str, other: str) -> bool:
        return (len(word) > 2 and word in other) or (word[0] == other[0] and _likeness(word, other) >= _ALIKE)

    fewer, more = sorted((people.person(old).split(), people.person(new).split()), key=len)
    return bool(fewer) and (
        _key(old) == _key(new) or all(any(is_alike(word, other) for other in more) for word in fewer)
    )


def _likeness(one: str, other: str) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, one, other).ratio()


def _key(name: str) -> str:
    return people.comparison_key(name)


@cache
def _file() -> _File:
    return msgspec.toml.decode(resource("characters.toml").read_bytes(), type=_File)


@cache
def _built_in() -> tuple[Member, ...]:
    def members() -> Iterator[Member]:
        for lineup in base_lineups():
            yield from (Member(each, lineup.name) for each in lineup.roster)
        for title, faction in _file().factions.items():
            yield from (Member(Character(name, Role.HERO), title) for name in faction.heroes)
            yield from (Member(Character(name, Role.TROOPER), title) for name in faction.troopers)
        yield from (Member(Character(name, Role.HERO)) for name in _file().mercenaries + _file().unaffiliated)

    return tuple(members())
