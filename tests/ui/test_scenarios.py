"""Scenarios and Command Points, set up and played through the window."""

import csv

import pytest
from PySide6.QtWidgets import QApplication

from tests.game import REVISED
from tests.pairs import in_pairs
from tests.ui.test_layout import LONG, check
from vptracker.export import summary
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.house_rules.tables import as_table
from vptracker.text.translation import LANGUAGES, use_language
from vptracker.ui.play.characters import NamePlate
from vptracker.views.controls import Tone


def read(players, key, identifier):
    players.keys(key)
    text = players[identifier].toPlainText()
    players.keys("Esc")
    players.activate()
    return text


def start_with(players, rules):
    players.menu("new-match")
    players.enter("new-match.rules", rules)
    players.click("new-match.start")
    players.activate()


def test_ten_turns_with_an_income_and_a_target_score(sit_down, tmp_path):
    players = sit_down()
    assert players["next-turn"].appearance.tone is Tone.PLAIN
    players.menu("new-match")
    players.click("new-match.edit-rules")
    players.fill("house-rules", name="Depot", turn__income=1, victory__points=14, worths__primary=4)
    players.enter("house-rules.points_name", "Supplies")
    players["house-rules.offers.reroll"].click()
    players.click("house-rules.save")
    players.click("new-match.options")
    players.fill("new-match", turn_limit=10, a__player="Anna")
    players.click("new-match.start")
    players.activate()
    assert (players.name("a.total"), players.find("a.reroll")) == ("Anna: Supplies 2", None)
    assert (players["next-turn"].appearance.tone, "Target: 14" in players.name("b.hint")) == (
        Tone.URGED,
        True,
    )
    reference = read(players, "F1", "reference.text")
    for words in ("Supplies", "pays each side 1 point", "Primary objective  +4", "reaches 14 points"):
        assert words in reference
    assert "Reroll" not in reference + read(players, "?", "keys.text")

    heard = []
    players.window.announcer.announced.connect(heard.append)
    players.click("a.objective.primary")
    assert (players.totals, players.tracker.settings.worths_by_rules) == ((6, 2), {})
    players.drag("a.token.1", "a.1.move")
    for turn in range(2, 11):
        assert players.find("a.end-match") is None
        players.click("next-turn") if turn % 2 else players.keys("T")
        players.insist_on_new_turn()
        assert (players.name("turn"), players.totals) == (f"Turn {turn} of 10", (4 + turn, 1 + turn))
    assert heard[-1] == (
        "Turn 10 begins. Anna: Supplies 14. Reich: Supplies 11. Each side gains 1 point. "
        "Anna has reached 14 points."
    )
    players.click("b.end-match end-match.a")
    assert players.name("result") == "Anna wins, 14 to 11 on points, reaching the target"
    assert "Income\N{NO-BREAK SPACE}9" in players.name("a.ledger")
    players.click("finish.share")
    for kind in ("csv", "html"):
        players.when_asked(tmp_path / "out")
        players.click(f"summary.{kind}")
    assert "Supplies · Turn 10 of 10" in (tmp_path / "out.html").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Change"], row["Player"], row["Character"], row["Action"]) for row in rows[:5]] == [
        ("4", "Anna", "", "Primary objective"),
        ("-1", "Anna", "John MacNeal", "Move"),
        ("0", "", "", "Next turn"),
        ("1", "Anna", "", "Income"),
        ("1", "", "", "Income"),
    ]


def test_a_scenarios_own_spend_for_heroes(sit_down):
    players = sit_down()
    players.new_rules()
    players["house-rules.spend.add"].click()
    players.enter("house-rules.starting_points", 9)
    players.fill(
        "house-rules",
        spend__1__label="<b>Sprint",
        spend__1__price=2,
        spend__1__role="Hero",
    )
    players.click("house-rules.save saved-rules.close")
    players.activate()
    start_with(players, "Our house rules")
    assert (players.name("a.1.spend.1"), players.find("a.4.spend.1")) == (
        "<b>Sprint, John MacNeal, costs 2",
        None,
    )
    players.drag("a.token.1", "a.1.spend.1")
    assert (players.totals, players.name("a.message")) == ((7, 9), "John MacNeal: <b>Sprint")
    assert players.name("a.1.name").endswith("may spend 0 of 2, <b>Sprint")
    players.click("a.1.move")
    assert "would pass the cap" in players.name("a.refusal")
    players.keys("Esc L 2 D")
    assert players.totals == (7, 7)
    players.click("b.change b.3.spend.1")
    assert summary.ledger(players.tracker.match, players.tracker.match.state.activation.side)[1] == [
        ("<b>Sprint", 2)
    ]
    assert players.tracker.match.state.activation.number == 3
    assert "D\n<b>Sprint" in read(players, "?", "keys.text")
    assert "<b>Sprint  2 points\nIn the character's own activation. Only for Heroes." in read(
        players, "F1", "reference.text"
    )


