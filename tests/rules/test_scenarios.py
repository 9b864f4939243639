"""A scenario's keys, and the Command Points that are written in them."""

import pytest

from tests.game import REVISED, B, Game, TimedGame, command, who
from vptracker.rules import commands as cmd
from vptracker.rules.decide import offers
from vptracker.rules.spends import ScenarioSpend
from vptracker.rules.vocabulary import Both
from vptracker.rules.winner import claims

INCOME, REFILL = {"turn": {"income": 1}}, {"turn": {"refill_to": 3}}
SPRINT = {"spends": [{"label": "Sprint", "price": 2, "role": "hero"}]}


@pytest.mark.parametrize(("rules", "totals"), [(INCOME, (2, 8)), (REFILL, (3, 3))])
def test_every_turn_after_the_first_pays_in_one_undo_step(rules, totals):
    game = Game(rules=rules, b={"starting_points": 7}).play("a.1.move")
    assert game.totals == (1, 7)
    assert game.play("next-turn").totals == totals
    assert game.undo().totals == (1, 7)


def test_the_income_comes_before_the_reroll_that_opens_the_turn():
    game = TimedGame(1, rules=INCOME).play("a.1.move a.reroll")
    assert (game.totals, game.state.turn.number) == ((0, 2), 2)
    assert game.log[-1] == "Union rerolls initiative · Turn 2 has begun. · Each side gains 1 point."


@pytest.mark.parametrize(
    ("rules", "refusal"), [(INCOME, "not_enough_points proceed"), ({}, "not_enough_points")]
)
def test_a_new_turn_is_offered_only_where_it_would_pay_for_the_reroll(rules, refusal):
    assert Game(0, rules=rules).refuses("a.reroll") == refusal


def test_a_roll_that_opens_a_turn_pays_too():
    game = Game(rules=INCOME).play("a.1.move").do(cmd.RollInitiative(Both(3, 4)), "proceed")
    assert game.totals == (2, 3)


def test_a_full_pool_does_not_hold_up_the_turn():
    game = TimedGame(998, rules={"turn": {"income": 5}}, b={"starting_points": 999}).play("next-turn")
    assert (game.totals, game.log) == ((999, 999), ["Turn 2 begins · Union gains 1 point."])


def test_closing_the_last_turn_pays_nothing():
    assert Game(rules=INCOME, turn_limit=2).play("next-turn next-turn").totals == (3, 3)


def test_a_mend_works_the_refills_out_again():
    game = TimedGame(rules=REFILL).play("a.plus " + "next-activation " * 40 + "next-turn a.1.move")
    assert game.remove(1).totals == (2, 3)


def test_a_forgotten_turn_pays_when_it_is_put_in_and_stays_when_its_spend_goes():
    game = TimedGame(5, rules=REFILL).play("a.1.move b.1.move a.1.move")
    assert game.catch_up().totals == (2, 3)
    assert game.remove(3).totals == (3, 3)
    assert game.remove(1).totals == (3, 3)


def test_a_reinforcements_price_is_checked_before_the_limit():
    game = Game(1, rules={"costs": {"reinforcement": 2}}).play("a.4.eliminate")
    assert game.refuses("a.4.reinforce") == "not_enough_points free"
    assert game.play("a.plus a.4.reinforce").totals == (0, 1)
    assert game.play("a.4.eliminate").refuses("a.4.reinforce") == "not_enough_points free"
    assert game.play("a.plus a.plus").refuses("a.4.reinforce") == "no_reinforcements override"


@pytest.mark.parametrize(
    ("key", "move"),
    [
        ("move", "a.1.move"),
        ("counterattack", "a.1.counter"),
        ("heal", "a.1.heal"),
        ("reroll", "a.reroll"),
        ("skill_secondary", "a.1.skill-secondary"),
        ("skill_primary", "a.1.skill-primary"),
        ("reinforcement", "a.4.reinforce"),
    ],
)
def test_what_is_left_out_is_neither_offered_nor_allowed(key, move):
    plain, game = (Game(rules={"without": without}).play("a.4.eliminate") for without in ([], [key]))
    assert command(move) in offers(plain.match.ruleset, plain.state)
    assert command(move) not in offers(game.match.ruleset, game.state)
    assert game.refuses(move) == "not_applicable"


