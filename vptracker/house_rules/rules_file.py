"""Loads the built-in rules, or a file however it was saved or pasted, or says which line is at fault."""

import re
import tomllib
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from vptracker.bundled import resource
from vptracker.house_rules import checks
from vptracker.house_rules.tables import RulesTable, from_table
from vptracker.rules.ruleset import Ruleset
from vptracker.storage import files
from vptracker.storage.defaults import printed_rules
from vptracker.storage.files import Damaged, FileProblem, NotUtf8
from vptracker.storage.shapes import tidied
from vptracker.text.translation import _, one_line

COMMAND_POINTS = "command-points"

_SINGLE, _DOUBLE = "'‘’‚‛‹›′´", '"“”„‟«»″＂'
_DASHES = "‐‑‒–—―−"
_LONGEST_LINE = 1000  # No rule is longer, and the patterns take quadratic time.
_SPACE = r"[\s\u200b-\u200f]*"
_TEXT = f"[{_SINGLE}].*?[{_SINGLE}]|[{_DOUBLE}].*?[{_DOUBLE}]"
_COMMENT = rf"#(?:\s.*|[^{_DOUBLE}]*)"  # In “Map “A” #2”, the # is still part of the text.
# A lone value runs to the last quote of its line, so it may hold quotes and commas of its own.
_LONE_TEXT = re.compile(rf"([^=#\[{{]*={_SPACE})({_TEXT})({_SPACE}(?:{_COMMENT})?)")
_TEXT_OR_COMMENT = re.compile(rf"((?:{_TEXT})(?=\s*(?:[,\]}}#=]|$))|#.*)")
_FENCE = re.compile(r"(?:```+|~~~+)(?:\s*[A-Za-z]+\s*$)?")
_LIKE_A_RULE = re.compile(r"\s*\[|.*[=＝]")


_BREAKS = r"\n\v\f\x1c-\x1e\x85\u2028\u2029"  # A word processor has line breaks of its own.
_TOML_TEXT = "|".join(
    [
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}',
        r"'{3}(?:[^']|'(?!''))*+'{3,5}",
        r'"(?:[^"\\\n]|\\.)*+"',
        r"'[^'\n]*+'",
    ]
)
_GOES_ON = rf"[ \t]*+[^\s\[\]#\"'][^=＝{_BREAKS}]*+(?:[{_BREAKS}]|\Z)"  # It is more talk, and no rule.
_TOML_COMMENT = rf"#(?:[^{_BREAKS}]|[\x85\u2028\u2029](?={_GOES_ON}))*+"
_TOML_SIGN = r"[-+=.,:\[\]{} \t0-9A-Za-z_]"
_AFTER_TEXT = rf"(?=[ \t]*+(?:[,.=#\]}}{_BREAKS}]|\Z))"
_TOML_LINE = rf"(?:(?:{_TOML_TEXT}){_AFTER_TEXT}|{_TOML_SIGN})*+(?:{_TOML_COMMENT})?"
_LINE = re.compile(rf"(?:(?P<toml>{_TOML_LINE})|(?P<other>[^{_BREAKS}]*+))(?:[{_BREAKS}]|\Z)")

MAX_BYTES = 256 * 1024
_MAX_DOTS = 200  # tomllib takes quadratic time and memory over the parts of a dotted key.


def load(path: Path, content: bytes | None = None) -> Ruleset:
    stated = tidied(_read(path, content), Ruleset)
    unnamed = {"name": one_line(path.stem)[:60] or "?"} if stated else {}
    try:
        return from_table(unnamed | stated)
    except checks.BadRule as error:
        raise Damaged(path, str(error)) from error


def notice_if_empty(path: Path) -> str:
    """A file that states nothing loads, but whoever named it expects rules of their own."""
    with suppress(FileProblem):
        if not _read(path):
            return _("{name} is empty, so the printed rules apply.").format(name=one_line(path.name))
    return ""


def find(name: Path) -> Ruleset:
    """The rules in that file or, if there is no such file, the built-in ones that go by that name."""
    return command_points() if name == Path(COMMAND_POINTS) and not name.is_file() else load(name)


