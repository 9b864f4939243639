"""What objectives pay: as the rules state, or else as the players said for these rules and this mode."""

from msgspec.structs import replace

from vptracker.match.match import Match
from vptracker.rules.vocabulary import Objective
from vptracker.storage.defaults import printed_rules
from vptracker.storage.settings import Settings, WorthsByRules


def worths_for(match: Match, settings: Settings) -> dict[Objective, int]:
    mode = match.setup.mode
    entered = settings.worths_by_rules.get(_rules_key(match), {}).get(mode, {})
    is_first_edition = _rules_key(match) == printed_rules().name
    return (
        (settings.worths.get(mode, {}) if is_first_edition else {}) | entered | match.ruleset.worths_in(mode)
    )


def with_worth(match: Match, settings: Settings, objective: Objective, points: int | None) -> WorthsByRules:
    """None forgets it. Where the match's own rules state the worth, nothing changes."""
    mode, key, everything = match.setup.mode, _rules_key(match), settings.worths_by_rules
    if objective in match.ruleset.worths_in(mode):
        return everything
    by_mode = everything.get(key, {})
    worths = {each: worth for each, worth in by_mode.get(mode, {}).items() if each is not objective}
    return everything | {key: by_mode | {mode: worths if points is None else worths | {objective: points}}}


def _rules_key(match: Match) -> str:
    """Rules keep their name when a score is added to them, but a worth then means something else."""
    return f"{match.ruleset.name} (score)" if match.state.keeps_score else match.ruleset.name


def following_log(before: Match, after: Match, settings: Settings) -> WorthsByRules:
    """A worth is remembered while the entry at which the players gave it is in force."""
    was, now = dict(before.state.worths_entered), dict(after.state.worths_entered)
    for objective in Objective:
        match, points = after if objective in now else before, now.get(objective)
        # One that the players have changed since, under "Change worth", is no longer that entry's.
        is_its_own = points is not None or worths_for(match, settings).get(objective) == was.get(objective)
        if points != was.get(objective) and is_its_own:
            settings = replace(settings, worths_by_rules=with_worth(match, settings, objective, points))
    return settings.worths_by_rules
