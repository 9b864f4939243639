"""What objectives pay: as the rules state, or else as the players said for these rules and this mode."""

from vptracker.match.match import Match
from vptracker.rules.vocabulary import Objective
from vptracker.storage.settings import Settings, WorthsByRules


def worths_for(match: Match, settings: Settings) -> dict[Objective, int]:
    mode = match.setup.mode
    entered = settings.worths_by_rules.get(_rules_key(match), {}).get(mode, {})
    return settings.worths.get(mode, {}) | entered | match.ruleset.worths_in(mode)


def with_worth(match: Match, settings: Settings, objective: Objective, points: int) -> WorthsByRules:
    mode, key, everything = match.setup.mode, _rules_key(match), settings.worths_by_rules
    by_mode = everything.get(key, {})
    return everything | {key: by_mode | {mode: by_mode.get(mode, {}) | {objective: points}}}


def _rules_key(match: Match) -> str:
    """Rules keep their name when a score is added to them, but a worth then means something else."""
    return f"{match.ruleset.name} (score)" if match.state.keeps_score else match.ruleset.name
