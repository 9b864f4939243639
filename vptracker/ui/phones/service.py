"""Runs the phones' server beside the window."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from vptracker.club.merges import Merges
from vptracker.model import Tracker
from vptracker.phones import links, networks
from vptracker.phones.host import PhoneHost
from vptracker.phones.links import Table
from vptracker.phones.networks import Adapter, CannotListen, Kind
from vptracker.phones.protocol import PageMessage
from vptracker.phones.server import Connection, Presence
from vptracker.requests import Configure, Notify
from vptracker.rules.vocabulary import Side
from vptracker.storage.settings import PhoneSettings
from vptracker.text.looks import Colour, Icon
from vptracker.text.translation import _
from vptracker.ui.desktop.faults import missing_library
from vptracker.ui.score.token_art import draw_socket, draw_token
from vptracker.ui.style.styling import DARK, LIGHT, Theme

_SQUARE = 100
_LOOK_AT_NETWORK_MS = 1000
_ONE_FRAME_MS = 16
_NOTE_ON_SECONDS = 600


def system_adapters() -> list[Adapter]:
    """Raises ImportError on a Linux that lacks a library which only this needs."""
    from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

    flags, types = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
    kinds = {types.Wifi: Kind.WIFI, types.Ethernet: Kind.CABLE}
    return [
        Adapter(
            each.humanReadableName(),
            entry.ip().toString(),
            kinds.get(each.type(), Kind.VIRTUAL),
            each.hardwareAddress(),
        )
        for each in QNetworkInterface.allInterfaces()
        if (flags.IsUp | flags.IsRunning) in each.flags()
        for entry in each.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]


def page_art() -> dict[str, bytes]:
    colours = f"{_variables(DARK)} @media (prefers-color-scheme: light) {{ {_variables(LIGHT)} }}"
    icons = f'<svg width="0" height="0" class="icons" aria-hidden="true">{"".join(map(_symbol, Icon))}</svg>'
    files = {"colours.css": colours.encode(), "icons.svg": icons.encode()}
    for side in Side:
        for colour in Colour:
            token = partial(draw_token, diameter=_SQUARE, side=side, colour=colour, face=None)
            files[f"token-{side}-{colour}.svg"] = _svg(token)
        socket = partial(draw_socket, diameter=_SQUARE, side=side, fill="transparent", edge=DARK.dim)
        files[f"socket-{side}.svg"] = _svg(socket)
    return files


def _variables(theme: Theme) -> str:
    """The page names each side's colour on its root, as data-a and data-b."""
    shared = (
        f"--{name.replace('_', '-')}: {value};" for name, value in vars(theme).items() if name != "is_dark"
    )
    sides = (
        f'[data-{side}="{colour}"] [data-side="{side}"] {{--side: {theme.ink_of(colour)}; '
        f'--glow: {theme.glow_of(colour)}; --token: url("/token-{side}-{colour}.svg");}}'
        for side in Side
        for colour in Colour
    )
    return f":root {{{''.join(shared)}}} {' '.join(sides)}"


def _symbol(icon: Icon) -> str:
    path = " ".join(f"M{line}" for line in icon.split(";"))
    return f'<symbol id="{icon.name.lower()}" viewBox="0 0 24 24"><path d="{path}"/></symbol>'


def _svg(draw: Callable[[QPainter], None]) -> bytes:
    buffer, picture = QBuffer(), QSvgGenerator()
    picture.setOutputDevice(buffer)
    picture.setViewBox(QRect(0, 0, _SQUARE, _SQUARE))
    with QPainter(picture) as painter:
        draw(painter)
    return bytes(buffer.data().data())


