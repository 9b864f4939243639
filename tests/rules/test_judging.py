"""How the tracker works out activations and turns, rule by rule as docs/rules.md numbers them."""

import pytest

from tests.game import A, B, TimedGame, command, who
from tests.tools.simulate import Habit, measure
from vptracker.match import mending
from vptracker.rules import commands as cmd
from vptracker.rules.decide import offers
from vptracker.rules.spending import allowance
from vptracker.rules.spends import Spend
from vptracker.rules.vocabulary import Objective

RADIO = {"buttons": [{"label": "Radio", "points": 1}]}
ASSUMED = "Time has passed, so a new activation was assumed."


def game(moves="", **options):
    return TimedGame(9, **options).play(moves)


def record(game):
    """Whose activation it is, then who has spent what in it."""
    activation = game.state.activation
    owner = ".".join(str(part) for part in (activation.side, activation.number) if part) or "?"
    return " ".join([f"{owner}:", *(f"{s.side}.{s.number}.{s.spend}" for s in activation.spends)])


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("a.1.move a.1.skill-secondary", "a.1: a.1.move a.1.skill-secondary"),
        ("a.1.move a.2.skill-secondary", "a.2: a.2.skill-secondary"),
        ("a.1.heal a.1.move", "a.1: a.1.move"),
        ("b.1.counter a.2.move", "a.2: b.1.counter a.2.move"),
    ],
)
def test_1_a_move_or_skill_is_in_its_own_activation(moves, expected):
    assert record(game(moves)) == expected


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("b.1.counter", "a: b.1.counter"),
        ("a.1.move b.1.heal", "a.1: a.1.move b.1.heal"),
        ("a.1.move a.1.counter", "b: a.1.counter"),
        ("a.1.move b.1.heal a.1.heal", "b: a.1.heal"),
        ("a.1.move b.1.counter a.2.heal", "b: a.2.heal"),
    ],
)
def test_2_a_heal_or_counterattack_is_in_an_enemy_activation(moves, expected):
    assert record(game(moves)) == expected


@pytest.mark.parametrize(("moves", "lit"), [("a.1.move b.1.counter", False), ("b.1.counter", True)])
def test_2_an_answer_to_a_counterattack_is_refused_and_stays_lit_if_the_attacker_is_unknown(moves, lit):
    match = game(moves).match
    offer = offers(match.ruleset, match.state)[command("a.1.counter")]
    assert (offer.refusal.code, offer.lit) == ("counterattack_is_final", lit)


@pytest.mark.parametrize("blow", ["wound", "eliminate"])
@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("", "a:"),
        ("a.1.move", "a.1: a.1.move"),
        ("b.1.move", "a:"),
        ("b.2.move", "a:"),
        ("b.2.move a.1.counter", "a:"),
        ("a.1.move b.1.counter", "a:"),
        ("a.1.move b.1.wound b.1.heal", "a:"),
        ("a.1.move b.2.counter", "a.1: a.1.move b.2.counter"),
    ],
)
def test_3_a_wound_or_elimination_shows_an_attack(moves, blow, expected):
    assert record(game(f"{moves} b.1.{blow}", wounds=True)) == expected


@pytest.mark.parametrize("moves", ["a.4.move b.1.counter", "b.1.counter"])
def test_3_a_counterattacks_wound_leaves_the_record_and_its_kill_ends_it(moves):
    played = game(moves, wounds=True)
    before = record(played)
    assert record(played.play("a.4.wound a.4.wound")) == before
    assert played.refusal("a.4.heal").code == "counterattack_is_final"
    assert record(played.play("a.4.wound")) == "?:"
    assert record(played.undo().play("a.4.eliminate")) == "?:"


@pytest.mark.parametrize(
    "moves", ["a.3.wound a.3.counter a.3.wound a.3.heal", "a.3.wound a.3.heal a.3.wound a.3.counter"]
)
def test_3_a_second_wound_after_an_answer_is_a_new_attack(moves):
    played = game(moves, wounds=True)
    assert (played.totals, played.state.wounds(who("a.3"))) == ((7, 9), 1)


