"""An export never lands on a file that the program keeps, by whatever path that is reached."""

import os
import sys

import pytest

from tests.game import Game
from tests.processes import complaint, vptracker
from vptracker.export import writing
from vptracker.storage import match_file
from vptracker.storage.files import FileProblem

KEPT = [
    "matches/past.json",
    "matches/past.json.bak",
    "matches/past.json.damaged-1",
    "matches/gone.deleted",
    "matches/gone.deleted.bak",
    "lineups.json",
    "lineups.json.bak",
    "settings.json",
    "settings.json.damaged-1",
    "rules/ours.toml",
    "rules/ours.toml.bak",
    "last-played.txt",
    "errors.log",
]
posix = pytest.mark.skipif(sys.platform == "win32", reason="symbolic links need a privilege on Windows")


@pytest.fixture
def data(folders):
    for name in KEPT:
        (folders.data / name).parent.mkdir(parents=True, exist_ok=True)
        (folders.data / name).write_text(name)
    return folders.data


@pytest.fixture
def export(data, tmp_path):
    match_file.save(tmp_path / "source.json", Game().record)

    def export(out, **env):
        source = tmp_path / "source.json"
        return vptracker("--data-dir", data, "export", source, "--format", "csv", "-o", out, **env)

    return export


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_file_is_refused(export, data, name):
    before = contents(data)
    assert "choose another name" in complaint(export(data / name))
    assert contents(data) == before


@posix
@pytest.mark.parametrize("name", KEPT)
@pytest.mark.parametrize("route", ["symbolic link", "hard link", "linked folder", "dots"])
def test_by_any_path(folders, data, tmp_path, name, route):
    out = tmp_path / "log.csv"
    if route == "symbolic link":
        out.symlink_to(data / name)
    elif route == "hard link":
        out.hardlink_to(data / name)
    elif route == "linked folder":
        (tmp_path / "shortcut").symlink_to((data / name).parent)
        out = tmp_path / "shortcut" / (data / name).name
    else:
        out = data / "rules" / ".." / name
    with pytest.raises(FileProblem, match="choose another name"):
        writing.write_out(out, b"new", folders)
    assert (data / name).read_text() == name


@pytest.mark.parametrize("link", ["hardlink_to", pytest.param("symlink_to", marks=posix)])
def test_the_command_follows_links_too(export, data, tmp_path, link):
    getattr(tmp_path / "log.csv", link)(data / "matches/gone.deleted")
    assert "would replace a match" in complaint(export(tmp_path / "log.csv"))


@pytest.mark.parametrize("name", ["lineups.json", "settings.json", "matches/new.json", "matches/NEW.JSON"])
def test_a_name_that_the_program_has_yet_to_use_is_refused(folders, name):
    folders.matches.mkdir(parents=True)
    with pytest.raises(FileProblem, match="choose another name"):
        writing.write_out(folders.data / name, b"new", folders)


def test_the_match_being_exported_is_refused_wherever_it_is(export, tmp_path):
    assert "would replace a match" in complaint(export(tmp_path / "source.json"))


@pytest.mark.skipif(sys.platform != "linux", reason="it rests on Linux's folders")
def test_the_usual_folder_is_guarded_while_another_is_in_use(export, tmp_path):
    match_file.save(usual := tmp_path / "share/vptracker/matches/past.json", Game().record)
    assert "would replace a match" in complaint(export(usual, XDG_DATA_HOME=tmp_path / "share"))


@pytest.mark.skipif(sys.platform != "linux", reason="only there are the settings kept apart")
def test_the_usual_settings_are_guarded_while_the_usual_data_folder_is_named(tmp_path):
    match_file.save(match := tmp_path / "match.json", Game().record)
    homes = {"XDG_DATA_HOME": tmp_path / "share", "XDG_CONFIG_HOME": tmp_path / "config"}
    words = "export", match, "--format", "csv", "--data-dir", tmp_path / "share/vptracker"
    (settings := tmp_path / "config/vptracker/settings.json").parent.mkdir(parents=True)
    assert "keeps its own data there" in complaint(vptracker(*words, "-o", settings, **homes))


def test_a_read_only_file_is_not_replaced(export, tmp_path):
    (out := tmp_path / "log.csv").write_text("last week's")
    out.chmod(0o444)
    assert "the file is read-only" in complaint(export(out))
    assert out.read_text() == "last week's"


@posix
def test_the_players_own_file_is_replaced_through_its_link_and_keeps_its_mode(export, data):
    (real := data / "log.csv").write_text("last week's")
    real.chmod(0o600)
    (data / "latest.csv").symlink_to(real)
    (data / "log.csv.tmp").write_text("also theirs")
    before = contents(data)
    assert export(data / "latest.csv").returncode == 0
    assert (b'"Entry"' in real.read_bytes(), real.stat().st_mode & 0o777) == (True, 0o600)
    changed = {path.name for path, content in contents(data).items() if before.get(path) != content}
    assert changed == {"log.csv", "latest.csv"}


@posix
def test_a_pipe_is_written_as_it_is(folders, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    writing.write_out(pipe, b"log", folders)
    assert os.read(reader, 9) == b"log"
    os.close(reader)


if sys.platform == "win32":  # Elsewhere an open file can be replaced.
    import _winapi

    def test_an_export_onto_a_file_that_a_spreadsheet_holds_says_to_close_it(folders, tmp_path):
        (path := tmp_path / "log.csv").write_bytes(b"open in Excel")
        only_others_may_read = 1
        held = _winapi.CreateFile(
            str(path), _winapi.GENERIC_WRITE, only_others_may_read, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        try:
            with pytest.raises(FileProblem, match="have the file open; close it"):
                writing.write_out(path, b"new", folders)
        finally:
            _winapi.CloseHandle(held)
        assert ([each.name for each in tmp_path.iterdir()], path.read_bytes()) == (
            ["log.csv"],
            b"open in Excel",
        )
