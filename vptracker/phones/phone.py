"""One phone at one side: what its taps do, and what it shows."""

import secrets
import time
from collections.abc import Callable

from vptracker import requests as req
from vptracker.match.match import Match
from vptracker.phones import controls, page_view
from vptracker.phones.page_messages import Aim, DoubleTap, LetGo, PageMessage, Tap
from vptracker.rules.commands import Command
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper import Device, Scorekeeper
from vptracker.scorekeeper.outcome import LogChange, Outcome
from vptracker.text import narration
from vptracker.text.translation import _
from vptracker.views import messages
from vptracker.views.controls import Control, Tone

Handle = Callable[[Device, req.Request], Outcome]

OUT_OF_TOUCH_SECONDS = 3
"""After this long without a heartbeat a page says that it is out of touch, so an older tap is void."""


class Phone(Device):
    def __init__(self, keeper: Scorekeeper, handle: Handle, side: Side) -> None:
        super().__init__(is_phone=True)
        self._keeper, self._handle = keeper, handle
        self._last_number = 0
        self.sit_at(side)

    def sit_at(self, side: Side) -> None:
        """For another match or another side. No tap that was made before now can count."""
        self.side, self._opening = side, secrets.token_bytes()
        self._note: tuple[Match, str] | None = None
        self._undone: tuple[Match, set[str]] | None = None
        """The match that this phone's run of Undo has left, and what Undo meant during that run."""
        self._handle(self, req.ClearMessages())

    def view(self) -> page_view.Json:
        screen, match = self._keeper.screen(self), self._keeper.match
        message = screen.messages[self.side]
        if self._note and self._note[0] is match:
            message = messages.Message(_("Nothing was done"), self._note[1], mood=messages.Mood.WARNING)
        return page_view.playing(screen, match, self.side, message, self._meaning)

    def receive(self, message: PageMessage) -> bool:
        """Says whether the match has moved."""
        match message:
            case Tap() if message.number > self._last_number:
                self._last_number, self._note = message.number, None
                self._handle(self, req.EndDrag(self.side))
                return self._tap(message)
            case Aim():
                control, self._note = self._find(message.identifier), None
                command = control.request if control and isinstance(control.request, Command) else None
                self._handle(self, req.DragOver(self.side, command))
            case LetGo():
                self._handle(self, req.EndDrag(self.side))
            case DoubleTap():
                self._handle(self, req.ExplainDoubleClick(self.side))
        return False

    def _tap(self, tap: Tap) -> bool:
        control, match = self._find(tap.identifier), self._keeper.match
        if abs(time.time() - tap.heard) > OUT_OF_TOUCH_SECONDS:
            return self._decline(_("Your tap reached the laptop too late."))
        if not (control and control.request and self._is_as_shown(control, tap)):
            return self._decline(_("The screen changed as you tapped. Look, and tap again."))
        is_undo = isinstance(control.request, req.Undo)
        if is_undo and not controls.may_undo(match, self.side):
            return self._decline(_why_no_undo(match))
        meanings = {tap.meaning, self._meaning(control), *self._meanings_of_undo()}
        happenings = self._handle(self, control.request).happenings
        self._undone = (self._keeper.match, meanings) if is_undo else None
        return any(isinstance(each, LogChange) for each in happenings)

    def _is_as_shown(self, control: Control, tap: Tap) -> bool:
        if tap.was_dim and control.appearance.tone is not Tone.DIM:  # The tap only asked why.
            return False
        # Each of a few quick taps on Undo counts, though the screen has not caught up with the first.
        earlier = self._meanings_of_undo() if isinstance(control.request, req.Undo) else ()
        return tap.meaning in (self._meaning(control), *earlier)

    def _meanings_of_undo(self) -> set[str]:
        return self._undone[1] if self._undone and self._undone[0] is self._keeper.match else set()

    def _decline(self, reason: str) -> bool:
        self._note = self._keeper.match, reason
        return False

    def _find(self, identifier: str) -> Control | None:
        return controls.find(identifier, self._keeper.screen(self), self._keeper.match, self.side)

    def _meaning(self, control: Control) -> str:
        return controls.meaning(control, self._keeper.match, self._opening)


def _why_no_undo(match: Match) -> str:
    if not match.can_undo:
        return _("Nothing to undo")
    sentence = _("The latest entry is not your own play, so undo it on the laptop: {entry}")
    return sentence.format(entry=narration.headline(match.step(match.cursor - 1)))
