"""Putting a forgotten entry in, and letting an unpaid one stand."""

import pytest

from tests.game import REVISED, A, TimedGame, command
from vptracker.export import spreadsheet, summary
from vptracker.match import mending
from vptracker.rules import commands as cmd
from vptracker.rules.refusals import Code, Refusal


def game(moves="", points=9, **options):
    return TimedGame(points, **options).play(moves)


@pytest.mark.parametrize(
    ("entered", "number", "forgotten", "right"),
    [
        ("a.1.move b.1.move", 1, "b.2.move", "b.2.move a.1.move b.1.move"),
        ("b.5.eliminate a.plus", 1, "b.4.eliminate", "b.4.eliminate b.5.eliminate a.plus"),
        ("b.4.wound b.4.wound", 2, "b.4.wound", "b.4.wound b.4.wound b.4.wound"),
        ("a.1.move a.1.move", 2, "next-turn", "a.1.move next-turn a.1.move"),
        ("a.1.move a.2.move", 2, "b.reroll", "a.1.move b.reroll a.2.move"),
    ],
)
def test_it_comes_out_as_if_it_had_been_entered_in_time(entered, number, forgotten, right):
    match = game(entered, wounds=True).insert(number, forgotten).match
    expected = game(right, wounds=True).match
    assert (match.entries[:-1], match.state) == (expected.entries, expected.state)


def test_a_forgotten_turn_hands_out_no_free_points():
    played = game("a.1.move b.1.move a.2.move b.2.move", 2, rules=REVISED).insert(3, "next-turn")
    assert (played.totals, played.play("a.3.move").totals) == ((1, 1), (0, 1))
    assert played.log[5] == "Inserted entry 3: Next turn · That makes it turn 2, not 1."


def test_it_is_judged_as_it_would_have_been_then():
    played = game("a.4.move a.5.move")
    assert mending.insert(played.match, 1, command("a.4.move")).code == "cap_reached"
    assert played.insert(2, "a.4.move", "proceed").totals == (6, 9)


@pytest.mark.parametrize(
    ("index", "move"), [(-1, command("a.plus")), (1, command("a.plus")), (0, cmd.EndMatch(A))]
)
def test_nothing_goes_outside_the_log_and_no_end_before_later_play(index, move):
    assert mending.insert(game("a.plus").match, index, move).code == "not_applicable"


def test_an_earlier_mend_follows_its_entry_and_undo_puts_its_number_back():
    played = game("a.plus b.plus").remove(2).insert(1, "a.minus")
    assert played.log[3] == "Removed entry 3: Reich: Correction +1"
    assert played.undo().log == game("a.plus b.plus").remove(2).log


def test_an_entry_that_was_dropped_returns_when_it_makes_sense_again():
    played = game("b.4.eliminate b.4.reinforce").remove(1).insert(2, "b.4.eliminate")
    assert played.state == game("b.4.eliminate b.4.reinforce").state
    assert played.log[-1].endswith(
        "Put back, as it makes sense again: Schocktruppen returns as a reinforcement (3)."
    )


def test_a_change_of_an_inserted_entry_goes_when_the_insertion_is_taken_back():
    assert game("a.plus").insert(1, "b.plus").change(1, "b.minus").remove(3).totals == (10, 9)


class TestLettingItStand:
    @pytest.fixture
    def played(self):
        played = game(points=0).do(cmd.OpenCrate(A, 2)).play("a.1.move a.2.move")
        assert mending.change(played.match, 0, cmd.OpenCrate(A, 1)) == Refusal(Code.ENTRY_UNPAID, 3)
        played.match = mending.change(played.match, 0, cmd.OpenCrate(A, 1), let_stand=True)
        return played

    def test_the_spend_stays_and_the_pool_stops_at_zero(self, played):
        assert played.totals == (0, 0)
        assert played.log[2] == "Barry Daniel Brown: +1 Movement this activation · Let stand, 1 point short."
        assert summary.ledger(played.match, A) == ([("Crate", 1), ("Shortfall", 1)], [("Move", 2)])
        assert [row[7] for row in spreadsheet.rows(played.match)] == [1, 0, 1, 0, 0]

    def test_it_is_not_asked_again_unless_it_grows(self, played):
        assert played.insert(1, "b.plus").totals == (0, 1)
        assert mending.remove(played.match, 1) == Refusal(Code.ENTRY_UNPAID, 3)

    def test_the_shortfall_goes_when_the_points_are_found(self, played):
        assert "short" not in played.insert(1, "a.plus").log[3]
        assert played.play("a.plus").totals == (1, 0)

    def test_an_insertion_names_the_entry_by_the_number_that_it_still_has(self):
        assert mending.insert(game("a.1.move", 1).match, 0, command("a.minus")) == Refusal(
            Code.ENTRY_UNPAID, 1
        )
