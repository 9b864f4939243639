"""The open match: requests in, screens out. The window, a phone, a script and most tests are its hosts."""

from vptracker.scorekeeper import requests
from vptracker.scorekeeper.device import Device
from vptracker.scorekeeper.keeper import Scorekeeper

__all__ = ["Device", "Scorekeeper", "requests"]
