"""Takes in another laptop's matches, deletions, merges and scenarios, and says what changed."""

import zlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, starmap
from pathlib import Path

from msgspec.structs import replace

from vptracker.club import deletions, merges
from vptracker.club.archive import Kind, Source, sources_in
from vptracker.club.counting import MatchVersions, are_other_people
from vptracker.club.deletions import Deletion, Deletions
from vptracker.club.merges import Merge, Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import ClubHistory
from vptracker.club.versions import Version, read_version, version_in
from vptracker.house_rules import rules_file
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.rules.ruleset import Ruleset
from vptracker.storage import files, match_file, versioned
from vptracker.storage.files import Damaged, FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.stamps import in_order
from vptracker.text import names, people
from vptracker.text.translation import _, isolated, one_line


class ImportReport:
    def __init__(self, before: ClubHistory, after: ClubHistory) -> None:
        """Both have the same merges, so that a merged name is no change to a match."""
        self.new = self.newer = 0
        self.news: list[str] = []
        self._before, self._after = before, after

    def tell_merges(self, before: Merges) -> None:
        """A merge that both laptops have made is no news."""
        after = self._after.merges
        was, now = (
            dict.fromkeys(replace(each, identity="") for each in one.in_force) for one in (before, after)
        )
        taken_back = (replace(each, taken_back=True) for each in was if each not in now)
        self.news += [f"{each.in_words}." for each in (*now, *taken_back) if each not in was]
        self.news += [why for person, why in after.unclear.items() if person not in before.unclear]

    def tell_matches(
        self, added: set[Version], offered: Container[str], deleted_by_old_release: Iterable[Version]
    ) -> None:
        """`offered` has the identities' keys of all that the source held."""
        before, after = self._before, self._after
        were_deleted = {each.identity.key for each in (*before.deleted, *deleted_by_old_release)}
        counted_before = {match.counted: match for match in before.matches}
        for match in after.matches:
            row, has_come = after.as_counted(match), not added.isdisjoint(match.versions)
            files = (each.match.file for each in match.versions)
            if earlier := next(filter(None, map(before.match_of, files)), None):
                self.newer += has_come
                if _result(was := before.as_counted(earlier)) != _result(row):
                    self._tell(_("Changed: {match}. Now: {result}. Before: {other}."), row, was)
            else:
                self.new += has_come
                if match.counted.identity.key in were_deleted:
                    self._tell(_("Deleted here, but back again: {match}. {result}."), row)
            if match.counted.identity.key in offered:
                self._tell_doubt(match, row)
        for match in filter(None, map(counted_before.get, after.deleted)):
            self._tell(_("Deleted on another laptop: {match}. {result}."), before.as_counted(match))
        for typed, other in {pair[0].file: pair for pair in after.doubles.values()}.values():
            if not {typed.file, other.file} <= before.doubles.keys():
                sentence = _("These may be one match, and both count for now: {match} and {other}. {result}.")
                self.news.append(
                    sentence.format(match=typed.title, other=other.title, result=typed.result_in_words)
                )

    def _tell_doubt(self, match: MatchVersions, row: PastMatch) -> None:
        for rival in match.rivals[:1]:
            other = rival.match._replace(setup=self._after.merges.applied(rival.match.setup))
            self._tell(_("In doubt: {match}. For now: {result}. The other version: {other}."), row, other)
        if match.undecided:
            sentence = _(
                "In doubt: {match}. {result}. It began as a copy of another match, and both count for now."
            )
            self._tell(sentence, row)

    def _tell(self, sentence: str, match: PastMatch, other: PastMatch | None = None) -> None:
        now, words = match.result_in_words, other.result_in_words if other else ""
        if other and names.versus(other.setup) != names.versus(match.setup):
            words = f"{names.versus(other.setup)}, {words}"
        elif other and words == now:  # Only the points differ.
            now, words = (
                f"{now} ({' : '.join(map(str, each.known_points or '––'))})" for each in (match, other)
            )
        self.news.append(sentence.format(match=match.title, result=now, other=words))


def _result(match: PastMatch) -> tuple[object, ...]:
    players = [people.persons(each.player) for each in match.setup.teams]
    return match.counted_result, match.known_points, match.score, players


