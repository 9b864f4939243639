"""The menu entry, started by GLib as a desktop would start it."""

import ctypes
import os
import shutil
import subprocess
import sys

import pytest

from tests.desktop.desk import wait
from tests.shipping.scripts import PACKAGING, linux_only, shell_script

pytestmark = linux_only


@pytest.fixture
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def run(*arguments, packaging=PACKAGING):
    command = [sys.executable, packaging / "desktop_entry.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def choose_in_menu(share):
    gio = ctypes.CDLL("libgio-2.0.so.0")
    gio.g_desktop_app_info_new_from_filename.restype = ctypes.c_void_p
    entry = gio.g_desktop_app_info_new_from_filename(os.fsencode(share / "applications/vptracker.desktop"))
    assert entry, "GLib rejects the entry"
    assert gio.g_app_info_launch(ctypes.c_void_p(entry), None, None, None)


def files(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("folder", ["Мои игры", "100%f", 'it\'s "$HOME" `id` \\n; #1'])
def test_the_entry_starts_a_program_in_any_folder(share, tmp_path, monkeypatch, folder):
    program = shell_script(tmp_path / folder / "vptracker", 'touch "$0.started"')
    monkeypatch.chdir(tmp_path)
    assert run("install", f"{folder}/vptracker").returncode == 0
    monkeypatch.chdir(share)
    choose_in_menu(share)
    assert wait(program.with_suffix(".started").exists)


def test_by_default_it_starts_this_checkout(share, tmp_path):
    checkout = tmp_path / "Мои игры"
    for folder in ("packaging", "resources"):
        shutil.copytree(PACKAGING.parent / folder, checkout / folder)
    (checkout / "packaging/start.py").write_text("open(__file__ + '.started', 'w').close()")
    assert run("install", packaging=checkout / "packaging").returncode == 0
    choose_in_menu(share)
    assert wait((checkout / "packaging/start.py.started").exists)


def test_removing_takes_away_all_that_was_added_and_no_more(share):
    shell_script(share / "applications/other.desktop", "")
    run("install")
    assert files(share) == [
        "applications/other.desktop",
        "applications/vptracker.desktop",
        "icons/hicolor/256x256/apps/vptracker.png",
    ]
    assert [run("remove").returncode for _ in range(2)] == [0, 0]
    assert files(share) == ["applications/other.desktop"]


def test_a_program_that_is_not_there_is_refused(share, tmp_path):
    done = run("install", tmp_path / "absent")
    assert done.returncode == 1
    assert done.stderr.endswith("absent is not a program that can be run.\n")
    assert not share.exists()
