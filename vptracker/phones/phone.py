"""One phone at one side: what its taps do, and what it shows."""

import secrets
import time
from collections.abc import Callable

from vptracker import requests as req
from vptracker.match.match import Match
from vptracker.phones import controls, page_view, sheets
from vptracker.phones.page_messages import Aim, Answer, DoubleTap, LetGo, PageMessage, Tap
from vptracker.phones.team_mates import RecentPlays
from vptracker.rules.commands import Command
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper import Device, Scorekeeper
from vptracker.scorekeeper.outcome import LogChange, Outcome
from vptracker.scorekeeper.screen import Screen
from vptracker.text import narration
from vptracker.text.translation import _
from vptracker.views.controls import Control, Tone, choice
from vptracker.views.messages import Message, Mood

Handle = Callable[[Device, req.Request], Outcome]

OUT_OF_TOUCH_SECONDS = 3
"""After this long without a heartbeat a page says that it is out of touch, so an older tap is void."""


class Phone(Device):
    def __init__(self, keeper: Scorekeeper, handle: Handle, side: Side, plays: RecentPlays) -> None:
        super().__init__(is_phone=True)
        self.side, self._keeper, self._handle, self._plays = side, keeper, handle, plays
        self._seating = secrets.token_hex(4)
        self._note: tuple[Message, Message] | None = None
        """The answer to this player's last touch, and the message that it covers. Only news replaces it."""
        self._is_log_open = False
        self._worth: sheets.WorthEntry | None = None

    def connect(self) -> None:
        """No tap that was made before now can count."""
        self._opening, self._last_number = secrets.token_bytes(), 0
        self._undone: tuple[Match, set[str]] | None = None
        """The match that this phone's run of Undo has left, and what Undo meant during that run."""
        self._handle(self, req.EndDrag(self.side))

    def view(self) -> page_view.Json:
        screen = self._keeper.screen(self)
        seat = page_view.Seat(self.side, self._seating, self._message(screen), self._sheet(), self._meaning)
        return page_view.playing(screen, self._keeper.match, seat)

    def receive(self, message: PageMessage) -> Answer | None:
        match message:
            case Tap() if message.number > self._last_number:
                self._last_number = message.number
                self._handle(self, req.EndDrag(self.side))
                return self._tap(message)
            case Aim():
                self._note = None
                control = self._find(message.identifier)
                command = control.request if control and isinstance(control.request, Command) else None
                self._handle(self, req.DragOver(self.side, command))
            case LetGo():
                self._handle(self, req.EndDrag(self.side))
                if message.missed:
                    advice = _("Rest it on a character, and then drop it on an action.")
                    self._say(Message(_("Nothing was spent: the chip missed"), advice, mood=Mood.WARNING))
            case DoubleTap():
                self._handle(self, req.ExplainDoubleClick(self.side))
        return None

    def _message(self, screen: Screen) -> Message:
        """Removing one's own play may leave the other side short, and that refusal is on the other line."""
        side = self.side.enemy if self.unpaid and self.waiting_sides == [self.side.enemy] else self.side
        if self._note and self._note[1] != screen.messages[self.side]:
            self._note = None
        return self._note[0] if self._note else screen.messages[side]

    def _say(self, note: Message) -> None:
        self._note = note, self._keeper.screen(self).messages[self.side]

    def _sheet(self) -> sheets.Sheet | None:
        if self._worth:
            return sheets.worth(self._worth, self.side)
        return sheets.log(self._keeper.match, self.side) if self._is_log_open else None

    def _tap(self, tap: Tap) -> Answer:
        if abs(time.time() - tap.heard) > OUT_OF_TOUCH_SECONDS:
            return Answer.late(tap)
        control, match = self._find(tap.identifier), self._keeper.match
        if not (control and self._is_as_shown(control, tap)):
            return Answer.changed(tap)
        is_again, self._note = control.identifier == f"{self.side}.again", None
        if control.request is None or controls.asks_for_worth(control):
            self._follow_own_button(control)
        elif isinstance(control.request, req.Undo) and not controls.may_undo(match, self.side):
            self._say(Message(_("Nothing was done"), _why_no_undo(match), mood=Mood.WARNING))
        elif not is_again and self._plays.was_just_entered(self, control.request, match):
            again = choice(f"{self.side}.again", _("Again"), control.request, tone=Tone.OUTLINED)
            title = _("Your team-mate has just entered that")
            self._say(Message(title, control.name, mood=Mood.QUESTION, choices=(again,)))
        else:
            return Answer(tap.number, self._play(control.request, {tap.meaning, self._meaning(control)}))
        return Answer(tap.number, False)

    def _play(self, request: req.Request, meanings: set[str]) -> bool:
        """Says whether the match has moved."""
        meanings |= self._meanings_of_undo()
        outcome = self._handle(self, request)
        self._undone = (self._keeper.match, meanings) if isinstance(request, req.Undo) else None
        self._is_log_open, self._worth = False, None
        if outcome.was_played:
            self._plays.note(self, request, self._keeper.match)
        return any(isinstance(each, LogChange) for each in outcome.happenings)

    def _follow_own_button(self, control: Control) -> None:
        """For one that opens, closes or types into a sheet."""
        if isinstance(form := control.request, req.OpenForm):
            kinds = (form.objective,) if form.objective else tuple(self._keeper.given_worths)
            self._worth = sheets.WorthEntry(kinds, is_award=form.objective is not None)
        elif control.identifier in ("log", "log.close", "worth.close"):
            self._is_log_open, self._worth = control.identifier == "log", None
        elif self._worth and control.appearance.tone is not Tone.DIM:
            self._worth = self._worth.after(control.identifier)

    def _is_as_shown(self, control: Control, tap: Tap) -> bool:
        if tap.was_dim and control.appearance.tone is not Tone.DIM:  # The tap only asked why.
            return False
        # Each of a few quick taps on Undo counts, though the screen has not caught up with the first.
        earlier = self._meanings_of_undo() if isinstance(control.request, req.Undo) else ()
        return tap.meaning in (self._meaning(control), *earlier)

    def _meanings_of_undo(self) -> set[str]:
        return self._undone[1] if self._undone and self._undone[0] is self._keeper.match else set()

    def _find(self, identifier: str) -> Control | None:
        """Only what this phone has just now can be pressed from it."""
        screen, match, sheet = self._keeper.screen(self), self._keeper.match, self._sheet()
        found = [
            *controls.in_seat(screen, match, self.side, self._message(screen)),
            *(sheet.buttons if sheet else ()),
        ]
        return (
            None
            if match.state.result
            else next((each for each in found if each.identifier == identifier), None)
        )

    def _meaning(self, control: Control) -> str:
        return controls.meaning(control, self._keeper.match, self._opening)


def _why_no_undo(match: Match) -> str:
    if not match.can_undo:
        return _("Nothing to undo")
    sentence = _(
        "The latest entry is not your own play: {entry}. The log can remove an earlier one of yours."
    )
    return sentence.format(entry=narration.headline(match.step(match.cursor - 1)))
