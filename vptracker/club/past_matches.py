"""Past matches, read only as far as a list needs, and their notes and dates."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.club.versions import MatchIdentity, copies_among, instant, with_date
from vptracker.match.details import with_note
from vptracker.rules import events as ev
from vptracker.rules import winner
from vptracker.rules.apply import apply, pool_after, score_after
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.setup import Setup
from vptracker.rules.state import State, Turn, opening_state
from vptracker.rules.vocabulary import Both, Side, Value
from vptracker.rules.winner import Measure, Result
from vptracker.storage import files, match_file
from vptracker.storage.errors import FileProblem
from vptracker.storage.match_folder import MatchFolder
from vptracker.text import names, results
from vptracker.text.translation import _

DATE_FORMAT = "%Y-%m-%d %H:%M"
_BEARING_ON_RESULT = {
    ev.Eliminated,
    ev.Reinforced,
    ev.Joined,
    ev.ObjectiveCompleted,
    ev.ModeSet,
    ev.TurnLimitSet,
    ev.NumbersSet,
}


class PastMatch(NamedTuple):
    """As much of a match as a list shows."""

    file: str
    started: datetime
    seconds: int
    setup: Setup
    """As the match opened, but with its mode corrected."""
    rules: str
    points: Both[int]
    result: Result | None
    abandoned: bool
    note: str
    score: Both[int] | None = None
    figures: Both[int] | None = None
    """Those that decided it, or that tell who leads. A pool that does neither is left out."""
    is_copy: bool = False
    """Another version of this match counts in its place."""

    def order(self) -> tuple[float, str]:
        """What to sort by for the oldest first."""
        return instant(self.started), self.file

    def is_since(self, day: date) -> bool:
        """Whether it was played on that day or later, by this laptop's calendar."""
        try:
            return self.started.astimezone().date() >= day
        except (OverflowError, OSError, ValueError):  # The system has no time zone for so distant a date.
            return self.started.date() >= day

    @property
    def counted_result(self) -> Result | None:
        return None if self.abandoned or self.is_copy else self.result

    @property
    def figures_in_words(self) -> str:
        return f"{self.figures.a} : {self.figures.b}" if self.figures else ""

    @property
    def outcome_and_reason(self) -> str:
        return results.sentence(self.setup, result) if (result := self.counted_result) else self.outcome

    @property
    def outcome(self) -> str:
        if self.is_copy:
            return _("Copy, not counted")
        if self.abandoned:
            return _("Abandoned")
        if self.result and self.result.winner:
            return names.wins(self.setup, self.result.winner)
        return _("Draw") if self.result else _("In progress")


class Version(Value, frozen=True):
    """One file's version of a match."""

    match: PastMatch
    identity: MatchIdentity
    rank: tuple[float, ...]
    """Of a match's versions, the highest counts."""

    def is_better_than(self, other: "Version") -> bool:
        """The files' names, which only break a tie, are left out."""
        return self.rank[:-1] > other.rank[:-1]


def read_version(path: Path) -> Version | None:
    """None if nothing happened in it. Only what a result needs is added up. Raises FileProblem."""
    return version_in(path, match_file.decode(path))


def version_in(path: Path, file: match_file.MatchFile) -> Version | None:
    if not (file.cursor or file.note or len(file.entries) > MOST_ENTRIES_DROPPED):
        return None
    entries = file.entries[: file.cursor]
    events = [event for entry in entries for event in entry.events]
    latest = next((entry for entry in reversed(entries) if entry.is_play), None)
    state = _outline(file, events, latest.find(ev.MatchEnded) if latest else None)
    result, measure = winner.result_of(file.ruleset, state), winner.shown_measure(file.ruleset, state)
    match = PastMatch(
        path.name,
        file.started,
        file.seconds,
        replace(file.setup, mode=state.setup.mode, difficulty=state.setup.difficulty),
        file.ruleset.name,
        winner.figures(state, Measure.POINTS),
        result,
        file.abandoned,
        file.note,
        winner.figures(state, Measure.SCORE) if state.keeps_score else None,
        winner.figures(state, measure) if measure else None,
    )
    # Files before format 4 don't say when they changed, so the fuller one is taken to be the later.
    changed = instant(file.changed) if file.changed else float("-inf")
    rank = (not file.abandoned, result is not None, changed, file.cursor, bool(file.note), -len(path.name))
    return Version(
        match, MatchIdentity.of(file.identity, file.started, file.setup, file.entries, file.cursor), rank
    )


