"""How a button looks: a Face is a value, so equal faces share one picture."""

from enum import IntEnum, auto
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from vptracker.ui.icons import Icon, draw_icon
from vptracker.ui.look import Look
from vptracker.ui.painting import CENTRE, draw_box, draw_text
from vptracker.ui.theme import Theme


class Tone(IntEnum):
    PLAIN = auto()
    QUIET = auto()
    DIM = auto()
    """It would be refused."""
    LIT = auto()
    """The chip may be dropped here."""
    AIMED = auto()
    """The chip is over it."""
    URGED = auto()
    OUTLINED = auto()
    CHOSEN = auto()


class Face(NamedTuple):
    label: str = ""
    icon: Icon | None = None
    figure: str = ""
    """A price or a worth, in gold."""
    tone: Tone = Tone.PLAIN
    health: tuple[int, int] | None = None
    """The rows left, and all the rows."""
    compact: bool = False
    """The label is small, and may hold a line break."""


class Colours(NamedTuple):
    fill: str | None
    edge: str
    ink: str
    figure: str


def colours(theme: Theme, tone: Tone, hovered: bool = False) -> Colours:
    fill = theme.hover if hovered else theme.button
    match tone:
        case Tone.QUIET:
            return Colours(fill if hovered else None, theme.edge, theme.quiet, theme.quiet)
        case Tone.DIM:
            return Colours(None, theme.edge, theme.dim, theme.dim)
        case Tone.LIT:
            return Colours(fill, theme.good, theme.text, theme.gold)
        case Tone.AIMED:
            return Colours(theme.aimed_fill, theme.good, theme.text, theme.gold)
        case Tone.URGED:
            return Colours(theme.warning, theme.text if hovered else theme.warning, theme.card, theme.card)
        case Tone.OUTLINED:
            return Colours(fill if hovered else None, theme.warning, theme.text, theme.gold)
        case Tone.CHOSEN:
            return Colours(theme.hover, theme.gold, theme.text, theme.gold)
    return Colours(fill, theme.edge, theme.text, theme.gold)


def natural_width(look: Look, face: Face) -> int:
    """The least width that shows the whole label."""
    if not face.label:
        return look.finger
    metrics = look.metrics(*_label_font(look, face))
    label = max(map(metrics.horizontalAdvance, face.label.split("\n")))
    if face.icon or face.health:
        return max(look.finger, label + look.px(8))
    return max(look.finger, label + _figure_width(look, face) + look.px(16 if face.compact else 22))


def draw_face(painter: QPainter, look: Look, rect: QRect, face: Face, hovered: bool, focused: bool) -> None:
    fill, edge, ink, gold = colours(look.theme, face.tone, hovered)
    width = {Tone.LIT: 1.5, Tone.AIMED: 3}.get(face.tone, 1)
    draw_box(painter, rect, look.px(8), fill, edge, width, dashed=face.tone is Tone.DIM)
    if focused:
        draw_box(painter, rect, look.px(8), None, look.theme.text, max(2, look.px(3)))
    if face.label and (face.icon or face.health):
        top = QRect(0, rect.height() // 2 - look.text_px(20), rect.width(), look.text_px(21))
        if face.health:
            _draw_health(painter, look, top, face.health)
        else:
            _draw_icon_and_figure(painter, look, top, face, ink, gold)
        caption = QRect(0, top.bottom() + 1, rect.width(), look.text_px(18))
        draw_text(painter, caption, face.label, look.font(*_label_font(look, face)), ink, CENTRE)
    elif face.icon:
        _draw_icon_and_figure(painter, look, rect, face, ink, gold)
    else:
        _draw_label_and_figure(painter, look, rect, face, ink, gold)


def _label_font(look: Look, face: Face) -> tuple[int, bool]:
    is_caption = bool(face.icon or face.health)
    return look.text_px(12 if is_caption else 13 if face.compact else 14), not (is_caption or face.compact)


def _figure_width(look: Look, face: Face) -> int:
    return (
        look.metrics(look.text_px(14), True).horizontalAdvance(face.figure) + look.px(7) if face.figure else 0
    )


def _draw_figure(painter: QPainter, look: Look, rect: QRect, left: int, face: Face, gold: str) -> None:
    box = QRect(left + look.px(7), rect.y(), rect.width(), rect.height())
    draw_text(painter, box, face.figure, look.font(look.text_px(14), True), gold)


def _draw_icon_and_figure(
    painter: QPainter, look: Look, rect: QRect, face: Face, ink: str, gold: str
) -> None:
    assert face.icon
    size = look.text_px(18 if face.label else 21)
    left = (rect.width() - size - _figure_width(look, face)) // 2
    draw_icon(painter, QRectF(left, rect.y() + (rect.height() - size) / 2, size, size), face.icon, ink)
    _draw_figure(painter, look, rect, left + size, face, gold)


def _draw_label_and_figure(
    painter: QPainter, look: Look, rect: QRect, face: Face, ink: str, gold: str
) -> None:
    metrics, figure = look.metrics(*_label_font(look, face)), _figure_width(look, face)
    room = rect.width() - figure - look.px(10)
    # Only a scenario's own labels are ever too long: the layouts make room for ours.
    lines = [metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in face.label.split("\n")]
    width = max(map(metrics.horizontalAdvance, lines))
    left = (rect.width() - width - figure) // 2
    box = QRect(left - 2, 0, width + 4, rect.height())
    draw_text(painter, box, "\n".join(lines), look.font(*_label_font(look, face)), ink, CENTRE)
    _draw_figure(painter, look, rect, left + width, face, gold)


def _draw_health(painter: QPainter, look: Look, rect: QRect, health: tuple[int, int]) -> None:
    left, rows = health
    pitch = (rect.width() - 2 * look.px(6) + 2) // rows
    start = (rect.width() - pitch * rows + 2) // 2
    colour = look.theme.good if left == rows else look.theme.warning
    for row in range(rows):
        bar = QRect(start + row * pitch, rect.y() + look.px(5), max(1, pitch - 2), rect.height() - look.px(8))
        draw_box(painter, bar, 1.5, colour if row < left else None, None if row < left else look.theme.dim)
