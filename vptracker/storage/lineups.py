"""Rosters that players have saved."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from vptracker.rules.limits import Name
from vptracker.rules.setup import LineUp
from vptracker.rules.words import Value
from vptracker.storage import files, versioned
from vptracker.storage.builtin import base_lineups
from vptracker.storage.errors import Damaged, FileProblem, cause_of
from vptracker.text.names import free_title

VERSION = 1


class _File(Value, frozen=True):
    version: int
    lineups: dict[Name, LineUp]


class Saved(NamedTuple):
    lineups: dict[str, LineUp]
    fault: FileProblem | None = None
    """What is wrong with the file. The line-ups are then its backup's, if it has one."""


class Added(NamedTuple):
    title: str
    set_aside: Path | None
    """Where a faulty file was moved to make way."""


def read(path: Path) -> Saved:
    try:
        return Saved(_read(path))
    except FileProblem as problem:
        fault = None if problem.is_absence else problem
        if isinstance(problem, Damaged) or problem.is_absence:
            with suppress(FileProblem):
                return Saved(_read(files.backup_of(path)), fault)
        return Saved({}, fault)


def load(path: Path) -> dict[str, LineUp]:
    """The saved line-ups by title; the backup's if the file is damaged or gone. Raises FileProblem."""
    lineups, fault = read(path)
    if fault and not lineups:
        raise fault
    return lineups


def add(path: Path, lineup: LineUp) -> str:
    """Returns its title: its side's name, numbered if another line-up has that. Raises FileProblem."""
    return store(path, lineup).title


def store(path: Path, lineup: LineUp) -> Added:
    """As `add`, and says what became of a faulty file."""
    on_disk = files.snapshot(path)
    saved, fault = read(path)
    if fault and not isinstance(fault, Damaged):
        raise fault
    everyone = {base.name: base for base in (base_lineups().a, base_lineups().b)} | saved
    title = free_title(lineup.name, {title for title, other in everyone.items() if other != lineup})
    content = msgspec.json.format(msgspec.json.encode(_File(VERSION, saved | {title: lineup})))
    _decode(path, content)  # One bad line-up must not make the others unreadable.
    try:
        set_aside = files.set_aside(path) if fault else None
        files.write(path, content, keep_backup=True, only_over=on_disk)
    except OSError as error:
        raise FileProblem(path, cause_of(error)) from error
    return Added(title, set_aside)


def _read(path: Path) -> dict[str, LineUp]:
    return _decode(path, files.read(path))


def _decode(path: Path, content: bytes) -> dict[str, LineUp]:
    return versioned.decode(path, content, _File, VERSION, tidy=_in_lower_case).lineups


def _in_lower_case(data: Any, keys_are_titles: bool = False) -> Any:
    """Players edit this file by hand, so its keys and roles may be in any letter case."""
    if isinstance(data, list):
        return [_in_lower_case(item) for item in data]
    if not isinstance(data, dict):
        return data
    if keys_are_titles:
        return {title: _in_lower_case(lineup) for title, lineup in data.items()}
    fields = {key.lower(): _in_lower_case(value, key.lower() == "lineups") for key, value in data.items()}
    if isinstance(role := fields.get("role"), str):
        fields["role"] = role.strip().lower()
    return fields