@cache
def command_points() -> Ruleset:
    """The Revised edition's rules."""
    return load(resource(f"{COMMAND_POINTS}.toml"))


def up_to_date(ruleset: Ruleset) -> Ruleset:
    """For a new match. Today's Revised rules stand in for those of an earlier release."""
    revised = command_points()
    spends = tuple(replace(spend, instead_of_activation=UNSET) for spend in revised.spends)
    buttons = tuple(replace(button, times=None) for button in revised.buttons)
    without_ticks = replace(revised, spends=spends)
    without_score = replace(without_ticks, note=ruleset.note, buttons=buttons, modes=())
    return revised if ruleset in (without_ticks, without_score) else ruleset


def built_in() -> tuple[Ruleset, ...]:
    return printed_rules(), command_points()


def _read(path: Path, content: bytes | None = None) -> RulesTable:
    """What the file states, not yet checked. `content` spares reading it. Raises FileProblem."""
    content = files.read(path, MAX_BYTES) if content is None else content
    files.refuse_if_large(path, len(content), MAX_BYTES)
    try:
        text = files.as_text(content)
    except UnicodeError as error:
        raise NotUtf8(path) from error
    return _parse(path, text)


def _parse(path: Path, text: str) -> RulesTable:
    if any(line.count(".") > _MAX_DOTS and not line.startswith("#") for line in re.split("[\r\n]", text)):
        raise Damaged(path, _("its data is nested too deeply"))
    text = clean_pasted(text)
    try:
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


def clean_pasted(text: str) -> str:
    """Every line keeps its number, so that a fault can still be pointed at.

    Text inside quotes stays as it is, and so does a line that is TOML already.
    """
    lines = list(_LINE.finditer(re.sub(r"\r\n?", "\n", text)))
    if any(_FENCE.search(line["other"] or "") for line in lines):
        return "\n".join(map(_plain_line, _without_fences(text.splitlines())))
    return "\n".join(
        _plain_line(line["other"]) if line["other"] else _plain_breaks(line["toml"]) for line in lines
    )


def _plain_breaks(toml: str) -> str:
    """A text in triple quotes runs over several lines."""
    return "\n".join(toml.splitlines()) if '"""' in toml or "'''" in toml else toml


def _without_fences(lines: list[str]) -> list[str]:
    """Talk around a code block goes too, but never a line that looks like a rule."""
    kept, is_inside = [], False
    for line in lines:
        parts = []
        for place, part in enumerate(_FENCE.split(line)):
            is_inside ^= place > 0
            parts.append(part if is_inside or _LIKE_A_RULE.match(part) else "")
        kept.append("".join(parts))
    return kept


def _plain_line(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return line
    lone = _LONE_TEXT.fullmatch(line)
    parts = lone.groups() if lone else _TEXT_OR_COMMENT.split(line)
    return "".join(_plain_text(part) if place % 2 else _plain_signs(part) for place, part in enumerate(parts))


def _plain_signs(part: str) -> str:
    visible = (letter for letter in part if unicodedata.category(letter) != "Cf")
    # Wide letters and every kind of space have a plain form. Other signs, such as "²", must stay faults.
    return "".join(
        "-" if letter in _DASHES else unicodedata.normalize("NFKC", letter) if _is_wide(letter) else letter
        for letter in visible
    )


def _is_wide(letter: str) -> bool:
    return unicodedata.category(letter) == "Zs" or unicodedata.east_asian_width(letter) == "F"


def _plain_text(quoted: str) -> str:
    opening, inner, closing = quoted[0], quoted[1:-1], quoted[-1]
    if opening == "#" or (opening == closing and opening in "\"'"):
        return quoted
    if opening in "«‹":  # French typography puts a space inside each.
        inner = inner.strip()
    if opening in _SINGLE:
        inner = inner.replace("\\", "\\\\").replace('"', '\\"')
    else:
        inner = re.sub(r'\\[“”„"]|"|(\\.)', lambda found: found[1] or '\\"', inner)
    return f'"{inner}"'
