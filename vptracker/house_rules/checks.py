"""Checks house rules against the Ruleset's own types, and says what to mend.

msgspec would find the same faults, but it tells of them only in English sentences.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import Any

from msgspec import inspect

from vptracker.rules.ruleset import EachTurn, Ruleset, Tokens, most_for_lowest_token
from vptracker.rules.vocabulary import Side
from vptracker.storage.characters import KnownCharacters, base_lineups, factions
from vptracker.storage.shapes import converts, is_meant, shape_of
from vptracker.text.names import look_alike
from vptracker.text.translation import _, one_line

_SYNONYMS = {"cost": "price", "points": "price", "price": "points", "target": "points", "name": "label"}


class BadRule(Exception):
    """Its message names the keys, for whoever edits the file."""

    def __init__(self, message: str, in_form: str = "") -> None:
        super().__init__(message)
        self.in_form = in_form or message
        """What to say in the editor, which shows no keys."""


def check(table: Any) -> None:
    _check_value(table, shape_of(Ruleset), "")
    victory = table.get("victory", {})
    if victory.get("points") and not victory.get("points_decide", True):
        in_form = _("With points that win, the side with more points is proposed as the winner.")
        raise BadRule(_clash("victory.points", "victory.points_decide = false"), in_form)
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
        for number, character in enumerate(setup.get(side, {}).get("roster", ()), 1):
            if isinstance(character, str):
                _check_known(character, f"setup.{side}.roster[{number}]")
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


@cache
def rule_types() -> dict[str, inspect.Type]:
    """Every table and value that house rules may state, by dotted key."""
    return dict(_walk(shape_of(Ruleset), ""))


def _walk(shape: inspect.Type, key: str) -> Iterator[tuple[str, inspect.Type]]:
    shape = shape.types[0] if isinstance(shape, inspect.UnionType) else shape
    if isinstance(shape, inspect.StructType):
        for field in shape.fields:
            yield _dotted(key, field.name), field.type
            yield from _walk(field.type, _dotted(key, field.name))


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key


def _check_value(value: Any, shape: inspect.Type, key: str) -> None:
    if isinstance(shape, inspect.UnionType):
        if value is None and shape.includes_none:
            return
        choices = [each for each in shape.types if not isinstance(each, inspect.NoneType)]
        shape = next((each for each in choices if is_meant(each, value)), choices[0])
    if not _fits(value, shape):
        raise BadRule(_what_it_must_be(key, shape))
    if isinstance(shape, inspect.StructType):
        _check_section(value, shape, key)
    elif isinstance(shape, inspect.VarTupleType):
        for number, item in enumerate(value, 1):
            _check_value(item, shape.item_type, f"{key}[{number}]")


def _check_section(section: dict[str, Any], shape: inspect.StructType, key: str) -> None:
    keys = {field.name: _dotted(key, field.name) for field in shape.fields}
    for name in section:
        if name not in keys:
            unknown, complaint = one_line(name)[:60], _("unknown key {key}; did you mean {nearest}?")
            nearest = _nearest(unknown, list(keys.values()))
            raise BadRule(complaint.format(key=_dotted(key, unknown), nearest=nearest))
    for field in shape.fields:
        if field.name in section:
            _check_value(section[field.name], field.type, keys[field.name])
        elif field.required:
            raise BadRule(_("{key} is missing").format(key=keys[field.name]))
    # Each value is good by itself, but in these two sections they may clash.
    if shape.cls is EachTurn and not converts(section, EachTurn):
        in_form = _("A turn has an income or a refill, but not both.")
        raise BadRule(_clash(keys["income"], keys["refill_to"]), in_form)
    if shape.cls is Tokens and not converts(section, Tokens):
        complaint, highest = _("{key} can be at most {most} while {other} is {value}"), section["highest"]
        lowest, most = keys["lowest_in_combination"], most_for_lowest_token(highest)
        raise BadRule(complaint.format(key=lowest, most=most, other=keys["highest"], value=highest))


def _fits(value: Any, shape: inspect.Type) -> bool:
    """It does not look inside a section or a list."""
    match shape:
        case inspect.StructType():
            return isinstance(value, dict)
        case inspect.VarTupleType():
            return isinstance(value, list) and _is_within(len(value), shape.min_length, shape.max_length)
        case inspect.EnumType():
            return value in list(shape.cls)
        case inspect.IntType():
            return type(value) is int and _is_within(value, shape.ge, shape.le)
        case inspect.StrType() if isinstance(value, str):
            is_blank = shape.min_length and not one_line(value)
            return not is_blank and _is_within(len(value), shape.min_length, shape.max_length)
    return isinstance(shape, inspect.BoolType) and isinstance(value, bool)


def _is_within(number: int, least: int | None, most: int | None) -> bool:
    return (least is None or least <= number) and (most is None or number <= most)


def _what_it_must_be(key: str, shape: inspect.Type) -> str:
    match shape:
        case inspect.StructType():
            keys = ", ".join(field.name for field in shape.fields)
            return _("{key} must be a section with the keys {keys}").format(key=key, keys=keys)
        case inspect.EnumType():
            return _("{key} must be one of: {choices}").format(key=key, choices=_choices(shape))
        case inspect.VarTupleType(item_type=inspect.EnumType() as item_type):
            complaint = _("{key} must be a list in square brackets, of any of: {choices}")
            return complaint.format(key=key, choices=_choices(item_type))
        case inspect.VarTupleType() if "." in key:
            complaint = _("{key} must be a list in square brackets, of at most {most}")
            return complaint.format(key=key, most=shape.max_length)
        case inspect.VarTupleType():
            complaint = _("{key} must be at most {most} sections, each headed [[{key}]]")
            return complaint.format(key=key, most=shape.max_length)
        case inspect.IntType():
            complaint = _("{key} must be a whole number from {least} to {most}")
            return complaint.format(key=key, least=shape.ge, most=shape.le)
        case inspect.StrType():
            complaint = _("{key} must be text of {least} to {most} letters")
            return complaint.format(key=key, least=shape.min_length or 0, most=shape.max_length)
    return _("{key} must be true or false").format(key=key)


def _clash(key: str, other: str) -> str:
    return _("{key} and {other} do not go together; keep one").format(key=key, other=other)


def _check_known(name: str, key: str) -> None:
    if (characters := KnownCharacters()).find(name) is None:
        complaint = _(
            "{key}: no character is called “{name}”; did you mean {nearest}? One of your own needs a role"
        )
        raise BadRule(complaint.format(key=key, name=one_line(name), nearest=characters.nearest(name)))


def _choices(shape: inspect.EnumType) -> str:
    return ", ".join(f'"{each.value}"' for each in shape.cls)


def _nearest(name: str, siblings: list[str]) -> str:
    """The key most like it: one beside it if they tie, else one from any section."""

    def likeness(key: str) -> float:
        last, is_beside = key.rpartition(".")[2], key in siblings
        is_synonym = is_beside and last == _SYNONYMS.get(name.lower())
        return (1 if is_synonym else SequenceMatcher(None, name.lower(), last).ratio()) + 0.2 * is_beside

    return max([*siblings, *rule_types()], key=likeness)
