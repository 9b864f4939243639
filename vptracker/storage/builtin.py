"""The rules and rosters that ship with the program."""

from functools import cache

import msgspec

from vptracker.bundled import resource
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import LineUp, Setup, Team
from vptracker.rules.words import Both, Difficulty, Mode, Side


@cache
def printed_rules() -> Ruleset:
    return msgspec.toml.decode(resource("rules.toml").read_bytes(), type=Ruleset)


@cache
def base_lineups() -> Both[LineUp]:
    return msgspec.toml.decode(resource("rosters.toml").read_bytes(), type=Both[LineUp])


def ready_setup(
    ruleset: Ruleset, mode: Mode = Mode.STORY, difficulty: Difficulty = Difficulty.NORMAL
) -> Setup:
    """Union against Reich, as they come in the box."""
    lineups = (base_lineups()[side] for side in Side)
    teams = (Team(lineup.name, lineup.roster, ruleset.starting_points) for lineup in lineups)
    return Setup(Both(*teams), mode, difficulty)
