"""What one side shows, on the table and on the Display, with a button for each thing that it can earn."""

from collections.abc import Iterable
from typing import NamedTuple

from vptracker.requests import Ask, FormName, OpenForm, ScoreObjective, Topic
from vptracker.rules.commands import Adjust, OpenCrate, PressButton
from vptracker.rules.limits import MAX_CRATE
from vptracker.rules.vocabulary import Objective, Side
from vptracker.storage.settings import Settings
from vptracker.text import names, narration, reference, results
from vptracker.text.looks import OBJECTIVE_ICONS, Icon
from vptracker.text.translation import _, in_sentence, pgettext
from vptracker.views import keys
from vptracker.views.characters import CharactersView, characters_view
from vptracker.views.controls import Appearance, Control, PlayContext, Tone, offered
from vptracker.views.score import ScoreView, correction, objective_of_plus, score_view

# Awards: each kind of objective, a crate, a medal and a scenario's own


class AwardRow(NamedTuple):
    lead: Control
    """The icon before the buttons. If it has a request, a press on it offers the row's awards."""
    buttons: tuple[Control, ...]


class AwardsView(NamedTuple):
    rows: tuple[AwardRow, ...]
    """These are always in view."""
    scenario: tuple[Control, ...]
    """As many of these as fit come after them."""
    more: Control

    @property
    def in_rows(self) -> list[Control]:
        return [each for row in self.rows for each in (row.lead, *row.buttons) if each.request]


def awards_view(context: PlayContext, side: Side) -> AwardsView:
    ruleset, mode = context.match.ruleset, context.state.setup.mode
    kinds, name = ruleset.objectives_in(mode), context.name_of(side)
    rows = []
    for kind in kinds:
        is_lead = kind is (ruleset.only_objective(mode) or kinds[0])
        lead = any_objective(context, side) if is_lead else Control("", "")
        button = objective_button(context, side, kind)
        if kind is objective_of_plus(context):
            button = button._replace(identifier=f"{side}.score.plus", counts_every_click=True)
        rows.append(AwardRow(_as_lead(lead, OBJECTIVE_ICONS[kind]), (button,)))
    crates = []
    for points in range(1, MAX_CRATE + 1):
        look = Appearance(amount=names.signed(points))
        spoken = ", ".join([_("Crate"), name, look.amount])
        crates.append(Control(f"{side}.crate.{points}", spoken, look, OpenCrate(side, points)))
    rows.append(AwardRow(_as_lead(any_crate(context, side), Icon.CRATE, _("Crate")), tuple(crates)))
    medals = scenario_buttons(context, side, medals=True)
    if medals:
        lead = _as_lead(any_points(context, side), Icon.MEDAL, medals[0].appearance.label)
        rows.append(AwardRow(lead, tuple(each.looking(label="") for each in medals[:MAX_CRATE])))
    more = Control(f"{side}.button.more", _("More…"), Appearance(_("More…")), Ask(side, Topic.MORE_AWARDS))
    return AwardsView(tuple(rows), (*scenario_buttons(context, side), *medals[MAX_CRATE:]), more)


def objective_button(context: PlayContext, side: Side, kind: Objective) -> Control:
    labels = {
        Objective.PRIMARY: pgettext("award", "Primary"),
        Objective.SECONDARY: pgettext("award", "Secondary"),
        Objective.FLAG: pgettext("award", "Flag"),
        Objective.POSITION: pgettext("award", "Position"),
    }
    worth = names.signed(context.worths[kind]) if kind in context.worths else "+?"
    return Control(
        f"{side}.objective.{kind}",
        ", ".join([names.term(kind), context.name_of(side), worth]),
        Appearance(labels[kind], amount=worth, spread=True),
        ScoreObjective(side, kind),
    )


def scenario_buttons(context: PlayContext, side: Side, medals: bool = False) -> tuple[Control, ...]:
    """The scenario's own, or else the Revised edition's medals."""
    controls, name = [], context.name_of(side)
    for number, button in context.match.ruleset.buttons_of(side, context.state.setup.mode).items():
        if medals == context.match.ruleset.is_medal(button):
            label = in_sentence(button.label)
            terms = reference.button_terms(button, context.state.keeps_score)
            appearance = Appearance(label, amount=terms, spread=True)
            control = Control(f"{side}.button.{number}", f"{label}, {name}, {terms}", appearance, tip=label)
            controls.append(offered(control, context.offers[PressButton(side, button)]))
    return tuple(controls)


