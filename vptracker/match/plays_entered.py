"""What the players have entered in each place of the log, by playing it or by mending it.

A mend plays the log again from this, and never from what an earlier mend made of an entry. So the outcome
depends only on which mends stand, and taking one back is the same as never having made it.
"""

from bisect import bisect_left
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.match.commands_entered import command_of, way_of
from vptracker.match.entries import Entry, Step
from vptracker.match.match import Match
from vptracker.match.mend_swaps import put_edits
from vptracker.match.validation import states_along
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.refusals import Code, Way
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


class Entered:
    def __init__(self, match: Match, taken_back: int | None = None) -> None:
        """`taken_back` is the place of a mend that is about to be."""
        self._match, self._mends = match, match.mends_in_force
        self._versions: dict[int, Match] = {}
        self.plays: dict[int, EnteredPlay] = {}
        """For each place that a mend has edited."""
        void = match.mends_taken_back(taken_back)
        for count, (place, mend) in enumerate(zip(match.mends, self._mends, strict=False), 1):
            for edit in mend.edits:
                play = self.plays.get(edit.index) or EnteredPlay.of(
                    edit.was, bisect_left(match.mends, edit.index)
                )
                is_standing = place not in void and mend.takes_back is None
                self.plays[edit.index] = _after_edit(play, mend, edit, count) if is_standing else play

    def at(self, place: int) -> EnteredPlay:
        match = self._match
        return self.plays.get(place) or EnteredPlay.of(
            match.entries[place].events, bisect_left(match.mends, place)
        )

    def way(self, place: int, play: EnteredPlay, code: Code) -> Way | None:
        """The way on that the players took when they entered it, if it answers that. Raises InvalidLog."""
        then = self._as_it_read(play.mends_before, place)
        side = play.command and cmd.side_of(play.command)
        if code is Code.PRIMARY_HALF_BOUGHT and side and not then.states[place].sides[side].open_halves:
            return None  # They may have said "New activation", but never "Another objective".
        return way_of(then, place)

    def step_then(self, place: int, play: EnteredPlay) -> Step:
        """As it was when the players entered it. Raises InvalidLog."""
        return self._as_it_read(play.mends_before, place).step(place)

    def joining(self, place: int, play: EnteredPlay, who: Who) -> tuple[int, str] | None:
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
        match, later = self._match, self._mends[mends_before:]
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
