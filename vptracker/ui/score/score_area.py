"""A side's heading and tokens, laid out so that the tokens are as large as they can be."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter

from vptracker.ui.score.heading import HintLines, SideName
from vptracker.ui.score.score_plate import ScorePlate
from vptracker.ui.score.tokens import (
    EQUALS_SHARE,
    FloatingChange,
    Grip,
    Token,
    Total,
    caption_font,
    caption_height,
    draw_caption,
    is_one_token,
)
from vptracker.ui.style.painting import numeral
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import PaintedPanel, Panel, take_bottom
from vptracker.views.score import ScoreView

_SUM_SHARE = 0.3
"""The height of a sum, as a share of a token's. A token's own digits are taller."""


_PLATE_SHAPE = 0.9  # Its width, as a share of its height.
_TOKEN_BESIDE_PLATE = 0.9  # The score decides the match, so it is the larger.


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
        self._caption, self._hints_size = QRect(), QSize()
        self.name = SideName(self)
        self.name.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, large)
        self._hints = HintLines(self, 17 if large else 14)
        self._opponent = LineLabel(self, "", 15, bold=True)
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
        self._opponent.set_text(score.opponent, self.styling.ink_of(score.side.enemy))
        old, self.score = self.score, score
        if score == old:
            return
        animated = animated and self.styling.animated and self.isVisible()
        self._show_heading(score)
        while len(self._tokens) < len(score.stacks):
            self._tokens.append(Token(self, self.grip))
        for index, token in enumerate(self._tokens):
            token.set_score(score, index, animated)
        self._total.set_score(score)
        self._set_plate(score)
        if old is None or _shape(old) != _shape(score) or self._hints_size != self._size_of_hints(score):
            self.rearrange()
            self.update()
        if animated and old and old.points != score.points:
            self._floating.start(score.points - old.points)

    def arrange(self) -> None:
        if (score := self.score) is None:
            return
        area = self.rect()
        self._arrange_heading(area, score)
        if score.plate:
            self._arrange_plate(area, score)
        self._caption = self._take_caption(area, score)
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
        self._hints.set_hints(score.hints)
        self._hints.setAccessibleIdentifier(f"{score.prefix}.hint")
        self._opponent.setAccessibleIdentifier(f"{score.prefix}.opponent")
        self._opponent.setVisible(bool(score.opponent))

    def _take_caption(self, area: QRect, score: ScoreView) -> QRect:
        words = QFontMetrics(caption_font(self.styling, self._caption_size)).horizontalAdvance(
            score.caption.upper()
        )
        size = QSize(words + 6, caption_height(self.styling, self._caption_size))
        if not self._is_between(score):
            return _centred(
                take_bottom(area, size.height()), size.boundedTo(QSize(area.width(), size.height()))
            )
        if score.opponent:  # Face to face a half is low, so the caption goes in a corner.
            return QRect(
                0, self.height() - size.height(), min(size.width(), self._corner_width()), size.height()
            )
        size.setWidth(min(size.width(), self.width() - 2 * self.reserved_width))
        return _centred(take_bottom(area, size.height()), size)

    def _is_between(self, score: ScoreView) -> bool:
        """Whether a single token stands between the name and the hints. Anything wider goes beneath them."""
        return not (_is_combination(score) or score.plate or self._large)

    def _corner_width(self) -> int:
        """The room on each side of a single token."""
        diameter = self.height() - caption_height(self.styling, self._caption_size)
        return max(min(self.styling.text_px(150), self.width() // 3), (self.width() - diameter) // 2 - 2)

    def _size_of_hints(self, score: ScoreView) -> QSize:
        is_between = self._is_between(score)
        return self._hints.size_within(
            self._corner_width() if is_between else self.width() * 3 // 5, not is_between
        )

    def _arrange_heading(self, area: QRect, score: ScoreView) -> None:
        """The area shrinks to what is left for the tokens and the score."""
        styling, corner, is_between = self.styling, self._corner_width(), self._is_between(score)
        hints = self._hints_size = self._size_of_hints(score)
        self.name.is_one_line = not is_between
        if is_between:
            name = QSize(corner, max(styling.finger, styling.text_px(50)))
        else:
            name = QSize(
                area.width() - hints.width() - styling.px(12), styling.text_px(48 if self._large else 31)
            )
        self.put(self.name, QRect(QPoint(), name))
        top = styling.px(4) if is_between else max(0, (name.height() - hints.height()) // 2)
        self.put(self._hints, QRect(QPoint(area.width() - hints.width(), top), hints))
        bottom = name.height()
        if score.opponent:
            line = self._opponent.sizeHint().boundedTo(name)
            self.put(self._opponent, QRect(QPoint(0, bottom), line))
            bottom += line.height()
        under_hints = top + hints.height() + styling.px(4)
        width = min(self.reserved_width, corner)
        self.reserved = QRect(self.width() - width, under_hints, width, self.height() - under_hints)
        if is_between:
            # It keeps clear of the card's top, as far as that leaves it a third of the window's height.
            spare = (
                area.height()
                - caption_height(styling, self._caption_size)
                - styling.size.height() * 35 // 100
            )
            margin = min(styling.px(20), max(spare, 0 if score.opponent else styling.px(5)))
            area.adjust(corner, margin, -corner, 0)
        else:
            area.adjust(
                0, max(bottom + styling.px(2), under_hints), -width - styling.px(8) if width else 0, 0
            )

    def _arrange_plate(self, area: QRect, score: ScoreView) -> None:
        """The score stands on the left, between its − and +. The area shrinks to what the tokens may have."""
        assert self._plate is not None
        styling, caption = self.styling, caption_height(self.styling, self._caption_size)
        finger, gap = styling.finger, styling.px(6)
        button = 0 if self._large else finger + gap
        room = area.width() - 2 * button - 2 * gap
        width = min(
            round((area.height() - caption) * _PLATE_SHAPE),
            room * (40 if _is_combination(score) else 50) // 100,
        )
        height = min(area.height() - caption, round(width / _PLATE_SHAPE * 1.15))
        diameter = min(room - width, round(height * _TOKEN_BESIDE_PLATE))
        tokens = (
            room - width if _is_combination(score) else min(room - width, max(diameter, styling.text_px(190)))
        )
        left = area.x() + (room - width - tokens) // 2 + button
        plate = QRect(left, area.y() + (area.height() - height - caption) // 2, width, height)
        self.put(self._plate, plate.adjusted(0, 0, 0, caption))
        minus = QRect(left - button, plate.center().y() - finger // 2, finger, finger)
        self.correction_places = minus, minus.translated(button + width + gap, 0)
        if not _is_combination(score):
            area.setTop(plate.y() + (height - diameter) // 2)
            area.setHeight(diameter + caption)
        area.setLeft(plate.right() + 1 + button + 2 * gap)
        area.setWidth(tokens)

    def _arrange_combination(self, area: QRect, score: ScoreView) -> QRect:
        """The sum stands beside the tokens or, on the display, beneath them. Returns its place."""
        count, gap = len(score.stacks), self.styling.px(8)
        is_beneath = self._large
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
    return *counts, plate, score.side, score.caption, len(score.opponent)


def _centred(area: QRect, size: QSize) -> QRect:
    left, top = (area.width() - size.width()) // 2, (area.height() - size.height()) // 2
    return QRect(area.x() + left, area.y() + top, size.width(), size.height())
