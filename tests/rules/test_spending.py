import pytest

from tests.game import A, B, Game, who
from vptracker.rules.commands import CompleteObjective
from vptracker.rules.spending import allowance
from vptracker.rules.vocabulary import Objective


def test_a_hero_spends_two_and_a_trooper_one():
    game = Game(9)
    left = [allowance(game.match.ruleset, game.state, who("a.1"))[0]]
    left += [allowance(game.match.ruleset, game.play("a.1.move").state, who("a.1"))[0] for _ in range(2)]
    assert left == [2, 1, 0]
    assert game.refuses("a.1.move") == "cap_reached proceed override"
    assert game.play("a.4.move").refuses("a.4.move") == "cap_reached proceed override"
    assert game.totals == (6, 9)


def test_the_cap_counts_points_and_not_spends():
    assert Game(9).play("a.1.move").refuses("a.1.skill-primary") == "cap_reached proceed override"
    assert Game(9).play("a.1.skill-primary").refuses("a.1.move") == "cap_reached proceed override"


def test_proceed_is_one_undo_step_with_its_spend():
    game = Game(9).play("a.1.move a.1.move")
    before = game.state
    assert game.do("a.1.move", "proceed").play("a.1.move").totals == (5, 9)
    assert game.undo().undo().state == before


def test_proceed_is_not_offered_where_a_new_activation_would_not_help():
    assert Game(9, rules={"costs": {"move": 2}}).refuses("a.4.move") == "cap_reached override"


def test_an_override_counts_as_usual():
    game = Game(9).play("a.4.move").do("a.4.move", "override")
    assert game.totals == (7, 9)
    assert game.refuses("a.4.move") == "cap_reached proceed override"


def test_an_override_waives_every_failing_check():
    game = Game(9).play("b.4.heal").do("b.4.counter", "override")
    assert game.last.entry.events[0].codes == ("healed_cannot_counter", "cap_reached")


def test_reactions_count_toward_the_cap_unless_a_house_rule_says_not():
    assert Game(9).play("b.1.heal b.1.heal").refuses("b.1.heal") == "cap_reached proceed override"
    lenient = Game(9, rules={"caps": {"count_reactions": False}})
    assert lenient.play("b.4.heal b.4.heal b.4.heal").totals == (9, 6)
    assert lenient.play("b.4.move").refuses("b.4.move") == "cap_reached proceed override"


@pytest.mark.parametrize("spend", ["move", "counter", "heal", "skill-primary", "eliminate"])
def test_elimination_is_checked_first_and_never_waived(spend):
    assert Game(0, mode="domination").play("a.4.eliminate").refuses(f"a.4.{spend}") == "eliminated"


def test_checks_run_in_order():
    assert Game(9, mode="deathmatch").refuses("a.4.skill-secondary") == "story_only override"
    assert Game(9).refuses("a.4.skill-primary") == "heroes_only override"
    assert Game(1).play("b.4.heal").refuses("b.4.counter") == "not_enough_points"
    assert Game(9).play("b.4.heal").refuses("b.4.counter") == "healed_cannot_counter proceed override"


def test_one_counterattack_to_an_attack_and_no_healing_after_it():
    game = Game(9).play("a.1.move b.2.counter")
    assert game.refuses("b.2.counter") == "already_countered proceed override"
    assert game.refuses("b.2.heal") == "countered_cannot_heal proceed override"
    assert game.play("b.3.counter b.1.heal").totals == (8, 6)


@pytest.mark.parametrize("answer", ["a.1.counter", "a.1.heal"])
def test_a_counterattack_is_final(answer):
    game = Game(9).play("a.1.move b.2.counter")
    assert game.refuses(answer) == "counterattack_is_final proceed override"
    assert not game.refusal(answer).unsure
    assert game.play("a.1.move").totals == (7, 8)


def test_with_the_attacker_unknown_it_is_a_question():
    game = Game(9).play("b.2.counter")
    assert game.refusal("a.3.heal").unsure
    assert game.do("a.3.heal", "proceed").state.activation.side is B


def test_an_allowed_answer_stays_in_the_attackers_activation():
    game = Game(9).play("a.1.move b.2.counter").do("a.1.counter", "override")
    assert game.state.activation.belongs_to(who("a.1"))
    assert game.refuses("a.1.move") == "cap_reached proceed override"


def test_healing_needs_a_wound_where_wounds_are_tracked():
    game = Game(9, wounds=True)
    assert game.refuses("a.1.heal") == "not_wounded override"
    assert game.play("a.1.wound a.1.wound a.1.heal").state.wounds(who("a.1")) == 1
    assert game.play("a.1.heal next-activation").refuses("a.1.heal") == "not_wounded override"
    assert game.do("a.1.heal", "override").state.wounds(who("a.1")) == 0


def test_movement_lasts_one_activation_and_follows_the_health_row():
    game, macneal = Game(9, wounds=True), who("a.1")
    seen = [
        game.play(moves).state.movement(macneal)
        for moves in ("", "a.1.move", "a.1.move", "next-activation", "a.1.wound")
    ]
    assert seen == [7, 8, 9, 7, 6]
    assert Game().state.movement(macneal) is None


class TestHalvesOfAPrimaryObjective:
    completed = CompleteObjective(A, Objective.PRIMARY, 0)

    def test_the_second_half_is_refused_even_turns_later(self):
        game = Game(9).play("a.1.skill-primary next-turn b.1.skill-primary")
        assert game.refuses("a.2.skill-primary") == "primary_half_bought proceed again override"

    @pytest.mark.parametrize(("way", "halves"), [("proceed", 2), ("again", 1)])
    def test_either_way_on_also_begins_an_activation_if_the_cap_needs_one(self, way, halves):
        game = Game(9).play("a.1.skill-primary")
        assert game.refuses("a.1.skill-primary") == "primary_half_bought proceed again override"
        state = game.do("a.1.skill-primary", way).state
        assert (game.match.cursor, state.sides.a.open_halves, len(state.activation.spends)) == (2, halves, 1)

    def test_neither_begins_one_if_the_cap_has_room(self):
        game = Game(9, rules={"caps": {"hero": 4}}).play("a.1.skill-primary")
        assert len(game.do("a.1.skill-primary", "again").state.activation.spends) == 2

    def test_neither_is_offered_if_no_activation_has_room(self):
        game = Game(9, rules={"caps": {"hero": 1}}).do("a.1.skill-primary", "override")
        assert game.refuses("a.1.skill-primary") == "primary_half_bought override"

    @pytest.mark.parametrize(("way", "halves"), [("proceed", 2), ("again", 1), ("override", 2)])
    def test_each_completed_primary_closes_one(self, way, halves):
        game = Game(9).play("a.1.skill-primary").do("a.2.skill-primary", way)
        for _ in range(halves):
            assert game.refusal("a.3.skill-primary").code == "primary_half_bought"
            game.do(self.completed)
        assert game.play("a.3.skill-primary").totals == (3, 9)

    def test_a_secondary_or_an_earlier_primary_closes_none(self):
        game = Game(9).do(self.completed).play("a.1.skill-primary")
        game.do(CompleteObjective(A, Objective.SECONDARY, 1)).do(CompleteObjective(B, Objective.PRIMARY, 1))
        assert game.refusal("a.2.skill-primary").code == "primary_half_bought"
