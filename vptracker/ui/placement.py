"""Where windows open."""

from PySide6.QtCore import QByteArray, QMargins, QRect
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from vptracker.ui.look import DESIGN_SIZE

_FRAME = QMargins(4, 32, 4, 4)  # Its real size is unknown until the window shows.


def restore(window: QWidget, geometry: bytes) -> None:
    """Qt itself brings a window back from a monitor that has gone."""
    if not (geometry and window.restoreGeometry(QByteArray(geometry))):
        window.resize(DESIGN_SIZE.boundedTo(_room(QGuiApplication.primaryScreen()).size()))


def beside(window: QWidget, main: QWidget) -> None:
    """Fill another monitor, if there is one."""
    for screen in QGuiApplication.screens():
        if screen is not main.screen():
            window.setGeometry(_room(screen))
            return


def _room(screen: QScreen) -> QRect:
    return screen.availableGeometry().marginsRemoved(_FRAME)
