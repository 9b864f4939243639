"""A side's character rows. Up to five always fit; more may scroll."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QScrollArea

from vptracker.model import Tracker
from vptracker.rules.words import Side, Spend
from vptracker.ui.character_row import CharacterRow, spend_face
from vptracker.ui.faces import natural_width
from vptracker.ui.panel import Panel

ALWAYS_FIT = 5
_ROOMY_NAME, _ROOMY_TARGET = 200, 76


class Roster(Panel):
    def __init__(self, parent: Panel, tracker: Tracker, side: Side) -> None:
        super().__init__(parent)
        self._setup = setup = tracker.match.setup
        self.slots = max(len(setup.teams[each].roster) for each in Side)
        """Both sides' rows line up, however uneven the rosters."""
        self._sheet: Panel = self
        self._scroller: QScrollArea | None = None
        if len(setup.teams[side].roster) > ALWAYS_FIT:
            self._sheet = Panel(self)
            self._scroller = _scroller(self, self._sheet)
        self.rows = [CharacterRow(self._sheet, tracker, who) for who in setup.members(side)]

    def reveal(self, on_screen: QPoint) -> None:
        """Scroll a little if a dragged chip is at the list's edge."""
        if self._scroller and self.rect().contains(self.mapFromGlobal(on_screen)):
            at = self._sheet.mapFromGlobal(on_screen)
            self._scroller.ensureVisible(at.x(), at.y(), 0, self.look.px(14))

    def reveal_row(self, row: CharacterRow) -> None:
        if self._scroller:
            self._scroller.ensureWidgetVisible(row, 0, 0)

    def arrange(self) -> None:
        look, width, gap = self.look, self.width(), self.look.px(4)
        pitch = min((self.height() + gap) // self.slots, look.px(76))
        if pitch < look.finger + gap + 2:
            pitch = look.finger + gap + 2 if self._scroller else (self.height() + gap) // ALWAYS_FIT
        if self._scroller:
            height = max(self.height(), pitch * len(self.rows) - gap)
            if height > self.height():
                width -= self._scroller.verticalScrollBar().sizeHint().width() + gap
            self._scroller.setGeometry(self.rect())
            self._sheet.resize(width, height)
        columns = self._columns(width)
        for index, row in enumerate(self.rows):
            row.columns = columns
            self._sheet.put(row, QRect(0, index * pitch, width, pitch - gap))

    def _columns(self, row_width: int) -> dict[Spend, int]:
        """Each column as wide as its label; wider and more even if the names leave room."""
        look, widest_movement = self.look, 88 if self._setup.wounds else None
        spends = [spend for spend in Spend if any(spend in row.spends for row in self.rows)]
        least = {spend: natural_width(look, spend_face(spend, movement=widest_movement)) for spend in spends}
        squares = look.finger * (1 + self._setup.wounds)
        room = row_width - squares - look.px(_ROOMY_NAME + 4 * len(spends) + 8)
        even = look.px(_ROOMY_TARGET) if len(spends) > 3 else look.px(_ROOMY_TARGET * 1.3)
        while even > 0 and sum(max(even, width) for width in least.values()) > room:
            even -= 1
        return {spend: max(even, width) for spend, width in least.items()}


def _scroller(parent: Panel, sheet: Panel) -> QScrollArea:
    scroller = QScrollArea(parent)
    scroller.setFrameShape(QFrame.Shape.NoFrame)
    scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    scroller.setWidget(sheet)
    if parent.turned:  # Its first row is at the bottom.
        bar = scroller.verticalScrollBar()
        bar.rangeChanged.connect(lambda _top, bottom: bar.setValue(bottom))
    return scroller
