"""A match: its entries, and a cursor that undo and redo move along them."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from vptracker.match.adding_up import InvalidLog, add_up
from vptracker.match.entries import Entry, Step, state_met
from vptracker.rules import events as ev
from vptracker.rules.activations import has_lapsed, seconds_to_lapse
from vptracker.rules.apply import apply, apply_all
from vptracker.rules.commands import Command, EndMatch
from vptracker.rules.decide import decide
from vptracker.rules.limits import MAX_ENTRIES, checked, on_the_clock
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.state import State, opening_state
from vptracker.rules.vocabulary import Value


class Match(Value, frozen=True):
    ruleset: Ruleset
    entries: tuple[Entry, ...]
    """The log as it reads at the cursor: an entry that was mended is here as it now stands."""
    states: tuple[State, ...]
    """The opening state, then the state after each entry."""
    cursor: int
    """How many entries are in force; the rest can be redone."""
    mends: tuple[int, ...] = ()
    """The places of the entries that are mends."""
    abandoned: bool = False
    """The players undid this line of play and went another way, so it counts in no record."""
    note: str = ""
    """What the players want to remember of it."""
    identity: str = ""
    """Its copies, forks and abandoned lines share this. It is given at the first entry, since format 4."""
    paused: bool = False
    """Its clock stands still until the next entry."""
    dated_by_hand: bool = False
    """The players have corrected its date, so a new first entry leaves that alone."""

    @classmethod
    def begin(cls, setup: Setup, ruleset: Ruleset) -> "Match":
        """Raises ValueError if either passes a limit of the match file."""
        return cls.replay(checked(setup), checked(ruleset), (), 0)

    @classmethod
    def replay(cls, setup: Setup, ruleset: Ruleset, entries: Sequence[Entry], cursor: int) -> "Match":
        """Add the entries up without asking the rules. Raises InvalidLog, a ValueError."""
        opening = opening_state(setup, keeps_score=ruleset.score_in(setup.mode) is not None)
        return cls(ruleset, tuple(entries), (opening,), cursor)._added_up_to(cursor)

    def _added_up_to(self, wanted: int) -> "Match":
        entries, states, cursor = add_up(self.states[0], self.entries, self.cursor, wanted)
        mends = tuple(place for place, entry in enumerate(entries) if type(entry.events[0]) is ev.Mended)
        return replace(self, entries=tuple(entries), states=tuple(states), cursor=cursor, mends=mends)

    @property
    def state(self) -> State:
        return self.states[self.cursor]

    @property
    def setup(self) -> Setup:
        """As it is now. The players may have changed it since `opening_setup`."""
        return self.state.setup

    @property
    def opening_setup(self) -> Setup:
        return self.states[0].setup

    @property
    def is_played(self) -> bool:
        """Whether anything but its set-up has been entered."""
        return any(entry.is_move for entry in self.entries[: self.cursor])

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.entries)

    @property
    def mends_in_force(self) -> dict[int, ev.Mended]:
        """By their places."""
        places = (place for place in self.mends if place < self.cursor)
        return {place: mend for place in places if (mend := self.entries[place].find(ev.Mended))}

    def mends_taken_back(self, one_more: int | None = None) -> set[int]:
        """Their places. One that is taken back itself takes nothing back."""
        void = set() if one_more is None else {one_more}
        for place, mend in reversed(self.mends_in_force.items()):
            if mend.takes_back is not None and place not in void:
                void.add(mend.takes_back)
        return void

    @property
    def room(self) -> int:
        """How many more entries fit. Each that a mend has edited is in the file twice more."""
        return MAX_ENTRIES - self.cursor - sum(2 * len(mend.edits) for mend in self.mends_in_force.values())

    @property
    def first_play(self) -> int:
        """The place of the first entry after any corrections of the mode, which stand at the very start."""
        for index, entry in enumerate(self.entries):
            event = entry.headline
            event = event.was if isinstance(event, ev.Removed) else event
            if index == self.cursor or not isinstance(event, ev.ModeSet):
                return index
        return self.cursor

    def shares_undo_step(self, index: int) -> bool:
        """Whether that entry and the mend before it, which began a turn to pay for it, are one undo step."""
        if not 0 < index < len(self.entries):
            return False
        before, entry = self.entries[index - 1 : index + 1]
        mend = before.find(ev.Mended)
        return bool(mend and mend.for_next) and entry.is_play and entry.seconds == before.seconds

    def step(self, index: int) -> Step:
        return Step(self.entries[index], self.states[index], self.states[index + 1])

    def steps(self) -> Iterator[Step]:
        """The steps in force, oldest first."""
        return map(self.step, range(self.cursor))

    def latest(self, is_wanted: Callable[[Entry], object]) -> int | None:
        """The place of the latest such entry in force."""
        return next((index for index in reversed(range(self.cursor)) if is_wanted(self.entries[index])), None)

    def last_played_at(self, before: int) -> int:
        """The match clock at the latest play ahead of that place in the log."""
        earlier = (self.entries[index] for index in reversed(range(before)))
        return next((entry.seconds for entry in earlier if entry.is_play), 0)

    def lapses_at(self) -> int | None:
        """The time on the match clock at which the current activation is taken to be over, if it ever is."""
        limit = seconds_to_lapse(self.ruleset, self.state)
        return None if limit is None else self.last_played_at(self.cursor) + limit

    def state_at(self, seconds: int, index: int | None = None) -> State:
        """The state that a command would meet at that time, at the cursor or ahead of another entry."""
        index = self.cursor if index is None else index
        state = state_met(self.entries, self.states, index, seconds)
        lapsed = has_lapsed(self.ruleset, state, seconds - self.last_played_at(index))
        return apply(state, ev.ActivationLapsed()) if lapsed else state

    def try_out(
        self, command: Command, way: Way | None = None, seconds: int = 0, index: int | None = None
    ) -> Step | Refusal:
        """What the command would do now, or would have done in the place of that entry."""
        if index is None and self.room <= 0 and not isinstance(command, EndMatch):
            return Refusal(Code.LOG_FULL, MAX_ENTRIES)
        index = self.cursor if index is None else index
        state, seconds = self.states[index], on_the_clock(seconds)
        try:
            command = checked(command)
        except ValueError:
            return Refusal(Code.NOT_APPLICABLE)
        met = state_met(self.entries, self.states, index, seconds)
        outcome = decide(self.ruleset, met, command, way, seconds - self.last_played_at(index))
        if isinstance(outcome, Refusal):
            return outcome
        return Step(Entry(outcome, seconds), state, apply_all(state, outcome))

    def perform(self, command: Command, way: Way | None = None, seconds: int = 0) -> "Match | Refusal":
        step = self.try_out(command, way, seconds)
        return step if isinstance(step, Refusal) else self.adding(step)

    def adding(self, step: Step) -> "Match":
        """With that step as its latest. Any that were undone are dropped."""
        kept = self.cursor
        # Joining copies each long tuple once, where unpacking would copy it twice.
        entries, states = self.entries[:kept] + (step.entry,), self.states[: kept + 1] + (step.after,)  # noqa: RUF005
        mends = tuple(place for place in self.mends if place < kept)
        if step.entry.find(ev.Mended):
            mends += (kept,)
        return replace(
            self, entries=entries, states=states, cursor=kept + 1, mends=mends, abandoned=False, paused=False
        )

    def go_to(self, cursor: int) -> "Match | Refusal":
        """The match with that many of these entries in force. One inserted comes and goes with its mend."""
        cursor = min(max(cursor, 0), len(self.entries))
        if all((place < cursor) == (place < self.cursor) for place in self.mends):
            return replace(self, cursor=cursor)
        try:
            return self._added_up_to(cursor)
        except InvalidLog:  # Loading adds up only the log in force, so damage inside a mend shows here.
            return Refusal(Code.DAMAGED_MEND)
