"""Adapters that come and go. test_phone_networks.py runs this in a network namespace of its own."""

import subprocess

import pytest

from tests.desktop import phones
from tests.desktop.desk import wait
from tests.processes import complaint, vptracker

HOME, AWAY, DOCKER = "192.168.77.2", "10.77.0.2", "172.17.0.1"


def ip(words):
    return subprocess.check_output(["ip", *words.split()])


def plug_in(name, address):
    ip(f"link add {name} type veth peer name {name}-end")
    for step in (f"address add {address}/24 dev {name}", f"link set {name}-end up", f"link set {name} up"):
        ip(step)


def listening():
    return [
        line.split()[3].rpartition(":")[0]
        for line in subprocess.check_output(["ss", "-Hltn"], text=True).splitlines()
    ]


@pytest.fixture(scope="module")
def browser():
    assert ip("-brief address show up") == b"", "this is not a fresh namespace"
    ip("link set lo up")
    with phones.chromium(HOME, AWAY) as browser:
        yield browser


def test_from_no_network_to_another_one(table, desktop):
    plug_in("docker0", DOCKER)
    plug_in("public0", "203.0.113.5")
    assert "not an address of this laptop" in complaint(
        vptracker("--phones", HOME, "--data-dir", table.folder)
    )
    table.launch("--phones")
    assert "Choose the network" in table.laptop.name("notice")
    table.laptop.click("phones.mark")
    ip("link delete docker0")
    assert wait(lambda: "no private network" in table.laptop.name("phones.advice"))
    assert listening() == []
    table.kill()

    plug_in("docker0", DOCKER)
    plug_in("eth0", HOME)
    table.launch("--phones")
    link = phones.read_links(table.laptop.process.stdout)["a"]
    assert listening() == [HOME]
    table.phone(link).tap("a.plus")
    table.laptop.expect(3, 2)

    ip("link delete eth0")
    plug_in("eth1", AWAY)
    assert "address has changed" in table.laptop.name("notice")
    table.laptop.click("phones.mark")
    assert AWAY not in listening()
    table.laptop.click("phones.network")
    desktop.xdotool("sleep", 0.5, "key", "Down", "Return")
    assert wait(lambda: listening() == [AWAY])
    table.phone(link.replace(HOME, AWAY)).tap("a.1.move")
    table.laptop.expect(2, 2)

    table.kill()
    ip("link delete eth1")
    plug_in("eth0", HOME)
    table.launch()
    table.laptop.click("b.plus")
    table.laptop.expect(2, 3)
    assert (listening(), table.laptop.find("phones.mark")) == ([], None)
