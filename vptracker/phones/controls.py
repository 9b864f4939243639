"""Which controls a phone has, and what each stands for at this moment."""

from collections.abc import Iterator

from vptracker import requests as req
from vptracker.match.commands_entered import command_of
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper.screen import Screen
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.views.controls import Appearance, Control, Tone, choice
from vptracker.views.messages import Message, Mood
from vptracker.views.side import SideView

# Whatever opens a dialog, mends an entry or leaves the match stays on the laptop.
_FOR_PHONES = (
    cmd.Command
    | req.Perform
    | req.KeepInActivation
    | req.ScoreObjective
    | req.AskCrate
    | req.AskPoints
    | req.AskObjective
    | req.BeginTurn
    | req.KeepTurn
    | req.AskWhereTurnBegan
)
_ABOUT_THE_LATEST_ENTRY = req.Undo | req.KeepInActivation | cmd.MoveSpendToNewActivation


def side_of(screen: Screen, side: Side) -> SideView:
    return next(view for view in screen.sides if view.side is side)


def in_bar(screen: Screen, match: Match, side: Side) -> list[Control]:
    activation = choice("next-activation", _("Next activation"), cmd.NextActivation())
    turn = choice(
        "next-turn",
        _("Next turn"),
        req.PressNextTurn(),
        tone=screen.bar.next_turn.appearance.tone if screen.bar.next_turn else Tone.DIM,
    )
    undo = screen.bar.undo
    if not may_undo(match, side):
        name = ", ".join([undo.name, _("not allowed now")]) if match.can_undo else _("Nothing to undo")
        undo = undo._replace(name=name, appearance=undo.appearance._replace(tone=Tone.DIM))
    return [turn, activation, undo] if screen.bar.next_activation else [turn, undo]


def in_footer(view: SideView) -> list[Control]:
    """A phone has the objective's button even where the laptop leaves that to the score's +."""
    return list(filter(None, view.footer._replace(objective=view.shortcuts[0])))


def in_message(message: Message, side: Side) -> list[Control]:
    """A phone has no Esc, so whatever waits for an answer gets a button to close it."""
    choices = [each for each in message.choices if isinstance(each.request, _FOR_PHONES)]
    close = Control(
        f"{side}.dismiss", _("Close"), Appearance(icon=Icon.CROSS, tone=Tone.QUIET), req.Dismiss(side)
    )
    can_be_closed = any(isinstance(each.request, req.KeepTurn) for each in choices)
    return (
        [*choices, close] if message.mood in (Mood.REFUSAL, Mood.QUESTION) and not can_be_closed else choices
    )


def find(identifier: str, screen: Screen, match: Match, side: Side) -> Control | None:
    """Only what is on that side's phone just now can be pressed from it."""
    return next((each for each in _all(screen, match, side) if each and each.identifier == identifier), None)


def _all(screen: Screen, match: Match, side: Side) -> Iterator[Control | None]:
    view = side_of(screen, side)
    for row in view.characters.rows:
        yield from (row.tick, *row.cells, row.reinforce)
    yield from (*in_footer(view), *view.scenario, *view.score.corrections)
    yield from (*in_message(screen.messages[side], side), *in_bar(screen, match, side))


def may_undo(match: Match, side: Side) -> bool:
    if not match.can_undo:
        return False
    entry = match.entries[match.cursor - 1]
    if mend := entry.find(ev.Mended):
        return mend.kind is ev.Mend.TURN_BEGUN
    command = command_of(entry) if entry.is_play and not isinstance(entry.headline, ev.SET_UP) else None
    return isinstance(command, cmd.NextTurn | cmd.NextActivation) or bool(
        command and cmd.side_of(command) is side
    )


def meaning(control: Control, match: Match, opening: object) -> str:
    """It changes whenever a press would do something else. `opening` tells one match from the next."""
    about: object = None
    if isinstance(control.request, _ABOUT_THE_LATEST_ENTRY):
        about = match.cursor, match.entries[match.cursor - 1 : match.cursor]
    elif isinstance(control.request, cmd.NextActivation):
        latest_first = reversed(range(match.cursor))
        about = next((each for each in latest_first if match.entries[each].find(ev.ActivationBegan)), None)
    return f"{hash((opening, repr(control.request), control.price, about)):x}"
