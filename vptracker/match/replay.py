"""After a mend, plays the later entries again as the players entered them.

A mend plays the log again from this, and never from what an earlier mend made of an entry. So the outcome
depends only on which mends stand, and taking one back is the same as never having made it.
"""

from bisect import bisect_left
from typing import NamedTuple, cast

from msgspec.structs import replace

from vptracker.match.adding_up import put_edits, states_along
from vptracker.match.entries import Entry, Step, command_of, state_met
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.activations import has_lapsed
from vptracker.rules.apply import apply, apply_all
from vptracker.rules.decide import allow, decide
from vptracker.rules.limits import MAX_CHARACTERS
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.spends import Spend
from vptracker.rules.state import State
from vptracker.rules.turns import new_turn
from vptracker.rules.vocabulary import Who

TURNS_GAINED = {ev.Mend.TURN_BEGUN: 1, ev.Mend.TURN_REMOVED: -1}
"""The mends that move a turn's beginning, and leave the play."""


class EnteredPlay(NamedTuple):
    command: cmd.Command | None
    """None leaves the place empty."""
    own_turns: int = 0
    """The turn that it opened, as a roll or a reroll does."""
    late_turns: int = 0
    """A turn that the players put in ahead of it."""
    mends_before: int = 0
    """How many mends had been made when it was entered."""

    @classmethod
    def of(cls, events: ev.Events, mends_before: int = 0) -> "EnteredPlay":
        command = command_of(Entry(events))
        if ev.TurnBegan not in map(type, events):
            return cls(command, 0, 0, mends_before)
        turns = [each for each in events if type(each) is ev.TurnBegan]
        late = turns.count(ev.TurnBegan(late=True))
        return cls(command, max(0, len(turns) - late - isinstance(command, cmd.NextTurn)), late, mends_before)

    def replaced_by(self, command: cmd.Command | None) -> "EnteredPlay":
        """A turn that it opened stays begun. "Next turn" in its place is that same turn."""
        own_turns = 0 if isinstance(command, cmd.NextTurn) else self.own_turns
        return self._replace(command=command, own_turns=own_turns)

    def with_turns(self, more: int) -> "EnteredPlay":
        """With one more turn ahead of it, or one fewer."""
        if self.late_turns + more < 0:
            return self._replace(own_turns=self.own_turns + more)
        return self._replace(late_turns=self.late_turns + more)


