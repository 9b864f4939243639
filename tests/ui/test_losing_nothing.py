"""Ordinary use that could destroy a match, or what was typed, without a word."""

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.game import A, Game, roster, set_up
from tests.ui.players import action
from tests.ui.steps import block
from tests.ui.test_past_matches import rows, select
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.house_rules.tables import from_table
from vptracker.requests import Begin
from vptracker.rules.commands import EndMatch
from vptracker.storage import match_file


def points_on_disk(players):
    return sorted(
        match_file.load(path).match.state.points(A) for path in players.tracker.keeper.match_folder.matches()
    )


def test_a_long_undone_line_is_kept_as_an_abandoned_match_that_counts_in_no_record(sit_down, folders):
    match_file.save(folders.matches / "m.json", Game().play("a.plus " * 119).record)
    players = sit_down(resume=True)
    players.tracker.handle(EndMatch(A))
    players.click("log")
    players.keys("Home")
    players.click("log.undo-to-here b.plus")
    assert all(
        "119 undone entries are kept in Past matches" in players.name(f"{side}.message") for side in "ab"
    )
    assert points_on_disk(players) == [3, 121]
    players.keys("Ctrl+P")
    assert sorted(row[2].partition("\n")[0] for row in rows(players)) == ["Abandoned", "In progress"]
    players.click("past-matches.show-players")
    assert players["past-matches.wins"].text() == "No match has been finished yet."


def test_a_replaced_file_is_told_in_a_notice_even_when_it_is_found_on_quitting(sit_down):
    players = sit_down()
    players.click("a.plus")
    players.tracker.keeper.path.write_bytes(match_file.encode(Game(9).record))
    players.keys("Ctrl+Q")
    players.leave()
    players = sit_down(resume=True)
    assert (players.totals, points_on_disk(players)) == ((3, 2), [3, 9])
    assert "Both versions are in Past matches" in players.name("notice")
    players.click("notice.dismiss")
    players.keys("Ctrl+Q")
    players.leave()
    assert sit_down(resume=True).find("notice") is None


@pytest.mark.parametrize("way", ["save-copy", "summary.csv", "summary.html", "house-rules.share"])
def test_no_export_replaces_a_past_match(sit_down, folders, way):
    match_file.save(past := folders.matches / "past.json", Game(9).record)
    before, players = past.read_bytes(), sit_down()
    said = players.when_asked(past, "Yes", "")
    players.new_rules() if way.startswith("house") else players.menu(way.partition(".")[0])
    if "." in way:
        players.click(f"summary.share {way}" if way.startswith("summary") else way)
    assert "that would replace a match" in said[-1]
    assert past.read_bytes() == before


def test_a_match_file_opens_from_the_menu_and_another_file_is_refused(sit_down, tmp_path):
    players, theirs, other = sit_down(), tmp_path / "theirs.json", tmp_path / "other.json"
    match_file.save(theirs, Game(7).record)
    other.write_text("[]")
    said = players.when_asked(other, "")
    players.menu("open")
    assert (said, players.totals) == ([f"{other}: this is no vptracker match"], (2, 2))
    players.when_asked(theirs)
    players.menu("open")
    assert players.totals == (7, 7)


def test_an_export_says_where_it_went_and_the_next_starts_there(sit_down, tmp_path):
    (tmp_path / "club").mkdir()
    players = sit_down()
    players.when_asked(tmp_path / "club" / "copy")
    players.menu("save-copy")
    assert players.name("notice") == f"Notice. Saved as {tmp_path / 'club' / 'copy.json'}"
    players.leave()
    players = sit_down(resume=True)
    players.menu("summary")
    players.when_asked("log")
    players.click("summary.share summary.csv")
    assert players["share.complaint"].text() == f"Saved as {tmp_path / 'club' / 'log.csv'}"
    assert not players.window.findChildren(QFileDialog)


