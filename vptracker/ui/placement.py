"""Where windows open."""

import time

from PySide6.QtCore import QByteArray, QMargins, QObject, QRect, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.ui.look import DESIGN_SIZE

_SETTLING_SECONDS = 0.4  # Moves before this are the window manager's own.
_FRAME = QMargins(4, 32, 4, 4)  # Its real size is unknown until the window shows.


class Place(QObject):
    """Puts the main window where it last was, and remembers soon after it moves: it may never be closed."""

    def __init__(self, window: QWidget, tracker: Tracker) -> None:
        super().__init__(window)
        self._window, self._tracker, self._opened_at = window, tracker, time.monotonic()
        self._at_rest = QTimer(self, singleShot=True, interval=400)
        self._at_rest.timeout.connect(self.save)
        geometry = tracker.settings.window_geometry
        # Qt itself brings a window back from a monitor that has gone.
        if not (geometry and window.restoreGeometry(QByteArray(geometry))):
            window.resize(DESIGN_SIZE.boundedTo(_room(QGuiApplication.primaryScreen()).size()))

    def note_change(self) -> None:
        if time.monotonic() - self._opened_at > _SETTLING_SECONDS:
            self._at_rest.start()

    def save(self) -> None:
        self._at_rest.stop()
        self._tracker.configure(window_geometry=bytes(self._window.saveGeometry().data()))


def beside(window: QWidget, main: QWidget) -> None:
    """Fill another monitor, if there is one."""
    for screen in QGuiApplication.screens():
        if screen is not main.screen():
            window.setGeometry(_room(screen))
            return


def _room(screen: QScreen) -> QRect:
    return screen.availableGeometry().marginsRemoved(_FRAME)
