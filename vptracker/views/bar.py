"""What the top bar says of the match."""

from typing import NamedTuple

from vptracker.match.match import Match
from vptracker.requests import CatchUpTurn, Form, OpenForm, Redo, Request, Show, Undo, View
from vptracker.rules.commands import NextActivation, NextTurn
from vptracker.rules.turns import turn_played
from vptracker.text import names, narration, reference
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.views.controls import Appearance, Control, Tone, labelled
from vptracker.views.situation import Situation


class BarView(NamedTuple):
    status: str
    turn: str
    catch_up: Control | None
    """Offered while the turn number is behind the table."""
    initiative: Control
    next_turn: Control
    next_activation: Control | None
    """None where no check depends on activations."""
    undo: Control
    redo: Control
    log: Control
    display: Control

    @property
    def buttons(self) -> tuple[Control | None, ...]:
        """Those at the right end, in their order."""
        return (
            self.initiative,
            self.next_turn,
            self.next_activation,
            self.undo,
            self.redo,
            self.log,
            self.display,
        )


def bar_view(situation: Situation, open_views: frozenset[View]) -> BarView:
    match, setup, state = situation.match, situation.match.setup, situation.match.state
    clock = names.minutes(situation.seconds)
    if match.paused:
        clock = _("Paused at {minutes}").format(minutes=clock)
    turn, catch_up = turn_title(match), None
    if state.turn.behind and not state.result:
        turn = _("Turn {number} is behind").format(number=state.turn.number)
        label = _("Begin turn {number}").format(number=state.turn.number + 1)
        tip = _("A spend has shown that you are in the next turn. Begin it just before that spend.")
        tone = Tone.URGED if match.ruleset.turn.changes_pools else Tone.OUTLINED
        catch_up = labelled("turn.catch-up", label, CatchUpTurn(), tone)._replace(tip=tip)
    next_turn = labelled("next-turn", _("Next turn"), NextTurn(), Tone.QUIET)
    if not (state.result or catch_up) and (effect := reference.each_turn(match.ruleset, setup)):
        next_turn = labelled("next-turn", _("Next turn"), NextTurn(), Tone.URGED)._replace(tip=effect)
    next_activation = labelled("next-activation", _("Next activation"), NextActivation(), Tone.QUIET)
    return BarView(
        " · ".join([clock, *names.how_played(match.ruleset, setup)]),
        turn,
        catch_up,
        labelled("initiative", _("Initiative"), OpenForm(Form.INITIATIVE), Tone.QUIET),
        next_turn,
        next_activation if match.ruleset.uses_activations else None,
        _step("undo", Icon.UNDO, Undo(), match, match.cursor - 1, _("Undo: {entry}"), _("Nothing to undo")),
        _step("redo", Icon.REDO, Redo(), match, match.cursor, _("Redo: {entry}"), _("Nothing to redo")),
        _switch("log", _("Log"), View.LOG, open_views),
        _switch("display", _("Display"), View.DISPLAY, open_views),
    )


def turn_title(match: Match) -> str:
    return names.turn_name(turn_played(match.state), match.setup.turn_limit)


def _step(
    identifier: str, icon: Icon, request: Request, match: Match, index: int, sentence: str, nothing: str
) -> Control:
    possible = 0 <= index < len(match.entries)
    name = sentence.format(entry=narration.headline(match.step(index))) if possible else nothing
    appearance = Appearance(icon=icon, tone=Tone.PLAIN if possible else Tone.DIM)
    return Control(identifier, name, appearance, request, tip=name, counts_every_click=True)


def _switch(identifier: str, label: str, view: View, open_views: frozenset[View]) -> Control:
    if view not in open_views:
        return labelled(identifier, label, Show(view))
    control = labelled(identifier, label, Show(view, False), Tone.CHOSEN)
    return control._replace(name=_("{view}, showing").format(view=label))
