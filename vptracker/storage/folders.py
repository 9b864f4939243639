"""Where everything is kept."""

import os
import sys
from pathlib import Path

from vptracker.storage.files import numbered, replacing

_PACKAGE = "PythonSoftwareFoundation.Python.3"
_BROUGHT = "brought-from.txt"
_NOT_THE_PLAYERS = {"window.lock", ".second-launch", "Cache"}


class Folders:
    def __init__(self, data: Path, config: Path, logs: Path) -> None:
        self.data, self.config, self.logs = data, config, logs
        self.matches = data / "matches"
        self.rules = data / "rules"
        self.people = data / "people"
        self.deletions = data / "deletions"
        self.handover = data / ".second-launch"
        self.lineups = data / "lineups.json"
        self.renamings = data / "renamings.json"
        self.settings = config / "settings.json"
        self.error_log = logs / "errors.log"
        others = data / "last-played.txt", data / "window.lock", logs / "errors.old"
        self.single_files = self.lineups, self.renamings, self.settings, self.error_log, *others
        """Every file that the program keeps outside the folders above, backups aside."""

    @classmethod
    def locate(cls, data_dir: Path | None = None) -> "Folders":
        if data_dir is not None:
            root = data_dir.absolute()
            return cls(root, root, root)
        import platformdirs

        places = platformdirs.PlatformDirs("vptracker", appauthor=False)
        if sys.platform == "win32":
            home = safe_folder(places.user_data_path, Path.home(), Path(sys.base_prefix))
            return cls(home, home, home / "Logs")
        return cls(places.user_data_path, places.user_config_path, places.user_log_path)


def safe_folder(usual: Path, home: Path, python: Path) -> Path:
    """`usual`, unless the Microsoft Store's Python runs vptracker here or ever has. Then the data moves.

    Windows sends what that Python writes under AppData to a private folder, and deletes that folder with it.
    """
    safe = home / "Saved Games" / usual.name
    private = sorted(
        usual.parent.glob(f"Packages/{_PACKAGE}*/LocalCache/Local/{usual.name}"), key=os.path.getmtime
    )
    if not (private or _PACKAGE in str(python) or (safe / _BROUGHT).exists()):
        return usual
    try:
        safe.mkdir(parents=True, exist_ok=True)
        with (safe / _BROUGHT).open("a+", encoding="utf-8") as note:
            note.seek(0)
            brought = note.read().splitlines()
            # The latest comes first, so that its settings keep their name.
            for source in (each for each in (*reversed(private), usual) if str(each) not in brought):
                _copy(source, safe)
                print(source, file=note, flush=True)
    except OSError:
        # Perhaps the disk is full. The old place still has everything, and the next launch tries again.
        return usual
    return safe


def _copy(source: Path, target: Path) -> None:
    """A file whose name is taken by other content gets a number."""
    for file in sorted(source.rglob("*")):
        name = file.relative_to(source)
        if file.is_dir() or name.parts[0] in _NOT_THE_PLAYERS:
            continue
        content, facts, places = file.read_bytes(), file.stat(), numbered(target / name)
        place = next(each for each in places if not each.exists() or each.read_bytes() == content)
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            with replacing(place, content, draft := place.with_name(f".{place.name}.tmp")):
                os.utime(draft, ns=(facts.st_atime_ns, facts.st_mtime_ns))