def test_three_turns_of_command_points(sit_down):
    players = sit_down()
    players.menu("new-match")
    players.click("new-match.rules.revised new-match.start")
    players.activate()
    assert [players.find(name) for name in ("a.1.skill-primary", "a.1.skill-secondary")] == [None, None]
    assert players.name("a.4.name") == "Commando Alpha, Trooper"
    reference = read(players, "F1", "reference.text")
    assert "secondary sources" in reference
    assert [
        words for words in ("Stamina", "lowest Combat", "once a turn", "Two enemy") if words in reference
    ] == []

    players.drag("a.token.1", "a.2.spend.1")
    players.click("b.4.move b.4.move a.4.eliminate a.2.counter")
    assert (players.totals, players.name("a.message")) == ((0, 0), "Barry Daniel Brown counterattacks")
    assert "Overwatch" in players.name("a.2.name")

    players.click("next-turn b.reroll b.points b.button.2")
    assert (players.totals, "Overwatch" in players.name("a.2.name")) == ((2, 3), False)
    players.click("a.4.reinforce")
    assert players.name("a.refusal") == "Not enough points. This takes 3 points; the pool holds 2."
    assert players.find("a.refusal.override") is None

    players.click("new-turn")
    assert (players.totals, players.name("b.message")) == (
        (2, 2),
        "Turn 3 begins. Both pools are set to 2 points.",
    )
    assert ("Lost at the refill", 1) in summary.ledger(players.tracker.match, players["b.seat"].side)[1]
    players.click("a.points a.button.1")
    players.drag("a.token.1", "a.4.reinforce")
    assert (players.totals, bool(players.find("a.4.move"))) == ((0, 2), True)

    players.menu("end-match")
    players.click("end-match.a")
    assert players.name("result") == "Union wins, as the players agreed"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_command_points_are_copied_and_edited_to_refill_to_3(sit_down, folders, language):
    use_language(language)
    players = sit_down()
    players.menu("new-match")
    players.click("new-match.rules.revised")
    assert players["new-match.rules-note"].text()
    players.click("new-match.edit-rules")
    players["house-rules.turn.refill_to"].stepUp()
    players.click("house-rules.save")
    assert players["new-match.rules"].count() == 1
    players.click("new-match.start a.1.move")
    assert players.totals == (2, 3)
    players.click("next-turn")
    assert players.totals == (3, 3)
    (copy,) = map(as_table, RulesFolder(folders.rules).rulesets.values())
    assert {key for key in copy if copy[key] != REVISED[key]} == {"name", "starting_points", "turn", "modes"}


def test_the_form_refuses_an_income_with_a_refill(sit_down):
    players = sit_down()
    players.new_rules()
    players.fill("house-rules", turn__income=1)
    players.enter("house-rules.turn.refill_to", 2)
    players.click("house-rules.save")
    assert players["house-rules.complaint"].text() == "A turn has an income or a refill, but not both."


@pytest.mark.parametrize("amount", ["a.worth.2", "a.worth.other"])
def test_a_stated_worth_can_still_be_mended(sit_down, amount):
    players = sit_down(rules={"worths": {"primary": 4}})
    players.click(f"a.objective a.change a.change.amend {amount}")
    if QApplication.activeModalWidget():
        players.enter("worths.primary", 2)
        players.click("worths.save")
    assert (players.totals, players.tracker.settings.worths_by_rules) == ((4, 2), {})


def test_without_reinforcements_a_fallen_character_has_no_target(sit_down):
    players = sit_down(rules={"without": ["reinforcement"]})
    players.keys("A 4 X X Space")
    assert (players.find("a.4.reinforce"), players.find("a.4.move"), len(players.events)) == (None, None, 1)
    players.keys("Ctrl+Z")
    assert players.find("a.4.move")


@in_pairs(
    crowded=[False, True],
    size=[(910, 480), (1024, 768), (1366, 768)],
    language=LANGUAGES,
    face_to_face=[False, True],
)
def test_a_scenarios_columns_fit(sit_down, crowded, size, language, face_to_face):
    use_language(language)
    most = {"points_name": LONG, "spends": [{"label": LONG[1:] + last, "price": 9} for last in "123"]}
    rules = most if crowded else REVISED
    players = sit_down(11, size=size, rules=rules, wounds=True, settings={"face_to_face": face_to_face})
    players.click("a.4.eliminate b.1.spend.1" + " log" * (size[0] == 1366))
    check(players, size)
    if not crowded:
        assert [each for each in players.window.findChildren(NamePlate) if "…" in each.fitted_name()[0]] == []


def test_the_buttons_that_do_not_fit_are_under_more_and_the_others_stay(sit_down):
    players = sit_down(rules={"buttons": [{"label": f"Prize {n}", "points": n} for n in range(1, 8)]})
    places = [players.centre(name) for name in ("a.button.2", "a.button.more", "a.crate.1")]
    players.click("a.button.2 a.button.more a.button.3 a.button.more a.button.later a.button.7")
    assert (players.totals, players.find("a.button.3")) == ((14, 2), None)
    assert [players.centre(name) for name in ("a.button.2", "a.button.more", "a.crate.1")] == places
