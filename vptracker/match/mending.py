"""Changes, removes or inserts an earlier entry, and keeps track of the one that a device is changing.

A mend edits entries in place, and adds one entry that holds what it edited. Undo and loading swap those edits
in and out, and never ask the rules.

A mend that leaves a later spend unpaid is refused with `entry_unpaid`. With `let_stand` it is made all the
same, and that spend's pool stops at zero.

A mend is made here with any shortfall let stand, so that the caller can show what it would be.
"""

from typing import NamedTuple, cast

from msgspec.structs import replace

from vptracker.match.adding_up import InvalidLog, make_room, time_before
from vptracker.match.entries import Entry, Step, state_met
from vptracker.match.match import Match
from vptracker.match.replay import TURNS_GAINED, EnteredPlay, Replay, held_in_turn, removal_of, turns_before
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.apply import apply_all
from vptracker.rules.limits import MAX_ENTRIES, on_the_clock
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.state import State

_NOT_APPLICABLE = Refusal(Code.NOT_APPLICABLE)


def remove(match: Match, index: int, seconds: int = 0, let_stand: bool = False) -> Match | Refusal:
    """Take an entry out. A turn that it opened stays, unless it is "Next turn". A mend is taken back."""
    if not can_remove(match, index):
        return _NOT_APPLICABLE
    entry = match.entries[index]
    if mend := entry.find(ev.Mended):
        taking_back = ev.Mended(ev.Mend.TAKEN_BACK, mend.index, (), takes_back=index)
        return _make(match, taking_back, seconds, let_stand)
    play = EnteredPlay.of(entry.events).replaced_by(None)
    turn, _state = turns_before(match.ruleset, match.states[index], play, 0)
    return _make(match, ev.Mended(ev.Mend.REMOVED, index, ()), seconds, let_stand, (*turn, removal_of(entry)))


def change(
    match: Match,
    index: int,
    command: cmd.Command,
    way: Way | None = None,
    seconds: int = 0,
    let_stand: bool = False,
) -> Match | Refusal:
    """Put a command in an entry's place. It is judged as it would have been then."""
    step = preview(match, index, command, way) if entry_to_change(match, index) == index else _NOT_APPLICABLE
    if isinstance(step, Refusal):
        return step
    return _make(match, ev.Mended(ev.Mend.CHANGED, index, ()), seconds, let_stand, step.entry.events)


def insert(
    match: Match,
    index: int,
    command: cmd.Command,
    way: Way | None = None,
    seconds: int = 0,
    let_stand: bool = False,
) -> Match | Refusal:
    """Put a forgotten command in ahead of that entry. It is judged as it would have been then."""
    step = preview_insertion(match, index, command, way)
    if isinstance(step, Refusal):
        return step
    log = list(match.entries[: match.cursor])
    make_room(log, index, (removal_of(step.entry),), len(log))
    states = (*match.states[: index + 1], *match.states[index : match.cursor + 1])
    mends = tuple(place + (place >= index) for place in match.mends_in_force)
    roomy = replace(match, entries=tuple(log), states=states, cursor=len(log), mends=mends)
    return _make(roomy, ev.Mended(ev.Mend.INSERTED, index, ()), seconds, let_stand, step.entry.events)


def catch_up_turn(match: Match, seconds: int = 0, let_stand: bool = False) -> Match | Refusal:
    """Begin a turn just before the spend which showed that the turn number is behind."""
    index = where_turn_fell_behind(match)
    return _NOT_APPLICABLE if index is None else begin_turn(match, index, seconds, let_stand)


def where_turn_fell_behind(match: Match) -> int | None:
    if not match.state.turn.behind:
        return None
    index = next(each for each in reversed(range(match.cursor)) if not match.states[each].turn.behind)
    if match.entries[index].find(ev.SpendMoved):  # The new turn makes that a new activation anyway.
        return next((each for each in reversed(range(index)) if match.entries[each].find(ev.Spent)), index)
    return index


