"""Decides what one side's message line says."""

from PySide6.QtCore import QObject, QRect

from vptracker.model import Change, Motion, Refused, Tracker
from vptracker.rules.commands import MoveSpendToNewActivation, side_of
from vptracker.rules.events import Spent
from vptracker.rules.match import Step
from vptracker.rules.words import Side
from vptracker.text import narration
from vptracker.text.translation import _
from vptracker.ui import messages
from vptracker.ui.buttons import Target
from vptracker.ui.faces import Tone
from vptracker.ui.last_change import LastChange
from vptracker.ui.message_line import Choice, Message, MessageLine, Mood
from vptracker.ui.messages import small_face
from vptracker.ui.prompts import Prompts


class Messenger(QObject):
    """By priority: the drag; a refusal or a question; the target under the pointer; the last change."""

    def __init__(self, line: MessageLine, tracker: Tracker, prompts: Prompts, side: Side) -> None:
        super().__init__(line)
        self._line, self._tracker, self._prompts, self._side = line, tracker, prompts, side
        self._last = LastChange(tracker.match, side)
        self._dragging: Message | None = None
        self._standing: Message | None = None
        self._attended: Target | None = None
        self._passing: Message | None = None
        self._just_pressed = QRect()
        self._click_again = False
        line.double_clicked.connect(self.note_double_click)

    def refresh(self) -> None:
        self._line.show_message(self._dragging or self._standing or self._preview() or self._at_rest())

    def follow(self, change: Change) -> None:
        self._last.follow(self._tracker.match, change)
        self._standing = self._attended = self._passing = None
        self._just_pressed, self._click_again = QRect(), False
        if change.motion is Motion.UNDONE and change.step.entry.concerns(self._side):
            self._passing = messages.undone(change.step)
        self.refresh()

    def refuse(self, refused: Refused) -> None:
        ours = side_of(refused.command) in (self._side, None)
        self.ask(messages.refusal(self._tracker, refused) if ours else None)

    def ask(self, message: Message | None) -> None:
        """Keep a message up until the next action; None takes it down."""
        self._standing = message
        self.refresh()

    def dismiss(self) -> bool:
        """Take down a refusal or a question, and say whether there was one."""
        if self._standing is None:
            return False
        self._attended = None
        self.ask(None)
        return True

    def drag_over(self, target: Target | None) -> None:
        if target is None:
            self._dragging = Message(_("Drop it on a lit action"), _("Anywhere else, or Esc, puts it back."))
        else:
            self._dragging = messages.preview(self._tracker.match, target.command, self._side, dragging=True)
        self.refresh()

    def drag_ended(self, refresh: bool) -> None:
        self._dragging = self._attended = None
        if refresh:
            self.refresh()

    def teach(self) -> None:
        self._passing = messages.how_to_spend()
        self.refresh()

    def reach(self, target: Target) -> None:
        # By place, not identity: Reinforce appears under the pointer that has just pressed Eliminate.
        if not _place(target).intersects(self._just_pressed):
            self._attended, self._just_pressed = target, QRect()
            self.refresh()

    def leave(self, target: Target) -> None:
        if target is self._attended:
            self._attended = None
            self.refresh()

    def hush(self, target: Target) -> None:
        """No preview until another target is reached, so that the reminder gets read."""
        self._just_pressed = _place(target)
        if self._attended:
            self.leave(self._attended)

    def note_double_click(self) -> None:
        self._click_again, self._attended = True, None
        self.refresh()

    def _preview(self) -> Message | None:
        if self._attended is None or self._tracker.state.result:
            return None
        return messages.preview(self._tracker.match, self._attended.command, self._side, dragging=False)

    def _at_rest(self) -> Message:
        state = self._tracker.state
        if state.result:
            summary = Choice("summary", small_face(_("Summary")), self._prompts.summary)
            rematch = Choice("rematch", small_face(_("Rematch"), Tone.URGED), self._prompts.rematch)
            return Message(narration.result(state), _("Undo reopens it."), choices=(summary, rematch))
        step = self._last.step(self._tracker.match)
        message = self._passing or (messages.change(step, self._side) if step else messages.how_to_spend())
        notes = [_("Counted once. Click again for more.")] if self._click_again and step else []
        choices = [*self._second_thoughts(step), *self._owed_roll()]
        if reason := messages.reason_to_end(state):
            notes.append(reason)
            choices.append(
                Choice("end-match", small_face(_("End match"), Tone.URGED), self._prompts.end_match)
            )
            message = message._replace(mood=Mood.QUESTION, figure="")
        return message._replace(detail=" ".join([*notes, message.detail]).strip(), choices=tuple(choices))

    def _second_thoughts(self, step: Step | None) -> list[Choice]:
        match = self._tracker.match
        if step is None or self._last.index != match.cursor - 1 or not isinstance(step.entry.headline, Spent):
            return []
        command = MoveSpendToNewActivation(step.entry.headline.who)
        if not isinstance(match.try_out(command), Step):
            return []
        face = small_face(_("That was a new activation"), Tone.QUIET)
        return [Choice("was-new-activation", face, lambda: self._tracker.perform(command), "Y")]

    def _owed_roll(self) -> list[Choice]:
        turn = self._tracker.state.turn
        if turn.under_way or not turn.initiative or turn.initiative.rerolling is not self._side:
            return []
        return [Choice("roll", small_face(_("Roll again…"), Tone.URGED), self._prompts.initiative, "Y")]


def _place(target: Target) -> QRect:
    return QRect(target.mapToGlobal(target.rect().topLeft()), target.size())
