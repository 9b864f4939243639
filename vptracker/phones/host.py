"""Hosts the scorekeeper for each phone that has joined."""

import secrets
import socket
from collections import Counter, deque
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from typing import NamedTuple

import msgspec

from vptracker import requests as req
from vptracker.bundled import resource
from vptracker.match.match import Match
from vptracker.phones import controls, protocol
from vptracker.phones.links import WATCH
from vptracker.phones.protocol import Aim, Answer, Finger, LetGo, PageMessage, Tap
from vptracker.phones.server import Connection, Deliver, Presence, Server
from vptracker.rules.commands import Command
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper import Device, Scorekeeper
from vptracker.scorekeeper.outcome import Outcome, Screen
from vptracker.views.controls import Control, Tone
from vptracker.views.presses import Fingerprint, Presses, Touch, Verdict

Handle = Callable[[Device, req.Request], Outcome]

OUT_OF_TOUCH_SECONDS = 3
"""After this long without a heartbeat a page says that it is out of touch, so an older tap is void."""
_MOST_REMEMBERED = 1000
_IDLE_PAD = "pad"
_MOST_AWAY = 16


class _Sent(NamedTuple):
    control: Control
    fingerprint: Fingerprint


_NOTHING = _Sent(Control("", ""), Fingerprint(None))


