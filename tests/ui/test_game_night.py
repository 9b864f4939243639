"""Whole matches, from the New match form to the result."""

import pytest
from msgspec import inspect
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.game import A, B
from vptracker.storage import house_rules
from vptracker.storage.rule_checks import rule_types


@pytest.fixture
def players(sit_down):
    players = sit_down()
    players.keys("Ctrl+N")
    return players


def start(players):
    players.click("new-match.start")
    players.activate()


def add_scenario_button(players, label, points):
    players.click("new-match.edit-rules")
    players.click("house-rules.button.add")
    players.fill("house-rules", name="Our scenario", button__1__label=label, button__1__points=points)
    players.click("house-rules.save")


def finish(players, choose=None):
    """End the match, and return the summary's verdict."""
    if not players.find("end-match"):
        players.menu("end-match")
    players.click(f"end-match.{choose} end-match.confirm" if choose else "end-match.confirm")
    assert QApplication.activeModalWidget() is None, "nothing may cover the result"
    players.click("a.summary")
    return players["summary.result"].text()


def test_a_ten_turn_scenario_that_the_side_with_fewer_points_wins(players):
    add_scenario_button(players, "Radio captured", 2)
    players.fill("new-match", turn_limit=10, a__player="North", b__player="South")
    start(players)
    players.click("a.button.1 next-turn*3 a.button.1 next-turn*2 a.button.1")
    assert players.totals == (8, 2)
    players.click("next-turn*2 b.button.1")
    assert players.totals == (8, 4)
    players.click("next-turn*2 a.button.1")
    assert (players.totals, players.name("turn"), players.find("a.end-match")) == (
        (10, 4),
        "Turn 10 of 10",
        None,
    )
    players.click("next-turn")
    assert QApplication.activeModalWidget() is None
    assert "turn limit has passed" in players.name("a.message")
    players.click("a.end-match")
    assert players["end-match.a"].isChecked()
    assert finish(players, "b") == "South wins the match · Union 10 : 4 Reich"
    assert "Radio captured\n8" in players["summary.ledgers"].toPlainText()
    players.click("summary.close undo")
    assert players.tracker.state.result is None


def test_a_token_that_costs_a_point_and_earns_it_back(players):
    add_scenario_button(players, "Equip the token", -1)
    start(players)
    players.drag("a.token.1", "a.button.1")
    assert players.totals == (1, 2)
    players.click("b.4.eliminate b.5.eliminate")
    assert players.totals == (2, 2)
    assert finish(players) == "The match is a draw · Union 2 : 2 Reich"


def test_two_heroes_and_a_trooper_against_four_troopers(players):
    players.click("new-match.a.5.remove new-match.a.3.remove new-match.b.1.remove")
    players.fill("new-match", mode="Deathmatch", b__1__role="Trooper", b__2__role="Trooper")
    start(players)
    players.click("b.1.eliminate b.2.eliminate b.3.eliminate b.4.eliminate")
    assert players.totals == (3, 2)
    assert "Reich has nobody left" in players.name("b.message")
    players.click("a.1.eliminate a.2.eliminate")
    assert players.totals == (3, 4)
    players.click("b.end-match")
    assert finish(players, "a") == "Union wins the match · Union 3 : 4 Reich"


def test_macneal_runs_is_wounded_and_heals(players):
    players.click("new-match.wounds")
    players.fill("new-match", a__points=5)
    start(players)
    readings = [players.name("a.1.name")[-10:]]
    for _ in range(2):
        players.click("a.1.move")
        readings.append(players.name("a.1.name")[-10:])
    assert readings == ["Movement 7", "Movement 8", "Movement 9"]
    assert players.name("a.message") == "John MacNeal: Movement 8 → 9"
    players.click("next-activation a.1.heal")
    assert players.name("a.refusal").startswith("John MacNeal is not wounded")
    players.click("a.1.wound")
    assert (players["a.1.wound"].appearance.health, players.name("a.1.name")[-10:]) == ((3, 4), "Movement 6")
    players.click("a.1.heal a.1.counter")
    assert players["a.1.wound"].appearance.health == (4, 4)
    assert "cannot counterattack" in players.name("a.refusal")
    assert finish(players, "draw") == "The match is a draw · Union 2 : 2 Reich"