# A phone and the keys have no room for every award, so these three bring them up in the message line.


def any_objective(context: PlayContext, side: Side) -> Control:
    """Where the rules state one kind's worth, it is that kind's award, unless an entry is being mended."""
    kind = None if context.pending else context.match.ruleset.only_objective(context.state.setup.mode)
    if kind:
        return objective_button(context, side, kind)._replace(identifier=f"{side}.objective")
    spoken = _("Objective completed by {side}").format(side=context.name_of(side))
    return Control(f"{side}.objective", spoken, Appearance(_("+ Objective")), Ask(side, Topic.OBJECTIVE))


def any_crate(context: PlayContext, side: Side) -> Control:
    spoken = _("Crate opened by {side}").format(side=context.name_of(side))
    return Control(f"{side}.crate", spoken, Appearance(_("+ Crate")), Ask(side, Topic.CRATE), keys.CRATE_KEY)


def any_points(context: PlayContext, side: Side) -> Control:
    spoken = _("Points for {side}, from a crate or a medal").format(side=context.name_of(side))
    return Control(
        f"{side}.points", spoken, Appearance(_("+ Points")), Ask(side, Topic.POINTS), keys.POINTS_KEY
    )


def objective_key(context: PlayContext, side: Side) -> Control:
    """A key does not show what it awards, so it asks wherever there are two kinds."""
    has_one_kind = len(context.match.ruleset.objectives_in(context.state.setup.mode)) == 1
    request = any_objective(context, side).request if has_one_kind else Ask(side, Topic.OBJECTIVE)
    return Control(f"{side}.objective-key", _("+ Objective"), request=request, key=keys.OBJECTIVE_KEY)


def _as_lead(control: Control, icon: Icon, label: str = "") -> Control:
    return control._replace(appearance=Appearance(label, icon, tone=Tone.QUIET, spread=True))


# On the table


class SideView(NamedTuple):
    side: Side
    name: str
    score: ScoreView
    corrections: tuple[Control, Control]
    """The total's minus and plus."""
    awards: AwardsView
    characters: CharactersView
    shortcuts: tuple[Control, ...]
    """These have a key, but no button."""


def side_order(settings: Settings) -> list[Side]:
    """Left then right, or near then far."""
    return [Side.B, Side.A] if settings.sides_swapped else [Side.A, Side.B]


def view_of(side: Side, views: Iterable[SideView]) -> SideView:
    return next(view for view in views if view.side is side)


def side_view(context: PlayContext, side: Side, face_to_face: bool = False) -> SideView:
    adjust = Control(
        f"{side}.adjust", _("Adjust…"), request=OpenForm(FormName.ADJUST, side), key=keys.ADJUST_KEY
    )
    minus = correction(context, Adjust(side, -1), _("Take a point from {side}"))
    plus = correction(context, Adjust(side, 1), _("Add a point to {side}"))
    return SideView(
        side,
        names.side_name(context.match.setup, side),
        score_view(context, side, face_to_face=face_to_face),
        (minus, plus),
        awards_view(context, side),
        characters_view(context, side),
        (objective_key(context, side), adjust),
    )


# On the Display


class BoardView(NamedTuple):
    score: ScoreView
    last_change: str
    acting: str = ""
    to_go: str = ""
    """Both name the characters, while activations are tracked."""


def board_view(context: PlayContext, side: Side, prefix: str = "") -> BoardView:
    match, state = context.match, context.match.state
    words, index = "", match.latest(lambda entry: entry.concerns(side))
    if index is not None:
        step = match.step(index)
        words = f"{narration.change_for(step, side)}  {narration.headline(step)}".strip()
        if step.entry.opens_turn or match.shares_undo_step(index):
            words = f"{narration.turn_has_begun(step.after)}  {words}"
    if not state.result:
        words = f"{results.reason_to_end(match.ruleset, state)}  {words}".strip()
    board = BoardView(score_view(context, side, prefix, brief=True), words)
    if not state.setup.activations or state.result:
        return board
    waiting = [names.character_name(state.setup, who) for who in state.to_go(side)]
    if (acting := state.turn.acting) and acting.side is side and not state.is_eliminated(acting):
        name = names.character_name(state.setup, acting)
        board = board._replace(acting=_("{name} is acting").format(name=name))
    to_go = _("To go: {names}").format(names=", ".join(waiting)) if waiting else _("All have gone")
    return board._replace(to_go=to_go)
