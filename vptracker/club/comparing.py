"""One match beside its other versions: for opening it, and for editing it while it is closed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from vptracker.club import details
from vptracker.club.counting import MatchVersions, disagree
from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import Records
from vptracker.club.versions import Version, read_version, version_in
from vptracker.match.details import with_names, with_note
from vptracker.rules.limits import MAX_NOTE
from vptracker.storage import files, match_file, versioned
from vptracker.storage.errors import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.identity import key_of
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, stamped, stored_identity, with_date, with_origin
from vptracker.storage.stamps import CHOICE, NOTE, PLAY, Stamps, Verdict, advanced, joined, new_sitting


class _Heading(msgspec.Struct):
    """Enough of a file to tell that it holds another match."""

    started: datetime
    identity: str = ""
    stamps: Stamps = Stamps()


class Comparison:
    def __init__(
        self, folders: Folders, path: Path, record: Record, among: Iterable[Path] | None = None
    ) -> None:
        """It looks through all the matches, unless `among` says where other versions may be."""
        self._record, self._own = record, version_in(path, match_file.as_file(record))
        paths = MatchFolder(folders.matches).matches() if among is None else among
        others = _versions_with(record.identity.key, (each for each in paths if each.name != path.name))
        self._records = Records([self._own, *others] if self._own else [], Merges.read(folders)[0])
        self._match = self._records.match_of(path.name)

    @property
    def is_in_doubt(self) -> bool:
        return bool(self._match and self._match.rivals)

    @property
    def replaced_by(self) -> PastMatch | None:
        """The version that counts, if this one's play has been continued or passed over."""
        return self._records.as_counted(self._match) if self._match and not self._twins else None

    def up_to_date(self, replacing_note: bool = False) -> Record:
        """The record with what its other versions can add, so that a change to it has seen them."""
        own, match, record = self._own, self._match, self._record
        if own is None or match is None or len(match.versions) == 1:
            return record
        # Versions that may yet prove to be other matches keep their own names and dates.
        is_disputed = own in match.passed_over or (match.rivals and own is not match.counted)
        lenders = [each for each in match.needed if each not in match.rivals]
        edits = {} if is_disputed else details.gathered(own, lenders, match.passed_over)
        edits[NOTE] = details.all_notes(match.needed)
        if len(edits[NOTE].value) > MAX_NOTE and not replacing_note:
            del edits[NOTE]
        record = details.record_with(record, edits)
        if (play := joined(each.stamp for each in (own, *self._twins))) == own.stamp:
            return record
        stamps = with_origin(record).stamps
        return record._replace(stamps=replace(stamps, seen=stamps.seen | {PLAY: play}))

    def as_listed(self) -> Record:
        """The record as Past matches shows it. It is for reading, and not for saving."""
        own, match, record = self._own, self._match, self._record
        if own and match and own is match.counted:
            edits = details.gathered(own, match.needed, [*match.rivals, *match.passed_over])
            record = details.record_with(record, edits)
        with suppress(ValueError):  # A merged name may make a team's too long.
            merged = self._records.merges.applied(record.match.setup)
            record = record._replace(match=with_names(record.match, merged))
        return record

    def with_choice(self, chosen: str | None) -> Record:
        """The record, holding the players' word that that file counts, or without one that all do."""
        disputed, verdicts = self._match, list[Verdict]()
        favourite = (
            next((each for each in disputed.needed if each.match.file == chosen), None) if disputed else None
        )
        counting: list[Version] = []  # One version for each match that the choice leaves.
        for match in self._records.matches:
            for version in (*match.latest, *match.passed_over):
                like = _counts_like(version, match, match is disputed, favourite)
                counting += [like] if like and like not in counting else []
                verdicts.append(Verdict(version.stamp, version.play, counting.index(like) + 1 if like else 0))
        seen = joined(each.stamps.of(CHOICE) for match in self._records.matches for each in match.needed)
        stamps = with_origin(self._record).stamps
        stamps = replace(
            stamps, seen=stamps.seen | {CHOICE: advanced(seen, new_sitting())}, choice=tuple(verdicts)
        )
        return self._record._replace(stamps=stamps)

    @property
    def _twins(self) -> list[Version]:
        """The latest versions that have this one's play."""
        own, match = self._own, self._match
        return [each for each in match.latest if not disagree(own, each)] if own and match else []


def _counts_like(
    version: Version, match: MatchVersions, is_disputed: bool, favourite: Version | None
) -> Version | None:
    """The version that stands for the match that this one is to count as, if it is to count."""
    if not is_disputed:
        return None if version in match.passed_over else match.counted
    if favourite:
        return None if disagree(version, favourite) else favourite
    if version in match.passed_over and match.rivals:
        return None
    return next(each for each in match.needed if not disagree(version, each))


def _versions_with(key: str, paths: Iterable[Path]) -> Iterator[Version]:
    for path in paths:
        with suppress(FileProblem):
            heading = versioned.load(path, _Heading, match_file.VERSION)
            is_alike = key == key_of(stored_identity(heading.identity, heading.stamps), heading.started)
            if is_alike and (version := read_version(path)):
                yield version


# These are for a match that is not open. They raise FileProblem or OSError.


def write_note(folders: Folders, path: Path, note: str | None, started: datetime | None = None) -> None:
    """None leaves a detail as it is. Raises ValueError for too long a note."""

    def change(record: Record) -> Record:
        seen = Comparison(folders, path, record).up_to_date(replacing_note=note is not None)
        noted = seen if note is None else seen._replace(match=with_note(seen.match, note))
        return stamped(
            seen, with_date(noted, started or seen.started), new_sitting(), datetime.now().astimezone()
        )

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


def write_choice(folders: Folders, path: Path, chosen: str | None) -> None:
    """Any of a match's files can hold the choice."""
    rewrite(path, lambda record: Comparison(folders, path, record).with_choice(chosen))


def rewrite(path: Path, change: Callable[[Record], Record]) -> None:
    on_disk = files.read(path)
    was = match_file.from_bytes(path, on_disk)
    if (record := change(was)) != was:
        files.write(path, match_file.encode(record), keep_backup=True, only_over=on_disk)
