"""Reads a house-rules file as TOML, however it was saved or pasted, or says which line is at fault."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

from vptracker.storage import files, pasted
from vptracker.storage.errors import Damaged
from vptracker.storage.rules_table import Table
from vptracker.text.names import one_line
from vptracker.text.translation import _

MAX_BYTES = 256 * 1024
_MAX_DOTS = 200  # tomllib takes quadratic time and memory over the parts of a dotted key.


def read(path: Path) -> Table:
    """What the file states, not yet checked. Raises FileProblem."""
    try:
        text = files.as_text(files.read(path, MAX_BYTES))
    except UnicodeError as error:
        # Code pages can't be told apart, and a wrong guess would garble names without a word.
        advice = _("the file is not in UTF-8. In Notepad, choose “Save as” and set the encoding to UTF-8")
        raise Damaged(path, advice) from error
    return _parse(path, re.sub(r"\r\n?", "\n", text))


def _parse(path: Path, text: str) -> Table:
    if any(line.count(".") > _MAX_DOTS and not line.startswith("#") for line in text.split("\n")):
        raise Damaged(path, _("its data is nested too deeply"))
    try:
        # A word processor's line breaks come first: to TOML, a comment would run on past them.
        for reading in ("\n".join(text.splitlines()), text):
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads(reading)
        text = pasted.as_meant(text)
        return tomllib.loads(text)
    except RecursionError as error:
        raise Damaged(path, _("its data is nested too deeply")) from error
    except ValueError as error:  # Besides bad TOML, a number with thousands of digits.
        raise Damaged(path, _syntax_fault(text, str(error))) from error


def _syntax_fault(text: str, complaint: str) -> str:
    lines = text.rstrip("\n").split("\n")
    if place := re.search(r"at line (\d+), column \d+\)$", complaint):
        number = min(int(place[1]), len(lines))
    elif "digits" in complaint:
        number = 1 + lines.index(max(lines, key=len))
    else:
        number = len(lines)
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        sentence = _("line {number} repeats a key: {line}")
    elif set(lines[number - 1]) & set("\xa0“”„«»−"):
        sentence = _(
            "line {number} is not valid TOML; retype its quotes, spaces and signs as plain ones: {line}"
        )
    else:
        sentence = _("line {number} is not valid TOML: {line}")
    return sentence.format(number=number, line=one_line(lines[number - 1])[:60])
