"""The log as a Qt item model."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from vptracker.ui.widgets.panel import as_tip
from vptracker.views.log import LogView

Index = QModelIndex | QPersistentModelIndex
_NO_PARENT = QModelIndex()
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole)


class LogModel(QAbstractListModel):
    def __init__(self, parent: QObject, log: LogView) -> None:
        super().__init__(parent)
        self.log = log
        self._row_count = len(log)

    def set_log(self, log: LogView) -> None:
        log = LogView(log.match, self.log)  # Made from the one shown, it knows which rows have stayed.
        kept = log.rows_kept
        if self._row_count > kept:
            self.beginRemoveRows(_NO_PARENT, kept, self._row_count - 1)
            self._row_count = kept
            self.endRemoveRows()
        self.log = log
        if len(log) > kept:
            self.beginInsertRows(_NO_PARENT, kept, len(log) - 1)
            self._row_count = len(log)
            self.endInsertRows()
        if log.first_changed_row < kept:
            self.dataChanged.emit(self.index(log.first_changed_row), self.index(kept - 1))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self._row_count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        text = self.log.row(index.row()).spoken
        return as_tip(text) if role == Qt.ItemDataRole.ToolTipRole else text
