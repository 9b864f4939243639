"""Which controls a phone has, and what each stands for at this moment."""

from collections.abc import Iterator

from vptracker import requests as req
from vptracker.match.commands_entered import command_of
from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper.screen import Screen
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.views.controls import Appearance, Control, Tone
from vptracker.views.messages import Message, Mood
from vptracker.views.side import SideView

# Whatever opens a dialog, changes an entry or leaves the match stays on the laptop.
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
    | req.LetStand
)
_ABOUT_THE_LATEST_ENTRY = req.Undo | req.KeepInActivation | cmd.MoveSpendToNewActivation | req.LetStand


def side_of(screen: Screen, side: Side) -> SideView:
    return next(view for view in screen.sides if view.side is side)


def in_bar(screen: Screen, match: Match, side: Side) -> list[Control]:
    undo = screen.bar.undo
    if not may_undo(match, side):
        name = ", ".join([undo.name, _("not allowed now")]) if match.can_undo else _("Nothing to undo")
        undo = undo._replace(name=name, appearance=undo.appearance._replace(tone=Tone.DIM))
    return [*filter(None, [screen.bar.next_turn]), undo, Control("log", _("Log"), Appearance(icon=Icon.LIST))]


def in_footer(view: SideView) -> list[Control]:
    """A phone has the objective's button even where the laptop leaves that to the score's +."""
    return list(filter(None, view.footer._replace(objective=view.shortcuts[0])))


def in_message(message: Message, side: Side) -> list[Control]:
    """A phone has no Esc, so whatever waits for an answer gets a button to close it."""
    choices = [
        each for each in message.choices if isinstance(each.request, _FOR_PHONES) or asks_for_worth(each)
    ]
    close = Control(
        f"{side}.dismiss", _("Close"), Appearance(icon=Icon.CROSS, tone=Tone.QUIET), req.BackOut()
    )
    is_waiting = message.mood in (Mood.REFUSAL, Mood.QUESTION)
    can_be_closed = any(isinstance(each.request, req.KeepTurn) for each in choices)
    return [*choices, close] if is_waiting and not can_be_closed else choices


def in_seat(screen: Screen, match: Match, side: Side, message: Message) -> Iterator[Control]:
    view = side_of(screen, side)
    for row in view.characters.rows:
        yield from filter(None, (row.tick, *row.cells, row.reinforce))
    yield from (*in_footer(view), *view.scenario, *view.score.corrections)
    yield from (*in_message(message, side), *in_bar(screen, match, side))


def asks_for_worth(control: Control) -> bool:
    return isinstance(control.request, req.OpenForm) and control.request.form is req.Form.WORTHS


def is_own(entry: Entry, side: Side) -> bool:
    """Whether it is that side's play, or a change of turn, which belongs to both."""
    command = command_of(entry) if entry.is_play and not isinstance(entry.headline, ev.SET_UP) else None
    return isinstance(command, cmd.NextTurn) or bool(command and cmd.side_of(command) is side)


def may_undo(match: Match, side: Side) -> bool:
    if not match.can_undo:
        return False
    entry = match.entries[match.cursor - 1]
    if not (mend := entry.find(ev.Mended)):
        return is_own(entry, side)
    removed = (edit.was for edit in mend.edits if edit.index == mend.index and mend.kind is ev.Mend.REMOVED)
    return mend.kind is ev.Mend.TURN_BEGUN or any(is_own(Entry(events), side) for events in removed)


def meaning(control: Control, match: Match, opening: object) -> str:
    """It changes whenever a press would do something else. `opening` tells one connection from the next."""
    about: object = None
    if isinstance(control.request, _ABOUT_THE_LATEST_ENTRY):
        about = match.cursor, match.entries[match.cursor - 1 : match.cursor]
    elif isinstance(control.request, req.RemoveEntry):
        about = match.entries[control.request.index]
    return f"{hash((opening, repr(control.request), control.price, about)):x}"
