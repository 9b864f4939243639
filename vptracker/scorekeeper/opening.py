"""Finds the match to open and the file to play it in, falling back on its backup."""

import os
from pathlib import Path
from typing import NamedTuple

from vptracker.clock import Clock
from vptracker.match.match import Match
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.storage.defaults import printed_rules, ready_setup
from vptracker.storage.errors import FileProblem
from vptracker.storage.match_file import Record
from vptracker.storage.match_folder import MatchFolder, find, give_up_on, make_way_for_backup


class Opening(NamedTuple):
    path: Path
    record: Record
    on_disk: bytes = b""
    """What the file held when it was read."""
    is_saved: bool = False
    notice: str = ""
    """What went wrong on the way, for the players."""
    replaced: Path | None = None
    """The unfinished match that was open until now."""


def new_match(folder: MatchFolder, clock: Clock, setup: Setup, ruleset: Ruleset) -> Opening:
    started = clock.now().replace(microsecond=0)
    return Opening(folder.free_path(started), Record(Match.begin(setup, ruleset), started))


def last_played(folder: MatchFolder, clock: Clock) -> Opening:
    notice = ""
    if path := folder.last_played():
        try:
            found = find(path)
        except FileProblem as problem:
            notice = give_up_on(problem)
        else:
            if found.damage:
                return _from_backup(folder, path, found.record, found.damage)
            if not found.record.match.state.result:
                return Opening(path, found.record, found.content, is_saved=True)
    return new_match(folder, clock, ready_setup(printed_rules()), printed_rules())._replace(notice=notice)


def from_file(folder: MatchFolder, path: Path, already_open: Path | None) -> Opening | None:
    """None if it is open already. One from elsewhere is played as a copy. Raises FileProblem."""
    found = folder.read(path)
    home = found if folder.holds(path) else folder.copy_of(found)
    if home is None:
        return Opening(folder.free_path(found.record.started), found.record)
    path = folder.path / home.path.name
    if path == already_open:
        return None
    if found.damage:
        return _from_backup(folder, path, found.record, found.damage)
    return Opening(path, found.record._replace(changed=home.record.changed), home.content)


def _from_backup(folder: MatchFolder, path: Path, record: Record, damage: FileProblem) -> Opening:
    notice = make_way_for_backup(damage)
    if os.path.lexists(path):  # It could not be moved, and must not be written over.
        path = folder.free_path(record.started)
    return Opening(path, record, notice=notice)
