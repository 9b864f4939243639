"""One side's half of the play view."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtWidgets import QApplication

from vptracker import requests as req
from vptracker.rules.commands import Activate, Adjust, Command, Eliminate, Reinforce
from vptracker.ui.play.characters import CharacterList
from vptracker.ui.play.message_line import MessageLine
from vptracker.ui.play.targets import AwardColumn, HoldableTarget, Target, TargetGroup
from vptracker.ui.score.heading import Card, Heading
from vptracker.ui.score.score_area import TOKEN_SHARE, ScoreArea
from vptracker.ui.widgets.button import PaintedButton, set_controls
from vptracker.ui.widgets.panel import Panel, holds_focus, take_bottom, take_right, take_top
from vptracker.views import keys
from vptracker.views.controls import Control, Tone
from vptracker.views.messages import Message, Mood
from vptracker.views.side import SideView


class SidePanel(Card):
    arranged = Signal()

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.group = TargetGroup(self)
        self.heading, self.score = Heading(self), ScoreArea(self)
        self.awards = AwardColumn(self, self.group)
        self.line = MessageLine(self)
        self.characters = CharacterList(self, self.group)
        self._corrections: list[HoldableTarget] = []
        self._is_wide = False
        self._shape: tuple[object, ...] = ()
        self._last_pressed: Target | None = None
        self._pointed_at: Target | None = None
        self._just_pressed = QRect()
        self.score.arranged.connect(self._place_corrections)
        self.group.pressed.connect(self._note_press)
        self.group.reached.connect(self._point_at)
        self.group.left.connect(self._point_away)

    def set_view(self, view: SideView, animated: bool = False) -> None:
        focused = self._focused_control()
        self.setAccessibleIdentifier(f"{view.side}.seat")
        self.setAccessibleName(view.score.title)
        self.set_side(view.side)
        self.line.set_prefix(view.side)
        self.heading.set_score(view.score)
        # Where the score's + is an award, it stands with the other awards.
        of_score = (each for each in view.score.corrections if isinstance(each.request, Adjust))
        make = partial(HoldableTarget, self.score, self.group)
        set_controls(self._corrections, (*view.corrections, *of_score), make)
        self.score.set_score(view.score, animated)
        self._place_corrections()
        self.characters.set_view(view.characters)
        self.awards.set_view(view.awards)
        if focused and not _is_same_button(focused, self._focused_control()):
            self.setFocus()  # Otherwise Space would press whatever has taken that button's place.
        shape = (view.characters.columns, view.characters.slots)
        if shape != self._shape:
            self._shape = shape
            self.rearrange()

    def set_message(self, message: Message) -> None:
        """The focus never stays on a choice that has become another, nor slides from one to a spend."""
        old = self.line.message
        is_same = [each.identifier for each in old.choices] == [each.identifier for each in message.choices]
        is_by_keyboard, was_in_line = holds_focus(self), holds_focus(self.line)
        if was_in_line and not is_same:
            self.setFocus()
        self.line.set_message(message)
        if is_same:
            return
        answers = [each for each in self.line.choices if each.appearance.tone is not Tone.QUIET]
        if message.mood is Mood.QUESTION and is_by_keyboard and answers:
            answers[0].setFocus()
        elif was_in_line and self._last_pressed and self._last_pressed.isVisible():
            self._just_pressed = self._last_pressed.place_on_screen()
            self._last_pressed.setFocus()

    def set_wide(self, is_wide: bool) -> None:
        """Face to face a half is a low strip, and the characters go beside the score."""
        self._is_wide = is_wide
        self.rearrange()

    def _note_press(self, target: Target) -> None:
        self._last_pressed = target if isinstance(target.control.request, Command) else None
        # No preview shows until another target is reached, so that the reminder gets read. It goes by
        # place, because Reinforce appears under the pointer that has just pressed Eliminate.
        self._just_pressed, self._pointed_at = target.place_on_screen(), None

    def focused(self, earlier: req.Chosen | None) -> req.Chosen:
        """What the focus chooses for the keys. A character stays chosen while it is on no row."""
        number = earlier.number if earlier and earlier.side is self.side else 0
        number = next((each for each, row in enumerate(self.characters.rows, 1) if holds_focus(row)), number)
        return req.Chosen(self.side, number, keys.SCORE_KEY * any(map(holds_focus, self._score_buttons())))

    def focus_on(self, chosen: req.Chosen) -> None:
        if chosen.group == keys.SCENARIO_KEY:
            self.awards.focus_scenario()
        elif chosen.group == keys.SCORE_KEY:
            for button in self._score_buttons():
                button.setFocus()
        else:
            for row in self.characters.rows[chosen.number - 1 : chosen.number]:
                self.characters.scroll_to(row)
                row.targets[0].setFocus()

    def explain_miss(self, on_screen: QPoint) -> None:
        """Say where to drop, if the chip came down on a character's row."""
        if (row := self.characters.row_at(on_screen)) and row.view and row.view.cells:
            self._just_pressed = QRect(on_screen, on_screen)
            self.request(req.Explain(self.side, req.Hint.MISSED_DROP, row.view.who))

    def forget_presses(self) -> None:
        self._last_pressed, self._just_pressed = None, QRect()
        for target in self.group.members:
            target.setDown(False)
        for correction in self._corrections:
            correction.stop_repeating()

    def glow_area(self) -> QRect:
        return self.upright(self.score.geometry())

    def arrange(self) -> None:
        styling, gap = self.styling, self.styling.px(4)
        scores = self.rect().adjusted(styling.px(12), styling.px(5), -styling.px(12), -styling.px(6))
        if self._is_wide:
            characters = take_right(scores, scores.width() * 49 // 100, styling.px(14))
            heading = take_top(characters, styling.finger)
        else:
            heading = take_top(scores, styling.finger)
            tokens = round(styling.size.height() * TOKEN_SHARE) + styling.text_px(30)
            spare = scores.height() - self.line.wanted_height() - tokens
            characters = take_bottom(scores, self.characters.wanted_height(spare), gap)
        self.put(self.heading, heading.adjusted(gap, 0, -gap, 0))
        self.put(self.characters, characters)
        self.put(self.line, take_bottom(scores, self.line.wanted_height(), gap))
        self.put(
            self.awards, take_right(scores, max(styling.text_px(184), styling.finger * 4), styling.px(8))
        )
        self.put(self.score, scores)
        self.arranged.emit()

    def _score_buttons(self) -> list[Target]:
        """Its minus and its plus."""
        identifiers = [f"{self.side}.score.{sign}" for sign in ("minus", "plus")]
        return [
            each for name in identifiers for each in self.group.members if each.control.identifier == name
        ]

    def _focused_control(self) -> Control | None:
        focused = QApplication.focusWidget()
        return focused.control if isinstance(focused, PaintedButton) and self.isAncestorOf(focused) else None

    def _place_corrections(self) -> None:
        for button, place in zip(self._corrections, self.score.correction_places, strict=False):
            self.score.put(button, place)

    def _point_at(self, target: Target) -> None:
        command = target.control.request
        if not isinstance(command, Command) or isinstance(command, Adjust | Activate):
            return
        if not target.place_on_screen().intersects(self._just_pressed):
            self._pointed_at, self._just_pressed = target, QRect()
            self.request(req.PointAt(self.side, command))

    def _point_away(self, target: Target) -> None:
        if target is self._pointed_at:
            self._pointed_at = None
            self.request(req.PointAt(self.side, None))


def _is_same_button(before: Control, now: Control | None) -> bool:
    """Eliminate and Reinforce count as one, since they take each other's place."""
    if now is None:
        return False
    if isinstance(before.request, Eliminate | Reinforce) and isinstance(now.request, Eliminate | Reinforce):
        return before.request.who == now.request.who
    return before.identifier == now.identifier
