"""Tells a fresh press of a key from the repeats of a held one."""

import time

from PySide6.QtGui import QKeyEvent

_SHORTEST_HOLD_MS = 150
_ONE_INSTANT_MS = 15


class HeldKey:
    """X11 sends a repeat as a release and a press at one instant.

    Qt marks the pair only if both are in its queue together, which on a busy machine they sometimes aren't.
    """

    def __init__(self) -> None:
        self._code = self._pressed_at = self._released_at = 0

    def release(self, event: QKeyEvent) -> None:
        if event.nativeScanCode() == self._code:
            self._released_at = _milliseconds(event)

    def repeats(self, press: QKeyEvent) -> bool:
        code, now = press.nativeScanCode(), _milliseconds(press)
        held = code and code == self._code and now - self._pressed_at >= _SHORTEST_HOLD_MS
        if press.isAutoRepeat() or (held and 0 <= now - self._released_at <= _ONE_INSTANT_MS):
            return True
        self._code, self._pressed_at = code, now
        return False


def _milliseconds(event: QKeyEvent) -> int:
    # With a screen reader running, Qt passes on copies that have lost their time.
    return event.timestamp() or round(time.monotonic() * 1000)
