"""A real disk that fills, or turns read-only. Mounting it needs root."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.ui.steps import points_in, ride_out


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


def test_a_disk_that_fills(small_disk, sit_down):
    players = sit_down()
    players.click("a.plus")
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(1_000_000))

    def make_room():
        assert points_in(players.tracker.keeper.path) == 3
        (small_disk / "filler").unlink()

    ride_out(players, "the disk is full", make_room)


def test_a_disk_that_turns_read_only(small_disk, sit_down):
    players = sit_down()
    players.click("a.plus")
    assert as_root("mount", "-o", "remount,ro", small_disk)
    ride_out(players, "the disk is read-only", lambda: as_root("mount", "-o", "remount,rw", small_disk))
