import pytest

from tests.game import A


def ways(players, side="a"):
    return [way for way in ("proceed", "again", "override") if players.find(f"{side}.refusal.{way}")]


def test_a_refusal_stays_until_its_side_plays_on_or_esc(sit_down):
    players = sit_down(9)
    players.click("a.4.move*2")
    players.point_at("a.1.heal")
    assert players.name("a.refusal").startswith("Commando Alpha would pass the cap")
    assert ways(players) == ["proceed", "override"]
    players.keys("Esc")
    assert (players.find("a.refusal"), ways(players)) == (None, [])
    players.click("a.4.move b.plus")
    assert players.find("a.refusal")
    players.click("a.plus")
    assert players.name("a.message") == "Union: Correction. “Commando Alpha: Move” was not made."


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
    assert players.tracker.match.state.points(A) == 17
    players.leave()
    players = sit_down(mode="domination")
    players.click("b.objective b.objective.flag")
    assert players.totals == (2, 17)
    players.leave()
    players = sit_down(mode="king-of-the-hill")
    players.click("b.objective b.objective.flag")
    assert players.name("b.message") == "Flag: how many points?"
