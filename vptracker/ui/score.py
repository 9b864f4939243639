"""A side's total beside its tokens."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from vptracker.rules.match import Match
from vptracker.rules.tokens import tokens_for
from vptracker.rules.words import Side
from vptracker.text import names
from vptracker.ui.motion import Motion
from vptracker.ui.painting import draw_box, draw_numeral, numeral
from vptracker.ui.panel import PaintedLabel, PaintedPanel, Panel
from vptracker.ui.tokens import Tray


class Total(PaintedLabel):
    FILL = 0.965
    """Round digits overshoot flat ones, and need the rest."""

    def __init__(self, parent: Panel, identifier: str, share_of_window: float) -> None:
        super().__init__(parent, identifier)
        self.points = -1
        self.usual_width = 0.0
        """The room for two digits. It sets their height, which a third must not change."""
        self.seen_from_both_ends = False
        self._share = share_of_window

    def paint(self, painter: QPainter) -> None:
        two_digits = self.usual_width * 0.96 / numeral("88").boundingRect().width()
        height = min(self.height() * self.FILL, max(self.look.window_height * self._share + 2, two_digits))
        box = QRectF(self.width() * 0.02, (self.height() - height) / 2, self.width() * 0.96, height)
        digits = str(self.points)
        # As on a die, a dot tells which way up a 6 or a 9 is. An underline would cost the digits height.
        if self.seen_from_both_ends and set(digits) <= set("0689") and set(digits) & set("69"):
            dot = height / 7
            box.setRight(box.right() - 1.5 * dot)
            width = min(box.width(), numeral(digits).boundingRect().width() * height)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self.look.theme.text))
            painter.drawEllipse(QRectF(box.center().x() + (width + dot) / 2, box.bottom() - dot, dot, dot))
        draw_numeral(painter, box, digits, self.look.theme.text)


class Floater(PaintedPanel):
    """The "+2" that drifts off a total."""

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self._amount = 0
        self._drift = Motion(self)
        self._drift.valueChanged.connect(self._appear)
        self._drift.finished.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def release(self, amount: int) -> None:
        self._amount = amount
        self._drift.restart()

    def _appear(self, progress: float) -> None:
        if progress > 0:  # Not in the frame that shows the new total, which has enough to do.
            self.show()

    def paint(self, painter: QPainter) -> None:
        theme, progress, height = self.look.theme, self._drift.progress, self.height() // 2
        painter.setOpacity(1 - progress**4)
        badge = QRect(0, round(height * (1 - progress)), self.width(), height)
        draw_box(painter, badge, height / 2, theme.good if self._amount > 0 else theme.warning)
        digits = QRectF(badge).adjusted(height / 4, height / 4, -height / 4, -height / 4)
        draw_numeral(painter, digits, names.signed(self._amount), theme.card)


class Score(Panel):
    """With `large`, for the display, the tokens go under the total."""

    PLAY_SHARE, DISPLAY_SHARE = 0.2, 0.46
    """The least height of the digits, as a share of the window's."""

    def __init__(self, parent: Panel, side: Side, prefix: str, large: bool = False) -> None:
        super().__init__(parent)
        self._side, self._large = side, large
        self.total = Total(self, f"{prefix}.total", self.DISPLAY_SHARE if large else self.PLAY_SHARE)
        self.tray = Tray(self, side, prefix)
        self._floater = Floater(self)

    def refresh(self, match: Match) -> None:
        was, points = self.total.points, match.state.points(self._side)
        if points == was:
            return
        animated = self.look.animated and was >= 0 and self.isVisible()
        self.total.points = points
        self.total.setAccessibleName(f"{names.side_name(match.setup, self._side)}: {names.points(points)}")
        self.total.update()
        self.tray.show_faces(tokens_for(points, match.ruleset.tokens), animated)
        if (was > 99) != (points > 99):
            self.arrange()
        if animated:
            self._floater.release(points - was)

    def arrange(self) -> None:
        width, height, gap = self.width(), self.height(), self.look.px(12)
        if self._large:
            total = QRect(0, 0, width, max(height * 2 // 3, round(self.look.window_height * 0.49)))
            tray = QRect(0, total.height() + gap, width, height - total.height() - gap)
        else:
            total = QRect(0, 0, round(width * (0.56 if self.total.points > 99 else 0.43)), height)
            tray = QRect(total.width() + gap, 0, width - total.width() - gap, height)
        self.total.usual_width = width if self._large else width * 0.43
        self.put(self.total, total)
        self.put(self.tray, tray)
        size = self.look.px(88)
        self.put(self._floater, QRect(total.width() - size * 2 // 3 - self._large * size, 0, size, size))
