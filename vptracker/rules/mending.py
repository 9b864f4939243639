"""Mending the record: any entry can be removed or changed, and the later ones are played again.

A mend edits entries in place, so each keeps its number, and adds one entry that holds what it edited. Undo
and loading swap those edits in and out, and never ask the rules.
"""

from typing import NamedTuple, cast

from msgspec.structs import replace

from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.bookkeeping import apply_all
from vptracker.rules.decide import allow, decide
from vptracker.rules.entries import Entry, Step
from vptracker.rules.limits import MAX_CHARACTERS, MAX_ENTRIES, on_the_clock
from vptracker.rules.match import Match
from vptracker.rules.recall import command_of, way_of
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.ruling import pool_objections
from vptracker.rules.state import State
from vptracker.rules.turns import new_turn
from vptracker.rules.words import Both, Side, Who

_LATE_TURN = ev.TurnBegan(late=True)
_CHECK_EVERY = 16  # Seeing whether a mend has worn off costs half as much as playing an entry again.


class _Play(NamedTuple):
    """What to play in an entry's place. No command leaves the place empty."""

    command: cmd.Command | None
    way: Way | None = None
    opens_turn: bool = False


def remove(match: Match, index: int, seconds: int = 0) -> Match | Refusal:
    """Take an entry out. Removing a mend puts back the entries that it edited."""
    if not can_remove(match, index):
        return Refusal(Code.NOT_APPLICABLE)
    if mend := match.entries[index].find(ev.Mended):
        return _replay(match, ev.Mend.TAKEN_BACK, mend.index, _before_mend(match, index, mend), seconds)
    play = _Play(None, None, _opens_turn(match.entries[index]))
    return _replay(match, ev.Mend.REMOVED, index, {index: play}, seconds)


def change(
    match: Match, index: int, command: cmd.Command, way: Way | None = None, seconds: int = 0
) -> Match | Refusal:
    """Put a command in an entry's place. It is judged as it would have been then."""
    if entry_to_change(match, index) != index:
        return Refusal(Code.NOT_APPLICABLE)
    step = preview(match, index, command, way)
    if isinstance(step, Refusal):
        return step
    play = _Play(command_of(step.entry), way, _opens_turn(match.entries[index]))
    return _replay(match, ev.Mend.CHANGED, index, {index: play}, seconds)


def catch_up_turn(match: Match, seconds: int = 0) -> Match | Refusal:
    """Begin a turn just before the spend which showed that the turn number is behind."""
    if not match.state.turn.behind:
        return Refusal(Code.NOT_APPLICABLE)
    index = next(each for each in reversed(range(match.cursor)) if not match.states[each].turn.behind)
    plays = {}
    if match.entries[index].find(ev.SpendMoved):  # The new turn makes that a new activation anyway.
        plays[index] = _Play(None)
        index = next((each for each in reversed(range(index)) if match.entries[each].find(ev.Spent)), index)
    plays[index] = _as_entered(match, index)._replace(opens_turn=True)
    return _replay(match, ev.Mend.TURN_BEGUN, index, plays, seconds)


def can_remove(match: Match, index: int) -> bool:
    return 0 <= index < match.cursor and not match.entries[index].find(ev.Removed)


def entry_to_change(match: Match, index: int) -> int | None:
    """That entry, or for a mend the one that it mended. None if it is not in force."""
    if not 0 <= index < match.cursor:
        return None
    mend = match.entries[index].find(ev.Mended)
    return mend.index if mend else index


def state_then(match: Match, index: int) -> State:
    """The state that a replacement for this entry would meet."""
    entry, state = match.entries[index], match.states[index]
    if _opens_turn(entry):
        return apply_all(state, new_turn(match.ruleset, state))
    return match.state_at(entry.seconds, index)


def preview(match: Match, index: int, command: cmd.Command, way: Way | None = None) -> Step | Refusal:
    """What the command would have done in that entry's place, whatever became of the later ones."""
    if isinstance(command, cmd.EndMatch) and any(
        each.is_play for each in match.entries[index + 1 : match.cursor]
    ):
        return Refusal(Code.NOT_APPLICABLE)
    if _opens_turn(match.entries[index]):
        return Match(match.ruleset, (), (state_then(match, index),), 0).try_out(command, way)
    return match.try_out_at(index, command, way, match.entries[index].seconds)


def _opens_turn(entry: Entry) -> bool:
    return _LATE_TURN in entry.events


def _as_entered(match: Match, index: int) -> _Play:
    entry = match.entries[index]
    return _Play(command_of(entry), way_of(match, index), _opens_turn(entry))


def _before_mend(match: Match, index: int, mend: ev.Mended) -> dict[int, _Play]:
    """What the entries that it edited were, but for those that the players have mended on purpose since."""
    earlier, plays = match.at(index), {}
    later = match.mends_in_force[match.mends.index(index) + 1 :]
    settled = {each.index for each in later if each.kind is not ev.Mend.TURN_BEGUN} - {mend.index}
    for edit in mend.edits:
        if edit.index not in settled:
            play = _as_entered(earlier, edit.index)
            if play.opens_turn == (_LATE_TURN in edit.now):  # Any turn begun there is another mend's.
                play = play._replace(opens_turn=_opens_turn(match.entries[edit.index]))
            plays[edit.index] = play
    return plays


