"""The choice of address, on made-up lists of adapters."""

import pytest

from tests.processes import complaint, vptracker
from vptracker.phones.networks import (
    Adapter,
    CannotListen,
    Kind,
    best_address,
    parse_address,
    refuse_if_vpn,
    usable,
    why_none,
)

WIFI, CABLE = Adapter("wlan0", "192.168.1.20", Kind.WIFI), Adapter("eth0", "10.0.0.7", Kind.CABLE)
VIRTUAL = [
    Adapter("docker0", "172.17.0.1", Kind.CABLE),
    Adapter("utun3", "10.8.0.2", Kind.VIRTUAL),
    Adapter("vEthernet (WSL)", "172.24.0.1", Kind.CABLE),
    Adapter("Ethernet 2", "192.168.56.1", Kind.CABLE, "0A:00:27:00:00:0C"),
    Adapter("VMware Network Adapter VMnet8", "192.168.40.1", Kind.CABLE),
]
NOT_PRIVATE = [Adapter("eth1", address, Kind.CABLE) for address in ("203.0.113.5", "192.0.0.2", "127.0.0.1")]
NOT_PRIVATE.append(Adapter("tailscale0", "100.64.0.1", Kind.CABLE))


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ([*VIRTUAL, CABLE, WIFI], WIFI.address),
        ([*VIRTUAL, *NOT_PRIVATE, CABLE], CABLE.address),
        ([Adapter("Wi-Fi", "169.254.3.4", Kind.WIFI), CABLE], CABLE.address),
        ([*VIRTUAL, *NOT_PRIVATE], ""),
        (
            [WIFI, Adapter("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", Kind.WIFI)],
            "192.168.137.1",
        ),
        ([*NOT_PRIVATE, Adapter("en0", "100.64.3.4", Kind.WIFI)], "100.64.3.4"),
    ],
)
def test_wifi_comes_first_then_a_cable(adapters, best):
    assert best_address(usable(adapters)) == best


def test_the_players_may_choose_any_private_adapter():
    assert [each.name for each in usable([*NOT_PRIVATE, *VIRTUAL, WIFI])] == [
        each.name for each in (WIFI, *VIRTUAL)
    ]


def test_a_network_with_only_ipv6_and_a_vpn_in_the_shared_range_are_named():
    assert "only IPv6" in why_none(NOT_PRIVATE)
    with pytest.raises(CannotListen, match="not on a private network"):
        refuse_if_vpn("100.64.0.1", usable(NOT_PRIVATE))


def test_an_address_as_typed():
    assert list(map(parse_address, (" 10.0.0.7", "localhost:0"))) == [("10.0.0.7", None), ("127.0.0.1", 0)]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("0.0.0.0", "not on a private network"),
        ("203.0.113.5:80", "not on a private network"),
        ("::1", "not an address like"),
        ("laptop.local", "not an address like"),
        ("127.0.0.1:65536", "not a port"),
        ("127.0.0.1:", "not a port"),
        ("127.0.0.1 show", "needs the window"),
    ],
)
def test_a_bad_address_is_refused_before_anything_opens(tmp_path, arguments, told):
    assert told in complaint(vptracker("--data-dir", tmp_path, "--phones", *arguments.split()))
