"""The self-painted button, and how its Appearance is drawn."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QEnterEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from vptracker.ui.input.press_guard import NO_CONTROL, press_guard
from vptracker.ui.style.painting import CENTRE, RIGHT, draw_box, draw_icon, draw_text
from vptracker.ui.style.styling import SMALLEST_TEXT, Styling, Theme
from vptracker.ui.widgets.panel import Panel, set_shown, set_tip, upright_painter
from vptracker.views.controls import Appearance, Control, Tone

PRESSING_KEY = "Space"
"""What the guard calls any of the keys that press the button with the focus."""
_PRESSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_EDGE_WIDTHS = {Tone.LIT: 1.2, Tone.AIMED: 3}


class PaintedButton(QAbstractButton):
    """Shows a Control. It stays enabled when it is dim, so that anyone can press it to ask why."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.panel, self.styling = panel, panel.styling
        self.control = NO_CONTROL
        self.hovered = False
        self._highlight: Tone | None = None
        # A click takes no focus, so a stray Space can't press the button again.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.press)

    @property
    def appearance(self) -> Appearance:
        appearance = self.control.appearance
        if self._highlight and appearance.tone is not Tone.DIM:
            return appearance._replace(tone=self._highlight)
        return appearance

    def set_control(self, control: Control | None) -> None:
        """None hides the button."""
        old, new = self.control, control or NO_CONTROL
        self.control = new
        if old is NO_CONTROL or control is None:
            set_shown(self, control is not None)
        if new == old:
            return
        if new.identifier != old.identifier:
            self.setAccessibleIdentifier(new.identifier)
        if new.name != old.name:
            self.setAccessibleName(new.name)
        if new.tip != old.tip:
            set_tip(self, new.tip)
        if new.appearance.label != old.appearance.label:
            self.updateGeometry()
        if new.appearance != old.appearance:
            self.update()

    def set_highlight(self, tone: Tone | None) -> None:
        """Show another tone for a while, unless the button is dim."""
        if tone is not self._highlight:
            self._highlight = tone
            self.update()

    def press(self) -> None:
        """Where a drop, a click, a tap, a key and a screen reader's Press all end."""
        if self.control.request is not None:
            self.panel.request(self.control.request)

    def natural_width(self) -> int:
        return natural_width(self.styling, self.control.appearance)

    def sizeHint(self) -> QSize:
        return QSize(self.natural_width(), self.styling.finger)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paint(self, painter: QPainter) -> None:
        appearance, hovered, focused = self.appearance, self.hovered and not self.isDown(), self.hasFocus()

        def draw(canvas: QPainter) -> None:
            draw_button(canvas, self.styling, self.rect(), appearance, hovered, focused)

        key = (appearance, hovered, focused)
        painter.drawPixmap(0, 0, self.styling.buttons.get(key, self.size(), self.devicePixelRatioF(), draw))

    def paintEvent(self, event: QPaintEvent) -> None:
        with upright_painter(self, self.panel.turned) as painter:
            self.paint(painter)

    def hitButton(self, position: QPoint) -> bool:
        wobble = QApplication.startDragDistance()
        return self.rect().adjusted(-wobble, -wobble, wobble, wobble).contains(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and press_guard(self).takes_click(
            self, self.control, event
        ):
            self.window().setFocus()
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        press_guard(self).note_release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _PRESSING_KEYS:
            super().keyPressEvent(event)
            return
        guard = press_guard(self)
        if not guard.held_key.repeats(event) and guard.takes_key(PRESSING_KEY, self.control, self):
            self.click()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The window notes every release, to tell held keys.

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hovered = True
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered = False
        self.update()


B = TypeVar("B", bound=PaintedButton)


def set_controls(buttons: list[B], controls: Sequence[Control | None], make: Callable[[], B]) -> None:
    """The list grows as far as needed, and any spare buttons hide."""
    buttons += [make() for _control in controls[len(buttons) :]]
    for button, control in zip_longest(buttons, controls):
        button.set_control(control)


def colours(theme: Theme, tone: Tone, hovered: bool = False) -> tuple[str | None, str | None, str, str]:
    """The fill, the edge, the label's ink and the amount's."""
    fill = theme.hover if hovered else theme.button
    bare_fill, bare_ink = (fill, theme.text) if hovered else (None, theme.quiet)
    match tone:
        case Tone.RESTING:
            return bare_fill, None, bare_ink, theme.gold
        case Tone.QUIET:
            return bare_fill, None, bare_ink, theme.quiet
        case Tone.DIM:
            return None, theme.edge if hovered else None, theme.dim, theme.dim
        case Tone.LIT:
            return theme.good_fill, theme.good, theme.text, theme.gold
        case Tone.AIMED:
            return theme.aimed_fill, theme.good, theme.text, theme.gold
        case Tone.URGED:
            return theme.warning, theme.text if hovered else None, theme.card, theme.card
        case Tone.OUTLINED:
            return bare_fill, theme.warning, theme.text, theme.gold
        case Tone.CHOSEN:
            return theme.hover, theme.gold, theme.text, theme.gold
    return fill, None if theme.is_dark else theme.edge, theme.text, theme.gold


def natural_width(styling: Styling, appearance: Appearance) -> int:
    """The least width that shows all of it."""
    if appearance.spread or not (appearance.label or appearance.icon):  # These shrink to fit.
        return styling.finger
    if appearance.label:
        content = styling.text_width(appearance.label, _label_size(styling, appearance))
        content += styling.px(16 if appearance.compact else 20)
    else:
        content = _icon_size(styling, appearance) + styling.px(8)
    return max(styling.finger, content + _amount_width(styling, appearance))


def draw_button(
    painter: QPainter, styling: Styling, rect: QRect, appearance: Appearance, hovered: bool, focused: bool
) -> None:
    fill, edge, ink, gold = colours(styling.theme, appearance.tone, hovered)
    draw_box(painter, rect, styling.px(8), fill, edge, _EDGE_WIDTHS.get(appearance.tone, 1))
    if focused:
        draw_focus(painter, styling, rect)
    if appearance.health:
        painter.setOpacity(0.45 if appearance.tone is Tone.DIM else 1)
        _draw_health(painter, styling, rect, *appearance.health)
        return
    if appearance.amount and not (appearance.label or appearance.icon):
        size = styling.size_to_fit(appearance.amount, rect.width(), styling.text_px(15), SMALLEST_TEXT, True)
        draw_text(painter, rect, appearance.amount, styling.font(size, True), gold, CENTRE)
        return
    if appearance.spread:
        _draw_spread(painter, styling, rect, appearance, ink, gold)
        return
    amount = _amount_width(styling, appearance)
    if appearance.icon:
        width = _icon_size(styling, appearance)
        left = (rect.width() - width - amount) // 2
        painter.setOpacity(0.45 if appearance.tone is Tone.DIM else 1)  # Dim text must stay readable.
        draw_icon(painter, QRectF(left, (rect.height() - width) / 2, width, width), appearance.icon, ink)
        painter.setOpacity(1)
    else:
        size, room = _label_size(styling, appearance), rect.width() - amount - styling.px(10)
        # Only a scenario's own labels are ever too long: the layouts make room for ours.
        label = styling.elided(appearance.label, room, size)
        width = styling.text_width(label, size)
        left = (rect.width() - width - amount) // 2
        words = QRect(left - 2, 0, width + 4, rect.height())
        draw_text(painter, words, label, styling.font(size), ink, CENTRE)
    beside = rect.translated(left + width + styling.px(7), 0)
    draw_text(painter, beside, appearance.amount, styling.font(styling.text_px(14)), gold)
    if appearance.badge:
        size, margin = styling.text_px(10), styling.px(3)
        draw_icon(painter, QRectF(rect.width() - size - margin, margin, size, size), appearance.badge, gold)


def draw_focus(painter: QPainter, styling: Styling, rect: QRect) -> None:
    draw_box(painter, rect, styling.px(8), None, styling.theme.text, max(2, styling.px(3)))


def _label_size(styling: Styling, appearance: Appearance) -> int:
    return styling.text_px(13 if appearance.compact else 14)


def _icon_size(styling: Styling, appearance: Appearance) -> int:
    return styling.text_px(19 if appearance.amount else 22)


def _amount_width(styling: Styling, appearance: Appearance) -> int:
    amount = appearance.amount
    return styling.text_width(amount, styling.text_px(14)) + styling.px(7) if amount else 0


def _draw_spread(
    painter: QPainter, styling: Styling, rect: QRect, appearance: Appearance, ink: str, gold: str
) -> None:
    """A label that leaves its amount no room stands over it."""
    label, amount, margin = appearance.label, appearance.amount, styling.px(10)
    words = rect.adjusted(margin, 0, -margin * bool(amount), 0)
    if appearance.icon:
        side = styling.text_px(19)
        box = QRectF(rect.x() + margin * 0.8, rect.y() + (rect.height() - side) / 2, side, side)
        draw_icon(painter, box, appearance.icon, ink)
        words.setLeft(words.x() + side + styling.px(4))
    beside, largest = QRect(words), styling.text_px(14)
    room = words.width() - (styling.text_width(amount, largest, True) + margin // 2) * bool(amount)
    if amount and styling.text_width(label, styling.text_px(12)) >= room:
        room, largest = words.width(), styling.text_px(13)
        words.adjust(0, 1, 0, -rect.height() // 2)
        beside.adjust(0, rect.height() // 2, 0, -1)
    size = styling.size_to_fit(label, room, largest, SMALLEST_TEXT)
    draw_text(painter, words, styling.elided(label, room, size), styling.font(size), ink)
    size = styling.size_to_fit(amount, beside.width(), largest, SMALLEST_TEXT, True)
    draw_text(painter, beside, amount, styling.font(size, True), gold, RIGHT)


def _draw_health(painter: QPainter, styling: Styling, rect: QRect, left: int, rows: int) -> None:
    theme, height = styling.theme, styling.text_px(16)
    pitch = min(styling.text_px(10), (rect.width() - 2 * styling.px(4) + 2) // rows)
    start, top = (rect.width() - pitch * rows + 2) // 2, (rect.height() - height) // 2
    colour = theme.good if left == rows else theme.warning
    for row in range(rows):
        bar = QRect(start + row * pitch, top, max(1, pitch - 2), height)
        draw_box(painter, bar, 1.5, colour if row < left else None, None if row < left else theme.dim)
