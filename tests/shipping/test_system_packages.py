"""Finding and installing what the system lacks. apt-get and sudo are scripts that only take notes."""

import os
import platform
import shutil

import pytest

from tests.desktop import desk
from tests.shipping.scripts import linux_only, load, shell_script

pytestmark = linux_only

needs, packages, Stop = load("system_needs"), load("system_packages"), load("console").Stop

MISSING = [needs.Need("libGL.so.1", "libgl1"), needs.Need("a font", "fonts-dejavu-core")]
INSTALL = "apt-get install --yes --no-install-recommends libgl1 fonts-dejavu-core"


@pytest.fixture
def calls(tmp_path, monkeypatch):
    log = tmp_path / "calls"
    log.touch()
    shell_script(tmp_path / "apt-get", f'echo "apt-get $*" >> "{log}"; echo noise; [ "$1" != "$FAILING" ]')
    shell_script(tmp_path / "sudo", f'printf "sudo " >> "{log}"; exec "$@"')
    (tmp_path / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(tmp_path))
    return lambda: [line.removesuffix(" -qq") for line in log.read_text().splitlines()]


@pytest.fixture
def type_in(monkeypatch):
    keyboard, terminal = os.openpty()
    with os.fdopen(terminal) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        yield lambda text: os.write(keyboard, text.encode())
    os.close(keyboard)


def test_root_installs_without_asking_and_leaves_stdout_alone(calls, capfd):
    packages.install(MISSING, as_root=True)
    assert calls() == ["apt-get update", INSTALL]
    output, said = capfd.readouterr()
    assert output == ""
    assert "libgl1 fonts-dejavu-core" in said


def test_a_user_who_agrees_installs_through_sudo(calls, type_in):
    type_in("y\n")
    packages.install(MISSING, as_root=False)
    assert calls() == ["sudo apt-get update", f"sudo {INSTALL}"]


@pytest.mark.parametrize("answer", ["n\n", "\n", "\x04"])
def test_a_user_who_does_not_is_given_the_command(calls, type_in, answer):
    type_in(answer)
    with pytest.raises(Stop, match=f"sudo {INSTALL}$"):
        packages.install(MISSING, as_root=False)
    assert calls() == []


def test_a_piped_yes_is_no_consent(calls, tmp_path, monkeypatch):
    (tmp_path / "input").write_text("y\n")
    with (tmp_path / "input").open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        with pytest.raises(Stop, match=f"sudo {INSTALL}$"):
            packages.install(MISSING, as_root=False)
    assert calls() == []


def test_with_no_sudo_the_command_is_for_root(calls, tmp_path):
    (tmp_path / "sudo").unlink()
    with pytest.raises(Stop, match=f"(?s)as root.*&& {INSTALL}$"):
        packages.install(MISSING, as_root=False)
    assert calls() == []


def test_a_failed_update_is_passed_over_and_a_failed_install_is_not(calls, monkeypatch):
    monkeypatch.setenv("FAILING", "update")
    packages.install(MISSING, as_root=True)
    assert calls()[-1] == INSTALL
    monkeypatch.setenv("FAILING", "install")
    with pytest.raises(Stop, match="apt-get failed"):
        packages.install(MISSING, as_root=True)


@pytest.mark.parametrize(
    ("release", "advice"),
    [
        ({"ID": "debian"}, INSTALL),
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu"}, INSTALL),
        ({"ID": "fedora"}, "lacks libGL.so.1, a font"),
    ],
)
def test_only_debians_kin_hear_of_apt(calls, monkeypatch, release, advice):
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(Stop, match=advice):
        packages.provide(MISSING)
    assert calls() == []


def test_only_what_is_absent_is_missing():
    assert needs.libraries({"libc.so.6": "libc6", "libabsent.so.1": "absent"}) == [
        ("libabsent.so.1", "absent")
    ]
    assert needs.programs({"sh": "dash", "no-such-tool": "absent"}) == [("no-such-tool", "absent")]


@pytest.mark.parametrize(
    ("wayland", "chosen", "expected"),
    [("", "", "xcb"), ("wayland-0", "", "wayland"), ("wayland-0", "xcb", "xcb"), ("", "offscreen", None)],
)
def test_only_the_display_in_use_needs_its_libraries(monkeypatch, wayland, chosen, expected):
    monkeypatch.setenv("WAYLAND_DISPLAY", wayland)
    monkeypatch.setenv("QT_QPA_PLATFORM", chosen)
    monkeypatch.setattr(needs, "libraries", list)  # As if every one were missing.
    for display in ("xcb", "wayland"):
        assert (f"lib{display}-cursor.so.0" in needs.for_window()) == (display == expected)


def test_the_test_command_brings_every_tool_of_the_desktop_tests(calls):
    assert set(desk.TOOLS) <= {need.what for need in needs.for_tests()}
