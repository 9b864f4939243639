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

_LATELY_SECONDS = 120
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
    opener = opener_of(match, match.state.turn.number)
    if opener is not None and seconds - _begun_at(match, opener) < _LATELY_SECONDS:
        return TurnDoubt(Doubt.JUST_BEGUN, opener)
    if (roll := _first_of_late_rolls(match, opener, seconds)) is not None:
        return TurnDoubt(Doubt.ROLLED, roll)
    behind = mending.where_turn_fell_behind(match)
    return None if behind is None else TurnDoubt(Doubt.BEHIND, behind)


def doubt_about_reroll(match: Match, reroll: Command, seconds: int) -> TurnDoubt | None:
    """A reroll may begin a turn by itself. That matters where a turn pays points or clears ticks."""
    step, doubt = match.try_out(reroll, None, seconds), doubt_about_next_turn(match, seconds)
    begins_turn = isinstance(step, Step) and step.entry.find(ev.TurnBegan) is not None
    matters = match.ruleset.turn.changes_pools or match.setup.activations
    return doubt if begins_turn and matters and doubt and doubt.kind is Doubt.JUST_BEGUN else None


def would_leave_turn_empty(match: Match, before: int | None, seconds: int) -> bool:
    """Whether to begin the next turn there would leave this one under two minutes, with nobody acting."""
    opener = opener_of(match, match.state.turn.number)
    entries = match.entries[opener or 0 : match.cursor if before is None else before]
    ends_at = seconds if before is None else match.entries[before].seconds
    is_short = ends_at - (0 if opener is None else _begun_at(match, opener)) < _LATELY_SECONDS
    return is_short and not any(entry.shows_action for entry in entries)


def turn_left_by(match: Match, mend: ev.Mended) -> int | None:
    """If that mend removed or changed the play that opened a turn, the entry in which that turn begins."""
    if mend.kind not in (ev.Mend.REMOVED, ev.Mend.CHANGED):
        return None
    paid_for_it = match.entries[mend.index - 1].find(ev.Mended) if mend.index else None
    index = paid_for_it.index if paid_for_it and paid_for_it.for_next else mend.index
    entry = match.entries[index]
    was_begun = index != mend.index or not mend.edit.gained(ev.TurnBegan)
    return index if was_begun and entry.opens_turn else None


def places_that_pay(match: Match, command: Command, seconds: int) -> Iterator[tuple[int, int]]:
    """Where a forgotten turn would pay for the command: how many plays back that is, and the entry.

    The first is 1, at the log's end: the turn began with the command itself.
    """
    if not match.ruleset.turn.changes_pools:
        return
    opener = opener_of(match, match.state.turn.number)
    plays = (index for index in _this_turn(match, opener) if match.entries[index].is_play)
    for back, index in enumerate([match.cursor, *islice(plays, _MOST_LOOKED_BACK)], 1):
        is_set_up = index < match.cursor and isinstance(match.entries[index].headline, ev.SET_UP)
        if not is_set_up and isinstance(begin_turn_for(match, index, command, seconds), Match):
            yield back, index


def where_new_turn_goes(match: Match, command: Command, seconds: int) -> int | None:
    """For a tick's way on, "New turn". If an earlier entry has shown that turn, it begins there."""
    refusal = match.try_out(command, None, seconds)
    has_gone = isinstance(refusal, Refusal) and refusal.code is Code.ALREADY_ACTIVATED
    return mending.where_turn_fell_behind(match) if has_gone else None


def begin_turn_for(match: Match, index: int, command: Command, seconds: int) -> Match | Refusal:
    """Begin a turn before that entry, or at the log's end, and play the command: one undo step."""
    if index < match.cursor:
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


def opener_of(match: Match, turn: int) -> int | None:
    """The entry in which that turn began. The first turn has none."""
    first_state = bisect_left(match.states, turn, hi=match.cursor, key=lambda state: state.turn.number)
    return first_state - 1 if first_state else None


def _begun_at(match: Match, opener: int) -> int:
    """The time of the press that began the turn: that entry's, or that of the mend which put it there."""
    for place, mend in reversed(match.mends_in_force.items()):
        if any(edit.index == opener and edit.gained(ev.TurnBegan) > 0 for edit in mend.edits):
            return match.entries[opener if mend.kind is ev.Mend.TAKEN_BACK else place].seconds
    return match.entries[opener].seconds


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
