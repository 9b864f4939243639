"""One side's half of the table."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from vptracker.model import Change, Tracker
from vptracker.rules.casualties import troopers_to_bonus
from vptracker.rules.words import Side
from vptracker.text import names
from vptracker.text.translation import ngettext
from vptracker.ui.buttons import Target
from vptracker.ui.footer import Footer, ScenarioButtons
from vptracker.ui.message_line import Choice, Message, MessageLine
from vptracker.ui.messenger import Messenger
from vptracker.ui.painting import RIGHT, draw_box, fill_all
from vptracker.ui.panel import Label, PaintedPanel, Panel, holds_focus
from vptracker.ui.prompts import Prompts
from vptracker.ui.questions import Questions
from vptracker.ui.repeats import double_click
from vptracker.ui.roster import Roster
from vptracker.ui.score import Score, Total

_HEADING = 29


class Card(PaintedPanel):
    """A side's ground, with a stripe of its colour."""

    def __init__(self, parent: Panel, side: Side, turned: bool = False) -> None:
        super().__init__(parent, turned=turned)
        self.side = side
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Nothing beneath need be painted.

    def paintEvent(self, event: QPaintEvent) -> None:
        rim = self.look.px(5)
        if self.rect().adjusted(rim, rim, -rim, -rim).contains(event.rect()):  # As at each frame of a drag.
            with QPainter(self) as painter:
                fill_all(painter, event.rect(), self.look.theme.card)
        else:
            super().paintEvent(event)

    def paint(self, painter: QPainter) -> None:
        look = self.look
        fill_all(painter, self.rect(), look.theme.window)
        draw_box(painter, self.rect(), look.px(14), look.theme.card, look.theme.edge)
        painter.fillRect(
            look.px(18), 0, self.width() - look.px(36), look.px(3), QColor(look.theme.sides[self.side])
        )


