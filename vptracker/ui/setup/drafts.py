"""What was typed into a form that was closed with Esc, so that it is there when the form opens again."""

from typing import TYPE_CHECKING, Any

from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup

if TYPE_CHECKING:
    from vptracker.views.new_match import MatchDraft


class Drafts:
    def __init__(self) -> None:
        self.new_match: MatchDraft | None = None
        self.rules_saved: Ruleset | None = None
        """Those saved since that draft was made. They take the place of its own."""
        self.set_ups: dict[Setup, Setup] = {}
        """What was typed into Names and set-up, by the set-up that it was opened on."""
        self.house_rules: dict[Ruleset, dict[str, Any]] = {}
        """The form's values, by the rules that it was opened on."""