class PhoneService(QObject):
    changed = Signal()
    """They went on or off, or the links, the networks or who is connected are different."""
    _received = Signal(object, object)
    """From the server's thread: a Connection, and a PageMessage or Presence."""

    def __init__(
        self, parent: QObject, tracker: Tracker, list_adapters: Callable[[], list[Adapter]] = system_adapters
    ) -> None:
        super().__init__(parent)
        self._tracker, self._list_adapters = tracker, list_adapters
        self._host: PhoneHost | None = None
        self._table: Table | None = None
        self.adapters: list[Adapter] = []
        self._all_adapters: list[Adapter] = []
        self._lister = ThreadPoolExecutor(1, "adapters")  # Windows can take a good part of a second over it.
        self._listing: Future[list[Adapter]] | None = None
        self.is_on = False
        """The players want them on. They may still be waiting for a network."""
        self.remark = ""
        """What went otherwise than asked when they were last turned on."""
        self._lookout = QTimer(self, interval=_LOOK_AT_NETWORK_MS)
        self._lookout.timeout.connect(self._look_at_network)
        # The laptop paints its own frame first, and a burst of moves is sent as one.
        self._refresh = QTimer(self, interval=_ONE_FRAME_MS, singleShot=True)
        self._refresh.timeout.connect(lambda: self._host and self._host.refresh())
        self._received.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        tracker.opened.connect(self._follow_new_match)
        tracker.situation_changed.connect(self._follow_players)
        tracker.changed.connect(self._follow_entry)
        for signal in (tracker.saving_changed, tracker.settings_changed, tracker.minute_passed):
            signal.connect(self._refresh_soon)

    @property
    def settings(self) -> PhoneSettings:
        return self._tracker.settings.phones or PhoneSettings()

    @property
    def links(self) -> dict[str, str]:
        """There are none while no phone could reach them."""
        is_reachable = self._host and networks.is_present(self.settings.address, self.adapters)
        return links.links(self.settings) if is_reachable else {}

    @property
    def connected(self) -> Counter[str]:
        return self._host.connected if self._host else Counter()

    @property
    def trouble(self) -> str:
        """Why there are no links, and what to do about it."""
        if self.links or not self.is_on:
            return ""
        if not self.adapters:
            return networks.why_none(self._all_adapters)
        if self._host:
            return _("This laptop's address has changed. To play on, choose its new network under “Phones…”.")
        return _("Choose the network that the phones are on.")

    def resume(self) -> None:
        """After a restart they come back only on the same address."""
        if networks.is_present(self.settings.address, self._usable_adapters()):
            self.turn_on()

    def turn_on(self, address: str = "", port: int | None = None) -> None:
        """Without an address: the last one if the laptop still has it, and otherwise the likeliest."""
        self.adapters, self.is_on, old = self._usable_adapters(), True, self.settings
        self._lookout.start()
        if not (address or self._host):
            is_as_before = networks.is_present(old.address, self.adapters)
            address = old.address if is_as_before else networks.best_address(self.adapters)
        if address and not (self._host and address == old.address and port in (None, 0, old.port)):
            self._listen(address, (old.port or None) if port is None else port)
        elif self._host:
            self._note_on()
        self.changed.emit()

    def turn_off(self) -> None:
        self.close(_("Phones were turned off on the laptop."))
        self._remember(replace(self.settings, last_on=0))

    def close(self, goodbye: str = "") -> None:
        """Stop, and leave them to come back at the next launch."""
        if self._host:
            self._note_on()
        self._stop_listening(goodbye or _("The tracker was closed on the laptop."))
        self._lookout.stop()
        self.is_on, self.remark = False, ""
        self.changed.emit()

    def new_codes(self) -> None:
        self._seat(links.without_codes(self.settings))

    def _now(self) -> float:
        return self._tracker.keeper.clock.now().timestamp()

    def _listen(self, address: str, port: int | None) -> None:
        try:
            networks.refuse_if_vpn(address, self.adapters)
            listener = networks.listen_on(address, port)
        except CannotListen as refusal:
            self.remark = str(refusal)
            return
        self._stop_listening()
        taken = listener.getsockname()[1]
        moved = _("Port {port} was taken, so the links have changed. Scan the codes again.")
        self.remark = moved.format(port=port) if port and port != taken else ""
        tracker, now = self._tracker, self._now()
        self._table = self._read_table()
        phones = links.following(
            self.settings, self._table, now, self._table.key, tracker.keeper.opening.is_new
        )
        self._remember(replace(phones, address=address, port=taken, last_on=now))
        seats = links.seats(self.settings, self._table)
        self._host = PhoneHost(
            tracker.keeper, tracker.handle_for, listener, page_art(), seats, self._received.emit
        )
        self._seat(self.settings)

    def _stop_listening(self, goodbye: str = "") -> None:
        if self._host:
            self._host.stop(goodbye)
        self._host = None

    def _receive(self, page: Connection, message: PageMessage | Presence) -> None:
        if self._host and not page.loop.is_closed():  # It may come from a server that has since stopped.
            self._host.receive(page, message)
            if message is Presence.JOINED and self._is_rarely_used(page.secret):
                self._note_on()
            if isinstance(message, Presence):
                self.changed.emit()

    def _follow_new_match(self) -> None:
        self._seat(self.settings, is_new_match=True)

    def _follow_players(self) -> None:
        self._seat(self.settings)

    def _follow_entry(self) -> None:
        """A link without a name follows its match's identity, and notes when its side has played."""
        nameless = (link for link in (self.settings.a, self.settings.b) if not link.player)
        if any(
            link.carries_over or self._tracker.match.identity not in ("", link.match) for link in nameless
        ):
            self._seat(self.settings)
        self._refresh_soon()

    def _is_rarely_used(self, secret: str) -> bool:
        held = (self.settings.a, self.settings.b, *self.settings.others)
        return any(link.secret == secret and self._now() - link.last_used > _NOTE_ON_SECONDS for link in held)

    def _seat(self, phones: PhoneSettings, is_new_match: bool = False) -> None:
        if self._host:
            before, table, opening = self._table, self._read_table(), self._tracker.keeper.opening
            playing, self._table = sum(self.connected[side] for side in Side), table
            continues, is_new = before.key if before else None, False
            if before and is_new_match and before.file != table.file:
                continues, is_new = opening.rematch_of, opening.is_new
            self._remember(links.following(phones, table, self._now(), continues, is_new))
            watching = links.why_watch_only(self.settings, table)
            self._host.seat(links.seats(self.settings, table), watching, is_new_match)
            if sum(self.connected[side] for side in Side) < playing and watching:
                self._tracker.handle(Notify(_("A side has a new player, and so a new code under “Phones…”.")))
            self._refresh_soon()
            self.changed.emit()

    def _read_table(self) -> Table:
        table = Table(self._tracker.match, self._tracker.keeper.path.name)
        merged = table._replace(persons=Merges.read(self._tracker.folders).persons)
        # As in the records, no merge makes the two opponents one person.
        return table if merged.players(Side.A) & merged.players(Side.B) else merged

    def _refresh_soon(self) -> None:
        if self._host and not self._refresh.isActive():
            self._refresh.start()

    def _look_at_network(self) -> None:
        if self._host and not self._tracker.settings.phones_stay_on(self._now()):
            self.turn_off()  # The laptop has slept since another evening.
        elif self._host and self._now() - self.settings.last_on > _NOTE_ON_SECONDS:
            self._note_on()
        if self._listing and not self._listing.done():
            return
        listed, self._listing = self._listing, self._lister.submit(self._list_adapters)
        was = self.trouble
        if listed and ((adapters := self._usable_among(listed)) != self.adapters or self.trouble != was):
            had_links = bool(self.links)
            self.adapters = adapters
            self.changed.emit()
            if had_links and not self.links:
                self._tracker.handle(Notify(self.trouble))

    def _usable_adapters(self) -> list[Adapter]:
        """It waits for the list, because the players have just asked for phones."""
        self._listing = None
        return self._usable_among(self._lister.submit(self._list_adapters))

    def _usable_among(self, listed: Future[list[Adapter]]) -> list[Adapter]:
        try:
            self._all_adapters = list(listed.result())
        except ImportError as error:
            self._all_adapters, self.remark = [], missing_library(str(error)) or str(error)
        return networks.usable(self._all_adapters)

    def _note_on(self) -> None:
        """The links of the pages that are connected count as used. One that has ended goes."""
        in_use, now = self._host.secrets_in_use if self._host else (), self._now()
        self._seat(replace(links.still_alive(self.settings, now, in_use), last_on=now))

    def _remember(self, phones: PhoneSettings) -> None:
        if phones != self.settings:
            self._tracker.handle(Configure({"phones": phones}))
