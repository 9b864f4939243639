"""One match beside its other versions, for opening, showing or editing it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from vptracker.club.deletions import Deletions
from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import ClubHistory, Edit, details_of
from vptracker.club.versions import Version, read_version, version_in
from vptracker.match.details import named_as, with_names
from vptracker.rules.limits import MAX_NOTE
from vptracker.storage import match_file
from vptracker.storage.files import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, stamp_for_old_note, with_date, with_origin
from vptracker.storage.stamps import DATE, NOTE, OF_PLAY, Stamps, includes, joined


class Comparison:
    def __init__(
        self, folders: Folders, path: Path, record: Record, among: Iterable[Path] | None = None
    ) -> None:
        """It looks through all the matches, unless `among` says where other versions may be."""
        self._record, self._own = record, version_in(path, match_file.as_file(record))
        key, paths = record.identity.key, MatchFolder(folders.matches).matches() if among is None else among
        others = _versions_with(key, (each for each in paths if each.name != path.name))
        versions = [self._own, *others] if self._own else []
        self.history = ClubHistory(versions, Merges.read(folders), Deletions.read(folders, key))
        self._match = self.history.match_of(path.name)

    @classmethod
    def by_name(cls, folders: Folders, path: Path, record: Record) -> "Comparison":
        """It reads only the files whose names say that they may be other versions."""
        return cls(folders, path, record, MatchFolder(folders.matches).named_alike(path, record))

    @property
    def is_deleted(self) -> bool:
        return self._own in self.history.deleted

    @property
    def is_in_doubt(self) -> bool:
        return bool(self._match and self._match.is_in_doubt)

    @property
    def replaced_by(self) -> PastMatch | None:
        """The version that counts, if this one's play has been continued or passed over."""
        return None if self._twins else self.counted

    @property
    def counted(self) -> PastMatch | None:
        return self.history.as_counted(self._match) if self._match else None

    def up_to_date(self, replacing_note: bool = False) -> Record:
        """The record with the details that its other versions add, as far as it is safe to keep them."""
        own, match = self._own, self._match
        if own is None or match is None or len(match.versions) == 1:
            return self._record
        edits = details_of(own, match)
        if match.rivals or own in match.passed_over:  # It may yet count as a match of its own.
            del edits[DATE]
        if len(edits[NOTE].value) > MAX_NOTE and not replacing_note:
            del edits[NOTE]
        return _with_edits(self._record, edits)

    def stamps_of_copies(self) -> Stamps:
        """What a change to its play, its date or a name replaces, besides its own."""
        own, match = self._own, self._match
        if own is None or match is None:
            return Stamps()
        edited = own.details.keys() - {NOTE} if own not in (*match.rivals, *match.passed_over) else ()
        seen = {detail: joined(each.stamps.of(detail) for each in match.non_duplicates) for detail in edited}
        return Stamps(seen | {part: joined(each.stamps.of(part) for each in self._twins) for part in OF_PLAY})

    def as_listed(self) -> Record:
        """The record as the club's page shows it. It is for reading, and not for saving."""
        own, match, record = self._own, self._match, self._record
        if own and match:
            edits = details_of(own, match)
            # Any version shows all the notes, because an edit of its note replaces them.
            record = _with_edits(record, edits if own is match.counted else {NOTE: edits[NOTE]})
            if match.counted_beside:  # Another app must be able to tell the two matches apart.
                identity = f"{own.identity.key}-{match.counted.play}{match.counted.seating}"
                record = record._replace(match=replace(record.match, identity=identity))
        with suppress(ValueError):  # A merged name may make a team's too long.
            merged = self.history.merges.applied(record.match.setup)
            record = record._replace(match=with_names(record.match, merged))
        return record

    @property
    def _twins(self) -> list[Version]:
        """The latest versions that have this one's play."""
        own, match = self._own, self._match
        return [each for each in match.latest if not own.disagrees_with(each)] if own and match else []


def _versions_with(key: str, paths: Iterable[Path]) -> Iterator[Version]:
    for path in paths:
        with suppress(FileProblem):
            if match_file.read_heading(path).key == key and (version := read_version(path)):
                yield version


def _with_edits(record: Record, edits: Mapping[str, Edit]) -> Record:
    """It takes their stamps too, so that its next edit replaces them."""
    own, stamps = record.details, record.stamps
    news = {
        detail: edit
        for detail, edit in edits.items()
        if edit.value != own[detail]
        or not includes(stamps.of(detail) or stamp_for_old_note(own[detail]), edit.stamp)
    }
    if not news:
        return record
    record, values = with_origin(record), own | {detail: edit.value for detail, edit in news.items()}
    match = with_names(record.match, named_as(record.match.setup, values))
    seen = stamps.seen | {
        detail: joined([stamps.of(detail), edit.stamp]) for detail, edit in news.items() if edit.stamp
    }
    match, stamps = replace(match, note=values[NOTE]), replace(record.stamps, seen=seen)
    return with_date(record._replace(match=match, stamps=stamps), datetime.fromisoformat(values[DATE]))
