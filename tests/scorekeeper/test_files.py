"""The model over real files."""

import json
import os

import pytest

from tests.game import A, Game, command, set_up
from vptracker.model import Tracker
from vptracker.rules.commands import EndMatch
from vptracker.storage import files, match_file

DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zero-filled": lambda content: bytes(len(content)),
    "a list": lambda content: b"[1, 2]",
    "another shape": lambda content: b'{"version": 1, "sides": []}',
}


@pytest.fixture
def launch(qapp, folders):
    """Starts the model anew, as after a kill: the one before is never told."""
    launched = []

    def launch(moves=""):
        tracker = Tracker(folders)
        tracker.notices = []
        tracker.noticed.connect(tracker.notices.append)
        tracker.resume()
        for move in moves.split():
            assert tracker.perform(command(move))
        launched.append(tracker)
        return tracker

    yield launch
    for tracker in launched:
        tracker.close()


def test_an_action_is_on_disk_before_it_is_signalled(launch):
    tracker, on_disk = launch(), []
    tracker.changed.connect(lambda: on_disk.append(match_file.load(tracker.path).match.state.points(A)))
    tracker.perform(command("a.plus"))
    tracker.undo()
    tracker.redo()
    assert on_disk == [3, 2, 3]


def test_totals_caps_undo_and_redo_come_back(launch):
    first = launch("a.plus a.4.move b.plus")
    first.undo()
    second = launch()
    assert (second.match, second.notices) == (first.match, [])
    assert second.offers[command("a.4.move")].refusal.code == "cap_reached"
    assert (second.match.can_undo, second.match.can_redo) == (True, True)


def test_an_ended_match_gives_way_to_a_ready_one(launch):
    first = launch("a.plus")
    first.perform(EndMatch(A))
    assert launch().match.entries == ()
    assert match_file.load(first.path).match == first.match


def test_the_clock_ticks_into_the_file(launch, folders, qtbot):
    match_file.save(folders.matches / "m.json", Game().record._replace(seconds=59))
    tracker = launch()
    with qtbot.waitSignal(tracker.minute_passed, timeout=20_000):
        pass
    assert match_file.load(tracker.path).seconds >= 60


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_match_opens_from_its_backup(launch, folders, damage):
    path = launch("a.plus a.plus a.plus").path
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    tracker = launch()
    assert (tracker.state.points(A), tracker.path) == (4, path)
    (kept,) = folders.matches.glob("*damaged*")
    assert kept.read_bytes() == damaged
    assert "backup is open" in tracker.notices[0]
    assert kept.name in tracker.notices[0]
    assert launch().notices == []


def test_a_match_whose_file_is_gone_opens_from_its_backup(launch):
    launch("a.plus a.plus").path.unlink()
    assert launch().state.points(A) == 3


def test_without_a_good_backup_a_new_match_opens_and_both_files_stay(launch, folders):
    path = launch("a.plus a.plus").path
    path.write_bytes(b"main")
    files.backup_of(path).write_bytes(b"backup")
    tracker = launch("b.plus")
    assert tracker.state.points(A) == 2
    assert "A new match is ready" in tracker.notices[0]
    assert {b"main", b"backup"} <= {file.read_bytes() for file in folders.matches.iterdir()}


@pytest.mark.parametrize("damage", [*DAMAGE.values(), None], ids=[*DAMAGE, "missing"])
def test_the_last_match_resumes_whatever_becomes_of_the_settings(launch, folders, damage):
    first = launch("a.plus")
    first.begin(*set_up(9))
    first.configure(theme="light")
    if damage:
        folders.settings.write_bytes(damage(folders.settings.read_bytes()))
    else:
        folders.settings.unlink()
    tracker = launch()
    assert (tracker.state.points(A), tracker.settings.theme) == (9, "system")
    tracker.configure(animations=False)
    assert launch().settings.animations is False


def test_newer_files_are_named_and_never_touched(launch, folders):
    path = launch("a.plus a.plus").path
    newer = json.dumps({"version": 12, "hologram": True}).encode()
    path.write_bytes(newer)
    folders.settings.write_bytes(newer)
    tracker = launch("b.plus")
    tracker.configure(theme="light")
    assert "format version 12, and this release reads up to version 3" in tracker.notices[0]
    assert path.read_bytes() == folders.settings.read_bytes() == newer
    assert match_file.load(tracker.path).match == tracker.match


