"""A sync folder, an editor or a second window changes the files while the program has them in use."""

import json
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.game import STARTED, Game
from vptracker.clock import SystemClock
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.house_rules.tables import from_table
from vptracker.rules.setup import LineUp
from vptracker.scorekeeper import opening
from vptracker.scorekeeper.opening import LoadedMatch
from vptracker.scorekeeper.saver import MatchSaver
from vptracker.storage import files, lineups, match_file
from vptracker.storage.characters import base_lineups
from vptracker.storage.files import ChangedOnDisk
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.one_window import FolderLock
from vptracker.storage.settings import SettingsFile
from vptracker.storage.stamps import Stamps


def record(moves):
    return Game().play(moves).record


def load(path):
    return match_file.load(path)._replace(changed=None, stamps=Stamps())


class TestTheOpenMatch:
    @pytest.fixture
    def match_folder(self, folders):
        return MatchFolder(folders.matches)

    @pytest.fixture
    def saver(self, match_folder):
        saver = MatchSaver(
            match_folder, LoadedMatch(match_folder.free_path(STARTED), record("")), SystemClock()
        )
        saver.save(record(""))
        saver.save(record("a.plus"))
        return saver

    def test_left_alone_it_stays_in_one_file_with_a_backup(self, saver, match_folder):
        assert (match_folder.matches(), saver.notices) == ([saver.path], [])
        assert load(files.backup_of(saver.path)) == record("")

    @pytest.mark.parametrize(
        "theirs",
        [match_file.encode(record("b.plus")), b'{"version": 99}', b"{", b""],
        ids=["as long as ours", "newer", "half synced", "emptied"],
    )
    def test_changed_on_disk_both_versions_are_kept(self, saver, match_folder, theirs):
        (original := saver.path).write_bytes(theirs)
        for moves in ("a.plus a.plus", "a.plus a.plus a.plus"):
            saver.save(record(moves))
            assert load(saver.path) == record(moves)
        assert (original.read_bytes(), load(files.backup_of(original))) == (theirs, record(""))
        assert (len(match_folder.matches()), match_folder.last_played()) == (2, saver.path)
        (notice,) = saver.notices
        assert f"Another program changed {original.name}" in notice
        assert saver.path.name in notice

    def test_changed_between_reading_and_the_first_save(self, saver, match_folder, folders):
        resumed = MatchSaver(match_folder, opening.last_played(folders, SystemClock()), SystemClock())
        saver.save(record("b.plus"))
        resumed.save(record("a.minus"))
        assert [load(each.path) for each in (saver, resumed)] == [
            record("b.plus"),
            record("a.minus"),
        ]

    def test_the_same_bytes_in_a_new_file_or_none_at_all_are_no_conflict(self, saver, match_folder, tmp_path):
        shutil.move(shutil.copy(saver.path, tmp_path), saver.path)
        saver.save(record("b.plus"))
        shutil.rmtree(match_folder.path)
        saver.save(record("b.minus"))
        assert (saver.notices, [load(path) for path in match_folder.matches()]) == (
            [],
            [record("b.minus")],
        )

    def test_with_every_file_read_only_play_goes_on_in_a_copy(self, saver, match_folder, folders):
        original = saver.path
        for path in filter(lambda path: path.is_file(), folders.data.rglob("*")):
            path.chmod(0o444)
        saver.save(record("b.plus"))
        assert load(original) == record("a.plus")
        assert load(match_folder.last_played()) == record("b.plus")
        assert "is read-only" in saver.notices[0]

    def test_an_abandoned_line_is_kept_once_and_outlasts_a_failed_save(self, saver, match_folder, tmp_path):
        old = record("a.plus " * 5)
        old = old._replace(match=replace(old.match, abandoned=True))
        saver.abandoned.append(old)
        match_folder.path.rename(tmp_path / "away")
        match_folder.path.write_text("in the way")
        saver.save(record("b.plus"))
        assert isinstance(saver.error, FileExistsError)
        match_folder.path.unlink()
        (tmp_path / "away").rename(match_folder.path)
        for _ in range(2):
            saver.save(record("b.plus"))
        assert {load(path).match for path in match_folder.matches()} == {old.match, record("b.plus").match}
        assert (len(match_folder.matches()), match_folder.last_played()) == (2, saver.path)

    def test_an_abandoned_line_never_takes_the_open_matchs_name(self, saver, match_folder):
        saver.abandoned.append(record("a.plus " * 5))
        shutil.rmtree(match_folder.path)
        saver.save(record("b.plus"))
        assert (len(match_folder.matches()), saver.notices) == (2, [])


def test_a_refused_write_leaves_no_trace(tmp_path):
    (path := tmp_path / "file.json").write_bytes(b"theirs")
    with pytest.raises(ChangedOnDisk):
        files.write(path, b"new", keep_backup=True, only_over=b"ours")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"theirs"]


