"""The log drawer."""

import pytest

from tests.game import REVISED
from tests.ui.steps import log_rows, select_back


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


def test_a_short_entry_takes_one_line_and_a_heading_stands_for_its_turn(sit_down):
    players = sit_down(30)
    players.click("a.1.move b.1.heal new-turn " * 10 + "a.4.move*2 a.refusal.override log")
    view = players["log.entries"]
    last = view.model().rowCount() - 1
    assert (last, view.model().log.row(3).title) == (32, "Turn 2")
    assert last - view.rowAt(0) >= 17
    assert view.rowHeight(last) > view.rowHeight(last - 2)
    assert view.viewport().rect().contains(view.visualRect(view.model().index(last)))


@pytest.mark.parametrize("size", [(910, 480), (1366, 768)])
def test_a_forgotten_turn_is_begun_from_the_refusal(sit_down, size):
    players = sit_down(size=size, rules=REVISED)
    players.click("a.1.move b.1.move a.2.move b.2.move a.3.move a.refusal.earlier")
    players.click("a.turn-began.3")
    assert (players.totals, players.name("turn")) == ((0, 1), "Turn 2")


def test_a_dialog_whose_mend_leaves_a_spend_unpaid_makes_way_for_let_it_stand(sit_down):
    players = sit_down(0)
    players.click("a.plus a.1.move")
    select_back(players, 1)
    players.click("log.change a.change.amend")
    players.fill("adjust", points=0, reason="None")
    players.click("adjust.apply")
    players.activate()
    players.click("a.refusal.override")
    assert (players.totals, len(players.events)) == ((0, 0), 3)
