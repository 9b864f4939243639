"""The log drawer."""

from tests.ui.steps import log_rows


def test_the_log_groups_by_turn_and_marks_overrides(sit_down, qtmodeltester):
    players = sit_down(5)
    players.click("a.4.move*2 a.refusal.override log b.reroll b.plus undo")
    qtmodeltester.check(players["log.entries"].model())
    assert log_rows(players) == [
        "Turn 1",
        "Commando Alpha: +1 Movement this activation, −1, 4 : 5",
        "Commando Alpha: +2 Movement this activation · Allowed anyway., −1, 3 : 5",
        "Turn 2",
        "Reich rerolls initiative · Turn 2 has begun., −1, 3 : 4",
        "Reich: Correction, +1, 3 : 5, undone",
    ]
    players.click("undo a.plus")
    assert log_rows(players)[3:] == ["Union: Correction, +1, 4 : 5"]


def test_undo_to_here_and_back(sit_down):
    players = sit_down()
    players.click("a.plus*30 log")
    view = players["log.entries"]
    assert view.viewport().rect().contains(view.visualRect(view.model().index(30)).center())
    for row, total in ((2, 4), (0, 2), (29, 31)):
        view.selectRow(row)
        players.click("log.undo-to-here")
        assert players.totals == (total, 2)
    players.keys("Esc")
    assert players.find("log.entries") is None