def begin_turn(
    match: Match, index: int, seconds: int = 0, let_stand: bool = False, for_next: bool = False
) -> Match | Refusal:
    """Begin a turn just before that entry. With `for_next`, it is one undo step with the next play."""
    if not (0 <= index < match.cursor and match.entries[index].is_play):
        return _NOT_APPLICABLE
    return _make(match, ev.Mended(ev.Mend.TURN_BEGUN, index, (), for_next=for_next), seconds, let_stand)


def remove_turn(match: Match, index: int, seconds: int = 0, let_stand: bool = False) -> Match | Refusal:
    """Take out the turn that begins in that entry, with its income or refill. The plays stay."""
    if not 0 <= index < match.cursor or match.entries[index].find(ev.TurnBegan) is None:
        return _NOT_APPLICABLE
    play = EnteredPlay.of(match.entries[index].events)
    if not (play.own_turns or play.late_turns):  # The entry is "Next turn", and nothing else.
        return remove(match, index, seconds, let_stand)
    return _make(match, ev.Mended(ev.Mend.TURN_REMOVED, index, ()), seconds, let_stand)


def correct_mode(
    match: Match, command: cmd.SetMode, seconds: int = 0, let_stand: bool = False
) -> Match | Refusal:
    """Play the match again as if it had begun with that mode and difficulty."""
    if match.first_play == match.cursor:
        return match.perform(command, None, seconds)
    return insert(match, match.first_play, command, None, seconds, let_stand)


def can_remove(match: Match, index: int) -> bool:
    if not 0 <= index < match.cursor or index in match.mends_taken_back():
        return False
    return not match.entries[index].find(ev.Removed)


def entry_to_change(match: Match, index: int) -> int | None:
    """That entry, or for a mend the one that it mended. None if it is not in force."""
    if not 0 <= index < match.cursor:
        return None
    mend = match.entries[index].find(ev.Mended)
    return mend.index if mend else index


def state_then(match: Match, index: int) -> State:
    """The state that a replacement for this entry would meet."""
    entry, play = match.entries[index], EnteredPlay.of(match.entries[index].events)
    state = match.state_at(entry.seconds, index)
    return held_in_turn(turns_before(match.ruleset, state, play, 0)[1])


def state_before(match: Match, index: int) -> State:
    """The state that an entry inserted ahead of this one would meet."""
    return match.state_at(time_before(match.entries, index), index)


def preview(match: Match, index: int, command: cmd.Command, way: Way | None = None) -> Step | Refusal:
    """What the command would have done in that entry's place, whatever became of the later ones."""
    if _would_end_early(match, index + 1, command):
        return _NOT_APPLICABLE
    return _in_place_of(match, index, command, way, match.entries[index].seconds)


def _in_place_of(
    match: Match, index: int, command: cmd.Command, way: Way | None, seconds: int
) -> Step | Refusal:
    entry, before = match.entries[index], match.states[index]
    idle = seconds - match.last_played_at(index)
    met = state_met(match.entries, match.states, index, seconds)
    lead_in, state = turns_before(match.ruleset, met, EnteredPlay.of(entry.events).replaced_by(command), idle)
    step = Match(match.ruleset, (), (state,), 0).try_out(command, way, idle)
    if isinstance(step, Refusal):
        return step
    events = lead_in + step.entry.events
    return Step(Entry(events, seconds), before, apply_all(before, events))


def preview_insertion(
    match: Match, index: int, command: cmd.Command, way: Way | None = None
) -> Step | Refusal:
    """What the command would have done ahead of that entry, whatever became of the later ones."""
    if not 0 <= index < match.cursor or _would_end_early(match, index, command):
        return _NOT_APPLICABLE
    seconds = time_before(match.entries, index)
    if _takes_over_turn(match.entries[index], command):
        return _in_place_of(match, index, command, way, seconds)
    return match.try_out(command, way, seconds, index)


