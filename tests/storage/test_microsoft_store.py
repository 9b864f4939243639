"""With made-up folders. The real Store has not been tried."""

import shutil
from pathlib import Path

import pytest

from tests.club.evening import contents, keep, standings
from vptracker.storage.folders import Folders, safe_folder

STORE = Path(
    "C:/Program Files/WindowsApps/PythonSoftwareFoundation.Python.3.13_3.13.1520.0_x64__qbz5n2kfra8p0"
)
DOWNLOAD = Path("C:/Games/vptracker/_internal")


@pytest.fixture
def usual(tmp_path):
    return tmp_path / "AppData" / "Local" / "vptracker"


def private(usual, version="3.13"):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return usual.parent / "Packages" / package / "LocalCache" / "Local" / "vptracker"


def test_nothing_changes_for_anyone_else(usual, tmp_path):
    keep(Folders.locate(usual), "Anna v Boris")
    private(usual).parent.mkdir(parents=True)  # They have that Python, but never ran vptracker with it.
    before = contents(tmp_path)
    assert (safe_folder(usual, tmp_path, DOWNLOAD), contents(tmp_path)) == (usual, before)


def test_matches_outlast_that_python_and_the_download_finds_them(usual, tmp_path):
    keep(Folders.locate(safe_folder(usual, tmp_path, STORE)), "Anna v Boris")
    shutil.rmtree(tmp_path / "AppData", ignore_errors=True)
    assert list(standings(Folders.locate(safe_folder(usual, tmp_path, DOWNLOAD)))) == ["Anna", "Boris"]


@pytest.mark.parametrize("python", [STORE, DOWNLOAD])
def test_what_an_earlier_release_left_comes_along_once_and_over_nothing(usual, tmp_path, python):
    for folder, players in (
        (usual, "Anna v Boris"),
        (private(usual, "3.11"), "Clara v Boris"),
        (private(usual), "Eva v Boris"),
    ):
        keep(Folders.locate(folder), players)  # All three files have one name.
        (folder / "rules").mkdir()
        (folder / "rules" / "raid.toml").write_text("cap = 1")
    before = contents(tmp_path / "AppData")
    safe = safe_folder(usual, tmp_path, python)
    assert (standings(Folders.locate(safe))["Boris"], contents(tmp_path / "AppData")) == (
        (3, 0, 0, 3),
        before,
    )
    (raid,) = safe.glob("rules/*")
    raid.unlink()
    assert (safe_folder(usual, tmp_path, python), raid.exists()) == (safe, False)


def test_a_copy_that_fails_leaves_the_old_place_in_use_and_is_finished_later(usual, tmp_path):
    keep(Folders.locate(private(usual)), "Anna v Boris")
    (obstacle := tmp_path / "Saved Games" / "vptracker" / "matches").parent.mkdir(parents=True)
    obstacle.touch()
    assert safe_folder(usual, tmp_path, STORE) == usual
    obstacle.unlink()
    assert list(standings(Folders.locate(safe_folder(usual, tmp_path, STORE)))) == ["Anna", "Boris"]
