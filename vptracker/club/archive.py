"""The zip in which matches travel. It is read in memory, and no name inside it is used as a path."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vptracker.club import merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import Records
from vptracker.storage import files
from vptracker.storage.errors import Damaged, FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.text.stored_names import one_line
from vptracker.text.translation import _

MOST_FILES = 50_000
MOST_MEGABYTES = 500
_ENCRYPTED = 1
# zipfile reports damage in many ways.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError)


class Member(NamedTuple):
    folder: str
    """The name of the one that holds it."""
    label: Path
    """For messages only."""
    read: Callable[[], bytes]
    """Raises FileProblem."""


def pack(folders: Folders, records: Records, listed: Iterable[PastMatch]) -> bytes:
    """Every version that those matches need, and all merged names. Raises FileProblem."""
    matches = dict.fromkeys(filter(None, (records.match_of(each.file) for each in listed)))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in (each.match.file for match in matches for each in match.needed):
            archive.writestr(f"{folders.matches.name}/{one_line(name)}", files.read(folders.matches / name))
        for fact in records.merges.facts:
            archive.writestr(f"{folders.people.name}/{fact.file_name}", merges.encode(fact))
    return content.getvalue()


def is_zip(path: Path) -> bool:
    return os.path.isfile(path) and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))  # noqa: PTH113 (It never raises.)


@contextmanager
def members_of(path: Path) -> Iterator[list[Member]]:
    """Raises FileProblem if it is damaged or passes a limit."""
    try:
        file = _BoundedFile(path)
    except OSError as error:
        raise FileProblem(path, cause_of(error)) from error
    with file:
        try:
            archive = zipfile.ZipFile(file)
        except _DAMAGE as error:
            raise Damaged(path, _("the zip is damaged, or is no zip")) from error
        entries = archive.infolist()
        if len(entries) > MOST_FILES:
            raise _too_many_files(path)
        if sum(each.file_size for each in entries) > MOST_MEGABYTES * 1024 * 1024:
            reason = _("the zip would unpack to more than the limit of {size} MB")
            raise FileProblem(path, reason.format(size=MOST_MEGABYTES))
        yield [_member(path, archive, each) for each in entries]


class _BoundedFile(io.FileIO):
    """zipfile reads its list of names in one piece, and builds all of it before it can be counted."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._path = path

    def read(self, size: int | None = -1) -> bytes:
        if size and size > files.MAX_BYTES:
            raise _too_many_files(self._path)
        return super().read(size)


def _too_many_files(path: Path) -> FileProblem:
    return FileProblem(path, _("the zip holds more than the limit of {limit} files").format(limit=MOST_FILES))


def _member(path: Path, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    *folders, name = one_line(entry.filename).replace("\\", "/").split("/")  # PowerShell writes backslashes.
    label = path / name[-100:]
    return Member("".join(folders[-1:]), label, partial(_read, label, archive, entry))


def _read(label: Path, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    files.refuse_if_large(label, entry.file_size)
    if entry.flag_bits & _ENCRYPTED:
        raise FileProblem(label, _("it is locked with a password"))
    # With any other method, zipfile can't be told to stop at the stated size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileProblem(label, _("it is packed in an unusual way; unpack the zip, and import its folder"))
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except _DAMAGE as error:
        raise Damaged(label, _("this part of the zip is damaged")) from error
