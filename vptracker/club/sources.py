"""Finds the matches and the merged names in what players ask to import: files, folders and zips."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vptracker.club import archive, merges
from vptracker.storage import files
from vptracker.storage.errors import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.text.translation import _


class Source(NamedTuple):
    label: Path
    read: Callable[[], bytes]
    """Raises FileProblem."""
    backup: Callable[[], bytes] | None = None
    is_merge: bool = False


def sources_in(path: Path, open_files: ExitStack) -> list[Source]:
    """Raises FileProblem if there is no match to be had from it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where permission is denied.)
        found, fault = _in_folder(path), _("no match file was found in this folder")
    elif archive.is_zip(path):
        found = _in_zip(path, open_files.enter_context(archive.members_of(path)))
        fault = _("no match file was found in this zip")
    else:
        return [_file(path)]
    if not found:
        raise FileProblem(path, fault)
    return found


def _file(path: Path, is_merge: bool = False) -> Source:
    return Source(path, partial(files.read, path), lambda: files.read(files.backup_of(path)), is_merge)


def _in_folder(path: Path) -> list[Source]:
    theirs = Folders.locate(path)
    if not (matches := MatchFolder(theirs.matches).matches()):
        matches = [each for each in MatchFolder(path).matches() if each.absolute() not in theirs.single_files]
        theirs = Folders.locate(theirs.data.parent) if theirs.data.name == theirs.matches.name else theirs
    return [*map(_file, sorted(matches)), *(_file(each, True) for each in merges.files_in(theirs.people))]


def _in_zip(path: Path, members: list[archive.Member]) -> list[Source]:
    """It may hold a data folder at any depth, or loose match files."""
    layout = Folders.locate(path)
    readers = {(each.folder, each.label): each.read for each in members}
    usable = [each for each in members if each.label.suffix == ".json" and each.label.name[0] != "."]
    people = [each for each in usable if each.folder == layout.people.name]
    not_matches = {each.name for each in layout.single_files}
    matches = [each for each in usable if each.folder == layout.matches.name] or [
        each for each in usable if each.folder != layout.people.name and each.label.name not in not_matches
    ]
    if not matches:
        return []
    return [
        *(
            Source(each.label, each.read, readers.get((each.folder, files.backup_of(each.label))))
            for each in matches
        ),
        *(Source(each.label, each.read, is_merge=True) for each in people),
    ]
