"""What stands over a side's tokens: its name, its objectives and bonus, and the result."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter

from vptracker.text.icons import Icon
from vptracker.ui.score.token_art import BRASS, ENAMEL
from vptracker.ui.style.icons import centred_square, draw_icon
from vptracker.ui.style.painting import CENTRE, LEFT, RIGHT, draw_box, draw_text
from vptracker.ui.style.styling import SMALLEST_TEXT
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import PaintedLabel
from vptracker.ui.widgets.panel import Panel, take_top
from vptracker.views.score import Hints, ScoreView, SideResult, Stars

_MOST_STARS = 4


class SideName(PaintedButton):
    """The player's name over the side's. A click on it edits them."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._score: ScoreView | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has "Edit match".

    def set_score(self, score: ScoreView) -> None:
        old, self._score = self._score, score
        if old is None or (old.heading, old.verdict) != (score.heading, score.verdict):
            self.set_control(score.heading)
            self.update()

    def paint(self, painter: QPainter) -> None:
        if (score := self._score) is None:
            return
        styling, theme, area = self.styling, self.styling.theme, self.rect()
        align = CENTRE if score.verdict else LEFT
        title = take_top(area, self.height() * 5 // 8 if score.subtitle or align == LEFT else self.height())
        largest = title.height() * 3 // 4
        right = self._draw_line(painter, title, score.title, largest, theme.sides[score.side], align, True)
        if score.subtitle:
            self._draw_line(painter, area, score.subtitle, area.height() * 7 // 10, theme.quiet, align, False)
        pencil = styling.text_px(15)
        if score.heading.tip and not score.verdict and (self.hovered or not score.subtitle):
            box = QRectF(right + pencil * 0.6, title.y(), pencil, title.height())
            if box.right() < self.width():
                draw_icon(painter, centred_square(box, pencil), Icon.ADJUST, theme.dim)

    def _draw_line(
        self, painter: QPainter, rect: QRect, text: str, largest: int, ink: str, align: int, bold: bool
    ) -> int:
        """Returns its width."""
        styling = self.styling
        size = styling.size_to_fit(text, rect.width(), largest, max(SMALLEST_TEXT, largest * 2 // 3), bold)
        text = styling.elided(text, rect.width(), size, bold)
        draw_text(painter, rect, text, styling.font(size, bold), ink, align)
        return styling.text_width(text, size, bold)


class HintLines(PaintedLabel):
    """Objectives done, a bought half and the nearest kill bonus."""

    def __init__(self, panel: Panel, text_size: int) -> None:
        super().__init__(panel)
        self._text_size = text_size
        self._hints = Hints(None, (), "")

    def set_hints(self, hints: Hints) -> None:
        if hints != self._hints:
            self._hints = hints
            self.setAccessibleName(hints.spoken)
            self.update()

    def sizeHint(self) -> QSize:
        stars, lines, _spoken = self._hints
        size = self.styling.text_px(self._text_size)
        widths = [self.styling.text_width(line, size) for line in lines]
        if stars:
            widths.append(self.styling.text_width(stars.label, size) + self._stars_width(stars))
        return QSize(max(widths, default=0) + 2, len(widths) * self._pitch)

    def paint(self, painter: QPainter) -> None:
        stars, lines, _spoken = self._hints
        area = self.rect()
        if stars:
            line = take_top(area, self._pitch)
            self._draw_stars(painter, line, stars)
            self._draw_line(painter, line.adjusted(0, 0, -self._stars_width(stars), 0), stars.label)
        for text in lines:
            self._draw_line(painter, take_top(area, self._pitch), text)

    @property
    def _pitch(self) -> int:
        return self.styling.text_px(self._text_size * 1.45)

    def _stars_width(self, stars: Stars) -> int:
        return _star_count(stars) * self._pitch + self.styling.px(5)

    def _draw_line(self, painter: QPainter, rect: QRect, text: str) -> None:
        styling = self.styling
        size = styling.size_to_fit(text, rect.width(), styling.text_px(self._text_size), SMALLEST_TEXT)
        text = styling.elided(text, rect.width(), size)
        draw_text(painter, rect, text, styling.font(size), styling.theme.quiet, RIGHT)

    def _draw_stars(self, painter: QPainter, line: QRect, stars: Stars) -> None:
        theme, count, pitch = self.styling.theme, _star_count(stars), self._pitch
        for index in range(count):
            box = centred_square(
                QRectF(line.width() - (count - index) * pitch, 0, pitch, pitch), pitch * 0.85
            )
            done = index < stars.done
            draw_icon(painter, box, Icon.PRIMARY, theme.gold if done else theme.quiet, filled=done)
            if stars.half and index == stars.done:
                painter.save()
                painter.setClipRect(box.adjusted(0, 0, -box.width() / 2, 0))
                draw_icon(painter, box, Icon.PRIMARY, theme.gold, filled=True)
                painter.restore()


def _star_count(stars: Stars) -> int:
    return min(_MOST_STARS, max(stars.wanted, stars.done + stars.half))


class Plaque(PaintedLabel):
    """The result, under the player's name."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._has_won = False

    def set_score(self, score: ScoreView) -> None:
        self._has_won = score.outcome is SideResult.WON
        self.setAccessibleIdentifier(f"{score.prefix}.result")
        self.setAccessibleName(score.verdict)
        self.setVisible(bool(score.verdict))
        self.update()

    def paint(self, painter: QPainter) -> None:
        styling, height, word = self.styling, self.height(), self.accessibleName().upper()
        ink, room = styling.theme.text, self.width() - height
        if self._has_won:
            ink, room = ENAMEL.b[1], self.width() - 2 * height
            brass = QLinearGradient(0, 0, 0, height * 1.7)
            for stop, colour in BRASS:
                brass.setColorAt(stop, QColor(colour))
            painter.setPen(QColor(BRASS[2][1]))
            painter.setBrush(brass)
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), height / 6, height / 6
            )
            for left in (0, self.width() - height):
                star = centred_square(QRectF(left, 0, height, height), height / 2)
                draw_icon(painter, star, Icon.PRIMARY, ink, filled=True)
        else:
            draw_box(painter, self.rect(), height / 6, styling.theme.row, styling.theme.quiet, 2)
        font = QFont(
            styling.font(styling.size_to_fit(word, room, height * 2 // 3, SMALLEST_TEXT, True), True)
        )
        draw_text(painter, self.rect(), word, font, ink, CENTRE)
