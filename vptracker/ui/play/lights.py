"""Lights the targets that a chip may be dropped on."""

from itertools import groupby

from PySide6.QtCore import QObject, QTimer

from vptracker.ui.play.targets import Target
from vptracker.views.controls import Tone


class Lights(QObject):
    """The light runs down the rows, on or off, so that no one frame has to repaint them all."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.aimed_at: Target | None = None
        self._targets: list[Target] = []
        self._waiting: list[list[Target]] = []
        self._tone: Tone | None = None
        self._ripple = QTimer(self, interval=16)
        self._ripple.timeout.connect(self._next_row)

    def turn_on(self, targets: list[Target], animated: bool) -> None:
        self._catch_up()
        self._targets = targets
        self._spread(Tone.LIT, animated)

    def turn_off(self, animated: bool) -> None:
        self._spread(None, animated)
        self.aim_at(None)

    def aim_at(self, target: Target | None) -> None:
        for each, tone in ((self.aimed_at, self._tone), (target, Tone.AIMED)):
            if each:
                each.set_highlight(tone)
        self.aimed_at = target

    def _spread(self, tone: Tone | None, animated: bool) -> None:
        self._tone = tone
        self._waiting = [list(row) for _panel, row in groupby(self._targets, lambda each: each.panel)]
        self._ripple.start()
        if not animated:
            self._catch_up()

    def _catch_up(self) -> None:
        while self._waiting:
            self._next_row()

    def _next_row(self) -> None:
        for target in self._waiting.pop(0) if self._waiting else ():
            if target is not self.aimed_at:
                target.set_highlight(self._tone)
        if not self._waiting:
            self._ripple.stop()