class Seat(Card):
    def __init__(self, parent: Panel, tracker: Tracker, prompts: Prompts, side: Side, turned: bool) -> None:
        super().__init__(parent, side, turned)
        self._tracker = tracker
        self._last_pressed: Target | None = None
        self.setAccessibleIdentifier(f"{side}.seat")
        self.setAccessibleName(names.side_name(tracker.match.setup, side))
        self._name = Label(self, f"{side}.name", 23, bold=True)
        self._hint = Label(self, f"{side}.hint", 13, align=RIGHT)
        self.score = Score(self, side, side)
        self.score.total.seen_from_both_ends = tracker.settings.face_to_face
        self.line = MessageLine(self, side)
        self.roster = Roster(self, tracker, side)
        self.scenario = ScenarioButtons(self, tracker, side) if tracker.match.ruleset.buttons else None
        self.footer = Footer(self, tracker, side)
        self.messenger = Messenger(self.line, tracker, prompts, side)
        self.targets = [target for row in self.roster.rows for target in row.targets]
        self.targets += [*(self.scenario.targets if self.scenario else ()), self.footer.reroll]
        self._connect(prompts)
        self.refresh()
        self.messenger.refresh()

    def press(self, target: Target) -> None:
        """Where a drop, a click, a tap, a key and a screen reader's Press all end."""
        self._last_pressed = target
        self._tracker.perform(target.command)
        self.messenger.hush(target)

    def choose(self, choice: Choice) -> None:
        with self._minding_focus():
            choice.run()

    def dismiss(self) -> bool:
        with self._minding_focus():
            return self.messenger.dismiss()

    def follow(self, change: Change) -> None:
        self.refresh()
        with self._minding_focus():
            self.messenger.follow(change)

    def refresh(self) -> None:
        match, theme = self._tracker.match, self.look.theme
        self._name.say(names.side_and_player(match.setup, self.side), theme.sides[self.side])
        hint_width = self._hint.natural_width()
        self._hint.say(self._next_bonus(), theme.quiet)
        if self._hint.natural_width() != hint_width:
            self._arrange_heading()
        self.score.refresh(match)
        for part in (*self.roster.rows, self.footer, self.scenario):
            if part:
                part.refresh()

    def arrange(self) -> None:
        look = self.look
        wide = self._is_wide()
        gap, bar = look.px(4 if wide else 8), max(look.finger, look.px(44))
        scores = self._inside()
        actions = QRect(scores)
        if wide:
            scores.setWidth(self._heading_width())
            actions.setLeft(scores.right() + look.px(16))
        self._arrange_heading()
        scores.setTop(scores.y() + look.px(_HEADING))

        self.put(self.footer, _take_bottom(actions, bar, gap))
        if self.scenario:
            self.put(self.scenario, _take_bottom(scores if wide else actions, bar, gap))
        line = MessageLine.height_for(look)
        if not wide:
            digits = math.ceil((look.window_height * Score.PLAY_SHARE + 2) / Total.FILL)
            room = actions.bottom() - scores.y() - digits - line - 2 * gap
            actions = _take_bottom(actions, min(room, self.roster.slots * max(look.px(58), bar + 10)), gap)
            scores.setBottom(actions.y() - gap - 1)
        self.put(self.roster, actions)
        self.put(self.line, _take_bottom(scores, line, gap))
        self.put(self.score, scores.adjusted(gap, 0, -gap, 0))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if double_click.is_completed_by(event):  # The first click has taken its button away.
            self.messenger.note_double_click()

    def _inside(self) -> QRect:
        margin = self.look.px(12)
        return self.rect().adjusted(margin, self.look.px(7), -margin, -self.look.px(9))

    def _is_wide(self) -> bool:
        """Face to face, a half is a low strip, and the roster goes beside the score."""
        return self.width() > 1.9 * self.height()

    def _heading_width(self) -> int:
        return self._inside().width() * 47 // 100 if self._is_wide() else self._inside().width()

    def _arrange_heading(self) -> None:
        look, inside = self.look, self._inside()
        heading = QRect(
            inside.x() + look.px(8), inside.y(), self._heading_width() - look.px(16), look.px(_HEADING)
        )
        heading.setWidth(self.put_row([(self._hint, self._hint.natural_width())], heading, look.px(12)))
        self.put(self._name, heading)

    def _next_bonus(self) -> str:
        match = self._tracker.match
        count = troopers_to_bonus(match.ruleset, match.state, self.side)
        if count is None:
            return ""
        sentence = ngettext(
            "{count} more enemy Trooper earns {bonus}", "{count} more enemy Troopers earn {bonus}", count
        )
        return sentence.format(count=count, bonus=match.ruleset.awards.trooper_pair)

    def _connect(self, prompts: Prompts) -> None:
        footer, messenger = self.footer, self.messenger
        for target in (*self.targets, footer.minus, footer.plus):
            target.clicked.connect(partial(self.press, target))
        for target in self.targets:
            target.double_clicked.connect(messenger.note_double_click)
            target.reached.connect(messenger.reach)
            target.left.connect(messenger.leave)
        self._questions = Questions(self._tracker, prompts, self, self.side, self._ask)
        footer.objective.clicked.connect(self._questions.objective)
        footer.crate.clicked.connect(self._questions.crate)
        footer.adjust.clicked.connect(partial(prompts.adjust, self.side))
        self.line.chosen.connect(self.choose)

    @contextmanager
    def _minding_focus(self) -> Iterator[None]:
        """Left alone, the focus would slide from a vanished choice to a spend, under the same key."""
        had_focus = holds_focus(self.line)
        yield
        if had_focus and not holds_focus(self.line) and holds_focus(self):
            back = self._last_pressed
            (back if back and back.isVisible() else self).setFocus()
            if back:
                self.messenger.hush(back)

    def _ask(self, question: Message) -> None:
        by_keyboard = holds_focus(self)
        self._last_pressed = None
        self.messenger.ask(question)
        if by_keyboard:
            self.line.focus_first_choice()


def _take_bottom(area: QRect, height: int, gap: int) -> QRect:
    """Cut a strip off the bottom of the area, which shrinks."""
    strip = QRect(area.x(), area.bottom() + 1 - height, area.width(), height)
    area.setBottom(strip.y() - gap - 1)
    return strip
