"""A warning across the top of the table. It never blocks play."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from vptracker.ui.buttons import Button
from vptracker.ui.faces import Face, Tone
from vptracker.ui.message_line import Words
from vptracker.ui.painting import draw_box
from vptracker.ui.panel import PaintedPanel, Panel


class Banner(PaintedPanel):
    def __init__(self, parent: Panel, identifier: str, button_identifier: str) -> None:
        super().__init__(parent)
        self._words = Words(self, identifier)
        self.button = Button(self, f"{identifier}.{button_identifier}")
        self.hide()

    def say(self, title: str, detail: str, button_label: str) -> None:
        """An empty title hides it."""
        self._words.say(title, detail)
        self.button.wear(Face(button_label, tone=Tone.OUTLINED))
        self.setVisible(bool(title))

    def arrange(self) -> None:
        gap = self.look.px(12)
        inside = self.rect().adjusted(gap, 2, -2, -2)
        room = self.put_row([(self.button, self.button.natural_width() + gap)], inside, gap)
        self.put(self._words, QRect(gap, 1, room, self.height() - 2))

    def paint(self, painter: QPainter) -> None:
        draw_box(
            painter, self.rect(), self.look.px(10), self.look.theme.warning_fill, self.look.theme.warning
        )
