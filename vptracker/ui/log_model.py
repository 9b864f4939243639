"""The log as rows: each turn's heading, then its entries."""

from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt

from vptracker.model import Change, Motion, Tracker
from vptracker.rules.match import Step
from vptracker.rules.words import Side
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.ui.panel import as_tip

Index = QModelIndex | QPersistentModelIndex
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class LogModel(QStringListModel):
    """Words a row only when it is asked for, so a long match costs no more than a short one.

    The base class holds only blanks. It counts the rows in C++, which a view asks for at every cell.
    """

    def __init__(self, tracker: Tracker, parent: QObject) -> None:
        super().__init__(parent)
        self._tracker = tracker
        # An entry's index, and whether the row is the entry itself or the heading above it.
        self._rows = [(-1, False), *self._rows_from(0)]
        self.insertRows(0, len(self._rows))
        tracker.changed.connect(self._follow)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and index.isValid():  # The row may be too narrow for it all.
            return as_tip(self.data(index))
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        step = self.step(index.row())
        if step is None:
            return self.heading(index.row())
        changes = [narration.change_for(step, side) for side in Side]
        undone = _("undone") if self.is_undone(index.row()) else ""
        return ", ".join(
            filter(None, [narration.account(step), *changes, narration.score(step.after), undone])
        )

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        return False

    def step(self, row: int) -> Step | None:
        entry, is_entry = self._rows[row]
        return self._tracker.match.step(entry) if is_entry else None

    def heading(self, row: int) -> str:
        return names.turn_name(self._tracker.match.states[self._rows[row][0] + 1].turn.number)

    def is_undone(self, row: int) -> bool:
        return self._rows[row][0] >= self._tracker.match.cursor

    def cursor_at(self, row: int) -> int:
        """The match's cursor just after this row."""
        entry, is_entry = self._rows[row]
        return max(0, entry + is_entry)

    def latest_row(self) -> int:
        return bisect_left(self._rows, (self._tracker.match.cursor, False)) - 1

    def _rows_from(self, first: int) -> list[tuple[int, bool]]:
        states, rows = self._tracker.match.states, []
        for entry in range(first, len(states) - 1):
            if states[entry + 1].turn.number != states[entry].turn.number:
                rows.append((entry, False))
            rows.append((entry, True))
        return rows

    def _follow(self, change: Change) -> None:
        if change.motion is not Motion.PLAYED:
            return
        newest = self._tracker.match.cursor - 1
        kept, added = bisect_left(self._rows, (newest, False)), self._rows_from(newest)
        if (dropped := len(self._rows) - kept) > 0:
            self.removeRows(kept, dropped)
        self._rows[kept:] = added
        self.insertRows(kept, len(added))
