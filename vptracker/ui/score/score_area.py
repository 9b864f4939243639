"""A side's heading and tokens, laid out so that the tokens are as large as they can be."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter

from vptracker.ui.score.heading import HintLines, Plaque, SideName
from vptracker.ui.score.score_plate import ScorePlate
from vptracker.ui.score.tokens import (
    EQUALS_SHARE,
    FloatingChange,
    Grip,
    Token,
    Total,
    caption_font,
    draw_caption,
    is_one_token,
)
from vptracker.ui.style.painting import numeral
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import PaintedPanel, Panel, take_bottom, take_top
from vptracker.views.score import ScoreView

_SUM_SHARE = 0.3
"""The height of a sum, as a share of a token's. A token's own digits are taller."""


class ScoreArea(PaintedPanel):
    """A `large` one is for the display, where the token has the whole width under the heading."""

    arranged = Signal()

    def __init__(self, parent: Panel, large: bool = False) -> None:
        super().__init__(parent)
        self.score: ScoreView | None = None
        self.grip = Grip(self)
        self.reserved_width = 0
        """Kept free on the right, under the heading."""
        self.reserved = QRect()
        self._large, self._caption_size = large, 19 if large else 13
        self._caption = QRect()
        self.name = SideName(self)
        self.name.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, large)
        self._hints = HintLines(self, 17 if large else 13)
        self._opponent = LineLabel(self, "", 15, bold=True)
        self._plaque = Plaque(self)
        self._tokens: list[Token] = []
        self._total = Total(self, self.grip, self._caption_size)
        self._floating = FloatingChange(self)
        self._plate: ScorePlate | None = None  # It is made when rules first keep a score.
        self.correction_places = (QRect(), QRect())
        """For the score's minus and plus."""

    def _set_plate(self, score: ScoreView) -> None:
        if score.plate or self._plate:
            self._plate = self._plate or ScorePlate(self, self._caption_size)
            self._plate.set_view(score.plate)
            self._plate.setAccessibleIdentifier(f"{score.prefix}.score")

    def set_score(self, score: ScoreView, animated: bool = False) -> None:
        self._opponent.set_text(score.opponent, self.styling.theme.sides[score.side.enemy])
        old, self.score = self.score, score
        if score == old:
            return
        animated = animated and self.styling.animated and self.isVisible()
        hints_size = self._hints.sizeHint()
        self._show_heading(score)
        while len(self._tokens) < len(score.stacks):
            self._tokens.append(Token(self, self.grip))
        for index, token in enumerate(self._tokens):
            token.set_score(score, index, animated)
        self._total.set_score(score)
        self._set_plate(score)
        if old is None or _shape(old) != _shape(score) or hints_size != self._hints.sizeHint():
            self.rearrange()
            self.update()
        if animated and old and old.points != score.points:
            self._floating.start(score.points - old.points)

    def arrange(self) -> None:
        if (score := self.score) is None:
            return
        area = self.rect()
        self._caption = self._take_caption(area, score)
        if score.verdict:
            self._arrange_result(area)
        else:
            self._arrange_heading(area, score)
        if _is_combination(score):
            corner = self._arrange_combination(area, score)
        else:
            corner = _centred(area, QSize(1, 1) * min(area.width(), area.height()))
            self.put(self._tokens[0] if score.stacks else self._total, corner)
            if score.stacks:
                self.put(self._total, self._caption)
        size = self.styling.px(88)
        self.put(
            self._floating,
            QRect(min(corner.right() - size // 2, self.width() - size), corner.y(), size, size),
        )
        if not self._large:
            for source in (*self._tokens, self._total):
                source.setCursor(Qt.CursorShape.OpenHandCursor)
        self.arranged.emit()

    def paint(self, painter: QPainter) -> None:
        if self.score and not is_one_token(self.score):
            draw_caption(painter, self.styling, self._caption, self.score.caption, self._caption_size)

    def _show_heading(self, score: ScoreView) -> None:
        self.name.set_score(score)
        self._plaque.set_score(score)
        self._hints.set_hints(score.hints)
        self._hints.setAccessibleIdentifier(f"{score.prefix}.hint")
        self._hints.setVisible(not score.verdict)
        self._opponent.setAccessibleIdentifier(f"{score.prefix}.opponent")
        self._opponent.setVisible(bool(score.opponent) and not score.verdict)

    def _take_caption(self, area: QRect, score: ScoreView) -> QRect:
        metrics = QFontMetrics(caption_font(self.styling, self._caption_size))
        size = QSize(
            min(metrics.horizontalAdvance(score.caption.upper()) + 6, area.width() - 2 * self.reserved_width),
            metrics.height() + self.styling.px(3),
        )
        has_plate = self._plate and self._plate.view
        if score.opponent and len(score.stacks) <= 1 and not (score.verdict or has_plate):
            # Face to face a half is low, so the caption goes in a corner and the token has all the height.
            # A score stands in that corner, though, and the caption would seem to name it.
            return QRect(
                0, area.height() - size.height(), min(size.width(), self._corner_width(area)), size.height()
            )
        return _centred(take_bottom(area, size.height()), size)

    def _corner_width(self, area: QRect) -> int:
        """The room on each side of a single token."""
        return max(
            min(self.styling.text_px(150), self.width() // 3),
            (area.width() - area.height()) // 2 - self.styling.px(2),
        )

    def _arrange_heading(self, area: QRect, score: ScoreView) -> None:
        """A single token stands between the name and the hints. Anything wider goes beneath them."""
        styling, hints = self.styling, self._hints.sizeHint()
        between = not (_is_combination(score) or self._large)
        corner = self._corner_width(area)
        hints.setWidth(min(hints.width(), corner if between else area.width() // 2))
        name_width = corner if between else area.width() - hints.width() - styling.px(12)
        name = QRect(0, 0, name_width, max(styling.finger, styling.text_px(66 if self._large else 50)))
        self.put(self.name, name)
        self.put(
            self._hints, QRect(area.width() - hints.width(), styling.px(4), hints.width(), hints.height())
        )
        bottom = name.height()
        if score.opponent:
            line = self._opponent.sizeHint()
            self.put(
                self._opponent, QRect(0, bottom + styling.px(4), min(name_width, line.width()), line.height())
            )
            bottom += line.height() + styling.px(4)
        under_hints = hints.height() + styling.px(8)
        width = min(self.reserved_width, corner)
        self.reserved = QRect(self.width() - width, under_hints, width, self.height() - under_hints)
        if between:
            floor = min(area.bottom() + 1, self._caption.top())
            self._place_plate(QRect(0, bottom, corner - styling.px(10), floor - bottom))
            area.adjust(corner, 0, -corner, 0)
        else:
            area.adjust(0, max(bottom, under_hints), -width - styling.px(8) if width else 0, 0)
            self._take_plate(area, self.width() * (34 if self._large else 24) // 100)

    def _take_plate(self, area: QRect, width: int) -> None:
        """Put any score at the left of the area, which shrinks."""
        if self._plate and self._plate.view:
            self._place_plate(QRect(area.x(), area.y(), width, area.height()))
            area.setLeft(area.x() + width + self.styling.px(10))

    def _place_plate(self, room: QRect) -> None:
        if not (self._plate and self._plate.view):
            return
        finger, gap = self.styling.finger, self.styling.px(4)
        has_buttons = bool(self._plate.view.corrections) and not self._large
        tallest = room.width() * (9 if has_buttons else 13) // 10 + (finger + gap) * has_buttons
        box = _centred(room, QSize(room.width(), min(room.height() - gap, tallest)))
        if has_buttons and box.height() < 3 * finger:  # Face to face there is room for them only at its side.
            half = (box.height() - gap) // 2
            plus = QRect(box.right() + 1 - finger, box.y(), finger, half)
            self.correction_places = plus.translated(0, box.height() - half), plus
            box.setRight(plus.left() - gap - 1)
        elif has_buttons:
            strip = take_bottom(box, finger, gap)
            minus = QRect(strip.x(), strip.y(), (strip.width() - gap) // 2, finger)
            self.correction_places = minus, minus.translated(strip.width() - minus.width(), 0)
        self.put(self._plate, box)

    def _arrange_result(self, area: QRect) -> None:
        height, gap = area.height(), self.styling.px(6)
        self.reserved = QRect()
        self.put(self.name, take_top(area, max(self.styling.finger, height * 27 // 100), gap))
        self.put(self._plaque, take_top(area, height * 27 // 100, gap).adjusted(2 * gap, 0, -2 * gap, 0))
        area.adjust(2 * gap, 0, -2 * gap, 0)
        left = area.x()
        self._take_plate(area, area.width() // 3)
        area.setRight(area.right() - (area.x() - left))  # The token stays over its caption.

    def _arrange_combination(self, area: QRect, score: ScoreView) -> QRect:
        """The sum stands beside the tokens or, on the display, beneath them. Returns its place."""
        count, gap = len(score.stacks), self.styling.px(8)
        is_beneath = self._large and not score.verdict
        # Both are in tokens' diameters.
        sum_width = _SUM_SHARE * (numeral("8" * len(str(score.points))).boundingRect().width() + EQUALS_SHARE)
        beside, beneath = (0, _SUM_SHARE * 1.4) if is_beneath else (sum_width, 0)

        def diameter_in(rows: int) -> int:
            return int(
                min(area.height() / (rows + beneath), (area.width() - gap) / (-(-count // rows) + beside))
            )

        rows = 2 if diameter_in(2) > 1.1 * diameter_in(1) else 1
        diameter, columns = max(1, diameter_in(rows)), -(-count // rows)
        block = _centred(
            area, QSize(round((columns + beside) * diameter) + gap, round((rows + beneath) * diameter))
        )
        for index, token in enumerate(self._tokens[:count]):
            row, column = divmod(index, columns)
            left = (
                block.x()
                + (columns - min(columns, count - row * columns)) * diameter // 2
                + column * diameter
            )
            self.put(token, QRect(left, block.y() + row * diameter, diameter, diameter))
        rest = block.adjusted(
            0 if is_beneath else columns * diameter + gap, rows * diameter * is_beneath, 0, 0
        )
        total = _centred(rest, QSize(int(sum_width * diameter), round(_SUM_SHARE * diameter)))
        self.put(self._total, total)
        return total


def _is_combination(score: ScoreView) -> bool:
    return bool(score.stacks) and not is_one_token(score)


def _shape(score: ScoreView) -> tuple[object, ...]:
    """All that the layout, or the picture as a whole, depends on."""
    counts = len(score.stacks), is_one_token(score), len(str(score.points)) if len(score.stacks) > 1 else 0
    plate = score.plate and len(score.corrections)
    return *counts, plate, score.side, score.outcome, score.verdict, score.caption, len(score.opponent)


def _centred(area: QRect, size: QSize) -> QRect:
    left, top = (area.width() - size.width()) // 2, (area.height() - size.height()) // 2
    return QRect(area.x() + left, area.y() + top, size.width(), size.height())
