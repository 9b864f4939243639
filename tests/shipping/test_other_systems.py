"""Set-up and the builds for systems that are not here."""

import tomllib

import pytest
from packaging.requirements import Requirement
from PySide6.QtGui import QImage

from tests.shipping.scripts import PACKAGING, load
from vptracker.bundled import resource

qt_release, icon_files = load("qt_release"), load("icon_files")


def system(name, machine, *version, python=(3, 13)):
    return qt_release.System(name, machine, version, python)


@pytest.mark.parametrize(
    ("here", "release"),
    [
        (system("darwin", "universal2", 13, 7), "6.11.3"),
        (system("darwin", "arm64", 14, 0), "6.11.3"),
        (system("darwin", "arm64", 14, 3), "6.11.3"),
        (system("darwin", "arm64", 14, 4, python=(3, 15)), None),
        (system("darwin", "x86_64", 26), None),
        (system("win32", "amd64", 10), None),
        (system("linux", "x86_64", 2, 34), None),
        (system("linux", "aarch64", 2, 39), None),
    ],
)
def test_an_older_qt_only_where_it_is_the_only_one(here, release):
    assert qt_release.older_release_for(here) == release


@pytest.mark.parametrize(
    ("reported", "kernel", "version"),
    [("10.16", "23.3.0", "14.3.0"), ("10.16", "23.4.0", "14.4.0"), ("26.1", "25.1.0", "26.1")],
)
def test_a_mac_that_calls_itself_10_16_is_known_by_its_kernel(reported, kernel, version):
    assert qt_release.macos_version(reported, kernel) == version


@pytest.mark.parametrize(
    ("here", "words"),
    [
        (system("darwin", "x86_64", 12, 7), "macOS 13 or later, and this is 12.7"),
        (
            system("darwin", "arm64", 14, 3, python=(3, 15)),
            "Use Python 3.14 or earlier, or update to macOS 14.4",
        ),
        (system("win32", "win32", 10), "a 64-bit Python"),
        (system("linux", "x86_64", 2, 31), "glibc 2.34 or later, and this system has 2.31"),
        (system("linux", "aarch64", 2, 36), "glibc 2.39"),
        (system("linux", "x86_64"), "this system has none"),
        (system("linux", "armv7l", 2, 36), "64-bit Linux"),
        (system("linux", "x86_64", 2, 41, python=(3, 16)), "Python 3.15 or earlier"),
    ],
)
def test_a_system_without_a_wheel_is_told_what_it_needs(here, words):
    with pytest.raises(qt_release.Stop, match=words):
        qt_release.older_release_for(here)


@pytest.mark.parametrize(
    ("name", "release", "newest"),
    [
        ("win32", "10", "6.12.1"),
        ("win32", "11", "6.13.0"),
        ("darwin", "23.3.0", "6.11.3"),
        ("darwin", "23.4.0", "6.13.0"),
        ("linux", "5.10.0-8-amd64", "6.13.0"),
    ],
)
def test_the_project_allows_the_older_pins_but_never_6_12_0(name, release, newest):
    project = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = ["6.11.2", qt_release.OLDEST, "6.12.0", "6.12.1", "6.13.0"]
    for each in (Requirement(line) for line in project["dependencies"] if "PySide6" in line):
        if not each.marker or each.marker.evaluate({"sys_platform": name, "platform_release": release}):
            allowed = list(each.specifier.filter(allowed))
    usable = ["6.11.3", "6.12.1", "6.13.0"]
    assert allowed == usable[: usable.index(newest) + 1]
    pins = (PACKAGING / "constraints.txt").read_text("utf-8")
    changed = set(qt_release.pinned_to(pins, "6.11.3").split()) - set(pins.split())
    assert changed == {"PySide6_Essentials==6.11.3", "shiboken6==6.11.3"}


@pytest.mark.parametrize(
    ("encode", "kind"), [(icon_files.for_windows, "ico"), (icon_files.for_macos, "icns")]
)
def test_qt_reads_the_icon_files(qapp, tmp_path, encode, kind):
    (path := tmp_path / f"icon.{kind}").write_bytes(encode(resource("icon.png").read_bytes()))
    assert QImage(str(path)).size().toTuple() == (256, 256)
