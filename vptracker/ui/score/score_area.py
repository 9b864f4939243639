"""A side's tokens, its total and its score. A drag may start from a token or from their sum."""

from itertools import product

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from vptracker.text import names
from vptracker.text.looks import SHADES
from vptracker.ui.score.token_art import BRASS, DIGIT_HEIGHT, IVORY, draw_cached_token, draw_socket
from vptracker.ui.style.painting import CENTRE, draw_box, draw_numeral, draw_text, falling_light, numeral
from vptracker.ui.style.styling import SMALLEST_TEXT, Styling
from vptracker.ui.widgets.labels import PaintedLabel
from vptracker.ui.widgets.panel import (
    PaintedPanel,
    Panel,
    Transition,
    centred,
    take_bottom,
    take_left,
    take_right,
    take_top,
    upright_painter,
)
from vptracker.views.controls import two_lines
from vptracker.views.score import ScorePlateView, ScoreView, Stack, token_name

EQUALS_SHARE = 0.36
"""The room for the equals sign, as a share of the sum's height."""
TOKEN_SHARE = 0.322
"""Of the window's height. Without its shadow, a token of this size has 30%."""
_SUM_SHARE = 0.38
"""The height of a sum, as a share of a token's. A token's own digits are taller."""
_TOKEN_BESIDE_PLATE = 0.82  # The score decides the match, so it is the larger.


class Grip(QObject):
    """Reports the pointer while it holds a token or the sum. Each signal carries its place on the screen."""

    grabbed = Signal(QPoint)
    pulled = Signal(QPoint)
    released = Signal(QPoint)
    pressed = Signal()
    """A screen reader has pressed a token."""

    def report(self, event: QMouseEvent) -> None:
        place = event.globalPosition().toPoint()
        if event.type() == QMouseEvent.Type.MouseMove:
            self.pulled.emit(place)
        elif event.button() == Qt.MouseButton.LeftButton:
            is_release = event.type() == QMouseEvent.Type.MouseButtonRelease
            (self.released if is_release else self.grabbed).emit(place)


class Token(QAbstractButton):
    def __init__(self, panel: Panel, grip: Grip) -> None:
        super().__init__(panel)
        self._panel, self._grip = panel, grip
        self._score: ScoreView | None = None
        self._stack: Stack | None = None
        self._before: Stack | None = None
        self._flip = Transition(self, 240)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard goes straight to the targets.
        # The style would have it repainted whenever the pointer leaves, which is at every drop.
        self.ensurePolished()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover, False)
        self.clicked.connect(grip.pressed)

    def set_score(self, score: ScoreView, index: int, animated: bool) -> None:
        stack = score.stacks[index] if index < len(score.stacks) else None
        self._score = score
        self.setAccessibleIdentifier(f"{score.prefix}.token.{index + 1}")
        self.setAccessibleName(token_name(stack) if stack else "")
        if stack == self._stack:
            return
        self._before, self._stack = self._stack, stack
        self.setVisible(stack is not None)
        if stack and animated:
            self._flip.restart()
        else:
            self._flip.stop()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # The old face narrows to an edge, and the new one widens from it.
        progress = self._flip.progress
        breadth = 2 * progress - 1 if self._before else progress
        stack = self._before if breadth < 0 else self._stack
        if stack is None or self._score is None:
            return
        with upright_painter(self, self._panel.turned) as painter:
            if progress < 1:
                painter.translate(self.width() * (1 - abs(breadth)) / 2, 0)
                painter.scale(abs(breadth), 1)
            draw_cached_token(painter, self._panel.styling, self.width(), self._score.side, *stack)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip.report(event)

    mouseMoveEvent = mouseReleaseEvent = mousePressEvent


