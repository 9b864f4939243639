"""The play view: both sides, and the drag between tokens and targets."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QHideEvent

from vptracker.ui.play.drag import Drag
from vptracker.ui.play.side_panel import SidePanel
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import Panel, halves
from vptracker.views.side import SideView


class PlayView(Panel):
    arranged = Signal()

    def __init__(self, parent: Panel, styling: Styling) -> None:
        super().__init__(parent, styling)
        self.panels = [SidePanel(self), SidePanel(self)]
        """Left then right, or near then far. Either may show either side."""
        self.drag = Drag(self, self.panels)
        self._face_to_face = False
        for panel in self.panels:
            panel.arranged.connect(self.arranged)

    def set_views(self, views: Sequence[SideView], face_to_face: bool, animated: bool = False) -> None:
        if face_to_face != self._face_to_face:
            self._face_to_face = face_to_face
            self.panels[1].set_turned(face_to_face)
            for panel in self.panels:
                panel.set_wide(face_to_face)
            self.rearrange()
        for panel, view in zip(self.panels, views, strict=True):
            panel.set_view(view, animated)

    def let_go(self) -> None:
        """End a drag or a held button, because what it began on has changed."""
        self.drag.cancel()
        for panel in self.panels:
            panel.forget_presses()

    def area_without_scores(self) -> QRect:
        """What may be covered without hiding a total or a message."""
        near = self.panels[0]
        area = near.characters.geometry().translated(near.pos())
        left = area.x() - self.styling.px(6) if self._face_to_face else 0
        top = near.y() if self._face_to_face else area.y()
        return QRect(left, top, self.width() - left, self.height() - top)

    def arrange(self) -> None:
        self.drag.cancel()
        gap = self.styling.px(10)
        if self._face_to_face:
            far = QRect(0, 0, self.width(), (self.height() - gap // 2) // 2)
            places = far.translated(0, self.height() - far.height()), far
        else:
            places = halves(self.rect(), gap)
        for panel, place in zip(self.panels, places, strict=True):
            self.put(panel, place)

    def hideEvent(self, event: QHideEvent) -> None:
        self.drag.cancel()
