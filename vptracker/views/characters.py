"""A side's characters: who each is, what it may still spend, and its targets."""

from functools import lru_cache
from typing import NamedTuple

from vptracker.rules.casualties import reinforcements_left
from vptracker.rules.commands import Buy, Eliminate, Reinforce, Wound
from vptracker.rules.events import ActivationBegan
from vptracker.rules.match import Step
from vptracker.rules.offers import Offer
from vptracker.rules.ruleset import Costs
from vptracker.rules.setup import Setup
from vptracker.rules.spending import allowance, spends_open_to
from vptracker.rules.state import State
from vptracker.rules.words import Role, Side, Spend, Who
from vptracker.text import names
from vptracker.text.translation import N_, _, language, pgettext
from vptracker.views import keys
from vptracker.views.controls import Appearance, Control, Icon, Tone, offered
from vptracker.views.requests import AskAboutCharacter
from vptracker.views.situation import Situation

_ICONS = {
    Spend.MOVE: Icon.MOVE,
    Spend.COUNTER: Icon.COUNTER,
    Spend.HEAL: Icon.HEAL,
    Spend.SKILL_SECONDARY: Icon.SECONDARY,
    Spend.SKILL_PRIMARY: Icon.PRIMARY,
}
_BONUSES = {
    Spend.MOVE: N_("+{count} Movement"),
    Spend.COUNTER: N_("struck back"),
    Spend.HEAL: N_("healed {count}"),
    Spend.SKILL_SECONDARY: N_("skill"),
    Spend.SKILL_PRIMARY: N_("skill"),
}


class PlateView(NamedTuple):
    control: Control
    name: str
    role: str
    left: int
    """What the character may still spend in this activation."""
    cap: int
    movement: str
    """Its real Movement, while wounds are tracked and it has bought none."""
    bonuses: str


class RowView(NamedTuple):
    who: Who
    plate: PlateView
    acting: bool
    cells: tuple[Control | None, ...]
    """One for each column. An eliminated character has none."""
    reinforce: Control | None


class Column(NamedTuple):
    heading: str
    sample: Appearance
    """As wide as any button in the column."""
    is_spend: bool = False


class CharactersView(NamedTuple):
    columns: tuple[Column, ...]
    rows: tuple[RowView, ...]
    slots: int
    """The length of the longer roster, so that both halves are divided alike."""


def characters_view(situation: Situation, side: Side) -> CharactersView:
    setup = situation.state.setup
    spends, columns = _columns(setup, situation.match.ruleset.costs, language())
    rows = tuple(_row(situation, who, spends) for who in setup.members(side))
    return CharactersView(columns, rows, max(len(setup.teams[each].roster) for each in Side))


@lru_cache(maxsize=1)
def _columns(setup: Setup, costs: Costs, _language: str) -> tuple[list[Spend], tuple[Column, ...]]:
    """The spends that anyone on either side has, and a column for each of them and for the rest."""
    open_to_someone = {
        spend for side in Side for who in setup.members(side) for spend in spends_open_to(setup, who)
    }
    spends = [spend for spend in Spend if spend in open_to_someone]
    columns = [
        Column(_heading(spend), Appearance(icon=_ICONS[spend], figure=str(costs.of(spend))), is_spend=True)
        for spend in spends
    ]
    if setup.wounds:
        columns.append(Column(pgettext("column", "Wound"), Appearance()))
    return spends, (*columns, Column("", Appearance()))


def _heading(spend: Spend) -> str:
    match spend:
        case Spend.MOVE:
            return pgettext("column", "Move")
        case Spend.COUNTER:
            return pgettext("column", "Counter")
        case Spend.HEAL:
            return pgettext("column", "Heal")
        case Spend.SKILL_SECONDARY:
            return pgettext("column", "Secondary\nskill")
        case Spend.SKILL_PRIMARY:
            return pgettext("column", "Primary\nskill")


