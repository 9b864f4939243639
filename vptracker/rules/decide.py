"""The one entry point to the rules."""

from typing import assert_never

from msgspec.structs import replace

from vptracker.rules import casualties, earning, flow, initiative, spending
from vptracker.rules import commands as cmd
from vptracker.rules.bookkeeping import apply
from vptracker.rules.events import ActivationBegan, Events, MatchEnded, Overridden, Spent, TurnBegan
from vptracker.rules.refusals import NEVER_WAIVED, Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.ruling import Ruling
from vptracker.rules.state import State


def decide(ruleset: Ruleset, state: State, command: cmd.Command, way: Way | None = None) -> Events | Refusal:
    """The events a command causes, or why it is refused. `way` takes one of that refusal's ways on."""
    if state.result:
        return Refusal(Code.MATCH_ENDED)
    ruling = _rule_on(ruleset, state, command)
    if not ruling.objections:
        return ruling.events
    ways = _ways_on(ruleset, state, command, ruling)
    if way in ways:
        return ways[way]
    return replace(ruling.objections[0], ways=tuple(ways))


def _ways_on(ruleset: Ruleset, state: State, command: cmd.Command, ruling: Ruling) -> dict[Way, Events]:
    ways: dict[Way, Events] = {}
    codes = tuple(objection.code for objection in ruling.objections)
    if codes == (Code.PRIMARY_HALF_BOUGHT,):
        ways[Way.PROCEED] = ruling.events
        ways[Way.AGAIN] = tuple(
            replace(event, opens_half=False) if isinstance(event, Spent) else event for event in ruling.events
        )
    elif Code.NOT_ENOUGH_POINTS not in codes and (step := _fresh_start(command)):
        retry = _rule_on(ruleset, apply(state, step), command)
        if not retry.objections:
            ways[Way.PROCEED] = (step, *retry.events)
    if NEVER_WAIVED.isdisjoint(codes):
        ways[Way.OVERRIDE] = (Overridden(codes), *ruling.events)
    return ways


def _fresh_start(command: cmd.Command) -> ActivationBegan | TurnBegan | None:
    """The step that the players may have taken at the table without telling the tracker."""
    match command:
        case cmd.Buy():
            return ActivationBegan()
        case cmd.Reroll() | cmd.RollInitiative():
            return TurnBegan()
    return None


def _rule_on(ruleset: Ruleset, state: State, command: cmd.Command) -> Ruling:
    match command:
        case cmd.Buy():
            return spending.buy(ruleset, state, command)
        case cmd.MoveSpendToNewActivation():
            return flow.move_spend(state, command.who)
        case cmd.Wound():
            return casualties.wound(ruleset, state, command.who)
        case cmd.Eliminate():
            return casualties.eliminate(ruleset, state, command.who)
        case cmd.Reinforce():
            return casualties.reinforce(ruleset, state, command.who)
        case cmd.Reroll():
            return initiative.reroll(ruleset, state, command.side)
        case cmd.RollInitiative():
            return initiative.roll(state, command)
        case cmd.CompleteObjective():
            return earning.complete_objective(state, command)
        case cmd.OpenCrate():
            return earning.open_crate(state, command)
        case cmd.PressButton():
            return earning.press_button(ruleset, state, command)
        case cmd.Adjust():
            return earning.adjust(state, command)
        case cmd.NextActivation():
            return Ruling((ActivationBegan(),))
        case cmd.NextTurn():
            return Ruling((TurnBegan(),))
        case cmd.EndMatch():
            return Ruling((MatchEnded(command.winner),))
    assert_never(command)
