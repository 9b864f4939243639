"""A match: its entries, and a cursor that undo and redo move along them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from vptracker.rules import events as ev
from vptracker.rules.bookkeeping import apply_all
from vptracker.rules.commands import Command
from vptracker.rules.decide import decide
from vptracker.rules.limits import MAX_ENTRIES, Seconds
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.state import State, opening_state
from vptracker.rules.words import Side, Value

E = TypeVar("E")

_MAX_EVENTS = 8  # No command causes more than four.
_LEAD_INS = (ev.Overridden, ev.TurnBegan, ev.ActivationBegan, ev.ActivationClaimed)


class Entry(Value, frozen=True):
    """One command's events: one undo step."""

    events: Annotated[ev.Events, Meta(min_length=1, max_length=_MAX_EVENTS)]
    seconds: Seconds = 0
    """The match clock at the time."""

    @property
    def headline(self) -> ev.Event:
        """The event that the players asked for, without those that followed from it."""
        return next((event for event in self.events if not isinstance(event, _LEAD_INS)), self.events[-1])

    def find(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    def concerns(self, side: Side) -> bool:
        """Whether it changed this side's pool or characters, or the match as a whole."""
        headline = self.headline
        if (change := self.find(ev.PointsChanged)) and change.side is side:
            return True
        if isinstance(headline, ev.Wounded | ev.Eliminated | ev.Reinforced | ev.SpendMoved):
            return headline.who.side is side
        return change is None


class Step(NamedTuple):
    """An entry with the states around it: all that is needed to put it into words."""

    entry: Entry
    before: State
    after: State


class Match(Value, frozen=True):
    ruleset: Ruleset
    entries: tuple[Entry, ...]
    states: tuple[State, ...]
    """The opening state, then the state after each entry."""
    cursor: int
    """How many entries are in force; the rest can be redone."""

    @classmethod
    def begin(cls, setup: Setup, ruleset: Ruleset) -> "Match":
        return cls.replay(setup, ruleset, (), 0)

    @classmethod
    def replay(cls, setup: Setup, ruleset: Ruleset, entries: Sequence[Entry], cursor: int) -> "Match":
        states = [opening_state(setup)]
        for entry in entries:
            states.append(apply_all(states[-1], entry.events))
        return cls(ruleset, tuple(entries), tuple(states), cursor)

    @property
    def state(self) -> State:
        return self.states[self.cursor]

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.entries)

    def step(self, index: int) -> Step:
        return Step(self.entries[index], self.states[index], self.states[index + 1])

    def steps(self) -> Iterator[Step]:
        """The steps in force, oldest first."""
        return map(self.step, range(self.cursor))

    def try_out(self, command: Command, way: Way | None = None, seconds: int = 0) -> Step | Refusal:
        if self.cursor >= MAX_ENTRIES:
            return Refusal(Code.LOG_FULL, MAX_ENTRIES)
        outcome = decide(self.ruleset, self.state, command, way)
        if isinstance(outcome, Refusal):
            return outcome
        return Step(Entry(outcome, seconds), self.state, apply_all(self.state, outcome))

    def perform(self, command: Command, way: Way | None = None, seconds: int = 0) -> "Match | Refusal":
        step = self.try_out(command, way, seconds)
        if isinstance(step, Refusal):
            return step
        kept = self.cursor
        return Match(
            self.ruleset, (*self.entries[:kept], step.entry), (*self.states[: kept + 1], step.after), kept + 1
        )

    def at(self, cursor: int) -> "Match":
        return replace(self, cursor=min(max(cursor, 0), len(self.entries)))
