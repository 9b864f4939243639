"""Works out activations from what the tracker is told, so that players need not log them."""

from vptracker.rules.events import ActivationBegan, ActivationClaimed, Events, SpendMoved
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.ruling import NOT_APPLICABLE, Ruling
from vptracker.rules.state import Activation, State
from vptracker.rules.vocabulary import REACTIONS, AnySpend, Side, Spend, Timing, Who


def answers_counterattack(activation: Activation, who: Who) -> bool:
    """Whether this character has been struck back at, so that an attack on it was a counterattack."""
    return (
        activation.side is who.side
        and activation.number in (None, who.number)
        and any(
            spent.spend is Spend.COUNTER and spent.side is not who.side
            for spent in activation.distinct_spends
        )
    )


def place_spend(activation: Activation, who: Who, spend: AnySpend) -> tuple[Events, Activation]:
    """The events that must come before a spend, and the record that the spend is checked against."""
    if not _shows_activation(spend):
        return (), activation
    if spend in REACTIONS:
        if activation.side is who.side.enemy or answers_counterattack(activation, who):
            return (), activation
        fits = activation.side is None
    else:
        if activation.belongs_to(who):
            return (), activation
        fits = activation.side in (None, who.side) and activation.number is None
    if fits:
        return (_claim(who, spend),), activation
    return (ActivationBegan(), _claim(who, spend)), Activation()


def place_attack(activation: Activation, who: Who) -> Events:
    """The events that must come before a wound or an elimination, which shows an attack on the character."""
    if answers_counterattack(activation, who):
        return ()
    if any(activation.count(who, spend) for spend in REACTIONS):  # That was its answer to an earlier attack.
        return ActivationBegan(), ActivationClaimed(who.side.enemy)
    return place_deed(activation, who.side.enemy)


def place_deed(activation: Activation, side: Side) -> Events:
    """The events that must come before something that only the acting side does, such as opening a crate."""
    if activation.side is side:
        return ()
    return (ActivationBegan(), ActivationClaimed(side)) if activation.side else (ActivationClaimed(side),)


def _shows_activation(spend: AnySpend) -> bool:
    return isinstance(spend, Spend) or spend.when is Timing.OWN_ACTIVATION


def _claim(who: Who, spend: AnySpend) -> ActivationClaimed:
    if spend in REACTIONS:
        return ActivationClaimed(who.side.enemy)
    return ActivationClaimed(who.side, who.number)


def move_spend(state: State, who: Who) -> Ruling:
    """Move a character's second or later spend, if it was the latest, to an activation of its own."""
    activation = state.activation
    if sum(times for _spent, times in activation.tally(who)) < 2 or activation.spends[-1].who != who:
        return NOT_APPLICABLE
    spend = activation.spends[-1].spend
    return Ruling((SpendMoved(who), _claim(who, spend)) if _shows_activation(spend) else (SpendMoved(who),))


def seconds_to_lapse(ruleset: Ruleset, state: State) -> int | None:
    """How long a silence ends the current activation. None if none does, or there is nothing to end."""
    activation = state.activation
    if activation.logged or state.result or not (activation.side or activation.spends):
        return None
    return ruleset.activation_minutes * 60 or None


def has_lapsed(ruleset: Ruleset, state: State, idle_seconds: int) -> bool:
    limit = seconds_to_lapse(ruleset, state)
    return limit is not None and idle_seconds >= limit
