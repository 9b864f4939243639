"""One side's half of the play view, apart from its message line."""

from typing import NamedTuple

from vptracker.requests import AskCrate, AskObjective, Form, OpenForm
from vptracker.rules.commands import Adjust, PressButton, Reroll
from vptracker.rules.vocabulary import Side
from vptracker.storage.settings import Settings
from vptracker.text import names, reference
from vptracker.text.icons import Icon
from vptracker.text.stored_names import shown_name
from vptracker.text.translation import _, pgettext
from vptracker.views import keys
from vptracker.views.characters import CharactersView, characters_view
from vptracker.views.controls import Appearance, Control, Tone, offered, two_lines
from vptracker.views.score import ScoreView, score_view
from vptracker.views.situation import Situation

_SHORT_LABEL = 12


class FooterView(NamedTuple):
    """What belongs to the side and to no character."""

    reroll: Control | None
    objective: Control
    crate: Control
    adjust: Control
    minus: Control
    plus: Control


class SideView(NamedTuple):
    side: Side
    name: str
    score: ScoreView
    characters: CharactersView
    scenario: tuple[Control, ...]
    footer: FooterView


def side_order(settings: Settings) -> list[Side]:
    """Left then right, or near then far."""
    return [Side.B, Side.A] if settings.sides_swapped else [Side.A, Side.B]


def side_view(situation: Situation, side: Side, face_to_face: bool = False) -> SideView:
    name = names.side_name(situation.match.setup, side)
    return SideView(
        side,
        name,
        score_view(situation, side, face_to_face=face_to_face),
        characters_view(situation, side),
        _scenario(situation, side, name),
        _footer(situation, side, name),
    )


def _scenario(situation: Situation, side: Side, name: str) -> tuple[Control, ...]:
    controls = []
    for number, button in situation.match.ruleset.buttons_of(side, situation.state.setup.mode).items():
        label, terms = shown_name(button.label), reference.button_terms(button, situation.state.keeps_score)
        figure, tip = (
            names.signed(button.points or button.score),
            f"{label}, {terms}" if button.score else label,
        )
        appearance = Appearance(
            two_lines(label) if len(label) > _SHORT_LABEL else label, figure=figure, compact=True
        )
        control = Control(f"{side}.button.{number}", f"{label}, {name}, {terms}", appearance, tip=tip)
        controls.append(offered(control, situation.offers[PressButton(side, button)]))
    return tuple(controls)


def _footer(situation: Situation, side: Side, name: str) -> FooterView:
    def correction(identifier: str, words: str, icon: Icon, key: str, points: int) -> Control:
        control = Control(
            f"{side}.{identifier}",
            words.format(side=name),
            Appearance(icon=icon),
            key=key,
            counts_every_click=True,
        )
        return offered(control, situation.offers[Adjust(side, points)])

    tone = Tone.DIM if situation.state.result else Tone.PLAIN
    return FooterView(
        _reroll(situation, side, name),
        Control(
            f"{side}.objective",
            _("Objective completed by {side}").format(side=name),
            Appearance(_("+ Objective"), tone=tone),
            AskObjective(side),
            keys.OBJECTIVE_KEY,
        ),
        Control(
            f"{side}.crate",
            _("Crate opened by {side}").format(side=name),
            Appearance(_("+ Crate"), tone=tone),
            AskCrate(side),
            keys.CRATE_KEY,
        ),
        Control(
            f"{side}.adjust",
            _("Adjust {side}…").format(side=name),
            Appearance(icon=Icon.ADJUST, tone=tone),
            OpenForm(Form.ADJUST, side),
            keys.ADJUST_KEY,
            tip=_("Adjust…"),
        ),
        correction("minus", _("Take a point from {side}"), Icon.MINUS, "-", -1),
        correction("plus", _("Add a point to {side}"), Icon.PLUS, "+", 1),
    )


def _reroll(situation: Situation, side: Side, name: str) -> Control | None:
    if (offer := situation.offers.get(Reroll(side))) is None:
        return None
    control = Control(
        f"{side}.reroll",
        ", ".join([_("Reroll initiative"), name, _("costs {price}").format(price=offer.price)]),
        Appearance(pgettext("button", "Reroll initiative"), figure=str(offer.price)),
        key=keys.REROLL_KEY,
    )
    return offered(control, offer)