def _outline(file: match_file.MatchFile, events: list[ev.Event], ending: ev.MatchEnded | None) -> State:
    """The last state, right in all that a result depends on. Playing every event would take far longer."""
    state = opening_state(file.setup)
    for event in (each for each in events if type(each) in _BEARING_ON_RESULT):
        who = ev.character_in(event)
        if who is None or isinstance(event, ev.Joined) or state.setup.has(who):  # The file may be damaged.
            state = apply(state, event)
    keeps_score = file.ruleset.score_in(state.setup.mode) is not None
    sides = (
        replace(
            state.sides[side],
            points=pool_after(file.setup.teams[side].starting_points, side, events),
            score=score_after(0, side, events) if keeps_score else None,
        )
        for side in Side
    )
    turn = Turn(1 + sum(type(each) is ev.TurnBegan for each in events))
    return replace(state, sides=Both(*sides), turn=turn, result=ending)


def counted_once(versions: Iterable[Version]) -> list[PastMatch]:
    """Their matches, oldest first. All but the best version of each is marked as a copy."""
    best_first = sorted(versions, key=lambda each: (each.rank, each.match.file), reverse=True)
    are_copies = copies_among(each.identity for each in best_first)
    return oldest_first(
        [
            each.match._replace(is_copy=is_copy and not each.match.abandoned)
            for each, is_copy in zip(best_first, are_copies, strict=True)
        ]
    )


def files_of_match(file: str, versions: Iterable[Version]) -> list[str]:
    """If that file is the one that counts, its copies too. Otherwise one would count once it had gone."""
    played = {each.match.file: each for each in versions if not each.match.abandoned}
    own = played.pop(file, None)
    copies = [each for each in played.values() if own and each.identity.is_same_match(own.identity)]
    is_best = own and all((own.rank, file) > (each.rank, each.match.file) for each in copies)
    return [file, *(each.match.file for each in copies if is_best)]


def read_all(match_folder: MatchFolder) -> tuple[list[PastMatch], list[FileProblem]]:
    """The matches, oldest first, and the files that can't be read."""
    versions, problems = [], []
    for path in sorted(match_folder.matches()):
        try:
            versions.append(read_version(path))
        except FileProblem as problem:
            problems.append(problem)
    return counted_once(filter(None, versions)), problems


def oldest_first(matches: list[PastMatch]) -> list[PastMatch]:
    return sorted(matches, key=PastMatch.order)


def write_note(path: Path, note: str, started: datetime | None = None) -> None:
    """For a match that is not open. `started` corrects its date too.

    Raises FileProblem, OSError, or ValueError for too long a note.
    """
    on_disk = files.read(path)
    was = match_file.from_bytes(path, on_disk)
    record = with_date(was._replace(match=with_note(was.match, note)), started or was.started)
    if record != was:
        changed = match_file.stamp(datetime.now().astimezone(), was.changed)
        files.write(
            path, match_file.encode(record._replace(changed=changed)), keep_backup=True, only_over=on_disk
        )


def typed_date(text: str, started: datetime) -> datetime | None:
    """A day alone keeps the time. Only the year-first order means the same in every country."""
    text = " ".join(text.split())
    if text == f"{started:{DATE_FORMAT}}":
        return started
    for candidate in (text, f"{text} {started:%H:%M}"):
        with suppress(ValueError):
            return datetime.strptime(candidate, DATE_FORMAT).replace(tzinfo=started.tzinfo)
    return None
