"""Says what is wrong with a JSON file, in the players' language."""

import json
from difflib import get_close_matches
from typing import Any

from msgspec import ValidationError, inspect

from vptracker.storage.shapes import Problem, dotted, faults, keys_of, shape_of
from vptracker.text.stored_names import one_line
from vptracker.text.translation import _

_EXCERPT = 20


def describe_syntax(text: str) -> str:
    text = text.rstrip()
    at, last_line = _place_of_fault(text), text.count("\n") + 1
    if at is None or not text.lstrip().startswith("{"):
        return _not_ours()
    if at >= len(text) or (
        text[at] == '"' and text[at:].count('"') == 1
    ):  # It is cut short, perhaps in a text.
        ends = _("it ends at line {number}, before every bracket is closed").format(number=last_line)
        return ends if last_line > 1 else _not_ours()
    # A match is written on one line, so its number alone would not help.
    near = " ".join(one_line(text[max(0, at - _EXCERPT) : at + _EXCERPT]).split())
    return _("line {number} is not valid JSON, near {text}").format(
        number=text.count("\n", 0, at) + 1, text=near
    )


def _place_of_fault(text: str) -> int | None:
    """Python's own parser gives it as a number, where msgspec gives only a sentence."""

    def refuse(word: str) -> None:
        raise json.JSONDecodeError(word, text, text.index(word))

    try:
        json.loads(text, parse_constant=refuse, object_pairs_hook=len)  # Only the syntax matters.
    except json.JSONDecodeError as error:
        return error.pos
    except (ValueError, RecursionError):  # It has a number of thousands of digits, or as many brackets.
        pass
    return None


def describe_error(data: Any, kind: type) -> str:
    """`data` is the parsed file, which does not fit that type."""
    if (fault := next(faults(data, shape_of(kind)), None)) is None:
        return _not_ours()
    place, value = fault.place[:120], fault.value
    if fault.problem is Problem.MISSING:
        return _("{key} is missing").format(key=place)
    if fault.problem is Problem.UNKNOWN_KEY:
        key = dotted(place, one_line(value)[:60])
        if nearest := get_close_matches(value, keys_of(kind) - {value}, 1):
            return _("unknown key {key}; did you mean {nearest}?").format(key=key, nearest=nearest[0])
        return _("unknown key {key}").format(key=key)
    match fault.shape, value:
        case _ if not place:
            return _not_ours()
        case inspect.EnumType() | inspect.LiteralType() | inspect.StructType(tag=str()), str():
            return _("{place} cannot be “{value}”").format(place=place, value=one_line(value)[:60])
        case inspect.IntType(le=int(limit)), int() if value > limit:
            return _("{place} passes the limit of {limit}").format(place=place, limit=limit)
        case (inspect.StrType(max_length=int(limit)), str()) | (
            inspect.VarTupleType(max_length=int(limit)),
            list(),
        ) if len(value) > limit:
            return _("{place} passes the limit of {limit}").format(place=place, limit=limit)
    return _("{place} holds something it should not").format(place=place)


def describe_briefly(error: ValidationError) -> str:
    """For a file that is too large to examine. It takes the place from msgspec's own message."""
    _fault, found, place = str(error).rpartition(" - at `$.")
    place = one_line(place.rstrip("`"))[:120]
    return _("{place} holds something it should not").format(place=place) if found else _not_ours()


def _not_ours() -> str:
    return _("the file is cut short, or is not one of vptracker's")
