"""Renames a player in every match, or merges two, and remembers how to take that back."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from vptracker.rules.limits import MAX_NAME
from vptracker.rules.match import Match
from vptracker.rules.naming import with_names
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side, Value
from vptracker.storage import files, match_file, versioned
from vptracker.storage.copies import Origin
from vptracker.storage.errors import FileProblem
from vptracker.text import names
from vptracker.text.records import PastMatch
from vptracker.text.translation import _

_VERSION = 1


class NameChange(Value, frozen=True):
    match: str
    """Its file's name without the ending, which deleting a match changes."""
    side: Side
    was: str
    now: str
    identity: str = ""
    """By this, versions of the match that are imported later are found too."""


class Renaming(Value, frozen=True):
    old: str
    new: str
    changes: tuple[NameChange, ...]

    def backwards(self) -> "Renaming":
        return Renaming(
            self.new, self.old, tuple(replace(each, was=each.now, now=each.was) for each in self.changes)
        )


class _RenamingsFile(Value, frozen=True):
    version: int
    renamings: tuple[Renaming, ...]


class CannotRename(Exception):
    """Its message is for the players."""


def plan(old: str, new: str, listed: Iterable[PastMatch], others: Iterable[tuple[str, Setup]]) -> Renaming:
    """Raises CannotRename if a match that counts forbids it. Any other that does is left as it is."""
    changes: list[NameChange] = []
    for match in listed:
        if not (reason := _reason_against(match.setup, old, new)):
            changes += _changes_in(Path(match.file).stem, match.setup, old, new)
        elif not (match.is_copy or match.abandoned):
            which = f"{match.started:%Y-%m-%d %H:%M}, {names.versus(match.setup)}"
            raise CannotRename(reason.format(old=old, new=new, match=which, limit=MAX_NAME))
    for name, setup in others:
        changes += () if _reason_against(setup, old, new) else _changes_in(name, setup, old, new)
    return Renaming(old, new, tuple(dict.fromkeys(changes)))


def _reason_against(setup: Setup, old: str, new: str) -> str:
    sides = [names.people(setup.teams[side].player) for side in Side]
    person, merged = names.person(old), names.people(new) - {names.person(old)}
    for own, other in (sides, sides[::-1]):
        if person in own & other:
            return _("{old} is on both sides of this match, so correct its names first: {match}.")
        if person in own and merged & other:
            return _("{old} and {new} are not merged, because they played each other: {match}.")
        if person in own and merged & own:
            return _("{old} and {new} are not merged, because they were a team: {match}.")
    if any(len(_renamed(setup.teams[side].player, old, new)) > MAX_NAME for side in Side):
        return _("A side's names would be longer than {limit} letters in this match: {match}.")
    return ""


def _changes_in(match: str, setup: Setup, old: str, new: str) -> list[NameChange]:
    players = ((side, setup.teams[side].player) for side in Side)
    return [
        NameChange(match, side, was, now) for side, was in players if (now := _renamed(was, old, new)) != was
    ]


def _renamed(players: str, old: str, new: str) -> str:
    """The team's other names, and the spaces between them, stay as they were typed."""
    parts = names.with_joins(players)
    parts[::2] = (
        each.replace(each.strip(), new) if names.people(each) == {names.person(old)} else each
        for each in parts[::2]
    )
    return "".join(parts)


def changed_setup(setup: Setup, changes: Sequence[NameChange]) -> Setup:
    """A name that has been edited since is left alone."""
    for change in changes:
        if (team := setup.teams[change.side]).player == change.was:
            setup = replace(setup, teams=setup.teams.replacing(change.side, replace(team, player=change.now)))
    return setup


def changed_match(record: match_file.Record, changes: Sequence[NameChange]) -> Match:
    match = record.match
    if (setup := changed_setup(match.setup, changes)) == match.setup:
        return match
    identity = Origin.of_record(record).lasting_identity() if match.entries else match.identity
    return replace(with_names(match, setup), identity=identity)


def rewrite(path: Path, changes: Sequence[NameChange]) -> None:
    """For a match that is not open. Raises FileProblem or OSError."""
    on_disk = files.read(path)
    file = match_file.decode(path, on_disk)
    record = match_file.added_up(path, file)
    if (match := changed_match(record, changes)) is not record.match:
        changed = match_file.just_after(file.changed)
        files.write(
            path,
            match_file.encode(record._replace(match=match), changed),
            keep_backup=True,
            only_over=on_disk,
        )


def load_renamings(path: Path) -> tuple[Renaming, ...]:
    """The latest comes last. Raises FileProblem."""
    try:
        return versioned.load(path, _RenamingsFile, _VERSION).renamings
    except FileProblem as problem:
        if problem.is_absence:
            return ()
        raise


def save_renamings(path: Path, renamings: Sequence[Renaming]) -> None:
    """Raises OSError."""
    files.write(path, msgspec.json.encode(_RenamingsFile(_VERSION, tuple(renamings))))
