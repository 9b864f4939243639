"""Reading and writing the program's own files, with their backups, and the faults worded for players."""

import errno
import json
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path

from vptracker.text.translation import N_, _

_SHARING_VIOLATION = 32
# The system's own wording is English whatever the players chose.
_CAUSES = {
    errno.ENOSPC: N_("the disk is full"),
    errno.EDQUOT: N_("the disk is full"),
    errno.EROFS: N_("the disk is read-only"),
    errno.EACCES: N_("permission is denied"),
    errno.EPERM: N_("permission is denied"),
    errno.ENOENT: N_("there is no such file or folder"),
    errno.ENOTDIR: N_("a file stands where a folder should be"),
    errno.EEXIST: N_("a file stands where a folder should be"),
    errno.EISDIR: N_("a folder stands where a file should be"),
}

MAX_BYTES = 16 * 1024 * 1024


class FileProblem(Exception):
    """A file can't be used. It may be perfectly good, so it must be left alone."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.path = path
        self.reason = reason

    def bare(self) -> "FileProblem":
        """One to keep in a list. A caught one holds its file's content, through its traceback."""
        return (TooNew if isinstance(self, TooNew) else FileProblem)(self.path, self.reason)

    @property
    def in_brief(self) -> str:
        """With the file's name, and not its whole path."""
        return f"{self.path.name}: {self.reason}"

    @property
    def is_absence(self) -> bool:
        return isinstance(self.__cause__, FileNotFoundError | NotADirectoryError)


class Damaged(FileProblem):
    """The content is at fault."""


class NotUtf8(Damaged):
    """Code pages can't be told apart, and a wrong guess would garble names without a word."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            path, _("the file is not in UTF-8. In Notepad, choose “Save as” and set the encoding to UTF-8")
        )


class WrongValues(Damaged):
    """It could be parsed, as `data`, but something in it does not fit its format."""

    def __init__(self, path: Path, reason: str, data: object) -> None:
        super().__init__(path, reason)
        self.data = data


class TooNew(FileProblem):
    """A later release wrote it."""


class ChangedOnDisk(OSError):
    """A file no longer holds what was read from it, so it was not replaced."""


class ReadOnly(PermissionError):
    """A file is marked read-only, so it was not replaced."""


class InUse(PermissionError):
    """Windows would not let a file be written, which usually means that another program has it open."""


def not_written(problem: FileProblem) -> str:
    return _("{path} was not written: {cause}.").format(path=problem.path, cause=problem.reason)


def left_out(problem: object) -> str:
    return _("{problem}. It is left out.").format(problem=problem)


def cause_of(error: OSError) -> str:
    if isinstance(error, ChangedOnDisk):
        return _("another program has just changed the file")
    if isinstance(error, ReadOnly):
        return _("the file is read-only")
    if isinstance(error, InUse) or getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return _("another program seems to have the file open; close it there")
    known = _CAUSES.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)


@contextmanager
def as_problem_of(path: Path) -> Iterator[None]:
    """Turns the system's error into a FileProblem."""
    try:
        yield
    except OSError as error:
        raise FileProblem(path, cause_of(error)) from error


def read(path: Path, limit: int = MAX_BYTES) -> bytes:
    with as_problem_of(path):
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise FileProblem(path, _("this is not a file"))
        refuse_if_large(path, facts.st_size, limit)
        return path.read_bytes()


