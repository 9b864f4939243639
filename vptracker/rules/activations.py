"""Works out activations from what the tracker is told, so that players need not log them.

While activations are tracked, ticks say whose each one is, and only reactions are still worked out.
"""

from vptracker.rules import events as ev
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.spends import REACTIONS, AnySpend, Spend, Timing, replaces_activation
from vptracker.rules.state import ELIMINATED, NOT_APPLICABLE, Activation, Ruling, State
from vptracker.rules.vocabulary import Side, Who

LATE_ENTRY_SECONDS = 120
"""For this long after an activation's own last entry, an enemy's crate is taken to have been entered late."""


def tick(state: State, who: Who) -> Ruling:
    if state.is_eliminated(who):
        return ELIMINATED
    if not state.setup.activations or who == state.turn.acting:
        return NOT_APPLICABLE
    return Ruling((ev.Activated(who),), [Refusal(Code.ALREADY_ACTIVATED)] if who in state.turn.gone else [])


def has_already_gone(state: State, who: Who, spend: AnySpend) -> bool:
    """Whether the character's tick stands against that spend."""
    if not state.setup.activations or who not in state.turn.gone:
        return False
    return replaces_activation(spend) or (sets_tick(spend) and who != state.turn.acting)


def sets_tick(spend: AnySpend) -> bool:
    return replaces_activation(spend) or (_shows_activation(spend) and spend not in REACTIONS)


def answers_counterattack(activation: Activation, who: Who) -> bool:
    """Whether this character has been struck back at, so that an attack on it was a counterattack."""
    is_its_own = activation.side is who.side and activation.number in (None, who.number)
    spends = (*dict(activation.earlier), *activation.spends) if is_its_own else ()
    return any(spent.spend is Spend.COUNTER and spent.side is not who.side for spent in spends)


def place_spend(state: State, who: Who, spend: AnySpend) -> tuple[ev.Events, Activation]:
    """The events that must come before a spend, and the record that the spend is checked against."""
    activation, interrupted = state.activation, state.turn.interrupted
    if not _shows_activation(spend):
        return (), activation
    if spend in REACTIONS:
        if activation.side is who.side.enemy or answers_counterattack(activation, who):
            return (), activation
        fits = activation.side is None
    else:
        if activation.belongs_to(who):
            return (), activation
        if interrupted and interrupted.belongs_to(who):
            return (ev.ActivationResumed(),), interrupted
        if state.setup.activations:
            return (ev.Activated(who),), Activation()
        fits = activation.side in (None, who.side) and activation.number is None
    if fits:
        return (_claim(who, spend),), activation
    return (ev.ActivationBegan(), _claim(who, spend)), Activation()


def place_attack(activation: Activation, who: Who) -> ev.Events:
    """The events that must come before a wound or an elimination, which shows an attack on the character."""
    if answers_counterattack(activation, who):
        return ()
    if any(activation.count(who, spend) for spend in REACTIONS):  # That was its answer to an earlier attack.
        return ev.ActivationBegan(), ev.ActivationClaimed(who.side.enemy)
    return _place_side(activation, who.side.enemy)


def place_deed(state: State, side: Side) -> ev.Events:
    """The events that must come before something that only the acting side does, such as opening a crate."""
    if state.setup.activations:
        return ()
    return _place_side(state.activation, side, interrupts=state.activation.number is not None)


def _place_side(activation: Activation, side: Side, interrupts: bool = False) -> ev.Events:
    if activation.side is side:
        return ()
    claim = ev.ActivationClaimed(side)
    return (ev.ActivationBegan(interrupts=interrupts), claim) if activation.side else (claim,)


def _shows_activation(spend: AnySpend) -> bool:
    return isinstance(spend, Spend) or spend.when is Timing.OWN_ACTIVATION


def _claim(who: Who, spend: AnySpend) -> ev.ActivationClaimed:
    if spend in REACTIONS:
        return ev.ActivationClaimed(who.side.enemy)
    return ev.ActivationClaimed(who.side, who.number)


def move_spend(state: State, who: Who) -> Ruling:
    """Move a character's second or later spend, if it was the latest, to an activation of its own."""
    activation = state.activation
    if state.setup.activations:
        return NOT_APPLICABLE
    if sum(times for _spent, times in activation.tally(who)) < 2 or activation.spends[-1].who != who:
        return NOT_APPLICABLE
    spend = activation.spends[-1].spend
    return Ruling(
        (ev.SpendMoved(who), _claim(who, spend)) if _shows_activation(spend) else (ev.SpendMoved(who),)
    )


def seconds_to_lapse(ruleset: Ruleset, state: State) -> int | None:
    """How long a silence ends the current activation. None if none does, or there is nothing to end."""
    activation = state.activation
    is_empty = not (activation.side or activation.spends)
    if is_empty or activation.logged or state.setup.activations or state.result:
        return None
    return ruleset.activation_minutes * 60 or None


def has_lapsed(ruleset: Ruleset, state: State, idle_seconds: int) -> bool:
    limit = seconds_to_lapse(ruleset, state)
    return limit is not None and idle_seconds >= limit
