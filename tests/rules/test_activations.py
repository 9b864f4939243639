import pytest

from tests.game import A, B, Game, roster
from vptracker.rules.commands import CompleteObjective
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Objective, Side
from vptracker.rules.winner import past_turn_limit, proposal


@pytest.mark.parametrize(
    ("moves", "side", "number", "spends"),
    [
        ("a.1.move", A, 1, 1),
        ("a.1.move a.2.move", A, 2, 1),
        ("a.1.move b.1.skill-secondary", B, 1, 1),
        ("b.1.heal", A, None, 1),
        ("b.1.heal a.2.move", A, 2, 2),
        ("b.1.heal b.1.move", B, 1, 1),
        ("a.1.move b.1.heal b.2.counter", A, 1, 3),
        ("a.1.move a.1.heal", B, None, 1),
        ("a.1.move b.1.heal a.1.heal", B, None, 1),
        ("a.1.move b.1.counter a.2.counter", B, None, 1),
        ("a.1.move next-activation", None, None, 0),
        ("a.1.move next-turn", None, None, 0),
        ("a.1.move a.1.eliminate", B, None, 0),
        ("a.1.move b.4.heal b.4.eliminate b.4.reinforce a.2.eliminate", B, None, 0),
        ("b.1.counter a.1.eliminate", None, None, 0),
        ("a.1.move a.1.move a.1.was-new", A, 1, 1),
        ("a.1.move b.1.heal b.1.heal b.1.was-new", A, None, 1),
    ],
)
def test_the_activation_is_worked_out_from_the_spends(moves, side, number, spends):
    activation = Game(9).play(moves).state.activation
    assert (activation.side, activation.number, len(activation.spends)) == (side, number, spends)


def test_a_moved_spend_is_paid_once_and_frees_one_point_of_the_cap():
    game = Game(9).play("a.1.move a.1.move a.1.was-new a.1.move")
    assert game.totals == (6, 9)
    assert game.refusal("a.1.move").code == "cap_reached"


@pytest.mark.parametrize("moves", ["", "a.1.move", "a.1.move a.1.move b.1.heal"])
def test_only_a_second_spend_that_is_the_latest_can_be_moved(moves):
    assert Game(9).play(moves).refuses("a.1.was-new") == "not_applicable"


def test_each_press_of_next_is_an_undo_step():
    game = Game().play("next-activation next-activation next-turn next-turn")
    assert (game.match.cursor, game.state.turn.number) == (4, 3)


def test_spends_never_end_a_turn():
    assert Game(9).play("a.1.move b.1.move a.1.move b.1.move a.1.move").state.turn.number == 1


def test_the_turn_limit_passes_after_its_last_turn():
    game = Game(turn_limit=2)
    assert [past_turn_limit(game.play(moves).state) for moves in ("", "next-turn", "next-turn")] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("limit", "moves", "turn"),
    [
        (2, "next-turn", 2),
        (2, "next-turn next-turn a.plus", 2),
        (2, "next-turn next-turn a.1.move", 3),
        (2, "next-turn next-turn next-turn", 4),
        (None, "next-turn next-turn", 3),
    ],
)
def test_closing_the_last_turn_plays_no_further_one(limit, moves, turn):
    assert turn_played(Game(turn_limit=limit).play(moves).state) == turn


@pytest.mark.parametrize(
    ("moves", "primaries", "winner"),
    [
        ("", "", None),
        ("b.plus", "", B),
        ("b.plus", "a", B),
        ("b.plus", "aa", A),
        ("b.plus", "aabb", B),
        ("b.plus b.plus b.1.eliminate", "", A),
        ("b.1.eliminate", "bb", A),
        ("b.plus b.1.eliminate a.1.eliminate", "", B),
    ],
)
def test_the_proposed_winner_is_standing_then_has_the_story_then_the_points(moves, primaries, winner):
    lone = {"roster": roster("T")}
    game = Game(a=lone, b=lone).play(moves)
    for side in primaries:
        game.do(CompleteObjective(Side(side), Objective.PRIMARY, 0))
    assert proposal(game.match.ruleset, game.state).winner is winner
