"""Saves the open match, never over anything that it has not read or written, and retries if that fails."""

from contextlib import suppress

from msgspec.structs import replace

from vptracker.clock import Clock
from vptracker.match.adding_up import as_entered
from vptracker.scorekeeper.opening import LoadedMatch
from vptracker.storage import files, match_file
from vptracker.storage.files import ChangedOnDisk, FileProblem, ReadOnly
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, stamped
from vptracker.storage.stamps import NOTE, includes, new_sitting
from vptracker.text.translation import _

_RETRY_SECONDS = (0.5, 1, 2, 5, 15, 60)


class MatchSaver:
    def __init__(self, folder: MatchFolder, opening: LoadedMatch, clock: Clock) -> None:
        self.path = opening.path
        self.error: OSError | None = None
        """Why the latest save failed."""
        self.retries_at: float | None = None
        self.notices: list[str] = []
        """What the players have yet to be told."""
        self._folder, self._on_disk, self._clock = folder, opening.on_disk, clock
        self.abandoned: list[Record] = []
        """The next save writes each as a past match of its own, before anything else."""
        self._is_bookmarked = self._is_backup_behind = False
        self._retries = 0
        self._as_saved = self.stamped = opening.record
        """The match with its latest stamps, which move on even while saving fails."""
        self.stamps_of_copies = opening.stamps_of_copies
        self._sitting = new_sitting()

    def save(self, record: Record) -> Record | None:
        """Returns another program's version, if it found one that should now be the open match."""
        self.stamped = record = stamped(
            self.stamped, record, self._sitting, self._clock.now(), self.stamps_of_copies
        )
        theirs = None
        try:
            theirs = self._save(record)
            if self.error and not theirs:  # Otherwise the backup would stay many actions behind.
                theirs = self._save(record)
            self.error = None
        except OSError as error:
            self.error = error
        self._plan_retry()
        return theirs

    def _plan_retry(self) -> None:
        """Whatever held the file usually lets go in a moment. If it doesn't, the tries grow further apart."""
        if self.error or self._is_backup_behind:
            wait = _RETRY_SECONDS[min(self._retries, len(_RETRY_SECONDS) - 1)]
            self.retries_at, self._retries = self._clock.seconds() + wait, self._retries + 1
        else:
            self.retries_at, self._retries = None, 0

    def _save(self, record: Record) -> Record | None:
        """Raises OSError, and then the next call tries everything again."""
        was_bookmarked, self._is_bookmarked, path = self._is_bookmarked, False, self.path
        self._write_abandoned()
        try:
            self._write(record)
        except ChangedOnDisk as error:
            if theirs := self._meet_other_version(record, error):
                return theirs
        except ReadOnly as error:
            self._move_to_copy(record, error)
        if not was_bookmarked or self.path != path:
            self._folder.mark_played(self.path)
        self._is_bookmarked = True
        return None

    def _write_abandoned(self) -> None:
        while self.abandoned:
            old = self.abandoned[0]
            home = self._folder.free_path(old.started)
            if home == self.path:  # The open match's name looks free until a save of it succeeds.
                home = files.free_name(home.with_stem(f"{home.stem}-abandoned"))
            files.write(home, match_file.encode(old), only_over=b"")
            del self.abandoned[0]

    def _write(self, record: Record) -> None:
        content = match_file.encode(record)
        self._is_backup_behind = not files.write(
            self.path, content, keep_backup=True, only_over=self._on_disk
        )
        self._on_disk, self._as_saved = content, record

    def _meet_other_version(self, ours: Record, error: OSError) -> Record | None:
        """Returns theirs, if it is taken in."""
        content, theirs = files.current(self.path), None
        with suppress(FileProblem):
            theirs = match_file.from_bytes(self.path, content)
        if theirs and _is_unchanged(self._as_saved, theirs):  # Only its clock or its spacing is new.
            self._on_disk = content
            self._write(ours)
        elif theirs and self._has_nothing_new(ours, theirs):
            self._on_disk = content
            self._as_saved = self.stamped = theirs
            notice = _("Another program changed {name}, and its change has been taken in.")
            self.notices.append(notice.format(name=self.path.name))
            return theirs
        else:
            self._move_to_copy(ours, error)
        return None

    def _has_nothing_new(self, ours: Record, theirs: Record) -> bool:
        """Whether to take in their version would lose nothing that was entered here."""
        here, there = ours.match, theirs.match
        if not _is_unchanged(self._as_saved, ours):
            return False
        if not (here.entries or here.note):  # It has no identity yet.
            return here.opening_setup == there.opening_setup
        if not ours.identity.is_same_match(theirs.identity):
            return False
        if not all(includes(theirs.stamps.of(what), stamp) for what, stamp in ours.stamps.seen.items()):
            return False  # A sync folder has brought an old version back.
        log = as_entered(here.entries, here.cursor)
        if as_entered(there.entries, there.cursor)[: len(log)] != log:
            return False
        # Without a stamp, our note may be one that they have never seen.
        return bool(there.note or not here.note or theirs.stamps.of(NOTE))

    def _move_to_copy(self, record: Record, error: OSError) -> None:
        copy, content = self._folder.free_path_beside(self.path), match_file.encode(record)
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


def _is_unchanged(was: Record, now: Record) -> bool:
    """The clock and the pause are no change to the match."""
    is_same_match = was.match == replace(now.match, paused=was.match.paused)
    return is_same_match and (was.started, was.stamps) == (now.started, now.stamps)