def _replay(
    match: Match, kind: ev.Mend, index: int, plays: dict[int, _Play], seconds: int
) -> Match | Refusal:
    """Play the log again from the first of these places, with these plays in them."""
    first, last = min(plays), max(plays)
    entries, states = list(match.entries[:first]), list(match.states[: first + 1])
    edits, last_played = [], match.last_played_at(first)
    # Those who joined move up or down the roster when an earlier joining comes or goes.
    renumbered: dict[Who, Who | None] = {}
    is_in_step = False  # Once the mend has worn off, the later entries would come out as they are.
    for place in range(first, match.cursor):
        entry, state = match.entries[place], states[-1]
        is_judged = entry.is_play or _opens_turn(entry)  # A removed entry may still begin a turn, which pays.
        if place in plays or (is_judged and not (is_in_step and _can_pay(state, entry))):
            idle = entry.seconds - last_played
            events = _play_again(match, place, plays.get(place), state, idle, renumbered)
            if isinstance(events, Refusal):
                return events
            if isinstance(was := entry.events[-1], ev.Joined):
                joins = isinstance(now := events[-1], ev.Joined) and now.who.side is was.who.side
                renumbered[was.who] = ev.character_in(now) if joins else None
            if events != entry.events or place == index:
                edits.append(ev.Edit(place, cast(ev.LineEvents, entry.events), cast(ev.LineEvents, events)))
                entry = Entry(events, entry.seconds)
        if entry.is_play:
            last_played = entry.seconds
        entries.append(entry)
        states.append(apply_all(state, entry.events))
        if not (is_in_step or renumbered) and place > last and place % _CHECK_EVERY == 0 and entry.is_play:
            is_in_step = _is_judged_alike(match.ruleset, states[-1], match.states[place + 1])
    if match.room < 1 + 2 * len(edits):
        return Refusal(Code.LOG_FULL, MAX_ENTRIES)
    record = Entry((ev.Mended(kind, index, tuple(edits)),), on_the_clock(seconds))
    mends = (*(place for place in match.mends if place < match.cursor), match.cursor)
    return match.continued((*entries, record), (*states, states[-1]), mends)


def _is_judged_alike(ruleset: Ruleset, one: State, other: State) -> bool:
    """Whether they differ in no more than the pools and the turn's number, as long as no rule reads those."""
    if ruleset.turn.changes_pools:
        return one == other
    sides = Both(*(replace(one.sides[side], points=other.points(side)) for side in Side))
    return replace(one, sides=sides, turn=replace(one.turn, number=other.turn.number)) == other


def _can_pay(state: State, entry: Entry) -> bool:
    return not any(pool_objections(state, change) for change in entry.changes)


def _play_again(
    match: Match, place: int, play: _Play | None, state: State, idle: int, renumbered: dict[Who, Who | None]
) -> ev.Events | Refusal:
    """The events that an entry now has. Without a `play`, it is played as the players entered it."""
    entry, lead_in, departed = match.entries[place], ev.Events(), ""
    command = play.command if play else command_of(entry)
    if isinstance(command, cmd.Join):
        number = len(state.setup.teams[command.side].roster) + 1
        command = replace(command, who=Who(command.side, number)) if number <= MAX_CHARACTERS else None
    elif renumbered and not play and isinstance(command, cmd.CharacterCommand):
        who = renumbered.get(command.who, command.who)
        departed = "" if who else match.states[place].setup.character(command.who).name
        command = replace(command, who=who) if who else None
    if play.opens_turn if play else _opens_turn(entry):
        lead_in = new_turn(match.ruleset, state, late=True)
        state = apply_all(state, lead_in)
    if command is None:
        return (*lead_in, _removal_of(entry, departed))
    outcome = decide(match.ruleset, state, command, None, idle)
    if isinstance(outcome, Refusal):
        way = play.way if play else way_of(match, place)
        if isinstance(command, cmd.RollInitiative) and match.states[place].turn.initiative is None:
            way = Way.PROCEED  # It was a turn's first roll, so it still opens one.
        if way in outcome.ways:
            outcome = decide(match.ruleset, state, command, way, idle)
        else:
            outcome = allow(match.ruleset, state, command, idle)
    if not isinstance(outcome, Refusal):
        return (*lead_in, *outcome)
    if outcome.code is Code.NOT_ENOUGH_POINTS:
        return Refusal(Code.ENTRY_UNPAID, place + 1)
    if outcome.code is Code.MATCH_ENDED:  # An end put back in mid-match would drop all the play after it.
        return Refusal(Code.NOT_APPLICABLE)
    return outcome if outcome.code is Code.POOL_FULL else (*lead_in, _removal_of(entry))


def _removal_of(entry: Entry, name: str = "") -> ev.Removed:
    return entry.find(ev.Removed) or ev.Removed(cast(ev.PlayEvent, entry.headline), name)
