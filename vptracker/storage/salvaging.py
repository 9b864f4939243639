"""Keeps all that is good of a file in which some value is bad."""

from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from vptracker.storage.shapes import faults

T = TypeVar("T")


def salvaged(data: Any, kind: type[T]) -> T:
    """Each field of that type must have a default, which takes the place of a bad value."""
    try:
        return msgspec.convert(_without_faults(data, inspect.type_info(kind)), kind)
    except msgspec.ValidationError:  # It is no table at all.
        return kind()


def _without_faults(data: Any, shape: inspect.Type) -> Any:
    """Only parts that stand alone are left out. Half of a roster or of a ruleset would be a wrong one."""
    if isinstance(shape, inspect.UnionType):
        shape = shape.types[0]
    match shape, data:
        case inspect.StructType(fields=fields), dict() if not any(field.required for field in fields):
            parts = (
                (each, _without_faults(data[each.name], each.type)) for each in fields if each.name in data
            )
            return {field.name: value for field, value in parts if _is_good(value, field.type)}
        case inspect.DictType(key_type=key_type, value_type=value_type), dict():
            items = ((key, _without_faults(value, value_type)) for key, value in data.items())
            return {
                key: value for key, value in items if _is_good(key, key_type) and _is_good(value, value_type)
            }
        case inspect.VarTupleType(item_type=item_type), list():
            return [item for item in data if _is_good(item, item_type)]
    return data


def _is_good(data: Any, shape: inspect.Type) -> bool:
    return not any(faults(data, shape))
