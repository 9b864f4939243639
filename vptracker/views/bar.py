"""What the top bar says of the match."""

from typing import NamedTuple

from vptracker.rules.flow import turn_played
from vptracker.rules.match import Match
from vptracker.text import names, narration, reference
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.views.controls import Appearance, Control, Tone, labelled
from vptracker.views.requests import CatchUpTurn
from vptracker.views.situation import Situation


class BarView(NamedTuple):
    status: str
    turn: str
    catch_up: Control | None
    """Offered while the turn number is behind the table."""
    turn_effect: str
    """What "Next turn" does to the pools. If it does anything, it stands out."""
    undo: Control
    redo: Control


def bar_view(situation: Situation) -> BarView:
    match, setup, state = situation.match, situation.match.setup, situation.match.state
    clock = names.minutes(situation.seconds)
    if situation.paused:
        clock = _("Paused at {minutes}").format(minutes=clock)
    turn, catch_up = turn_title(match), None
    if state.turn.behind and not state.result:
        turn = _("Turn {number} is behind").format(number=state.turn.number)
        label = _("Begin turn {number}").format(number=state.turn.number + 1)
        tip = _("A spend has shown that you are in the next turn. Begin it just before that spend.")
        tone = Tone.URGED if match.ruleset.turn.changes_pools else Tone.OUTLINED
        catch_up = labelled("turn.catch-up", label, CatchUpTurn(), tone)._replace(tip=tip)
    return BarView(
        " · ".join([clock, *names.how_played(match.ruleset, setup)]),
        turn,
        catch_up,
        "" if state.result or catch_up else reference.each_turn(match.ruleset, setup),
        _step("undo", Icon.UNDO, match, match.cursor - 1, _("Undo: {entry}"), _("Nothing to undo")),
        _step("redo", Icon.REDO, match, match.cursor, _("Redo: {entry}"), _("Nothing to redo")),
    )


def turn_title(match: Match) -> str:
    return names.turn_name(turn_played(match.state), match.setup.turn_limit)


def _step(identifier: str, icon: Icon, match: Match, index: int, sentence: str, nothing: str) -> Control:
    possible = 0 <= index < len(match.entries)
    name = sentence.format(entry=narration.headline(match.step(index))) if possible else nothing
    appearance = Appearance(icon=icon, tone=Tone.PLAIN if possible else Tone.DIM)
    return Control(identifier, name, appearance, tip=name, counts_every_click=True)
