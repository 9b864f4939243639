"""Takes in another laptop's matches and merged names. It only adds files, and the source is only read."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from vptracker.club import merges
from vptracker.club.counting import MatchVersions, are_other_people
from vptracker.club.merges import Merge, Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import Records
from vptracker.club.sources import Source, sources_in
from vptracker.club.versions import Version, read_version, version_in
from vptracker.storage import files, match_file, versioned
from vptracker.storage.errors import Damaged, FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.stamps import in_order
from vptracker.text import people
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
            for done, source in enumerate(sources, 1):
                self._read_theirs(source)
                yield done / steps
        for done, path in enumerate(own, len(sources) + 1):
            self._read_ours(path)
            yield done / steps
        self._take_merges()
        # The best comes first, so that the source's own lesser copies are then known.
        self._theirs.sort(
            key=lambda each: (in_order(each[0].stamp), each[0].rank, each[0].order()), reverse=True
        )
        try:
            for done, (version, content) in enumerate(self._theirs, steps - len(self._theirs) + 1):
                if self._is_wanted(version):
                    self._add(version, zlib.decompress(content))
                else:
                    self.known += 1
                yield done / steps
        finally:
            self._report()

    # Reading

    def _find_sources(self, open_files: ExitStack) -> list[Source]:
        sources, seen = [], set[Path]()
        for path in self._paths:
            try:
                found = [each for each in sources_in(path, open_files) if each.label not in seen]
            except FileProblem as problem:
                self.unreadable.append(problem)
            else:
                sources += found
                seen.update(each.label for each in found)
        return sources

    def _read_theirs(self, source: Source) -> None:
        try:
            self._decode(source, source.read())
        except FileProblem as problem:
            if not (isinstance(problem, Damaged) and self._decode_backup(source)):
                self.unreadable.append(problem)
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
        match_file.to_record(source.label, file)  # One that would not open must not enter the records.
        if version := version_in(source.label, file):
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
        was, now = (dict.fromkeys(map(_without_identity, each.in_force)) for each in (before, self._merges))
        changes = [
            *(each for each in now if each not in was),
            *(replace(each, taken_back=True) for each in was if each not in now),
        ]
        self.news += (f"{each.in_words}." for each in changes)

    def _is_wanted(self, version: Version) -> bool:
        key = version.identity.key
        listed = self._same_match(version, [*self._ours[key], *self._added[key]])
        if any(each.covers(version) for each in listed):
            return False
        is_deleted = any(
            each.has_seen_play(version) for each in self._same_match(version, self._deleted[key])
        )
        return not is_deleted or any(each.has_seen_play(version) for each in listed)

    def _same_match(self, version: Version, others: list[Version]) -> list[Version]:
        alike = (each for each in others if each.identity.is_same_match(version.identity))
        return [each for each in alike if not are_other_people(each, version, self._merges)]

    def _add(self, version: Version, content: bytes) -> None:
        path = self._match_folder.free_path(version.match.started, version.identity.key)
        files.add(path, content)
        self._added[version.identity.key].append(
            replace(version, match=version.match._replace(file=path.name))
        )

    # Telling

    def _report(self) -> None:
        for key in dict.fromkeys(version.identity.key for version, _content in self._theirs):
            ours, added = self._ours[key], self._added[key]
            before, after = Records(ours, self._merges), Records([*ours, *added], self._merges)
            for match in after.matches:
                now = after.as_counted(match)
                if taken := sum(each in added for each in match.versions):
                    self._report_arrival(match, now, _as_it_was(match, before))
                    self.known += taken - 1
                if rivals := match.rivals:
                    sentence = _("In doubt: {match}. For now: {result}. The other version: {other}.")
                    other = rivals[0].match._replace(setup=self._merges.applied(rivals[0].match.setup))
                    self.news.append(
                        sentence.format(
                            match=now.title, result=now.result_in_words, other=other.result_in_words
                        )
                    )

    def _report_arrival(self, match: MatchVersions, now: PastMatch, was: PastMatch | None) -> None:
        self.newer += was is not None
        self.new += was is None
        if was is None and self._same_match(match.counted, self._deleted[match.counted.identity.key]):
            sentence = _("Deleted here, but back with play that was not here: {match}. {result}.")
            self.news.append(sentence.format(match=now.title, result=now.result_in_words))
        elif was and _result(was) != _result(now):
            sentence = _("Changed: {match}. Now: {result}. Before: {earlier}.")
            self.news.append(
                sentence.format(match=now.title, result=now.result_in_words, earlier=was.result_in_words)
            )


def _without_identity(merge: Merge) -> Merge:
    """Both laptops may have made the same one, which is no news."""
    return replace(merge, identity="")


def _as_it_was(match: MatchVersions, before: Records) -> PastMatch | None:
    was = next(filter(None, (before.match_of(each.match.file) for each in match.versions)), None)
    return before.as_counted(was) if was else None


def _result(match: PastMatch) -> tuple[object, ...]:
    return (
        match.counted_result,
        match.points,
        match.score,
        [people.persons(each.player) for each in match.setup.teams],
    )
