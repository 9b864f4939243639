"""Which address to listen on."""

import errno
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum, auto
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from vptracker.storage.files import cause_of
from vptracker.text.translation import _

_USUAL_PORTS = range(8741, 8761)
# Python's own `is_private` also takes 0.0.0.0, which would mean every network at once.
_PRIVATE = tuple(map(IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16")))
_SHARED = IPv4Network("100.64.0.0/10")  # Some Wi-Fi uses it, but so do VPNs.
_WINDOWS_HOTSPOT = "192.168.137.1"
_IPV6_ONLY = "192.0.0.2"  # All that a Mac has of IPv4 on such a network.
# Systems report these as cables, so only a name or a maker's prefix gives them away.
_VIRTUAL_NAME = re.compile(
    r"^(docker|podman|br-|virbr|lx[cd]br|cni|vmnet|vmenet|vnic|u?tun|tap|wg|zt|ham)"
    r"|vbox|virtual|vmware|vethernet|vpn|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)
_VIRTUAL_HARDWARE = ("0A:00:27", "00:50:56:C0", "00:FF:")  # VirtualBox, VMware, and TAP adapters on Windows.


class Kind(IntEnum):
    """The likeliest to reach a phone comes first."""

    HOTSPOT = auto()
    WIFI = auto()
    CABLE = auto()
    VIRTUAL = auto()


class Adapter(NamedTuple):
    name: str
    address: str
    kind: Kind
    hardware: str = ""

    @property
    def label(self) -> str:
        kinds = {
            Kind.HOTSPOT: _("This laptop's hotspot"),
            Kind.WIFI: _("Wi-Fi"),
            Kind.CABLE: _("Cable"),
            Kind.VIRTUAL: _("VPN or virtual machine"),
        }
        return " · ".join(dict.fromkeys([kinds[self.kind], self.name, self.address]))


class CannotListen(Exception):
    """Its message is for the players."""


def usable(adapters: Iterable[Adapter]) -> list[Adapter]:
    """Those on a private network, the best first."""
    private = (each for each in map(_unmasked, adapters) if _is_local(each))
    # An address that a laptop gave itself means that nothing answered on that network.
    return sorted(
        private,
        key=lambda each: (each.kind is Kind.VIRTUAL, IPv4Address(each.address).is_link_local, each.kind),
    )


def why_none(adapters: Iterable[Adapter]) -> str:
    """For a list of which none is usable."""
    if any(each.address == _IPV6_ONLY for each in adapters):
        return _("This network has only IPv6, which the tracker can't use. Join another phone's hotspot.")
    return _("This laptop is on no private network. Join the phones' Wi-Fi, or a phone's hotspot.")


def refuse_if_vpn(address: str, adapters: list[Adapter]) -> None:
    """Raises CannotListen for an address in the shared range that no usable adapter has."""
    if IPv4Address(_allowed(address, address)) in _SHARED and not is_present(address, adapters):
        raise _not_private(address)


def best_address(adapters: list[Adapter]) -> str:
    """Empty if there is none. A VPN is used only if the players choose it."""
    return next((each.address for each in adapters if each.kind is not Kind.VIRTUAL), "")


def is_present(address: str, adapters: list[Adapter]) -> bool:
    return address.startswith("127.") or any(each.address == address for each in adapters)


def parse_address(text: str) -> tuple[str, int | None]:
    """Reads ADDRESS or ADDRESS:PORT. Raises CannotListen."""
    address, colon, port = text.strip().partition(":")
    address = _allowed("127.0.0.1" if address == "localhost" else address, text)
    if colon and not (re.fullmatch("[0-9]{1,5}", port) and int(port) < 2**16):
        raise CannotListen(_("{port} is not a port: give a number up to 65535").format(port=repr(port)))
    return address, int(port) if colon else None


def listen_on(address: str, port: int | None) -> socket.socket:
    """If the port is taken, it takes another. Raises CannotListen."""
    address = _allowed(address, address)
    # The system's own pick comes last, because any connection may borrow such a port before the next launch.
    for each in (*([] if port is None else [port]), *_USUAL_PORTS):
        with suppress(OSError, OverflowError):
            return socket.create_server((address, each))
    try:
        return socket.create_server((address, 0))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            sentence = _("{address} is not an address of this laptop")
        else:
            sentence = _("This laptop can't listen on {address}: {cause}")
        raise CannotListen(sentence.format(address=address, cause=cause_of(error))) from error


def _allowed(address: str, as_typed: str) -> str:
    try:
        parsed = IPv4Address(address)
    except ValueError:
        sentence = _("{address} is not an address like 192.168.1.20")
        raise CannotListen(sentence.format(address=repr(as_typed))) from None
    if not (parsed.is_loopback or _is_private(parsed) or parsed in _SHARED):
        raise _not_private(address)
    return address


def _not_private(address: str) -> CannotListen:
    return CannotListen(
        _("{address} is not on a private network, and phones join only over one").format(address=address)
    )


def _is_local(adapter: Adapter) -> bool:
    address = IPv4Address(adapter.address)
    return _is_private(address) or (address in _SHARED and adapter.kind is not Kind.VIRTUAL)


def _is_private(address: IPv4Address) -> bool:
    return any(address in network for network in _PRIVATE)


def _unmasked(adapter: Adapter) -> Adapter:
    if adapter.address == _WINDOWS_HOTSPOT:  # Its adapter calls itself virtual.
        return adapter._replace(kind=Kind.HOTSPOT)
    is_virtual = _VIRTUAL_NAME.search(adapter.name) or adapter.hardware.upper().startswith(_VIRTUAL_HARDWARE)
    return adapter._replace(kind=Kind.VIRTUAL) if is_virtual else adapter
