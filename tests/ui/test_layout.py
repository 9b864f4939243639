"""Any laptop: what is painted is measured, not what was meant."""

import os
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from tests.game import REVISED, set_up
from tests.pairs import in_pairs
from tests.ui.players import settle
from vptracker.requests import Begin
from vptracker.rules.commands import EndMatch
from vptracker.rules.setup import Character
from vptracker.rules.vocabulary import Role, Side
from vptracker.text.looks import SHADES, Colour
from vptracker.text.translation import LANGUAGES, use_language
from vptracker.ui.play.characters import ColumnHeadings, NamePlate
from vptracker.ui.score import token_art
from vptracker.ui.style.styling import DARK, LIGHT
from vptracker.ui.widgets.button import PaintedButton, colours
from vptracker.ui.widgets.labels import FittedText
from vptracker.ui.widgets.panel import forms_in
from vptracker.views.controls import Tone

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
    while parent and parent.window() is widget.window():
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
        if name.endswith(".name"):
            assert widget.width() >= 70, name
        elif isinstance(widget, PaintedButton) and ".button." not in name:  # Those are players' text.
            assert widget.width() >= widget.natural_width(), name
        elif isinstance(widget, FittedText):
            assert sum(each.height for each in widget.paragraphs()) <= widget.height(), (
                widget.accessibleName()
            )


@in_pairs(count=[5, 8], size=[(910, 480), (1920, 1080)], language=LANGUAGES, face_to_face=[False, True])
def test_nothing_overlaps_or_is_clipped(sit_down, count, size, language, face_to_face):
    use_language(language)
    rules = {"buttons": [{"label": LONG, "points": -999}] * 20}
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
        "b.refusal.override a.button.more",
        "a.objective",
        "a.objective.secondary",
        "b.3.counter a.2.heal",
        "a.2.eliminate a.2.reinforce",
        "a.1.move b.1.move a.1.move",
        "a.change",
        "display",
    ):
        players.click(moves)
        check(players, size)
    assert count > 5 or not any(
        area.verticalScrollBar().maximum() for area in players.window.findChildren(QScrollArea)
    )


def test_a_long_roster_scrolls_to_a_chip_or_a_key(sit_down):
    players = sit_down(9, size=(1024, 600), a=crowd(8))
    assert on_screen(players["a.8.move"]).isEmpty()
    viewport = players.window.findChild(QScrollArea)
    edge = viewport.mapTo(players.window, QPoint(players.centre("a.1.move").x(), viewport.height() - 3))
    players.carry("a.token.1", edge)
    for wiggle in range(40):
        players.point_at(edge + QPoint(wiggle % 2, 0))
    players.release("a.8.move")
    assert players.tracker.match.state.activation.number == 8
    players.keys("A 1")
    assert not on_screen(players["a.1.move"]).isEmpty()


@in_pairs(
    size=[(910, 480), (910, 768), (1024, 768), (1280, 720), (1366, 768)],
    language=LANGUAGES,
    face_to_face=[False, True],
)
def test_the_base_games_names_and_messages_are_never_cut(sit_down, size, language, face_to_face):
    log = "log" if size[0] > 1270 else ""
    use_language(language)
    players = sit_down(20, size=size, wounds=True, settings={"face_to_face": face_to_face})
    for moves in (
        f"{log} b.2.counter a.2.heal",
        "a.1.skill-primary a.2.skill-primary",
        "b.2.eliminate a.2.name",
    ):
        players.click(moves)
        check(players, size)
        plates = players.window.findChildren(NamePlate)
        texts = [each for each in players.window.findChildren(FittedText) if each.isVisible()]
        assert [each.fitted_name()[0] for each in plates if "…" in each.fitted_name()[0]] == []
        assert [part.text for each in texts for part in each.paragraphs() if "…" in part.text] == []


@in_pairs(size=[(910, 480), (1100, 700), (1366, 768)], view=["", "display"], face_to_face=[False, True])
def test_the_log_never_hides_a_total_or_a_message(sit_down, size, face_to_face, view):
    players = sit_down(11, size=size, b={"starting_points": 4}, settings={"face_to_face": face_to_face})
    players.click(f"log {view}")
    drawer = on_screen(players.window.view.log)
    shown = [f"{side}.{part}" for side in "ab" for part in ("total", "token.1", "message")]
    assert [name for name in shown if on_screen(players[name]).intersects(drawer)] == []
    assert players["log.entries"].height() > 150
    assert all(
        players[name].width() >= players[name].natural_width() for name in ("log.change", "log.undo-to-here")
    )


