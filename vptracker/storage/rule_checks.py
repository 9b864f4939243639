"""Checks house rules against the Ruleset's own types, and says what to mend.

msgspec would catch the same faults, but only in English and with no hint at the key that was meant.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import Any

from msgspec import inspect

from vptracker.rules.ruleset import Ruleset, most_for_lowest_token
from vptracker.rules.words import Side
from vptracker.storage.characters import Cast, base_lineups, factions
from vptracker.text.names import look_alike, one_line
from vptracker.text.translation import _

_SYNONYMS = {"cost": "price", "points": "price", "price": "points", "target": "points", "name": "label"}


class BadRule(Exception):
    pass


def check(table: Any) -> None:
    _check(table, _shape(), "")
    most = most_for_lowest_token(highest := table["tokens"]["highest"])
    if table["tokens"]["lowest_in_combination"] > most:
        complaint = _("{key} can be at most {most} while {other} is {value}")
        raise BadRule(
            complaint.format(
                key="tokens.lowest_in_combination", most=most, other="tokens.highest", value=highest
            )
        )
    turn, victory = table.get("turn", {}), table.get("victory", {})
    if turn.get("income") and "refill_to" in turn:
        raise _clash("turn.income", "turn.refill_to")
    if victory.get("points") and not victory.get("points_decide", True):
        raise _clash("victory.points", "victory.points_decide = false")
    labels = [one_line(spend["label"]).casefold() for spend in table.get("spends", ())]
    for number, label in enumerate(labels, 1):
        if label in labels[: number - 1]:
            raise BadRule(_("{key} is the same as an earlier one").format(key=f"spends[{number}].label"))
    _check_modes(table)
    _check_scenario(table)


def _check_modes(table: Any) -> None:
    modes = table.get("modes", [])
    for number, mode in enumerate(modes, 1):
        if any(mode["mode"] == earlier["mode"] for earlier in modes[: number - 1]):
            raise BadRule(_("{key} is the same as an earlier one").format(key=f"modes[{number}].mode"))
        if "refill_to" in mode and "refill_to" not in table.get("turn", {}):
            raise _needs(f"modes[{number}].refill_to", "turn.refill_to")


def _check_scenario(table: Any) -> None:
    has_score = any("score" in each for each in (table, *table.get("modes", [])))
    for number, button in enumerate(table.get("buttons", ()), 1):
        if button.get("score") and not has_score:
            raise _needs(f"buttons[{number}].score", "[score]")
    setup, base = table.get("setup", {}), base_lineups()
    for side in Side:
        name = "" if setup.get(side, {}).get("roster") else setup.get(side, {}).get("name", "")
        if name not in factions() and (nearest := get_close_matches(name, factions(), 1, 0.8)):
            complaint = _("{key}: no faction is called “{name}”; did you mean {nearest}?")
            raise BadRule(complaint.format(key=f"setup.{side}.name", name=name, nearest=nearest[0]))
    if look_alike(*(setup.get(side, {}).get("name") or base[side].name for side in Side)):
        raise BadRule(
            _("setup.a and setup.b need names that can be told apart; by default they are Union and Reich")
        )


def _needs(key: str, other: str) -> BadRule:
    return BadRule(_("{key} needs {other} too").format(key=key, other=other))


def _clash(key: str, other: str) -> BadRule:
    return BadRule(_("{key} and {other} do not go together; keep one").format(key=key, other=other))


@cache
def rule_types() -> dict[str, inspect.Type]:
    """Every table and value that house rules may state, by dotted key."""
    return dict(_walk(_shape(), ""))


@cache
def _shape() -> inspect.Type:
    return inspect.type_info(Ruleset)


def _walk(shape: inspect.Type, key: str) -> Iterator[tuple[str, inspect.Type]]:
    shape = shape.types[0] if isinstance(shape, inspect.UnionType) else shape
    if isinstance(shape, inspect.StructType):
        for field in shape.fields:
            yield _join(key, field.name), field.type
            yield from _walk(field.type, _join(key, field.name))


def _check(value: object, shape: inspect.Type, key: str) -> None:
    match shape:
        case inspect.StructType():
            _check_table(value, shape, key)
        case inspect.UnionType(types=(_, inspect.StrType() as name)) if not isinstance(value, dict):
            _check(value, name, key)
            _check_known(str(value), key)
        case inspect.UnionType():  # The other choice is to leave the key out.
            _check(value, shape.types[0], key)
        case inspect.EnumType() if value not in list(shape.cls):
            raise BadRule(_("{key} must be one of: {choices}").format(key=key, choices=_choices(shape)))
        case inspect.VarTupleType(item_type=inspect.EnumType() as item_type):
            if not isinstance(value, list) or len(value) > (shape.max_length or 0):
                complaint = _("{key} must be a list in square brackets, of any of: {choices}")
                raise BadRule(complaint.format(key=key, choices=_choices(item_type)))
            for number, item in enumerate(value, 1):
                _check(item, item_type, f"{key}[{number}]")
        case inspect.VarTupleType():
            if not isinstance(value, list) or len(value) > (shape.max_length or 0):
                complaint = _("{key} must be at most {most} sections, each headed [[{key}]]")
                if "." in key:
                    complaint = _("{key} must be a list in square brackets, of at most {most}")
                raise BadRule(complaint.format(key=key, most=shape.max_length))
            for number, item in enumerate(value, 1):
                _check(item, shape.item_type, f"{key}[{number}]")
        case inspect.BoolType() if not isinstance(value, bool):
            raise BadRule(_("{key} must be true or false").format(key=key))
        case inspect.IntType() if type(value) is not int or not (shape.ge or 0) <= value <= (shape.le or 0):
            complaint = _("{key} must be a whole number from {least} to {most}")
            raise BadRule(complaint.format(key=key, least=shape.ge, most=shape.le))
        case inspect.StrType() if not (
            isinstance(value, str)
            and (one_line(value) or not shape.min_length)
            and len(value) <= (shape.max_length or 0)
        ):
            complaint = _("{key} must be text of {least} to {most} letters")
            raise BadRule(complaint.format(key=key, least=shape.min_length or 0, most=shape.max_length))


def _check_known(name: str, key: str) -> None:
    if (cast := Cast()).find(name) is None:
        complaint = _(
            "{key}: no character is called “{name}”; did you mean {nearest}? One of your own needs a role"
        )
        raise BadRule(complaint.format(key=key, name=one_line(name), nearest=cast.nearest(name)))


def _choices(shape: inspect.EnumType) -> str:
    return ", ".join(f'"{each.value}"' for each in shape.cls)


def _check_table(value: object, shape: inspect.StructType, key: str) -> None:
    fields = {field.name: field.type for field in shape.fields}
    if not isinstance(value, dict):
        raise BadRule(
            _("{key} must be a section with the keys {keys}").format(key=key, keys=", ".join(fields))
        )
    for name in value:
        if name not in fields:
            unknown = one_line(name)[:60]
            nearest = _nearest(unknown, [_join(key, field) for field in fields])
            complaint = _("unknown key {key}; did you mean {nearest}?")
            raise BadRule(complaint.format(key=_join(key, unknown), nearest=nearest))
    for field in shape.fields:
        if field.name in value:
            _check(value[field.name], field.type, _join(key, field.name))
        elif field.required:
            raise BadRule(_("{key} is missing").format(key=_join(key, field.name)))


def _nearest(name: str, siblings: list[str]) -> str:
    """The key most like it: one beside it if they tie, else one from any section."""

    def likeness(key: str) -> float:
        last, is_beside = key.rpartition(".")[2], key in siblings
        is_synonym = is_beside and last == _SYNONYMS.get(name.lower())
        return (1 if is_synonym else SequenceMatcher(None, name.lower(), last).ratio()) + 0.2 * is_beside

    return max([*siblings, *rule_types()], key=likeness)


def _join(table: str, key: str) -> str:
    return f"{table}.{key}" if table else key
