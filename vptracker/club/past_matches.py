"""A past match, read only as far as a list needs."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.club.periods import evening_of
from vptracker.rules import events as ev
from vptracker.rules import winner
from vptracker.rules.apply import apply, pool_after, score_after
from vptracker.rules.setup import Setup
from vptracker.rules.state import State, Turn, opening_state
from vptracker.rules.vocabulary import Both, Side
from vptracker.rules.winner import Measure, Result
from vptracker.storage.match_file import MatchFile
from vptracker.storage.record import ending_of, instant, is_typed, shown_measure
from vptracker.text import names, people, results
from vptracker.text.translation import _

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
    deciding_numbers: Both[int] | None = None
    """Those that decided it, or that tell who leads. A pool that does neither is left out."""
    is_typed: bool = False
    """It was played with cardboard, and only its result is known."""
    is_copy: bool = False
    """Another version of this match counts in its place."""
    in_doubt: bool = False
    """It is one of the versions that went separate ways, and the players have not said which counts."""
    is_passed_over: bool = False
    """The players chose another version."""
    is_one_of_both: bool = False
    """Both it and another version count."""

    def order(self) -> tuple[float, str]:
        """What to sort by for the oldest first."""
        return instant(self.started), self.file

    @property
    def counted_result(self) -> Result | None:
        return None if self.abandoned or self.is_copy else self.result

    @property
    def numbers_in_words(self) -> str:
        return f"{self.deciding_numbers.a} : {self.deciding_numbers.b}" if self.deciding_numbers else ""

    @property
    def length_in_words(self) -> str:
        return "" if self.is_typed else names.minutes(self.seconds)

    @property
    def known_points(self) -> Both[int] | None:
        return self.deciding_numbers if self.is_typed else self.points

    @property
    def result_of_evening(self) -> object:
        """Who beat whom, and on which evening by the clock at that table."""
        won = self.result and self.result.winner
        sides = (
            (frozenset(people.persons(team.player)) or team.name, side is won)
            for side, team in zip(Side, self.setup.teams, strict=True)
        )
        return frozenset(sides), evening_of(self.started)

    def may_repeat(self, other: "PastMatch") -> bool:
        """Whether this is a typed result, and the other may be the same match."""
        typed = {
            frozenset(each.known_points) for each in (self, other) if each.is_typed and each.known_points
        }
        return self.is_typed and self.result_of_evening == other.result_of_evening and len(typed) < 2

    @property
    def players(self) -> list[str]:
        return [name for team in self.setup.teams for name in people.members(team.player)]

    @property
    def title(self) -> str:
        """Enough to find it in the list."""
        return f"{self.started:{names.DATE_FORMAT}}, {names.versus(self.setup)}"

    @property
    def result_in_words(self) -> str:
        """Whether or not it counts."""
        if self.abandoned:
            return _("Abandoned")
        return results.sentence(self.setup, self.result) if self.result else _("In progress")

    @property
    def outcome_and_reason(self) -> str:
        return self._as_it_counts(self.result_in_words)

    @property
    def outcome(self) -> str:
        if self.abandoned or not self.result:
            return self.outcome_and_reason
        side = self.result.winner
        return self._as_it_counts(names.wins(self.setup, side) if side else _("Draw"))

    def _as_it_counts(self, result: str) -> str:
        if self.in_doubt:
            words = _("In doubt, not counted: {result}") if self.is_copy else _("In doubt: {result}")
            return words.format(result=result)
        if self.is_passed_over:
            return _("Not chosen: {result}").format(result=result)
        return _("Copy, not counted") if self.is_copy else result


def match_in(path: Path, file: MatchFile) -> PastMatch:
    """Only what a result needs is added up."""
    entries = file.entries[: file.cursor]
    state = _outline(file, [event for entry in entries for event in entry.events], ending_of(entries))
    result, measure = winner.result_of(file.ruleset, state), shown_measure(file.ruleset, file.entries, state)
    return PastMatch(
        path.name,
        file.started,
        file.seconds,
        replace(file.setup, mode=state.setup.mode, difficulty=state.setup.difficulty),
        file.ruleset.name,
        winner.deciding_numbers(state, Measure.POINTS),
        result,
        file.abandoned,
        file.note,
        winner.deciding_numbers(state, Measure.SCORE) if state.keeps_score else None,
        winner.deciding_numbers(state, measure) if measure else None,
        is_typed(file.ruleset, file.entries),
    )


def _outline(file: MatchFile, events: list[ev.Event], ending: ev.MatchEnded | None) -> State:
    """The last state, right in all that a result depends on. Playing every event would take far longer."""
    state = opening_state(file.setup)
    for event in (each for each in events if type(each) in _BEARING_ON_RESULT):
        who = ev.character_in(event)
        if who is None or isinstance(event, ev.Joined) or state.setup.has(who):  # The file may be damaged.
            state = apply(state, event)
    keeps_score = file.ruleset.score_in(state.setup.mode) is not None
    sides = []
    for side in Side:
        points = pool_after(file.setup.teams[side].starting_points, side, events)
        score = score_after(0, side, events) if keeps_score else None
        sides.append(replace(state.sides[side], points=points, score=score))
    turn = Turn(1 + sum(type(each) is ev.TurnBegan for each in events))
    return replace(state, sides=Both(*sides), turn=turn, result=ending)
