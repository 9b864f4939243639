"""Play goes on when saving fails, on disks that really do."""

import shutil

import pytest

from tests.ui.steps import block, points_in, ride_out
from vptracker.storage import match_file


def test_a_folder_that_is_gone(sit_down, folders):
    players = sit_down()
    shutil.rmtree(folders.data)
    players.click("a.plus")
    assert points_in(players.tracker.keeper.path) == 3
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
    players.tracker.keeper.path.write_bytes(b"")
    players = sit_down(resume=True, size=(1024, 600))
    assert "the file is empty. Its backup is open" in players.name("notice")
    players.click("a.5.move notice.dismiss")
    assert (players.totals, players.find("notice")) == ((2, 2), None)


def test_a_failed_save_is_tried_again_unasked(sit_down):
    players = sit_down()
    (draft := players.tracker.keeper.path.with_suffix(".json.tmp")).mkdir()
    players.click("a.plus")
    assert players.find("not-saved")
    draft.rmdir()
    players.qtbot.waitUntil(lambda: not players.find("not-saved"), timeout=30_000)
    assert match_file.load(players.tracker.keeper.path).match.cursor == 1