class Replay:
    def __init__(self, match: Match, taken_back: int | None = None) -> None:
        """`taken_back` is the place of a mend that is about to be."""
        self._match, self._ruleset, self._mends = match, match.ruleset, match.mends_in_force
        self._versions: dict[int, Match] = {}
        self.plays: dict[int, EnteredPlay] = {}
        """For each place that a mend has edited."""
        void = match.mends_taken_back(taken_back)
        for count, (place, mend) in enumerate(self._mends.items(), 1):
            for edit in mend.edits:
                play = self.at(edit.index, edit.was)
                is_standing = place not in void and mend.takes_back is None
                self.plays[edit.index] = _after_edit(play, mend, edit, count) if is_standing else play

    def at(self, place: int, unmended: ev.Events = ()) -> EnteredPlay:
        events = unmended or self._match.entries[place].events
        return self.plays.get(place) or EnteredPlay.of(events, bisect_left(self._match.mends, place))

    def run(self, first: int, given: ev.Events = ()) -> tuple[list[Entry], list[State]] | Refusal:
        """What was entered has changed from `first` on. `given` are that place's new events."""
        match = self._match
        entries = self._entries = list(match.entries[:first])
        states, last_played = list(match.states[: first + 1]), match.last_played_at(first)
        for place in range(first, match.cursor):
            entry = match.entries[place]
            met, idle = state_met(entries, states, place, entry.seconds), entry.seconds - last_played
            events = given if given and place == first else self._events_at(place, met, idle)
            if isinstance(events, Refusal):
                return events
            if events != entry.events:
                entry = Entry(events, entry.seconds)
            if entry.is_play:
                last_played = entry.seconds
            entries.append(entry)
            states.append(apply_all(states[-1], events))
        return entries, states

    def _events_at(self, place: int, state: State, idle: int) -> ev.Events | Refusal:
        entry = self._match.entries[place]
        if type(entry.events[0]) is ev.Mended:
            return entry.events
        play = self.at(place)
        lead_in, state = turns_before(self._ruleset, state, play, idle)
        command, departed = self._renumbered(place, play, state)
        outcome = self._judge(place, play, command, state, idle) if command else Refusal(Code.NOT_APPLICABLE)
        if not isinstance(outcome, Refusal):
            return lead_in + outcome
        if outcome.code is Code.MATCH_ENDED:  # An end put back in mid-match would drop all the play after it.
            return Refusal(Code.NOT_APPLICABLE)
        return outcome if outcome.code is Code.POOL_FULL else (*lead_in, removal_of(entry, departed))

    def _renumbered(self, place: int, play: EnteredPlay, state: State) -> tuple[cmd.Command | None, str]:
        """Those who joined move along the roster when an earlier joining comes or goes.

        For a character who has left the roster there is no command, but a name.
        """
        command = play.command
        if isinstance(command, cmd.Join):
            number = len(state.setup.teams[command.side].roster) + 1
            return (replace(command, who=Who(command.side, number)) if number <= MAX_CHARACTERS else None), ""
        if isinstance(command, cmd.CharacterCommand) and (joining := self._joining(place, play, command.who)):
            index, name = joining
            joined = self._entries[index].find(ev.Joined)
            if joined and joined.who.side is command.side:
                return replace(command, who=joined.who), ""
            return None, name
        return command, ""

    def _judge(
        self, place: int, play: EnteredPlay, command: cmd.Command, state: State, idle: int
    ) -> ev.Events | Refusal:
        """It happened, so it is allowed if it must be, and its pool is made up if that falls short."""
        if isinstance(command, cmd.CompleteObjective) and self._would_pay_otherwise(place, play, state):
            return Refusal(Code.NOT_APPLICABLE)
        outcome = decide(self._ruleset, state, command, None, idle)
        if not isinstance(outcome, Refusal):
            return outcome
        # Where the way on is a new turn, the play has already had any that it began.
        if Way.PROCEED in outcome.ways and not cmd.proceeds_to_new_turn(command, outcome):
            way = self._way(place, play, outcome.code)
            if way in outcome.ways:
                return decide(self._ruleset, state, command, way, idle)
        # A turn's first roll happened, even if that turn has since been taken away. A second has lost its
        # meaning with the tie or the paid reroll that called for it.
        if outcome.code is Code.INITIATIVE_SETTLED and _is_first_roll(self._step_then(place, play)):
            afresh = decide(self._ruleset, replace(state, turn=replace(state.turn, initiative=None)), command)
            return afresh if isinstance(afresh, Refusal) else (ev.Overridden((outcome.code,)), *afresh)
        outcome = allow(self._ruleset, state, command, idle)
        side = cmd.side_of(command)
        if side and isinstance(outcome, Refusal) and outcome.code is Code.NOT_ENOUGH_POINTS:
            shortfall = ev.Shortfall(side, outcome.amount - state.points(side))
            outcome = self._judge(place, play, command, apply(state, shortfall), idle)
            return outcome if isinstance(outcome, Refusal) else (shortfall, *outcome)
        return outcome

    def _would_pay_otherwise(self, place: int, play: EnteredPlay, state: State) -> bool:
        """A score never turns into points, nor the reverse. One that an earlier release turned stays so."""
        stands_so = (
            self._match.entries[place].is_play and self._match.states[place].keeps_score == state.keeps_score
        )
        return not stands_so and self._step_then(place, play).before.keeps_score != state.keeps_score

    def _way(self, place: int, play: EnteredPlay, code: Code) -> Way | None:
        """The way on that the players took when they entered it, if it answers that. Raises InvalidLog."""
        then = self._as_it_read(play.mends_before, place)
        side = play.command and cmd.side_of(play.command)
        if code is Code.PRIMARY_HALF_BOUGHT and side and not then.states[place].sides[side].open_halves:
            return None  # They may have said "New activation", but never "Another objective".
        return _way_of(then, place)

    def _step_then(self, place: int, play: EnteredPlay) -> Step:
        """As it was when the players entered it. Raises InvalidLog."""
        return self._as_it_read(play.mends_before, place).step(place)

    def _joining(self, place: int, play: EnteredPlay, who: Who) -> tuple[int, str] | None:
        """Where the character that they meant joined the match, and its name. Raises InvalidLog."""
        if self._match.opening_setup.has(who):
            return None
        then = self._as_it_read(play.mends_before, place)
        for index in range(place):
            if (joined := then.entries[index].find(ev.Joined)) and joined.who == who:
                return index, joined.character.name
        return None

    def _as_it_read(self, mends_before: int, place: int) -> Match:
        """The match with only that many mends made, as far as that place needs it."""
        match, later = self._match, list(self._mends.values())[mends_before:]
        first = min((edit.index for mend in later for edit in mend.edits), default=match.cursor)
        if place < first:
            return match
        if mends_before not in self._versions:
            log = list(match.entries)
            for mend in reversed(later):
                put_edits(log, mend, is_made=False)
            del log[match.mends[mends_before] :]
            states = (*match.states[:first], *states_along(match.states[first], log[first:]))
            self._versions[mends_before] = replace(match, entries=tuple(log), states=states, cursor=len(log))
        return self._versions[mends_before]


