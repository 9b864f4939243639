"""The folder of matches: finding, recovering, deleting and restoring them."""

import heapq
import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from vptracker.storage import files, match_file
from vptracker.storage.files import Damaged, FileProblem, ReadOnly, as_problem_of
from vptracker.storage.record import Record
from vptracker.storage.stamps import DATE
from vptracker.text.translation import _

_MATCH, _DELETED = ".json", ".deleted"
_FROM_ELSEWHERE = "-id"
_STAMP = "%Y-%m-%d-%H%M%S"


class Found(NamedTuple):
    path: Path
    record: Record
    content: bytes
    """The bytes that the record was read from."""
    damage: FileProblem | None = None
    """What was wrong with the file itself, if the record is from its backup."""


class MatchFolder:
    def __init__(self, folder: Path) -> None:
        self.path = folder
        # Not in the settings: they may be on another disk, and fail or be lost on their own.
        self._bookmark = folder.with_name("last-played.txt")

    def matches(self) -> list[Path]:
        """The one last written comes first."""
        return self._ending_in(_MATCH)

    def not_downloaded(self) -> list[FileProblem]:
        return files.not_downloaded(sorted(self.path.glob(".*.icloud")))

    def deleted(self) -> list[Path]:
        """Damaged files that were deleted, and what release 2.0 or an earlier one deleted."""
        return self._ending_in(_DELETED)

    def last_played(self) -> Path | None:
        """The match that was last marked; failing that, the one last written."""
        with suppress(FileProblem, ValueError):
            path = self.path / Path(os.fsdecode(files.read(self._bookmark, 1024)).strip()).name
            if path.suffix == _MATCH and any(map(os.path.lexists, (path, files.backup_of(path)))):
                return path
        return next(iter(self.matches()), None)

    def mark_played(self, path: Path) -> None:
        try:
            files.write(self._bookmark, os.fsencode(path.name))
        except ReadOnly:
            # A folder restored from a disc is read-only throughout. This file holds nothing of the
            # players', and left as it is, it would fail every save and resume the wrong match.
            self._bookmark.chmod(0o644)
            files.write(self._bookmark, os.fsencode(path.name))

    def free_path(self, started: datetime, key: str = "") -> Path:
        """Give the identity's key for a version from elsewhere, so that `named_alike` finds it."""
        mark = _FROM_ELSEWHERE + mark_of(key) if key else ""
        return _first_free(self.path / f"{started:{_STAMP}}{mark}-{number}{_MATCH}" for number in count(1))

    def free_path_beside(self, path: Path) -> Path:
        """For a copy of one of ours. `named_alike` finds each from the other."""
        return _first_free(path.with_stem(f"{path.stem}_{number}") for number in count(2))

    def named_alike(self, path: Path, record: Record) -> list[Path]:
        """Where an import or a sync folder would put other versions. A launch can't read every match."""
        first_move, mark = f"{record.started:{_STAMP}}", mark_of(record.identity.key)
        starts = first_move, path.stem[: len(first_move)]  # A file is named when the match is set up.
        names = files.names_in(self.path, _MATCH)
        alike = {name for name in names if name.startswith(starts) or mark in name}
        if mark in path.name:  # It came from elsewhere, and ours was set up some time before its first move.
            ours = [name for name in names if _FROM_ELSEWHERE not in name]
            earlier = heapq.nlargest(3, (name for name in ours if name < first_move))
            alike.update(ours if record.stamps.of(DATE) else earlier)
        return [self.path / name for name in sorted(alike - {path.name})]

    def latest(self, most: int) -> list[Path]:
        """By their names, which begin with the date."""
        return [self.path / name for name in heapq.nlargest(most, files.names_in(self.path, _MATCH))]

    def read(self, path: Path) -> Found:
        """Read a match from anywhere. Only one of our own falls back on its backup."""
        return find(path) if self.holds(path) else _read(path)

    def copy_of(self, outsider: Found) -> Found | None:
        """The copy that was made when this match was opened before, if nobody has changed it since."""
        theirs = outsider.record
        for path in (self.path / outsider.path.name, *self.named_alike(outsider.path, theirs)):
            with suppress(FileProblem):
                copy = _read(path)
                is_same = (copy.record.match, copy.record.stamps) == (theirs.match, theirs.stamps)
                if is_same and self.holds(path):
                    return copy
        return None

    def delete(self, path: Path) -> None:
        _move(path, _DELETED)

    def restore(self, path: Path) -> None:
        _move(path, _MATCH)

    def holds(self, path: Path) -> bool:
        return path.suffix == _MATCH and os.path.realpath(path.parent) == os.path.realpath(self.path)

    def _ending_in(self, suffix: str) -> list[Path]:
        dated = []
        for path in map(self.path.joinpath, files.names_in(self.path, suffix)):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path.name, path))
        return [path for _time, _name, path in sorted(dated, reverse=True)]


def find(path: Path) -> Found:
    """Read a match, or its backup if it is damaged or gone. Changes nothing on disk."""
    try:
        return _read_patiently(path)
    except FileProblem as problem:
        if isinstance(problem, Damaged) or not os.path.lexists(path):
            with suppress(FileProblem):
                return _read(files.backup_of(path))._replace(path=path, damage=problem)
        raise


def _read_patiently(path: Path) -> Found:
    """A virus scanner may hold the file for a moment, and that must not cost the players their match."""
    for _attempt in range(10):
        try:
            return _read(path)
        except FileProblem as problem:
            if not isinstance(problem.__cause__, PermissionError):
                raise
        time.sleep(0.02)
    return _read(path)


def _read(path: Path) -> Found:
    content = files.read(path)
    return Found(path, match_file.from_bytes(path, content), content)


def set_aside(problem: FileProblem, notice: str) -> str:
    """Move a damaged match out of the way. Returns the notice, with its `{name}` and `{reason}` filled in."""
    notice = notice.format(name=problem.path.name, reason=problem.reason)
    if isinstance(problem, Damaged):
        with suppress(OSError):
            kept = files.set_aside(problem.path)
            notice += " " + _("The damaged file is kept as {name}.").format(name=kept.name)
    return notice


def _move(path: Path, suffix: str) -> None:
    """Give a match another ending, over no other file. Its backup may be its only good copy, so goes too."""
    with as_problem_of(path):
        target = path.rename(files.free_name(path.with_suffix(suffix)))
        with suppress(FileNotFoundError):
            files.backup_of(path).replace(files.backup_of(target))


def _first_free(paths: Iterable[Path]) -> Path:
    families = ((path, files.backup_of(path), path.with_suffix(_DELETED)) for path in paths)
    return next(family[0] for family in families if not any(map(os.path.lexists, family)))


def mark_of(key: str) -> str:
    """It stands for an identity's key in a file's name."""
    return f"{zlib.crc32(key.encode()):08x}"


def is_set_aside(file: str) -> bool:
    """Whether it is the name of one that `MatchFolder.deleted` lists."""
    return file.endswith(_DELETED)
