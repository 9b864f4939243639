"""The log, the display, seating, language and the window itself."""

import re

import pytest
from PySide6.QtCore import QAbstractAnimation, QRect, Qt
from PySide6.QtGui import QAccessible, QGuiApplication, QTextDocument, QTransform
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.ui.players import settle
from vptracker.ui.style.theme import DARK, LIGHT
from vptracker.views.controls import Tone


def log_rows(players):
    model = players["log.entries"].model()
    return [model.index(row).data() for row in range(model.rowCount())]


def test_the_log_groups_by_turn_and_marks_overrides(sit_down, qtmodeltester):
    players = sit_down(5)
    players.click("a.4.move*2 a.refusal.override log b.reroll b.plus undo")
    qtmodeltester.check(players["log.entries"].model())
    assert log_rows(players) == [
        "Turn 1",
        "Commando Alpha: +1 Movement this activation, −1, 4 : 5",
        "Commando Alpha: +2 Movement this activation · Allowed anyway., −1, 3 : 5",
        "Turn 2",
        "Reich rerolls initiative · Turn 2 has begun., −1, 3 : 4",
        "Reich: Correction, +1, 3 : 5, undone",
    ]
    players.click("undo a.plus")
    assert log_rows(players)[3:] == ["Union: Correction, +1, 4 : 5"]


def test_undo_to_here_and_back(sit_down):
    players = sit_down()
    players.click("a.plus*30 log")
    view = players["log.entries"]
    assert view.viewport().rect().contains(view.visualRect(view.model().index(30)).center())
    for row, total in ((2, 4), (0, 2), (29, 31)):
        view.selectRow(row)
        players.click("log.undo-to-here")
        assert players.totals == (total, 2)
    players.keys("Esc")
    assert players.find("log.entries") is None


def test_the_display_shows_only_the_score_and_follows_the_match(sit_down):
    players = sit_down(10)
    players.click("a.plus display")
    assert (players.tokens("a"), players.name("a.message"), players.find("a.1.move")) == (
        [8, 3],
        "+1  Union: Correction",
        None,
    )
    players.keys("Ctrl+Z")
    assert (players.totals, players.find("a.1.move")) == ((10, 10), None)
    players.keys("A 1 M")
    assert players.totals == (9, 10)


def test_the_second_window_is_live_through_a_new_match_and_closes_with_the_first(sit_down):
    players = sit_down()
    players.menu("display-window")
    players.click("b.plus")
    assert players.name("display.b.total") == "Reich: 3 points"
    players.menu("rematch")
    players.click("b.minus")
    assert players.name("display.b.total") == "Reich: 1 point"
    players.window.close()
    assert players.find("display-window") is None


def test_keys_follow_the_seat_when_sides_swap(sit_down):
    players = sit_down()
    players.menu("sides-swapped")
    assert players.centre("b.total").x() < players.centre("a.total").x()
    players.keys("A 1 M")
    assert players.totals == (2, 1)


def test_the_far_half_is_the_near_half_turned_round(sit_down):
    players = sit_down(settings={"face_to_face": True})
    assert players.centre("b.1.move").y() < players.centre("a.1.move").y()
    near, far = players["a.seat"], players["b.seat"]
    for name in ("total", "1.move", "5.eliminate", "message", "plus"):
        here, there = (players[f"{side}.{name}"] for side in "ab")
        assert here.mapTo(near, here.rect().topLeft()) == far.rect().bottomRight() - there.mapTo(
            far, there.rect().bottomRight()
        )
    upright, turned = (players[f"{side}.1.move"].grab().toImage() for side in "ab")
    assert turned.transformed(QTransform().rotate(180)) == upright != turned


def test_full_screen(sit_down):
    players = sit_down()
    players.keys("F11")
    assert players.window.isFullScreen()
    players.keys("F11")
    assert not players.window.isFullScreen()


def test_the_language_switches_without_losing_the_match(sit_down):
    players = sit_down(20)
    players.click("a.1.move a.plus*2 log")
    players.menu("language.ru")
    assert (players.name("a.total"), players.name("undo")) == ("Союз: 21 очко", "Отменить: Союз: Поправка")
    assert log_rows(players)[1].startswith("Джон МакНил: +1 к Перемещению")
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Отмена"
    latin = [
        w.accessibleName()
        for w in QApplication.allWidgets()
        if w.isVisible() and re.search("[A-Za-z]", w.accessibleName())
    ]
    assert latin == []
    players.keys("Ctrl+N")
    players.click("new-match.start")
    assert players.tracker.match.setup.teams.a.roster[0].name == "John MacNeal"
    assert players.tracker.settings.language == "ru"


def test_the_theme_follows_the_desktop_unless_chosen(sit_down, monkeypatch):
    players, hints = sit_down(), QGuiApplication.styleHints()

    def background():
        settle()
        return players.window.grab().toImage().pixelColor(1, 1).name()

    for scheme, theme in ((Qt.ColorScheme.Light, LIGHT), (Qt.ColorScheme.Dark, DARK)):
        # The offscreen platform has no scheme to change.
        monkeypatch.setattr(type(hints), "colorScheme", lambda _, scheme=scheme: scheme)
        hints.colorSchemeChanged.emit(scheme)
        assert background() == theme.window
    players.menu("theme.light")
    assert background() == LIGHT.window


