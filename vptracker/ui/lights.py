"""Lights the targets that a chip may be dropped on."""

from itertools import groupby

from PySide6.QtCore import QObject, QTimer

from vptracker.ui.buttons import Target
from vptracker.ui.faces import Tone


class Lights(QObject):
    """The light runs down the roster, on or off, so that no one frame repaints it all."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.aimed: Target | None = None
        self._targets: list[Target] = []
        self._waiting: list[list[Target]] = []
        self._tone = Tone.PLAIN
        self._ripple = QTimer(self, interval=16)
        self._ripple.timeout.connect(self._next_row)

    def turn_on(self, targets: list[Target], animated: bool) -> None:
        self._catch_up()
        self._targets = targets
        self._spread(Tone.LIT, animated)

    def turn_off(self, animated: bool) -> None:
        self._spread(Tone.PLAIN, animated)
        self.aim(None)

    def aim(self, target: Target | None) -> None:
        for each, tone in ((self.aimed, self._tone), (target, Tone.AIMED)):
            if each:
                _retone(each, tone)
        self.aimed = target

    def _spread(self, tone: Tone, animated: bool) -> None:
        self._tone = tone
        self._waiting = [list(row) for _parent, row in groupby(self._targets, Target.parent)]
        self._ripple.start()
        if not animated:
            self._catch_up()

    def _catch_up(self) -> None:
        while self._waiting:
            self._next_row()

    def _next_row(self) -> None:
        for target in self._waiting.pop(0):
            if target is not self.aimed:
                _retone(target, self._tone)
        if not self._waiting:
            self._ripple.stop()


def _retone(target: Target, tone: Tone) -> None:
    if target.face.tone is not Tone.DIM:
        target.wear(target.face._replace(tone=tone), target.accessibleName())
