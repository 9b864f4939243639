"""A side's heading and its tokens, as the play view and the display both show them."""

from enum import Enum, auto
from typing import NamedTuple

from vptracker.rules import casualties, winner
from vptracker.rules.match import Match
from vptracker.rules.state import State
from vptracker.rules.tokens import tokens_for
from vptracker.rules.words import Objective, Side
from vptracker.text import names
from vptracker.text.translation import N_, _, ngettext
from vptracker.views.controls import Control
from vptracker.views.requests import Form, OpenForm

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


class Outcome(Enum):
    WON = auto()
    DREW = auto()
    LOST = auto()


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
    outcome: Outcome | None
    verdict: str
    """What the plaque under the name says, if there is one."""
    opponent: str
    """The other side's total, where that half is upside down to this player."""


def score_view(
    match: Match, side: Side, prefix: str = "", face_to_face: bool = False, brief: bool = False
) -> ScoreView:
    """A `brief` one, for across the room, leaves the kill bonus out."""
    state, setup = match.state, match.setup
    title, team, points = names.leading_name(setup, side), names.side_name(setup, side), state.points(side)
    outcome = _outcome(state, side)
    heading = Control(
        f"{prefix}{side}.name",
        names.side_and_player(setup, side),
        request=OpenForm(Form.EDIT_MATCH, side),
        tip="" if brief else _("Change the names"),
    )
    return ScoreView(
        side=side,
        prefix=f"{prefix}{side}",
        heading=heading,
        title=title,
        subtitle=team if team != title else "",
        hints=_hints(match, side, brief),
        points=points,
        total_name=names.with_colon(team, names.total(match.ruleset, points)),
        stacks=_stacks(tokens_for(points, match.ruleset.tokens)),
        caption=names.shown(match.ruleset.points_name),
        outcome=outcome,
        verdict=_plaque(state, side, outcome),
        opponent=_opponent(state, side.enemy) if face_to_face else "",
    )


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


def _outcome(state: State, side: Side) -> Outcome | None:
    if state.result is None:
        return None
    if state.result.winner is None:
        return Outcome.DREW
    return Outcome.WON if state.result.winner is side else Outcome.LOST


def _plaque(state: State, side: Side, outcome: Outcome | None) -> str:
    if outcome is Outcome.WON:
        return _("Winners") if names.is_team(state.setup, side) else _("Winner")
    return _("Draw") if outcome is Outcome.DREW else ""


def _hints(match: Match, side: Side, brief: bool) -> Hints:
    standing, stars, spoken = match.state.sides[side], None, []
    lines = [
        _(tally).format(count=count)
        for objective, tally in _TALLIES.items()
        if (count := standing.completed(objective)) and standing.score is None
    ]
    if winner.ends_by_objectives(match.ruleset, match.state):
        done, half = standing.completed(Objective.PRIMARY), standing.open_halves > 0
        stars = Stars(_("Primary objectives"), done, winner.PRIMARY_OBJECTIVES, half)
        spoken = [names.with_colon(stars.label, done)]
        if half and not brief:
            lines.insert(0, _("One half is bought"))
    if target := match.ruleset.victory.points:
        lines.append(_("Target: {points}").format(points=target))
    if not (brief or match.state.result) and (bonus := _nearest_bonus(match, side)):
        lines.append(bonus)
    return Hints(stars, tuple(lines), ". ".join([*spoken, *lines]))


def _nearest_bonus(match: Match, side: Side) -> str:
    ruleset, state = match.ruleset, match.state
    heroes = casualties.heroes_to_bonus(ruleset, state, side)
    troopers = casualties.troopers_to_bonus(ruleset, state, side)
    if heroes and heroes <= (troopers or heroes):
        sentence = ngettext("Eliminate {count} Hero: +{bonus}", "Eliminate {count} Heroes: +{bonus}", heroes)
        return sentence.format(count=heroes, bonus=ruleset.awards.all_heroes)
    if troopers:
        sentence = ngettext(
            "Eliminate {count} Trooper: +{bonus}", "Eliminate {count} Troopers: +{bonus}", troopers
        )
        return sentence.format(count=troopers, bonus=ruleset.awards.trooper_pair)
    return ""