PAGES = {
    "new-match": "new-match",
    "new-match, unfolded": "new-match new-match.a.change new-match.b.change new-match.b.edit",
    "options": "new-match new-match.options",
    "edit-match": "edit-match edit-match.a.change edit-match.options",
    "rename": "edit-match edit-match.save",
    "scenario": "house-rules saved-rules.new.revised house-rules.score house-rules.setup.teams",
    "teams": "house-rules saved-rules.new.revised house-rules.setup.teams house-rules.setup.a.change",
    "share": "summary summary.share",
    "edit a result": "summary summary.note",
    **{
        name: name
        for name in (
            "house-rules",
            "end-match",
            "adjust",
            "summary",
            "past-matches",
            "standings",
            "reference",
            "keys",
            "about",
        )
    },
}


def open_page(players, page):
    """Returns the page, or the dialog."""
    first, *further = PAGES[page].split()
    players.menu(first)
    if page == "rename":
        players.enter("edit-match.a.player", "Clara")
    players.click(" ".join(further))
    settle()
    return QApplication.activeModalWidget() or forms_in(players.window)[0]


def check_form(form, size):
    """Its buttons show all their words, and only a list or a long form scrolls, up and down."""
    assert form.size().boundedTo(QSize(*size)) == form.size()
    shown = [each for each in form.findChildren(QWidget) if each.isVisible()]
    controls = [each for each in shown if isinstance(each, QAbstractButton | QComboBox | QSpinBox)]
    for one, other in combinations(controls, 2):
        assert not on_screen(one).intersects(on_screen(other)), (
            one.accessibleIdentifier(),
            other.accessibleIdentifier(),
        )
    worded = [each for each in shown if isinstance(each, QPushButton | QCheckBox) and each.text()]
    assert [each.text() for each in worded if each.width() < each.sizeHint().width()] == []
    assert [
        each.accessibleIdentifier() for each in controls if each.height() < each.minimumSizeHint().height()
    ] == []
    wrapped = [each for each in shown if isinstance(each, QLabel) and each.wordWrap()]
    assert [each.text() for each in wrapped if each.height() < each.heightForWidth(each.width())] == []
    assert not any(each.horizontalScrollBar().maximum() for each in form.findChildren(QAbstractScrollArea))


@in_pairs(page=PAGES, language=LANGUAGES, rules=["first edition", "revised"], theme=["dark", "light"])
def test_every_page_is_whole_from_the_smallest_window_to_4k(sit_down, page, language, rules, theme):
    use_language(language)
    teams = {"a": crowd(8) | {"player": LONG}, "b": crowd(8) | {"name": WORDY, "player": ""}}
    rules = REVISED if rules == "revised" else None
    players = sit_down(999, size=(910, 480), wounds=True, rules=rules, settings={"theme": theme}, **teams)
    players.click("a.1.move")
    form = open_page(players, page)
    check_form(form, (910, 480))
    for size in [] if form.isWindow() else [(3840, 2160), (1024, 768), (910, 480)]:
        players.window.resize(*size)
        settle()
        assert form.size() == QSize(*size)
        check_form(form, size)


@in_pairs(page=PAGES, size=[(1366, 768), (1920, 1080)])
def test_pages_scale_with_the_window(sit_down, page, size):
    players = sit_down(size=size, a={"player": "Anna"})
    players.click("a.1.move")
    controls = open_page(players, page).findChildren(QWidget)
    heights = [
        each.height()
        for each in controls
        if isinstance(each, QAbstractButton | QComboBox | QSpinBox) and each.isVisible()
    ]
    assert min(heights) >= {768: 44, 1080: 60}[size[1]]


@in_pairs(size=[(910, 480), (1366, 768), (3840, 2160)], language=LANGUAGES, face_to_face=[False, True])
def test_the_initiative_fits_and_covers_no_token(sit_down, size, language, face_to_face):
    use_language(language)
    players = sit_down(11, size=size, a={"player": LONG}, settings={"face_to_face": face_to_face})
    players.click("initiative initiative-roll.a.face.3 initiative-roll.b.face.7")
    assert players.find("initiative-roll.reroll")
    check_form(players["initiative-roll"], size)
    panel = on_screen(players["initiative-roll"])
    shown = [f"{side}.{part}" for side in "ab" for part in ("total", "token.1", "token.2", "message")]
    assert [name for name in shown if on_screen(players[name]).intersects(panel)] == []


