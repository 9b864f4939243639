"""What the program remembers between matches."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from vptracker.rules.limits import Points
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.words import Mode, Objective
from vptracker.storage import files, versioned
from vptracker.storage.errors import Damaged, FileProblem

VERSION = 1


class Settings(msgspec.Struct, frozen=True):
    version: int = VERSION
    language: Literal["system", "en", "ru"] = "system"
    theme: Literal["system", "dark", "light"] = "system"
    animations: bool = True
    keep_screen_on: bool = True
    face_to_face: bool = False
    sides_swapped: bool = False
    window_geometry: bytes = b""
    worths: dict[Mode, dict[Objective, Points]] = {}
    last_setup: Setup | None = None
    last_ruleset: Ruleset | None = None
    last_rules_file: str = ""


class SettingsFile:
    """Reads at once and never fails: whatever is wrong, the players get defaults."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.problem: FileProblem | None = None
        self.settings = self._on_disk = Settings()
        try:
            self.settings = self._on_disk = versioned.load(path, Settings, VERSION)
        except FileProblem as problem:
            if not problem.is_absence:
                self.problem = problem

    def flush(self) -> None:
        """Write any change. Raises OSError, and then the next call tries again."""
        if self.settings == self._on_disk:
            return
        if isinstance(self.problem, Damaged):
            with suppress(FileNotFoundError):
                files.set_aside(self._path)
            self.problem = None
        if self.problem is None:  # A newer or unreadable file is not ours to replace.
            files.write(self._path, msgspec.json.format(msgspec.json.encode(self.settings)))
            self._on_disk = self.settings
