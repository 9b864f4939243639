"""Finds the match to open and the file to play it in, falling back on its backup."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from vptracker.clock import Clock
from vptracker.rules.match import Match
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.storage import files
from vptracker.storage.builtin import printed_rules, ready_setup
from vptracker.storage.errors import FileProblem
from vptracker.storage.match_file import Record, last_changed
from vptracker.storage.shelf import Shelf, find, give_up_on, make_way_for_backup


class Opening(NamedTuple):
    path: Path
    record: Record
    on_disk: bytes = b""
    """What the file held when it was read."""
    is_saved: bool = False
    changed: datetime | None = None


class Opener:
    def __init__(self, shelf: Shelf, clock: Clock, notify: Callable[[str], None]) -> None:
        self._shelf, self._clock, self._notify = shelf, clock, notify

    def new(self, setup: Setup, ruleset: Ruleset) -> Opening:
        started = self._clock.now().replace(microsecond=0)
        return Opening(self._shelf.free_path(started), Record(Match.begin(setup, ruleset), started))

    def last_played(self) -> Opening:
        if path := self._shelf.last_played():
            on_disk = files.snapshot(path)
            try:
                record, damage = find(path)
            except FileProblem as problem:
                self._notify(give_up_on(problem))
            else:
                if damage:
                    return self._backup(path, record, damage)
                if not record.match.state.result:
                    return Opening(path, record, on_disk, is_saved=True, changed=last_changed(on_disk))
        return self.new(ready_setup(printed_rules()), printed_rules())

    def file(self, path: Path, already_open: Path | None) -> Opening | None:
        """None if it is the match that is open already. Raises FileProblem."""
        on_disk = files.snapshot(path)
        record, damage = self._shelf.read(path)
        home = self._shelf.home_for(path, record)
        if home == already_open:
            return None
        if damage:
            return self._backup(home, record, damage)
        at_home = on_disk if self._shelf.holds(path) else files.snapshot(home)
        return Opening(home, record, at_home, changed=last_changed(at_home or on_disk))

    def _backup(self, path: Path, record: Record, damage: FileProblem) -> Opening:
        changed = last_changed(files.snapshot(files.backup_of(path)))
        self._notify(make_way_for_backup(damage))
        if os.path.lexists(path):  # It could not be moved, and must not be written over.
            path = self._shelf.free_path(record.started)
        return Opening(path, record, changed=changed)