class TestLineUps:
    RANGERS, GUARD = LineUp("Rangers", base_lineups().a.roster), LineUp("Guard", base_lineups().b.roster)

    @pytest.fixture
    def path(self, folders):
        for lineup in (self.GUARD, self.RANGERS):
            lineups.store(folders.lineups, lineup)
        return folders.lineups

    def edit(self, path, old, new):
        assert old in path.read_text(encoding="utf-8")
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    def test_an_edit_in_any_letter_case_is_read_and_outlasts_the_next_save(self, path):
        self.edit(path, '"role": "hero"', '"Role": "Hero"')
        self.edit(path, '"trooper"', '"TROOPER"')
        self.edit(path, "Tala Aponi", "TALA")
        lineups.store(path, LineUp("Third", self.GUARD.roster))
        saved, fault = lineups.read(path)
        assert (list(saved), fault) == (["Guard", "Rangers", "Third"], None)
        assert saved["Rangers"].roster[2] == replace(self.RANGERS.roster[2], name="TALA")

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ('"hero"', '"villain"', "Invalid enum value 'villain'"),
            ('"Guard",', '"Guard"', "JSON is malformed"),
        ],
    )
    def test_a_real_fault_is_named_and_the_file_is_kept(self, path, old, new, words):
        self.edit(path, old, new)
        edited, (saved, fault) = path.read_bytes(), lineups.read(path)
        assert list(saved) == ["Guard"]
        assert words in fault.reason
        assert lineups.store(path, self.RANGERS).set_aside.read_bytes() == edited


class TestHouseRules:
    def rules(self, points):
        return from_table({"name": "Ours", "starting_points": points})

    def kept(self, folders):
        return {rules.name: rules.starting_points for rules in RulesFolder(folders.rules).rulesets.values()}

    @pytest.mark.parametrize("existed", [True, False])
    def test_a_file_changed_or_added_since_it_was_listed_stays(self, folders, existed):
        if existed:
            RulesFolder(folders.rules).keep(self.rules(3))
        listed = RulesFolder(folders.rules)
        RulesFolder(folders.rules).keep(self.rules(4))
        assert listed.keep(self.rules(5)).name == "Ours 2"
        assert self.kept(folders) == {"Ours": 4, "Ours 2": 5}

    def test_our_own_saves_are_no_conflict(self, folders):
        listed = RulesFolder(folders.rules)
        for points in (3, 4, 5):
            listed.keep(self.rules(points))
        assert self.kept(folders) == {"Ours": 5}


class TestSettings:
    @pytest.fixture
    def file(self, folders):
        file = SettingsFile(folders.settings)
        self.change(file, theme="dark")
        return file

    def change(self, file, **changes):
        file.settings = replace(file.settings, **changes)
        file.flush()

    def test_changes_from_both_are_kept(self, file, folders):
        self.change(SettingsFile(folders.settings), theme="light", language="ru")
        self.change(file, animations=False)
        stored = json.loads(folders.settings.read_bytes())
        assert (stored["theme"], stored["language"], stored["animations"]) == ("light", "ru", False)

    def test_a_newer_releases_file_is_left_alone(self, file, folders):
        folders.settings.write_bytes(b'{"version": 99}')
        self.change(file, animations=False)
        self.change(file, face_to_face=True)
        assert (folders.settings.read_bytes(), file.settings.theme) == (b'{"version": 99}', "dark")

    def test_a_damaged_file_is_set_aside(self, file, folders):
        folders.settings.write_bytes(b"{")
        self.change(file, animations=False)
        assert (folders.config / "settings.json.damaged-1").read_bytes() == b"{"
        assert SettingsFile(folders.settings).settings == file.settings


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no folder with an open file in it")
class TestTheLock:
    @pytest.fixture
    def lock(self, folders):
        lock = FolderLock(folders.data)
        assert lock.acquire()
        yield lock
        lock.release()

    def free_for_another_process(self, folder):
        script = "import pathlib, sys, vptracker.storage.one_window as lock\n"
        script += "print(lock.FolderLock(pathlib.Path(sys.argv[1])).acquire())"
        return subprocess.check_output([sys.executable, "-c", script, folder], text=True).strip() == "True"

    def test_it_follows_the_path(self, lock, folders, tmp_path):
        assert not self.free_for_another_process(folders.data)
        shutil.copytree(aside := folders.data.rename(tmp_path / "aside"), folders.data)
        assert lock.renew()
        assert [self.free_for_another_process(each) for each in (folders.data, aside)] == [False, True]

    def test_it_yields_to_a_window_that_took_the_new_folder_first(self, lock, folders, tmp_path):
        folders.data.rename(tmp_path / "aside")
        other = FolderLock(folders.data)
        assert (other.acquire(), lock.renew()) == (True, False)
        other.release()
        assert lock.renew()
