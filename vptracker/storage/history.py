"""Past matches, read only as far as a list needs, and their notes."""

from pathlib import Path

from vptracker.rules import events as ev
from vptracker.rules.bookkeeping import pool_after
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.naming import with_note
from vptracker.rules.words import Both, Side
from vptracker.storage import files, match_file
from vptracker.storage.errors import FileProblem
from vptracker.storage.shelf import Shelf
from vptracker.text.records import PastMatch


def read(path: Path) -> PastMatch | None:
    """None if nothing happened in it. Raises FileProblem.

    Only the points are added up, which takes a fraction of the time that loading the match would.
    """
    file = match_file.decode(path)
    if not (file.cursor or file.note or len(file.entries) > MOST_ENTRIES_DROPPED):
        return None
    entries = file.entries[: file.cursor]
    events = [event for entry in entries for event in entry.events]
    points = (pool_after(file.setup.teams[side].starting_points, side, events) for side in Side)
    latest = next((entry for entry in reversed(entries) if entry.is_play), None)
    return PastMatch(
        path.name,
        file.started,
        file.seconds,
        file.setup,
        file.ruleset.name,
        Both(*points),
        latest.find(ev.MatchEnded) if latest else None,
        file.abandoned,
        file.note,
    )


def read_all(shelf: Shelf) -> tuple[list[PastMatch], list[FileProblem]]:
    """The matches, oldest first, and the files that can't be read."""
    matches, problems = [], []
    for path in sorted(shelf.matches()):
        try:
            matches.append(read(path))
        except FileProblem as problem:
            problems.append(problem)
    return oldest_first(list(filter(None, matches))), problems


def oldest_first(matches: list[PastMatch]) -> list[PastMatch]:
    return sorted(matches, key=PastMatch.order)


def write_note(path: Path, note: str) -> None:
    """For a match that is not open. Raises FileProblem, OSError, or ValueError for too long a note."""
    on_disk = files.snapshot(path)
    record = match_file.load(path)
    content = match_file.encode(record._replace(match=with_note(record.match, note)))
    files.write(path, content, keep_backup=True, only_over=on_disk)
