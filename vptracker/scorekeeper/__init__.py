"""The open match: requests in, screens out. The window, a script and most tests are its hosts."""

from vptracker.scorekeeper.keeper import Device, Scorekeeper
from vptracker.scorekeeper.screen import Screen

__all__ = ["Device", "Scorekeeper", "Screen"]