class Phone:
    def __init__(self, keeper: Scorekeeper, handle: Handle, side: Side) -> None:
        self.side, self._keeper = side, keeper
        self._device, self._presses = Device(side), Presses()
        self._ask = partial(handle, self._device)
        self._seating = secrets.token_hex(4)
        self._is_log_open = False
        self._worth: controls.WorthEntry | None = None
        self._last_number = 0
        self._answered = deque[int](maxlen=16)
        """The latest taps that were not lost, for a page that missed their answers."""
        self._sent: dict[str, _Sent] = {}
        """The controls that the page has had, by its name for their fingerprints. The latest come last."""
        self._undone: tuple[Match, set[str]] | None = None
        """The match that this phone's run of Undo has left, and the names that Undo had during that run."""

    def connect(self) -> None:
        """No tap that was made before now can count."""
        self._connection = secrets.token_hex(4)
        self._ask(req.PointAt(self.side))

    def view(self) -> object:
        screen = self._keeper.screen(self._device)
        seat = protocol.Seat(self.side, self._seating, self._connection, tuple(self._answered), self._sheet())
        return protocol.playing(screen, seat, {each: self._send(each, screen) for each in self._controls()})

    def receive(self, message: PageMessage) -> Answer | None:
        match message:
            case Tap() if message.number > self._last_number:
                self._last_number, answer = message.number, self._tap(message)
                self._answered += [] if answer.declined else [answer.number]
                return answer
            case Aim():
                found = (each for each in self._controls() if each.identifier == message.identifier)
                command = next((each.request for each in found if isinstance(each.request, Command)), None)
                self._ask(req.PointAt(self.side, command, is_dragging=True))
            case LetGo():
                self._ask(req.PointAt(self.side))
                if message.missed:
                    self._ask(req.Explain(self.side, req.Hint.MISSED_DROP))
        return None

    def _sheet(self) -> controls.Sheet | None:
        if self._worth:
            return controls.worth(self._worth, self.side)
        return controls.log(self._keeper.match, self.side) if self._is_log_open else None

    def _send(self, control: Control, screen: Screen) -> str:
        name = controls.fingerprint_name(control, screen)
        self._sent.pop(name, None)
        self._sent[name] = _Sent(control, screen.fingerprint(control))
        if len(self._sent) > _MOST_REMEMBERED:
            del self._sent[next(iter(self._sent))]
        return name

    def _controls(self) -> list[Control]:
        """Only what this phone has just now can be pressed from it."""
        screen, sheet = self._keeper.screen(self._device), self._sheet()
        on_sheet = sheet.buttons if sheet else []
        return [] if screen.finish else [*controls.in_seat(screen, self.side), *on_sheet]

    def _tap(self, tap: Tap) -> Answer:
        shown = self._sent.get(tap.fingerprint, _NOTHING)
        verdict = self._judge(tap, tap.finger, shown) if tap.finger else Verdict.TAKEN
        if verdict is Verdict.DOUBLE_CLICK:
            if first := self._presses.last and self._presses.last.fingerprint.request:
                self._ask(req.DoubleClick(first))
            return Answer(tap.number, False)
        self._ask(req.PointAt(self.side))
        if verdict is Verdict.TOO_SOON or not tap.fingerprint:
            is_told = self._tell_of_miss(self._sent.get(tap.finger.before if tap.finger else "", _NOTHING))
            if tap.identifier == _IDLE_PAD and not is_told:
                self._ask(req.Explain(self.side, req.Hint.CHOOSE_A_CHARACTER))
            return Answer(tap.number, False, is_too_soon=bool(tap.fingerprint))
        is_late = abs(self._keeper.clock.now().timestamp() - tap.heard) > OUT_OF_TOUCH_SECONDS
        if not is_late and (control := self._as_it_stands(tap, shown.control)):
            return Answer(tap.number, self._press(control, tap))
        if self._tell_of_miss(shown) or controls.has_happened(shown.control.request, self._keeper.match):
            return Answer(tap.number, False)
        return Answer.late(tap) if is_late else Answer.changed(tap)

    def _judge(self, tap: Tap, finger: Finger, shown: _Sent) -> Verdict:
        came_at, counts = -inf if finger.came_at is None else finger.came_at, shown.control.counts_every_click
        place = finger.time, finger.spot, finger.box
        return self._presses.judge(
            Touch(tap.identifier, shown.fingerprint, *place, counts, came_at, finger.clicked_at)
        )

    def _tell_of_miss(self, aimed_at: _Sent) -> bool:
        """Says whether a team-mate has just done what the tap was aimed at."""
        request, entry, _pending = aimed_at.fingerprint
        if request is None or not self._ask(req.Missed(request, entry)).happenings:
            return False
        self._is_log_open, self._worth = False, None
        return True

    def _as_it_stands(self, tap: Tap, shown: Control) -> Control | None:
        """The control that does what the tapped one showed. In the log it may have moved to another row."""
        screen = self._keeper.screen(self._device)
        # Each of a few quick taps on Undo counts, though the screen has not caught up with the first.
        is_next_undo = tap.fingerprint in self._names_of_undo()
        for control in self._controls() if tap.connection == self._connection else ():
            is_same = controls.fingerprint_name(control, screen) == tap.fingerprint
            if is_same or (is_next_undo and control.identifier == shown.identifier):
                only_asked_why = tap.was_dim and control.appearance.tone is not Tone.DIM
                return None if only_asked_why else control
        return None

    def _names_of_undo(self) -> set[str]:
        return self._undone[1] if self._undone and self._undone[0] is self._keeper.match else set()

    def _press(self, control: Control, tap: Tap) -> bool:
        """Says whether the match has moved."""
        request, screen = control.request, self._keeper.screen(self._device)
        if request is None or controls.asks_for_worth(control):
            self._follow_own_button(control)
            return False
        if request in (req.Undo(), req.Again(req.Undo())) and not controls.may_undo(screen, self.side):
            self._ask(req.Explain(self.side, req.Hint.NOT_YOURS_TO_UNDO))
            return False
        names = {tap.fingerprint, controls.fingerprint_name(control, screen), *self._names_of_undo()}
        has_moved = self._ask(req.Press(request)).has_moved
        self._undone = (self._keeper.match, names) if has_moved and request == req.Undo() else None
        self._is_log_open, self._worth = False, None
        return has_moved

    def _follow_own_button(self, control: Control) -> None:
        """For one that opens, closes or types into a sheet."""
        if isinstance(form := control.request, req.OpenForm):
            given = self._keeper.context(self._device).given_worths
            kinds = (form.objective,) if form.objective else tuple(given)
            self._worth = controls.WorthEntry(kinds, is_award=form.objective is not None)
        elif control.identifier in ("log", "log.close", "worth.close"):
            self._is_log_open, self._worth = control.identifier == "log", None
        elif self._worth and control.appearance.tone is not Tone.DIM:
            self._worth = self._worth.after(control.identifier)


