"""What a phone may press, and when."""

import time

import pytest

from tests.game import A
from vptracker.rules.commands import SetNumbers, TrackWounds


@pytest.mark.parametrize(
    "identifier", ["b.plus", "b.1.move", "redo", "a.adjust", "a.change", "a.name", "a.worth.3"]
)
def test_only_what_is_on_the_phone_can_be_pressed(table, identifier):
    table.laptop.click("a.1.move a.1.move undo")
    anna, boris, before = table.page("a"), table.page("b"), table.laptop.screen
    meaning = boris.controls.get(identifier, boris.controls["b.plus"])["meaning"]
    assert identifier not in anna.controls
    assert not anna.send(anna.tap_on("a.plus", meaning=meaning) | {"identifier": identifier})
    assert table.laptop.screen == before


@pytest.mark.parametrize(
    ("latest", "may_undo"),
    [
        ("a.1.move", True),
        ("a.4.eliminate", True),
        ("next-turn", True),
        ("next-activation", True),
        ("b.plus", False),
        ("a.1.move a.change a.2.move", False),
        (SetNumbers(A, 3), False),
        (TrackWounds(True), False),
    ],
)
def test_what_a_phone_undoes(table, latest, may_undo):
    table.laptop.click(latest) if isinstance(latest, str) else table.laptop.handle(latest)
    before, page = table.laptop.match, table.page("a")
    assert before.cursor > 0
    assert (page.controls["undo"]["tone"] != "dim", page.tap("undo")) == (may_undo, [may_undo])
    assert table.laptop.click("redo").match == before


def test_a_stale_undo_takes_back_nothing_newer(table):
    page = table.page("a")
    page.tap("a.plus")
    undo = page.tap_on("undo")
    table.laptop.click("a.1.move")
    assert (page.send(undo), table.laptop.totals) == (False, (9, 9))


def test_quick_taps_on_undo_each_count_but_stop_at_the_opponents_play(table):
    table.laptop.click("b.plus a.plus a.plus")
    page = table.page("a")
    assert list(map(page.send, [page.tap_on("undo") for _ in range(3)])) == [True, True, False]


def test_a_tap_that_only_asked_why_never_spends(table):
    page = table.page("a")
    page.tap("a.4.move")
    tap = page.tap_on("a.4.move")
    table.laptop.click("next-activation")
    assert (page.send(tap), table.laptop.totals) == (False, (8, 9))


def test_a_late_tap_and_one_from_another_connection_are_void(table):
    page, other = table.page("a"), table.page("a")
    assert not page.send(page.tap_on("a.plus", heard=time.time() - 3.5))
    assert "too late" in page.screen["seat"]["message"]["detail"]
    assert not other.send(page.tap_on("a.plus"))
    assert page.tap("a.plus") == [True]


@pytest.mark.parametrize("step", ["next-turn", "next-activation"])
def test_both_players_moving_on_at_once_is_one_step(table, step):
    anna, boris = table.page("a"), table.page("b")
    taps = anna.tap_on(step), boris.tap_on(step)
    assert (anna.send(taps[0]), boris.send(taps[1])) == (True, False)
