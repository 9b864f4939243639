"""A side's characters: who each is, what it may still spend, and its targets."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from vptracker.match.entries import Step
from vptracker.requests import Ask, Topic
from vptracker.rules.casualties import reinforcements_left
from vptracker.rules.commands import Activate, Buy, Eliminate, Reinforce, Reroll, Wound
from vptracker.rules.decide import Offer
from vptracker.rules.events import ActivationBegan
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spending import allowance, spends_in_play, spends_offered_to
from vptracker.rules.spends import AnySpend, Spend
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Role, Side, Who
from vptracker.text import names
from vptracker.text.looks import Icon
from vptracker.text.names import Description, describe
from vptracker.text.translation import _, language, pgettext
from vptracker.views import keys
from vptracker.views.controls import Appearance, Control, PlayContext, Tone, offered, two_lines


class NamePlateView(NamedTuple):
    control: Control
    name: str
    role: str
    left: int
    """What the character may still spend in this activation."""
    cap: int
    """0 where the rules set none."""
    movement: str
    """Its real Movement, while wounds are tracked and it has bought none."""
    bonuses: str


class RowView(NamedTuple):
    who: Who
    plate: NamePlateView
    acting: bool
    cells: tuple[Control | None, ...]
    """One for each column. An eliminated character has none."""
    reinforce: Control | None
    tick: Control | None = None
    """None unless activations are tracked."""
    has_gone: bool = False

    @property
    def is_eliminated(self) -> bool:
        return not self.cells


class Column(NamedTuple):
    heading: str
    price: int | None = None
    icon: Icon | None = None
    name: str = ""
    """The spend's whole name."""

    @property
    def is_spend(self) -> bool:
        return self.price is not None


class CharactersView(NamedTuple):
    columns: tuple[Column, ...]
    rows: tuple[RowView, ...]
    slots: int
    """The length of the longer roster, so that both halves are divided alike."""

    has_ticks: bool = False
    to_go: int = 0
    """How many have yet to activate, while that is tracked."""
    reroll: Control | None = None

    @property
    def extra_columns(self) -> int:
        """How many more there are than the printed rules ever need."""
        return max(0, len(self.columns) - len(Spend) - len(("wound", "eliminate")))


def characters_view(context: PlayContext, side: Side) -> CharactersView:
    setup = context.state.setup
    spends, columns = _columns(setup, context.match.ruleset, language())
    rows = tuple(_row(context, who, spends) for who in setup.members(side))
    slots = max(len(setup.teams[each].roster) for each in Side)
    to_go = len(context.state.to_go(side)) if setup.activations else 0
    return CharactersView(columns, rows, slots, setup.activations, to_go, _reroll(context, side))


def _reroll(context: PlayContext, side: Side) -> Control | None:
    if (offer := context.offers.get(Reroll(side))) is None:
        return None
    facts = [_("Reroll initiative"), context.name_of(side), _("costs {price}").format(price=offer.price)]
    look = Appearance(pgettext("button", "Reroll initiative"), amount=str(offer.price), spread=True)
    return offered(Control(f"{side}.reroll", ", ".join(facts), look, key=keys.REROLL_KEY), offer)


@lru_cache(maxsize=1)
def _columns(setup: Setup, ruleset: Ruleset, _language: str) -> tuple[list[AnySpend], tuple[Column, ...]]:
    """The spends that anyone on either side has, and a column for each of them and for the rest."""
    everyone = (who for side in Side for who in setup.members(side))
    open_to_someone = {spend for who in everyone for spend in spends_offered_to(ruleset, setup, who)}
    spends = [spend for spend in spends_in_play(ruleset, setup) if spend in open_to_someone]
    columns = [_spend_column(spend, ruleset) for spend in spends]
    if setup.wounds:
        columns.append(Column(pgettext("column", "Health")))
    return spends, (*columns, Column(pgettext("column", "Lost")))


def _spend_column(spend: AnySpend, ruleset: Ruleset) -> Column:
    words = describe(spend, ruleset)
    is_broken = isinstance(spend, Spend) or "\n" in words.heading
    heading = words.heading if is_broken else two_lines(words.heading)
    return Column(heading, ruleset.price(spend), words.icon, words.name)


def _row(context: PlayContext, who: Who, spends: list[AnySpend]) -> RowView:
    state, plate = context.state, _plate(context, who)
    if state.is_eliminated(who):
        return RowView(who, plate, False, (), _reinforce(context, who, plate.name))
    cells = [_spend(context, Buy(who, spend), plate) for spend in spends]
    if state.setup.wounds:
        cells.append(offered(_wound(state, who, plate.name), context.offers[Wound(who)]))
    name = _("Eliminate {name}").format(name=plate.name)
    skull = Appearance(icon=Icon.SKULL, tone=Tone.QUIET)
    eliminate = Control(_identifier(who, "eliminate"), name, skull, key=keys.ELIMINATE_KEY, tip=name)
    cells.append(offered(eliminate, context.offers[Eliminate(who)]))
    if not state.setup.activations:
        return RowView(who, plate, state.activation.belongs_to(who), tuple(cells), None)
    is_acting = who == state.turn.acting
    has_gone = who in state.turn.gone and not is_acting
    tick = _tick(who, plate.name, is_acting, has_gone)
    return RowView(who, plate, is_acting, tuple(cells), None, tick, has_gone)