def _row(situation: Situation, who: Who, spends: list[Spend]) -> RowView:
    state, plate = situation.state, _plate(situation, who)
    if state.is_eliminated(who):
        return RowView(who, plate, False, (), _reinforce(situation, who, plate.name))
    cells = [_spend(situation, Buy(who, spend), plate) for spend in spends]
    if state.setup.wounds:
        cells.append(offered(_wound(state, who, plate.name), situation.offers[Wound(who)]))
    name = _("Eliminate {name}").format(name=plate.name)
    skull = Appearance(icon=Icon.SKULL, tone=Tone.QUIET)
    eliminate = Control(_identifier(who, "eliminate"), name, skull, key=keys.ELIMINATE_KEY, tip=name)
    cells.append(offered(eliminate, situation.offers[Eliminate(who)]))
    return RowView(who, plate, state.activation.belongs_to(who), tuple(cells), None)


def _plate(situation: Situation, who: Who) -> PlateView:
    state = situation.state
    name, role = names.character_name(state.setup, who), names.term(state.setup.character(who).role)
    left, cap = allowance(situation.match.ruleset, state, who)
    bought = {
        spent.spend: state.activation.count(who, spent.spend) for spent, _times in state.activation.tally(who)
    }
    bonuses = {spend: _(_BONUSES[spend]).format(count=count) for spend, count in bought.items()}
    figure = state.movement(who)
    movement = "" if figure is None else pgettext("short", "Movement {movement}").format(movement=figure)
    if movement and Spend.MOVE in bonuses:
        bonuses[Spend.MOVE], movement = movement, ""
    held = ", ".join(dict.fromkeys(bonuses.values()))
    if state.is_eliminated(who):
        facts = [_("eliminated")]
    else:
        facts = [_("may spend {left} of {cap}").format(left=left, cap=cap), movement, held]
    control = Control(
        _identifier(who, "name"),
        ", ".join(filter(None, [name, role, *facts])),
        request=AskAboutCharacter(who.side, who),
        key=keys.CHARACTER_KEY,
        tip=name,
    )
    return PlateView(control, name, role, left, cap, movement, held)


def _spend(situation: Situation, command: Buy, plate: PlateView) -> Control | None:
    if (offer := situation.offers.get(command)) is None:
        return None
    movement = situation.state.movement(command.who) if command.spend is Spend.MOVE else None
    # Without the mark, a lit target would seem to contradict pips that are too few for it.
    renews = offer.lit and (offer.price or 0) > plate.left and _begins_activation(situation, command)
    return _spend_control(command, offer, plate.name, movement, renews, language())


@lru_cache(maxsize=128)  # A move leaves nearly all of them as they were.
def _spend_control(
    command: Buy, offer: Offer, name: str, movement: int | None, renews: bool, _language: str
) -> Control:
    spend = command.spend
    facts = [names.term(spend), name, _("costs {price}").format(price=offer.price)]
    if movement is not None:
        facts.append(_("Movement {movement}").format(movement=movement))
    if renews:
        facts.append(_("in a new activation"))
    appearance = Appearance(
        icon=_ICONS[spend], figure=str(offer.price), tone=Tone.RESTING, badge=Icon.RENEW if renews else None
    )
    control = Control(
        _identifier(command.who, spend), ", ".join(facts), appearance, key=keys.SPEND_KEYS[spend]
    )
    return offered(control, offer)


def _begins_activation(situation: Situation, command: Buy) -> bool:
    step = situation.try_out(command)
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


def _reinforce(situation: Situation, who: Who, name: str) -> Control:
    label = _("Reinforce")
    if situation.state.setup.character(who).role is Role.TROOPER:
        left = reinforcements_left(situation.match.ruleset, situation.state, who.side)
        label = _("Reinforce · {count} left").format(count=left)
    control = Control(
        _identifier(who, "reinforce"), f"{label}, {name}", Appearance(label), key=keys.ELIMINATE_KEY
    )
    return offered(control, situation.offers[Reinforce(who)])


def _identifier(who: Who, part: str) -> str:
    return f"{who.side}.{who.number}.{part}"
