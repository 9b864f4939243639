"""A write that fails or is killed at any step leaves the old file or the new one."""

import errno
import os
import subprocess
import sys
from itertools import count

import pytest

from vptracker.storage import files

# A real process, whose Nth call into the system during the write is the one that fails or is killed.
WRITER = """
import errno, os, sys
from pathlib import Path
from vptracker.storage import files

path, fate, steps = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])

def at_each_call(frame, event, function):
    global steps
    calls = ("mkdir", "open", "write", "flush", "fsync", "unlink", "link", "replace", "close")
    if event == "c_call" and function.__name__ in calls and not isinstance(function.__self__, str):
        steps -= 1
        if steps == 0:
            print(function.__name__, flush=True)
            if fate == "kill":
                os._exit(0)
            raise OSError(errno.EIO, "injected")

sys.setprofile(at_each_call)
try:
    files.write(path, b"third", keep_backup=True)
except OSError:
    sys.exit(0)
print("confirmed")
"""


@pytest.mark.parametrize("fate", ["fail", "kill"])
def test_a_fault_at_each_step(tmp_path, fate):
    hit = []
    for step in count(1):
        path = tmp_path / str(step) / "match.json"
        for content in (b"first", b"second"):
            files.write(path, content, keep_backup=True)
        command = [sys.executable, "-c", WRITER, path, fate, str(step)]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        pair = path.read_bytes(), files.backup_of(path).read_bytes()
        whole = [(b"second", b"first"), (b"second", b"second"), (b"third", b"second")]
        assert pair in whole + [(b"third", b"first")] * (fate == "fail"), said  # Only the backup failed.
        assert "confirmed" not in said or pair[0] == b"third"
        files.write(path, b"fourth", keep_backup=True)
        assert (path.read_bytes(), files.backup_of(path).read_bytes()) == (b"fourth", pair[0])
        assert list(path.parent.glob("*.json")) == [path]
        if said == ["confirmed"]:
            break
        hit.append(said[0])
    assert {"open", "write", "fsync", "link", "replace"} <= set(hit)


def test_a_disk_without_hard_links_still_gets_a_backup(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "FAT has none")

    monkeypatch.setattr(os, "link", refuse)
    for content in (b"first", b"second"):
        files.write(tmp_path / "match.json", content, keep_backup=True)
    assert (tmp_path / "match.json.bak").read_bytes() == b"first"


def test_a_second_damaged_file_does_not_replace_the_first(tmp_path):
    kept = []
    for content in (b"one", b"two"):
        (tmp_path / "match.json").write_bytes(content)
        kept.append(files.set_aside(tmp_path / "match.json"))
    assert [path.read_bytes() for path in kept] == [b"one", b"two"]


def test_a_backup_that_another_program_holds_open_blocks_no_save(tmp_path):
    path = tmp_path / "match.json"
    for content in (b"first", b"second"):
        files.write(path, content, keep_backup=True)
    with files.backup_of(path).open("rb"):
        is_backed_up = files.write(path, b"third", keep_backup=True)
    assert (path.read_bytes(), is_backed_up) == (b"third", sys.platform != "win32")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["match.json", "match.json.bak"]


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fcntl to stand in for")
@pytest.mark.parametrize(
    ("drive", "calls"), [("local", ["full", "fsync"]), ("network", ["full", "fsync", "fsync"])]
)
def test_on_macos_the_drive_itself_is_asked_to_flush(tmp_path, monkeypatch, drive, calls):
    """macOS is not here, so its call is only seen to be made."""
    made = []

    def fcntl(_descriptor, command):
        made.append(command)
        if drive == "network":
            raise OSError(errno.ENOTSUP, "not on this drive")

    with monkeypatch.context() as patch:
        patch.setattr("fcntl.F_FULLFSYNC", "full", raising=False)
        patch.setattr("fcntl.fcntl", fcntl)
        patch.setattr(os, "fsync", lambda _descriptor: made.append("fsync"))
        patch.setattr(sys, "platform", "darwin")
        files.write(tmp_path / "match.json", b"safe")
    assert made == calls
