"""The scorekeeper's second host. All of it runs on the scorekeeper's own thread."""

import socket
from collections import Counter
from collections.abc import Mapping

import msgspec

from vptracker.bundled import resource
from vptracker.phones import page_view
from vptracker.phones.links import WATCH
from vptracker.phones.page_messages import Answer, PageMessage, Tap
from vptracker.phones.phone import Handle, Phone
from vptracker.phones.server import Connection, Deliver, Presence, Server
from vptracker.requests import Show, View
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper import Device, Scorekeeper

_MOST_AWAY = 16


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
        self._shown: dict[Connection, page_view.Json] = {}
        handle(self._watcher, Show(View.DISPLAY))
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
            view = page_view.watching(self._keeper.screen(self._watcher), why)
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
        self,
        pages: list[Connection],
        view: page_view.Json,
        answer: Answer | None = None,
        is_reply: bool = False,
    ) -> None:
        if pages:
            self._shown |= dict.fromkeys(pages, view)
            message = {"screen": view, "answer": answer, "isReply": is_reply}
            self._server.send(pages, msgspec.json.encode(message).decode())
