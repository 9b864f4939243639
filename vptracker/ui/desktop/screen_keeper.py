"""Keeps the screen on."""

import threading
import warnings
from contextlib import suppress

from vptracker.ui.desktop.memory import forget_module_sources


class ScreenKeeper:
    """Asks the desktop from a thread of its own: a hung service blocks the call for seconds."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None
        self._thread: threading.Thread | None = None

    def keep_on(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            self._thread = threading.Thread(
                target=_hold, args=(self._release,), name="screen-keeper", daemon=True
            )
            self._thread.start()
        elif not wanted and self._release:
            self._release.set()
            self._release = None

    def close(self) -> None:
        self.keep_on(False)
        if self._thread:
            self._thread.join(0.3)  # If it hangs, the desktop drops the request when the process ends.


def _hold(release: threading.Event) -> None:
    warnings.filterwarnings("ignore", module="wakepy")
    # A desktop with no such service, or a broken one, is no reason to trouble the players.
    with suppress(Exception):
        from wakepy import keep

        forget_module_sources()
        with keep.presenting(on_fail="pass") as mode:
            forget_module_sources()  # It has imported its D-Bus library by now.
            if mode.active:
                release.wait()
