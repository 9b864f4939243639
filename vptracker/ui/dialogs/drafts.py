"""What was typed into a form that was closed with Esc, so that it is there when the form opens again."""

from typing import Any, NamedTuple

from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Character, Setup


class MatchDraft(NamedTuple):
    """Its names may still be empty."""

    setup: Setup
    ruleset: Ruleset
    entered: frozenset[Character]
    """Those whose names or figures the players typed, to be remembered when the match starts."""


class Drafts:
    def __init__(self) -> None:
        self.new_match: MatchDraft | None = None
        self.set_ups: dict[Setup, Setup] = {}
        """What was typed into Names and set-up, by the set-up that it was opened on."""
        self.house_rules: dict[Ruleset, dict[str, Any]] = {}
        """The form's values, by the rules that it was opened on."""
