"""JSON files that carry a format version."""

import codecs
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from vptracker.storage import files
from vptracker.storage.errors import Damaged, TooNew
from vptracker.text.names import one_line
from vptracker.text.translation import _

T = TypeVar("T")


class _Header(msgspec.Struct):
    version: int


def load(path: Path, shape: type[T], our_version: int) -> T:
    content = _as_utf8(path, files.read(path))
    if not content.strip():
        raise Damaged(path, _("the file is empty"))
    try:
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
        raise Damaged(path, _("the file is cut short, or is not one of vptracker's")) from error


def _as_utf8(path: Path, content: bytes) -> bytes:
    """Undo what Notepad or PowerShell does to a file that passes through it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return content.decode("utf-16").encode()
        except UnicodeError as error:
            raise Damaged(path, _("the file is cut short, or is not one of vptracker's")) from error
    return content.removeprefix(codecs.BOM_UTF8)


def _misfit(complaint: str) -> str:
    """Word msgspec's complaint, which is English and ends with the field's path."""
    problem, _at, place = complaint.partition(" - at `$")
    place = one_line(place.strip(".`"))[:80]
    if not place:
        return _("the file is cut short, or is not one of vptracker's")
    if limit := re.fullmatch(r"Expected `\w+`(?: of length)? <= (\d+)", problem):
        return _("{place} passes the limit of {limit}").format(place=place, limit=limit[1])
    return _("{place} holds something it should not").format(place=place)
