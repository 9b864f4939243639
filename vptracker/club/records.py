"""All of a club's matches, each counted once, with their details gathered and their players' names merged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from vptracker.club.counting import MatchVersions, by_identity, last_edits, matches_among
from vptracker.club.deletions import Deletions
from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.versions import Version, read_version
from vptracker.match.details import PLAYERS, named_as
from vptracker.storage.files import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import stamp_for_old_note
from vptracker.storage.stamps import DATE, NOTE, Stamp, in_order, joined

_BETWEEN_NOTES = " | "


class Edit(NamedTuple):
    value: str
    stamp: Stamp


class ClubHistory:
    def __init__(
        self,
        versions: Iterable[Version] = (),
        merges: Merges | None = None,
        deletions: Deletions | None = None,
    ) -> None:
        self.merges, self.deletions = merges or Merges(), deletions or Deletions()
        self.matches: list[MatchVersions] = []
        self.deleted: list[Version] = []
        for group in by_identity(versions):
            self.deleted += (deleted := self.deletions.deleted_among(group))
            self.matches += matches_among([each for each in group if each not in deleted], self.merges)
        self._by_file = {each.match.file: match for match in self.matches for each in match.versions}
        self.listed = sorted(chain.from_iterable(map(self._rows, self.matches)), key=PastMatch.order)
        """One for each file that is not deleted, oldest first."""

    def match_of(self, file: str) -> MatchVersions | None:
        return self._by_file.get(file)

    def as_counted(self, match: MatchVersions) -> PastMatch:
        return next(self._rows(match))

    def files_of(self, file: str) -> list[str]:
        """The other versions that bear on this file, and itself."""
        matches = (match, *match.counted_beside) if (match := self.match_of(file)) else ()
        return [version.match.file for each in matches for version in each.versions]

    def versions_that_go_with(self, file: str) -> list[Version]:
        """To delete or restore: an abandoned line alone, or else its whole match but for such lines."""
        versions = self._by_file[file].versions
        own = next(each for each in versions if each.match.file == file)
        return [own] if own.match.abandoned else [each for each in versions if not each.match.abandoned]

    @cached_property
    def doubles(self) -> dict[str, tuple[PastMatch, PastMatch]]:
        """By each file, a typed result and one that it may repeat. "It is one match" deletes the first."""
        alike = defaultdict[object, list[PastMatch]](list)
        for row in self.listed:
            if row.counted_result and not row.in_doubt:
                alike[row.result_of_evening].append(row)

        def first_to_go(row: PastMatch) -> tuple[object, ...]:
            version, claims = self._by_file[row.file].counted, (bool(row.deciding_numbers), bool(row.note))
            return not row.is_typed, claims, version.identity.key, version.order()

        doubles: dict[str, tuple[PastMatch, PastMatch]] = {}
        for rows in (each for each in alike.values() if len(each) > 1):
            # Nobody plays one opponent twenty times in an evening, so more would only take time.
            for one, other in combinations(sorted(rows, key=first_to_go)[:20], 2):
                if one.may_repeat(other) and other.file not in self.files_of(one.file):
                    doubles |= {each.file: (one, other) for each in (one, other) if each.file not in doubles}
        return doubles

    def _rows(self, match: MatchVersions) -> Iterator[PastMatch]:
        """The one that counts comes first."""
        in_doubt = (match.counted, *match.rivals) if match.is_in_doubt else ()
        for version in match.versions:
            row = version.match
            if version is match.counted and len(match.non_duplicates) > 1:
                values = {detail: edit.value for detail, edit in details_of(version, match).items()}
                started = datetime.fromisoformat(values[DATE])
                row = row._replace(setup=named_as(row.setup, values), note=values[NOTE], started=started)
            yield row._replace(
                setup=self.merges.applied(row.setup),
                is_copy=version is not match.counted and not row.abandoned,
                in_doubt=version in in_doubt,
                is_passed_over=version in match.passed_over,
                is_one_of_both=version is match.counted and bool(match.counted_beside),
            )


def read_all(folders: Folders) -> tuple[ClubHistory, list[FileProblem]]:
    """The history, and the files that can't be read."""
    versions, problems = [], []
    for path in sorted(MatchFolder(folders.matches).matches()):
        try:
            versions.append(read_version(path))
        except FileProblem as problem:
            problems.append(problem.bare())
    history, others = history_of(folders, filter(None, versions))
    return history, [*others, *problems]


def history_of(folders: Folders, versions: Iterable[Version]) -> tuple[ClubHistory, list[FileProblem]]:
    """As `read_all`, for matches that have been read."""
    merges, deletions = Merges.read(folders), Deletions.read(folders)
    problems = [*merges.unreadable, *deletions.unreadable, *MatchFolder(folders.matches).not_downloaded()]
    return ClubHistory(versions, merges, deletions), problems


def details_of(version: Version, match: MatchVersions) -> dict[str, Edit]:
    """The note, the date, and the sides' and characters' names, as this version of the match shows them."""
    everyone = match.non_duplicates
    kin = [each for each in everyone if version.continues(each) or not version.disagrees_with(each)]
    names = version.details.keys() - {NOTE, DATE, *PLAYERS}  # No version lends a player to another's result.
    edits = {
        name: _last_edit(name, [each for each in kin if name in each.details] or [version]) for name in names
    }
    return edits | {DATE: _last_edit(DATE, everyone), NOTE: _all_notes(everyone)}


def _last_edit(detail: str, versions: Sequence[Version]) -> Edit:
    """Of edits made apart, the one with the greater stamp."""
    last = last_edits(versions, detail) or versions
    best = max(last, key=lambda each: (in_order(each.stamps.of(detail)), each.order()))
    return Edit(best.details[detail], best.stamps.of(detail))


def _all_notes(versions: Sequence[Version]) -> Edit:
    """Notes that were written apart are all kept."""
    last = last_edits(versions, NOTE)
    notes = sorted({each.match.note for each in last} - {""})
    if len(notes) > 1:  # One may hold the other already.
        notes = list(dict.fromkeys(part for note in notes for part in note.split(_BETWEEN_NOTES)))
    stamps = [each.stamps.of(NOTE) or stamp_for_old_note(each.match.note) for each in last]
    return Edit(_BETWEEN_NOTES.join(notes), joined(stamps))