def test_initiative_lost_rerolled_tied_and_rolled_off(players):
    def dice(**shown):
        players.fill("initiative-roll", **{f"{side}__die": die for side, die in shown.items()})
        players.click("initiative-roll.enter")
        return players["initiative-roll.verdict"].text()

    start(players)
    players.click("initiative")
    assert dice(a=3, b=7) == "Reich wins the initiative, 7 against 3"
    assert players["initiative-roll.reroll"].text() == "Union: reroll for 1 point"
    players.click("initiative-roll.reroll")
    assert not players["initiative-roll.b.die"].isEnabled()
    assert dice(a=7) == "Initiative is tied at 7: both roll again, free"
    assert dice(a=9, b=2) == "Union wins the initiative, 9 against 2"
    assert players.find("initiative-roll.reroll") is None
    players.click("initiative-roll.close")
    for side in "ab":
        players.click(f"{side}.reroll")
        assert "Union has rerolled this turn" in players.name(f"{side}.refusal")
    assert finish(players) == "Reich wins the match · Union 1 : 2 Reich"


def test_undo_and_redo_never_roll_again(sit_down):
    players = sit_down()
    players.click("initiative")
    players.fill("initiative-roll", a__bonus=20)
    players.click("initiative-roll.roll initiative-roll.close")
    rolled = players.tracker.state.turn.initiative
    assert rolled.winner is A
    players.click("undo redo b.reroll b.roll initiative-roll.roll")
    assert players.tracker.state.turn.initiative.dice.a == rolled.dice.a
    players.click("initiative-roll.roll")
    assert (players.tracker.state.turn.number, players.tracker.state.turn.initiative.bonuses.a) == (2, 20)


def test_the_form_remembers_last_time_and_the_old_match_is_kept(players, folders):
    first = players.tracker.path
    players.fill("new-match", mode="Domination", difficulty="Easy", b__name="Matriarchy", b__player="Ира")
    players.click("new-match.b.add")
    players.click("new-match.start")
    assert players["new-match.complaint"].text() == "Every character needs a name."
    players.click("new-match.figures")
    players.fill("new-match", b__6__name="Voïvode", b__6__movement="5, 4", b__6__combat=3)
    start(players)
    setup = players.tracker.match.setup
    assert (setup.teams.b.roster[5].movement, setup.teams.b.roster[5].lowest_combat) == ((5, 4), 3)
    players.keys("Ctrl+N")
    start(players)
    players.menu("rematch")
    assert players.tracker.match.setup == setup
    assert first in set(folders.matches.glob("*.json"))
    assert len(players.tracker.shelf.matches()) == 4


def test_a_side_has_one_to_eight_characters(players):
    players.click("new-match.a.1.remove*4 new-match.b.add*3")
    assert not players["new-match.a.1.remove"].isEnabled()
    assert not players["new-match.b.add"].isEnabled()


def test_a_saved_line_up_serves_either_side_later(players):
    players.click("new-match.a.5.remove")
    players.fill("new-match", a__name="Rangers", a__1__name="Scout")
    players.click("new-match.a.save-lineup new-match.cancel")
    players.activate()
    players.keys("Ctrl+N")
    players.fill("new-match", b__lineup="Rangers")
    start(players)
    team = players.tracker.match.setup.teams[B]
    assert (team.name, len(team.roster), team.roster[0].name) == ("Rangers", 4, "Scout")


def test_a_match_keeps_its_rules_when_their_file_goes(players, folders, sit_down):
    players.click("new-match.edit-rules")
    players.fill("house-rules", name="Generous", caps__trooper=3)
    players.enter("house-rules.starting_points", 6)
    players.click("house-rules.save")
    start(players)
    (file,) = folders.rules.glob("*.toml")
    assert house_rules.load(file) == players.tracker.match.ruleset
    file.unlink()
    players.leave()
    players = sit_down(resume=True)
    players.click("a.4.move*3")
    assert players.totals == (3, 6)
    players.keys("F1")
    assert "a Trooper at most 3" in players["reference.text"].toPlainText()


def test_rules_from_a_file_are_used_or_their_fault_is_named(players, tmp_path):
    file = tmp_path / "shared.toml"
    for content, complaint in (
        ("[caps]\nheros = 3", "did you mean caps.hero?"),
        ("starting_points = 7", None),
    ):
        file.write_text(content)
        players.when_asked(file)
        players.click("new-match.import-rules")
        assert (
            complaint in players["new-match.complaint"].text()
            if complaint
            else not players.find("new-match.complaint")
        )
    start(players)
    assert players.totals == (7, 7)


def test_adjust_takes_any_amount_with_a_reason(sit_down):
    players = sit_down()
    players.click("b.adjust")
    players.fill("adjust", points=-3, reason="Ambush")
    players.click("adjust.apply")
    assert players["adjust.complaint"].text().startswith("Not enough points")
    players.fill("adjust", points=135)
    players.click("adjust.apply")
    assert (players.name("b.message"), players.name("b.token.1")) == (
        "Reich: Ambush",
        "Token 10, a stack of 13",
    )