def _tick(who: Who, name: str, is_acting: bool, has_gone: bool) -> Control:
    if is_acting:
        sentence, appearance = _("{name} is acting"), Appearance(icon=Icon.PLAY, tone=Tone.CHOSEN)
    elif has_gone:
        sentence, appearance = _("{name} has gone this turn"), Appearance(icon=Icon.TICK, tone=Tone.DIM)
    else:
        sentence, appearance = _("Activate {name}"), Appearance(tone=Tone.RESTING)
    spoken = sentence.format(name=name)
    return Control(_identifier(who, "activate"), spoken, appearance, Activate(who), keys.TICK_KEY, tip=spoken)


def _plate(context: PlayContext, who: Who) -> NamePlateView:
    state = context.state
    name, role = names.character_name(state.setup, who), names.term(state.setup.character(who).role)
    ruleset = context.match.ruleset
    left, cap = allowance(ruleset, state, who) if ruleset.checks.caps else (0, 0)
    bonuses = _bonuses(state, who)
    amount = state.movement(who)
    movement = "" if amount is None else pgettext("short", "Movement {movement}").format(movement=amount)
    if movement and Spend.MOVE in bonuses:
        bonuses[Spend.MOVE], movement = movement, ""
    held = ", ".join(dict.fromkeys(bonuses.values()))
    facts, tip = [_("eliminated")] if state.is_eliminated(who) else [movement, held], name
    if ruleset.checks.caps and not state.is_eliminated(who):
        facts.insert(0, _("may spend {left} of {cap}").format(left=left, cap=cap))
        pips = _("The pips are points that it may still spend in this activation: {left} of {cap}.")
        tip += f"\n{pips.format(left=left, cap=cap)}" * bool(cap)
    spoken, ask = ", ".join(filter(None, [name, role, *facts])), Ask(who.side, Topic.CHARACTER, who)
    control = Control(_identifier(who, "name"), spoken, request=ask, key=keys.CHARACTER_KEY, tip=tip)
    return NamePlateView(control, name, role, left, cap, movement, held)


def _bonuses(state: State, who: Who) -> dict[AnySpend, str]:
    """What the character has bought at the start of this turn, and in this activation."""
    bought = Counter(spent.spend for spent in state.turn.opening_spends if spent.who == who)
    for spent, times in state.activation_for(who).tally(who):
        bought[spent.spend] += times
    return {spend: _bonus(describe(spend), count) for spend, count in bought.items()}


def _bonus(words: Description, count: int) -> str:
    return words.bonus.format(count=count) or (f"{words.name} ×{count}" if count > 1 else words.name)


def _spend(context: PlayContext, command: Buy, plate: NamePlateView) -> Control | None:
    if (offer := context.offers.get(command)) is None:
        return None
    movement = context.state.movement(command.who) if command.spend is Spend.MOVE else None
    # Without the mark, a lit target would seem to contradict pips that are too few for it.
    ruleset = context.match.ruleset
    is_over = offer.lit and (offer.price or 0) > plate.left and ruleset.checks.caps
    renews = is_over and _begins_activation(context, command)
    return _spend_control(ruleset, command, offer, plate.name, movement, renews, language())


@lru_cache(maxsize=128)  # A move leaves nearly all of them as they were.
def _spend_control(
    ruleset: Ruleset,
    command: Buy,
    offer: Offer,
    name: str,
    movement: int | None,
    renews: bool,
    _language: str,
) -> Control:
    spend, words = command.spend, describe(command.spend, ruleset)
    facts = [words.name, name, _("costs {price}").format(price=offer.price)]
    if movement is not None:
        facts.append(_("Movement {movement}").format(movement=movement))
    if renews:
        facts.append(_("in a new activation"))
    appearance = Appearance(icon=words.icon, tone=Tone.RESTING, badge=Icon.RENEW if renews else None)
    # A scenario's label may be too long for its heading, so it is in a tooltip too.
    tip = "" if isinstance(spend, Spend) else words.name
    part = spend if isinstance(spend, Spend) else f"spend.{ruleset.spends.index(spend) + 1}"
    control = Control(_identifier(command.who, part), ", ".join(facts), appearance, key=words.key, tip=tip)
    return offered(control, offer)


def _begins_activation(context: PlayContext, command: Buy) -> bool:
    step = context.try_out(command)
    return isinstance(step, Step) and step.entry.find(ActivationBegan) is not None


def _wound(state: State, who: Who, name: str) -> Control:
    left, rows = state.health(who), state.setup.character(who).health_rows
    return Control(
        _identifier(who, "wound"),
        _("Wound {name}, health {left} of {rows}").format(name=name, left=left, rows=rows),
        Appearance(health=(left, rows), tone=Tone.RESTING),
        key=keys.WOUND_KEY,
        counts_every_click=True,
    )


def _reinforce(context: PlayContext, who: Who, name: str) -> Control | None:
    if (offer := context.offers.get(Reinforce(who))) is None:
        return None
    ruleset, state, label = context.match.ruleset, context.state, _("Reinforce")
    may_return = not ruleset.checks.troopers_only or state.setup.character(who).role is Role.TROOPER
    if may_return and ruleset.checks.reinforcement_limit:
        label = _("Reinforce · {count} left").format(count=reinforcements_left(ruleset, state, who.side))
    facts = [label, name, *([_("costs {price}").format(price=offer.price)] if offer.price else [])]
    appearance = Appearance(label, amount=str(offer.price or ""))
    control = Control(_identifier(who, "reinforce"), ", ".join(facts), appearance, key=keys.ELIMINATE_KEY)
    return offered(control, offer)


def _identifier(who: Who, part: str) -> str:
    return f"{who.side}.{who.number}.{part}"
