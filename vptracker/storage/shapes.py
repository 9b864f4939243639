"""Reads data that someone has typed: what is tidied, and what can be kept of a faulty file.

Keys and fixed words are read in any case and with stray spaces.
"""

from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import inspect

T = TypeVar("T")


def tidied(data: Any, kind: type) -> Any:
    """Parsed JSON or TOML for that type, with its keys and words as we write them. Players' text stays."""
    return _tidied(data, shape_of(kind))


@cache
def shape_of(kind: type) -> inspect.Type:
    return inspect.type_info(kind)


def _tidied(data: Any, shape: inspect.Type | None) -> Any:
    match shape, data:
        case inspect.EnumType() | inspect.LiteralType(), str():
            return _word(data)
        case inspect.VarTupleType(item_type=item_type), list():
            return [_tidied(item, item_type) for item in data]
        case inspect.DictType(key_type=key_type, value_type=value_type), dict():
            return {_tidied(key, key_type): _tidied(value, value_type) for key, value in data.items()}
        case inspect.StructType() as struct, dict():
            return _tidied_table(data, struct)
        case inspect.UnionType(types=choices), _:
            return _tidied(data, next((each for each in choices if is_meant(each, data)), None))
    return data


def _tidied_table(data: dict[str, Any], shape: inspect.StructType) -> dict[str, Any]:
    fields, table = {field.name: field.type for field in shape.fields}, dict[str, Any]()
    for typed, value in data.items():
        key = _word(typed)
        if key != typed and (key in data or key in table):  # It is there twice, which must stay a fault.
            key = typed
        is_tag = key == shape.tag_field and isinstance(value, str)
        table[key] = _word(value) if is_tag else _tidied(value, fields.get(key))
    return table


def is_meant(choice: inspect.Type, data: Any) -> bool:
    """Whether the data is written as that member of a union."""
    if not (isinstance(choice, inspect.StructType) and isinstance(data, dict)):
        return not isinstance(choice, inspect.StructType) and not isinstance(data, dict)
    tags = (_word(str(value)) for key, value in data.items() if _word(key) == choice.tag_field)
    return choice.tag is None or str(choice.tag) in tags


def _word(typed: str) -> str:
    return typed.strip().lower()


def salvaged(data: Any, kind: type[T]) -> T:
    """Each field of that type must have a default, which takes the place of a bad value."""
    try:
        return msgspec.convert(_without_faults(data, kind), kind)
    except msgspec.ValidationError:  # It is no table at all.
        return kind()


def _without_faults(data: Any, kind: Any) -> Any:
    """Only parts that stand alone are left out. Half of a roster or of a ruleset would be a wrong one."""
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple and isinstance(data, list):
        return [item for item in data if converts(item, get_args(kind)[0])]
    if get_origin(kind) is dict and isinstance(data, dict):
        key_type, value_type = get_args(kind)
        return _good_parts(data, {key: value_type for key in data if converts(key, key_type)})
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and isinstance(data, dict):
        fields = msgspec.structs.fields(kind)
        if not any(field.required for field in fields):
            return _good_parts(data, {field.name: field.type for field in fields if field.name in data})
    return data


def _good_parts(data: dict[str, Any], kinds: dict[str, Any]) -> dict[str, Any]:
    parts = {key: _without_faults(data[key], kind) for key, kind in kinds.items()}
    return {key: part for key, part in parts.items() if converts(part, kinds[key])}


def converts(value: Any, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return False
    return True