@pytest.mark.parametrize("animated", [True, False])
def test_animations_are_short_and_can_be_turned_off(sit_down, animated):
    players = sit_down(settings={"animations": animated})
    players.tracker.perform(players["a.plus"].control.request)
    running = [a for a in players.window.findChildren(QAbstractAnimation) if a.state() == a.State.Running]
    assert len(running) == (2 if animated else 0)
    assert all(animation.duration() <= 300 for animation in running)
    assert players.tokens("a") == [3]


def test_the_window_remembers_its_size_and_stays_on_a_real_screen(sit_down):
    players = sit_down(size=(1010, 590))
    players.window.move(9000, 9000)
    players.window.close()
    players.leave()
    window = sit_down(size=None).window
    assert window.height() == 590
    assert window.screen().geometry().intersects(QRect(window.pos(), window.size()))


def test_tab_reaches_every_control_in_reading_order_and_the_focus_shows(sit_down):
    players = sit_down(0)
    unfocused, order = players["a.1.move"].grab().toImage(), []
    controls = [b for b in players.window.findChildren(QAbstractButton) if b.isVisible() and b.focusPolicy()]
    for _ in controls:
        players.keys("Tab")
        order.append(QApplication.focusWidget().accessibleIdentifier())
        if order[-1] == "a.1.move":
            assert players["a.1.move"].appearance.tone is Tone.DIM
            assert players["a.1.move"].grab().toImage() != unfocused
    assert sorted(order) == sorted(button.accessibleIdentifier() for button in controls)
    landmarks = ["menu", "undo", "a.1.move", "a.1.eliminate", "a.2.move", "a.plus", "b.1.move", "b.plus"]
    assert [name for name in order if name in landmarks] == landmarks


def test_a_whole_exchange_by_keys(sit_down):
    players = sit_down(9, wounds=True)
    players.keys("A 4 M M Y M F L 5 W H X X K 2 O 1 3 + - N T")
    assert (players.totals, players.name("turn"), len(players.events)) == ((6, 13), "Turn 2", 13)
    players.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+Y")
    assert len(players.events) == 12


def test_space_on_a_way_on_leaves_the_focus_where_the_spend_was(sit_down):
    players = sit_down(9)
    players.keys("A 4 M M")
    players["a.refusal.proceed"].setFocus()
    players.keys("Space")
    assert QApplication.focusWidget() is players["a.4.move"]


def test_the_sheet_lists_every_key(sit_down):
    players = sit_down()
    players.keys("?")
    sheet = players["keys.text"].toPlainText()
    assert all(action.text() in sheet for action in players.window.actions() if action.shortcuts())


def test_roles_and_announcements(sit_down):
    players, heard = sit_down(1), []
    players.window.announcer.announced.connect(heard.append)
    roles = [
        QAccessible.queryAccessibleInterface(players[name]).role()
        for name in ("a.total", "a.token.1", "a.1.move")
    ]
    assert roles == [QAccessible.Role.StaticText, QAccessible.Role.Button, QAccessible.Role.Button]
    players.click("a.1.move*2")
    assert players.name("a.1.move") == "Move, John MacNeal, costs 1, not allowed now"
    players.click("undo")
    assert heard == [
        "John MacNeal: +1 Movement this activation. Union: 0 points.",
        "Not enough points. This takes 1 point; the pool holds 0.",
        "Undone: John MacNeal: +1 Movement this activation. Union: 1 point.",
    ]


def test_markup_in_a_name_stays_text_in_tooltips(sit_down):
    players = sit_down(a={"name": "<b>&amp;"})
    players.click("a.plus")
    tip = QTextDocument()
    tip.setHtml(players["undo"].toolTip())
    assert tip.toPlainText() == "Undo: <b>&amp;: Correction"


@pytest.mark.parametrize("asked", "ab")
def test_a_question_left_open_does_not_take_a_characters_number(sit_down, asked):
    players = sit_down()
    players.click(f"{asked}.crate")
    players.keys("A 2 M")
    assert (players.totals, players.tracker.state.activation.number) == ((1, 2), 2)


def test_the_way_on_key_answers_the_refusal_first(sit_down):
    players = sit_down(9)
    players.click("b.4.heal a.1.move*2 b.4.heal")
    players.keys("Y")
    assert players.totals == (7, 7)


def test_a_dialog_outlives_a_change_of_theme(sit_down):
    players = sit_down()
    players.click("a.objective a.objective.primary a.worth.other")
    players.tracker.configure(theme="light")
    players.fill("worths", primary=7)
    players.click("worths.save")
    assert players.totals == (9, 2)


@pytest.mark.parametrize("was_closed", [False, True])
def test_a_second_window_that_was_open_comes_back(sit_down, was_closed):
    players = sit_down()
    players.menu("display-window")
    if was_closed:
        players["display-window"].close()
    players.window.close()
    players.leave()
    players = sit_down(resume=True)
    assert (players.find("display.turn") is None) == was_closed


def test_face_to_face_each_half_has_the_opponents_total(sit_down):
    players = sit_down(settings={"face_to_face": True})
    players.click("a.plus")
    assert [players.name(f"{side}.opponent") for side in "ab"] == ["Opponent: 2", "Opponent: 3"]
