"""Where windows open."""

import time

from PySide6.QtCore import QByteArray, QEvent, QMargins, QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

_SETTLING_SECONDS = 0.4  # Moves before this are the window manager's own.
_FRAME = QMargins(4, 32, 4, 4)  # Its real size is unknown until the window shows.
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize)


class GeometryKeeper(QObject):
    """Reports a window's place soon after it moves, because the window may never be closed properly."""

    changed = Signal(object)  # The bytes to pass back next time.

    def __init__(self, window: QWidget, saved: bytes) -> None:
        super().__init__(window)
        self._window, self._saved, self._opened_at = window, saved, time.monotonic()
        self._at_rest = QTimer(self, singleShot=True, interval=400)
        self._at_rest.timeout.connect(self.report)
        window.installEventFilter(self)

    def restore(self) -> bool:
        """Says whether there was a place to go back to. Qt itself handles a monitor that has gone."""
        return bool(self._saved) and self._window.restoreGeometry(QByteArray(self._saved))

    def report(self) -> None:
        self._at_rest.stop()
        self.changed.emit(bytes(self._window.saveGeometry().data()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES and time.monotonic() - self._opened_at > _SETTLING_SECONDS:
            self._at_rest.start()
        return False


def fit_on_screen(window: QWidget, size: QSize) -> None:
    window.resize(size.boundedTo(_room(QGuiApplication.primaryScreen()).size()))


def fill_other_screen(window: QWidget, main: QWidget) -> None:
    """Fill another monitor than the main window's, if there is one."""
    for screen in QGuiApplication.screens():
        if screen is not main.screen():
            window.setGeometry(_room(screen))
            return


def toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _room(screen: QScreen) -> QRect:
    return screen.availableGeometry().marginsRemoved(_FRAME)
