"""What a new match or a rematch begins with."""

from functools import cache

import msgspec
from msgspec.structs import replace

from vptracker.bundled import resource
from vptracker.match.match import Match
from vptracker.rules.ruleset import Ruleset, ScenarioSetup, ScenarioTeam
from vptracker.rules.setup import Character, LineUp, Setup, Team, start_for_refill
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Role, Side
from vptracker.storage.characters import KnownCharacters, base_lineups, factions
from vptracker.text.translation import CARDBOARD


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
    lineups = (_lineup(getattr(scenario, side), base_lineups()[side], characters) for side in Side)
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


def rematch_of(match: Match, swapped: bool = False, wanted: Setup | None = None) -> tuple[Setup, Ruleset]:
    """The `wanted` set-up, or else as it now is. If `swapped`, the players exchange teams."""
    setup, rules = wanted or match.setup, match.ruleset

    def team_at(seat: Side) -> Team:
        side = seat.enemy if swapped else seat
        team = replace(setup.teams[side], player=setup.teams[seat].player)
        if rules.turn.refill_to is None:
            return team
        was, now = (rules.points_each_turn(each, side) for each in (match.opening_setup, setup))
        return replace(team, starting_points=start_for_refill(team.starting_points, was, now))

    return replace(setup, teams=Both(*map(team_at, Side))), _mirrored(rules) if swapped else rules


def _mirrored(rules: Ruleset) -> Ruleset:
    """What a scenario gives to one side goes with that side's team."""
    scenario, on_time = rules.setup, rules.victory.on_time
    return replace(
        rules,
        buttons=tuple(replace(each, side=each.side.enemy) if each.side else each for each in rules.buttons),
        victory=replace(rules.victory, on_time=on_time.enemy if on_time else None),
        setup=replace(scenario, a=scenario.b, b=scenario.a) if scenario else None,
    )
