"""Words what msgspec finds wrong with a file. Its own complaints are English, and written for programmers."""

import re
from difflib import get_close_matches
from typing import Any

import msgspec

from vptracker.storage._spelling import keys_of
from vptracker.text.names import one_line
from vptracker.text.translation import _

_EXCERPT = 20


def syntax_fault(content: bytes, error: Exception) -> str:
    place = re.search(r"\(byte (\d+)\)", str(error))
    if "truncated" in str(error) and (lines := content.strip().count(b"\n")):
        return _("it ends at line {number}, before every bracket is closed").format(number=lines + 1)
    if not content.lstrip().startswith(b"{") or not (place or isinstance(error, UnicodeError)):
        return _("the file is cut short, or is not one of vptracker's")
    if place is None:
        return _("the file is not in UTF-8. In Notepad, choose “Save as” and set the encoding to UTF-8")
    # A match is written on one line, so its number alone would not help.
    at = int(place[1])
    near = content[max(0, at - _EXCERPT) : at + _EXCERPT].decode(errors="ignore")
    fault = _("line {number} is not valid JSON, near {text}")
    return fault.format(number=content.count(b"\n", 0, at) + 1, text=" ".join(one_line(near).split()))


def misfit(error: msgspec.ValidationError, data: Any, shape: type) -> str:
    """`data` is the parsed file that does not fit the shape."""
    problem, _at, path = str(error).partition(" - at `")
    place = _with_title(one_line(path.rpartition("$")[2].strip(".`")), data, shape)[:120]
    if found := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem, re.DOTALL):
        key = ".".join(filter(None, [place, one_line(found[2])[:60]]))
        if found[1].startswith("missing"):
            return _("{key} is missing").format(key=key)
        if nearest := get_close_matches(found[2], keys_of(shape) - {found[2]}, 1):
            return _("unknown key {key}; did you mean {nearest}?").format(key=key, nearest=nearest[0])
        return _("unknown key {key}").format(key=key)
    if not place:
        return _("the file is cut short, or is not one of vptracker's")
    if value := re.fullmatch(r"Invalid (?:enum )?value '(.*)'", problem):
        return _("{place} cannot be “{value}”").format(place=place, value=one_line(value[1])[:60])
    if limit := re.fullmatch(r"Expected `\w+`(?: of length)? <= (\d+)", problem):
        return _("{place} passes the limit of {limit}").format(place=place, limit=limit[1])
    return _("{place} holds something it should not").format(place=place)


def _with_title(place: str, data: Any, shape: type) -> str:
    """msgspec writes [...] for an item's title, such as a line-up's, so each is tried alone."""
    section, has_title, rest = place.partition("[...]")
    for title, item in data.get(section, {}).items() if has_title else ():
        try:
            msgspec.json.decode(msgspec.json.encode(data | {section: {title: item}}), type=shape)
        except msgspec.ValidationError as error:
            if f"$.{section}[...]" in str(error):
                return f'{section}["{one_line(title)[:60]}"]{rest}'
    return place