class PhoneHost:
    """`deliver` must bring each of the server's calls to `receive`, on this thread and in order."""

    def __init__(
        self,
        keeper: Scorekeeper,
        handle: Handle,
        listener: socket.socket,
        art: Mapping[str, bytes],
        seats: Mapping[str, str],
        deliver: Deliver,
    ) -> None:
        self._keeper, self._handle, self._seats = keeper, handle, seats
        self._why_watch_only: Mapping[str, str] = {}
        self._phones: dict[Connection, Phone] = {}
        self._away: dict[tuple[str, str], Phone] = {}
        """Those that lost touch, by their secret and their page, so that an open question survives."""
        self._watchers: set[Connection] = set()
        self._watcher = Device()
        """It stands for every page that only watches, because they all show the same."""
        self._shown: dict[Connection, object] = {}
        handle(self._watcher, req.Show(req.View.DISPLAY))
        page = sorted(each for each in resource("phone").iterdir() if each.suffix in (".html", ".css", ".js"))
        files = {each.name: each.read_bytes() for each in page} | dict(art)
        files["index.html"] = files["index.html"].replace(b"$icons", files.pop("icons.svg", b""))
        self._server = Server(listener, files, seats, deliver, keeper.clock)

    @property
    def connected(self) -> Counter[str]:
        """How many pages each side has, and how many watch."""
        return Counter([*(phone.side for phone in self._phones.values()), *[WATCH] * len(self._watchers)])

    @property
    def secrets_in_use(self) -> set[str]:
        return {page.secret for page in (*self._phones, *self._watchers)}

    def stop(self, goodbye: str = "") -> None:
        self._server.stop(goodbye)

    def seat(
        self, seats: Mapping[str, str], why_watch_only: Mapping[str, str], is_new_match: bool = False
    ) -> None:
        """Follow a change of links or of match, before another tap is received."""
        old, self._seats, self._why_watch_only = self._seats, seats, why_watch_only
        self._server.admit(seats)
        moved = [
            page
            for page in (*self._phones, *self._watchers)
            if is_new_match or seats.get(page.secret) != old.get(page.secret)
        ]
        for page in moved:
            self._leave(page)
        if is_new_match or seats != old:
            self._away.clear()
        for page in moved:
            self._join(page)

    def receive(self, page: Connection, message: PageMessage | Presence) -> None:
        if message is Presence.LEFT:
            self._leave(page)
        elif message is Presence.JOINED:
            self._join(page)
        elif phone := self._phones.get(page):
            if isinstance(message, Tap):  # The page must not take another device's change for its own.
                self._refresh_phone(page, phone)
            answer = phone.receive(message)
            self._show([page], phone.view(), answer, is_reply=True)
        elif isinstance(message, Tap) and page in self._watchers:  # Its link stopped playing as it tapped.
            self._show([page], self._shown[page], Answer.changed(message), is_reply=True)

    def refresh(self) -> None:
        """Send each page its screen, if that has changed."""
        for page, phone in self._phones.items():
            self._refresh_phone(page, phone)
        for why in {self._why_watch_only.get(page.secret, "") for page in self._watchers}:
            view = protocol.watching(self._keeper.screen(self._watcher), why)
            alike = (page for page in self._watchers if self._why_watch_only.get(page.secret, "") == why)
            self._show([page for page in alike if self._shown.get(page) != view], view)

    def _refresh_phone(self, page: Connection, phone: Phone) -> None:
        if (view := phone.view()) != self._shown.get(page):
            self._show([page], view)

    def _join(self, page: Connection) -> None:
        seat = self._seats.get(page.secret)
        if seat == WATCH:
            self._watchers.add(page)
            self.refresh()
        elif seat:
            for other in list(self._phones):  # The laptop may not have noticed yet that it had gone.
                if page.page and (other.secret, other.page) == (page.secret, page.page):
                    self._leave(other)
                    self._server.cut_off(other)
            phone = self._away.pop((page.secret, page.page), None)
            phone = self._phones[page] = phone or Phone(self._keeper, self._handle, Side(seat))
            phone.connect()
            self._show([page], phone.view())
        else:  # Its link was replaced as it came in.
            self._server.admit(self._seats)

    def _leave(self, page: Connection) -> None:
        self._watchers.discard(page)
        self._shown.pop(page, None)
        if (phone := self._phones.pop(page, None)) and page.page:
            self._away[page.secret, page.page] = phone
            if len(self._away) > _MOST_AWAY:
                del self._away[next(iter(self._away))]

    def _show(
        self, pages: list[Connection], view: object, answer: Answer | None = None, is_reply: bool = False
    ) -> None:
        if pages:
            self._shown |= dict.fromkeys(pages, view)
            message = {"screen": view, "answer": answer, "is_reply": is_reply}
            self._server.send(pages, msgspec.json.encode(message).decode())