def test_many_scenario_buttons_come_in_pages(sit_down):
    players = sit_down(rules={"buttons": [{"label": f"Prize {n}", "points": n} for n in range(1, 8)]})
    players.click("a.button.3 a.button.more*2 a.button.7")
    assert (players.totals, players.find("a.button.3")) == ((12, 2), None)


def test_a_double_click_rolls_once(sit_down):
    players = sit_down()
    players.click("initiative")
    players.double_click("initiative-roll.roll")
    assert len(players.events) == 1


def test_saving_house_rules_never_replaces_others(sit_down, folders):
    players = sit_down()
    players.menu("house-rules")
    players.fill("house-rules", caps__hero=5)
    players.click("house-rules.save")
    players.menu("house-rules")
    assert players["house-rules.name"].text() == "Our house rules 2"
    players.fill("house-rules", name="Our house rules")
    players.click("house-rules.save")
    assert players["house-rules.complaint"].text().startswith("Other saved rules")
    assert [rules.caps.hero for rules in house_rules.kept(folders.rules)[0].values()] == [5]


def test_last_times_rules_follow_their_own_file_and_no_namesake(players, folders, tmp_path):
    def hero_cap_next_time():
        start(players)
        players.keys("Ctrl+N")
        return players["new-match.rules"].value.caps.hero

    players.click("new-match.edit-rules house-rules.save")
    start(players)
    (ours,) = folders.rules.glob("*.toml")
    ours.write_text("name = 'Ours'\ncaps.hero = 5")
    players.keys("Ctrl+N")
    assert hero_cap_next_time() == 5
    (tmp_path / "theirs.toml").write_text("name = 'Ours'\ncaps.hero = 3")
    players.when_asked(tmp_path / "theirs.toml")
    players.click("new-match.import-rules")
    assert hero_cap_next_time() == 3


def test_dice_are_typed_one_after_the_other(sit_down):
    players = sit_down()
    players.keys("I 3 Tab 7 Return")
    assert players["initiative-roll.verdict"].text() == "Reich wins the initiative, 7 against 3"


def test_the_wheel_changes_no_rule_and_tab_follows_a_new_row(sit_down):
    players = sit_down()
    players.menu("house-rules")
    QTest.wheelEvent(
        players["house-rules"].windowHandle(),
        QPointF(players.centre("house-rules.costs.move")),
        QPoint(0, -120),
    )
    assert players["house-rules.costs.move"].value() == 1
    players["house-rules"].findChild(QScrollArea).ensureVisible(0, 0)
    players["house-rules"].activateWindow()
    players.qtbot.waitUntil(players["house-rules"].isActiveWindow)
    players.click("house-rules.button.add")
    visited = []
    for _ in range(3):
        players.keys("Tab")
        visited.append(players["house-rules"].focusWidget().accessibleIdentifier())
    assert visited == [f"house-rules.button.{name}" for name in ("1.points", "1.remove", "add")]


def test_the_house_rules_form_has_a_field_for_every_rule(sit_down):
    players = sit_down()
    players.menu("house-rules")
    values = [
        key for key, shape in rule_types().items() if isinstance(shape, inspect.IntType | inspect.BoolType)
    ]
    assert len(values) > 15
    assert [key for key in values if not players.find(f"house-rules.{key}")] == []


def test_real_dice_take_a_tap_each_and_a_mistaken_tap_is_undone(sit_down):
    players = sit_down()
    players.click("initiative initiative-roll.a.face.3 initiative-roll.b.face.2 initiative-roll.undo")
    players.click(
        "initiative-roll.b.face.7 initiative-roll.a.face.3 initiative-roll.reroll initiative-roll.a.face.10"
    )
    assert (players["initiative-roll.verdict"].text(), players.totals) == (
        "Union wins the initiative, 10 against 7",
        (1, 2),
    )


def test_after_the_programs_dice_the_paid_reroll_is_one_tap(sit_down):
    players = sit_down()
    players.click("initiative")
    players.fill("initiative-roll", a__bonus=20)
    players.click("initiative-roll.roll initiative-roll.reroll")
    assert (players.tracker.state.turn.initiative.winner, players.totals, len(players.events)) == (
        A,
        (2, 1),
        3,
    )


def test_a_tap_corrects_a_die_just_entered_but_begins_a_roll_in_a_reopened_dialog(sit_down):
    players = sit_down()
    players.click(
        "a.1.move initiative initiative-roll.a.face.5 initiative-roll.b.face.9 initiative-roll.b.face.4"
    )
    assert players["initiative-roll.verdict"].text() == "Union wins the initiative, 5 against 4"
    assert (players.name("turn"), len(players.events)) == ("Turn 2", 2)
    players.click("initiative-roll.close initiative initiative-roll.a.face.1")
    assert (players["initiative-roll.verdict"].text(), len(players.events)) == ("Roll for turn 3", 2)
