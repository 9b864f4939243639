"""One line of a match's log, and what the players entered for it. Saves hold only the events."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta
from msgspec.structs import asdict, replace

from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.activations import LATE_ENTRY_SECONDS
from vptracker.rules.limits import MAX_EVENTS, Seconds
from vptracker.rules.ruleset import Button
from vptracker.rules.spends import is_opening
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side, Value

E = TypeVar("E")

_NOT_PLAY = frozenset({ev.Mended, ev.Removed})
_LEAD_INS = {
    ev.Overridden,
    ev.Shortfall,
    ev.TurnBegan,
    ev.ActivationBegan,
    ev.ActivationResumed,
    ev.Activated,
    ev.ActivationClaimed,
    ev.ActivationLapsed,
    ev.ActivationContinued,
    *ev.TURN_PAYMENTS,
}


_OF_AN_ACTIVATION = ev.CrateOpened | ev.ObjectiveCompleted | ev.SpendMoved

# Each of these events has just its command's fields.
_COMMANDS: dict[type, Callable[..., cmd.Command]] = {
    ev.Adjusted: cmd.Adjust,
    ev.Wounded: cmd.Wound,
    ev.Reinforced: cmd.Reinforce,
    ev.Activated: cmd.Activate,
    ev.Treated: cmd.Treat,
    ev.SpendMoved: cmd.MoveSpendToNewActivation,
    ev.InitiativeRolled: cmd.RollInitiative,
    ev.CrateOpened: cmd.OpenCrate,
    ev.MatchEnded: cmd.EndMatch,
    ev.Joined: cmd.Join,
    ev.StatsSet: cmd.SetStats,
    ev.WoundsTracked: cmd.TrackWounds,
    ev.ActivationsTracked: cmd.TrackActivations,
    ev.TurnLimitSet: cmd.SetTurnLimit,
    ev.NumbersSet: cmd.SetNumbers,
}


class Entry(Value, frozen=True):
    """One command's events: one undo step."""

    events: Annotated[ev.Events, Meta(min_length=1, max_length=MAX_EVENTS)]
    seconds: Seconds = 0
    """The match clock at the time."""

    @property
    def headline(self) -> ev.Event:
        """The event that the players asked for, without those that followed from it."""
        return headline_of(self.events)

    @property
    def changes(self) -> list[ev.PointsChanged]:
        return [event for event in self.events if isinstance(event, ev.PointsChanged)]

    @property
    def is_move(self) -> bool:
        """It is neither a mend nor a change of set-up."""
        return self.is_play and not isinstance(self.headline, ev.SET_UP)

    @property
    def is_play(self) -> bool:
        """False for a mend, and for what is left of a removed entry: neither happened at the table."""
        return type(self.events[-1]) not in _NOT_PLAY

    @property
    def opens_turn(self) -> bool:
        """Whether a turn begins with it, though it is no press of "Next turn"."""
        return self.find(ev.TurnBegan) not in (None, self.headline)

    @property
    def shows_action(self) -> bool:
        """Whether a character acted in it. A spend of the turn's start, such as Overwatch, doesn't count."""
        event = self.headline
        if isinstance(event, ev.Spent):
            return not is_opening(event.spend)
        return isinstance(event, ev.Activated | ev.Wounded | ev.Eliminated)

    def find(self, kind: type[E]) -> E | None:
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None

    def concerns(self, side: Side) -> bool:
        """Whether it changed this side's pool or characters, or the match as a whole."""
        headline, changes = self.headline, self.changes
        if any(change.side is side for change in changes) or self.find(ev.TurnBegan) is not None:
            return True
        if who := ev.character_in(headline):
            return who.side is side
        return not isinstance(headline, ev.PointsChanged | ev.Removed)


class Step(NamedTuple):
    """An entry with the states around it: all that is needed to put it into words."""

    entry: Entry
    before: State
    after: State


def headline_of(events: ev.Events) -> ev.Event:
    for event in events:
        if type(event) not in _LEAD_INS:
            return event
    return next((event for event in reversed(events) if type(event) not in ev.TURN_PAYMENTS), events[-1])


def state_met(entries: Sequence[Entry], states: Sequence[State], index: int, seconds: int) -> State:
    """The state ahead of that entry. It has no interrupted activation, if it is too late to resume that."""
    state = states[index]
    if state.turn.interrupted is None or state.setup.activations:
        return state
    for place in reversed(range(index)):
        entry, is_its_own = entries[place], states[place + 1].turn.interrupted is None
        if seconds - entry.seconds >= LATE_ENTRY_SECONDS and entry.is_play:
            return replace(state, turn=replace(state.turn, interrupted=None))
        if is_its_own and (entry.shows_action or isinstance(entry.headline, _OF_AN_ACTIVATION)):
            break
    return state


def command_of(entry: Entry) -> cmd.Command | None:
    """None for an entry that is no play."""
    if command := _COMMANDS.get(type(event := entry.headline)):
        return command(**asdict(event))
    match event:
        case ev.Spent():
            return cmd.Buy(event.who, event.spend, entry.find(ev.ActivationContinued) is not None)
        case ev.Eliminated():
            return cmd.Wound(event.who) if event.by_wound else cmd.Eliminate(event.who)
        case ev.Rerolled():
            return cmd.Reroll(event.side)
        case ev.ObjectiveCompleted(side, points, objective):
            return cmd.CompleteObjective(side, objective, points + event.score, event.sets_worth)
        case ev.ButtonPressed():
            return cmd.PressButton(event.side, Button(event.label, event.points, event.score))
        case ev.ActivationBegan():
            return cmd.NextActivation()
        case ev.TurnBegan():
            return cmd.NextTurn()
        case ev.ModeSet():
            return cmd.SetMode(event.mode, event.difficulty)
    return None


def play_in(entry: Entry) -> cmd.Command | None:
    """What the players entered or, for a mend, the play that it mended. A mend of the turn is "Next turn"."""
    if (mend := entry.find(ev.Mended)) is None:
        return command_of(entry)
    was, now = command_of(Entry(mend.edit.was)), command_of(Entry(mend.edit.now))
    return cmd.NextTurn() if was == now and mend.edit.gained(ev.TurnBegan) else now or was


def owner_of(entry: Entry) -> Side | None:
    """None for what belongs to both sides, such as a turn or a roll."""
    return cmd.side_of(play) if (play := play_in(entry)) else None
