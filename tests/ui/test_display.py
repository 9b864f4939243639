"""The display, in the main window and in a second one."""

import pytest

from tests.ui.players import settle


def test_the_display_shows_only_the_score_and_follows_the_match(sit_down):
    players = sit_down(10)
    players.click("a.plus display")
    assert (players.tokens("a"), players.name("a.message"), players.find("a.1.move")) == (
        [8, 3],
        "+1  Union: Correction",
        None,
    )
    players.keys("Ctrl+Z")
    assert (players.totals, players.find("a.1.move")) == ((10, 10), None)
    players.keys("A 1 M")
    assert (players.totals, players.find("a.1.move")) == ((9, 10), None)


def test_a_screen_readers_press_on_a_name_there_opens_nothing(sit_down):
    players = sit_down()
    players.click("display")
    players["a.name"].click()
    assert players.find("edit-match") is None


def test_the_display_names_what_the_keys_have_chosen_and_what_was_undone(sit_down):
    players = sit_down(9)
    players.keys("Ctrl+D L 4")
    assert players.name("b.message") == "Schocktruppen: M C H X"
    players.keys("M")
    assert players.name("b.message").startswith("−1")
    players.keys("Ctrl+Z")
    assert players.name("b.message").startswith("Undone: Schocktruppen")


@pytest.mark.parametrize(("answer", "left"), [("F", 7), ("Y", 7), ("Esc", 8), ("a.refusal.override", 7)])
def test_a_refusal_from_the_keys_shows_on_the_display(sit_down, answer, left):
    players = sit_down(9)
    players.keys("Ctrl+D A 4 M M")
    assert "would pass the cap" in players.name("a.refusal")
    players.click(answer) if "." in answer else players.keys(answer)
    assert (players.totals, players.find("a.refusal"), players.find("a.1.move")) == ((left, 9), None, None)


def test_the_second_window_is_live_through_a_new_match_and_closes_with_the_first(sit_down):
    players = sit_down()
    players.menu("display-window")
    players.click("b.plus")
    assert players.name("display.b.total") == "Reich: 3 points"
    players.menu("rematch")
    players.click("b.minus")
    assert players.name("display.b.total") == "Reich: 1 point"
    players.window.close()
    assert players.find("display-window") is None


@pytest.mark.parametrize("was_closed", [False, True])
def test_a_second_window_that_was_open_comes_back(sit_down, was_closed):
    players = sit_down()
    players.menu("display-window")
    if was_closed:
        players["display-window"].close()
        settle()
    players.window.close()
    players.leave()
    players = sit_down(resume=True)
    assert (players.find("display.turn") is None) == was_closed


def test_it_comes_back_though_quitting_closed_it_first(sit_down):
    players = sit_down()
    players.menu("display-window")
    for window in (players["display-window"], players.window):
        window.close()
    players.leave()
    assert sit_down(resume=True).find("display.turn")
