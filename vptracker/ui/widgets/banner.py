"""A warning across the top of the window. It never blocks play."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from vptracker.ui.style.painting import draw_box
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import FittedText
from vptracker.ui.widgets.panel import PaintedPanel, Panel
from vptracker.views.controls import Control


class Banner(PaintedPanel):
    requested = Signal(object)  # Request

    def __init__(self, parent: Panel, identifier: str) -> None:
        super().__init__(parent)
        self._text = FittedText(self, identifier)
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.button = PaintedButton(self)
        self._offer: PaintedButton | None = None
        self._row = QHBoxLayout(self)
        self._row.addWidget(self._text, 1)
        self._row.addWidget(self.button)
        self.hide()

    def set_text(self, title: str, detail: str, button: Control) -> None:
        """An empty title hides it."""
        self._text.set_text(title, detail)
        self.button.set_control(button)
        self.setVisible(bool(title))

    def set_offer(self, offer: Control | None) -> None:
        """A second button, which is made when it is first needed."""
        if offer and self._offer is None:
            self._offer = button = PaintedButton(self)
            button.clicked.connect(lambda: self.requested.emit(button.control.request))
            self._row.insertWidget(1, button)
        if self._offer:
            self._offer.set_control(offer)

    def arrange(self) -> None:
        self._row.setContentsMargins(self.styling.px(12), 3, 3, 3)

    def paint(self, painter: QPainter) -> None:
        theme = self.styling.theme
        draw_box(painter, self.rect(), self.styling.px(10), theme.warning_fill, theme.warning)
