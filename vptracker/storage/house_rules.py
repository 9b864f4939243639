"""House rules as TOML that states only what differs from the printed rules."""

import codecs
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from vptracker.bundled import resource
from vptracker.rules.ruleset import Ruleset
from vptracker.storage import files, pasted, rule_checks
from vptracker.storage.builtin import printed_rules
from vptracker.storage.errors import ChangedOnDisk, Damaged, FileProblem
from vptracker.text.names import free_title, one_line
from vptracker.text.translation import _

MAX_BYTES = 256 * 1024
_MAX_DOTS = 200  # tomllib takes quadratic time and memory over the parts of a dotted key.

_WINDOWS_DEVICE = re.compile(r"aux|con|nul|prn|(com|lpt)[0-9¹²³]")  # No file can have such a name there.
COMMAND_POINTS = "command-points"
_LISTS = ("spends", "buttons")

Table = dict[str, Any]


def load(path: Path) -> Ruleset:
    stated = _parse(path, _decode(path, files.read(path, MAX_BYTES)))
    unnamed = {"name": one_line(path.stem)[:60] or "?"} if stated else {}
    try:
        return from_table(unnamed | stated)
    except rule_checks.BadRule as error:
        raise Damaged(path, str(error)) from error


def find(name: Path) -> Ruleset:
    """The rules in that file or, if there is no such file, the built-in ones that go by that name."""
    return command_points() if name == Path(COMMAND_POINTS) and not name.is_file() else load(name)


@cache
def command_points() -> Ruleset:
    """The Revised edition's rules."""
    return load(resource(f"{COMMAND_POINTS}.toml"))


def built_in() -> tuple[Ruleset, ...]:
    return printed_rules(), command_points()


def from_table(stated: Table) -> Ruleset:
    """The printed rules with these changes. Raises BadRule."""
    table = _merged(as_table(printed_rules()), stated)
    rule_checks.check(table)
    return msgspec.convert(table, Ruleset)


def as_table(ruleset: Ruleset) -> Table:
    """As TOML would give it, which has no way to write what is not stated."""
    table: Table = _stated(msgspec.to_builtins(ruleset))
    return table


def in_full(ruleset: Ruleset) -> str:
    return _as_toml(as_table(ruleset))


def encode(ruleset: Ruleset) -> bytes:
    changes = _differences(as_table(printed_rules()), as_table(ruleset))
    return _as_toml({"name": ruleset.name} | changes).encode()


def save(path: Path, ruleset: Ruleset, keep_backup: bool = False) -> None:
    files.write(path, encode(ruleset), keep_backup=keep_backup)


def file_name(ruleset: Ruleset) -> str:
    stem = re.sub(r"\W+", "-", ruleset.name.lower()).strip("-") or "rules"
    return f"{stem}-rules.toml" if _WINDOWS_DEVICE.fullmatch(stem) else f"{stem}.toml"


class RulesFolder:
    """The players' saved rules, as they were when it was made or last kept them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rulesets: dict[Path, Ruleset] = {}
        self.problems: list[FileProblem] = []
        self._contents = {path: files.snapshot(path) for path in sorted(folder.glob("[!.]*.toml"))}
        for path in self._contents:
            try:
                self.rulesets[path] = load(path)
            except FileProblem as problem:
                self.problems.append(problem)

    def keep(self, ruleset: Ruleset) -> Ruleset:
        """Save over rules of the same name, but over no other file. Raises OSError.

        If their file has changed meanwhile, it stays, and these are saved and returned under a numbered name.
        """
        for path, other in self.rulesets.items():
            if other.name == ruleset.name:
                with suppress(ChangedOnDisk):
                    return self._write(path, ruleset, only_over=self._contents[path])
        taken = {other.name for other in RulesFolder(self.folder).rulesets.values()}
        ruleset = replace(ruleset, name=free_title(ruleset.name, taken))
        return self._write(files.free_name(self.folder / file_name(ruleset)), ruleset, only_over=b"")

    def _write(self, path: Path, ruleset: Ruleset, only_over: bytes) -> Ruleset:
        content = encode(ruleset)
        files.write(path, content, keep_backup=True, only_over=only_over)
        self.rulesets[path], self._contents[path] = ruleset, content  # The next save must know it for ours.
        return ruleset


def kept(folder: Path) -> tuple[dict[Path, Ruleset], list[FileProblem]]:
    """The rules in the players' folder, and the files there that can't be read."""
    found = RulesFolder(folder)
    return found.rulesets, found.problems


def keep(folder: Path, ruleset: Ruleset) -> None:
    """Save into the players' folder, over rules of the same name but over no other file."""
    RulesFolder(folder).keep(ruleset)


def _stated(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _stated(item) for key, item in value.items() if item is not None}
    return list(map(_stated, value)) if isinstance(value, tuple) else value


def _as_toml(table: Table) -> str:
    # tomli-w would write short items inline; [[buttons]] is the form that players are shown.
    rest = {key: value for key, value in table.items() if key not in _LISTS}
    items = (f"\n[[{key}]]\n{tomli_w.dumps(item)}" for key in _LISTS for item in table.get(key, ()))
    return tomli_w.dumps(rest) + "".join(items)


def _decode(path: Path, content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in content[:2]:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        return re.sub(r"\r\n?", "\n", content.decode(encoding))
    except UnicodeError as error:
        # Code pages can't be told apart, and a wrong guess would garble names without a word.
        advice = _("the file is not in UTF-8. In Notepad, choose “Save as” and set the encoding to UTF-8")
        raise Damaged(path, advice) from error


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


def _merged(base: Table, changes: Table) -> Table:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _differences(base: Table, table: Table) -> Table:
    return {
        key: _differences(base[key], value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value != base.get(key)
    }
