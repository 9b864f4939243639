"""The log as rows: each turn's heading, then its entries."""

from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from vptracker.model import Change, Motion, Tracker
from vptracker.rules.match import Step
from vptracker.rules.words import Side
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.ui.panel import as_tip

Index = QModelIndex | QPersistentModelIndex
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class LogModel(QAbstractListModel):
    """Words a row only when it is asked for, so a long match costs no more than a short one."""

    def __init__(self, tracker: Tracker, parent: QObject) -> None:
        super().__init__(parent)
        self._tracker = tracker
        # An entry's index, and whether the row is the entry itself or the heading above it.
        self._rows = [(-1, False), *self._rows_from(0)]
        tracker.changed.connect(self._follow)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._rows)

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
        if kept < len(self._rows):
            self.beginRemoveRows(QModelIndex(), kept, len(self._rows) - 1)
            del self._rows[kept:]
            self.endRemoveRows()
        self.beginInsertRows(QModelIndex(), kept, kept + len(added) - 1)
        self._rows += added
        self.endInsertRows()
