"""The strip that both sides share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import Panel
from vptracker.views.bar import BarView
from vptracker.views.controls import Appearance, Control


class TopBar(Panel):
    requested = Signal(object)  # Request

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.menu_button = PaintedButton(self)
        self._status = LineLabel(self, "status", 14)
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._turn = LineLabel(self, "turn", 22, bold=True)
        self._catch_up = self._make_button()
        self._buttons: list[PaintedButton] = []

        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addWidget(self.menu_button)
        self._row.addSpacing(4)
        self._row.addWidget(self._status, 8)
        self._row.addWidget(self._turn)
        self._row.addWidget(self._catch_up)
        self._row.addStretch(1)

    def set_view(self, view: BarView) -> None:
        theme = self.styling.theme
        self.menu_button.set_control(Control("menu", _("Menu"), Appearance(icon=Icon.MENU)))
        self._status.set_text(view.status, theme.quiet)
        self._turn.set_text(view.turn, theme.warning if view.catch_up else theme.text)
        if view.catch_up is None and self._catch_up.hasFocus():
            self.window().setFocus()
        self._catch_up.set_control(view.catch_up)
        while len(self._buttons) < len(view.buttons):
            self._buttons.append(self._make_button())
            self._row.addWidget(self._buttons[-1])
        for button, control in zip(self._buttons, view.buttons, strict=True):
            button.set_control(control)

    def add_mark(self, mark: PaintedButton) -> None:
        self._row.insertWidget(1, mark)

    def arrange(self) -> None:
        self._row.setSpacing(self.styling.px(6))

    def _make_button(self) -> PaintedButton:
        button = PaintedButton(self)
        button.clicked.connect(lambda: self.requested.emit(button.control.request))
        return button
