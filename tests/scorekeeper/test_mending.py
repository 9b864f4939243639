"""Putting the record right."""

import pytest

from tests.game import A
from vptracker.requests import FormName, KeepAdjusting
from vptracker.rules.commands import EndMatch


def test_the_last_change_is_mended_from_the_message_line(sit_down):
    players = sit_down()
    players.click("a.crate a.crate.1 b.plus a.change b.crate b.crate.2")
    assert players.totals == (2, 5)
    players.click("a.1.move a.change a.change.remove")
    assert players.totals == (2, 5)


@pytest.mark.parametrize("view", ["", "display"])
def test_a_mend_that_a_later_entry_could_not_pay_for_changes_nothing(sit_down, view):
    players = sit_down(0)
    players.click(f"a.plus a.1.move {view}")
    players.select(players.match.cursor - 1)
    players.click("log.remove")
    assert (players.name("a.refusal"), len(players.events)) == (
        "“John MacNeal: Move” could not then be paid. Union would be 1 point short. Nothing was changed.",
        2,
    )


@pytest.mark.parametrize("back_out", ["b.change.cancel", "undo", "display*2"])
def test_backing_out_of_a_change_takes_its_refusal_along_and_nothing_else(sit_down, back_out):
    players = sit_down(9)
    players.click(f"a.4.move a.1.heal a.change a.4.move {back_out}")
    assert (players.find("a.refusal"), players.screen.is_changing, len(players.events)) == (
        None,
        False,
        2,
    )


@pytest.mark.parametrize("route", ["a.change.amend", "a.objective a.objective.primary"])
def test_an_objectives_wrong_worth_is_asked_for_again_and_can_be_changed_twice(sit_down, route):
    players = sit_down()
    players.click(
        f"a.objective a.objective.primary a.worth.3 a.change {route} a.worth.5 a.change {route} a.worth.4"
    )
    assert (players.totals, players.screen.context.worths) == ((6, 2), {"primary": 4})


@pytest.mark.parametrize(
    ("entry", "entries"),
    [("a.plus", ["Adjusted", "TurnBegan"]), ("next-activation", ["TurnBegan", "Mended"])],
)
def test_next_turn_replaces_only_a_step_of_its_own_kind(sit_down, entry, entries):
    players = sit_down()
    players.click(entry)
    players.select(players.match.cursor)
    players.click("log.change next-turn")
    assert [type(events[0]).__name__ for events in players.events] == entries


def test_an_insertion_is_three_taps_and_one_undo_step(sit_down):
    players = sit_down(9).click("a.1.move a.2.move")
    before = players.events
    players.select(2).click("log.insert")
    assert players.name("b.message").startswith("Inserting before: Barry Daniel Brown: Move")
    players.click("b.1.heal")
    assert (players.totals, players.log[2]) == ((7, 8), "Eva Krämer heals one row, −1, 8 : 8, inserted")
    players.click("undo")
    assert (players.events, players.name("b.message")) == (
        before,
        "Undone: Inserted: Eva Krämer: Heal",
    )
    assert players.click("redo").totals == (7, 8)


def test_holding_plus_while_inserting_grows_the_inserted_entry(sit_down):
    players = sit_down().click("a.1.move").select(1).click("log.insert b.plus")
    players.handle(KeepAdjusting(players["b.plus"].request))
    assert (players.totals, players.match.cursor) == ((1, 4), 3)


def test_without_an_income_an_empty_pool_offers_no_earlier_turn(sit_down):
    assert sit_down(1).click("a.1.move a.2.move").message("a").choices == ()


def test_let_it_stand_is_offered_to_the_side_that_is_short(sit_down):
    players = sit_down(0).click("b.crate b.crate.2 b.1.move b.2.move")
    players.select(1).click("log.change b.crate b.crate.1")
    assert players.message("b").title == "“Hermann Von Heïzinger: Move” could not then be paid"
    assert (players.find("a.refusal"), players.name("b.refusal.override")) == (None, "Let it stand")
    players.click("b.refusal.override")
    assert (players.totals, players.match.cursor, "1 point short" in players.log[3]) == ((0, 0), 4, True)


@pytest.mark.parametrize(
    ("rules", "entry", "is_told"),
    [({}, 1, True), ({}, 2, False), ({"victory": {"points_decide": False}}, 1, False)],
)
def test_a_mend_that_changes_the_lead_of_a_finished_match_says_so(sit_down, rules, entry, is_told):
    players = sit_down(rules=rules).click("a.objective a.objective.primary a.worth.3 b.plus")
    players.handle(EndMatch(A))
    players.select(entry).click("log.remove")
    assert ("The lead has changed: 5 : 3 is now 2 : 3." in players.name("b.message")) == is_told
    assert ("The lead has changed" in players.heard[-1]) == bool(players.find("b.change-winner")) == is_told
    if is_told:
        assert players.handle(players["b.change-winner"].request).dialog.form is FormName.END_MATCH
        players.handle(EndMatch(A.enemy))
        assert players.message("a").title == "Reich wins, 3 to 2 on points"
