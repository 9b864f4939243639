"""Tells a screen reader what the eye would catch: new totals, refusals and warnings."""

from PySide6 import QtGui
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from vptracker.model import Change, Motion, Refused, Tracker
from vptracker.rules.words import Side
from vptracker.text import names, narration, refusals
from vptracker.ui import messages


class Announcer(QObject):
    announced = Signal(str)

    def __init__(self, window: QWidget, tracker: Tracker) -> None:
        super().__init__(window)
        self._window, self._tracker = window, tracker
        self._seen = tracker.state
        tracker.opened.connect(self._start_over)
        tracker.changed.connect(self._tell_change)
        tracker.refused.connect(self._tell_refusal)

    def say(self, text: str) -> None:
        if QtGui.QAccessible.isActive():
            QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self._window, text))
        self.announced.emit(text)

    def _start_over(self) -> None:
        self._seen = self._tracker.state

    def _tell_change(self, change: Change) -> None:
        before, state, step = self._seen, self._tracker.state, change.step
        self._seen = state
        undone = change.motion is Motion.UNDONE
        totals = [
            f"{names.side_name(state.setup, side)}: {names.points(state.points(side))}."
            for side in Side
            if state.points(side) != before.points(side)
        ]
        what = messages.undone(step).title if undone else narration.headline(step)
        more = [] if undone else [*narration.consequences(step), narration.reminder(step)]
        self.say(" ".join([f"{what}.", *totals, *more]).strip())

    def _tell_refusal(self, refused: Refused) -> None:
        reason, rule = refusals.explain(refused.refusal, refused.command, self._tracker.state)
        self.say(f"{reason}. {rule}")
