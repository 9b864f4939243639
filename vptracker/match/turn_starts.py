"""Where a turn began, when the players may have pressed for it twice, late, or not at all."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from vptracker.match import mending
from vptracker.match.entries import Entry, Step
from vptracker.match.match import Match
from vptracker.rules import events as ev
from vptracker.rules.apply import apply_all
from vptracker.rules.commands import Command
from vptracker.rules.decide import decide
from vptracker.rules.limits import on_the_clock
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.turns import new_turn

_JUST_NOW_SECONDS, _LATELY_SECONDS = 30, 120
_MOST_LOOKED_BACK = 40  # No turn has more entries, and each place costs a replay.
_BEYOND_A_TURN = (Code.LOG_FULL, Code.NOT_APPLICABLE)


class Doubt(Enum):
    JUST_BEGUN = auto()
    ROLLED = auto()
    BEHIND = auto()


class TurnDoubt(NamedTuple):
    kind: Doubt
    entry: int
    """The entry with which this turn has just begun, or with which the next seems to have."""


def doubt_about_next_turn(match: Match, seconds: int) -> TurnDoubt | None:
    """Why to begin a turn now would probably be wrong."""
    if match.state.result:
        return None
    opener = _opener(match)
    if opener is not None:
        press = _press_behind(match, opener)
        age = seconds - match.entries[press].seconds
        has_acted = any(
            entry.shows_action
            for entry in match.entries[press + 1 + match.is_joined(press + 1) : match.cursor]
        )
        if age < _JUST_NOW_SECONDS or (age < _LATELY_SECONDS and not has_acted):
            return TurnDoubt(Doubt.JUST_BEGUN, opener)
    if (roll := _first_of_late_rolls(match, opener, seconds)) is not None:
        return TurnDoubt(Doubt.ROLLED, roll)
    behind = mending.where_turn_fell_behind(match)
    return None if behind is None else TurnDoubt(Doubt.BEHIND, behind)


def places_that_pay(match: Match, command: Command, seconds: int) -> Iterator[tuple[int, int | None]]:
    """Where a forgotten turn would pay for the command: how many plays back that is, and the entry.

    The first is 1, with no entry: the turn began with the command itself.
    """
    if not match.ruleset.turn.changes_pools:
        return
    plays = (index for index in _this_turn(match, _opener(match)) if match.entries[index].is_play)
    for back, index in enumerate([None, *islice(plays, _MOST_LOOKED_BACK)], 1):
        is_set_up = index is not None and isinstance(match.entries[index].headline, ev.SET_UP)
        if not is_set_up and isinstance(begin_turn_for(match, index, command, seconds), Match):
            yield back, index


def where_new_turn_goes(match: Match, command: Command, seconds: int) -> int | None:
    """For a tick's way on, "New turn". If an earlier entry has shown that turn, it begins there."""
    refusal = match.try_out(command, None, seconds)
    has_gone = isinstance(refusal, Refusal) and refusal.code is Code.ALREADY_ACTIVATED
    return mending.where_turn_fell_behind(match) if has_gone else None


def begin_turn_for(match: Match, index: int | None, command: Command, seconds: int) -> Match | Refusal:
    """Begin a turn before that entry, or else before the command, and play the command: one undo step."""
    if index is not None:
        mended = mending.begin_turn(match, index, seconds, for_next=True)
        return mended if isinstance(mended, Refusal) else mended.perform(command, None, seconds)
    # A trial checks the command and the room for it, which `decide` leaves to the log.
    if isinstance(trial := match.try_out(command, None, seconds), Refusal) and trial.code in _BEYOND_A_TURN:
        return trial
    turn = new_turn(match.ruleset, match.state, late=True)
    events = decide(match.ruleset, apply_all(match.state, turn), command)
    if isinstance(events, Refusal):
        return events
    entry = Entry(turn + events, on_the_clock(seconds))
    return match.adding(Step(entry, match.state, apply_all(match.state, entry.events)))


def _opener(match: Match) -> int | None:
    """The entry in which this turn began. The first turn has none."""
    number = match.state.turn.number
    first_state = bisect_left(match.states, number, hi=match.cursor, key=lambda state: state.turn.number)
    return first_state - 1 if first_state else None


def _press_behind(match: Match, opener: int) -> int:
    """That entry, or the mend that put the turn's beginning there."""
    for place, mend in reversed(list(zip(match.mends, match.mends_in_force, strict=False))):
        if any(edit.index == opener and edit.gained(ev.TurnBegan) > 0 for edit in mend.edits):
            return opener if mend.kind is ev.Mend.TAKEN_BACK else place
    return opener


def _first_of_late_rolls(match: Match, opener: int | None, seconds: int) -> int | None:
    """A roll, its tie and its reroll follow each other closely, and a turn would begin with the first."""
    first = None
    for index in _this_turn(match, opener):
        entry = match.entries[index]
        if entry.shows_action or (entry.is_play and seconds - entry.seconds >= _LATELY_SECONDS):
            break
        if isinstance(entry.headline, ev.InitiativeRolled | ev.Rerolled):
            first, seconds = index, entry.seconds
    return first


def _this_turn(match: Match, opener: int | None) -> Iterator[int]:
    """The entries after the one that began it, the latest first."""
    return reversed(range(0 if opener is None else opener + 1, match.cursor))
