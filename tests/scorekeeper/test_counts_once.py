"""One play entered on two devices counts once."""

import pytest

from tests.game import REVISED, command
from tests.scorekeeper.players import Players
from vptracker import requests as req

TOLD = "Your team-mate has just entered that"


@pytest.fixture(params=[("a", "a"), (None, "a"), ("a", None)], ids=["phones", "laptop first", "phone first"])
def team(request, sit_down):
    def team(points=9, **options):
        keeper = sit_down(points, **options).keeper
        return [Players(keeper, side) for side in request.param]

    return team


@pytest.mark.parametrize(
    ("both", "first", "second", "once", "twice"),
    [
        ("", "a.plus", "a.plus", 10, 11),
        ("", "a.1.move", "a.1.move", 8, 7),
        ("a.crate", "a.crate.2", "a.crate.1", 11, 12),
        ("a.objective a.objective.primary", "a.worth.3", "a.worth.4", 12, 16),
        ("a.objective", "a.objective.primary a.worth.3", "a.objective.primary", 12, 15),
    ],
)
def test_the_second_is_told_and_offered_again(team, both, first, second, once, twice):
    anna, clara = (each.click(both) for each in team())
    anna.click(first).wait(4.9)
    assert (clara.click(second).totals[0], clara.message("a").title) == (once, TOLD)
    assert (clara.click("a.again").totals[0], clara.find("a.again")) == (twice, None)


@pytest.mark.parametrize(("who", "answer"), [(4, "a.refusal.proceed"), (4, "a.refusal.override"), (1, "")])
def test_whatever_way_on_it_came_with(team, who, answer):
    anna, clara = team()
    anna.click(f"a.{who}.move*{2 if who == 1 else 1}").wait(6)
    for each in (anna, clara):
        each.click(f"a.{who}.move")
    total = anna.click("a.refusal.proceed").totals[0]
    assert (clara.wait(30).click(answer).totals[0], clara.message("a").title) == (total, TOLD)


def test_a_medal(team):
    anna, clara = team(rules=REVISED | {"buttons": [{"label": "Medal", "points": 1, "times": 2}]})
    for each in (anna, clara):
        each.click("a.button.1" if each.find("a.button.1") else "a.points a.button.1")
    assert (clara.totals[0], clara.message("a").title) == (10, TOLD)


def test_two_undos_are_one_if_both_showed_the_same_entry(team):
    anna, clara = team()
    anna.click("a.plus*3")
    shown = clara.screen.fingerprint(clara["undo"])
    anna.click("undo")
    clara.handle(req.Missed(shown.request, shown.entry))
    assert (clara.totals[0], clara.message("a").title) == (11, TOLD)
    assert (clara.click("a.again").totals[0], anna.click("undo").totals[0]) == (10, 9)


@pytest.mark.parametrize(
    ("between", "seconds", "total"), [("", 5, 11), ("undo", 0, 10), ("a.change a.change.remove", 0, 10)]
)
def test_it_is_a_new_play_after_five_seconds_or_once_the_first_has_gone(team, between, seconds, total):
    anna, clara = team()
    anna.click(f"a.plus {between}").wait(seconds)
    assert clara.click("a.plus").totals[0] == total


def test_two_who_try_again_make_one_play(team):
    anna, clara = team(0, rules=REVISED, mode="deathmatch")
    for each in (anna, clara):
        each.click("a.3.move")
    stale = clara.message("a")
    Players(anna.keeper, "b").click("next-turn")
    assert clara.message("a").title == "“Tala Aponi: Move” was not made." != stale.title
    retry = clara["a.again"].request
    anna.click("a.again")
    assert (clara.message("a").title, clara.handle(req.Press(retry)).was_played) == (TOLD, False)


def test_being_told_holds_up_no_later_press(team):
    anna, clara = team(wounds=True)
    for each in (anna, clara):
        each.click("a.1.wound")
    anna.wait(300).click("a.1.wound").wait(300)
    assert clara.click("a.1.wound").state.sides.a.wounds[0] == 3


def test_a_script_is_never_held_back(team):
    anna, clara = team()
    anna.click("a.plus")
    assert clara.handle(command("a.plus")).was_played
