"""Play goes on when saving fails, on disks that really do."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.game import A
from vptracker.storage import files, match_file


def as_root(*command):
    prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]
    return subprocess.run([*prefix, *map(str, command)], capture_output=True, check=False).returncode == 0


@pytest.fixture
def small_disk(folders):
    folders.data.mkdir()
    allowed = sys.platform == "linux" and (os.geteuid() == 0 or os.environ.get("CI"))
    if not (allowed and as_root("mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", folders.data)):
        pytest.skip("mounting a small disk needs root on Linux")
    yield folders.data
    as_root("umount", "--lazy", folders.data)


def points_in(path):
    return match_file.load(path).match.state.points(A)


def ride_out(players, cause, mend):
    players.click("a.plus a.plus")
    assert players.totals == (5, 2)
    assert players.name("not-saved").startswith(f"Not saved: {cause}")
    mend()
    players.click("a.plus")
    assert players.find("not-saved") is None
    assert points_in(players.tracker.path) == 6
    assert points_in(files.backup_of(players.tracker.path)) >= 5


def test_a_disk_that_fills(small_disk, sit_down):
    players = sit_down()
    players.click("a.plus")
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(1_000_000))

    def make_room():
        assert points_in(players.tracker.path) == 3
        (small_disk / "filler").unlink()

    ride_out(players, "the disk is full", make_room)


def test_a_disk_that_turns_read_only(small_disk, sit_down):
    players = sit_down()
    players.click("a.plus")
    assert as_root("mount", "-o", "remount,ro", small_disk)
    ride_out(players, "the disk is read-only", lambda: as_root("mount", "-o", "remount,rw", small_disk))


def block(folders):
    shutil.rmtree(folders.data, ignore_errors=True)
    folders.data.write_text("in the way")


def test_a_folder_that_is_gone(sit_down, folders):
    players = sit_down()
    shutil.rmtree(folders.data)
    players.click("a.plus")
    assert points_in(players.tracker.path) == 3
    block(folders)
    ride_out(players, "a file stands where", folders.data.unlink)


def test_the_window_opens_where_nothing_can_be_saved(sit_down, folders, tmp_path):
    block(folders)
    players = sit_down(resume=True)
    players.click("a.plus")
    players.when_asked(tmp_path / "copy.json")
    players.click("not-saved.copy")
    assert points_in(tmp_path / "copy.json") == 3
    assert players.find("not-saved")


@pytest.mark.parametrize("action", ["quit", "rematch"])
@pytest.mark.parametrize("answer", ["stay", "leave", "copy"])
def test_leaving_an_unsaved_match_asks_first(sit_down, folders, tmp_path, action, answer):
    players = sit_down()
    block(folders)
    players.click("a.plus")
    asked = players.when_asked(f"unsaved.{answer}", *[tmp_path / "copy.json"] * (answer == "copy"))
    players.keys("Ctrl+Q") if action == "quit" else players.menu("rematch")
    assert "not saved" in asked[0]
    assert (players.window.isVisible() and players.totals == (3, 2)) == (answer == "stay")
    assert answer != "copy" or points_in(tmp_path / "copy.json") == 3


def test_a_recovery_is_told_in_a_notice(sit_down):
    players = sit_down()
    players.click("a.plus a.plus")
    players.leave()
    players.tracker.path.write_bytes(b"")
    players = sit_down(resume=True, size=(1024, 600))
    assert "the file is empty. Its backup is open" in players.name("notice")
    players.click("a.5.move notice.dismiss")
    assert (players.totals, players.find("notice")) == ((2, 2), None)
