"""A side's heading, its tokens and its score, as the play view and the display both show them."""

from typing import NamedTuple

from vptracker.match.match import Match
from vptracker.requests import FormName, OpenForm, ScoreObjective
from vptracker.rules import casualties, winner
from vptracker.rules.commands import Adjust
from vptracker.rules.ruleset import tokens_for
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Objective, Side
from vptracker.text import names
from vptracker.text.looks import Icon
from vptracker.text.translation import N_, _, in_sentence, ngettext, shown_name
from vptracker.views.controls import Appearance, Control, PlayContext, offered

MOST_ON_SHOW = 6
"""With more tokens than this, the highest are stacked."""

_TALLIES = {
    Objective.SECONDARY: N_("Secondary: {count}"),
    Objective.FLAG: N_("Flags: {count}"),
    Objective.POSITION: N_("Positions: {count}"),
}


class Stack(NamedTuple):
    face: int
    height: int = 1


class Stars(NamedTuple):
    """A Story side's primary objectives."""

    label: str
    done: int
    wanted: int
    half: bool


class Hints(NamedTuple):
    stars: Stars | None
    lines: tuple[str, ...]
    spoken: str
    badge: str = ""
    """It marks the side that won this turn's initiative."""


class ScorePlateView(NamedTuple):
    """The score, where the rules keep one beside the pool. The Display may have the survivors there."""

    side: Side
    caption: str
    score: int
    target: str
    """Such as "of 4", if there is one."""
    spoken: str
    corrections: tuple[Control, ...]
    """Minus and plus."""
    is_score: bool = True


class ScoreView(NamedTuple):
    side: Side
    prefix: str
    """The start of its accessible identifiers."""
    heading: Control
    title: str
    subtitle: str
    hints: Hints
    points: int
    total_name: str
    stacks: tuple[Stack, ...]
    caption: str
    plate: ScorePlateView | None
    opponent: str
    """The other side's total, where that half is upside down to this player."""
    to_go: str = ""
    """How many have yet to activate, while that is tracked."""

    @property
    def corrections(self) -> tuple[Control, ...]:
        return self.plate.corrections if self.plate else ()


def score_view(
    context: PlayContext, side: Side, prefix: str = "", face_to_face: bool = False, brief: bool = False
) -> ScoreView:
    """A `brief` one, for across the room, leaves the kill bonus out."""
    match = context.match
    state, setup = match.state, match.setup
    title, team, points = names.leading_name(setup, side), names.side_name(setup, side), state.points(side)
    heading = name_button(setup, side, prefix)
    return ScoreView(
        side=side,
        prefix=f"{prefix}{side}",
        heading=heading._replace(request=None) if brief else heading._replace(tip=_("Change the names")),
        title=title,
        subtitle=team if team != title else "",
        hints=_hints(match, side, brief),
        points=points,
        total_name=names.total_of(match.ruleset, state, side),
        stacks=_stacks(tokens_for(points, match.ruleset.tokens)),
        caption=shown_name(match.ruleset.points_name),
        plate=_plate(context, side) or (_survivors(match, side) if brief else None),
        opponent=_opponent(state, side.enemy) if face_to_face else "",
        to_go=_to_go(state, side),
    )


def name_button(setup: Setup, side: Side, prefix: str = "") -> Control:
    edit = OpenForm(FormName.EDIT_MATCH, side)
    return Control(f"{prefix}{side}.name", names.side_and_player(setup, side), request=edit)


def token_name(stack: Stack) -> str:
    name = _("Token {face}") if stack.height == 1 else _("Token {face}, a stack of {count}")
    return name.format(face=stack.face, count=stack.height)


def _opponent(state: State, side: Side) -> str:
    total = _("Opponent: {total}").format(total=state.points(side))
    score = _("score {change}").format(change=state.tally(side))
    return f"{total}, {score}" if state.keeps_score else total


def _stacks(faces: list[int]) -> tuple[Stack, ...]:
    if len(faces) <= MOST_ON_SHOW:
        return tuple(map(Stack, faces))
    highest = faces.count(faces[0])
    return (Stack(faces[0], highest), *map(Stack, faces[highest:]))


