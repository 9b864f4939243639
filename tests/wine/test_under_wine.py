import json
import shutil
import time

import pytest

from tests.desktop.desk import wait
from tests.desktop.keyboard import layout, strike
from tests.game import Game
from tests.wine.conftest import setup
from vptracker.storage import match_file

FROM_THE_CLONE = "clone/.venv/Scripts/vptracker.exe"
STAND_ALONE = "clone/dist/vptracker/vptracker.exe"


def totals(wine, data):
    """Read by the Linux program, so that each reads what the other wrote."""
    folder = wine.folder / data
    name = (folder / "last-played.txt").read_text()
    state = match_file.load(folder / "matches" / name).match.state
    return state.sides.a.points, state.sides.b.points


@pytest.fixture(scope="module")
def places(wine):
    return json.loads(
        wine.run("clone/.venv/Scripts/python.exe", "clone/tests/wine/places.py").splitlines()[-1]
    )


@pytest.fixture(scope="module", params=[FROM_THE_CLONE, STAND_ALONE], ids=["clone", "stand-alone"])
def program(wine, request):
    if request.param == STAND_ALONE:
        wine.run(setup.PYTHON, "clone/packaging/standalone.py", timeout=1200)
        folder = (wine.folder / STAND_ALONE).parent
        assert "Python 3.13" in (folder / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
        shutil.copy(wine.folder / "python" / "ucrtbase.dll", folder)  # Otherwise it would get Wine's.
    return request.param


def test_a_real_drag_and_a_second_launch(wine, program, places):
    data, xdotool = f"scratch/Партии {len(program)}", wine.desktop.xdotool
    with wine.window(program, "--data-dir", data, "--lang", "ru") as window:
        time.sleep(3)
        start, end = (("mousemove", "--window", window, *places[name]) for name in ("a.token.1", "a.1.move"))
        xdotool(*start, "mousedown", 1, "sleep", 0.2, "mousemove_relative", 0, 60, "sleep", 0.2, *end)
        xdotool("sleep", 0.2, "mouseup", 1)
        assert wait(lambda: totals(wine, data) == (1, 2))
        assert "Союз: 1 очко" in wine.run(program, "--data-dir", data, "--lang", "ru", "show")

        match_file.save(wine.folder / "scratch" / "theirs.json", Game(7).record)
        xdotool("windowminimize", "--sync", window)
        wine.run(program, "--data-dir", data, "open", "scratch/theirs.json")
        assert wait(lambda: totals(wine, data) == (7, 7))
        assert wine.find_window(" · vptracker") == window


def test_french_keys(wine):
    with layout(wine.desktop, "fr"), wine.window(FROM_THE_CLONE, "--data-dir", "scratch/fr"):
        time.sleep(3)
        for key in ("q", "6", "2", ";"):  # They are printed A, -, é and M.
            strike(wine.desktop, key)
        assert wait(lambda: totals(wine, "scratch/fr") == (1, 2))
    (match,) = wine.folder.glob("scratch/fr/matches/*.json")
    assert [entry.headline.number for entry in match_file.load(match).match.entries] == [2]


def test_the_question_mark_under_a_russian_layout(wine):
    """Wine makes up the codes of Cyrillic letters, so those can't be tried here."""
    with wine.window(FROM_THE_CLONE, "--data-dir", "scratch/ru", "--lang", "en"), layout(wine.desktop, "ru"):
        time.sleep(3)
        strike(wine.desktop, "shift+/")
        wine.desktop.xdotool(
            "windowactivate", "--sync", wine.find_window("^Keys"), "sleep", 1, "key", "Escape"
        )


@pytest.mark.parametrize("separator", [";", ","])
def test_csv_follows_the_list_separator(wine, separator):
    match_file.save(wine.folder / "scratch" / "export.json", Game().record)
    wine.run("reg", "add", r"HKCU\Control Panel\International", "/v", "sList", "/d", separator, "/f")
    printed = wine.run(FROM_THE_CLONE, "--lang", "en", "export", "scratch/export.json", "--format", "csv")
    assert f'"Entry"{separator}"Turn"' in printed


# Files, locks, sockets, processes, consoles, keys and fonts. Rules, views and formats never differ.
MAY_DIFFER = [
    "tests/club/test_importing.py",
    "tests/club/test_zips.py::test_no_name_inside_is_used_as_a_path",
    "tests/export/test_writing.py",
    "tests/house_rules/test_rules_files.py",
    "tests/phones",
    "tests/scorekeeper/test_files.py",
    "tests/shipping",
    "tests/storage/test_files.py",
    "tests/storage/test_handover.py",
    "tests/storage/test_other_programs.py",
    "tests/test_cli.py",
    "tests/test_soak.py",
    "tests/text/test_compiled_catalogue.py",
    "tests/ui/test_disk_trouble.py",
    "tests/ui/test_keyboard.py",
    "tests/ui/test_layout.py",
    "tests/ui/test_other_systems.py",
    "tests/ui/test_phones.py",
]


def test_all_that_can_differ_on_windows(wine, capsys):
    options = ("--all", "-q", "-rf", "--tb=short")
    printed = wine.run(setup.PYTHON, "clone/packaging/start.py", "test", *options, *MAY_DIFFER, timeout=3600)
    with capsys.disabled():
        print("\nUnder Wine:", printed.splitlines()[-1])