def _after_edit(play: EnteredPlay, mend: ev.Mended, edit: ev.Edit, count: int) -> EnteredPlay:
    was, now = EnteredPlay.of(edit.was), EnteredPlay.of(edit.now)
    play = play._replace(
        own_turns=max(0, play.own_turns + now.own_turns - was.own_turns),
        late_turns=max(0, play.late_turns + now.late_turns - was.late_turns),
    )
    is_on_purpose = edit.index == mend.index and mend.kind not in TURNS_GAINED
    # A change goes with the entry that it changed, if the insertion of that is taken back.
    if not is_on_purpose or (was.command and not play.command):
        return play
    return play.replaced_by(now.command)._replace(mends_before=count)


def turns_before(ruleset: Ruleset, state: State, play: EnteredPlay, idle: int) -> tuple[ev.Events, State]:
    """The turns that the play had begun, and the state to judge it in, where it begins no other."""
    turns = (True,) * play.late_turns + (False,) * play.own_turns
    lead_in: ev.Events = (ev.ActivationLapsed(),) if turns and has_lapsed(ruleset, state, idle) else ()
    for is_late in turns:
        turn = new_turn(ruleset, state, is_late)
        lead_in, state = lead_in + turn, apply_all(state, turn)
    return lead_in, held_in_turn(state) if play.command and cmd.comes_first_in_turn(play.command) else state


def held_in_turn(state: State) -> State:
    """The state, such that a roll or a reroll opens no new turn by itself."""
    return replace(state, turn=replace(state.turn, past_opening=False))


def _is_first_roll(step: Step) -> bool:
    return step.entry.find(ev.TurnBegan) is not None or not step.before.turn.initiative


def _way_of(match: Match, index: int) -> Way | None:
    """The way on that the players took at that entry, if it was refused at first."""
    entry = match.entries[index]
    before = state_met(match.entries, match.states, index, entry.seconds)
    if entry.find(ev.Overridden):
        return Way.OVERRIDE
    if (spent := entry.find(ev.Spent)) and spent.spend is Spend.SKILL_PRIMARY and not spent.opens_half:
        return Way.AGAIN
    command, idle = command_of(entry), entry.seconds - match.last_played_at(index)
    if entry.find(ev.TurnBegan):
        before = apply_all(before, new_turn(match.ruleset, before))
    # "New activation" leaves the same events as one that began by itself, so only the rules can tell.
    refused = command and isinstance(decide(match.ruleset, before, command, None, idle), Refusal)
    return Way.PROCEED if refused else None


def removal_of(entry: Entry, name: str = "") -> ev.Removed:
    return entry.find(ev.Removed) or ev.Removed(cast(ev.PlayEvent, entry.headline), name)
