"""The rules and rosters that ship with the program, and the set-up that any rules begin from."""

from functools import cache

import msgspec
from msgspec.structs import replace

from vptracker.bundled import resource
from vptracker.match.match import Match
from vptracker.rules.ruleset import Ruleset, ScenarioSetup, ScenarioTeam
from vptracker.rules.setup import Character, LineUp, Setup, Team
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Role
from vptracker.storage.characters import KnownCharacters, base_lineups, factions
from vptracker.text.stored_names import CARDBOARD


@cache
def printed_rules() -> Ruleset:
    return msgspec.toml.decode(resource("rules.toml").read_bytes(), type=Ruleset)


def ready_setup(
    ruleset: Ruleset,
    mode: Mode | None = None,
    difficulty: Difficulty = Difficulty.NORMAL,
    characters: KnownCharacters | None = None,
) -> Setup:
    """As the scenario has it. Where that is silent: Story, and the base game's Union against Reich."""
    scenario = ruleset.setup or ScenarioSetup()
    mode = mode or scenario.mode or Mode.STORY
    lineups = (
        _lineup(scenario.a, base_lineups().a, characters),
        _lineup(scenario.b, base_lineups().b, characters),
    )
    teams = (Team(lineup.name, lineup.roster, ruleset.starting_points_in(mode)) for lineup in lineups)
    return Setup(
        Both(*teams), mode, difficulty, ruleset.turn_limit_in(mode), activations=bool(scenario.activations)
    )


def _lineup(stated: ScenarioTeam | None, usual: LineUp, characters: KnownCharacters | None) -> LineUp:
    if stated is None:
        return usual
    characters, name = characters or KnownCharacters(), stated.name or usual.name
    if not stated.roster:
        return characters.usual_five(name) if name in factions() else LineUp(name, usual.roster)
    return LineUp(name, tuple(_character(each, characters) for each in stated.roster))


def _character(stated: str | Character, characters: KnownCharacters) -> Character:
    """A rules file's names have been checked, but a script's may be anyone's."""
    return (characters.find(stated) or Character(stated, Role.HERO)) if isinstance(stated, str) else stated


def to_play_again(match: Match) -> Match:
    """A result that was added by hand has no rules and no starting points, so the printed ones stand in."""
    if not (match.ruleset.name == CARDBOARD and match.dated_by_hand):
        return match
    start = printed_rules().starting_points_in(match.setup.mode)
    teams = Both(*(replace(team, starting_points=start) for team in match.setup.teams))
    return Match.begin(replace(match.setup, teams=teams), printed_rules())
