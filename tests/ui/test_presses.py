"""A control that has just come to a spot takes no press for a second."""

import pytest
from PySide6.QtCore import QPoint

from tests.game import REVISED, A, B, command
from tests.ui.players import settle
from tests.ui.steps import log_rows, select_back
from vptracker.requests import Press, Undo
from vptracker.scorekeeper import Device


def on_phone(players, side, move):
    players.tracker.handle_for(Device(side), Press(command(move) if isinstance(move, str) else move))


def test_the_crate_waits_where_it_was_while_the_opponent_heals(sit_down):
    players = sit_down()
    players.click("a.1.move a.crate")
    spot = players.centre("a.crate.2")
    players.click("b.1.heal")
    players.click_at(spot, after=0)
    assert players.totals == (3, 1)


@pytest.mark.parametrize("wobble", [0, 5])
def test_slow_taps_answer_no_question_and_each_begins_the_second_again(sit_down, wobble):
    players = sit_down(rules=REVISED, mode="deathmatch")
    players.click("a.1.move a.2.move a.3.move")
    spot = players.centre("a.refusal.earlier")
    for tap in range(4):
        players.click_at(spot + QPoint(wobble, 0) * (tap % 2), after=0.6)
    answer = players.window.childAt(spot)
    assert (len(players.events), answer.accessibleIdentifier()) == (2, "a.turn-began.1")
    assert answer.graphicsEffect().opacity() < 1
    players.click_at(spot, after=1)
    assert players.name("turn") == "Turn 2"


def test_what_a_press_elsewhere_brought_up_neither_waits_nor_fades(sit_down):
    players = sit_down()
    players.click("a.crate")
    assert players["a.crate.2"].graphicsEffect() is None
    players.click_at(players.centre("a.crate.2"), after=0)
    assert players.totals == (4, 2)


def test_a_fade_ends(sit_down, qtbot):
    players = sit_down()
    on_phone(players, A, "a.4.eliminate")
    assert players["a.4.reinforce"].graphicsEffect()
    qtbot.waitUntil(lambda: players["a.4.reinforce"].graphicsEffect() is None)


def test_what_a_phone_has_left_alone_does_not_wait(sit_down):
    players = sit_down()
    players.click("a.1.move")
    on_phone(players, B, "b.4.eliminate")
    players.click_at(players.centre("a.change"), after=0)
    assert players.tracker.screen.is_changing


@pytest.mark.parametrize("how", ["click", "key"])
def test_a_reinforcement_made_on_a_phone_turns_no_press_here_into_another(sit_down, how):
    players = sit_down(9)
    players.keys("A 4 X ~")
    spot = players.centre("a.4.reinforce") - QPoint(40, 0)
    on_phone(players, A, "a.4.reinforce")
    players.click_at(spot, after=0.3) if how == "click" else players.keys("X")
    assert (len(players.events), players.message("a").title) == (2, "Your team-mate has just entered that")


@pytest.mark.parametrize("how", ["click", "key"])
def test_undo_waits_after_a_phones_move_but_never_after_its_own(sit_down, how):
    def undo():
        players.click_at(players.centre("undo"), after=0.2) if how == "click" else players.keys("Ctrl+Z")

    players = sit_down()
    players.click("a.plus*4")
    on_phone(players, A, Undo())
    undo()
    assert (players.totals, bool(players.find("a.again"))) == ((5, 2), True)
    players.look()
    undo()
    undo()
    assert players.totals == (3, 2)


def test_a_screen_readers_press_never_waits(sit_down):
    players = sit_down()
    on_phone(players, A, "a.4.eliminate")
    players["a.4.reinforce"].click()
    assert len(players.events) == 2


def test_rows_of_the_log_that_have_just_shifted_take_no_click(sit_down):
    players = sit_down(9)
    players.click("a.plus*40 log")
    spot = players.centre("log.entries")
    on_phone(players, B, "b.plus")
    players.click_at(spot, after=0.5)
    assert players["log.entries"].selected_row is None
    players.click_at(spot, after=1)
    assert players["log.entries"].selected_row is not None


@pytest.mark.parametrize("how", ["click", "key"])
def test_the_heading_of_a_turn_that_a_reroll_opened_is_removed_on_its_own(sit_down, how):
    players = sit_down(9)
    players.click("a.1.move b.reroll a.2.move")
    select_back(players, 0)
    entries = players["log.entries"]
    if how == "click":
        players.click_at(
            entries.viewport().mapTo(players.window, entries.visualRect(entries.model().index(2)).center())
        )
        players.click("log.remove")
    else:
        players.keys("Left Del")
    settle()
    assert (players.name("turn"), players.totals, log_rows(players).count("Turn 2")) == ("Turn 1", (7, 8), 0)