def test_3_two_wounds_in_one_second_are_two_wounds_of_one_attack():
    played = game("b.1.move a.3.wound a.3.wound", wounds=True)
    assert (played.state.wounds(who("a.3")), record(played)) == (2, "b.1: b.1.move")


@pytest.mark.parametrize("deed", [cmd.OpenCrate(B, 0), cmd.CompleteObjective(B, Objective.SECONDARY, 1)])
@pytest.mark.parametrize(
    ("moves", "expected"), [("", "b:"), ("a.1.move", "b:"), ("b.1.move", "b.1: b.1.move")]
)
def test_4_a_crate_or_objective_shows_that_its_side_is_acting(deed, moves, expected):
    assert record(game(moves).do(deed)) == expected


def test_4_a_bonus_does_not_outlast_the_enemys_crate_by_two_minutes():
    played = game("a.3.move", wounds=True).wait(60).do(cmd.OpenCrate(B, 1)).wait(60).play("a.3.move")
    assert played.log[::2] == ["Tala Aponi: Movement 7 → 8"] * 2


def test_4_reinforcements_buttons_and_corrections_show_nothing():
    played = game("b.4.eliminate a.1.move b.4.reinforce b.plus b.minus", rules=RADIO)
    played.do(cmd.PressButton(B, played.match.ruleset.buttons[0]))
    assert record(played) == "a.1: a.1.move"


class Test5Time:
    def test_an_activation_is_over_after_two_minutes(self):
        assert game("a.4.move").wait(119).refuses("a.4.move") == "cap_reached proceed override"
        assert record(game("a.4.move").wait(120).play("a.4.move")) == "a.4: a.4.move"

    def test_pips_refill_bonuses_go_and_dim_targets_light_up(self):
        match, trooper = game(wounds=True).wait(30).play("a.4.move").match, who("a.4")

        def shown(seconds):
            state = match.state_at(seconds)
            lit = offers(match.ruleset, state)[command("a.4.move")].lit
            return allowance(match.ruleset, state, trooper)[0], state.movement(trooper), lit

        assert (match.lapses_at(), shown(149), shown(150)) == (150, (0, 8, False), (1, 7, True))

    def test_only_a_spend_that_needed_it_says_so(self):
        assert ASSUMED in game("a.4.move").wait(300).play("a.4.move").log[-1]
        assert game("a.1.move").wait(300).play("a.1.move").log[-1] == (
            "John MacNeal: +1 Movement this activation"
        )

    def test_any_entry_starts_the_wait_again_but_revives_nothing(self):
        assert game("a.4.move").wait(100).play("b.plus").wait(100).refusal("a.4.move").code == "cap_reached"
        assert game("a.4.move").wait(120).play("b.plus a.4.move").totals == (7, 10)

    def test_a_mend_is_no_sign_of_play(self):
        assert game("b.plus a.4.move").wait(100).remove(1).wait(20).play("a.4.move").totals == (7, 9)

    def test_put_back_in_the_old_activation_it_is_judged_again(self):
        played = game("b.plus a.4.move").wait(300).play("a.4.move")
        back = cmd.Buy(who("a.4"), Spend.MOVE, same_activation=True)
        assert mending.change(played.match, 2, back).code == "cap_reached"
        assert record(played.change(3, back, "override")) == "a.4: a.4.move a.4.move"
        assert record(played.remove(1)) == "a.4: a.4.move a.4.move"

    def test_one_opened_with_next_activation_never_lapses(self):
        played = game("next-activation a.4.move").wait(3600)
        assert (played.match.lapses_at(), played.refusal("a.4.move").code) == (None, "cap_reached")
        assert played.play("a.5.move").wait(120).play("a.5.move").totals == (6, 9)

    @pytest.mark.parametrize(("minutes", "lapses_at"), [(0, None), (1, 60), (5, 300)])
    def test_a_house_rule_sets_the_time(self, minutes, lapses_at):
        played = game("a.4.move", rules={"activation_minutes": minutes})
        assert played.match.lapses_at() == lapses_at
        assert played.wait((lapses_at or 10**6) - 1).refusal("a.4.move").code == "cap_reached"

    def test_it_ends_no_turn(self):
        assert game("a.reroll").wait(3600).refusal("a.reroll").code == "reroll_used"


