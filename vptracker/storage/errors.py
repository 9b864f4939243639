"""Faults in files, worded for the players."""

import errno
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


def cause_of(error: OSError) -> str:
    if isinstance(error, ChangedOnDisk):
        return _("another program has just changed the file")
    if isinstance(error, ReadOnly):
        return _("the file is read-only")
    if isinstance(error, InUse) or getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return _("another program seems to have the file open; close it there")
    known = _CAUSES.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)
