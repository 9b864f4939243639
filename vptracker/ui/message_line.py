"""The strip in which the tracker speaks to one side."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter

from vptracker.rules.words import Side
from vptracker.ui.buttons import Button
from vptracker.ui.faces import Face
from vptracker.ui.look import Look
from vptracker.ui.painting import LEFT, RIGHT, WRAPPED, draw_box, draw_text
from vptracker.ui.panel import PaintedLabel, PaintedPanel, Panel

_SMALLEST_TEXT = 9


class Mood(Enum):
    PLAIN = auto()
    PREVIEW = auto()
    WARNING = auto()
    REFUSAL = auto()
    QUESTION = auto()


class Choice(NamedTuple):
    identifier: str
    face: Face
    run: Callable[[], object]
    key: str = ""


class Message(NamedTuple):
    title: str
    detail: str = ""
    figure: str = ""
    mood: Mood = Mood.PLAIN
    choices: tuple[Choice, ...] = ()


class Setting(NamedTuple):
    """Text as it will be set."""

    title: str
    title_px: int
    title_height: int
    detail_px: int
    detail_height: int


class Words(PaintedLabel):
    """A title over a detail, in the largest type that lets both be read in full."""

    def __init__(self, parent: Panel, identifier: str) -> None:
        super().__init__(parent, identifier)
        self.title = self.detail = ""
        self._settings: dict[tuple[object, ...], Setting] = {}

    def say(self, title: str, detail: str) -> None:
        if (title, detail) != (self.title, self.detail):
            self.title, self.detail = title, detail
            full_stop = "" if title.endswith(("?", ".")) else "."
            self.setAccessibleName(f"{title}{full_stop} {detail}" if detail else title)
            self.update()

    def setting(self) -> Setting:
        key = (self.title, self.detail, self.width(), self.height(), self.look.unit)
        if key not in self._settings:  # A chip passing over the words repaints them at every frame.
            self._settings = {key: self._set()}
        return self._settings[key]

    def _set(self) -> Setting:
        look, width = self.look, self.width()
        for detail_px in range(max(look.text_px(14), _SMALLEST_TEXT), _SMALLEST_TEXT - 1, -1):
            title_px = detail_px + (look.text_px(2) if detail_px > 10 else 1)
            # Only a very long name makes a title pass two lines, and the name is what gives way.
            metrics = look.metrics(title_px, True)
            title = metrics.elidedText(
                self.title, Qt.TextElideMode.ElideMiddle, max(width * 5 // 3, look.px(520))
            )
            title_box = self._measure(title, title_px, True)
            if title_box.width() > width or (detail_px == _SMALLEST_TEXT and title != self.title):
                title = metrics.elidedText(self.title, Qt.TextElideMode.ElideMiddle, width)
                title_box = self._measure(title, title_px, True)
            detail_height = self._measure(self.detail, detail_px, False).height() if self.detail else 0
            if title_box.height() + detail_height <= self.height() - look.px(4):
                break
        return Setting(title, title_px, title_box.height(), detail_px, detail_height)

    def paint(self, painter: QPainter) -> None:
        look, setting = self.look, self.setting()
        spare = max(0, self.height() - setting.title_height - setting.detail_height)
        gap = min(spare, look.px(3)) if self.detail else 0
        title = QRect(0, (spare - gap) // 2, self.width(), setting.title_height)
        detail = QRect(0, title.bottom() + 1 + gap, self.width(), setting.detail_height)
        draw_text(
            painter, title, setting.title, look.font(setting.title_px, True), look.theme.text, LEFT | WRAPPED
        )
        draw_text(
            painter, detail, self.detail, look.font(setting.detail_px), look.theme.quiet, LEFT | WRAPPED
        )

    def _measure(self, text: str, pixels: int, bold: bool) -> QRect:
        return self.look.metrics(pixels, bold).boundingRect(QRect(0, 0, self.width(), 0), WRAPPED, text)


class MessageLine(PaintedPanel):
    chosen = Signal(object)  # Choice
    double_clicked = Signal()

    def __init__(self, parent: Panel, side: Side) -> None:
        super().__init__(parent)
        self.message = Message("")
        self._side = side
        self._words = Words(self, f"{side}.message")
        self._refusal = Words(self, f"{side}.refusal")
        self._buttons: list[Button] = []
        self._add_button()  # It holds the line's place in the tab order.

    @staticmethod
    def height_for(look: Look) -> int:
        return max(68, look.px(78))

    def show_message(self, message: Message) -> None:
        before, self.message = self.message, message
        refusing = message.mood is Mood.REFUSAL
        (self._refusal if refusing else self._words).say(message.title, message.detail)
        self._refusal.setVisible(refusing)
        self._words.setVisible(not refusing)
        while len(self._buttons) < len(message.choices):
            self._add_button()
        for slot, button in enumerate(self._buttons):
            if slot < len(message.choices):
                choice = message.choices[slot]
                button.setAccessibleIdentifier(f"{self._side}.{choice.identifier}")
                button.wear(choice.face)
            button.setVisible(slot < len(message.choices))
        if (
            (before.figure, before.mood) != (message.figure, message.mood)
            or before.choices
            or message.choices
        ):
            self.arrange()
            self.update()

    def focus_first_choice(self) -> None:
        self._buttons[0].setFocus()

    def arrange(self) -> None:
        look = self.look
        height = max(look.finger, look.px(48))
        strip = QRect(look.px(14), (self.height() - height) // 2, self.width() - look.px(24), height)
        buttons = self._buttons[: len(self.message.choices)]
        room = self.put_row([(button, button.natural_width()) for button in buttons], strip, look.px(6))
        self._figure_box = QRect(strip.x(), 0, room - look.px(4), self.height())
        if self.message.figure:
            room -= look.metrics(look.text_px(24), True).horizontalAdvance(self.message.figure) + look.px(14)
        for words in (self._words, self._refusal):
            self.put(words, QRect(strip.x(), 2, room, self.height() - 4))

    def paint(self, painter: QPainter) -> None:
        look, theme = self.look, self.look.theme
        fill, edge, ink = {
            Mood.PLAIN: (theme.row, None, theme.gold),
            Mood.PREVIEW: (theme.good_fill, theme.good, theme.good),
            Mood.QUESTION: (theme.row, theme.gold, theme.gold),
        }.get(self.message.mood, (theme.warning_fill, theme.warning, theme.warning))
        draw_box(painter, self.rect(), look.px(10), fill, edge)
        draw_text(
            painter, self._figure_box, self.message.figure, look.font(look.text_px(24), True), ink, RIGHT
        )

    def _add_button(self) -> None:
        button = Button(self, "")
        button.clicked.connect(partial(self._choose, len(self._buttons)))
        button.double_clicked.connect(self.double_clicked)
        if self._buttons:
            self.setTabOrder(self._buttons[-1], button)
        self._buttons.append(button)

    def _choose(self, slot: int) -> None:
        if slot < len(self.message.choices):
            self.chosen.emit(self.message.choices[slot])
