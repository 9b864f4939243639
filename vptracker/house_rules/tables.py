"""A ruleset as a table of keys and as TOML, in full or only where it differs from the printed rules."""

from typing import Any

import msgspec
import tomli_w

from vptracker.house_rules import checks
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.vocabulary import Side
from vptracker.storage.characters import KnownCharacters, factions
from vptracker.storage.defaults import printed_rules
from vptracker.storage.shapes import tidied
from vptracker.text.names import look_alike
from vptracker.text.translation import stored_name

_LISTS = ("spends", "buttons", "modes")


RulesTable = dict[str, Any]


def from_table(stated: RulesTable) -> Ruleset:
    """The printed rules with these changes. Raises BadRule."""
    table = _merged(as_table(printed_rules()), _filled_in(tidied(stated, Ruleset)))
    checks.check(table)
    return msgspec.convert(table, Ruleset)


def as_table(ruleset: Ruleset) -> RulesTable:
    """As TOML would give it, which has no way to write what is not stated."""
    table: RulesTable = _stated(msgspec.to_builtins(ruleset))
    return table


def in_full(ruleset: Ruleset) -> str:
    return _as_toml(as_table(ruleset))


def encode_rules(ruleset: Ruleset) -> bytes:
    changes = _differences(as_table(printed_rules()), as_table(ruleset))
    return _as_toml({"name": ruleset.name} | changes).encode()


def _stated(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _stated(item) for key, item in value.items() if item is not None}
    return list(map(_stated, value)) if isinstance(value, tuple) else value


def _as_toml(table: RulesTable) -> str:
    # tomli-w would write short items inline; [[buttons]] is the form that players are shown.
    rest = {key: value for key, value in table.items() if key not in _LISTS}
    items = (_as_section(key, item) for key in _LISTS for item in table.get(key, ()))
    return tomli_w.dumps(rest) + "".join(items)


def _as_section(key: str, item: RulesTable) -> str:
    stated = {name: value for name, value in item.items() if value != {}}
    return f"\n[[{key}]]\n" + tomli_w.dumps({key: stated}).removeprefix(f"[{key}]\n")


def _filled_in(stated: RulesTable) -> RulesTable:
    """What a file may leave out, or write in any spelling. Anything malformed is left for the checks."""
    buttons, setup = stated.get("buttons"), stated.get("setup")
    for button in buttons if isinstance(buttons, list) else ():
        if isinstance(button, dict) and "score" in button:
            button.setdefault("points", 0)
    for team in map(setup.get, Side) if isinstance(setup, dict) else ():
        if isinstance(team, dict):
            _name_as_known(team)
    return stated


def _name_as_known(team: RulesTable) -> None:
    def known(entry: Any) -> Any:
        name = entry["name"] if isinstance(entry, dict) and set(entry) == {"name"} else entry
        character = KnownCharacters().find(name) if isinstance(name, str) else None
        return character.name if character else name

    if isinstance(name := team.get("name"), str):
        team["name"] = next((each for each in factions() if look_alike(each, name)), stored_name(name))
    if isinstance(roster := team.get("roster"), list):
        team["roster"] = list(map(known, roster))


def _merged(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}


def _differences(base: RulesTable, table: RulesTable) -> RulesTable:
    return {
        key: _differences(base[key], value) if isinstance(value, dict) and key in base else value
        for key, value in table.items()
        if value != base.get(key)
    }
