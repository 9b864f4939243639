"""Turns a command into events or a refusal, and tries commands to see what is on offer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import assert_never

from msgspec.structs import replace

from vptracker.rules import activations, casualties, earning, setup_changes, spending, turns
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.apply import apply, apply_all
from vptracker.rules.refusals import NEVER_WAIVED, Code, Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spends import Cost, is_opening
from vptracker.rules.state import NOT_APPLICABLE, Ruling, State
from vptracker.rules.vocabulary import Side, Value


def decide(
    ruleset: Ruleset, state: State, command: cmd.Command, way: Way | None = None, idle_seconds: int = 0
) -> ev.Events | Refusal:
    """The events a command causes, or why it is refused.

    `way` takes one of that refusal's ways on. `idle_seconds` is the time since the last entry.
    """
    lead_in, state, ruling = _rule_after_silence(ruleset, state, command, idle_seconds)
    if not ruling.objections:
        return lead_in + ruling.events
    ways = _ways_on(ruleset, state, command, ruling)
    if way in ways:
        if lead_in == (ev.ActivationContinued(),) and isinstance(ways[way][0], ev.TurnBegan):
            return ways[way]  # No activation goes on into a new turn.
        return lead_in + ways[way]
    first = ruling.objections[0]
    # A guess is put as a question only if the other answer would let the spend through.
    return replace(first, unsure=first.unsure and Way.PROCEED in ways, ways=tuple(ways))


def allow(ruleset: Ruleset, state: State, command: cmd.Command, idle_seconds: int = 0) -> ev.Events | Refusal:
    """For a refused command that is known to have happened: its events, marked as allowed.

    It is still refused if the pool can't bear it, or if it would do nothing.
    """
    lead_in, _state, ruling = _rule_after_silence(ruleset, state, command, idle_seconds)
    if not ruling.events:
        return ruling.objections[0]
    for objection in ruling.objections:
        if objection.code in (Code.NOT_ENOUGH_POINTS, Code.POOL_FULL):
            return objection
    return (*lead_in, ev.Overridden(_codes(ruling)), *ruling.events)


def _rule_after_silence(
    ruleset: Ruleset, state: State, command: cmd.Command, idle_seconds: int
) -> tuple[ev.Events, State, Ruling]:
    """What the time that has passed adds to the entry, the state after that, and the ruling there."""
    ruling = _rule_on(ruleset, state, command)
    if isinstance(command, cmd.Buy) and command.same_activation and not is_opening(command.spend):
        return (ev.ActivationContinued(),), state, ruling
    if not activations.has_lapsed(ruleset, state, idle_seconds):
        return (), state, ruling
    state = apply(state, ev.ActivationLapsed())
    afresh = _rule_on(ruleset, state, command)
    return (ev.ActivationLapsed(decisive=bool(ruling.objections) and not afresh.objections),), state, afresh


def _ways_on(ruleset: Ruleset, state: State, command: cmd.Command, ruling: Ruling) -> dict[Way, ev.Events]:
    ways: dict[Way, ev.Events] = {}
    codes = _codes(ruling)
    if codes[0] is Code.PRIMARY_HALF_BOUGHT:
        ways = _ways_past_a_bought_half(ruleset, state, command, ruling)
    elif step := _fresh_start(ruleset, state, command, codes[0]):
        retry = _rule_on(ruleset, apply_all(state, step), command)
        if not retry.objections:
            ways[Way.PROCEED] = (*step, *retry.events)
    if isinstance(command, cmd.Reinforce) and Code.NOT_ENOUGH_POINTS in codes:
        free = _rule_on(ruleset, state, replace(command, is_free=True))
        ways[Way.FREE] = (ev.Overridden(_codes(free)), *free.events) if free.objections else free.events
    if NEVER_WAIVED.isdisjoint(codes):
        ways[Way.OVERRIDE] = (ev.Overridden(codes), *ruling.events)
    return ways


def _ways_past_a_bought_half(
    ruleset: Ruleset, state: State, command: cmd.Command, ruling: Ruling
) -> dict[Way, ev.Events]:
    events = ruling.events
    if Code.CAP_REACHED in _codes(ruling):
        retry = _rule_on(ruleset, apply(state, ev.ActivationBegan()), command)
        if Code.CAP_REACHED in _codes(retry):
            return {}
        events = (ev.ActivationBegan(), *retry.events)
    same_half = (
        replace(event, opens_half=False) if isinstance(event, ev.Spent) else event for event in events
    )
    return {Way.PROCEED: events, Way.AGAIN: tuple(same_half)}


def _codes(ruling: Ruling) -> tuple[Code, ...]:
    return tuple(objection.code for objection in ruling.objections)


def _fresh_start(ruleset: Ruleset, state: State, command: cmd.Command, code: Code) -> ev.Events:
    """The step that the players may have taken at the table without telling the tracker."""
    if code is Code.ALREADY_ACTIVATED:
        return turns.new_turn(ruleset, state, late=True)
    if code is Code.NOT_ENOUGH_POINTS and state.turn.behind:  # A turn begun now would refund what is spent.
        return ()
    if cmd.comes_first_in_turn(command):
        return turns.new_turn(ruleset, state)
    if isinstance(command, cmd.Buy) and code not in (Code.ELIMINATED, Code.NOT_ENOUGH_POINTS):
        return (ev.ActivationBegan(),)
    return ()


def _rule_on(ruleset: Ruleset, state: State, command: cmd.Command) -> Ruling:
    if state.result:
        return Ruling((), [Refusal(Code.MATCH_ENDED)])
    if isinstance(command, cmd.CharacterCommand) and not state.setup.has(command.who):
        return setup_changes.join(state, command) if isinstance(command, cmd.Join) else NOT_APPLICABLE
    match command:
        case cmd.Adjust():
            return earning.adjust(state, command)
        case cmd.Buy():
            return spending.buy(ruleset, state, command)
        case cmd.MoveSpendToNewActivation():
            return activations.move_spend(state, command.who)
        case cmd.Activate():
            return activations.tick(state, command.who)
        case cmd.Wound():
            return casualties.wound(ruleset, state, command.who)
        case cmd.Eliminate():
            return casualties.eliminate(ruleset, state, command.who)
        case cmd.Reinforce():
            return casualties.reinforce(ruleset, state, command.who, command.is_free)
        case cmd.Reroll():
            return turns.reroll(ruleset, state, command.side, command.same_turn)
        case cmd.RollInitiative():
            return turns.roll(state, command)
        case cmd.CompleteObjective():
            return earning.complete_objective(state, command)
        case cmd.OpenCrate():
            return earning.open_crate(state, command)
        case cmd.PressButton():
            return earning.press_button(ruleset, state, command)
        case cmd.Treat():
            return casualties.treat(state, command.who)
        case cmd.Join():  # That number is taken.
            return NOT_APPLICABLE
        case cmd.SetStats():
            return Ruling((ev.StatsSet(command.who, command.role, command.movement, command.lowest_combat),))
        case cmd.TrackWounds():
            return setup_changes.if_new(state, ev.WoundsTracked(command.on))
        case cmd.TrackActivations():
            return setup_changes.if_new(state, ev.ActivationsTracked(command.on))
        case cmd.SetMode():
            return setup_changes.set_mode(ruleset, state, command)
        case cmd.SetTurnLimit():
            return setup_changes.if_new(state, ev.TurnLimitSet(command.turns))
        case cmd.SetNumbers():
            numbers = ev.NumbersSet(command.side, command.points_each_turn, command.score_to_win)
            return setup_changes.if_new(state, numbers)
        case cmd.NextActivation():
            return Ruling((ev.ActivationBegan(logged=True),))
        case cmd.NextTurn():
            return turns.next_turn(ruleset, state)
        case cmd.EndMatch():
            return Ruling((ev.MatchEnded(command.winner),))
    assert_never(command)


class Offer(Value, frozen=True):
    command: cmd.Command
    price: int | None
    """None where the command is not a spend."""
    refusal: Refusal | None

    @property
    def lit(self) -> bool:
        return self.refusal is None or self.refusal.unsure


def offers(ruleset: Ruleset, state: State) -> dict[cmd.Command, Offer]:
    found = {}
    for command, price in _price_list(ruleset, state.setup):
        outcome = decide(ruleset, state, command)
        found[command] = Offer(command, price, outcome if isinstance(outcome, Refusal) else None)
    return found


@lru_cache(maxsize=1)
def _price_list(ruleset: Ruleset, setup: Setup) -> list[tuple[cmd.Command, int | None]]:
    return [item for side in Side for item in _on_sale(ruleset, setup, side)]


def _on_sale(ruleset: Ruleset, setup: Setup, side: Side) -> Iterator[tuple[cmd.Command, int | None]]:
    for who in setup.members(side):
        for spend in spending.spends_offered_to(ruleset, setup, who):
            yield cmd.Buy(who, spend), ruleset.price(spend)
        if setup.activations:
            yield cmd.Activate(who), None
        if setup.wounds:
            yield cmd.Wound(who), None
        yield cmd.Eliminate(who), None
        if ruleset.offers(Cost.REINFORCEMENT):
            yield cmd.Reinforce(who), ruleset.costs.reinforcement or None
    if ruleset.offers(Cost.REROLL):
        yield cmd.Reroll(side), ruleset.costs.reroll
    for button in ruleset.buttons_of(side, setup.mode).values():
        yield cmd.PressButton(side, button), -button.points if button.points < 0 else None
    yield cmd.Adjust(side, -1), None
    yield cmd.Adjust(side, 1), None
    if score := ruleset.score_in(setup.mode):
        yield cmd.Adjust(side, 0, score.name, -1), None
        yield cmd.Adjust(side, 0, score.name, 1), None
