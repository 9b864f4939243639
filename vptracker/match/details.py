"""Names and the note. They touch no play, so they change throughout the match and are no undo step."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from vptracker.match.match import Match
from vptracker.rules import events as ev
from vptracker.rules.limits import MAX_NOTE, checked
from vptracker.rules.setup import Character, Setup, Team
from vptracker.rules.vocabulary import Both, Side, Who

PLAYERS = ("a.player", "b.player")
"""The keys of the players among `names_in`."""

_E = TypeVar("_E", bound=ev.Event)


def names_in(setup: Setup) -> dict[str, str]:
    """By keys such as "a.player", "a.name", and "a.1" for a character."""
    names = dict[str, str]()
    for side, team in zip(Side, setup.teams, strict=True):
        names |= {f"{side}.player": team.player, f"{side}.name": team.name}
        names |= {f"{side}.{number}": each.name for number, each in enumerate(team.roster, 1)}
    return names


def named_as(setup: Setup, names: Mapping[str, str]) -> Setup:
    """The reverse of `names_in`. A name that is not among them stays."""

    def team(side: Side) -> Team:
        old = setup.teams[side]
        roster = (
            replace(each, name=names.get(f"{side}.{number}", each.name))
            for number, each in enumerate(old.roster, 1)
        )
        name, player = names.get(f"{side}.name", old.name), names.get(f"{side}.player", old.player)
        return replace(old, name=name, player=player, roster=tuple(roster))

    return replace(setup, teams=Both(*map(team, Side)))


def with_names(match: Match, named: Setup) -> Match:
    """The match with that set-up's names for its sides, players and characters. Raises ValueError."""
    named = checked(named)

    def renamed(who: Who, character: Character) -> Character:
        # One whose joining was removed may have left its number to another.
        is_there = match.setup.has(who) and match.setup.character(who).name == character.name
        return (
            replace(character, name=named.character(who).name) if is_there and named.has(who) else character
        )

    def team(side: Side) -> Team:
        old, new = match.opening_setup.teams[side], named.teams[side]
        roster = tuple(renamed(Who(side, number), each) for number, each in enumerate(old.roster, 1))
        return replace(old, name=new.name, player=new.player, roster=roster)

    def in_all(events: tuple[_E, ...]) -> tuple[_E, ...]:
        return tuple(map(in_one, events))

    def in_one(event: _E) -> _E:
        """A character who joined has its name in that event, and in any mend's copy of it."""
        if isinstance(event, ev.Joined):
            return replace(event, character=renamed(event.who, event.character))
        if isinstance(event, ev.Mended):
            edits = (ev.Edit(edit.index, in_all(edit.was), in_all(edit.now)) for edit in event.edits)
            return replace(event, edits=tuple(edits))
        return event

    setup = replace(match.opening_setup, teams=Both(team(Side.A), team(Side.B)))
    entries = [replace(entry, events=in_all(entry.events)) for entry in match.entries]
    again = Match.replay(setup, match.ruleset, entries, match.cursor)
    return replace(match, entries=again.entries, states=again.states)


def with_note(match: Match, note: str) -> Match:
    """Raises ValueError if it is longer than a match can hold."""
    if len(note) > MAX_NOTE:
        raise ValueError(f"a note holds at most {MAX_NOTE} letters")
    return replace(match, note=checked(note))
