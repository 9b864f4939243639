"""Takes in another laptop's matches and merged names. It only adds files, and the source is only read."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import starmap
from pathlib import Path

from msgspec.structs import replace

from vptracker.club import merges
from vptracker.club.counting import of_same_match
from vptracker.club.import_news import Arrival, merge_news
from vptracker.club.merges import Merge, Merges
from vptracker.club.sources import Source, sources_in
from vptracker.club.versions import Version, read_version, version_in
from vptracker.storage import files, match_file, versioned
from vptracker.storage.errors import Damaged, FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.stamps import in_order
from vptracker.text.stored_names import one_line
from vptracker.text.translation import _


class Import:
    def __init__(self, folders: Folders, paths: Sequence[Path]) -> None:
        self._folders, self._paths = folders, paths
        self._match_folder = MatchFolder(folders.matches)
        self.new = self.newer = self.known = 0
        self.unreadable: list[FileProblem] = []
        self.news: list[str] = []
        """A sentence for each thing that the players should check."""
        self.has_read_anything = False
        self._merges = Merges.read(folders)[0]
        self._their_merges: list[Merge] = []
        self._theirs: list[tuple[Version, bytes]] = []
        """Each with its file's content, compressed."""
        # These three are by the identity's key.
        self._ours, self._deleted, self._added = (defaultdict[str, list[Version]](list) for _each in range(3))

    @property
    def summary(self) -> str:
        sentence = _("{new} new, {newer} newer, {known} known, {unreadable} unreadable")
        return sentence.format(
            new=self.new, newer=self.newer, known=self.known, unreadable=len(self.unreadable)
        )

    def run(self) -> Iterator[float]:
        """Yields the share that is done. Raises FileProblem if something can't be written here."""
        with ExitStack() as open_files:
            sources = self._find_sources(open_files)
            if not sources:
                return
            own = [*self._match_folder.matches(), *self._match_folder.deleted()]
            steps = len(own) + 2 * len(sources)
            for done, path in enumerate(own, 1):
                self._read_ours(path)
                yield done / steps
            for done, source in enumerate(sources, len(own) + 1):
                self._read_theirs(source)
                yield done / steps
        self._take_merges()
        try:
            for share in self._take_versions():
                yield 1 - (1 - share) * len(sources) / steps
        finally:
            self._report()

    # Reading

    def _find_sources(self, open_files: ExitStack) -> list[Source]:
        sources, seen = [], set[Path]()
        for path in self._paths:
            try:
                found = [each for each in sources_in(path, open_files) if each.label not in seen]
            except FileProblem as problem:
                self.unreadable.append(problem.bare())
            else:
                sources += found
                seen.update(each.label for each in found)
        return sources

    def _read_theirs(self, source: Source) -> None:
        try:
            self._decode(source, source.read())
        except FileProblem as problem:
            if not (isinstance(problem, Damaged) and self._decode_backup(source)):
                self.unreadable.append(problem.bare())
                return
            sentence = _("{name} is damaged, so its backup was read. That may lack the last action.")
            self.news.append(sentence.format(name=one_line(source.label.name)))
        self.has_read_anything = True

    def _decode_backup(self, source: Source) -> bool:
        with suppress(FileProblem):
            if source.backup:
                self._decode(source, source.backup())
                return True
        return False

    def _decode(self, source: Source, content: bytes) -> None:
        if source.is_merge:
            self._their_merges.append(versioned.decode(source.label, content, Merge, merges.VERSION))
            return
        file = match_file.decode(source.label, content)
        version = version_in(source.label, file)
        if not (version and _is_covered(version, self._ours[version.identity.key])):
            match_file.to_record(source.label, file)  # One that would not open must not enter the records.
        if version:
            self._theirs.append((version, zlib.compress(content, 1)))

    def _read_ours(self, path: Path) -> None:
        with suppress(FileProblem):  # A good copy of one that is damaged here may then come in.
            if version := read_version(path):
                kept = self._ours if self._match_folder.holds(path) else self._deleted
                kept[version.identity.key].append(version)

    # Writing

    def _take_merges(self) -> None:
        before, self._merges = self._merges, Merges([*self._merges.facts, *self._their_merges])
        merges.store(self._folders, set(self._merges.facts) - set(before.facts))
        self.news += merge_news(before, self._merges)

    def _take_versions(self) -> Iterator[float]:
        # The best comes first, so that the source's own lesser copies are then known.
        self._theirs.sort(
            key=lambda each: (in_order(each[0].stamp), each[0].rank, each[0].order()), reverse=True
        )
        for done, (version, content) in enumerate(self._theirs, 1):
            self._take(version, content)
            yield done / len(self._theirs)
        # One that was deleted may bear on another that has only now come in.
        once_deleted = [each for each in self._theirs if self._deleted[each[0].identity.key]]
        while sum(starmap(self._take, once_deleted)):
            continue

    def _is_wanted(self, version: Version) -> bool:
        key = version.identity.key
        if _is_covered(version, here := [*self._ours[key], *self._added[key]]):
            return False
        deleted = [
            each
            for each in of_same_match(version, self._deleted[key], self._merges)
            if each.has_seen_play(version)
        ]
        if not deleted:
            return True
        # Its play is not wanted back. But if only a copy was deleted, it may bear on what is still here.
        listed = [each for each in of_same_match(version, here, self._merges) if not each.match.abandoned]
        if any(
            each.continues(version) or (each.stamp, each.play) == (version.stamp, version.play)
            for each in listed
        ):
            return True
        latest = (each for each in listed if not any(other.continues(each) for other in listed))
        return any(map(version.continues, latest)) and not any(
            each.descends_from(version) for each in deleted
        )

    def _take(self, version: Version, content: bytes) -> bool:
        """Says whether it was wanted."""
        if not self._is_wanted(version):
            return False
        key = version.identity.key
        path = self._match_folder.free_path(version.match.started, key)
        files.add(path, zlib.decompress(content))
        self._added[key].append(replace(version, match=version.match._replace(file=path.name)))
        return True

    def _report(self) -> None:
        for key in dict.fromkeys(version.identity.key for version, _content in self._theirs):
            arrival = Arrival(self._ours[key], self._added[key], self._deleted[key], self._merges)
            self.new, self.newer = self.new + arrival.new, self.newer + arrival.newer
            self.news += arrival.news
        self.known = len(self._theirs) - self.new - self.newer


def _is_covered(version: Version, others: list[Version]) -> bool:
    return any(each.identity.is_same_match(version.identity) and each.covers(version) for each in others)
