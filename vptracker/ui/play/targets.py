"""The buttons of play: a target, a group of them, and the column of awards."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QHideEvent, QMouseEvent, QPainter

from vptracker.requests import Ask, KeepAdjusting
from vptracker.rules.commands import Adjust
from vptracker.ui.widgets.button import PaintedButton, draw_button, set_controls
from vptracker.ui.widgets.panel import PaintedPanel, Panel, centred, take_left, take_top
from vptracker.views.controls import Appearance, Control
from vptracker.views.side import AwardsView

_HOLD_MS, _REPEAT_MS = 500, 140


class TargetGroup(QObject):
    """As a QButtonGroup does, it speaks for all its buttons. Each signal carries the Target."""

    pressed = Signal(object)
    reached = Signal(object)
    """The pointer or the focus has come to it."""
    left = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.members: list[Target] = []


class Target(PaintedButton):
    def __init__(self, panel: Panel, group: TargetGroup) -> None:
        super().__init__(panel)
        self._group = group
        group.members.append(self)

    def press(self) -> None:
        self._group.pressed.emit(self)
        super().press()

    def place_on_screen(self) -> QRect:
        return QRect(self.mapToGlobal(QPoint()), self.size())

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self._group.reached.emit(self)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._group.left.emit(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._group.reached.emit(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._group.left.emit(self)


class HoldableTarget(Target):
    """A + or a −. Held down with the pointer, it is pressed once, and then its entry grows."""

    def __init__(self, panel: Panel, group: TargetGroup) -> None:
        super().__init__(panel, group)
        self._is_repeating = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._repeat)

    def stop_repeating(self) -> None:
        self._timer.stop()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._is_repeating = False
        if self.isDown():
            self._timer.start(_HOLD_MS)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._timer.stop()
        if self._is_repeating:
            self.setDown(False)  # The press has been counted, so the release is no click.
        super().mouseReleaseEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _repeat(self) -> None:
        if self.isDown():
            was_repeating, self._is_repeating = self._is_repeating, True
            self._timer.start(_REPEAT_MS)
            if not was_repeating:
                self.press()
            elif isinstance(step := self.control.request, Adjust):
                self.panel.request(KeepAdjusting(step))


class AwardColumn(PaintedPanel):
    def __init__(self, parent: Panel, group: TargetGroup) -> None:
        super().__init__(parent)
        self._group = group
        self._view: AwardsView | None = None
        self._buttons: list[Target] = []
        self._icons: list[tuple[QRect, Appearance]] = []
        """Those that take no press."""

    def set_view(self, view: AwardsView) -> None:
        if view != self._view:
            self._view = view
            self.rearrange()
            self.update()

    def focus_scenario(self) -> None:
        """On its first button, or else on "More…"."""
        if self._view and self._view.scenario:
            self._buttons[len(self._view.in_rows)].setFocus()

    def arrange(self) -> None:
        if (view := self._view) is None:
            return
        finger, least_gap = self.styling.finger, self.styling.px(3)
        singles = _those_that_fit(view, (self.height() + least_gap) // (finger + least_gap) - len(view.rows))
        count = len(view.rows) + len(singles)
        pitch = min(finger + self.styling.px(7), (self.height() + least_gap) // count)
        gap = max(least_gap, pitch - finger)
        area = centred(self.rect(), self.width(), count * pitch - gap)
        placed, self._icons = [], []
        for lead, buttons in view.rows:
            strip = take_top(area, pitch - gap, gap)
            width = finger if lead.appearance.label else strip.width() - finger
            place = take_left(strip, strip.width() - len(buttons) * (width + least_gap) + least_gap)
            if lead.request:
                placed.append((lead, place))
            else:
                self._icons.append((place, lead.appearance))
            placed += [(each, take_left(strip, width, least_gap)) for each in buttons]
        placed += [(each, take_top(area, pitch - gap, gap)) for each in singles]
        self._show(placed, leads=[row.lead for row in view.rows])

    def paint(self, painter: QPainter) -> None:
        for place, appearance in self._icons:
            draw_button(painter, self.styling, place, appearance, hovered=False, focused=False)

    def _show(self, placed: list[tuple[Control, QRect]], leads: list[Control]) -> None:
        set_controls(
            self._buttons, [control for control, _place in placed], partial(Target, self, self._group)
        )
        for button, (control, place) in zip(self._buttons, placed, strict=False):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus if control in leads else Qt.FocusPolicy.TabFocus)
            self.put(button, place)


def _those_that_fit(view: AwardsView, slots: int) -> tuple[Control, ...]:
    """Of the scenario's buttons. Where they don't all fit, the last becomes "More…"."""
    if len(view.scenario) <= max(1, slots):
        return view.scenario
    assert isinstance(view.more.request, Ask)
    shown = view.scenario[: max(0, slots - 1)]
    return *shown, view.more._replace(request=replace(view.more.request, skipped=len(shown)))
