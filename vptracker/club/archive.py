"""The zip in which matches travel, and the files to be found in it or in a data folder.

A zip is read in memory, and no name inside it is used as a path.
"""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from vptracker.club.past_matches import PastMatch
from vptracker.club.records import ClubHistory
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.storage import files
from vptracker.storage.files import Damaged, FileProblem, as_problem_of
from vptracker.storage.folders import Folders
from vptracker.text.translation import _, one_line

MOST_FILES = 50_000
MOST_MEGABYTES = 500
MOST_SCENARIOS = 500
_ENCRYPTED = 1
# zipfile reports damage in many ways.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError)


class Kind(Enum):
    MATCH = auto()
    MERGE = auto()
    DELETION = auto()
    SCENARIO = auto()
    LEFT_BEHIND = auto()
    """Settings or line-ups."""


class Source(NamedTuple):
    kind: Kind
    label: Path
    """For messages only."""
    read: Callable[[], bytes]
    """Raises FileProblem."""
    backup: Callable[[], bytes] | None = None


class _Member(NamedTuple):
    folder: str
    """The name of the one that holds it."""
    label: Path
    read: Callable[[], bytes]


def pack(folders: Folders, history: ClubHistory, listed: Iterable[PastMatch]) -> bytes:
    """Every version that those matches need, and all deletions, merges and scenarios. Raises FileProblem."""
    matches = dict.fromkeys(filter(None, (history.match_of(each.file) for each in listed)))
    paths = [folders.matches / each.match.file for match in matches for each in match.non_duplicates]
    paths += RulesFolder(folders.rules).rulesets
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            archive.writestr(f"{path.parent.name}/{one_line(path.name)}", files.read(path))
        for merge in history.merges.facts:
            archive.writestr(f"{folders.people.name}/{merge.file_name}", msgspec.json.encode(merge))
        for name, deletion in history.deletions.facts.items():
            archive.writestr(f"{folders.deletions.name}/{name}", msgspec.json.encode(deletion))
    return content.getvalue()


def sources_in(path: Path, open_files: ExitStack) -> tuple[list[Source], list[FileProblem]]:
    """What a file, a folder or a zip has to import, and what it can't give. Raises FileProblem."""
    # Path.is_dir and Path.is_file would raise where permission is denied.
    if os.path.isdir(path):  # noqa: PTH112
        members, fault = _in_folder(path), _("no match file was found in this folder")
    elif os.path.isfile(path) and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)):  # noqa: PTH113
        members, fault = open_files.enter_context(_in_zip(path)), _("no match file was found in this zip")
    else:
        readers = (partial(files.read, each) for each in (path, files.backup_of(path)))
        return [Source(Kind.SCENARIO if path.suffix == ".toml" else Kind.MATCH, path, *readers)], []
    layout, problems = Folders.locate(path), files.not_downloaded(each.label for each in members)
    kinds = {
        (layout.people.name, ".json"): Kind.MERGE,
        (layout.deletions.name, ".json"): Kind.DELETION,
        (layout.rules.name, ".toml"): Kind.SCENARIO,
    }
    own_files: dict[str, Kind | None] = {each.name: None for each in layout.single_files}
    own_files |= dict.fromkeys((layout.settings.name, layout.lineups.name), Kind.LEFT_BEHIND)
    backups, sources = {(each.folder, each.label.name): each.read for each in members}, []
    for folder, label, read in members:
        kind = kinds.get((folder, label.suffix), Kind.MATCH if label.suffix == ".json" else None)
        if not label.name.startswith(".") and (kind := own_files.get(label.name, kind)):
            sources.append(Source(kind, label, read, backups.get((folder, files.backup_of(label).name))))
    if not problems and all(each.kind is Kind.LEFT_BEHIND for each in sources):
        raise FileProblem(path, fault)
    if sum(each.kind is Kind.SCENARIO for each in sources) > MOST_SCENARIOS:
        reason = _("it holds more than the limit of {limit} scenarios, so none of those came in")
        problems.append(FileProblem(path, reason.format(limit=MOST_SCENARIOS)))
        sources = [each for each in sources if each.kind is not Kind.SCENARIO]
    return sources, problems


def _in_folder(path: Path) -> list[_Member]:
    """Its own files, and a data folder's. Windows' "Extract All" puts that a level further down."""
    path, layout = path.absolute(), Folders.locate(path)
    parts = [each.name for each in (layout.matches, layout.people, layout.deletions, layout.rules)]
    homes = [path.parent] if path.name == parts[0] else [path]
    for levels in ("", "*/", "*/*/"):
        if found := {each.parents[1] for part in parts[:3] for each in path.glob(f"{levels}{part}/*.json")}:
            homes = sorted(found)
            break
    folders = dict.fromkeys([path, *(home / part for home in homes for part in ("", *parts))])
    paths = (each for folder in folders for each in sorted(folder.glob("*")))
    return [
        _Member(each.parent.name * (each.parent != path), each, partial(files.read, each)) for each in paths
    ]


@contextmanager
def _in_zip(path: Path) -> Iterator[list[_Member]]:
    """Raises FileProblem if it is damaged or passes a limit."""
    with as_problem_of(path):
        file = _BoundedFile(path)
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


def _member(path: Path, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> _Member:
    *folders, name = one_line(entry.filename).replace("\\", "/").split("/")  # PowerShell writes backslashes.
    label = path / name[-100:]
    return _Member("".join(folders[-1:]), label, partial(_read, label, archive, entry))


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
