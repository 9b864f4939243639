"""Any laptop: what is painted is measured, not what was meant."""

import os
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QPushButton, QScrollArea, QWidget

from tests.ui.players import settle
from vptracker.rules.setup import Character
from vptracker.rules.words import Role, Side
from vptracker.text.translation import use_language
from vptracker.ui import token_art
from vptracker.ui.buttons import Button
from vptracker.ui.faces import Tone, colours
from vptracker.ui.look import Look
from vptracker.ui.message_line import Words
from vptracker.ui.theme import DARK, LIGHT

LONG = "Ж" * 60
WORDY = ("Широкошумный " * 5)[:60]


def crowd(count):
    names = [LONG, "<b>&", WORDY] * 3
    roles = [Role.HERO] * (count - 2) + [Role.TROOPER] * 2
    roster = tuple(Character(name, role, (17, 6, 5, 4), 3) for name, role in zip(names, roles, strict=False))
    return {"name": LONG, "player": "<b>&", "roster": roster}


def on_screen(widget):
    """The part of it that its parents leave in view."""
    rect, parent = QRect(widget.mapTo(widget.window(), QPoint()), widget.size()), widget.parentWidget()
    while parent:
        clipped = rect & QRect(parent.mapTo(widget.window(), QPoint()), parent.size())
        if isinstance(parent.parentWidget(), QScrollArea):
            assert clipped.isEmpty() or clipped.width() == rect.width()
            return clipped
        assert clipped == rect, f"{widget.accessibleIdentifier()} is cut off"
        parent = parent.parentWidget()
    return rect


def check(players, size):
    settle()
    assert players.window.size() == QSize(*size)
    shown = [
        w
        for w in players.window.findChildren(QWidget)
        if w.isVisible() and isinstance(w, QAbstractButton | QLabel)
    ]
    places = {widget.accessibleIdentifier(): on_screen(widget) for widget in shown}
    assert [(a, b) for a, b in combinations(places, 2) if places[a].intersects(places[b])] == []
    for widget in shown:
        name = widget.accessibleIdentifier()
        if isinstance(widget, Button) and ".button." not in name:  # A scenario's labels are players' text.
            assert widget.width() >= widget.natural_width(), name
        elif isinstance(widget, Words):
            setting = widget.setting()
            assert setting.title_height + setting.detail_height <= widget.height(), widget.accessibleName()
        elif name.endswith(".name"):
            assert widget.width() >= 70, name


@pytest.mark.parametrize("face_to_face", [False, True])
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", [(1024, 600), (1920, 1080)])
@pytest.mark.parametrize("count", [5, 8])
def test_nothing_overlaps_or_is_clipped(sit_down, count, size, language, face_to_face):
    use_language(language)
    rules = {"buttons": [{"label": LONG, "points": -999}] * 4}
    settings = {"face_to_face": face_to_face, "animations": False}
    players = sit_down(
        999,
        size=size,
        settings=settings,
        rules=rules,
        a=crowd(count),
        b=crowd(count),
        wounds=True,
        turn_limit=999,
    )
    check(players, size)
    for moves in (
        "a.1.skill-primary a.2.skill-primary b.1.counter",
        "a.2.skill-primary b.1.counter",
        "b.refusal.override a.objective",
        "a.objective.secondary",
        "b.3.counter a.2.heal",
        "a.2.eliminate a.2.reinforce",
        "display",
    ):
        players.click(moves)
        check(players, size)
    assert count > 5 or not players.window.findChildren(QScrollArea)


def test_a_long_roster_scrolls_to_a_chip_or_a_key(sit_down):
    players = sit_down(9, size=(1024, 600), a=crowd(8))
    assert on_screen(players["a.8.move"]).isEmpty()
    viewport = players.window.findChild(QScrollArea)
    edge = viewport.mapTo(players.window, QPoint(players.centre("a.1.move").x(), viewport.height() - 3))
    players.carry("a.token.1", edge)
    for wiggle in range(40):
        players.point_at(edge + QPoint(wiggle % 2, 0))
    players.release("a.8.move")
    assert players.tracker.state.activation.number == 8
    players.keys("A 1")
    assert not on_screen(players["a.1.move"]).isEmpty()


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "dialog",
    ["new-match", "house-rules", "end-match", "adjust", "summary", "past-matches", "initiative", "about"],
)
def test_dialogs_fit_a_small_screen(sit_down, language, dialog):
    use_language(language)
    players = sit_down(999, a=crowd(8), b=crowd(8))
    players.click(dialog) if dialog == "initiative" else players.menu(dialog)
    shown = players["initiative-roll" if dialog == "initiative" else dialog]
    assert shown.minimumSizeHint().boundedTo(QSize(1008, 552)) == shown.minimumSizeHint()
    shown.resize(
        shown.size().boundedTo(QSize(1008, 552)).expandedTo(QSize(1008 * (dialog == "new-match"), 0))
    )
    settle()
    assert [
        b.text()
        for b in shown.findChildren(QPushButton)
        if b.isVisible() and b.width() < b.sizeHint().width()
    ] == []
    assert all(area.horizontalScrollBar().maximum() == 0 for area in shown.findChildren(QScrollArea))


