"""Reads past matches a few at a time between events, so that a long list never freezes the window."""

import time
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from vptracker.club.tables import Listed
from vptracker.club.versions import Version, read_version
from vptracker.storage.errors import FileProblem

_SLICE_SECONDS = 0.008


class HistoryReader(QObject):
    found = Signal(object)  # list[Listed], which leaves out matches in which nothing happened
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unread: list[Path] = []
        self.versions: list[Version] = []
        """All that it has read. Which of them are copies is known only at the end."""
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._read_some)

    @property
    def is_reading(self) -> bool:
        return self._timer.isActive()

    def start(self, paths: list[Path]) -> None:
        """The latest are read first. Any earlier reading is given up."""
        self._unread = sorted(paths, key=lambda path: path.name)  # Names begin with the date.
        self.versions = []
        self._timer.start()

    def _read_some(self) -> None:
        batch, deadline = [], time.perf_counter() + _SLICE_SECONDS
        while self._unread and time.perf_counter() < deadline:
            path = self._unread.pop()
            try:
                if version := read_version(path):
                    self.versions.append(version)
                    batch.append(Listed(path, version.match))
            except FileProblem as problem:
                batch.append(Listed(path, None, problem.bare()))
        self.found.emit(batch)
        if not self._unread:
            self._timer.stop()
            self.finished.emit()
