"""One side's half of the play view, apart from its message line."""

from typing import NamedTuple

from vptracker.requests import Ask, Form, OpenForm, ScoreObjective, Topic
from vptracker.rules.commands import Adjust, PressButton, Reroll
from vptracker.rules.vocabulary import Side
from vptracker.storage.settings import Settings
from vptracker.text import names, reference
from vptracker.text.icons import Icon
from vptracker.text.stored_names import in_sentence
from vptracker.text.translation import _, pgettext
from vptracker.views import keys
from vptracker.views.characters import CharactersView, characters_view
from vptracker.views.controls import Appearance, Control, offered, two_lines
from vptracker.views.score import ScoreView, objective_of_plus, score_view
from vptracker.views.situation import Situation

_SHORT_LABEL = 12


class FooterView(NamedTuple):
    """What belongs to the side and to no character."""

    reroll: Control | None
    objective: Control | None
    """None where the score's + does its job."""
    earning: Control
    """The crate, or "+ Points" where there are medals too."""
    minus: Control
    plus: Control


class SideView(NamedTuple):
    side: Side
    name: str
    score: ScoreView
    characters: CharactersView
    scenario: tuple[Control, ...]
    footer: FooterView
    shortcuts: tuple[Control, ...]
    """The objective, the crate and Adjust. Their keys work even where the footer has no button for them."""


def side_order(settings: Settings) -> list[Side]:
    """Left then right, or near then far."""
    return [Side.B, Side.A] if settings.sides_swapped else [Side.A, Side.B]


def side_view(situation: Situation, side: Side, face_to_face: bool = False) -> SideView:
    setup = situation.match.setup
    name = names.leading_name(setup, side)
    objective, crate = _objective(situation, side, name), _crate(side, name)
    adjust = Control(f"{side}.adjust", _("Adjust…"), request=OpenForm(Form.ADJUST, side), key=keys.ADJUST_KEY)
    footer = FooterView(
        _reroll(situation, side, name),
        None if objective_of_plus(situation) else objective,
        _points(side, name) if scenario_buttons(situation, side, medals=True) else crate,
        _correction(situation, Adjust(side, -1), _("Take a point from {side}").format(side=name)),
        _correction(situation, Adjust(side, 1), _("Add a point to {side}").format(side=name)),
    )
    return SideView(
        side,
        names.side_name(setup, side),
        score_view(situation, side, face_to_face=face_to_face),
        characters_view(situation, side),
        scenario_buttons(situation, side),
        footer,
        (objective, crate, adjust),
    )


def scenario_buttons(situation: Situation, side: Side, medals: bool = False) -> tuple[Control, ...]:
    """The scenario's own, which stay in view, or else the medals, which wait behind "+ Points"."""
    controls, name = [], names.leading_name(situation.match.setup, side)
    for number, button in situation.match.ruleset.buttons_of(side, situation.state.setup.mode).items():
        if medals != situation.match.ruleset.is_medal(button):
            continue
        label, terms = in_sentence(button.label), reference.button_terms(button, situation.state.keeps_score)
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


def _crate(side: Side, name: str) -> Control:
    spoken = _("Crate opened by {side}").format(side=name)
    return Control(f"{side}.crate", spoken, Appearance(_("+ Crate")), Ask(side, Topic.CRATE), keys.CRATE_KEY)


def _points(side: Side, name: str) -> Control:
    spoken = _("Points for {side}, from a crate or a medal").format(side=name)
    return Control(
        f"{side}.points", spoken, Appearance(_("+ Points")), Ask(side, Topic.POINTS), keys.POINTS_KEY
    )


def _objective(situation: Situation, side: Side, name: str) -> Control:
    """While an entry is being mended it always asks, so that the other kind is never out of reach."""
    kind = None if situation.pending else situation.match.ruleset.only_objective(situation.state.setup.mode)
    return Control(
        f"{side}.objective",
        _("Objective completed by {side}").format(side=name),
        Appearance(_("+ Objective")),
        ScoreObjective(side, kind) if kind else Ask(side, Topic.OBJECTIVE),
        keys.OBJECTIVE_KEY,
        tip=names.term(kind) if kind else "",
    )


def _correction(situation: Situation, step: Adjust, spoken: str) -> Control:
    sign, icon, key = ("plus", Icon.PLUS, "+") if step.points > 0 else ("minus", Icon.MINUS, "-")
    control = Control(f"{step.side}.{sign}", spoken, Appearance(icon=icon), key=key, counts_every_click=True)
    return offered(control, situation.offers[step])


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
