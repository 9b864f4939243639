"""A ruleset as a table of keys and as TOML, in full or only where it differs from the printed rules."""

from typing import Any

import msgspec
import tomli_w

from vptracker.rules.ruleset import Ruleset
from vptracker.storage import rule_checks
from vptracker.storage._spelling import tidied
from vptracker.storage.builtin import printed_rules

_LISTS = ("spends", "buttons")


Table = dict[str, Any]


def from_table(stated: Table) -> Ruleset:
    """The printed rules with these changes. Raises BadRule."""
    table = _merged(as_table(printed_rules()), tidied(stated, Ruleset))
    rule_checks.check(table)
    return msgspec.convert(table, Ruleset)


def as_table(ruleset: Ruleset) -> Table:
    """As TOML would give it, which has no way to write what is not stated."""
    table: Table = _stated(msgspec.to_builtins(ruleset))
    return table


def in_full(ruleset: Ruleset) -> str:
    return _as_toml(as_table(ruleset))


def encode(ruleset: Ruleset) -> bytes:
    changes = _differences(as_table(printed_rules()), as_table(ruleset))
    return _as_toml({"name": ruleset.name} | changes).encode()


def _stated(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _stated(item) for key, item in value.items() if item is not None}
    return list(map(_stated, value)) if isinstance(value, tuple) else value


def _as_toml(table: Table) -> str:
    # tomli-w would write short items inline; [[buttons]] is the form that players are shown.
    rest = {key: value for key, value in table.items() if key not in _LISTS}
    items = (f"\n[[{key}]]\n{tomli_w.dumps(item)}" for key in _LISTS for item in table.get(key, ()))
    return tomli_w.dumps(rest) + "".join(items)


def _merged(base: Table, changes: Table) -> Table:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _differences(base: Table, table: Table) -> Table:
    return {
        key: _differences(base[key], value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value != base.get(key)
    }
