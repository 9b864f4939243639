"""The adapter between the scorekeeper and Qt. What a request does is tested in tests/scorekeeper."""

import pytest

from tests.game import A, Game, command
from vptracker.model import Motion, Tracker
from vptracker.storage import match_file
from vptracker.storage.errors import FileProblem

SIGNALS = ["opened", "changed", "refused", "situation_changed", "line_abandoned"]
SIGNALS += ["saving_changed", "settings_changed", "minute_passed", "noticed"]


@pytest.fixture
def tracker(qapp, folders):
    tracker = Tracker(folders)
    yield tracker
    tracker.close()


def test_an_action_is_on_disk_before_it_is_signalled(tracker):
    seen = []
    tracker.resume()
    tracker.changed.connect(
        lambda change: seen.append((change.motion, match_file.load(tracker.path).match.state.points(A)))
    )
    tracker.perform(command("a.plus"))
    tracker.undo()
    tracker.redo()
    assert seen == [(Motion.PLAYED, 3), (Motion.UNDONE, 2), (Motion.REDONE, 3)]


def test_each_method_answers_and_signals_as_it_did_in_the_releases(tracker):
    signalled = []
    for name in SIGNALS:
        getattr(tracker, name).connect(lambda *_, name=name: signalled.append(name))

    def after(answer):
        names = " ".join(signalled)
        signalled.clear()
        return answer, names

    assert after(tracker.resume()) == (None, "opened")
    assert after(tracker.perform(command("a.4.move"))) == (True, "changed")
    assert after(tracker.perform(command("a.4.move"))) == (False, "refused")
    assert after(tracker.perform_instead(command("a.5.move"))) == (True, "changed")
    assert after(tracker.begin_change(0)) == (None, "situation_changed")
    assert after((tracker.cancel_change(), tracker.cancel_change())) == ((True, False), "situation_changed")
    assert after((tracker.catch_up_turn(), tracker.remove(0))) == ((False, True), "refused changed")
    assert after(tracker.set_note("Close")) == after(tracker.set_paused(True)) == (None, "situation_changed")
    assert after(tracker.configure(theme="light")) == (None, "settings_changed")
    after([tracker.perform(command("a.plus")) for _ in range(2)])
    assert after(tracker.go_to(0)) == (None, "changed")
    assert after(tracker.perform(command("a.plus"))) == (True, "changed line_abandoned")
    tracker.path.write_bytes(b"theirs")
    assert after(tracker.save()) == (True, "noticed")
    tracker.path.with_suffix(".json.tmp").mkdir()
    assert (after(tracker.save()), bool(tracker.save_trouble)) == ((False, "saving_changed"), True)


def test_a_file_that_cannot_be_opened_raises_and_the_match_stays(tracker, tmp_path):
    tracker.resume()
    match = tracker.match
    with pytest.raises(FileProblem):
        tracker.open(tmp_path / "gone.json")
    assert tracker.match is match


def test_a_script_may_set_the_match_and_its_path(tracker, folders):
    tracker.resume()
    tracker.path, tracker.match = folders.matches / "ours.json", Game(7).match
    assert (tracker.save(), match_file.load(folders.matches / "ours.json").match) == (True, Game(7).match)


def test_a_real_timer_wakes_the_scorekeeper(tracker, folders, qtbot):
    match_file.save(folders.matches / "m.json", Game().record._replace(seconds=59))
    tracker.resume()
    with qtbot.waitSignal(tracker.minute_passed, timeout=20_000):
        pass
    assert match_file.load(tracker.path).seconds >= 60
