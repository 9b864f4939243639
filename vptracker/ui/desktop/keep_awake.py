"""Keeps the screen on."""

import threading
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from vptracker.ui.desktop.memory import forget_module_sources


class KeepAwake(QObject):
    """Asks the desktop from a thread of its own: a hung service blocks the call for seconds."""

    answered = Signal(bool)  # Whether the screen is being kept on.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._release: threading.Event | None = None
        self._thread: threading.Thread | None = None

    def keep_on(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            self._thread = threading.Thread(
                target=self._hold, args=(self._release,), name="keep-awake", daemon=True
            )
            self._thread.start()
        elif not wanted and self._release:
            self._release.set()
            self._release = None

    def close(self) -> None:
        self.keep_on(False)
        if self._thread:
            self._thread.join(0.3)  # If it hangs, the desktop drops the request when the process ends.

    def _hold(self, release: threading.Event) -> None:
        from vptracker.ui.desktop.screen_savers import ways_to_keep_on

        for way in ways_to_keep_on():
            with suppress(Exception), way():  # Whatever is wrong with one way, the next may work.
                forget_module_sources()
                self.answered.emit(True)
                release.wait()
            if release.is_set():
                return
        forget_module_sources()
        self.answered.emit(False)