class Total(PaintedLabel):
    """The sum beside a combination, or the empty socket. Under a single token it only names the points."""

    def __init__(self, panel: Panel, grip: Grip, caption_size: int, has_sign: bool) -> None:
        super().__init__(panel)
        self._grip, self._caption_size, self._has_sign = grip, caption_size, has_sign
        self._score: ScoreView | None = None

    def set_score(self, score: ScoreView) -> None:
        old, self._score = self._score, score
        self.setAccessibleIdentifier(f"{score.prefix}.total")
        self.setAccessibleName(score.total_name)
        if old is None or not len(old.stacks) == len(score.stacks) == 1:
            self.update()

    def paint(self, painter: QPainter) -> None:
        if (score := self._score) is None:
            return
        theme, height = self.styling.theme, self.height()
        if not score.stacks:
            draw_socket(painter, self.width(), score.side, theme.window, theme.dim)
        elif is_one_token(score):
            draw_caption(painter, self.styling, self.rect(), score.caption, self._caption_size)
        else:
            sign = height * EQUALS_SHARE * self._has_sign
            digits = QRectF(self.rect()).adjusted(0, 0.02 * height, 0, -0.02 * height)
            for top in (0.44, 0.53):
                painter.fillRect(
                    QRectF(sign * 0.1, height * top, sign * 0.6, height * 0.03), QColor(theme.quiet)
                )
            draw_numeral(painter, digits.adjusted(sign, 0, -1, 0), str(score.points), theme.text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip.report(event)

    mouseMoveEvent = mouseReleaseEvent = mousePressEvent


class FloatingChange(PaintedPanel):
    """The "+2" that drifts off the tokens."""

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self._amount = 0
        self._drift = Transition(self, on_frame=self._show_frame)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def start(self, amount: int) -> None:
        self._amount = amount
        self._drift.restart()

    def paint(self, painter: QPainter) -> None:
        theme, progress, height = self.styling.theme, self._drift.progress, self.height() // 2
        painter.setOpacity(1 - progress**4)
        badge = QRect(0, round(height * (1 - progress)), self.width(), height)
        draw_box(painter, badge, height / 2, theme.good if self._amount > 0 else theme.warning)
        digits = QRectF(badge).adjusted(height / 4, height / 4, -height / 4, -height / 4)
        draw_numeral(painter, digits, names.signed(self._amount), theme.card)

    def _show_frame(self) -> None:
        """It appears only now, because the frame that shows the new total has enough to do."""
        self.setVisible(self._drift.progress < 1)
        self.raise_()
        self.update()


def is_one_token(score: ScoreView) -> bool:
    return len(score.stacks) == 1 and score.stacks[0].height == 1


def caption_font(styling: Styling, size: int) -> QFont:
    font = QFont(styling.font(styling.text_px(size)))
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, styling.px(size / 5))
    return font


def caption_height(styling: Styling, size: int) -> int:
    return styling.metrics(styling.text_px(size)).height() + styling.px(3)


def draw_caption(painter: QPainter, styling: Styling, rect: QRect, text: str, size: int) -> None:
    font, words = caption_font(styling, size), text.upper()
    metrics = QFontMetrics(font)
    if metrics.horizontalAdvance(words) > rect.width() and rect.height() >= 2 * metrics.height():
        text, words = two_lines(text), two_lines(words)
    if metrics.size(0, words).width() > rect.width():  # Small letters take less room.
        pixels = styling.size_to_fit(text, rect.width(), styling.text_px(size), SMALLEST_TEXT)
        font, words = styling.font(pixels), styling.elided(text, rect.width(), pixels)
    draw_text(painter, rect, words, font, styling.theme.gold, CENTRE)


