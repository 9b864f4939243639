"""Where everything is kept."""

import sys
from pathlib import Path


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
            from vptracker.storage.microsoft_store import safe_folder

            home = safe_folder(places.user_data_path, Path.home(), Path(sys.base_prefix))
            return cls(home, home, home / "Logs")
        return cls(places.user_data_path, places.user_config_path, places.user_log_path)
