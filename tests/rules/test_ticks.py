"""Tracking activations, and a crate that is entered late."""

import pytest

from tests.game import REVISED, A, B, TimedGame, who
from tests.tools.simulate import HABITS, measure
from vptracker.rules import commands as cmd
from vptracker.rules.refusals import Refusal
from vptracker.rules.vocabulary import Objective


def ticking(points=9, **options):
    return TimedGame(points, activations=True, **options)


def to_go(game):
    return ["".join(str(each.number) for each in game.state.to_go(side)) for side in (A, B)]


class TestALateCrate:
    @pytest.mark.parametrize(
        "between",
        [
            ["b.crate.1"],
            [cmd.CompleteObjective(B, Objective.SECONDARY, 1), "b.crate.0"],
            ["a.plus", "b.crate.2", "b.minus"],
        ],
    )
    def test_it_is_still_the_same_activation(self, between):
        game = TimedGame(9).play("a.4.move")
        for move in between:
            game.wait(30).do(move)
        assert game.refuses("a.4.move") == "cap_reached proceed override"

    def test_a_heros_second_move_shows_two_and_no_turn_is_behind(self):
        game = TimedGame(9).play("a.1.move b.crate.1 a.1.move")
        assert (game.log[-1], game.state.turn.behind) == ("John MacNeal: +2 Movement this activation", False)

    @pytest.mark.parametrize(
        "between", ["a.5.eliminate", "a.1.heal", "b.1.move", "a.crate.1", "next-activation"]
    )
    def test_any_other_sign_of_play_ends_it(self, between):
        assert TimedGame(9).play(f"a.4.move b.crate.1 {between} a.4.move").state.turn.behind

    @pytest.mark.parametrize(("seconds", "is_same"), [(119, True), (120, False)])
    def test_the_two_minutes_run_from_its_own_last_entry(self, seconds, is_same):
        game = TimedGame(9).play("a.4.move").wait(100).play("b.1.heal").wait(50).play("a.plus b.crate.1")
        assert isinstance(game.wait(seconds - 50).attempt("a.4.move"), Refusal) is is_same

    def test_a_mend_judges_it_alike(self):
        game = TimedGame(9).play("a.plus a.4.move").wait(70).play("b.crate.1").wait(70).play("a.4.move")
        assert game.remove(1).log[3] == "Commando Alpha: +1 Movement this activation"


def test_a_tick_or_a_move_marks_a_character_as_gone_until_the_next_turn():
    game = ticking().play("a.2.activate b.1.move a.3.skill-secondary b.2.heal b.4.eliminate")
    assert (to_go(game), game.state.turn.acting) == (["145", "235"], who("a.3"))
    assert to_go(game.play("next-turn")) == ["12345", "1235"]


def test_a_reinforcement_returns_without_a_tick():
    assert to_go(ticking().play("b.4.activate b.4.eliminate b.4.reinforce"))[1] == "12345"


def test_the_one_acting_resumes_with_its_cap_and_bonus():
    game = ticking(wounds=True).play("a.1.activate a.1.move a.1.wound a.1.heal b.crate.1")
    assert game.state.movement(who("a.1")) == 8
    assert game.wait(3600).play("a.1.move").state.movement(who("a.1")) == 9
    assert game.refuses("a.1.move") == "cap_reached override"


@pytest.mark.parametrize("move", ["a.1.activate", "a.1.move", "a.1.skill-secondary"])
def test_one_that_has_gone_is_refused(move):
    game = ticking().play("a.1.activate b.1.activate")
    assert game.refuses(move) == "already_activated proceed override"
    assert (game.do(move, "override").state.turn.number, game.state.turn.behind) == (1, False)
    assert (game.undo().do(move, "proceed").state.turn.number, to_go(game)) == (2, ["2345", "12345"])


def test_one_that_has_gone_still_heals_and_strikes_back():
    assert ticking().play("a.1.activate b.1.activate a.1.heal a.2.counter").totals == (7, 9)


@pytest.mark.parametrize(
    "overwatch",
    [REVISED["spends"][0], {"label": "Overwatch", "price": 1, "when": "turn_start"}],
    ids=["today", "as released"],
)
def test_overwatch_takes_the_place_of_an_activation(overwatch):
    game = ticking(rules=REVISED | {"spends": [overwatch]}).play("a.1.spend.1 a.2.activate")
    assert to_go(game)[0] == "345"
    assert game.refuses("a.1.activate") == game.refuses("a.2.spend.1") == "already_activated proceed override"


def test_a_forgotten_tick_still_leaves_a_wound_to_show_the_enemys_activation():
    game = ticking(wounds=True).play("a.1.activate b.1.wound b.1.counter a.2.wound a.2.counter")
    assert game.refusal("b.3.counter").code == "counterattack_is_final"


def test_a_reroll_after_a_tick_opens_a_turn():
    assert ticking().play("a.1.activate b.reroll").state.turn.number == 2


def test_turned_on_in_mid_turn_it_knows_who_has_been_seen():
    game = TimedGame(9).play("a.1.move b.4.move")
    assert game.refuses("a.2.activate") == "not_applicable"
    assert to_go(game.do(cmd.TrackActivations(True))) == ["2345", "1235"]
    assert game.refusal("b.4.move").code == "cap_reached"


def test_a_tick_is_mended_like_any_entry_and_a_turn_that_it_began_stays():
    game = ticking().play("a.1.activate b.1.activate").do("a.1.activate", "proceed")
    assert (to_go(game.change(3, "a.2.activate")), game.state.turn.number) == (["1345", "12345"], 2)
    assert (to_go(game.insert(3, "b.2.activate").remove(1)), game.state.turn.number) == (["1345", "12345"], 2)


def test_a_mend_that_ticks_a_character_twice_begins_no_turn():
    game = ticking().play("a.1.activate b.1.activate a.2.activate").change(1, "a.2.activate")
    assert (game.state.turn.number, game.log[2]) == (1, "Barry Daniel Brown activates · Allowed anyway.")


@pytest.mark.parametrize("habit", ["Activations tracked", "Activations and wounds tracked"])
def test_with_ticks_the_simulation_is_never_misjudged(habit):
    tally = measure(40, 1, HABITS[habit])
    assert tally["legal"] > 500
    assert set(+tally) == {"legal", "illegal"}