class ScorePlate(PaintedLabel):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.view: ScorePlateView | None = None
        self.hide()

    def set_view(self, view: ScorePlateView | None, prefix: str) -> None:
        self.setAccessibleIdentifier(f"{prefix}.{'score' if view and view.is_score else 'standing'}")
        if view != self.view:
            self.view = view
            self.setAccessibleName(view.spoken if view else "")
            self.setVisible(view is not None)
            self.update()

    def paint(self, painter: QPainter) -> None:
        if (view := self.view) is None:
            return
        styling, plate = self.styling, self.rect()
        enamel = falling_light(*SHADES[styling.colours[view.side]].enamel)
        draw_box(painter, plate, plate.width() / 12, enamel, BRASS, max(2, plate.width() / 50))
        margin = plate.width() // 14
        area = plate.adjusted(margin, margin, -margin, -margin)
        if view.target:
            line = take_bottom(area, max(SMALLEST_TEXT + 4, area.height() // 5)).translated(0, margin // 3)
            largest = line.height() * 4 // 5
            styling.draw_fitted(painter, line, view.target, IVORY, largest, SMALLEST_TEXT, align=CENTRE)
        # A higher score must not look the smaller, so more digits are narrowed and never made lower.
        height = min(area.height() * 0.88, plate.height() * 0.52)
        digits = QRectF(area.x(), area.y() + (area.height() - height) / 2, area.width(), height)
        draw_numeral(painter, digits, str(view.score), IVORY)


class ScoreArea(PaintedPanel):
    """A `large` one is for the Display, which has nothing to press."""

    arranged = Signal()

    def __init__(self, parent: Panel, large: bool = False) -> None:
        super().__init__(parent)
        self.score: ScoreView | None = None
        self.grip = Grip(self)
        self._large, self._caption_size = large, 19 if large else 13
        self._caption = self._plate_caption = QRect()
        self._tokens: list[Token] = []
        self._total = Total(self, self.grip, self._caption_size, has_sign=not large)
        self._floating = FloatingChange(self)
        self._plate = ScorePlate(self)
        self.correction_places: list[QRect] = []
        """For the total's minus and plus, and then the score's. No change of points moves them."""

    def set_score(self, score: ScoreView, animated: bool = False) -> None:
        old, self.score = self.score, score
        if score == old:
            return
        animated = animated and self.styling.animated and self.isVisible()
        while len(self._tokens) < len(score.stacks):
            self._tokens.append(Token(self, self.grip))
        for index, token in enumerate(self._tokens):
            token.set_score(score, index, animated)
        self._total.set_score(score)
        self._plate.set_view(score.plate, score.prefix)
        if old is None or _shape(old) != _shape(score):
            self.rearrange()
            self.update()
        if animated and old and old.points != score.points:
            self._floating.start(score.points - old.points)

    def arrange(self) -> None:
        if (score := self.score) is None:
            return
        area, self.correction_places = self.rect(), []
        token = self._arrange_plate(area, score) if score.plate else self._arrange_caption(area, score)
        if not score.stacks or is_one_token(score):
            self.put(self._tokens[0] if score.stacks else self._total, token)
            if score.stacks:
                self.put(self._total, self._caption)
        elif self._large:
            self._arrange_large_total(area, token.height(), score)
        else:
            self._arrange_combination(area, score)
        size = self.styling.px(88)
        left = min(token.right() - size // 2, self.width() - size)
        self.put(self._floating, QRect(left, token.y(), size, size))
        if not self._large:
            for source in (*self._tokens, self._total):
                source.setCursor(Qt.CursorShape.OpenHandCursor)
        self.arranged.emit()

    def paint(self, painter: QPainter) -> None:
        if self.score and not is_one_token(self.score):
            draw_caption(painter, self.styling, self._caption, self.score.caption, self._caption_size)
        if self.score and self.score.plate:
            caption = self.score.plate.caption
            draw_caption(painter, self.styling, self._plate_caption, caption, self._caption_size)

    @property
    def _button(self) -> int:
        return 0 if self._large else self.styling.finger

    @property
    def _row_height(self) -> int:
        return max(self._button, caption_height(self.styling, self._caption_size)) + self.styling.px(2)

    def _arrange_caption(self, area: QRect, score: ScoreView) -> QRect:
        """Returns the place of a single token. The area shrinks to what a combination may have."""
        styling, whole, wanted = self.styling, QRect(area), round(self.styling.size.height() * TOKEN_SHARE)
        row, line = take_bottom(area, self._row_height), caption_height(styling, self._caption_size)
        diameter = min(area.width(), area.height())
        between = min(whole.height() - line, whole.width() - 2 * (self._button + styling.px(6)))
        beside = min(whole.height(), whole.width() - 2 * self._button - styling.text_px(80))
        if self._large or diameter >= min(wanted, max(between, beside)):
            self._caption = self._flanked(row, score.caption)
            return centred(area, diameter, diameter)
        if between >= min(wanted, beside):  # In a low window the token comes down between the − and the +.
            self._caption = take_bottom(self._flanked(row, score.caption, between), line)
            return centred(whole.adjusted(0, 0, 0, -line), between, between)
        # Face to face it may be lower still, and then the caption goes in the corner.
        token = centred(take_right(whole, beside), beside, beside)
        self._caption = self._flanked(take_bottom(whole, self._row_height), score.caption)
        return token

    def _arrange_plate(self, area: QRect, score: ScoreView) -> QRect:
        """As `_arrange_caption`, with the score on the left."""
        assert score.plate is not None
        width = min(area.width() * (58 if self._large else 43) // 100, area.height())
        spare = max(0, area.height() - self._row_height - width * 13 // 10) // 2
        area.adjust(0, spare, 0, -spare)
        left = take_left(area, width, self.styling.px(14))
        self._caption = self._flanked(take_bottom(area, self._row_height), score.caption)
        self._plate_caption = self._flanked(take_bottom(left, self._row_height), score.plate.caption)
        height = left.height() - self.styling.px(4)
        self.put(self._plate, centred(left, min(width, height * 9 // 10), height))
        diameter = min(area.width(), round(height * _TOKEN_BESIDE_PLATE))
        return centred(area, diameter, diameter)

    def _flanked(self, row: QRect, caption: str, least: int = 0) -> QRect:
        """Returns the caption's place, and notes those of the − and the + beside it."""
        font = caption_font(self.styling, self._caption_size)
        words = QFontMetrics(font).horizontalAdvance(caption.upper())
        button, gap = self._button, self.styling.px(6)
        row = centred(row, min(row.width(), max(least, words + 6) + 2 * (button + gap)), row.height())
        for take in (take_left, take_right):
            self.correction_places.append(take_bottom(take(row, button, gap), button))
        return row

    def _arrange_large_total(self, area: QRect, diameter: int, score: ScoreView) -> None:
        """Across the room 23 must not look less than 2, so its digits are as tall as a single token's."""
        area, count = centred(area, area.width(), diameter), len(score.stacks)
        small = min(area.width() // count, diameter // 3)
        self._put_tokens(centred(take_bottom(area, small), small * count, small), small, count)
        self.put(self._total, centred(area, area.width(), diameter * (DIGIT_HEIGHT + 3) // 100))

    def _arrange_combination(self, area: QRect, score: ScoreView) -> None:
        """The sum goes beside or beneath one row or two. One line reads best, unless it is far smaller."""
        count, gap = len(score.stacks), self.styling.px(6)
        # These lengths are in tokens' diameters.
        sum_width = _SUM_SHARE * (numeral("8" * len(str(score.points))).boundingRect().width() + EQUALS_SHARE)

        def shape(rows: int, is_beside: bool) -> tuple[float, float]:
            return -(-count // rows) + sum_width * is_beside, rows + _SUM_SHARE * 1.15 * (not is_beside)

        def diameter_in(way: tuple[int, bool]) -> int:
            across, down = shape(*way)
            return max(1, int(min((area.width() - gap) / across, area.height() / down)))

        ways = product((1, 2), (True, False))
        way = rows, is_beside = max(
            ways, key=lambda way: diameter_in(way) * (1.15 if way == (1, True) else 1)
        )
        diameter, (across, down) = diameter_in(way), shape(*way)
        block = centred(area, int(across * diameter) + gap * is_beside, int(down * diameter))
        columns = -(-count // rows)
        tokens = take_left(block, columns * diameter, gap) if is_beside else take_top(block, rows * diameter)
        self._put_tokens(tokens, diameter, count)
        self.put(self._total, centred(block, int(sum_width * diameter), round(_SUM_SHARE * diameter)))

    def _put_tokens(self, block: QRect, diameter: int, count: int) -> None:
        columns = max(1, block.width() // max(1, diameter))
        for index, token in enumerate(self._tokens[:count]):
            row, column = divmod(index, columns)
            indent = (columns - min(columns, count - row * columns)) * diameter // 2
            left, top = block.x() + indent + column * diameter, block.y() + row * diameter
            self.put(token, QRect(left, top, diameter, diameter))


def _shape(score: ScoreView) -> tuple[object, ...]:
    """All that the layout, or the picture as a whole, depends on."""
    counts = len(score.stacks), is_one_token(score), len(str(score.points)) if len(score.stacks) > 1 else 0
    return *counts, score.plate and score.plate.caption, score.side, score.caption
