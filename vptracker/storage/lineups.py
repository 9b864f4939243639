"""Rosters that players have saved."""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import msgspec

from vptracker.rules.limits import MAX_NAME, Name
from vptracker.rules.setup import LineUp
from vptracker.rules.words import Value
from vptracker.storage import files, versioned
from vptracker.storage.builtin import base_lineups
from vptracker.storage.errors import Damaged, FileProblem, cause_of
from vptracker.text.names import shown

VERSION = 1


class _File(Value, frozen=True):
    version: int
    lineups: dict[Name, LineUp]


def load(path: Path) -> dict[str, LineUp]:
    """The saved line-ups by title; the backup's if the file is damaged or gone. Raises FileProblem."""
    try:
        return _read(path)
    except FileProblem as problem:
        if isinstance(problem, Damaged) or problem.is_absence:
            with suppress(FileProblem):
                return _read(files.backup_of(path))
        if problem.is_absence:
            return {}
        raise


def add(path: Path, lineup: LineUp) -> str:
    """Returns its title: its side's name, numbered if another line-up has that. Raises FileProblem."""
    try:
        try:
            _read(path)
        except Damaged:
            files.set_aside(path)
        except FileProblem as problem:
            if not problem.is_absence:
                raise
        saved = load(path)
        taken = {base.name: base for base in (base_lineups().a, base_lineups().b)} | saved
        numbered = (f"{shown(lineup.name)[: MAX_NAME - 5]} {number}" for number in count(2))
        title = next(each for each in chain([lineup.name], numbered) if taken.get(each, lineup) == lineup)
        content = msgspec.json.encode(_File(VERSION, saved | {title: lineup}))
        files.write(path, msgspec.json.format(content), keep_backup=True)
    except OSError as error:
        raise FileProblem(path, cause_of(error)) from error
    return title


def _read(path: Path) -> dict[str, LineUp]:
    return versioned.load(path, _File, VERSION).lineups
