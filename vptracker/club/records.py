"""All of a club's matches, each counted once, with their details gathered and their players' names merged."""

from collections.abc import Iterable, Iterator

from vptracker.club import details
from vptracker.club.counting import MatchVersions, disagree, sort_out
from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.versions import Version, read_version
from vptracker.storage.errors import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder


class Records:
    def __init__(self, versions: Iterable[Version] = (), merges: Merges | None = None) -> None:
        self.merges = merges or Merges()
        self.matches = sort_out(versions, self.merges)
        self._by_file = {each.match.file: match for match in self.matches for each in match.versions}
        self.listed = sorted(
            (row for match in self.matches for row in self._rows(match)), key=PastMatch.order
        )
        """One for each file, oldest first."""

    def match_of(self, file: str) -> MatchVersions | None:
        return self._by_file.get(file)

    def as_counted(self, match: MatchVersions) -> PastMatch:
        return next(self._rows(match))

    def files_of(self, file: str) -> list[str]:
        """The other versions that bear on this file, and itself."""
        matches = (match, *match.counted_beside) if (match := self.match_of(file)) else ()
        return [version.match.file for each in matches for version in each.versions]

    def files_that_go_with(self, file: str) -> list[str]:
        """To delete or restore: itself, and if it counts, the versions that would count in its place.

        A rival stays, and so does what that was made from.
        """
        if (match := self.match_of(file)) is None:
            return [file]
        own, rivals = next(each for each in match.versions if each.match.file == file), match.rivals
        if rivals and own in match.latest:
            staying = [each for each in match.latest if disagree(own, each)]
            gone = (each for each in match.versions if own.has_seen_play(each) and each not in staying)
            return [each.match.file for each in gone if not any(one.continues(each) for one in staying)]
        if own is match.counted:
            return [each.match.file for each in match.versions if each is own or not each.match.abandoned]
        return [file]

    def _rows(self, match: MatchVersions) -> Iterator[PastMatch]:
        """The one that counts comes first."""
        rivals = match.rivals
        for version in match.versions:
            row = version.match
            if version is match.counted and len(match.needed) > 1:
                edits = details.gathered(version, match)
                row = details.listed_with(row, edits)
            yield row._replace(
                setup=self.merges.applied(row.setup),
                is_copy=version is not match.counted and not row.abandoned,
                in_doubt=bool(rivals) and version in (match.counted, *rivals),
                is_passed_over=version in match.passed_over,
                is_one_of_both=version is match.counted and bool(match.counted_beside),
            )


def read_all(folders: Folders) -> tuple[Records, list[FileProblem]]:
    """The records, and the files that can't be read."""
    merges, problems = Merges.read(folders)
    versions = []
    for path in sorted(MatchFolder(folders.matches).matches()):
        try:
            versions.append(read_version(path))
        except FileProblem as problem:
            problems.append(problem.bare())
    return Records(filter(None, versions), merges), problems
