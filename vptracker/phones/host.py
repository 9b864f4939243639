"""The scorekeeper's second host. All of it runs on the scorekeeper's own thread."""

import socket
from collections import Counter
from collections.abc import Iterable, Mapping

import msgspec

from vptracker.bundled import resource
from vptracker.phones import page_view
from vptracker.phones.links import WATCH
from vptracker.phones.page_messages import PageMessage, Tap
from vptracker.phones.phone import Handle, Phone
from vptracker.phones.server import Connection, Deliver, Presence, Server
from vptracker.requests import Show, View
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper import Device, Scorekeeper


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
        self._phones: dict[Connection, Phone] = {}
        self._watchers: set[Connection] = set()
        self._watcher = Device()
        """It stands for every page that only watches, because they all show the same."""
        self._shown: dict[Device, page_view.Json] = {}
        handle(self._watcher, Show(View.DISPLAY))
        page = sorted(each for each in resource("phone").iterdir() if each.suffix in (".html", ".css", ".js"))
        self._server = Server(
            listener, {each.name: each.read_bytes() for each in page} | dict(art), seats, deliver
        )

    @property
    def connected(self) -> Counter[str]:
        """How many pages each side has, and how many watch."""
        return Counter([*(phone.side for phone in self._phones.values()), *[WATCH] * len(self._watchers)])

    def stop(self) -> None:
        self._server.stop()

    def seat(self, seats: Mapping[str, str], is_new_match: bool = False) -> None:
        """Follow a change of links or of match, before another tap is received."""
        self._seats = seats
        self._server.admit(seats)
        for page in (*self._phones, *self._watchers):
            if page.secret not in seats:
                self._leave(page)
            elif (phone := self._phones.get(page)) and (is_new_match or phone.side != seats[page.secret]):
                phone.sit_at(Side(seats[page.secret]))

    def receive(self, page: Connection, message: PageMessage | Presence) -> None:
        if message is Presence.LEFT:
            self._leave(page)
        elif message is Presence.JOINED:
            self._join(page)
        elif phone := self._phones.get(page):
            has_moved = phone.receive(message)
            answer = {"number": message.number, "isDone": has_moved} if isinstance(message, Tap) else None
            self._show(phone, [page], phone.view(), answer)

    def refresh(self) -> None:
        """Send each page its screen, if that has changed."""
        for page, phone in self._phones.items():
            if (view := phone.view()) != self._shown.get(phone):
                self._show(phone, [page], view)
        if self._watchers and (view := self._display()) != self._shown.get(self._watcher):
            self._show(self._watcher, self._watchers, view)

    def _join(self, page: Connection) -> None:
        seat = self._seats.get(page.secret)
        if seat == WATCH:
            self.refresh()  # The other watchers must not be left behind the newcomer.
            self._watchers.add(page)
            self._show(self._watcher, [page], self._display())
        elif seat:
            phone = self._phones[page] = Phone(self._keeper, self._handle, Side(seat))
            self._show(phone, [page], phone.view())
        else:  # Its link was replaced as it came in.
            self._server.admit(self._seats)

    def _leave(self, page: Connection) -> None:
        self._watchers.discard(page)
        if phone := self._phones.pop(page, None):
            self._shown.pop(phone, None)

    def _display(self) -> page_view.Json:
        return page_view.watching(self._keeper.screen(self._watcher))

    def _show(
        self, device: Device, pages: Iterable[Connection], view: page_view.Json, answer: object = None
    ) -> None:
        self._shown[device] = view
        self._server.send(pages, msgspec.json.encode({"screen": view, "answer": answer}).decode())
