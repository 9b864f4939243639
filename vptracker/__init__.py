"""An unofficial table-side Victory Point tracker for the board game Tannhäuser.

The names in `__all__` are what a script needs to read, play, mend and write a match; docs/api.md shows how.
Each is imported when it is first used, so that the program's own start pays for none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.1.0"

__all__ = [
    "Both",
    "Character",
    "Code",
    "Difficulty",
    "FileProblem",
    "Match",
    "Mode",
    "Objective",
    "Record",
    "Refusal",
    "Role",
    "Ruleset",
    "Setup",
    "Side",
    "Spend",
    "State",
    "Team",
    "Way",
    "Who",
    "commands",
    "events",
    "house_rules",
    "match_file",
    "mending",
    "narration",
    "printed_rules",
    "ready_setup",
]

_MODULES = {
    "commands": "rules.commands",
    "events": "rules.events",
    "house_rules": "house_rules",
    "match_file": "storage.match_file",
    "mending": "match.mending",
    "narration": "text.narration",
}
_NAMES = {
    "match.match": ("Match",),
    "rules.refusals": ("Code", "Refusal", "Way"),
    "rules.ruleset": ("Ruleset",),
    "rules.setup": ("Character", "Setup", "Team"),
    "rules.state": ("State",),
    "rules.vocabulary": ("Both", "Difficulty", "Mode", "Objective", "Role", "Side", "Who"),
    "rules.spends": ("Spend",),
    "storage.defaults": ("printed_rules", "ready_setup"),
    "storage.files": ("FileProblem",),
    "storage.record": ("Record",),
}

if TYPE_CHECKING:
    from vptracker import house_rules
    from vptracker.match import mending
    from vptracker.match.match import Match
    from vptracker.rules import commands, events
    from vptracker.rules.refusals import Code, Refusal, Way
    from vptracker.rules.ruleset import Ruleset
    from vptracker.rules.setup import Character, Setup, Team
    from vptracker.rules.spends import Spend
    from vptracker.rules.state import State
    from vptracker.rules.vocabulary import Both, Difficulty, Mode, Objective, Role, Side, Who
    from vptracker.storage import match_file
    from vptracker.storage.defaults import printed_rules, ready_setup
    from vptracker.storage.files import FileProblem
    from vptracker.storage.record import Record
    from vptracker.text import narration
else:  # A type checker that saw this function would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"{__name__}.{_MODULES[name]}")
        for module, names in _NAMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
