"""What the scenario form needs: its fields' labels, and the rules that they make."""

from contextlib import suppress

from vptracker.house_rules import rules_file
from vptracker.house_rules.checks import BadRule
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.house_rules.tables import RulesTable, as_table, from_table
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Team
from vptracker.rules.spends import Cost
from vptracker.rules.vocabulary import Both, Mode, Objective
from vptracker.storage.characters import KnownCharacters
from vptracker.storage.defaults import printed_rules, ready_setup
from vptracker.text import names
from vptracker.text.translation import _, shown_name

Group = dict[str, str]
"""Each rule's dotted key, and its label."""


def groups() -> dict[str, Group]:
    """What a scenario's author changes. Rarer keys are edited in the file."""
    return {
        _("The pool"): {
            "starting_points": _("Starting points"),
            "turn.income": _("Income each turn"),
            "turn.refill_to": _("Refill each turn to"),
            "victory.points": _("Points that win"),
        },
        _("Prices (untick what is not offered)"): {f"costs.{cost.value}": names.term(cost) for cost in Cost},
        _("The caps"): {"caps.hero": _("A Hero's cap"), "caps.trooper": _("A Trooper's cap")},
        _("What objectives are worth"): {f"worths.{each}": names.term(each) for each in Objective},
    }


def names_taken(folder: RulesFolder, edited: Ruleset) -> set[str]:
    """Those under which these rules can't be saved."""
    spellings = (str, shown_name, names.rules_name)
    built_in = {spelt(each.name) for each in rules_file.built_in() for spelt in spellings}
    return built_in | {each.name for each in folder.rulesets.values() if each != edited}


def first_values(ruleset: Ruleset, taken: set[str]) -> RulesTable:
    name = _("Our house rules") if ruleset == printed_rules() else names.rules_name(ruleset.name)
    if ruleset in rules_file.built_in():  # They are saved as a copy.
        name = names.free_title(name, taken)
    return as_table(ruleset) | {"name": name}


def teams_in(values: RulesTable, edited: Ruleset, characters: KnownCharacters) -> Both[Team]:
    """If a draft's sides have one name, those that it began from stand in."""
    with suppress(BadRule):
        edited = from_table({"setup": _without_blank_rows(values.get("setup", {}))})
    return ready_setup(edited, characters=characters).teams


def from_form(values: RulesTable, edited: Ruleset, is_refill_typed: bool = False) -> Ruleset:
    """Raises BadRule, whose `in_form` says what to mend."""
    labels = (each["label"] for each in (*values["spends"], *values["buttons"]))
    if not all([values["name"], values["points_name"], *labels]):
        raise BadRule(_("The rules and their points need a name, and each spend and button a label."))
    is_new_refill = is_refill_typed or values["turn"].get("refill_to") != edited.turn.refill_to
    return from_table(_without_inherited_refills(values, edited) if is_new_refill else values)


def _without_inherited_refills(values: RulesTable, edited: Ruleset) -> RulesTable:
    """A refill that the author has typed holds in every mode, but for one whose own was typed too."""
    modes = [dict(each) for each in values["modes"]]
    for mode in modes:
        if mode.get("refill_to") == edited.of_mode(Mode(mode["mode"])).refill_to:
            mode.pop("refill_to", None)
    return values | {"modes": modes}


def _without_blank_rows(setup: RulesTable) -> RulesTable:
    def is_named(entry: str | RulesTable) -> bool:
        return isinstance(entry, str) or bool(entry["name"])

    teams = {side: team for side, team in setup.items() if isinstance(team, dict)}
    return setup | {
        side: team | {"roster": list(filter(is_named, team["roster"]))} for side, team in teams.items()
    }
