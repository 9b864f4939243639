"""The strip that both sides share."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.ui.actions import Actions
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import Panel
from vptracker.views.bar import BarView
from vptracker.views.controls import Appearance, Control, Tone, labelled


class ActionButton(PaintedButton):
    """Triggers an action, and takes its label and its checked state from it."""

    def __init__(
        self, panel: Panel, action: QAction, tone: Tone = Tone.PLAIN, icon: Icon | None = None
    ) -> None:
        super().__init__(panel)
        self._action, self._tone, self._icon = action, tone, icon
        self._urgency = ""
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow_action)
        self._follow_action()

    def set_urgent(self, reason: str) -> None:
        """It stands out, unless the reason is empty."""
        if reason != self._urgency:
            self._urgency = reason
            self._follow_action()

    def _follow_action(self) -> None:
        identifier, label = self._action.objectName(), self._action.text()
        if not self._action.isVisible():
            self.set_control(None)
        elif self._icon:
            self.set_control(Control(identifier, label, Appearance(icon=self._icon)))
        elif self._urgency:
            self.set_control(labelled(identifier, label, tone=Tone.URGED)._replace(tip=self._urgency))
        elif self._action.isChecked():
            control = labelled(identifier, label, tone=Tone.CHOSEN)
            self.set_control(control._replace(name=_("{view}, showing").format(view=label)))
        else:
            self.set_control(labelled(identifier, label, tone=self._tone))


class TopBar(Panel):
    requested = Signal(object)  # Request

    def __init__(self, parent: Panel, actions: Actions) -> None:
        super().__init__(parent)
        self.menu_button = ActionButton(self, actions.menu, icon=Icon.MENU)
        self._status = LineLabel(self, "status", 14)
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._turn = LineLabel(self, "turn", 22, bold=True)
        self._catch_up = PaintedButton(self)
        self._catch_up.clicked.connect(lambda: self.requested.emit(self._catch_up.control.request))
        flow = (actions.initiative, actions.next_turn, actions.next_activation)
        quiet = [ActionButton(self, action, Tone.QUIET) for action in flow]
        self._next_turn = quiet[flow.index(actions.next_turn)]
        self._undo, self._redo = PaintedButton(self), PaintedButton(self)
        self._undo.clicked.connect(actions.undo.trigger)
        self._redo.clicked.connect(actions.redo.trigger)
        views = [ActionButton(self, action) for action in (actions.log, actions.display)]

        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addWidget(self.menu_button)
        self._row.addSpacing(4)
        self._row.addWidget(self._status, 8)
        self._row.addWidget(self._turn)
        self._row.addWidget(self._catch_up)
        self._row.addStretch(1)
        for button in (*quiet, self._undo, self._redo, *views):
            self._row.addWidget(button)

    def set_view(self, view: BarView) -> None:
        theme = self.styling.theme
        self._status.set_text(view.status, theme.quiet)
        self._turn.set_text(view.turn, theme.warning if view.catch_up else theme.text)
        if view.catch_up is None and self._catch_up.hasFocus():
            self.window().setFocus()
        self._catch_up.set_control(view.catch_up)
        self._next_turn.set_urgent(view.turn_effect)
        self._undo.set_control(view.undo)
        self._redo.set_control(view.redo)

    def add_mark(self, mark: PaintedButton) -> None:
        self._row.insertWidget(1, mark)

    def arrange(self) -> None:
        self._row.setSpacing(self.styling.px(6))