def digit_height(widget):
    image, ink = widget.grab().toImage(), QColor(DARK.text).rgb()
    return sum(
        any(image.pixel(x, y) == ink for x in range(0, image.width(), 2)) for y in range(image.height())
    )


@pytest.mark.parametrize("face_to_face", [False, True])
@pytest.mark.parametrize("size", [(1024, 600), (1366, 768), (1280, 1024), (1920, 1080)])
@pytest.mark.parametrize("points", [7, 11, 777])
def test_digits_are_a_fifth_of_the_windows_height(sit_down, points, size, face_to_face):
    rules = {"buttons": [{"label": "Radio", "points": 1}]}
    players = sit_down(points, size=size, rules=rules, a=crowd(8), settings={"face_to_face": face_to_face})
    assert digit_height(players["a.total"]) >= size[1] / 5


@pytest.mark.parametrize("points", [1, 44, 99])
def test_the_displays_digits_are_45_percent(sit_down, points):
    players = sit_down(points)
    players.click("display")
    assert digit_height(players["b.total"]) >= 768 * 0.45


@pytest.mark.parametrize("face_to_face", [False, True])
def test_targets_take_a_finger(sit_down, face_to_face):
    players = sit_down(9, wounds=True, settings={"face_to_face": face_to_face})
    players.click("b.5.eliminate a.4.move*2 b.crate")
    buttons = [button for button in players.window.findChildren(QAbstractButton) if button.isVisible()]
    assert [b.accessibleIdentifier() for b in buttons if min(b.width(), b.height()) < 44] == []


def contrast(one, other):
    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_text_contrast_is_4_5_or_more(theme):
    grounds = (theme.window, theme.card, theme.row)
    inks = (
        theme.text,
        theme.quiet,
        theme.dim,
        theme.gold,
        theme.good,
        theme.warning,
        theme.sides.a,
        theme.sides.b,
    )
    pairs = {(ink, ground) for ink in inks for ground in grounds}
    pairs |= {(ink, theme.good_fill) for ink in (theme.text, theme.quiet, theme.good)}
    pairs |= {(ink, theme.warning_fill) for ink in (theme.text, theme.quiet, theme.warning)}
    pairs |= {(token_art.IVORY, enamel) for side in Side for enamel in token_art.ENAMEL[side]}
    for tone in Tone:
        for hovered in (False, True):
            fill, _edge, *face_inks = colours(theme, tone, hovered)
            pairs |= {(ink, ground) for ink in face_inks for ground in ([fill] if fill else grounds)}
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_sides_differ_in_shape_and_6_and_9_are_underlined(qapp):
    def picture(side, face):
        return token_art.token_picture(Look(DARK), side, face, 200, 1).toImage()

    corner = QPoint(136, 9)
    assert [picture(side, 1).pixelColor(corner).alpha() > 200 for side in Side] == [False, True]
    underlined = [
        face for face in range(1, 11) if picture(Side.A, face).pixelColor(100, 142).name() == token_art.IVORY
    ]
    assert underlined == [6, 9]


SHARPNESS = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from vptracker.model import Tracker
from vptracker.storage.folders import Folders
from vptracker.ui.window import Window

application, tracker = QApplication(), Tracker(Folders.locate(Path(sys.argv[1])))
tracker.resume()
window = Window(tracker)
token = window.stage.table.seats[0].score.tray.tokens[0]
art, painted = token.picture(token.stack).toImage(), token.grab().toImage()
line = [(x, art.height() // 2) for x in range(art.width() // 5, art.width() * 4 // 5)]
unscaled = all(art.pixel(*at) == painted.pixel(*at) for at in line)
print(art.devicePixelRatio(), round(art.width() / token.width(), 2), unscaled)
"""


@pytest.mark.parametrize("scale", [1.25, 1.5, 2.0])
def test_token_art_matches_the_pixel_ratio(tmp_path, scale):
    env = os.environ | {"QT_SCALE_FACTOR": str(scale)}
    result = subprocess.run(
        [sys.executable, "-c", SHARPNESS, tmp_path], env=env, capture_output=True, text=True, check=True
    )
    ratio, density, unscaled = result.stdout.split()
    assert (float(ratio), float(density), unscaled) == (scale, pytest.approx(scale, abs=0.02), "True")
