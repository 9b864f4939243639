"""Finds rules by name, built in or in a file. It also offers all that scripts need of house rules."""

from functools import cache
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from vptracker.bundled import resource
from vptracker.house_rules.rules_file import load
from vptracker.rules.ruleset import Ruleset
from vptracker.storage.defaults import printed_rules

COMMAND_POINTS = "command-points"


def find(name: Path) -> Ruleset:
    """The rules in that file or, if there is no such file, the built-in ones that go by that name."""
    return command_points() if name == Path(COMMAND_POINTS) and not name.is_file() else load(name)


@cache
def command_points() -> Ruleset:
    """The Revised edition's rules."""
    return load(resource(f"{COMMAND_POINTS}.toml"))


def up_to_date(ruleset: Ruleset) -> Ruleset:
    """For a new match. Today's Revised rules stand in for those of an earlier release."""
    revised = command_points()
    spends = tuple(replace(spend, instead_of_activation=UNSET) for spend in revised.spends)
    buttons = tuple(replace(button, times=None) for button in revised.buttons)
    without_ticks = replace(revised, spends=spends)
    without_score = replace(without_ticks, note=ruleset.note, buttons=buttons, modes=())
    return revised if ruleset in (without_ticks, without_score) else ruleset


def built_in() -> tuple[Ruleset, ...]:
    return printed_rules(), command_points()
