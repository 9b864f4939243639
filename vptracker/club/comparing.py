"""One match beside its other versions, for opening, showing or editing it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from vptracker.club import details
from vptracker.club.counting import MatchVersions, disagree
from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import Records
from vptracker.club.versions import Version, read_version, version_in
from vptracker.match.details import PLAYERS, with_names
from vptracker.rules.limits import MAX_NOTE
from vptracker.storage import match_file
from vptracker.storage.errors import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record
from vptracker.storage.stamps import (
    DATE,
    NOTE,
    PLAY,
    Stamps,
    joined,
)
from vptracker.text import people


class Comparison:
    def __init__(
        self, folders: Folders, path: Path, record: Record, among: Iterable[Path] | None = None
    ) -> None:
        """It looks through all the matches, unless `among` says where other versions may be."""
        self._record, self._own = record, version_in(path, match_file.as_file(record))
        paths = MatchFolder(folders.matches).matches() if among is None else among
        others = _versions_with(record.identity.key, (each for each in paths if each.name != path.name))
        self.records = Records([self._own, *others] if self._own else [], Merges.read(folders)[0])
        self._match = self.records.match_of(path.name)

    @property
    def is_in_doubt(self) -> bool:
        return bool(self._match and self._match.rivals)

    @property
    def replaced_by(self) -> PastMatch | None:
        """The version that counts, if this one's play has been continued or passed over."""
        return self.records.as_counted(self._match) if self._match and not self._twins else None

    def up_to_date(self, replacing_note: bool = False) -> Record:
        """The record with the details that its other versions add, as far as it is safe to keep them."""
        own, match = self._own, self._match
        if own is None or match is None or len(match.versions) == 1:
            return self._record
        edits = details.gathered(own, match)
        if not self._may_take_names(own, match, edits):
            edits = {detail: edits[detail] for detail in (NOTE, DATE)}
        if match.rivals or own in match.passed_over:  # It may yet count as a match of its own.
            del edits[DATE]
        if len(edits[NOTE].value) > MAX_NOTE and not replacing_note:
            del edits[NOTE]
        return details.record_with(self._record, edits)

    def seen_beside(self) -> Stamps:
        """What a change to its play, its date or a name replaces, besides its own."""
        own, match = self._own, self._match
        if own is None or match is None:
            return Stamps()
        edited = own.details.keys() - {NOTE} if own not in (*match.rivals, *match.passed_over) else ()
        seen = {detail: joined(each.stamps.of(detail) for each in match.needed) for detail in edited}
        return Stamps(seen | {PLAY: joined(each.stamp for each in self._twins)})

    def as_listed(self) -> Record:
        """The record as Past matches shows it. It is for reading, and not for saving."""
        own, match, record = self._own, self._match, self._record
        if own and match:
            edits = details.gathered(own, match)
            # Any version shows all the notes, because an edit of its note replaces them.
            record = details.record_with(record, edits if own is match.counted else {NOTE: edits[NOTE]})
        with suppress(ValueError):  # A merged name may make a team's too long.
            merged = self.records.merges.applied(record.match.setup)
            record = record._replace(match=with_names(record.match, merged))
        return record

    def _may_take_names(self, own: Version, match: MatchVersions, edits: dict[str, details.Edit]) -> bool:
        """The names in a file tell which match it is, so it keeps its own while that may be in question."""
        ours = {person for side in PLAYERS for person in people.persons(own.details[side])}
        has_same_people = not ours or any(ours & people.persons(edits[side].value) for side in PLAYERS)
        return has_same_people and bool(self._twins) and not match.rivals and len(self.records.matches) == 1

    @property
    def _twins(self) -> list[Version]:
        """The latest versions that have this one's play."""
        own, match = self._own, self._match
        return [each for each in match.latest if not disagree(own, each)] if own and match else []


def _versions_with(key: str, paths: Iterable[Path]) -> Iterator[Version]:
    for path in paths:
        with suppress(FileProblem):
            if match_file.read_heading(path).key == key and (version := read_version(path)):
                yield version