CHANGES = {
    "rematch": lambda players: action(players.window, "rematch").trigger(),
    "a shorter roster": lambda players: players.tracker.handle(Begin(*set_up(9, a={"roster": roster("T")}))),
    "language": lambda players: action(players.window, "language.ru").trigger(),
    "theme": lambda players: action(players.window, "theme.light").trigger(),
    "swap": lambda players: action(players.window, "sides-swapped").trigger(),
    "face to face": lambda players: action(players.window, "face-to-face").trigger(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_is_safe_in_mid_drag(sit_down, change):
    players = sit_down(9)
    place = players.centre("a.5.move")
    players.carry("a.token.1", place)
    CHANGES[change](players)
    players.release(place + QPoint(1, 0))
    assert (players.totals, players.events) == ((9, 9), [])


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_is_safe_with_a_refusal_standing_and_the_focus_on_a_target(sit_down, change):
    players = sit_down(9)
    players.keys("Ctrl+L A 5 M M Tab")
    CHANGES[change](players)
    entries = len(players.events)
    players.keys("Space F")
    assert (len(players.events), players.find("a.refusal")) == (entries, None)


def test_the_menu_ends_a_drag(sit_down):
    players = sit_down()
    players.carry("a.token.1", "a.1.move")
    players.keys("F10")
    QApplication.activePopupWidget().close()
    players.release("a.1.move")
    assert players.events == []


def write_lineup(folders, role):
    lineup = {"name": "Rangers", "roster": [{"name": "Scout", "role": role}]}
    folders.lineups.write_text(json.dumps({"version": 1, "lineups": {"Rangers": lineup}}))


def test_a_hand_edited_line_up_is_read_in_any_letter_case_or_its_fault_is_named(sit_down, folders):
    players = sit_down()
    write_lineup(folders, "Hero")
    players.keys("Ctrl+N")
    players.click("new-match.a.change")
    players.fill("new-match", a__lineup="Rangers")
    players.click("new-match.a.edit")
    assert players["new-match.a.1.role"].currentText() == "Hero"
    players.click("new-match.cancel")
    write_lineup(folders, "Heroe")
    players.menu("new-match")
    assert "lineups.json" in players["new-match.complaint"].text()
    assert "heroe" in players["new-match.complaint"].text()
    players.click("new-match.b.change new-match.b.edit new-match.b.save-lineup")
    (kept,) = folders.data.glob("lineups.json.damaged*")
    assert kept.name in players["new-match.complaint"].text()
    assert "Heroe" in kept.read_text()


def test_house_rules_that_changed_under_the_form_are_both_kept(sit_down, folders):
    rules = {"name": "Ours", "starting_points": 3}
    RulesFolder(folders.rules).keep(from_table(rules))
    players = sit_down(rules=rules)
    players.menu("house-rules")
    players["saved-rules.list"].setCurrentRow(0)
    players.click("saved-rules.edit")
    (folders.rules / "ours.toml").write_text("name = 'Ours'\nstarting_points = 4")
    players.enter("house-rules.starting_points", 5)
    players.click("house-rules.save")
    assert sorted(each.starting_points for each in RulesFolder(folders.rules).rulesets.values()) == [4, 5]
    assert "yours are saved as “Ours 2”" in players["saved-rules.complaint"].text()


def test_deleting_the_open_match_while_saves_fail_tells_the_truth(sit_down, folders):
    players = sit_down()
    players.click("a.plus")
    players.keys("Ctrl+P")
    select(players, 0)
    block(folders)
    players.when_asked("unsaved.stay")
    players.click("past-matches.delete")
    assert players["past-matches.complaint"].text() == "Nothing was deleted."
    players.click("past-matches.close")
    assert players.totals == (3, 2)


@pytest.mark.parametrize("key", ["M", "V", "Y", "Space"])
def test_keys_do_nothing_behind_the_display(sit_down, key):
    players = sit_down(9)
    players.keys(f"A 1 M Ctrl+D {key}")
    assert players.totals == (8, 9)


def test_keys_do_nothing_under_a_log_that_covers_the_targets(sit_down):
    players = sit_down(9, size=(910, 480))
    players.click("log")
    players["a.1.move"].setFocus()
    players.keys("M")
    assert players.totals == (9, 9)
    players.keys("A 1 M")
    assert (players.totals, players.find("log.entries")) == ((8, 9), None)


@pytest.mark.parametrize(
    ("form", "field"),
    [
        ("new-match", "new-match.b.player"),
        ("edit-match", "edit-match.a.player"),
        ("house-rules", "house-rules.name"),
    ],
)
@pytest.mark.parametrize("text", ["Typed", ""])
def test_esc_keeps_a_draft_and_cancel_drops_it(sit_down, form, field, text):
    players = sit_down()
    open_form = players.new_rules if form == "house-rules" else lambda: players.menu(form)
    open_form()
    usual = players[field].text()
    players.enter(field, text)
    players.keys("Esc")
    open_form()
    assert players[field].text() == text
    players.click(f"{form}.cancel")
    open_form()
    assert players[field].text() == usual


def test_enter_moves_through_the_form_and_presses_nothing_on_its_way(sit_down):
    players = sit_down()
    players.keys("Ctrl+N")
    form, visited = players["new-match"], []
    players.enter("new-match.a.player", "Anna")
    for _ in range(2):
        players.keys("Return")
        visited.append(form.focusWidget().accessibleIdentifier())
    assert visited == ["new-match.b.player", "new-match.start"]
    assert len(players.tracker.keeper.match_folder.matches()) == 1
    players.keys("Return")
    assert len(players.tracker.keeper.match_folder.matches()) == 2


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_an_export_asks_before_the_added_suffix_replaces_a_file(sit_down, tmp_path, answer):
    (tmp_path / "league.csv").write_text("last season")
    players = sit_down()
    players.menu("summary")
    said = players.when_asked(tmp_path / "league", answer)
    players.click("summary.share summary.csv")
    assert said == ["league.csv already exists. Replace it?"]
    assert ((tmp_path / "league.csv").read_bytes() == b"last season") == (answer == "No")