@pytest.mark.parametrize("size", [(910, 480), (1366, 768)])
def test_the_menu_fits_and_takes_a_finger(sit_down, size):
    players = sit_down(size=size)
    players.tracker.handle(
        Begin(*set_up(a={"player": "Anna"}))
    )  # The menu is longest when players have names.
    players.click("menu")
    menu = players["main-menu"]
    assert sum(each.isVisible() and not each.isSeparator() for each in menu.actions()) <= 10
    assert menu.height() <= size[1] - players["menu"].height()
    assert menu.actionGeometry(menu.actions()[0]).height() >= players["menu"].height()
    menu.close()


def painted_height(widget, is_ink):
    image = widget.grab().toImage()
    columns = range(0, image.width(), 2)
    return sum(any(is_ink(image.pixelColor(x, y)) for x in columns) for y in range(image.height()))


def digit_height(widget):
    return painted_height(widget, lambda colour: colour.name() in (token_art.IVORY, DARK.text))


def token_height(widget):
    """Every line across a token meets its brass rim."""
    return painted_height(widget, lambda colour: colour.red() > colour.blue() + 50 and colour.green() > 70)


@pytest.mark.parametrize("face_to_face", [False, True])
@pytest.mark.parametrize("size", [(910, 480), (1024, 600), (1366, 700), (1366, 768), (1920, 1080)])
def test_a_token_is_30_percent_of_the_windows_height_and_its_digits_15(sit_down, size, face_to_face):
    rules = {"buttons": [{"label": "Radio", "points": 1}]}
    teams = {"a": crowd(8), "b": {"starting_points": 77}}
    players = sit_down(
        7, size=size, rules=rules, wounds=True, settings={"face_to_face": face_to_face}, **teams
    )
    assert token_height(players["a.token.1"]) >= size[1] * 0.3
    assert digit_height(players["a.token.1"]) >= size[1] * 0.15


