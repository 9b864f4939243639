"""Players edit their files by hand, so keys and fixed words are read in any case and with stray spaces."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import inspect


def tidied(data: Any, kind: type) -> Any:
    """Parsed JSON or TOML for that type, with its keys and words as we write them. Players' text stays."""
    return _tidied(data, _shape_of(kind))


def keys_of(kind: type) -> set[str]:
    """Every key that a file of that type may have, at any depth."""
    return set(_keys_in(_shape_of(kind)))


@cache
def _shape_of(kind: type) -> inspect.Type:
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
            return _tidied(data, next((each for each in choices if _is_meant(each, data)), None))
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


def _is_meant(choice: inspect.Type, data: Any) -> bool:
    if not isinstance(choice, inspect.StructType):
        return not isinstance(data, dict)
    return isinstance(data, dict) and (
        choice.tag is None
        or any(
            (_word(key), _word(str(value))) == (choice.tag_field, choice.tag) for key, value in data.items()
        )
    )


def _word(typed: str) -> str:
    return typed.strip().lower()


def _keys_in(shape: inspect.Type) -> Iterator[str]:
    match shape:
        case inspect.StructType():
            for field in shape.fields:
                yield field.name
                yield from _keys_in(field.type)
        case inspect.VarTupleType(item_type=inner) | inspect.DictType(value_type=inner):
            yield from _keys_in(inner)
        case inspect.UnionType():
            for choice in shape.types:
                yield from _keys_in(choice)
