"""Works out activations from the spends, so that players need not log them."""

from vptracker.rules.events import ActivationBegan, ActivationClaimed, Events, SpendMoved
from vptracker.rules.ruling import NOT_APPLICABLE, Ruling
from vptracker.rules.state import Activation, State
from vptracker.rules.words import REACTIONS, Side, Spend, Who


def answers_counterattack(activation: Activation, who: Who) -> bool:
    """Whether a heal or counterattack by this character would answer an enemy's counterattack."""
    return (
        activation.side is who.side
        and activation.number in (None, who.number)
        and any(spent.spend is Spend.COUNTER and spent.side is not who.side for spent in activation.spends)
    )


def place_spend(activation: Activation, who: Who, spend: Spend) -> tuple[Events, Activation]:
    """The events that must come before a spend, and the record that the spend is checked against."""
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


def _claim(who: Who, spend: Spend) -> ActivationClaimed:
    if spend in REACTIONS:
        return ActivationClaimed(who.side.enemy)
    return ActivationClaimed(who.side, who.number)


def move_spend(state: State, who: Who) -> Ruling:
    """Move a character's second or later spend, if it was the latest, to an activation of its own."""
    spends = state.activation.spends_by(who)
    if len(spends) < 2 or state.activation.spends[-1].who != who:
        return NOT_APPLICABLE
    return Ruling((SpendMoved(who), _claim(who, spends[-1].spend)))


def wiped_out(state: State) -> list[Side]:
    return [side for side in Side if len(state.sides[side].eliminated) == len(state.setup.teams[side].roster)]


def past_turn_limit(state: State) -> bool:
    return state.setup.turn_limit is not None and state.turn.number > state.setup.turn_limit


def leader(state: State) -> Side | None:
    return None if state.points(Side.A) == state.points(Side.B) else max(Side, key=state.points)
