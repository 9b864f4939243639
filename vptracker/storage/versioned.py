"""JSON files that carry a format version."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from vptracker.storage import files
from vptracker.storage.errors import Damaged, TooNew
from vptracker.text.names import one_line
from vptracker.text.translation import _

T = TypeVar("T")


class _Header(msgspec.Struct):
    version: int


def load(path: Path, shape: type[T], our_version: int) -> T:
    return decode(path, files.read(path), shape, our_version)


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
        version = msgspec.json.decode(content, type=_Header).version
        if version > our_version:
            reason = _("it has format version {theirs}, and this release reads up to version {ours}")
            raise TooNew(path, reason.format(theirs=version, ours=our_version))
        return msgspec.json.decode(content, type=shape)
    except msgspec.ValidationError as error:
        raise Damaged(path, _misfit(str(error))) from error
    except RecursionError as error:
        raise Damaged(path, _("its data is nested too deeply")) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Damaged(path, _syntax_fault(content, str(error))) from error


def _syntax_fault(content: bytes, complaint: str) -> str:
    """A file of many lines has probably been edited by hand, so its editor is told where to look."""
    place = re.search(r"\(byte (\d+)\)", complaint)
    line = content.count(b"\n", 0, int(place[1])) + 1 if place else 1
    if line > 1 and content.lstrip().startswith(b"{"):
        return _("line {number} is not valid JSON").format(number=line)
    return _("the file is cut short, or is not one of vptracker's")


def _misfit(complaint: str) -> str:
    """Word msgspec's complaint, which is English and ends with the field's path."""
    problem, _at, place = complaint.partition(" - at `$")
    place = one_line(place.strip(".`"))[:80]
    if not place:
        return _("the file is cut short, or is not one of vptracker's")
    if value := re.fullmatch(r"Invalid enum value '(.*)'", problem):
        return _("{place} cannot be “{value}”").format(place=place, value=one_line(value[1])[:60])
    if limit := re.fullmatch(r"Expected `\w+`(?: of length)? <= (\d+)", problem):
        return _("{place} passes the limit of {limit}").format(place=place, limit=limit[1])
    return _("{place} holds something it should not").format(place=place)
