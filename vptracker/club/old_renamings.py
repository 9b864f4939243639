"""Takes back a renaming by an earlier release, which wrote the new name into every match."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec

from vptracker.club.editing import rewrite
from vptracker.match.details import named_as, with_names
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Side, Value
from vptracker.storage import files, match_file, versioned
from vptracker.storage.files import FileProblem, as_problem_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, stamped
from vptracker.storage.stamps import new_sitting

_VERSION = 1


class NameChange(Value, frozen=True):
    match: str
    """Its file's name without the ending. It is empty for the set-up that New match opens on."""
    side: Side
    was: str
    now: str
    identity: str = ""
    """By this, versions of the match that were imported later are found too."""


class Renaming(Value, frozen=True):
    old: str
    new: str
    changes: tuple[NameChange, ...]

    def undone_in(self, setup: Setup, match: str = "", identity: str | None = None) -> Setup:
        """A name that has been edited since is left alone."""
        own = [each for each in self.changes if each.match == match]
        changes = own or [each for each in self.changes if each.identity == identity]
        untouched = (each for each in changes if setup.teams[each.side].player == each.now)
        return named_as(setup, {f"{each.side}.player": each.was for each in untouched})


class _RenamingsFile(Value, frozen=True):
    version: int
    renamings: tuple[Renaming, ...]


def load(path: Path) -> tuple[Renaming, ...]:
    """The latest comes last. Raises FileProblem."""
    try:
        return versioned.load(path, _RenamingsFile, _VERSION).renamings
    except FileProblem as problem:
        if problem.is_absence:
            return ()
        raise


def take_back_latest(folders: Folders, open_path: Path) -> Iterator[float]:
    """Yields the share that is done. If it is cut short, the renaming stays listed. Raises FileProblem."""
    *earlier, renaming = load(folders.renamings)
    folder = MatchFolder(folders.matches)
    paths = [path for path in (*folder.matches(), *folder.deleted()) if path != open_path]
    for done, path in enumerate(paths, 1):
        if _has_new_name(renaming, path):
            rewrite(path, partial(_undone, renaming, path))
        yield done / len(paths)
    with as_problem_of(folders.renamings):
        files.write(folders.renamings, msgspec.json.encode(_RenamingsFile(_VERSION, tuple(earlier))))


def _has_new_name(renaming: Renaming, path: Path) -> bool:
    with suppress(FileProblem):
        file = match_file.decode(path)
        return any(file.setup.teams[each.side].player == each.now for each in renaming.changes)
    return False


def _undone(renaming: Renaming, path: Path, record: Record) -> Record:
    setup = renaming.undone_in(record.match.setup, path.stem, record.identity.lasting_identity())
    undone = record._replace(match=with_names(record.match, setup))
    return stamped(record, undone, new_sitting(), datetime.now().astimezone())
