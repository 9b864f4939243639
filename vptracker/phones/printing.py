"""What `--phones` prints."""

import time
from collections.abc import Mapping
from contextlib import suppress

from vptracker import streams
from vptracker.phones.links import links
from vptracker.storage.folders import Folders
from vptracker.storage.settings import SettingsFile
from vptracker.text.translation import _

_PATIENCE_SECONDS = 5


def print_links(by_seat: Mapping[str, str]) -> None:
    with suppress(OSError):  # The window plays on, whether or not anyone reads this.
        for seat, link in by_seat.items():
            print(seat, link, flush=True)


def print_links_of_open_window(folders: Folders, asked_at: float) -> None:
    """That window notes in the settings when it has turned phones on."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        phones = SettingsFile(folders.settings).settings.phones
        if phones and phones.last_on >= asked_at:
            print_links(links(phones))
            return
        time.sleep(0.05)
    streams.tell(_("Phones did not come on. “Phones…” in the window says why."))
