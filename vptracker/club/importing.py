"""Takes in another laptop's matches. Nothing is written over, and the source is only read."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from vptracker.club import past_matches
from vptracker.club.past_matches import Version
from vptracker.storage import files, match_file
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.text.translation import _


class Import:
    def __init__(self, match_folder: MatchFolder, sources: Sequence[Path]) -> None:
        self._match_folder, self._sources = match_folder, sources
        self.new = self.newer = self.known = 0
        self.unreadable: list[FileProblem] = []
        self._ours = defaultdict[str, list[tuple[Version, bool]]](list)
        """By their identity's key, each with whether it is deleted."""
        self._named = Counter[datetime]()

    @property
    def summary(self) -> str:
        sentence = _("{new} new, {newer} newer, {known} known, {unreadable} unreadable")
        return sentence.format(
            new=self.new, newer=self.newer, known=self.known, unreadable=len(self.unreadable)
        )

    def run(self) -> Iterator[float]:
        """Yields the share that is done. Raises FileProblem if a match can't be written here."""
        paths = list(dict.fromkeys(path for source in self._sources for path in self._files_in(source)))
        deleted = set(self._match_folder.deleted())
        own = [*self._match_folder.matches(), *deleted]
        steps, theirs = len(own) + 2 * len(paths), []
        for done, path in enumerate(own, 1):
            with suppress(FileProblem):  # A good copy of one that is damaged here may then come in.
                if version := past_matches.read_version(path):
                    self._ours[version.identity.key].append((version, path in deleted))
            yield done / steps
        for done, path in enumerate(paths, len(own) + 1):
            try:
                theirs += _read(path)
            except FileProblem as problem:
                self.unreadable.append(problem)
            yield done / steps
        # The best comes first, so that the source's own lesser copies are then known.
        theirs.sort(key=lambda each: each[0].rank, reverse=True)
        for done, (version, content) in enumerate(theirs, steps - len(theirs) + 1):
            self._take(version, content)
            yield done / steps

    def _files_in(self, source: Path) -> list[Path]:
        if not os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises where permission is denied.)
            return [source]
        theirs = Folders.locate(source)
        found = MatchFolder(theirs.matches).matches() or [
            each for each in MatchFolder(source).matches() if each.absolute() not in theirs.single_files
        ]
        if not found:
            self.unreadable.append(FileProblem(source, _("no match file was found in this folder")))
        return sorted(found)

    def _take(self, version: Version, content: bytes) -> None:
        ours = self._ours[version.identity.key]
        same = [
            (each, is_deleted) for each, is_deleted in ours if each.identity.is_same_match(version.identity)
        ]
        is_listed = not all(is_deleted for _each, is_deleted in same)
        if same and not (is_listed and all(version.is_better_than(each) for each, _is_deleted in same)):
            self.known += 1
            return
        started = version.match.started
        self._named[started] += 1
        path = self._match_folder.free_path(started, self._named[started])
        try:
            files.write(path, content, only_over=b"")
        except OSError as error:
            raise FileProblem(path, cause_of(error)) from error
        ours.append((version, False))
        self.newer += bool(same)
        self.new += not same


def _read(path: Path) -> list[tuple[Version, bytes]]:
    """It is empty for a match in which nothing happened. Raises FileProblem."""
    content = files.read(path)
    file = match_file.decode(path, content)
    match_file.to_record(path, file)  # One that would not open must not enter the records.
    version = past_matches.version_in(path, file)
    return [(version, content)] if version else []
