"""The bar at the top of the window, and the banners under it."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from vptracker.text.looks import Icon
from vptracker.text.translation import _
from vptracker.ui.style.painting import draw_box
from vptracker.ui.widgets.button import PaintedButton, natural_width, set_controls
from vptracker.ui.widgets.labels import FittedText, LineLabel
from vptracker.ui.widgets.panel import STRETCH, PaintedPanel, Panel, in_row, set_shown
from vptracker.views.bar import BarView
from vptracker.views.controls import Appearance, Control


class Banner(PaintedPanel):
    def __init__(self, parent: Panel, identifier: str) -> None:
        super().__init__(parent)
        self._text = FittedText(self, identifier)
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._button, self.offer = PaintedButton(self), PaintedButton(self)
        self.offer.hide()
        self._row = in_row((self._text, 1), self.offer, self._button, on=self)
        self.hide()

    def set_text(self, title: str, detail: str, button: Control) -> None:
        """An empty title hides it."""
        self._text.set_text(title, detail)
        self._button.set_control(button)
        set_shown(self, bool(title))

    def arrange(self) -> None:
        self._row.setContentsMargins(self.styling.px(12), 3, 3, 3)

    def paint(self, painter: QPainter) -> None:
        theme = self.styling.theme
        draw_box(painter, self.rect(), self.styling.px(10), theme.warning_fill, theme.warning)


class TopBar(Panel):
    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.menu_button = PaintedButton(self)
        self._status = LineLabel(self, "status", 14)
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._turn = LineLabel(self, "turn", 22, bold=True)
        self._catch_up = PaintedButton(self)
        self._next_turn, self._buttons = PaintedButton(self), list[PaintedButton]()
        # Two equal halves keep "Next turn" in one place, whatever the turn's title says.
        self._left = in_row(self.menu_button, (self._status, 1), self._turn, self._catch_up)
        self._left.insertSpacing(1, 4)
        self._right = in_row(self._next_turn, (STRETCH, 1))
        self._row = in_row((self._left, 1), (self._right, 1), on=self)

    def set_view(self, view: BarView) -> None:
        theme = self.styling.theme
        self.menu_button.set_control(Control("menu", _("Menu"), Appearance(icon=Icon.MENU)))
        self._status.set_text(view.status, theme.quiet)
        self._turn.set_text(view.turn, theme.warning if view.catch_up else theme.text)
        self._catch_up.set_control(view.catch_up)
        self._next_turn.set_control(view.next_turn)
        set_controls(self._buttons, view.buttons, self._add_button)
        self._keep_last_width()

    def add_mark(self, mark: PaintedButton) -> None:
        self._left.insertWidget(1, mark)

    def arrange(self) -> None:
        self._row.setSpacing(self.styling.px(12))
        for half in (self._left, self._right):
            half.setSpacing(self.styling.px(6))
        self._keep_last_width()

    def _add_button(self) -> PaintedButton:
        self._right.addWidget(button := PaintedButton(self))
        return button

    def _keep_last_width(self) -> None:
        """The last button has two labels, and the others must not move when it changes."""
        width = max(
            natural_width(self.styling, Appearance(each)) for each in (_("End match"), _("New match"))
        )
        for button in self._buttons[-1:]:
            button.setFixedWidth(width)
