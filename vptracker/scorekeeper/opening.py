"""Finds the match to open and the file to play it in, falling back on its backup."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from vptracker.clock import Clock
from vptracker.match.match import Match
from vptracker.requests import FormName, Open, OpenForm, Request
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.storage.defaults import printed_rules, ready_setup
from vptracker.storage.files import FileProblem, names_in
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder, find, mark_of, set_aside
from vptracker.storage.record import Record
from vptracker.storage.stamps import Stamps
from vptracker.text.translation import _


class Offer(NamedTuple):
    """A notice about the match's other versions, and the request that its button makes."""

    notice: str
    label: str
    request: Request


class LoadedMatch(NamedTuple):
    path: Path
    record: Record
    on_disk: bytes = b""
    """What the file held when it was read."""
    is_saved: bool = False
    notice: str = ""
    """What went wrong on the way, for the players."""
    replaced: Path | None = None
    """The unfinished match that was open until now."""
    is_new: bool = False
    rematch_of: str | None = None
    """That match's identity or, if it has none, the name of its file."""
    offer: Offer | None = None
    is_deleted: bool = False
    stamps_of_copies: Stamps = Stamps()
    """What a change will have seen of its other versions."""


def new_match(folder: MatchFolder, clock: Clock, setup: Setup, ruleset: Ruleset) -> LoadedMatch:
    started = clock.now().replace(microsecond=0)
    return LoadedMatch(folder.free_path(started), Record(Match.begin(setup, ruleset), started), is_new=True)


def last_played(folders: Folders, clock: Clock) -> LoadedMatch:
    folder, notice = MatchFolder(folders.matches), ""
    if path := folder.last_played():
        try:
            found = find(path)
        except FileProblem as problem:
            notice = set_aside(problem, _("{name} could not be opened: {reason}. A new match is ready."))
        else:
            if found.damage:
                return compared(folders, _from_backup(folder, path, found.record, found.damage))
            if resumed := _to_resume(folders, LoadedMatch(path, found.record, found.content, is_saved=True)):
                return resumed
    return new_match(folder, clock, ready_setup(printed_rules()), printed_rules())._replace(notice=notice)


def _to_resume(folders: Folders, last: LoadedMatch) -> LoadedMatch | None:
    """That match or the version that has replaced it, unless it has ended or been deleted."""
    if last.record.match.state.result:
        return None
    folder = MatchFolder(folders.matches)
    alike, mark = folder.named_alike(last.path, last.record), mark_of(last.record.identity.key)
    may_be_outdated = alike or any(mark in each for each in names_in(folders.deletions))
    if not (last.record.match.entries and may_be_outdated):
        return last
    last = compared(folders, last, alike)
    if last.is_deleted:
        return None
    if not (last.offer and isinstance(last.offer.request, Open)):
        return last
    try:
        found = find(last.offer.request.path)
    except FileProblem:
        return last
    later = LoadedMatch(found.path, found.record, found.content)
    return None if found.record.match.state.result else compared(folders, later, [last.path, *alike])


def compared(folders: Folders, found: LoadedMatch, among: Iterable[Path] | None = None) -> LoadedMatch:
    """With the details that its other versions add, and an offer if one of those counts or may count."""
    from vptracker.club.comparing import Comparison

    comparison, offer = Comparison(folders, found.path, found.record, among), None
    if counted := comparison.replaced_by:
        notice = _("Another version of this match counts: {result}.").format(result=counted.result_in_words)
        offer = Offer(notice, _("Open that one"), Open(folders.matches / counted.file))
    elif comparison.is_in_doubt:
        notice = _("This match is in doubt: its versions went separate ways. Say which one counts.")
        offer = Offer(notice, _("Past matches…"), OpenForm(FormName.PAST_MATCHES))
    elif comparison.is_deleted:
        notice = _("This match has been deleted, and counts nowhere. Playing on brings it back.")
        offer = Offer(notice, _("Past matches…"), OpenForm(FormName.PAST_MATCHES))
    record, stamps = comparison.up_to_date(), comparison.stamps_of_copies()
    return found._replace(
        record=record, offer=offer, is_deleted=comparison.is_deleted, stamps_of_copies=stamps
    )


def is_deleted(folders: Folders, path: Path) -> bool:
    try:
        return compared(folders, LoadedMatch(path, find(path).record), []).is_deleted
    except FileProblem:
        return not path.exists()


def from_file(folder: MatchFolder, path: Path, already_open: Path | None) -> LoadedMatch | None:
    """None if it is open already. One from elsewhere is played as a copy. Raises FileProblem."""
    found = folder.read(path)
    home = found if folder.holds(path) else folder.copy_of(found)
    if home is None:
        return LoadedMatch(folder.free_path(found.record.started, found.record.identity.key), found.record)
    path = folder.path / home.path.name
    if path == already_open:
        return None
    if found.damage:
        return _from_backup(folder, path, found.record, found.damage)
    return LoadedMatch(path, found.record._replace(changed=home.record.changed), home.content)


def _from_backup(folder: MatchFolder, path: Path, record: Record, damage: FileProblem) -> LoadedMatch:
    sentence = _("{name} could not be opened: {reason}. Its backup is open, and may lack the last action.")
    notice = set_aside(damage, sentence)
    if os.path.lexists(path):  # It could not be moved, and must not be written over.
        path = folder.free_path(record.started)
    return LoadedMatch(path, record, notice=notice)
