"""The log's list."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QScroller, QTableView, QWidget

from vptracker.ui.log.model import LogModel


class EntryList(QTableView):
    """A table of one column, because a QListView would lay out every row again at each new entry."""

    def __init__(self, parent: QWidget, model: LogModel) -> None:
        super().__init__(parent)
        self._model = model
        self.setAccessibleIdentifier("log.entries")
        self.setModel(model)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        unmarked = QPalette()  # The delegate draws the selection.
        unmarked.setColor(QPalette.ColorRole.Highlight, Qt.GlobalColor.transparent)
        self.setPalette(unmarked)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().hide()
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)

    @property
    def selected_row(self) -> int | None:
        ranges = self.selectionModel().selection()
        return None if ranges.isEmpty() else ranges.first().top()

    def scroll_to_latest(self) -> None:
        self.updateGeometries()  # Otherwise it would scroll within the range it had before the last entry.
        self.scrollTo(self._model.index(self._model.log.latest_row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        log, selected = self._model.log, self.selected_row
        page = max(1, self.viewport().height() // self.verticalHeader().defaultSectionSize())
        steps = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -page, Qt.Key.Key_PageDown: page}
        key = event.key()
        if key == Qt.Key.Key_Home:
            self._select(0, 1)
        elif key == Qt.Key.Key_End or (key in steps and selected is None):
            self._select(log.latest_row, -1)
        elif key in steps and selected is not None:
            step = steps[Qt.Key(key)]
            self._select(selected + step, 1 if step > 0 else -1)
        else:
            event.ignore()  # Letters are the keys of play, and do not search the list.

    def _select(self, row: int, direction: int) -> None:
        """Select that row or, if it is a turn's heading, the next entry that way."""
        places = self._model.log.places
        row = min(max(row, 0), len(places) - 1)
        while not places[row].is_entry and 0 <= row + direction < len(places):
            row += direction
        self.setCurrentIndex(self._model.index(row))
        self.selectRow(row)