class Test6Turns:
    def test_a_reroll_begins_a_turn_and_an_activation_and_says_so(self):
        played = game("a.1.move b.reroll")
        assert (record(played), played.log[-1]) == ("?:", "Reich rerolls initiative · Turn 2 has begun.")

    def test_a_wound_or_a_crate_does_not_put_the_turn_under_way(self):
        assert game("a.1.wound", wounds=True).do(cmd.OpenCrate(A, 1)).play("a.reroll").state.turn.number == 1

    @pytest.mark.parametrize(
        ("moves", "behind"),
        [
            ("a.1.move a.1.move", False),
            ("a.1.move b.1.heal a.1.move", False),
            ("a.1.heal b.1.move a.2.move a.1.heal", False),
            ("a.1.move next-turn a.1.move", False),
            ("a.1.move b.1.move a.1.skill-secondary", True),
            ("a.1.move next-activation a.1.move", True),
            ("a.1.move a.1.move a.1.was-new", True),
            ("a.1.move b.1.move a.1.move next-turn", False),
        ],
    )
    def test_a_second_activation_of_its_own_shows_that_the_turn_is_behind(self, moves, behind):
        assert game(moves).state.turn.behind is behind

    def test_catching_up_begins_the_turn_before_that_spend_in_one_undo_step(self):
        played = game("a.1.move b.1.move a.1.move b.1.move b.plus")
        before = played.match
        assert played.catch_up().state == game("a.1.move b.1.move next-turn a.1.move b.1.move b.plus").state
        assert [state.turn.number for state in played.match.states] == [1, 1, 1, 2, 2, 2, 2]
        assert played.undo().match.entries[:5] == before.entries

    def test_each_tap_catches_up_one_turn(self):
        played = game("a.1.move b.1.move " * 3)
        assert [played.catch_up().state.turn.behind for _ in range(2)] == [True, False]
        assert played.state.turn.number == 3
        assert mending.catch_up_turn(played.match).code == "not_applicable"

    def test_catching_up_on_a_spend_that_was_moved(self):
        played = game("a.1.move a.1.move a.1.was-new").catch_up()
        assert played.state == game("a.1.move next-turn a.1.move").state

    def test_the_turn_stays_when_its_spend_is_changed_or_removed(self):
        played = game("a.1.move b.1.move a.1.move").catch_up()
        assert (played.change(3, "a.2.move").state.turn.number, record(played)) == (2, "a.2: a.2.move")
        assert (played.remove(3).state.turn.number, played.totals) == (2, (8, 8))


@pytest.mark.parametrize(
    ("moves", "move", "way"),
    [
        ("a.4.move", "a.4.move", "proceed"),
        ("a.4.move", "a.4.move", "override"),
        ("a.reroll", "b.reroll", "proceed"),
        ("a.1.skill-primary", "a.1.skill-primary", "again"),
    ],
)
def test_a_way_on_is_one_undo_step_with_its_spend(moves, move, way):
    played = game(moves)
    before = played.state
    assert sum(played.do(move, way).totals) < before.points(A) + before.points(B)
    assert ("Allowed anyway." in played.log[-1]) is (way == "override")
    assert played.undo().state == before


@pytest.mark.parametrize("wounds", [False, True])
def test_players_who_log_every_activation_are_never_misjudged(wounds):
    assert set(measure(40, 1, Habit(wounds, pace=3, logs_activations=True))) == {"legal", "illegal"}
