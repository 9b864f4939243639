"""Changes to a match that is not open. They raise FileProblem or OSError."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from vptracker.club.comparing import Comparison
from vptracker.club.counting import MatchVersions, disagree
from vptracker.club.records import Records
from vptracker.club.versions import Version
from vptracker.match.details import with_note
from vptracker.storage import files, match_file
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, stamped, with_date, with_origin
from vptracker.storage.stamps import CHOICE, NOT_COUNTED, Verdict, advanced, joined, new_sitting


def write_note(folders: Folders, path: Path, note: str | None, started: datetime | None = None) -> None:
    """None leaves a detail as it is. Raises ValueError for too long a note."""

    def change(record: Record) -> Record:
        comparison = Comparison(folders, path, record)
        before = comparison.up_to_date(replacing_note=note is not None)
        after = before if note is None else before._replace(match=with_note(before.match, note))
        after, now = with_date(after, started or after.started), datetime.now().astimezone()
        return stamped(before, after, new_sitting(), now, comparison.seen_beside())

    rewrite(path, change)


def write_choice(folders: Folders, path: Path, chosen: str | None) -> None:
    """Say that the file of that name counts or, without one, that all do. Any version can hold the choice."""

    def change(record: Record) -> Record:
        records, stamps = Comparison(folders, path, record).records, with_origin(record).stamps
        earlier = joined(each.stamps.of(CHOICE) for match in records.matches for each in match.needed)
        seen = stamps.seen | {CHOICE: advanced(earlier, new_sitting())}
        verdicts = _verdicts(records.matches, records.match_of(path.name), chosen)
        return record._replace(stamps=replace(stamps, seen=seen, choice=tuple(verdicts)))

    rewrite(path, change)


def delete(folders: Folders, records: Records, paths: list[Path], open_path: Path) -> None:
    """The version that then counts first takes their details, so that no note goes with a copy."""
    match = records.match_of(paths[0].name)
    staying = [
        path
        for each in (match.needed if match else ())
        if (path := folders.matches / each.match.file) not in paths
    ]
    if staying and staying[0] != open_path:
        rewrite(staying[0], lambda record: Comparison(folders, staying[0], record).up_to_date())
    for path in paths:
        MatchFolder(folders.matches).delete(path)


def rewrite(path: Path, change: Callable[[Record], Record]) -> None:
    on_disk = files.read(path)
    was = match_file.from_bytes(path, on_disk)
    if (record := change(was)) != was:
        files.write(path, match_file.encode(record), keep_backup=True, only_over=on_disk)


def _verdicts(
    matches: list[MatchVersions], disputed: MatchVersions | None, chosen: str | None
) -> Iterator[Verdict]:
    """A choice replaces those before it, so it repeats what they settled for the other matches."""
    numbers: dict[Version, int] = {}
    # With nothing in doubt, "Count this one" takes "Count both" back.
    dropped = disputed.counted_beside if disputed and chosen and not disputed.rivals else []
    for match in matches:
        for version in (*match.latest, *match.passed_over):
            if match is disputed:
                leader = _counts_with(version, match, chosen)
            else:
                leader = match.counted if version in match.latest and match not in dropped else None
            number = numbers.setdefault(leader, len(numbers) + 1) if leader else NOT_COUNTED
            yield Verdict(version.stamp, version.play, number)


def _counts_with(version: Version, match: MatchVersions, chosen: str | None) -> Version | None:
    """The version that stands for the match that this one is to count as, if it is to count."""
    if chosen:
        candidates = [each for each in match.versions if each.match.file == chosen]
    else:
        candidates = match.latest if match.rivals else [*match.latest, *match.passed_over]
    return next((each for each in candidates if not disagree(version, each)), None)
