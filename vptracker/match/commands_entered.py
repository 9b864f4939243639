"""Works out from an entry's events what the players entered. Saves hold only the events."""

from collections.abc import Callable

from msgspec.structs import astuple

from vptracker.match.entries import Entry, state_met
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.apply import apply_all
from vptracker.rules.decide import decide
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.ruleset import Button
from vptracker.rules.turns import new_turn
from vptracker.rules.vocabulary import Side, Spend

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


def command_of(entry: Entry) -> cmd.Command | None:
    """None for an entry that is no play."""
    if command := _COMMANDS.get(type(event := entry.headline)):
        return command(*astuple(event))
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


def way_of(match: Match, index: int) -> Way | None:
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
