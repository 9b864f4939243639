"""JSON files that carry a format version."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from vptracker.storage import files
from vptracker.storage.files import Damaged, FileProblem, NotUtf8, TooNew, WrongValues
from vptracker.text.translation import _, one_line

T = TypeVar("T")

_MOST_VALUES_EXAMINED = 300_000
"""Tidying more would take many seconds."""


class _Header(msgspec.Struct):
    version: int


def load(path: Path, shape: type[T], our_version: int) -> T:
    return decode(path, files.read(path), shape, our_version)


def load_all(
    folder: Path, shape: type[T], our_version: int, named: str = ""
) -> tuple[list[T], list[FileProblem]]:
    """The folder's files with that in their names: those that can be read, and those that can't."""
    loaded, problems = [], []
    for name in sorted(name for name in files.names_in(folder, ".json") if named in name):
        try:
            loaded.append(load(folder / name, shape, our_version))
        except FileProblem as problem:
            problems.append(problem.bare())
    return loaded, problems


def decode(
    path: Path, content: bytes, shape: type[T], our_version: int, tidy: Callable[[Any], Any] | None = None
) -> T:
    """`tidy` may mend the parsed JSON before it is checked. Raises Damaged or TooNew."""
    try:
        content = files.as_text(content).encode()
        if not content.strip():
            raise Damaged(path, _("the file is empty"))
        if tidy:
            content = msgspec.json.encode(tidy(msgspec.json.decode(content)))
        try:
            return _checked(path, content, shape, our_version)
        except msgspec.ValidationError as error:
            if sum(map(content.count, b",[{")) > _MOST_VALUES_EXAMINED:
                raise Damaged(path, _detail(error)) from error
            return _checked_as_typed(path, msgspec.json.decode(content), shape, our_version)
    except RecursionError as error:
        raise Damaged(path, _("its data is nested too deeply")) from error
    except (UnicodeError, msgspec.DecodeError) as error:
        if isinstance(error, UnicodeError) and content.lstrip().startswith(b"{"):
            raise NotUtf8(path) from error
        if content.lstrip().startswith(b"{") and "truncated" not in str(error):
            raise Damaged(path, _detail(error)) from error
        raise Damaged(path, _("the file is cut short, or is not one of vptracker's")) from error


def _checked(path: Path, content: bytes, shape: type[T], our_version: int) -> T:
    version = msgspec.json.decode(content, type=_Header).version
    if version > our_version:
        reason = _("it has format version {theirs}, and this release reads up to version {ours}")
        raise TooNew(path, reason.format(theirs=version, ours=our_version))
    return msgspec.json.decode(content, type=shape)


def _checked_as_typed(path: Path, data: Any, shape: type[T], our_version: int) -> T:
    """For a file that someone has edited."""
    from vptracker.storage.shapes import tidied

    data = tidied(data, shape)
    try:
        return _checked(path, msgspec.json.encode(data), shape, our_version)
    except msgspec.ValidationError as error:
        raise WrongValues(path, _detail(error), data) from error


def _detail(error: Exception) -> str:
    """msgspec's own message, which is in English. It may quote any length of the file."""
    fault, at, place = one_line(str(error)).partition(" - at ")
    return fault[:120] + at + place[:120]
