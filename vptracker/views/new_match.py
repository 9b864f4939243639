"""What the match's form opens on and says of its choices, and how tapping picks a team."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.house_rules import rules_file
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.match.match import Match
from vptracker.rules.limits import MAX_CHARACTERS
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Character, LineUp, Setup
from vptracker.rules.vocabulary import Both, Role, Side, Value
from vptracker.storage.characters import USUAL_TEAM, KnownCharacters, Member, is_mercenary, is_respelling
from vptracker.storage.defaults import printed_rules, ready_setup, to_play_again
from vptracker.storage.settings import Settings
from vptracker.text import names, people
from vptracker.text.translation import _, shown_name


class Tile(Value, frozen=True):
    character: Character
    note: str
    is_picked: bool
    can_be_forgotten: bool


def tile_groups(
    characters: KnownCharacters, faction: str, roster: Sequence[Character], typed: Sequence[Character] = ()
) -> dict[str, list[Tile]]:
    """Under a heading for each role. Those on the roster, or `typed` earlier, are there as they are."""
    offered = {each.name: each for each in (*characters.open_to(faction), *typed, *roster)}.values()
    groups = {}
    for role, heading in ((Role.HERO, _("Heroes · {count}")), (Role.TROOPER, _("Troopers · {count}"))):
        count = sum(each.role is role for each in roster)
        groups[heading.format(count=count)] = [
            Tile(each, _note(each), each in roster, characters.is_remembered(each.name))
            for each in offered
            if each.role is role
        ]
    return groups


def roster_in_words(roster: Sequence[Character], role: Role) -> str:
    """A line breaks only between two names."""
    chosen = (names.short(shown_name(each.name), 24) for each in roster if each.role is role)
    return " · ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in chosen)


def after_tap(
    roster: Sequence[Character], tapped: Character, tapped_in: Sequence[str], vacancy: int | None = None
) -> list[Character]:
    """One who is in leaves. Another joins, in the place of one of its role if the team has its usual number.

    That is the last one that the players have not just tapped in, so three taps bring three new Heroes.
    """
    team = list(roster)
    alike = [place for place, each in enumerate(team) if each.role is tapped.role]
    if tapped in team:
        if len(team) > 1:
            team.remove(tapped)
    elif alike and (
        len(team) == MAX_CHARACTERS or (len(alike) >= USUAL_TEAM[tapped.role] and vacancy is None)
    ):
        recency = {name: order for order, name in enumerate(tapped_in, 1)}
        team[min(reversed(alike), key=lambda place: recency.get(team[place].name, 0))] = tapped
    elif len(team) < MAX_CHARACTERS:
        last = alike[-1] + 1 if alike else 0 if tapped.role is Role.HERO else len(team)
        team.insert(
            vacancy if vacancy is not None and (vacancy in alike or vacancy == last) else last, tapped
        )
    return team


def _note(character: Character) -> str:
    if character.has_stats:
        return _("Base game") if character == KnownCharacters().find(character.name) else _("Your stats")
    return _("Mercenary") if is_mercenary(character.name) else _("No stats yet")


def spoken(tile: Tile) -> str:
    return ", ".join([shown_name(tile.character.name), names.term(tile.character.role), tile.note])


class MatchDraft(NamedTuple):
    """Its names may still be empty."""

    setup: Setup
    ruleset: Ruleset
    entered: frozenset[Character]
    """Those whose names or stats the players typed, to be remembered when the match starts."""


def as_last_time(settings: Settings, match: Match, folder: RulesFolder) -> MatchDraft:
    characters, match = KnownCharacters(settings.characters), to_play_again(match)
    setup, last = settings.last_setup or match.opening_setup, settings.last_ruleset or match.ruleset
    # A file edited or saved since last time stands in for the copy that the settings hold.
    ruleset = folder.rulesets.get(folder.folder / settings.last_rules_file) or rules_file.up_to_date(last)
    ruleset = printed_rules() if folder.was_deleted(settings.last_rules_file) else ruleset
    scenario = ready_setup(ruleset, difficulty=setup.difficulty, characters=characters)
    if ruleset.setup != last.setup:
        teams = [replace(scenario.teams[side], player=setup.teams[side].player) for side in Side]
        ticks = ruleset.setup and ruleset.setup.activations
        ticks = setup.activations if ticks is None else ticks
        setup = replace(scenario, teams=Both(*teams), wounds=setup.wounds, activations=ticks)
        return MatchDraft(setup, ruleset, frozenset())
    stated = {
        each for side in Side if getattr(ruleset.setup, side, None) for each in scenario.teams[side].roster
    }
    start, teams = ruleset.starting_points_in(setup.mode), []
    for team in (setup.teams.a, setup.teams.b):
        points = team.starting_points if start == last.starting_points_in(setup.mode) else start
        roster = tuple(each if each in stated else characters.up_to_date(each) for each in team.roster)
        team = replace(team, starting_points=points, roster=roster)
        if _numbers(ruleset, setup) != _numbers(last, setup):
            # What the players chose under other rules must not outrank what these ones state.
            team = replace(team, points_each_turn=None, score_to_win=None)
        teams.append(team)
    limit = ready_setup(ruleset, setup.mode).turn_limit
    limit = setup.turn_limit if limit == ready_setup(last, setup.mode).turn_limit else limit
    return MatchDraft(replace(setup, teams=Both(*teams), turn_limit=limit), ruleset, frozenset())


def _numbers(ruleset: Ruleset, setup: Setup) -> tuple[object, ...]:
    return ruleset.turn, ruleset.of_mode(setup.mode).refill_to, ruleset.score_in(setup.mode)


def options_in_words(setup: Setup, ruleset: Ruleset) -> str:
    """Such as "Normal · 2 points to start · no turn limit · wounds and activations not tracked"."""

    def of_both(sentence: str, number: Callable[[Side], int]) -> str:
        a, b = map(number, Side)
        return sentence.format(number=a if a == b else f"{a} : {b}") if a or b else ""

    is_refill, limit = ruleset.turn.refill_to is not None, setup.turn_limit
    tracked = {
        (False, False): _("wounds and activations not tracked"),
        (True, False): _("wounds tracked"),
        (False, True): _("activations tracked"),
        (True, True): _("wounds and activations tracked"),
    }
    return names.dotted(
        names.term(setup.difficulty) * ruleset.uses_difficulty,
        of_both(_("{number} to start"), lambda side: setup.teams[side].starting_points) * (not is_refill),
        of_both(_("{number} each turn"), partial(ruleset.points_each_turn, setup)),
        of_both(_("wins at {number}"), partial(ruleset.score_to_win, setup)),
        _("ends after turn {number}").format(number=limit) if limit else _("no turn limit"),
        tracked[setup.wounds, setup.activations],
    )


def would_lose_player(match: Match, wanted: Setup) -> bool:
    """Then either a name was wrong, or others have sat down. Changing seats would move a win too."""
    seats = zip(match.setup.teams, wanted.teams, strict=True)
    return match.is_played and any(
        people.persons(was.player) - people.persons(now.player) for was, now in seats
    )


def characters_to_remember(
    remembered: tuple[Member, ...], lineups: Iterable[LineUp], entered: Container[Character]
) -> tuple[Member, ...]:
    for lineup in lineups:
        known = KnownCharacters(remembered)
        remembered = known.remembering(
            (each for each in lineup.roster if each in entered), known.faction_of(lineup)
        )
    return remembered


def without_respellings(entered: Iterable[Character], before: Setup) -> list[Character]:
    """A name whose spelling was only corrected is nobody new."""

    def is_corrected(new: Character) -> bool:
        everyone = (old for team in before.teams for old in team.roster)
        return any(
            new == replace(old, name=new.name) and is_respelling(old.name, new.name) for old in everyone
        )

    return [each for each in entered if not is_corrected(each)]
