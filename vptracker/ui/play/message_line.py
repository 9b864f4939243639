"""The strip in which the tracker speaks to one side."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from vptracker.ui.style.painting import RIGHT, draw_box, draw_text
from vptracker.ui.widgets.button import PaintedButton, set_controls
from vptracker.ui.widgets.labels import FittedText
from vptracker.ui.widgets.panel import PaintedPanel, Panel
from vptracker.views.messages import Message, Mood

_AMOUNT_SIZE = 24


class MessageLine(PaintedPanel):
    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.message = Message("")
        self._buttons: list[PaintedButton] = []
        self._words, self._refusal = FittedText(self), FittedText(self)
        self._amount_box = QRect()

    @property
    def choices(self) -> list[PaintedButton]:
        return self._buttons[: len(self.message.choices)]

    def wanted_height(self) -> int:
        """It is the same for every message, so that nothing jumps."""
        return max(self.styling.px(60), min(56, self.styling.finger + 22))

    def set_prefix(self, prefix: str) -> None:
        self._words.setAccessibleIdentifier(f"{prefix}.message")
        self._refusal.setAccessibleIdentifier(f"{prefix}.refusal")

    def set_message(self, message: Message) -> None:
        old, self.message = self.message, message
        if message == old:
            return
        refusing = message.mood is Mood.REFUSAL
        (self._refusal if refusing else self._words).set_text(message.title, message.detail)
        self._refusal.setVisible(refusing)
        self._words.setVisible(not refusing)
        set_controls(self._buttons, message.choices, partial(PaintedButton, self))
        if _frame_of(old) != _frame_of(message):
            self.rearrange()
            self.update()

    def arrange(self) -> None:
        styling = self.styling
        height = max(styling.finger, styling.px(46), 2 * styling.metrics(styling.text_px(13)).height() + 6)
        strip = QRect(styling.px(14), (self.height() - height) // 2, self.width() - styling.px(21), height)
        # Only a scenario's own labels are ever too long.
        most = strip.width() * 3 // 4 // max(1, len(self.choices))
        widths = [
            (each, min(each.natural_width(), most) if each.control.tip else each.natural_width())
            for each in self.choices
        ]
        room = self.put_row(widths, strip, styling.px(6))
        self._amount_box = QRect(strip.x(), 0, room - styling.px(6), self.height())
        if self.message.amount:
            amount = styling.text_width(self.message.amount, styling.text_px(_AMOUNT_SIZE), True)
            room -= amount + styling.px(14)
        for words in (self._words, self._refusal):
            self.put(words, QRect(strip.x(), 2, room, self.height() - 4))

    def paint(self, painter: QPainter) -> None:
        styling, theme = self.styling, self.styling.theme
        fill, edge, ink = {
            Mood.PLAIN: (theme.row, None, theme.gold),
            Mood.PREVIEW: (theme.good_fill, theme.good, theme.good),
            Mood.QUESTION: (theme.row, theme.gold, theme.gold),
            Mood.ATTENTION: (theme.row, theme.gold, theme.gold),
        }.get(self.message.mood, (theme.warning_fill, theme.warning, theme.warning))
        draw_box(painter, self.rect(), styling.px(10), fill, edge)
        font = styling.font(styling.text_px(_AMOUNT_SIZE), True)
        draw_text(painter, self._amount_box, self.message.amount, font, ink, RIGHT)


def _frame_of(message: Message) -> tuple[object, ...]:
    """All that lies around the words."""
    return message.amount, message.mood, [each.appearance for each in message.choices]
