"""A side's ground."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintEvent

from vptracker.rules.vocabulary import Side
from vptracker.text.colours import SHADES
from vptracker.ui.style.painting import draw_box, draw_glow, fill_all
from vptracker.ui.widgets.panel import Panel, upright_painter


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
            if (
                self.rect().adjusted(rim, rim, -rim, -rim).contains(event.rect())
            ):  # As in each frame of a drag.
                fill_all(painter, self.rect(), theme.card)
            else:
                fill_all(painter, self.rect(), theme.window)
                band = QRect(0, 0, self.width(), styling.px(40))
                draw_box(painter, band, styling.px(14), SHADES[colour].enamel[0])
                draw_box(painter, self.rect().adjusted(0, styling.px(3), 0, 0), styling.px(14), theme.card)
            draw_glow(painter, self.glow_area(), theme.glow_of(colour))