def test_a_file_from_elsewhere_is_played_as_one_copy(launch, folders, tmp_path):
    theirs = tmp_path / "theirs.json"
    theirs.write_bytes(content := match_file.encode(Game(7).record))
    tracker = launch()
    tracker.open(theirs)
    tracker.open(theirs)
    tracker.perform(command("a.plus"))
    assert (theirs.read_bytes(), len(tracker.shelf.matches())) == (content, 2)
    assert launch().state.points(A) == 8


def test_settings_that_cannot_be_written_are_told_and_lose_no_match(launch, folders):
    tracker = launch("a.plus")
    folders.settings.with_suffix(".json.tmp").mkdir()
    tracker.configure(theme="light")
    tracker.begin(*set_up(9))
    assert tracker.notices[0].startswith("The settings were not saved")
    assert launch().state.points(A) == 9


@pytest.mark.parametrize("bookmark", [b"", bytes(40), b"\xff\xfe.json", b"gone.json"])
def test_without_its_bookmark_the_match_last_written_resumes(launch, folders, bookmark):
    first = launch()
    old = first.path
    first.begin(*set_up(9))
    os.utime(old, (0, 0))
    (folders.data / "last-played.txt").write_bytes(bookmark)
    assert launch().state.points(A) == 9


def test_a_deleted_match_takes_its_backup_along_and_replaces_nothing(launch):
    tracker = launch("a.plus a.plus")
    path = tracker.path
    tracker.begin(*set_up())
    path.write_bytes(b"")
    path.with_suffix(".deleted").write_bytes(b"deleted before")
    tracker.shelf.delete(path)
    (binned,) = set(tracker.shelf.deleted()) - {path.with_suffix(".deleted")}
    tracker.shelf.restore(binned)
    tracker.open(binned.with_suffix(".json"))
    assert tracker.state.points(A) == 4


def test_an_oversized_match_may_be_a_newer_one_so_it_is_not_moved(launch):
    path = launch().path
    os.truncate(path, 17 * 1024 * 1024)
    assert "limit of 16 MB" in launch().notices[0]
    assert path.stat().st_size == 17 * 1024 * 1024


def everything_on_disk(tracker):
    matches = [match_file.load(path).match for path in tracker.shelf.matches()]
    return sorted((match.state.points(A), match.abandoned) for match in matches)


@pytest.mark.parametrize(
    "act", [lambda tracker: tracker.perform(command("a.minus")), lambda tracker: tracker.remove(0)]
)
@pytest.mark.parametrize(("undone", "kept"), [(3, []), (4, [(7, True)])])
def test_more_than_three_dropped_entries_are_kept_as_an_abandoned_match(launch, act, undone, kept):
    tracker = launch("a.plus " * 5)
    tracker.go_to(5 - undone)
    assert act(tracker)
    assert everything_on_disk(tracker) == [(6 - undone, False), *kept]
    assert launch().match == tracker.match


@pytest.mark.parametrize("theirs", [match_file.encode(Game(9).record), b'{"version": 12}', b""])
@pytest.mark.parametrize("then", ["act", "wait a minute", "begin another"])
def test_a_file_that_another_program_replaced_stays_and_play_goes_on_in_a_copy(
    launch, folders, qtbot, theirs, then
):
    match_file.save(folders.matches / "m.json", Game(4).record._replace(seconds=59))
    tracker = launch()
    (folders.matches / "m.json").write_bytes(theirs)
    if then == "act":
        tracker.perform(command("b.plus"))
    elif then == "begin another":
        tracker.begin(*set_up(4))
    qtbot.waitUntil(lambda: bool(tracker.notices), timeout=20_000)
    assert (folders.matches / "m.json").read_bytes() == theirs
    assert "Both versions are in Past matches" in tracker.notices[0]
    assert launch().match == tracker.match


def test_resuming_the_open_match_after_it_was_replaced_opens_theirs_and_keeps_ours(launch):
    tracker = launch("a.plus")
    path = tracker.path
    path.write_bytes(match_file.encode(Game(9).record))
    tracker.open(path)
    assert (tracker.state.points(A), everything_on_disk(tracker)) == (9, [(3, False), (9, False)])


def test_a_paused_clock_stands_still(launch, qtbot):
    tracker = launch()
    tracker.set_paused(True)
    seconds = tracker.record.seconds
    qtbot.wait(1200)
    assert tracker.record.seconds == seconds
    tracker.perform(command("a.plus"))
    qtbot.waitUntil(lambda: tracker.record.seconds > seconds, timeout=20_000)
