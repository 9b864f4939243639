"""What the top bar says of the match."""

from typing import NamedTuple

from vptracker.match.match import Match
from vptracker.requests import FormName, OpenForm, PressNextTurn, Redo, Request, Show, Undo, View
from vptracker.rules.commands import NextActivation
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Side
from vptracker.storage.record import is_typed
from vptracker.text import names, narration, reference
from vptracker.text.looks import Icon
from vptracker.text.translation import _
from vptracker.views import turn_questions
from vptracker.views.controls import Appearance, Control, PlayContext, Tone, labelled


class BarView(NamedTuple):
    status: str
    turn: str
    catch_up: Control | None
    """Offered while the turn number is behind the table."""
    initiative: Control | None
    next_turn: Control | None
    """Both are None on the finish screen."""
    next_activation: Control | None
    """None where ticks do its job, or no check depends on activations."""
    undo: Control
    redo: Control
    log: Control
    display: Control
    end: Control
    """It gives way to "New match" while there is nothing to end."""

    @property
    def buttons(self) -> tuple[Control | None, ...]:
        """Those at the right end, in their order."""
        return self.next_activation, self.initiative, self.undo, self.redo, self.log, self.display, self.end


def bar_view(context: PlayContext, open_views: frozenset[View]) -> BarView:
    match, setup = context.match, context.match.setup
    clock = names.minutes(context.seconds)
    if match.paused:
        clock = _("Paused at {minutes}").format(minutes=clock)
    status = names.dotted(clock, *names.how_played(match.ruleset, setup))
    if is_typed(match.ruleset, match.entries):
        status = names.dotted(names.rules_name(match.ruleset.name), names.term(setup.mode))
    catch_up = turn_questions.catch_up(context)
    next_activation = labelled("next-activation", _("Next activation"), NextActivation())
    is_on = not match.state.result or context.pending is not None
    return BarView(
        status,
        turn_questions.has_it_begun(match) if catch_up else turn_title(match),
        catch_up,
        labelled("initiative", _("Initiative"), OpenForm(FormName.INITIATIVE)) if is_on else None,
        _next_turn(match) if is_on else None,
        next_activation if is_on and has_next_activation(match) else None,
        _undo(context),
        _step("redo", Icon.REDO, Redo(), match, match.cursor, _("Redo: {entry}"), _("Nothing to redo")),
        _switch("log", _("Log"), View.LOG, open_views),
        _switch("display", _("Display"), View.DISPLAY, open_views),
        labelled("end-match", _("End match"), OpenForm(FormName.END_MATCH))
        if is_on and match.is_played
        else labelled("bar.new-match", _("New match"), OpenForm(FormName.NEW_MATCH)),
    )


def has_next_activation(match: Match) -> bool:
    return match.ruleset.uses_activations and not match.setup.activations


def _next_turn(match: Match) -> Control:
    """It stands out when it is due: by the ticks if there are any, and otherwise wherever it pays."""
    state, reason = match.state, ""
    if state.setup.activations:
        reason = "" if any(map(state.to_go, Side)) else _("All have gone")
    elif not state.turn.behind:
        reason = reference.each_turn(match.ruleset, state.setup)
    button = labelled("next-turn", _("Next turn"), PressNextTurn())
    return button.looking(tone=Tone.URGED)._replace(tip=reason) if reason and not state.result else button


def _undo(context: PlayContext) -> Control:
    match = context.match
    undo = _step("undo", Icon.UNDO, Undo(), match, match.cursor - 1, _("Undo: {entry}"), _("Nothing to undo"))
    if not context.can_go_back:
        return undo
    name = _("Back to the last match")
    return undo._replace(name=name, tip=name, appearance=Appearance(icon=Icon.UNDO))


def turn_title(match: Match) -> str:
    """Nobody counted the turns of a typed result."""
    title = names.turn_name(turn_played(match.state), match.setup.turn_limit)
    return "" if is_typed(match.ruleset, match.entries) else title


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
