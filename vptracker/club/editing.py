"""Changes to a match that is not open. They raise FileProblem."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from vptracker.club import deletions
from vptracker.club.comparing import Comparison
from vptracker.club.counting import MatchVersions
from vptracker.club.records import ClubHistory
from vptracker.club.versions import Version
from vptracker.storage import files, match_file
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, stamped, with_origin
from vptracker.storage.stamps import CHOICE, NOT_COUNTED, Verdict, advanced, joined, new_sitting


def edit(
    folders: Folders,
    path: Path,
    change: Callable[[Record], Record],
    replaces_note: bool = False,
    among: Iterable[Path] | None = None,
) -> None:
    """`change` is handed the match with what its other versions add, and the result continues them."""

    def stamp(record: Record) -> Record:
        comparison = Comparison(folders, path, record, among)
        before, now = comparison.up_to_date(replaces_note), datetime.now().astimezone()
        return stamped(before, change(before), new_sitting(), now, comparison.stamps_of_copies())

    rewrite(path, stamp)


def choose(folders: Folders, history: ClubHistory, file: str, both: bool, open_path: Path) -> None:
    """Say that this version counts, or that all those in doubt with it do."""
    paths = [folders.matches / each for each in (file, *history.files_of(file))]
    # The open match has its own saver, and any of the versions can hold the choice.
    holder = next(each for each in paths if each != open_path)

    def change(record: Record) -> Record:
        now, stamps = Comparison(folders, holder, record, paths[1:]).history, with_origin(record).stamps
        earlier = joined(each.stamps.of(CHOICE) for match in now.matches for each in match.non_duplicates)
        seen = stamps.seen | {CHOICE: advanced(earlier, new_sitting())}
        verdicts = _verdicts(now.matches, now.match_of(file), None if both else file)
        return record._replace(stamps=replace(stamps, seen=seen, choice=tuple(verdicts)))

    rewrite(holder, change)


def delete(folders: Folders, history: ClubHistory, file: str) -> None:
    """A file that can't be read tells nothing of its match, so it is deleted on this laptop only."""
    if history.match_of(file):
        deletions.store(folders, [deletions.deleting(history.versions_that_go_with(file))])
    else:
        MatchFolder(folders.matches).delete(folders.matches / file)


def restore(folders: Folders, deleted: ClubHistory, file: str) -> None:
    """`deleted` is the history of the deleted versions alone."""
    folder, names = MatchFolder(folders.matches), [file]
    if match := deleted.match_of(file):
        versions = deleted.versions_that_go_with(file)
        # What it was made from may also be covered by the deletion of a match that began as the same one.
        last = [each for each in versions if each in match.latest] or versions
        deletions.store(folders, deletions.Deletions.read(folders).restoring(last, match.versions))
        names = [each.match.file for each in versions]
    for path in (folders.matches / name for name in names):
        if not folder.holds(path):
            folder.restore(path)


def rewrite(path: Path, change: Callable[[Record], Record]) -> None:
    on_disk = files.read(path)
    was = match_file.from_bytes(path, on_disk)
    if (record := change(was)) != was:
        with files.as_problem_of(path):
            files.write(path, match_file.encode(record), keep_backup=True, only_over=on_disk)


def _verdicts(
    matches: list[MatchVersions], disputed: MatchVersions | None, chosen: str | None
) -> Iterator[Verdict]:
    """A choice replaces those before it, so it repeats what they settled for the other matches."""
    at_stake = [disputed, *disputed.undecided] if disputed else []
    if disputed and chosen and not disputed.is_in_doubt:  # "Count this one" then takes "Count both" back.
        at_stake += disputed.counted_beside
    if chosen:
        counting = [each for match in at_stake for each in match.versions if each.match.file == chosen]
    else:
        counting = [each for match in at_stake for each in match.latest]
        counting += disputed.passed_over if disputed and not disputed.is_in_doubt else []

    def leader_of(version: Version, match: MatchVersions) -> Version | None:
        """The version that stands for the match that this one is to count as, if it is to count."""
        if match in at_stake:
            return next((each for each in counting if not version.disagrees_with(each)), None)
        first = next(each for each in matches if each is match or each in match.undecided)
        return first.counted if version in match.latest else None

    numbers: dict[Version, int] = {}
    for match in matches:
        for version in (*match.latest, *match.passed_over):
            leader = leader_of(version, match)
            number = numbers.setdefault(leader, len(numbers) + 1) if leader else NOT_COUNTED
            yield Verdict(version.stamp, version.play, number, version.players)