@pytest.mark.parametrize("size", [(910, 480), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("points", [11, 77])
def test_a_sums_digits_are_readable_but_smaller_than_the_tokens(sit_down, size, points):
    players = sit_down(points, size=size)
    assert size[1] * 0.07 <= digit_height(players["a.total"]) < digit_height(players["a.token.2"])


@pytest.mark.parametrize("points", [11, 23, 999])
def test_the_display_shows_a_large_total_as_tall_as_a_small_one(sit_down, points):
    players = sit_down(points, b={"starting_points": 2})
    players.click("display")
    assert digit_height(players["a.total"]) >= digit_height(players["b.token.1"])


def test_the_display_leads_with_the_survivors_where_they_decide(sit_down):
    players = sit_down(0, rules=REVISED, mode="deathmatch", b={"starting_points": 2})
    players.click("b.1.eliminate b.2.eliminate b.3.eliminate b.4.eliminate display")
    assert [players.name(f"{side}.standing") for side in "ab"] == [
        "5, Still standing, Union",
        "1, Still standing, Reich",
    ]
    assert digit_height(players["a.standing"]) > digit_height(players["b.token.1"]) * 1.5


@pytest.mark.parametrize("prefix", ["", "display."])
def test_the_displays_token_is_70_percent(sit_down, prefix):
    players = sit_down(7, a={"player": "Anna"})
    if prefix:
        players.menu("display-window")
        players["display-window"].resize(1366, 768)
    else:
        players.click("display")
    assert token_height(players[f"{prefix}a.token.1"]) >= 768 * 0.7


@in_pairs(
    size=[(910, 480), (1366, 768)],
    view=["", "display", "log"],
    language=LANGUAGES,
    count=[0, 8],
    face_to_face=[False, True],
)
def test_the_finish_fits(sit_down, size, view, language, count, face_to_face):
    use_language(language)
    players = sit_down(
        999, size=size, a=crowd(count) if count else {}, settings={"face_to_face": face_to_face}
    )
    players.click(f"b.minus {view}")
    players.tracker.handle(EndMatch(Side.A))
    check(players, size)
    assert players["result"].height() > size[1] / 8
    assert players["a.figure"].size() == players["b.figure"].size()
    assert all(map(players.find, ("finish.share", "a.total", "b.total")))


@pytest.mark.parametrize("size", [(910, 480), (1024, 600), (1366, 768)])
def test_the_score_is_at_least_as_large_as_the_token(sit_down, size):
    players = sit_down(3, size=size, rules=REVISED, mode="domination")
    assert digit_height(players["a.score"]) > digit_height(players["a.token.1"])
    assert token_height(players["a.score"]) >= token_height(players["a.token.1"]) > size[1] / 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_reminder_keeps_its_price_and_a_readable_size(sit_down, language):
    use_language(language)
    players = sit_down(size=(1024, 600))
    players.click("a.1.counter")
    _title, reminder = players["a.message"].paragraphs()
    assert (players.message("a").amount, "…" in reminder.text) == ("−1", False)
    assert reminder.pixels >= 11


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
    grounds = (theme.window, theme.card, theme.row, theme.winner_fill)
    inks = (
        theme.text,
        theme.quiet,
        theme.dim,
        theme.gold,
        theme.good,
        theme.warning,
        *map(theme.ink_of, Colour),
    )
    pairs = {(ink, ground) for ink in inks for ground in grounds}
    pairs |= {
        (ink, theme.glow_of(each))
        for each in Colour
        for ink in (theme.text, theme.quiet, theme.gold, theme.ink_of(each))
    }
    pairs |= {(ink, theme.good_fill) for ink in (theme.text, theme.quiet, theme.good)}
    pairs |= {(ink, theme.warning_fill) for ink in (theme.text, theme.quiet, theme.warning)}
    pairs |= {(token_art.IVORY, enamel) for shades in SHADES.values() for enamel in shades.enamel}
    for tone in Tone:
        for hovered in (False, True):
            fill, _edge, *face_inks = colours(theme, tone, hovered)
            pairs |= {(ink, ground) for ink in face_inks for ground in ([fill] if fill else grounds)}
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_sides_differ_in_shape_and_6_and_9_are_underlined(qapp):
    def picture(side, face):
        image = QImage(200, 200, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            token_art.draw_token(painter, 200, side, Colour.BLUE, face)
        return image

    corner = QPoint(137, 5)
    assert [picture(side, 1).pixelColor(corner).alpha() > 200 for side in Side] == [False, True]
    underlined = [
        face for face in range(1, 11) if picture(Side.A, face).pixelColor(100, 147).name() == token_art.IVORY
    ]
    assert underlined == [6, 9]


SHARPNESS = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from vptracker.model import Tracker
from vptracker.requests import Resume
from vptracker.storage.folders import Folders
from vptracker.ui.window import Window
from vptracker.rules.vocabulary import Side
from vptracker.ui.score.token_art import draw_token
from vptracker.ui.score.score_area import Token
from PySide6.QtGui import QImage, QPainter

application, tracker = QApplication(), Tracker(Folders.locate(Path(sys.argv[1])))
tracker.handle(Resume())
window = Window(tracker)
token = window.findChild(Token)
painted = token.grab().toImage()
art = QImage(painted.size(), QImage.Format.Format_ARGB32_Premultiplied)
art.setDevicePixelRatio(painted.devicePixelRatio())
with QPainter(art) as painter:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_token(painter, token.width(), Side.A, token.parent().styling.colours.a, 2)
line = [(x, art.height() // 2) for x in range(art.width() // 20, art.width() * 19 // 20)]
worst = max(abs(art.pixelColor(*at).red() - painted.pixelColor(*at).red()) for at in line)
print(art.devicePixelRatio(), worst)
"""


@pytest.mark.parametrize("scale", [1.25, 1.5, 2.0])
def test_token_art_matches_the_pixel_ratio(tmp_path, scale):
    env = os.environ | {"QT_SCALE_FACTOR": str(scale)}
    result = subprocess.run(
        [sys.executable, "-c", SHARPNESS, tmp_path], env=env, capture_output=True, text=True, check=True
    )
    ratio, difference = result.stdout.split()
    assert (float(ratio), int(difference) <= 2) == (scale, True)


@in_pairs(points=[0, 3, 11], size=[(910, 480), (1366, 768)], language=LANGUAGES, face_to_face=[False, True])
def test_a_score_fits_beside_the_tokens(sit_down, points, size, language, face_to_face):
    use_language(language)
    players = sit_down(
        points, size=size, rules=REVISED, mode="domination", settings={"face_to_face": face_to_face}
    )
    for moves in ("a.score.plus", "display", "display", "the end"):
        players.tracker.handle(EndMatch(Side.A)).was_played if moves == "the end" else players.click(moves)
        check(players, size)
        assert moves == "the end" or digit_height(players["a.score"]) >= size[1] * 0.09


@in_pairs(size=[(910, 480), (1366, 768)], is_revised=[False, True], language=LANGUAGES)
def test_no_heading_of_ours_is_cut(sit_down, size, is_revised, language):
    rules = REVISED if is_revised else None
    use_language(language)
    strip = sit_down(size=size, rules=rules, wounds=True, activations=True).window.findChild(ColumnHeadings)
    shown = [strip.fitted(column.heading, width)[0] for column, (_left, width) in strip.headings]
    assert shown == [column.heading for column, _place in strip.headings]