def refuse_if_large(path: Path, length: int, limit: int = MAX_BYTES) -> None:
    """Raises FileProblem."""
    if length > limit:
        megabytes, kilobytes = divmod(limit // 1024, 1024)
        size = _("{size} MB").format(size=megabytes) if megabytes else _("{size} KB").format(size=kilobytes)
        raise FileProblem(path, _("the file is larger than the limit of {size}").format(size=size))


def as_text(content: bytes) -> str:
    """UTF-8, or what Notepad and PowerShell make of it. Raises UnicodeError."""
    return content.decode(json.detect_encoding(content))


def names_in(folder: Path, suffix: str = "") -> list[str]:
    """Without hidden files: macOS leaves "._name" beside each file on a foreign disk."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (A path for each would slow the launch.)
    except OSError:
        return []
    return [name for name in names if name.endswith(suffix) and not name.startswith(".")]


def not_downloaded(paths: Iterable[Path]) -> list[FileProblem]:
    """iCloud leaves only ".name.json.icloud" of a file that it has not fetched."""
    stubs = (each for each in paths if each.name.startswith(".") and each.name.endswith(".json.icloud"))
    reason = _("iCloud has not downloaded it to this computer")
    return [FileProblem(each.with_name(each.stem[1:]), reason) for each in stubs]


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def snapshot(path: Path) -> bytes:
    """What to pass to `write` as `only_over`. Take it before reading the file for its meaning."""
    try:
        return read(path)
    except FileProblem:
        return b""


def write(
    path: Path,
    content: bytes,
    *,
    keep_backup: bool = False,
    only_over: bytes | None = None,
    is_private: bool = False,
) -> bool:
    """Replace the file whole or not at all. Raises OSError. Returns False if only the backup failed.

    With `only_over`, raises ChangedOnDisk unless the file holds just those bytes or is gone.
    With `is_private`, only its owner can read it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, content, path.with_name(path.name + ".tmp"), 0o600 if is_private else 0o666):
        # Checked after the slow sync, to leave another program the least time to slip in.
        if only_over is not None:
            with suppress(FileNotFoundError, NotADirectoryError):
                if current(path) != only_over or (not only_over and path.stat().st_size):
                    raise ChangedOnDisk
        refuse_read_only(path)
        return _back_up(path) if keep_backup and path.exists() else True


def add(path: Path, content: bytes) -> None:
    """Write a new file, over no other. Raises FileProblem."""
    with as_problem_of(path):
        write(path, content, only_over=b"")


def refuse_read_only(path: Path) -> None:
    """Raises ReadOnly. Renaming over a file needs no permission on it, so the system would not object."""
    with suppress(FileNotFoundError):
        if not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise ReadOnly


def current(path: Path) -> bytes:
    """What a file that is about to be replaced holds. Raises OSError if it can't be read just now."""
    try:
        return read(path)
    except FileProblem as problem:
        if isinstance(problem.__cause__, OSError):  # A virus scanner may hold it, which changes nothing.
            raise problem.__cause__ from None
        return b""


def numbered(wanted: Path) -> Iterator[Path]:
    """That path, and then the same with ever higher numbers."""
    return chain([wanted], (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2)))


def free_name(wanted: Path) -> Path:
    return next(path for path in numbered(wanted) if not path.exists())


def set_aside(path: Path) -> Path:
    """Keep a damaged file under a name that nothing else uses. Raises OSError."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _back_up(path: Path) -> bool:
    """A backup never holds up a save, though a virus scanner may have the last one open."""
    # A second name, not a rename: the file itself must exist at every instant.
    draft = path.with_name(path.name + ".bak.tmp")
    try:
        draft.unlink(missing_ok=True)
        try:
            os.link(path, draft)
        except OSError:  # FAT and some network drives have no hard links.
            write_and_sync(draft, path.read_bytes())
        draft.replace(backup_of(path))
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True


@contextmanager
def replacing(path: Path, content: bytes, draft: Path, mode: int = 0o666) -> Iterator[None]:
    """A kill or a full disk at any instant leaves the old file or the new one.

    The block runs once the draft is on the disk. If it raises, the file stays. Raises OSError.
    """
    try:
        draft.unlink(missing_ok=True)  # One left by a kill might be read-only, or a link.
        write_and_sync(draft, content, mode)
        yield
        _rename(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def write_and_sync(path: Path, content: bytes, mode: int = 0o666) -> None:
    with open(path, "wb", opener=partial(os.open, mode=mode)) as file:
        file.write(content)
        file.flush()
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # There fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives refuse it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _rename(source: Path, target: Path) -> None:
    if sys.platform == "win32":  # It refuses while a virus scanner or `vptracker show` holds the file.
        for _attempt in range(10):
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(0.02)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems can't; the file itself is already safe.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)  # On macOS the file's own full flush has paid for safety, and is slow.
        finally:
            os.close(descriptor)
