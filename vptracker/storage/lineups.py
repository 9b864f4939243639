"""Rosters that players have saved by name."""

from itertools import chain, count
from pathlib import Path

import msgspec

from vptracker.rules.limits import MAX_NAME, Name
from vptracker.rules.setup import Roster
from vptracker.rules.words import Value
from vptracker.storage import files, versioned
from vptracker.storage.builtin import base_lineups
from vptracker.storage.errors import Damaged, FileProblem, cause_of
from vptracker.text.names import shown

VERSION = 1


class _File(Value, frozen=True):
    version: int
    lineups: dict[Name, Roster]


def load(path: Path) -> dict[str, Roster]:
    """The saved line-ups; the backup's if the file is damaged. Raises FileProblem."""
    try:
        return versioned.load(path, _File, VERSION).lineups
    except Damaged as damage:
        try:
            return versioned.load(files.backup_of(path), _File, VERSION).lineups
        except FileProblem:
            raise damage from None
    except FileProblem as problem:
        if isinstance(problem.__cause__, FileNotFoundError):
            return {}
        raise


def add(path: Path, name: str, roster: Roster) -> str:
    """Save a line-up, and return its name: a number is added rather than replace a different one.

    Raises FileProblem.
    """
    try:
        saved = load(path)
    except Damaged:
        saved = {}
    taken = {lineup.name: lineup.roster for lineup in (base_lineups().a, base_lineups().b)} | saved
    numbered = (f"{shown(name)[: MAX_NAME - 5]} {number}" for number in count(2))
    name = next(each for each in chain([name], numbered) if taken.get(each, roster) == roster)
    content = msgspec.json.format(msgspec.json.encode(_File(VERSION, saved | {name: roster})))
    try:
        if path.exists():
            try:
                versioned.load(path, _File, VERSION)
            except Damaged:
                files.set_aside(path)
        files.write(path, content, keep_backup=True)
    except OSError as error:
        raise FileProblem(path, cause_of(error)) from error
    return name
