"""What stands over a side's tokens: its name, its objectives and its bonus."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter

from vptracker.text.icons import Icon
from vptracker.ui.style.icons import centred_square, draw_icon
from vptracker.ui.style.painting import RIGHT, draw_text
from vptracker.ui.style.styling import SMALLEST_TEXT
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import PaintedLabel
from vptracker.ui.widgets.panel import Panel, take_top
from vptracker.views.score import Hints, ScoreView, Stars

_MOST_STARS = 4


class SideName(PaintedButton):
    """The player's name and the side's, beside it or beneath it. A click on it edits them."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._score: ScoreView | None = None
        self.is_one_line = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has "Edit match".

    def set_score(self, score: ScoreView) -> None:
        old, self._score = self._score, score
        if old is None or (old.heading, old.side) != (score.heading, score.side):
            self.set_control(score.heading)
            self.update()

    def paint(self, painter: QPainter) -> None:
        if (score := self._score) is None:
            return
        styling, theme, area = self.styling, self.styling.theme, self.rect()
        title = QRect(area) if self.is_one_line else take_top(area, self.height() * 5 // 8)
        largest = title.height() * 3 // 4
        right = self._draw_line(painter, title, score.title, largest, styling.ink_of(score.side), True)
        if score.subtitle and self.is_one_line:
            beside = area.adjusted(right + styling.px(9), largest // 4, 0, 0)
            right = beside.x() + self._draw_line(
                painter, beside, score.subtitle, largest * 5 // 8, theme.quiet
            )
        elif score.subtitle:
            self._draw_line(painter, area, score.subtitle, area.height() * 7 // 10, theme.quiet)
        pencil = styling.text_px(15)
        if score.heading.tip and (self.hovered or not score.subtitle):
            box = QRectF(right + pencil * 0.6, title.y(), pencil, title.height())
            if box.right() < self.width():
                draw_icon(painter, centred_square(box, pencil), Icon.PENCIL, theme.dim)

    def _draw_line(
        self, painter: QPainter, rect: QRect, text: str, largest: int, ink: str, bold: bool = False
    ) -> int:
        """Returns its width."""
        styling = self.styling
        size = styling.size_to_fit(text, rect.width(), largest, max(SMALLEST_TEXT, largest * 2 // 3), bold)
        text = styling.elided(text, rect.width(), size, bold)
        draw_text(painter, rect, text, styling.font(size, bold), ink)
        return styling.text_width(text, size, bold)


class HintLines(PaintedLabel):
    """Objectives done, a bought half and the nearest kill bonus."""

    def __init__(self, panel: Panel, text_size: int) -> None:
        super().__init__(panel)
        self._text_size, self._is_flowing = text_size, False
        self._hints = Hints(None, (), "")

    def set_hints(self, hints: Hints) -> None:
        if hints != self._hints:
            self._hints = hints
            self.setAccessibleName(hints.spoken)
            self.update()

    def size_within(self, width: int, is_flowing: bool) -> QSize:
        """Flowing, the hints share lines as far as they fit. Otherwise each has its own."""
        if is_flowing != self._is_flowing:
            self._is_flowing = is_flowing
            self.update()
        rows = self._rows(width)
        widest = max((self._row_width(row, place) for place, row in enumerate(rows)), default=0)
        return QSize(min(width, widest + 2), len(rows) * self._pitch)

    def _rows(self, width: int) -> list[str]:
        """Any stars end the first."""
        stars, lines, _spoken = self._hints
        rows = [stars.label] if stars else []
        for line in lines:
            is_before_stars = stars and len(rows) == 1
            joined = " · ".join([line, *rows[-1:]] if is_before_stars else [*rows[-1:], line])
            if rows and self._is_flowing and self._row_width(joined, len(rows) - 1) < width:
                rows[-1] = joined
            else:
                rows.append(line)
        return rows

    def _row_width(self, row: str, place: int) -> int:
        stars = self._stars_width(self._hints.stars) if self._hints.stars and place == 0 else 0
        return self.styling.text_width(row, self.styling.text_px(self._text_size)) + stars

    def paint(self, painter: QPainter) -> None:
        area, stars = self.rect(), self._hints.stars
        for place, row in enumerate(self._rows(self.width())):
            line = take_top(area, self._pitch)
            if stars and place == 0:
                self._draw_stars(painter, line, stars)
                line.adjust(0, 0, -self._stars_width(stars), 0)
            self._draw_line(painter, line, row)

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
