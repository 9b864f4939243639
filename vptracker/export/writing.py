"""The one way to write a file that the players name: an export, a copy of a match, rules to share."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from vptracker.storage import files
from vptracker.storage.files import FileProblem, InUse, as_problem_of, replacing, write_and_sync
from vptracker.storage.folders import Folders
from vptracker.text.translation import _


def write_out(path: Path, content: bytes, folders: Folders, sources: Iterable[Path] = ()) -> None:
    """Write anywhere but over the program's own files, or the `sources` being read. Raises FileProblem."""
    with as_problem_of(path):
        if path.exists() and not path.is_file():  # A pipe or a device can only be written as it is.
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        # The usual folders hold matches too, even while --data-dir points elsewhere.
        for place in (folders, Folders.locate()):
            if _is_match(path, place) or _is_match(target, place) or _is_any(target, sources):
                raise FileProblem(path, _("that would replace a match; choose another name"))
            if _is_own_file(path, place) or _is_own_file(target, place):
                raise FileProblem(path, _("vptracker keeps its own data there; choose another name"))
        files.refuse_read_only(target)
        _replace(target, content)


def _is_match(path: Path, folders: Folders) -> bool:
    """By name, which covers those yet to be written, or as another link to one."""

    def named_as_one(each: Path) -> bool:
        return not {".json", ".deleted"}.isdisjoint(suffix.lower() for suffix in each.suffixes)

    if named_as_one(path) and _same(path.parent, folders.matches):
        return True
    return _is_any(path, filter(named_as_one, _files_in(folders.matches)))


def _is_own_file(path: Path, folders: Folders) -> bool:
    if path.suffix.lower() == ".json" and any(
        _same(path.parent, each) for each in (folders.people, folders.deletions)
    ):
        return True
    for own in folders.single_files:
        relatives = (each for each in _files_in(own.parent) if _is_relative(each, own))
        if (_is_relative(path, own) and _same(path.parent, own.parent)) or _is_any(path, relatives):
            return True
    return _is_any(path, (each for each in _files_in(folders.rules) if ".toml" in each.name.lower()))


def _is_relative(path: Path, own: Path) -> bool:
    """Whether it is named as that file, its backup, or a damaged copy of it."""
    return f"{path.name}.".lower().startswith(f"{own.name}.")


def _is_any(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and any(_same(path, other) for other in others)


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _files_in(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        yield from folder.iterdir()


def _replace(path: Path, content: bytes) -> None:
    draft = files.free_name(path.with_name(".vptracker-draft"))  # "name.tmp" might be the players' own.
    try:
        with replacing(path, content, draft), suppress(OSError):
            shutil.copymode(path, draft)
    except PermissionError:  # The file may be open to us although its folder is not.
        _write_in_place(path, content)


def _write_in_place(path: Path, content: bytes) -> None:
    try:
        write_and_sync(path, content)
    except PermissionError as error:
        # That is all that Python learns of a file that Excel holds.
        if sys.platform == "win32" and path.exists():
            raise InUse from error
        raise
