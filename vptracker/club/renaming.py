"""Renames a player in every match, or merges two, and remembers how to take that back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from vptracker.club.past_matches import Version, counted_once
from vptracker.club.versions import MatchIdentity
from vptracker.match.details import with_names
from vptracker.match.match import Match
from vptracker.rules.limits import MAX_NAME
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Side, Value
from vptracker.storage import files, match_file, versioned
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.settings import Settings
from vptracker.text import names, people
from vptracker.text.stored_names import isolated
from vptracker.text.translation import _

_VERSION = 1
NEXT_MATCH = ""
"""It stands where a match's name would, for the set-up that New match opens on."""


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


def plan(old: str, new: str, versions: Sequence[Version], others: Iterable[tuple[str, Setup]]) -> Renaming:
    """Raises CannotRename if a match that counts forbids it. Any other that does is left as it is."""
    changes: list[NameChange] = []
    for match in counted_once(versions):
        if not (reason := _reason_against(match.setup, old, new)):
            changes += _changes_in(Path(match.file).stem, match.setup, old, new)
        elif not (match.is_copy or match.abandoned):
            which = f"{match.started:%Y-%m-%d %H:%M}, {names.versus(match.setup)}"
            raise CannotRename(
                reason.format(old=isolated(old), new=isolated(new), match=which, limit=MAX_NAME)
            )
    for name, setup in others:
        changes += () if _reason_against(setup, old, new) else _changes_in(name, setup, old, new)
    identities = _identities(versions)
    known = (replace(each, identity=identities.get(each.match, "")) for each in changes)
    return Renaming(old, new, tuple(dict.fromkeys(known)))


def unlisted_setups(
    folder: MatchFolder, open_path: Path, open_match: Match, settings: Settings
) -> Iterator[tuple[str, Setup]]:
    """Those that are in no list, but would bring the old name back."""
    yield open_path.stem, open_match.setup
    if settings.last_setup:
        yield NEXT_MATCH, settings.last_setup
    for path in folder.deleted():
        with suppress(FileProblem):
            yield path.stem, match_file.decode(path).setup


def changes_by_match(renaming: Renaming, versions: Sequence[Version]) -> defaultdict[str, list[NameChange]]:
    """By the file's name. A version that was imported since gets the changes of its match."""
    changes, by_identity = (defaultdict[str, list[NameChange]](list) for _each in range(2))
    for change in renaming.changes:
        changes[change.match].append(change)
        by_identity[change.identity].append(change)
    for name, identity in _identities(versions).items():
        if name not in changes and identity in by_identity:
            changes[name] = by_identity[identity]
    return changes


def _identities(versions: Sequence[Version]) -> dict[str, str]:
    return {Path(each.match.file).stem: each.identity.lasting_identity() for each in versions}


def _reason_against(setup: Setup, old: str, new: str) -> str:
    sides = [people.persons(setup.teams[side].player) for side in Side]
    person, merged = people.person(old), people.persons(new) - {people.person(old)}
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
    parts = people.with_joins(players)
    parts[::2] = (
        each.replace(each.strip(), new) if people.persons(each) == {people.person(old)} else each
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
    identity = MatchIdentity.of_record(record).lasting_identity() if match.entries else match.identity
    return replace(with_names(match, setup), identity=identity)


def rewrite_all(
    folder: MatchFolder, changes: dict[str, list[NameChange]], open_path: Path
) -> Iterator[float]:
    """Yields the share that is done. Raises the first FileProblem, after changing all the rest."""
    paths = [
        path for path in (*folder.matches(), *folder.deleted()) if path.stem in changes and path != open_path
    ]
    problems = []
    for done, path in enumerate(paths, 1):
        try:
            _rewrite(path, changes[path.stem])
        except FileProblem as problem:
            problems.append(problem)
        except OSError as error:
            problems.append(FileProblem(path, cause_of(error)))
        yield done / len(paths)
    if problems:
        raise problems[0]


def _rewrite(path: Path, changes: Sequence[NameChange]) -> None:
    """Raises FileProblem or OSError."""
    on_disk = files.read(path)
    record = match_file.from_bytes(path, on_disk)
    if (match := changed_match(record, changes)) is not record.match:
        renamed = record._replace(match=match, changed=match_file.just_after(record.changed))
        files.write(path, match_file.encode(renamed), keep_backup=True, only_over=on_disk)


def load_renamings(path: Path) -> tuple[Renaming, ...]:
    """The latest comes last. Raises FileProblem."""
    try:
        return versioned.load(path, _RenamingsFile, _VERSION).renamings
    except FileProblem as problem:
        if problem.is_absence:
            return ()
        raise


def remember(path: Path, renaming: Renaming) -> None:
    """Do this first, so that one which is cut short can be taken back too. Raises FileProblem or OSError."""
    if (earlier := load_renamings(path))[-1:] != (renaming,):
        save_renamings(path, (*earlier, renaming))


def save_renamings(path: Path, renamings: Sequence[Renaming]) -> None:
    """Raises OSError."""
    files.write(path, msgspec.json.encode(_RenamingsFile(_VERSION, tuple(renamings))))
