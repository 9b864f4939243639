import pytest

from tests.game import A, Game, roster, who
from vptracker.rules.casualties import troopers_to_bonus


@pytest.mark.parametrize(
    "mode", ["story", "deathmatch", "capture-the-flag", "domination", "king-of-the-hill"]
)
def test_the_last_hero_pays_two_in_any_mode(mode):
    game = Game(mode=mode)
    assert [game.play(f"b.{number}.eliminate").totals[0] for number in (1, 2, 3)] == [2, 2, 4]


def test_the_heroes_bonus_is_paid_once():
    game = Game().play("b.1.eliminate b.2.eliminate b.3.eliminate").do("b.3.reinforce", "override")
    assert game.play("b.3.eliminate").totals == (4, 2)


@pytest.mark.parametrize(
    ("difficulty", "totals"),
    [("easy", [2, 3, 3, 4, 4, 4]), ("normal", [2, 3, 3, 3, 3, 3]), ("hard", [2, 3, 3, 3, 3, 3])],
)
def test_every_second_trooper_pays_up_to_the_limit(difficulty, totals):
    game = Game(difficulty=difficulty, b={"roster": roster("TTTTTT")})
    assert [game.play(f"b.{number}.eliminate").totals[0] for number in range(1, 7)] == totals


def test_a_reinforcement_counts_as_another_trooper():
    assert Game().play("b.4.eliminate b.4.reinforce b.4.eliminate").totals == (3, 2)


@pytest.mark.parametrize(("difficulty", "allowed"), [("easy", 2), ("normal", 1), ("hard", 0)])
def test_reinforcements_run_out_for_each_side(difficulty, allowed):
    game = Game(difficulty=difficulty)
    for side in "ab":
        game.play(f"{side}.4.eliminate {side}.4.reinforce " * allowed + f"{side}.4.eliminate")
        assert game.refuses(f"{side}.4.reinforce") == "no_reinforcements override"


def test_only_troopers_return():
    assert Game(difficulty="hard").play("a.1.eliminate").refuses("a.1.reinforce") == "troopers_only override"


def test_an_award_of_zero_is_off():
    game = Game(rules={"awards": {"all_heroes": 0, "trooper_pair": 0}})
    game.play(" ".join(f"b.{number}.eliminate" for number in range(1, 6)))
    assert (game.totals, game.state.sides.a.awards) == ((2, 2), ())


def test_a_wound_past_the_last_row_eliminates_and_pays_in_one_step():
    game = Game(wounds=True).play("b.4.eliminate b.5.wound b.5.wound")
    before = game.state
    assert before.health(who("b.5")) == 1
    assert game.play("b.5.wound").state.is_eliminated(who("b.5"))
    assert game.totals == (3, 2)
    assert game.refuses("b.5.wound") == "eliminated"
    assert game.undo().state == before


def test_a_reinforcement_arrives_unwounded():
    game = Game(wounds=True).play("b.5.wound b.5.wound b.5.wound b.5.reinforce")
    assert game.state.health(who("b.5")) == 3


@pytest.mark.parametrize(
    ("options", "moves", "needed"),
    [
        ({}, "", 2),
        ({}, "b.4.eliminate", 1),
        ({}, "b.4.eliminate b.5.eliminate", None),
        ({"difficulty": "easy"}, "b.4.eliminate b.5.eliminate", 2),
        ({"difficulty": "hard", "b": {"roster": roster("HT")}}, "", None),
        ({"difficulty": "easy", "b": {"roster": roster("H")}}, "", None),
    ],
)
def test_the_next_bonus_is_promised_only_while_it_is_within_reach(options, moves, needed):
    game = Game(**options).play(moves)
    assert troopers_to_bonus(game.match.ruleset, game.state, A) == needed