class Import:
    def __init__(self, folders: Folders, paths: Sequence[Path]) -> None:
        self._folders, self._paths = folders, paths
        self._match_folder = MatchFolder(folders.matches)
        self.new = self.newer = self.known = 0
        self.unreadable: list[FileProblem] = []
        self.news: list[str] = []
        """A sentence for each thing that the players should check."""
        self.left_behind = ""
        self.has_read_anything = False
        self._merges, self._deletions = Merges.read(folders), Deletions.read(folders)
        self._their_merges: list[Merge] = []
        self._their_deletions: list[Deletion] = []
        self._their_scenarios: list[tuple[Ruleset, bytes]] = []
        self._theirs: list[tuple[Version, bytes]] = []
        """Each with its file's content, compressed."""
        # These three are by the identity's key. The second has what an earlier release deleted.
        self._ours, self._deleted, self._added = (defaultdict[str, list[Version]](list) for _each in range(3))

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
        merges_before, deletions_before = self._merges, self._deletions
        try:
            self._take_facts()
            self._take_scenarios()
            for share in self._take_versions():
                yield 1 - (1 - share) * len(sources) / steps
        finally:
            self._report(merges_before, deletions_before)

    # Reading

    def _find_sources(self, open_files: ExitStack) -> list[Source]:
        sources, seen = [], set[Path]()
        for path in self._paths:
            try:
                found, problems = sources_in(path, open_files)
            except FileProblem as problem:
                found, problems = [], [problem.bare()]
            self.unreadable += problems
            sources += [
                each for each in found if each.label not in seen and each.kind is not Kind.LEFT_BEHIND
            ]
            seen.update(each.label for each in found)
            if any(each.kind is Kind.LEFT_BEHIND for each in found):
                self.left_behind = _(
                    "Settings and line-ups were left behind. To move those, copy the folders."
                )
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
        label = source.label
        if source.kind is Kind.MERGE:
            self._their_merges.append(versioned.decode(label, content, Merge, merges.VERSION))
        elif source.kind is Kind.DELETION:
            self._their_deletions.append(versioned.decode(label, content, Deletion, deletions.VERSION))
        elif source.kind is Kind.SCENARIO:
            self._their_scenarios.append((rules_file.load(label, content), content))
        else:
            version = version_in(label, file := match_file.decode(label, content))
            if not (version and _is_redundant(version, self._ours[version.identity.key])):
                match_file.to_record(label, file)  # One that would not open must not enter the records.
            if version:
                self._theirs.append((version, zlib.compress(content, 1)))

    def _read_ours(self, path: Path) -> None:
        with suppress(FileProblem):  # A good copy of one that is damaged here may then come in.
            if version := read_version(path):
                kept = self._ours if self._match_folder.holds(path) else self._deleted
                kept[version.identity.key].append(version)

    # Writing

    def _take_facts(self) -> None:
        merges.store(self._folders, set(self._their_merges) - set(self._merges.facts))
        self._merges = Merges([*self._merges.facts, *self._their_merges])
        ours, theirs = self._deletions.facts, Deletions(self._their_deletions).facts
        deletions.store(self._folders, (theirs[name] for name in theirs.keys() - ours.keys()))
        self._deletions = Deletions((theirs | ours).values())

    def _take_scenarios(self) -> None:
        folder = RulesFolder(self._folders.rules)
        for name in filter(None, starmap(folder.take_in, self._their_scenarios)):
            self.news.append(_("New scenario: {name}.").format(name=isolated(one_line(name))))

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

    def _take(self, version: Version, content: bytes) -> bool:
        """Says whether it was wanted."""
        key = version.identity.key
        here = [*self._ours[key], *self._added[key]]
        if _is_redundant(version, here) or self._stays_deleted(version, here):
            return False
        path = self._match_folder.free_path(version.match.started, key)
        files.add(path, zlib.decompress(content))
        self._added[key].append(replace(version, match=version.match._replace(file=path.name)))
        return True

    def _stays_deleted(self, version: Version, here: list[Version]) -> bool:
        """What release 2.0 or an earlier one deleted stays deleted on this laptop, as it promised."""

        def is_same_match(other: Version) -> bool:
            is_same = other.identity.is_same_match(version.identity)
            return is_same and not are_other_people(other, version, self._merges)

        deleted = filter(is_same_match, self._deleted[version.identity.key])
        if not (seen_by := [each for each in deleted if each.has_seen_play(version)]):
            return False
        # If only a copy was deleted, this may bear on what is still here.
        listed = [each for each in here if is_same_match(each) and not each.match.abandoned]
        if any(
            each.continues(version) or (each.stamp, each.play) == (version.stamp, version.play)
            for each in listed
        ):
            return False
        latest = (each for each in listed if not any(other.continues(each) for other in listed))
        return not any(map(version.continues, latest)) or any(each.descends_from(version) for each in seen_by)

    def _report(self, merges_before: Merges, deletions_before: Deletions) -> None:
        ours, added = (list(chain(*each.values())) for each in (self._ours, self._added))
        before = ClubHistory(ours, self._merges, deletions_before)
        report = ImportReport(before, ClubHistory([*ours, *added], self._merges, self._deletions))
        report.tell_merges(merges_before)
        offered = {version.identity.key for version, _content in self._theirs}
        report.tell_matches(set(added), offered, list(chain(*self._deleted.values())))
        self.new, self.newer, self.news = report.new, report.newer, self.news + report.news
        self.known = len(self._theirs) - self.new - self.newer


def _is_redundant(version: Version, others: list[Version]) -> bool:
    is_same_match = version.identity.is_same_match
    return any(is_same_match(each.identity) and each.makes_redundant(version) for each in others)
