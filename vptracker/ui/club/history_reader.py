"""Reads past matches a few at a time between events, so that a long list never freezes the window."""

import time
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from vptracker.club.versions import Version, read_version
from vptracker.storage.files import FileProblem, as_problem_of

_SLICE_SECONDS = 0.008


class HistoryReader(QObject):
    """Started again, it reads only the files that have changed."""

    found = Signal(object)  # list[Version]
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unread: list[Path] = []
        self._known: dict[Path, tuple[object, Version | None]] = {}
        self.versions: list[Version] = []
        """All that it has read. Which of them are copies is known only at the end."""
        self.problems: list[FileProblem] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._read_some)

    @property
    def is_reading(self) -> bool:
        return self._timer.isActive()

    def start(self, paths: list[Path]) -> None:
        """The latest are read first. Any earlier reading is given up."""
        self._unread = sorted(paths, key=lambda path: path.name)  # Names begin with the date.
        self.versions, self.problems = [], []
        self._timer.start()

    def _read_some(self) -> None:
        batch, deadline = list[Version](), time.perf_counter() + _SLICE_SECONDS
        while self._unread and time.perf_counter() < deadline:
            try:
                batch += filter(None, [self._read(self._unread.pop())])
            except FileProblem as problem:
                self.problems.append(problem.bare())
        self.versions += batch
        self.found.emit(batch)
        if not self._unread:
            self._timer.stop()
            self.finished.emit()

    def _read(self, path: Path) -> Version | None:
        with as_problem_of(path):
            facts = path.stat()
        state = facts.st_mtime_ns, facts.st_size, facts.st_ino
        if path not in self._known or self._known[path][0] != state:
            self._known[path] = state, read_version(path)
        return self._known[path][1]
