"""Rosters that players have saved by name."""

from pathlib import Path

import msgspec

from vptracker.rules.limits import Name
from vptracker.rules.setup import Roster
from vptracker.rules.words import Value
from vptracker.storage import files, versioned
from vptracker.storage.errors import Damaged, FileProblem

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


def save(path: Path, lineups: dict[str, Roster]) -> None:
    """Raises OSError, or FileProblem rather than replace a file that may be good."""
    if path.exists():
        try:
            versioned.load(path, _File, VERSION)
        except Damaged:
            files.set_aside(path)
    files.write(path, msgspec.json.format(msgspec.json.encode(_File(VERSION, lineups))), keep_backup=True)
