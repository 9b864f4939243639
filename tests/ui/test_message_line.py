import pytest

from tests.game import A
from vptracker.views.controls import Tone


def ways(players, side="a"):
    return [way for way in ("proceed", "again", "override") if players.find(f"{side}.refusal.{way}")]


def test_at_first_it_says_how_to_spend(sit_down):
    assert "Drag a token" in sit_down().name("b.message")


def test_a_refusal_stays_until_the_next_action_or_esc(sit_down):
    players = sit_down(9)
    players.click("a.4.move*2")
    players.point_at("a.1.heal")
    assert players.name("a.refusal").startswith("Commando Alpha would pass the cap")
    assert ways(players) == ["proceed", "override"]
    players.keys("Esc")
    assert (players.find("a.refusal"), ways(players)) == (None, [])
    players.click("a.4.move b.plus")
    assert players.find("a.refusal") is None


def test_the_drags_preview_outranks_a_refusal_which_then_returns(sit_down):
    players = sit_down(9)
    players.click("a.4.move*2")
    players.carry("a.token.1", "a.1.move")
    assert "Release to spend 1 point" in players.name("a.message")
    players.release("a.total")
    assert ways(players) == ["proceed", "override"]


@pytest.mark.parametrize("hand", ["click", "drag", "keys"])
def test_the_reminder_shows_until_another_target_is_reached(sit_down, hand):
    players = sit_down(9)
    {
        "click": lambda: players.click("b.2.counter"),
        "drag": lambda: players.drag("b.token.1", "b.2.counter"),
        "keys": lambda: players.keys("L 2 C"),
    }[hand]()
    players.point_at("b.total")
    players.point_at("b.2.counter")
    assert "lowest Combat (2)" in players.name("b.message")
    players.point_at("b.3.heal")
    assert players.name("b.message") == "Karl Zermann heals one row. Costs 1 point."


def test_an_unknown_attacker_keeps_the_target_lit_and_asks(sit_down):
    players = sit_down(9)
    players.click("b.2.counter")
    assert players["a.1.heal"].appearance.tone is Tone.RESTING
    players.click("a.1.heal")
    assert "or a new attack?" in players.name("a.refusal")


def test_the_ways_on_from_a_second_half(sit_down):
    players = sit_down(9)
    players.click("a.1.skill-primary a.2.skill-primary")
    labels = [players.name(f"a.refusal.{way}") for way in ways(players)]
    assert labels == ["Another objective", "Same half again", "Allow anyway"]
    players.click("a.refusal.again a.objective a.objective.primary a.worth.3 a.3.skill-primary")
    assert players.totals == (6, 9)


def test_that_was_a_new_activation(sit_down):
    players = sit_down(9)
    players.click("a.1.move")
    assert not players.find("a.was-new-activation")
    players.click("a.1.move a.was-new-activation")
    assert players.name("a.1.name") == "John MacNeal, Hero, may spend 1 of 2, +1 Movement"
    assert players.totals == (7, 9)


def test_it_says_when_a_reroll_has_begun_a_turn(sit_down):
    players = sit_down(9)
    players.click("a.1.move b.reroll")
    assert "Turn 2 has begun" in players.name("b.message")
    assert players.name("turn") == "Turn 2"


def test_each_side_keeps_its_own_last_change_through_undo_and_redo(sit_down):
    players = sit_down(9)
    players.click("a.1.move b.1.heal b.2.heal")
    assert players.name("undo") == "Undo: Hermann Von Heïzinger heals one row"
    players.click("undo")
    assert players.name("b.message") == "Undone: Hermann Von Heïzinger heals one row"
    assert players.name("a.message").startswith("John MacNeal: +1 Movement")
    players.click("a.plus")
    assert players.name("b.message").startswith("Eva Krämer heals")


def test_a_kill_bonus_is_told_to_both_sides(sit_down):
    players = sit_down()
    players.click("b.4.eliminate")
    assert players.name("a.hint") == "Primary objectives: 0. 1 more Trooper: +1"
    assert [bool(players.find(f"b.4.{name}")) for name in ("move", "eliminate", "reinforce")] == [
        False,
        False,
        True,
    ]
    players.click("b.5.eliminate")
    assert all("Union earns 1 point" in players.name(f"{side}.message") for side in "ab")


@pytest.mark.parametrize("points", [0, 1, 2])
def test_a_crate_takes_two_taps(sit_down, points):
    players = sit_down()
    players.click(f"b.crate b.crate.{points}")
    assert (players.totals, len(players.events)) == ((2, 2 + points), 1)


def test_an_objectives_worth_is_asked_once_for_each_mode_and_can_be_changed(sit_down):
    players = sit_down(mode="domination")
    assert not players.find("a.1.skill-primary")
    players.click("a.objective a.objective.position a.worth.3 b.objective b.objective.position")
    assert players.totals == (5, 5)
    players.click("a.objective a.objective.change")
    players.fill("worths", position=12)
    players.click("worths.save a.objective.position")
    assert players.totals == (17, 5)


def test_a_large_worth_is_typed_and_remembered_across_launches(sit_down):
    players = sit_down(mode="domination")
    players.click("a.objective a.objective.flag a.worth.other")
    players.fill("worths", flag=15)
    players.click("worths.save")
    assert players.tracker.state.points(A) == 17
    players.leave()
    players = sit_down(mode="domination")
    players.click("b.objective b.objective.flag")
    assert players.totals == (2, 17)
    players.leave()
    players = sit_down(mode="king-of-the-hill")
    players.click("b.objective b.objective.flag")
    assert players.name("b.message") == "Flag: how many points?"
