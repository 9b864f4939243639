"""Periods, renaming, importing and sharing, in the window."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.club.evening import contents, finished, keep, standings
from tests.game import STARTED
from tests.ui.test_past_matches import cells, rows, select
from tests.ui.test_phones import scan
from vptracker.club import past_matches
from vptracker.club.importing import Import
from vptracker.club.renaming import load_renamings
from vptracker.export.bg_stats import bg_stats_link
from vptracker.requests import Configure, Open
from vptracker.rules.commands import EndMatch
from vptracker.rules.vocabulary import Side
from vptracker.storage import match_file
from vptracker.storage.folders import Folders
from vptracker.text.translation import LANGUAGES, use_language

SAVES = Path(__file__).parents[1] / "saves"


def at_the_list(sit_down, **options):
    players = sit_down(**options)
    players.keys("Ctrl+P")
    rows(players)
    return players


def listed_players(players):
    rows(players)
    return [row[0] for row in cells(players["past-matches.players"])]


def rename(players, old, new):
    players.click("past-matches.show-players past-matches.rename")
    players.fill("rename", player=old, name=new)
    if popup := QApplication.activePopupWidget():
        popup.hide()
    players.click("rename.apply")
    rows(players)


def test_standings_follow_the_period_and_the_filter(sit_down, folders):
    now = datetime.now().astimezone()
    keep(folders, "Zoe v Émile", started=now - timedelta(days=400))
    keep(folders, "Anna v Boris", started=now)
    players = at_the_list(sit_down)
    players.click("past-matches.show-players")
    assert listed_players(players) == ["Anna", "Zoe", "Boris", "Émile"]
    for period in ("today", "this-year"):
        players.click(f"past-matches.{period}")
        assert listed_players(players) == ["Anna", "Boris"]
    players.click("past-matches.all")
    players.enter("past-matches.filter", f"{now:%Y-%m-%d}")
    assert listed_players(players) == ["Anna", "Boris"]


def test_enter_opens_the_match_and_leaves_the_list_open(sit_down, folders):
    keep(folders, "Anna & Clara v Boris")
    players = at_the_list(sit_down)
    players["past-matches"].activateWindow()
    players.qtbot.waitUntil(players["past-matches.list"].hasFocus)
    players.keys("Return")
    assert players["summary.result"].text().startswith("Anna & Clara win, ")
    assert players.find("past-matches")


def test_each_of_a_team_is_suggested_and_nobody_plays_both_sides(sit_down, folders):
    keep(folders, "Anna & Clara v Boris")
    players = sit_down()
    players.menu("new-match")
    field = players["new-match.a.player"]
    field.setFocus()
    QTest.keyClicks(field, "Boris & cl")
    players.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert field.text() == "Boris & Clara"
    players["new-match.b.player"].setText("clara")
    players.click("new-match.start")
    assert "told apart" in players["new-match.complaint"].text()


def test_two_are_merged_everywhere_and_taken_apart_after_a_restart(sit_down, folders):
    *_kept, binned = keep(folders, "Alex v Boris", "Clara+alex v Boris", "Alexander v Clara", "Alex v Dmitri")
    binned = binned.rename(binned.with_suffix(".deleted"))
    before = standings(folders)
    players = at_the_list(sit_down, b={"player": "Alex"})
    players.tracker.handle(Configure({"last_setup": players.tracker.match.setup}))
    rename(players, "Alex", "Alexander")
    assert standings(folders) == {"Alexander": (3, 3, 0, 0), "Clara": (2, 1, 0, 1), "Boris": (2, 0, 0, 2)}
    assert listed_players(players) == ["Alexander", "Clara", "Boris"]
    assert "Alex is now Alexander" in players["past-matches.complaint"].text()
    elsewhere = (match_file.load(binned).match.setup.teams.a, players.tracker.settings.last_setup.teams.b)
    assert ([team.player for team in elsewhere], players.name("b.name")) == (
        ["Alexander"] * 2,
        "Reich (Alexander)",
    )
    players.leave()

    players = at_the_list(sit_down, resume=True)
    players.click("past-matches.show-players past-matches.rename rename.undo")
    assert (standings(folders), players.name("b.name")) == (before, "Reich (Alex)")
    assert "Union (Clara+alex) v Reich (Boris)" in [row[1] for row in rows(players)]
    players.click("past-matches.rename")
    assert not players.find("rename.undo")


@pytest.mark.parametrize(
    ("match", "new", "told"),
    [
        (
            "Boris & Alex v Alexander",
            "alexander",
            "played each other: 2026-03-14 20:30, Union (Boris & Alex)",
        ),
        ("Alex & Alexander v Boris", "Alexander", "were a team: 2026-03-14 20:30"),
        ("Alex & Clara v Boris", "A" * 60, "longer than 60"),
        ("Alex v Ałex", "Sasha", "on both sides"),
        ("Alex v Boris", " & ", "Type the new name"),
    ],
)
def test_a_renaming_that_is_refused_changes_nothing(sit_down, folders, match, new, told):
    keep(folders, "Alex v Dmitri", match)
    players = at_the_list(sit_down)
    before = contents(folders.data)
    rename(players, "Alex", new)
    assert (told in players["rename.complaint"].text(), contents(folders.data)) == (True, before)


def test_a_match_that_cannot_be_written_is_named_and_the_rest_can_be_taken_back(sit_down, folders):
    locked, _other = keep(folders, "Alex v Boris", "Alex v Clara")
    locked.chmod(0o444)
    players = at_the_list(sit_down)
    rename(players, "Alex", "Sasha")
    assert f"{locked.name}: the file is read-only" in players["rename.complaint"].text()
    players.click("rename.cancel past-matches.rename rename.undo")
    assert standings(folders)["Alex"] == (2, 2, 0, 0)


@pytest.mark.parametrize("version", [3, 4])
def test_a_renaming_neither_doubles_a_match_nor_outranks_the_other_laptops_correction(
    sit_down, folders, tmp_path, version
):
    theirs = tmp_path / "theirs.json"
    data = json.loads(match_file.encode(finished("Alex v Boris")._replace(changed=STARTED)))
    if version == 3:
        data = {key: data[key] for key in ("started", "seconds", "setup", "ruleset", "cursor", "entries")} | {
            "version": 3
        }
    theirs.write_text(json.dumps(data))
    folders.matches.mkdir(parents=True)
    shutil.copy(theirs, folders.matches)
    if version == 4:
        past_matches.write_note(theirs, "Corrected before the renaming")
    players = at_the_list(sit_down)
    rename(players, "Alex", "Sasha")
    taking = Import(players.tracker.keeper.match_folder, [theirs])
    list(taking.run())
    assert (taking.new, taking.newer, standings(folders)["Boris"]) == (0, version == 4, (1, 0, 0, 1))


def import_from(players, path):
    list(Import(players.tracker.keeper.match_folder, [path]).run())
    players.click("past-matches.show-matches past-matches.deleted*2")
    rows(players)


def test_renaming_in_the_open_match_does_not_outrank_a_correction(sit_down, folders, tmp_path):
    (ours,), theirs = keep(folders, "Alex v Boris"), tmp_path / "theirs.json"
    record = match_file.load(ours)
    match_file.save(theirs, record._replace(match=record.match.go_to(1).perform(EndMatch(Side.B))))
    players = at_the_list(sit_down)
    players.tracker.handle(Open(ours))
    import_from(players, theirs)
    rename(players, "Alex", "Sasha")
    assert standings(folders) == {"Boris": (1, 1, 0, 0), "Sasha": (1, 0, 0, 1)}


def test_undo_and_delete_reach_every_version_of_a_match(sit_down, folders, tmp_path):
    (ours,), theirs = keep(folders, "Alex & Clara v Boris"), tmp_path / "theirs.json"
    players = at_the_list(sit_down)
    rename(players, "Alex", "Sasha")
    past_matches.write_note(Path(shutil.copy(ours, theirs)), "From the other laptop")
    import_from(players, theirs)
    players.click("past-matches.show-players past-matches.rename rename.undo")
    assert list(standings(folders)) == ["Alex", "Clara", "Boris"]
    players.click("past-matches.show-matches")
    players.enter("past-matches.filter", "Clara + Alex laptop")
    select(players, 0)
    players.click("past-matches.delete")
    assert (standings(folders), len(players.tracker.keeper.match_folder.deleted())) == ({}, 2)


def test_the_frozen_list_of_renamings_opens():
    (renaming,) = load_renamings(SAVES / "v1.renamings.json")
    assert (renaming.old, renaming.changes[0].now) == ("Alex", "Clara & Alexander")


@pytest.mark.parametrize("kind", ["folder", "files"])
def test_importing(sit_down, folders, tmp_path, kind):
    theirs = Folders.locate(tmp_path / "theirs")
    good, bad = keep(theirs, "Anna v Boris", "Clara v Dmitri")
    bad.write_text("{")
    players = at_the_list(sit_down)
    said = players.when_asked(*((theirs.data, "OK") if kind == "folder" else (good,)))
    (action,) = (
        each
        for each in players["past-matches.import"].menu().actions()
        if each.objectName() == f"import.{kind}"
    )
    action.trigger()
    assert [row[1] for row in rows(players)] == ["Union (Anna) v Reich (Boris)"]
    assert players["past-matches.complaint"].text().startswith("1 new, 0 newer, 0 known")
    assert [bad.name in each for each in said] == [True] * (kind == "folder")


def test_sharing_a_result(sit_down, tmp_path):
    players = sit_down(11, a={"player": "Anna & Clara"}, b={"player": "Борис + Дмитрий"})
    players.tracker.handle(EndMatch("a"))
    players.click("finish.share share.copy-text")
    assert "Anna & Clara win, as the players agreed" in QApplication.clipboard().text()
    players.when_asked(tmp_path / "result")
    players.click("share.save-picture share.copy-picture")
    saved = QImage(tmp_path / "result.png")
    assert (saved.size(), saved) == (QSize(1080, 1350), QApplication.clipboard().image())
    players.click("share.bg-stats")
    assert scan(players["share"]) == [bg_stats_link(players.tracker.keeper.record)]


def test_sharing_the_standings_of_a_large_club(sit_down, folders, tmp_path):
    keep(folders, *(f"Player {number} v Player {number + 1}" for number in range(20)))
    players = at_the_list(sit_down)
    players.when_asked(tmp_path / "players")
    players.click("past-matches.share share.players share.copy-picture")
    assert len((tmp_path / "players.csv").read_text("utf-8-sig").splitlines()) == 22
    assert QApplication.clipboard().image().height() < 2160


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "path",
    [
        "past-matches.share",
        "past-matches.view summary.share share.bg-stats",
        "past-matches.show-players past-matches.rename",
    ],
)
def test_the_dialogs_fit_the_smallest_window(sit_down, folders, language, path):
    use_language(language)
    keep(folders, f"{'W' * 60} v Anna & Clara")
    players = at_the_list(sit_down, size=(910, 480))
    select(players, 0)
    players.click(path)
    for dialog in (QApplication.activeModalWidget(), players["past-matches"]):
        assert dialog.size().boundedTo(QSize(910, 480)) == dialog.size()
        buttons = [button for button in dialog.findChildren(QPushButton) if button.isVisible()]
        assert [button.text() for button in buttons if button.width() < button.sizeHint().width()] == []
