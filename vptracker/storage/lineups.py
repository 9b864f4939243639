"""Rosters that players have saved."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from vptracker.rules.limits import Name
from vptracker.rules.setup import LineUp
from vptracker.rules.vocabulary import Value
from vptracker.storage import files, versioned
from vptracker.storage.characters import base_lineups
from vptracker.storage.files import ChangedOnDisk, Damaged, FileProblem, as_problem_of, cause_of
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
        return Saved(versioned.load(path, _File, VERSION).lineups)
    except FileProblem as problem:
        fault = None if problem.is_absence else problem
        if isinstance(problem, Damaged) or problem.is_absence:
            with suppress(FileProblem):
                return Saved(versioned.load(files.backup_of(path), _File, VERSION).lineups, fault)
        return Saved({}, fault)


def store(path: Path, lineup: LineUp, title: str = "") -> Added:
    """Its title is its side's name, numbered if another has that, unless it is saved already.

    Raises FileProblem.
    """
    edit = _Edit(path)
    title = title or next((title for title, other in edit.saved.items() if other == lineup), "")
    if edit.saved.get(title) != lineup:
        title = free_title(title or lineup.name, {*_base(), *edit.saved})
    return Added(title, edit.write(edit.saved | {title: lineup}))


def rename(path: Path, title: str, wanted: str) -> str:
    """Returns its new title, which is numbered if another line-up has that one. Raises FileProblem."""
    edit = _Edit(path)
    if title not in edit.saved:
        raise FileProblem(path, cause_of(ChangedOnDisk()))
    wanted = free_title(wanted, {*_base(), *edit.saved} - {title})
    edit.write({wanted if each == title else each: lineup for each, lineup in edit.saved.items()})
    return wanted


def delete(path: Path, title: str) -> None:
    """Raises FileProblem."""
    edit = _Edit(path)
    edit.write({each: lineup for each, lineup in edit.saved.items() if each != title})


def with_base(saved: dict[str, LineUp]) -> dict[str, LineUp]:
    """The saved line-ups and then the base game's, no two under one title."""
    base, offered = _base(), dict[str, LineUp]()
    for title, lineup in saved.items():
        if title not in base:
            offered[title] = lineup
        elif lineup != base[title]:  # Release 1.0 could save one under a base line-up's title.
            offered[free_title(title, {*base, *saved})] = lineup
    return offered | base


class _Edit:
    """The file as it is now, to be written back changed unless another program gets there first."""

    def __init__(self, path: Path) -> None:
        self._path, self._on_disk = path, files.snapshot(path)
        self.saved, self._fault = read(path)
        if self._fault and not isinstance(self._fault, Damaged):
            raise self._fault

    def write(self, lineups: dict[str, LineUp]) -> Path | None:
        """Returns where a faulty file was moved to make way."""
        content = msgspec.json.format(msgspec.json.encode(_File(VERSION, lineups)))
        # One bad line-up must not make the others unreadable.
        versioned.decode(self._path, content, _File, VERSION)
        with as_problem_of(self._path):
            set_aside = files.set_aside(self._path) if self._fault else None
            files.write(self._path, content, keep_backup=True, only_over=self._on_disk)
        return set_aside


def _base() -> dict[str, LineUp]:
    return {lineup.name: lineup for lineup in base_lineups()}
