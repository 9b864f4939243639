"""Painted things, kept so that painting them again is one copy."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap


class PictureCache:
    """Keeps the most recently used, each at the screen's pixel ratio."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, QPixmap] = {}

    def get(self, key: Hashable, size: QSize, ratio: float, draw: Callable[[QPainter], None]) -> QPixmap:
        """What `draw` paints. `key` must name all that it depends on."""
        key = (key, size.width(), size.height(), ratio)
        picture = self._kept.pop(key, None)
        if picture is None:
            picture = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw(painter)
            if len(self._kept) >= self._most:
                del self._kept[next(iter(self._kept))]
        self._kept[key] = picture
        return picture

    def clear(self) -> None:
        self._kept.clear()
