"""Saves the open match, and never over anything that it has not read or written."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from vptracker.clock import Clock, SystemClock
from vptracker.rules.match import as_entered
from vptracker.storage import files, match_file
from vptracker.storage.copies import Origin, instant
from vptracker.storage.errors import ChangedOnDisk, FileProblem, ReadOnly
from vptracker.storage.match_file import Record
from vptracker.storage.shelf import Shelf
from vptracker.text.translation import _


class MatchSaver:
    def __init__(self, shelf: Shelf, path: Path, on_disk: bytes = b"", clock: Clock | None = None) -> None:
        """`on_disk` is what the file held when the match was read from it."""
        self.path = path
        self.notices: list[str] = []
        """What the players have yet to be told."""
        self.is_backup_behind = False
        self.changed: datetime | None = None
        """When the match last changed, which decides whether this version of it counts."""
        self.taken_in: Record | None = None
        """Another program's version, which the latest save found and which should now be the open one."""
        self._shelf, self._on_disk, self._clock = shelf, on_disk, clock or SystemClock()
        self._abandoned: list[Record] = []
        self._is_bookmarked = False
        self._as_read: Record | None = None
        self._as_saved: Record | None = None

    def start_from(self, record: Record, changed: datetime | None) -> None:
        """Say what was read, so that saving it as it is counts as no change."""
        self._as_read = self._as_saved = record
        self.changed = changed

    def note_renaming(self, before: Record, after: Record) -> None:
        """Have the next save date the change as `match_file.just_after` does."""
        if _is_unchanged(self._as_saved, before):
            self._as_saved, self.changed = after, match_file.just_after(self.changed)

    def keep_abandoned(self, record: Record) -> None:
        """Have the next save write this as a past match of its own, before anything else."""
        self._abandoned.append(record)

    def save(self, record: Record) -> None:
        """Raises OSError, and then the next call tries everything again."""
        was_bookmarked, self._is_bookmarked, path = self._is_bookmarked, False, self.path
        self.taken_in = None
        self._write_abandoned()
        if not _is_unchanged(self._as_saved, record):
            self.changed = match_file.stamp(self._clock.now(), self.changed)
        try:
            self._write(record)
        except ChangedOnDisk as error:
            self._meet_other_version(record, error)
        except ReadOnly as error:
            self._move_to_copy(record, error)
        if not was_bookmarked or self.path != path:
            self._shelf.mark_played(self.path)
        self._is_bookmarked = True

    def _write_abandoned(self) -> None:
        while self._abandoned:
            old = self._abandoned[0]
            home = self._shelf.free_path(old.started)
            if home == self.path:  # The open match's name looks free until a save of it succeeds.
                home = files.free_name(home.with_stem(f"{home.stem}-abandoned"))
            files.write(home, match_file.encode(old, self.changed), only_over=b"")
            del self._abandoned[0]

    def _write(self, record: Record) -> None:
        content = match_file.encode(record, self.changed)
        self.is_backup_behind = not files.write(self.path, content, keep_backup=True, only_over=self._on_disk)
        self._on_disk, self._as_saved = content, record

    def _meet_other_version(self, ours: Record, error: OSError) -> None:
        content, theirs = files.current(self.path), None
        changed = match_file.last_changed(content)
        with suppress(FileProblem):
            theirs = match_file.from_bytes(self.path, content)
        if theirs and _is_unchanged(self._as_saved, theirs):  # Only its clock or its spacing is new.
            self._on_disk = content
            self._write(ours)
        elif theirs and self._has_nothing_new(ours, theirs, changed):
            self._on_disk, self.taken_in = content, theirs
            self.start_from(theirs, changed)
            notice = _("Another program changed {name}, and its change has been taken in.")
            self.notices.append(notice.format(name=self.path.name))
        else:
            self._move_to_copy(ours, error)

    def _has_nothing_new(self, ours: Record, theirs: Record, changed: datetime | None) -> bool:
        """Whether to take in their version would lose nothing that was entered here."""
        here, there = ours.match, theirs.match
        if not _is_unchanged(self._as_saved, ours):
            return False
        if not (here.entries or here.note):  # It has no identity yet.
            return here.opening_setup == there.opening_setup
        if not Origin.of_record(ours).is_same_match(Origin.of_record(theirs)):
            return False
        if changed and self.changed and instant(changed) < instant(self.changed):
            return False  # A sync folder has brought an old version back.
        log = as_entered(here.entries, here.cursor)
        if as_entered(there.entries, there.cursor)[: len(log)] != log:
            return False
        # Whatever else was entered since the file was read must be in their version too.
        details = zip(*map(_details, (ours, theirs, self._as_read or ours)), strict=True)
        return all(mine in (other, read) for mine, other, read in details) and bool(
            there.note or not here.note
        )

    def _move_to_copy(self, record: Record, error: OSError) -> None:
        copy, content = self._shelf.free_path(record.started), match_file.encode(record, self.changed)
        files.write(copy, content, only_over=b"")
        if isinstance(error, ReadOnly):
            notice = _("{name} is read-only, so play goes on in a copy, {copy}.")
        else:
            notice = _(
                "Another program changed {name}. Both versions are in Past matches, "
                "and play goes on in a copy, {copy}."
            )
        self.notices.append(notice.format(name=self.path.name, copy=copy.name))
        self.path, self._on_disk, self._as_saved = copy, content, record


def _is_unchanged(was: Record | None, now: Record) -> bool:
    """The clock and the pause are no change to the match."""
    return was is not None and (was.started, was.match) == (
        now.started,
        replace(now.match, paused=was.match.paused),
    )


def _details(record: Record) -> tuple[object, ...]:
    """What players change without an entry: the date, the note and the names."""
    return record.started, record.match.note, record.match.opening_setup
