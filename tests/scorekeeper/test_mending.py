"""Putting the record right."""

import pytest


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
        "Entry 2 could not then be paid. Nothing was changed.",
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
    assert (players.totals, players.keeper.worths) == ((6, 2), {"primary": 4})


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