def _takes_over_turn(following: Entry, command: cmd.Command | None) -> bool:
    """A roll that is put in before the reroll which opened a turn belongs to that turn, and now opens it."""
    play = EnteredPlay.of(following.events)
    return bool(command and cmd.comes_first_in_turn(command) and play.own_turns and not play.late_turns)


def _would_end_early(match: Match, rest: int, command: cmd.Command) -> bool:
    later = match.entries[rest : match.cursor]
    return isinstance(command, cmd.EndMatch) and any(each.is_play for each in later)


def _make(
    match: Match, mend: ev.Mended, seconds: int, let_stand: bool, given: ev.Events = ()
) -> Match | Refusal:
    """`mend` has no edits yet. `given` are its own entry's new events, where they are known."""
    replay, places = Replay(match, mend.takes_back), [mend.index]
    if mend.kind in TURNS_GAINED:
        replay.plays[mend.index] = replay.at(mend.index).with_turns(TURNS_GAINED[mend.kind])
    elif mend.kind is ev.Mend.INSERTED and _takes_over_turn(
        match.entries[mend.index + 1], EnteredPlay.of(given).command
    ):
        replay.plays[mend.index + 1] = replay.at(mend.index + 1)._replace(own_turns=0)
    elif mend.kind is ev.Mend.TAKEN_BACK:
        places += [place for place, play in Replay(match).plays.items() if play != replay.plays[place]]
    try:
        replayed = replay.run(min(places), given)
    except InvalidLog:
        return Refusal(Code.DAMAGED_MEND)
    if isinstance(replayed, Refusal):
        return replayed
    entries, states = replayed
    edits = tuple(
        ev.Edit(place, cast(ev.LineEvents, was.events), cast(ev.LineEvents, now.events))
        for place, (was, now) in enumerate(zip(match.entries, entries, strict=False))
        if was is not now or place == mend.index
    )
    mend = replace(mend, edits=edits)
    if mend.unpaid and not let_stand:
        return Refusal(Code.ENTRY_UNPAID, mend.first_unpaid_number)
    if match.room < 1 + 2 * len(edits):
        return Refusal(Code.LOG_FULL, MAX_ENTRIES)
    line = Step(Entry((mend,), on_the_clock(seconds)), states[-1], states[-1])
    mended = replace(match, entries=tuple(entries), states=tuple(states)).adding(line)
    # To mend an abandoned line is not to play on in it.
    return replace(mended, abandoned=match.abandoned)


class PendingMend(NamedTuple):
    """Where in the log's past the next command will go."""

    entry: int
    is_insertion: bool = False
    """It goes in ahead of that entry, and replaces nothing."""

    @classmethod
    def at(cls, match: Match, index: int, is_insertion: bool) -> "PendingMend | None":
        """None if that entry is not in force."""
        if (entry := entry_to_change(match, index)) is None:
            return None
        if not is_insertion:
            return cls(entry)
        return cls(max(index, match.first_play), True) if match.first_play < match.cursor else None


def play_at(
    match: Match, pending: PendingMend | None, command: cmd.Command, way: Way | None, seconds: int
) -> Match | Refusal:
    if pending is None:
        return match.perform(command, way, seconds)
    mend = insert if pending.is_insertion else change
    return mend(match, pending.entry, command, way, seconds, let_stand=True)


def play_instead(match: Match, command: cmd.Command, way: Way | None, seconds: int) -> Match | Refusal:
    """Take the latest entry back, and play this where that went."""
    earlier = match.go_to(match.cursor - 1)
    if isinstance(earlier, Refusal):
        return earlier
    mend = match.entries[match.cursor - 1].find(ev.Mended) if match.can_undo else None
    pending = PendingMend(mend.index, mend.kind is ev.Mend.INSERTED) if mend else None
    return play_at(earlier, pending, command, way, seconds)
