"""A side's card, and its heading: the name, and what it has achieved."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from vptracker.rules.vocabulary import Side
from vptracker.text.looks import SHADES, Colour, Icon
from vptracker.ui.style.painting import (
    RIGHT,
    centred_square,
    draw_box,
    draw_glow,
    draw_icon,
    draw_text,
    fill_all,
)
from vptracker.ui.style.styling import SMALLEST_TEXT, Styling
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import LineLabel, PaintedLabel
from vptracker.ui.widgets.panel import (
    PaintedPanel,
    Panel,
    centred,
    take_left,
    take_right,
    take_top,
    upright_painter,
)
from vptracker.views.score import Hints, ScoreView, Stars

_MOST_STARS = 4


def draw_side_card(painter: QPainter, styling: Styling, rect: QRect, colour: Colour) -> None:
    draw_box(painter, QRect(0, 0, rect.width(), styling.px(40)), styling.px(14), SHADES[colour].enamel[0])
    draw_box(painter, rect.adjusted(0, styling.px(3), 0, 0), styling.px(14), styling.theme.card)


class Card(Panel):
    """It has the faction's colour along its top, and as a glow behind the tokens."""

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.side = Side.A
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Nothing beneath need be painted.

    def set_side(self, side: Side) -> None:
        if side is not self.side:
            self.side = side
            self.update()

    def glow_area(self) -> QRect:
        """Where the tokens are, as the side's player sees the card."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        styling, theme, rim = self.styling, self.styling.theme, self.styling.px(6)
        colour = styling.colours[self.side]
        with upright_painter(self, self.turned) as painter:
            if self.rect().adjusted(rim, rim, -rim, -rim).contains(event.rect()):  # As in a drag's frames.
                fill_all(painter, self.rect(), theme.card)
            else:
                fill_all(painter, self.rect(), theme.window)
                draw_side_card(painter, styling, self.rect(), colour)
            draw_glow(painter, self.glow_area(), theme.glow_of(colour))


class Heading(PaintedPanel):
    """A `large` one is for the Display."""

    def __init__(self, parent: Panel, large: bool = False) -> None:
        super().__init__(parent)
        self.name = SideName(self, 36 if large else 25)
        self.name.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, large)
        self._opponent = LineLabel(self, "", 15, bold=True)
        self._text_size = 17 if large else 14
        self._hints = HintLines(self, self._text_size)
        self._shown: tuple[object, ...] = ()
        self._badge = QRect()

    def set_score(self, score: ScoreView) -> None:
        self.name.set_score(score)
        self._opponent.set_text(score.opponent, self.styling.ink_of(score.side.enemy))
        if (shown := (score.prefix, score.hints, score.opponent)) != self._shown:
            self._shown = shown
            self._hints.set_hints(score.hints)
            self._hints.setAccessibleIdentifier(f"{score.prefix}.hint")
            self._opponent.setAccessibleIdentifier(f"{score.prefix}.opponent")
            self._opponent.setVisible(bool(score.opponent))
            self.rearrange()
            self.update()

    def arrange(self) -> None:
        styling, area, gap, badge = self.styling, self.rect(), self.styling.px(10), self._hints.hints.badge
        size = styling.text_px(self._text_size)
        # Face to face the opponent's total takes the room of the badge's word.
        words = styling.text_width(badge, size, True) + size // 2 if self._opponent.isHidden() else 0
        widths = [(words + size * 2) * bool(badge), self._opponent.sizeHint().width() * (not words)]
        spare = area.width() - sum(widths) - 3 * gap - area.width() // 4
        self.put(self._hints, take_right(area, min(self._hints.wanted_width(), spare), gap))
        self._badge = centred(take_right(area, widths[0], gap * bool(badge)), widths[0], size * 2 - 2)
        self.put(self._opponent, take_right(area, widths[1], gap * (not words)))
        self.put(self.name, area)

    def paint(self, painter: QPainter) -> None:
        if badge := self._hints.hints.badge:
            styling, theme, box = self.styling, self.styling.theme, QRect(self._badge)
            size = styling.text_px(self._text_size)
            draw_box(painter, box, styling.px(7), theme.gold)
            draw_icon(
                painter, centred_square(QRectF(take_left(box, size * 2)), size * 1.2), Icon.DIE, theme.card
            )
            if box.width() > 0:
                draw_text(painter, box, badge, styling.font(size, True), theme.card)


class SideName(PaintedButton):
    """The player's name, and the side's beside it. A click on it edits them."""

    def __init__(self, panel: Panel, text_size: int) -> None:
        super().__init__(panel)
        self._score: ScoreView | None = None
        self._text_size = text_size
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has F2.

    def set_score(self, score: ScoreView) -> None:
        old, self._score = self._score, score
        if old is None or (old.heading, old.side) != (score.heading, score.side):
            self.set_control(score.heading)
            self.update()

    def paint(self, painter: QPainter) -> None:
        if (score := self._score) is None:
            return
        styling, theme, area = self.styling, self.styling.theme, self.rect()
        largest = styling.text_px(self._text_size)

        def draw(rect: QRect, text: str, size: int, ink: str, bold: bool = False) -> int:
            return styling.draw_fitted(
                painter, rect, text, ink, size, max(SMALLEST_TEXT, size * 2 // 3), bold
            )

        right = draw(area, score.title, largest, styling.ink_of(score.side), True)
        beside = area.adjusted(right + styling.px(9), largest // 4, 0, 0)
        if score.subtitle and beside.width() > largest:
            right = beside.x() + draw(beside, score.subtitle, largest * 5 // 8, theme.quiet)
        pencil = styling.text_px(15)
        if score.heading.tip and (self.hovered or not score.subtitle):
            box = QRectF(right + pencil * 0.6, 0, pencil, self.height())
            if box.right() < self.width():
                draw_icon(painter, centred_square(box, pencil), Icon.PENCIL, theme.dim)


class HintLines(PaintedLabel):
    """Objectives done, a bought half and the nearest kill bonus."""

    def __init__(self, panel: Panel, text_size: int) -> None:
        super().__init__(panel)
        self._text_size = text_size
        self.hints = Hints(None, (), "")

    def set_hints(self, hints: Hints) -> None:
        self.hints = hints
        self.setAccessibleName(hints.spoken)

    def wanted_width(self) -> int:
        size, stars = self.styling.text_px(self._text_size), self.hints.stars
        widths = [self.styling.text_width(row, size) for row in self._rows()] or [0]
        return max(widths[0] + (self._stars_width(stars) if stars else 0), widths[-1]) + 2

    def _rows(self) -> list[str]:
        """There are at most two, and any stars end the first."""
        stars, lines = self.hints.stars, self.hints.lines
        label = [stars.label] if stars else []
        above = (len(lines) + 1 - len(label)) // 2
        return [" · ".join(row) for row in ([*lines[:above], *label], lines[above:]) if row]

    def paint(self, painter: QPainter) -> None:
        styling, rows, stars = self.styling, self._rows(), self.hints.stars
        size = styling.text_px(self._text_size)
        pitch = min(self._pitch, self.height() // 2)
        area = centred(self.rect(), self.width(), pitch * len(rows))
        for place, row in enumerate(rows):
            line = take_top(area, pitch)
            if stars and place == 0:
                self._draw_stars(painter, take_right(line, self._stars_width(stars)), stars)
            styling.draw_fitted(painter, line, row, styling.theme.quiet, size, SMALLEST_TEXT, align=RIGHT)

    @property
    def _pitch(self) -> int:
        return self.styling.text_px(self._text_size * 1.45)

    def _stars_width(self, stars: Stars) -> int:
        return _star_count(stars) * self._pitch + self.styling.px(5)

    def _draw_stars(self, painter: QPainter, line: QRect, stars: Stars) -> None:
        theme, count, pitch = self.styling.theme, _star_count(stars), self._pitch
        for index in range(count):
            cell = QRectF(line.right() + 1 - (count - index) * pitch, line.y(), pitch, line.height())
            box = centred_square(cell, pitch * 0.85)
            done = index < stars.done
            draw_icon(painter, box, Icon.PRIMARY, theme.gold if done else theme.quiet, filled=done)
            if stars.half and index == stars.done:
                painter.save()
                painter.setClipRect(box.adjusted(0, 0, -box.width() / 2, 0))
                draw_icon(painter, box, Icon.PRIMARY, theme.gold, filled=True)
                painter.restore()


def _star_count(stars: Stars) -> int:
    return min(_MOST_STARS, max(stars.wanted, stars.done + stars.half))