def test_a_scenarios_spend_is_judged_as_a_move_is():
    game = Game(9, rules=SPRINT)
    assert game.refuses("a.4.spend.1") == "heroes_only override"
    assert game.play("a.1.spend.1").state.activation.belongs_to(who("a.1"))
    assert game.refuses("a.1.move") == "cap_reached proceed override"
    assert game.play("a.2.spend.1").totals == (5, 9)
    assert game.refuses(cmd.Buy(who("a.1"), ScenarioSpend("Fly", 0))) == "not_applicable"


def test_a_scenarios_spend_is_not_taken_for_a_printed_one_of_the_same_name():
    game = Game(9, wounds=True, rules={"spends": [{"label": "move", "price": 1}]}).play("a.1.spend.1")
    assert game.state.movement(who("a.1")) == 7


def test_a_target_score_is_reached_at_and_above_it():
    game = Game(8, rules={"victory": {"points": 10}})
    reached = [claims(game.match.ruleset, game.play("b.plus").state)["target"] for _ in range(3)]
    assert reached == [[], [B], [B]]
    assert claims(Game().match.ruleset, game.state)["target"] == []


def test_command_points_enforce_only_what_was_found():
    assert Game(rules=REVISED, wounds=True).refuses("b.4.heal") == "not_wounded override"
    game = Game(40, rules=REVISED, difficulty="hard")
    game.play("a.reroll b.reroll a.reroll")
    game.play("a.4.move a.4.move a.4.move b.4.heal b.4.counter b.4.counter b.4.heal a.4.counter a.4.heal")
    assert game.totals == (33, 35)
    game.play("a.4.eliminate a.5.eliminate a.1.eliminate a.2.eliminate a.3.eliminate")
    assert game.play("a.4.reinforce a.5.reinforce a.1.reinforce").totals == (24, 35)
    assert game.refuses("a.1.skill-secondary") == game.refuses("a.1.skill-primary") == "not_applicable"
    assert game.play("next-turn").totals == (2, 2)
    assert game.do(cmd.RollInitiative(Both(9, 1))).refuses("a.reroll").startswith("did_not_lose_initiative")


def test_overwatch_and_a_raised_characteristic_show_no_activation():
    game = Game(9, rules=REVISED).play("a.1.spend.1 b.1.spend.1 a.1.move b.1.spend.2 b.1.move a.1.spend.2")
    assert not game.state.turn.behind
    assert game.state.activation.belongs_to(who("b.1"))


def test_overwatch_after_an_activation_shows_that_the_turn_is_behind():
    game = TimedGame(rules=REVISED).play("a.1.move b.1.spend.1")
    assert game.state.turn.behind
    assert (game.catch_up().totals, game.state.turn.number) == ((2, 1), 2)


def test_overwatch_with_an_empty_pool_offers_the_new_turn():
    game = Game(rules=REVISED).play("a.1.move a.1.move")
    assert game.refuses("a.2.move") == "not_enough_points"
    assert game.refuses("a.2.spend.1") == "not_enough_points proceed"
    assert game.do("a.2.spend.1", "proceed").totals == (1, 2)


@pytest.mark.parametrize("pause", [0, 200])
def test_a_turn_that_the_players_began_outlasts_a_mend(pause):
    game = TimedGame(rules=REVISED).play("a.1.move a.2.move").wait(pause).do("a.1.spend.1", "proceed")
    assert (game.remove(2).totals, game.state.turn.number) == ((1, 2), 2)
    assert (game.change(3, "b.2.spend.1").totals, game.state.turn.number) == ((2, 1), 2)
