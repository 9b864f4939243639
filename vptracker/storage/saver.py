"""Saves the open match, and never over anything that it has not read or written."""

from pathlib import Path

from vptracker.storage import files, match_file
from vptracker.storage.errors import ChangedOnDisk, ReadOnly
from vptracker.storage.match_file import Record
from vptracker.storage.shelf import Shelf
from vptracker.text.translation import _


class MatchSaver:
    def __init__(self, shelf: Shelf, path: Path, on_disk: bytes = b"") -> None:
        """`on_disk` is what the file held when the match was read from it."""
        self.path = path
        self.notices: list[str] = []
        """What the players have yet to be told."""
        self.is_backup_behind = False
        self._shelf, self._on_disk = shelf, on_disk
        self._abandoned: list[Record] = []
        self._is_bookmarked = False

    def keep_abandoned(self, record: Record) -> None:
        """Have the next save write this as a past match of its own, before anything else."""
        self._abandoned.append(record)

    def save(self, record: Record) -> None:
        """Raises OSError, and then the next call tries everything again."""
        was_bookmarked, self._is_bookmarked, path = self._is_bookmarked, False, self.path
        while self._abandoned:
            old = self._abandoned[0]
            home = self._shelf.free_path(old.started)
            if home == self.path:  # The open match's name looks free until a save of it succeeds.
                home = files.free_name(home.with_stem(f"{home.stem}-abandoned"))
            files.write(home, match_file.encode(old), only_over=b"")
            del self._abandoned[0]
        content = match_file.encode(record)
        try:
            self.is_backup_behind = not files.write(
                self.path, content, keep_backup=True, only_over=self._on_disk
            )
        except (ChangedOnDisk, ReadOnly) as error:
            self._move_to_copy(record, content, error)
        self._on_disk = content
        if not was_bookmarked or self.path != path:
            self._shelf.mark_played(self.path)
        self._is_bookmarked = True

    def _move_to_copy(self, record: Record, content: bytes, error: OSError) -> None:
        copy = self._shelf.free_path(record.started)
        files.write(copy, content, only_over=b"")
        if isinstance(error, ReadOnly):
            notice = _("{name} is read-only, so play goes on in a copy, {copy}.")
        else:
            notice = _(
                "Another program changed {name}. Both versions are in Past matches, "
                "and play goes on in a copy, {copy}."
            )
        self.notices.append(notice.format(name=self.path.name, copy=copy.name))
        self.path = copy
