"""The play view: both seats, and the drag between tokens and targets."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QHideEvent

from vptracker.model import Change, Refused, Tracker
from vptracker.rules.words import Side
from vptracker.storage.settings import Settings
from vptracker.ui.drag import Drag
from vptracker.ui.panel import Panel
from vptracker.ui.prompts import Prompts
from vptracker.ui.seat import Seat


def seating(settings: Settings) -> list[Side]:
    """Left then right, or near then far."""
    return [Side.B, Side.A] if settings.sides_swapped else [Side.A, Side.B]


def halves(area: QRect, gap: int) -> tuple[QRect, QRect]:
    left = QRect(area.x(), area.y(), (area.width() - gap) // 2, area.height())
    return left, left.translated(area.width() - left.width(), 0)


class Table(Panel):
    def __init__(self, parent: Panel, tracker: Tracker, prompts: Prompts) -> None:
        super().__init__(parent)
        self._face_to_face = tracker.settings.face_to_face
        self.seats = [
            Seat(self, tracker, prompts, side, turned=self._face_to_face and place == 1)
            for place, side in enumerate(seating(tracker.settings))
        ]
        self.drag = Drag(self, tracker, self.seats)
        tracker.changed.connect(self._follow)
        tracker.refused.connect(self._refuse)

    def escape(self) -> bool:
        """Drop the drag, or else any refusal or question. Says whether there was one."""
        if self.drag.cancel():
            return True
        dismissed = [seat.dismiss() for seat in self.seats]
        return any(dismissed)

    def arrange(self) -> None:
        self.drag.cancel()
        gap = self.look.px(10)
        places = halves(self.rect(), gap)
        if self._face_to_face:
            far = QRect(0, 0, self.width(), (self.height() - gap // 2) // 2)
            places = far.translated(0, self.height() - far.height()), far
        for seat, place in zip(self.seats, places, strict=True):
            self.put(seat, place)

    def hideEvent(self, event: QHideEvent) -> None:
        self.drag.cancel()

    def _follow(self, change: Change) -> None:
        self.drag.cancel()
        for seat in self.seats:
            seat.follow(change)

    def _refuse(self, refused: Refused) -> None:
        for seat in self.seats:
            seat.messenger.refuse(refused)
