"""What each side's message line says and offers."""

import pytest

from tests.game import REVISED
from vptracker.requests import SetWorth
from vptracker.rules.vocabulary import Objective
from vptracker.views.controls import Tone


def test_at_first_it_says_how_to_spend(sit_down):
    assert "Drag a token" in sit_down().name("b.message")


def test_an_unknown_attacker_keeps_the_target_lit_and_asks(sit_down):
    players = sit_down(9)
    players.click("b.2.counter")
    assert players["a.1.heal"].appearance.tone is Tone.RESTING
    players.click("a.1.heal")
    assert "or a new attack?" in players.name("a.refusal")


def test_the_ways_on_from_a_second_half(sit_down):
    players = sit_down(9)
    players.click("a.1.skill-primary a.2.skill-primary")
    labels = [players.name(f"a.refusal.{way}") for way in ("proceed", "again", "override")]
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
    assert players.name("a.hint") == "Primary objectives: 0. Eliminate 1 Trooper: +1"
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


def test_a_worth_is_remembered_for_its_own_rules_only(sit_down):
    sit_down(rules=REVISED, mode="king-of-the-hill").click("a.objective a.objective.flag a.worth.0")
    players = sit_down(mode="king-of-the-hill").click("a.objective a.objective.flag")
    assert players.name("a.message") == "Flag: how many points?"
    assert sit_down(rules=REVISED, mode="king-of-the-hill").screen.context.worths == {"flag": 0}


def test_a_worth_from_version_3_belongs_to_the_first_edition_alone(sit_down, folders):
    folders.data.mkdir()
    folders.settings.write_text('{"version": 3, "worths": {"story": {"primary": 4}}}')
    players = sit_down(rules=REVISED).click("a.objective a.objective.primary")
    assert players.name("a.message") == "Primary objective: how many points?"
    players.handle(SetWorth(Objective.PRIMARY, 1))
    assert (players.screen.context.worths, sit_down().screen.context.worths) == (
        {"primary": 1},
        {"primary": 4},
    )
