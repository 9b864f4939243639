"""The form that edits house rules."""

from msgspec import inspect
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from tests.ui.steps import start, unfold
from vptracker import house_rules
from vptracker.house_rules.checks import rule_types
from vptracker.house_rules.rules_folder import RulesFolder


def test_a_match_keeps_its_rules_when_their_file_goes(at_new_match, folders, sit_down):
    players = at_new_match
    players.click("new-match.edit-rules")
    unfold(players)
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


def test_saving_house_rules_never_replaces_others(sit_down, folders):
    players = sit_down()
    players.new_rules()
    unfold(players)
    players.fill("house-rules", caps__hero=5)
    players.click("house-rules.save")
    players.new_rules()
    assert players["house-rules.name"].text() == "Our house rules 2"
    players.fill("house-rules", name="Our house rules")
    players.click("house-rules.save")
    assert players["house-rules.complaint"].text().startswith("Other saved rules")
    assert [rules.caps.hero for rules in RulesFolder(folders.rules).rulesets.values()] == [5]


def test_the_wheel_changes_no_rule_and_tab_follows_a_new_row(sit_down):
    players = sit_down()
    players.new_rules()
    QTest.wheelEvent(
        players["house-rules"].windowHandle(),
        QPointF(players.centre("house-rules.starting_points")),
        QPoint(0, -120),
    )
    assert players["house-rules.starting_points"].value() == 2
    players["house-rules"].findChild(QScrollArea).ensureVisible(0, 0)
    players["house-rules"].activateWindow()
    players.qtbot.waitUntil(players["house-rules"].isActiveWindow)
    players.click("house-rules.button.add")
    visited = []
    for _ in range(6):
        players.keys("Tab")
        visited.append(players["house-rules"].focusWidget().accessibleIdentifier())
    assert visited == [
        f"house-rules.button.{name}"
        for name in ("1.points", "1.score", "1.side", "1.times", "1.remove", "add")
    ]


def test_the_house_rules_form_has_a_field_for_every_rule(sit_down):
    players = sit_down()
    players.new_rules()
    unfold(players)
    players["house-rules.score"].click()
    values = [
        key for key, shape in rule_types().items() if isinstance(shape, inspect.IntType | inspect.BoolType)
    ]
    assert len(values) > 15
    assert [key for key in values if not players.find(f"house-rules.{key}")] == []
