"""The drawer that shows the log, with the buttons that mend it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout

from vptracker.requests import CancelChange, Show, View
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.ui.log.delegate import LogDelegate
from vptracker.ui.log.entry_list import EntryList
from vptracker.ui.log.model import LogModel
from vptracker.ui.style.painting import RIGHT, draw_box, fill_all
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import PaintedPanel, Panel
from vptracker.views.controls import Appearance, Control, Tone
from vptracker.views.log import LogView


class LogDrawer(PaintedPanel):
    requested = Signal(object)  # Request

    def __init__(self, parent: Panel, log: LogView) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._title = LineLabel(self, "log.title", 20, bold=True)
        self._sides = LineLabel(self, "log.sides", 13, align=RIGHT)
        self._close = PaintedButton(self)
        self._model = LogModel(self, log)
        self._delegate = LogDelegate(self._model, self.styling)
        self.entries = EntryList(self, self._model, self._delegate)
        self._buttons = [PaintedButton(self) for _each in range(4)]
        self._insert, self._change, self.remove, self._go_to = self._buttons
        self._heading, self._mending, self._grid = QHBoxLayout(), QVBoxLayout(), QGridLayout(self)
        self._heading.addWidget(self._title)
        self._heading.addWidget(self._sides, 1)
        self._heading.addWidget(self._close)
        mends = QHBoxLayout()
        for button in (self._insert, self._change, self.remove):
            mends.addWidget(button)
        self._mending.addLayout(mends)
        self._mending.addWidget(self._go_to)
        self._is_low: bool | None = None
        self._close.clicked.connect(lambda: self.requested.emit(Show(View.LOG, False)))
        for button in self._buttons:
            button.clicked.connect(partial(self._press, button))
        self.entries.selectionModel().selectionChanged.connect(self._follow_selection)

    @property
    def log(self) -> LogView:
        return self._model.log

    def set_log(self, log: LogView) -> None:
        old, new = self.log.match, log.match
        # A phone's play must not take away the entry that someone is about to mend.
        is_choosing = self.entries.hasFocus() and self.entries.selected_row is not None
        has_grown = new.cursor == old.cursor + 1 and not old.can_redo and new.entries[-1].is_play
        has_moved = new is not old and not (is_choosing and has_grown and new.entries[:-1] == old.entries)
        if has_moved:
            self.entries.selectionModel().clear()
        self._model.set_log(log)
        self._title.set_text(_("Log"), self.styling.theme.text)
        self._sides.set_text(log.sides, self.styling.theme.quiet)
        self._close.set_control(
            Control("log.close", _("Close the log"), Appearance(icon=Icon.CROSS, tone=Tone.QUIET))
        )
        self.entries.setAccessibleName(_("Log"))
        self._follow_selection()
        if has_moved:
            self.entries.scroll_to_latest()
        else:
            self.entries.fit_rows()

    def set_low(self, is_low: bool) -> None:
        """Under the scores the drawer is wide and low, so its heading and buttons go beside the list."""
        if is_low == self._is_low:
            return
        self._is_low, grid = is_low, self._grid
        grid.removeItem(self._heading)
        grid.removeWidget(self.entries)
        grid.removeItem(self._mending)
        grid.addLayout(self._heading, 0, int(is_low))
        grid.addWidget(self.entries, *((0, 0, 3, 1) if is_low else (1, 0, 1, 1)))
        grid.addLayout(self._mending, 2, int(is_low))
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 5)
        grid.setColumnStretch(1, 2 * is_low)

    def arrange(self) -> None:
        gap = self.styling.px(8)
        self._grid.setContentsMargins(gap, gap, gap, gap)
        self._grid.setSpacing(self.styling.px(6))
        self._heading.setContentsMargins(gap, 0, 0, 0)
        self.entries.verticalHeader().setDefaultSectionSize(self._delegate.height_of(lines=1))
        self.entries.fit_rows()

    def paint(self, painter: QPainter) -> None:
        theme = self.styling.theme
        fill_all(painter, self.rect(), theme.window)
        draw_box(painter, self.rect(), self.styling.px(14), theme.card, theme.edge)

    def _follow_selection(self) -> None:
        selected = self.entries.selected_row
        if selected != self._delegate.selected_row:  # The rows below it are marked too.
            self._delegate.selected_row = selected
            self.entries.viewport().update()
            if selected is not None:  # The buttons are now about another entry than the one being changed.
                self.requested.emit(CancelChange())
        controls = self.log.buttons(selected)
        for button, control in zip(self._buttons, controls, strict=True):
            button.set_control(control)

    def _press(self, button: PaintedButton) -> None:
        if button.control.request is not None:
            self.requested.emit(button.control.request)