def _hints(match: Match, side: Side, brief: bool) -> Hints:
    side_state, stars, spoken = match.state.sides[side], None, []
    lines = [
        _(tally).format(count=count)
        for objective, tally in _TALLIES.items()
        if (count := side_state.completed(objective)) and side_state.score is None
    ]
    if winner.ends_by_objectives(match.ruleset, match.state):
        done, half = side_state.completed(Objective.PRIMARY), side_state.open_halves > 0
        stars = Stars(_("Primary objectives"), done, winner.PRIMARY_OBJECTIVES, half)
        spoken = [names.with_colon(stars.label, done)]
        if half and not brief:
            lines.insert(0, _("One half is bought"))
    if target := match.ruleset.points_to_win(match.setup, side):
        lines.append(_("Target: {points}").format(points=target))
    if not (brief or match.state.result) and (bonus := _nearest_bonus(match, side)):
        lines.append(bonus)
    rolls, is_on = match.state.turn.initiative, not match.state.result
    badge = _("Initiative") if is_on and rolls and rolls.winner is side else ""
    this_turn = " · ".join(filter(None, [badge, _to_go(match.state, side) * is_on]))
    return Hints(stars, tuple(lines), ". ".join(filter(None, [*spoken, this_turn, *lines])), badge)


def _to_go(state: State, side: Side) -> str:
    if not state.setup.activations:
        return ""
    count = len(state.to_go(side))
    return ngettext("{count} to go", "{count} to go", count) if count else _("All have gone")


def _nearest_bonus(match: Match, side: Side) -> str:
    ruleset, state = match.ruleset, match.state
    heroes = casualties.heroes_to_bonus(ruleset, state, side)
    troopers = casualties.troopers_to_bonus(ruleset, state, side)
    if heroes and heroes <= (troopers or heroes):
        facts = {"count": heroes, "bonus": ruleset.awards.all_heroes}
        return ngettext("Eliminate {count} Hero: +{bonus}", "Eliminate {count} Heroes: +{bonus}", **facts)
    if troopers:
        facts = {"count": troopers, "bonus": ruleset.awards.trooper_pair}
        return ngettext(
            "Eliminate {count} Trooper: +{bonus}", "Eliminate {count} Troopers: +{bonus}", **facts
        )
    return ""


def _plate(context: PlayContext, side: Side) -> ScorePlateView | None:
    match = context.match
    rules, score = match.ruleset.score_in(match.setup.mode), match.state.sides[side].score
    if rules is None or score is None:
        return None
    caption, team = in_sentence(rules.name), names.leading_name(match.setup, side)
    to_win = match.ruleset.score_to_win(match.setup, side)
    target = _("of {target}").format(target=to_win) if to_win else ""

    # The number comes first, because a name may hold digits of its own.
    plate = ScorePlateView(
        side, caption, score, target, ", ".join([f"{score} {target}".strip(), caption, team]), ()
    )
    # An entry from before the mode's correction may be in hand.
    if context.state.setup.mode is not match.setup.mode:
        return plate
    minus = correction(context, Adjust(side, 0, rules.name, -1), _("Take one from the score of {side}"))
    plus = correction(context, Adjust(side, 0, rules.name, 1), _("Add one to the score of {side}"))
    if kind := objective_of_plus(context):
        plus = plus._replace(request=ScoreObjective(side, kind))
    return plate._replace(corrections=(minus, plus))


def correction(context: PlayContext, step: Adjust, sentence: str) -> Control:
    """A + or a −, for the total or for the score."""
    sign, icon, key = ("plus", Icon.PLUS, "+") if step.points + step.score > 0 else ("minus", Icon.MINUS, "-")
    identifier = f"{step.side}.score.{sign}" if step.score else f"{step.side}.{sign}"
    name = sentence.format(side=context.name_of(step.side))
    control = Control(identifier, name, Appearance(icon=icon), key=key, counts_every_click=True)
    return offered(control, context.offers[step])


def _survivors(match: Match, side: Side) -> ScorePlateView | None:
    """Where neither a score nor the points decide, those who are left do."""
    if winner.running_measure(match.ruleset, match.state):
        return None
    caption, count = _("Still standing"), winner.deciding_number(match.state, side, winner.Measure.SURVIVORS)
    spoken = ", ".join([str(count), caption, names.leading_name(match.setup, side)])
    return ScorePlateView(side, caption, count, "", spoken, (), is_score=False)


def objective_of_plus(context: PlayContext) -> Objective | None:
    """The objective that the score's + awards: the rules' only kind, if it is worth one."""
    ruleset, state = context.match.ruleset, context.state
    kind = ruleset.only_objective(state.setup.mode)
    is_one = kind and state.keeps_score and ruleset.worths_in(state.setup.mode)[kind] == 1
    return kind if is_one and not context.pending else None
