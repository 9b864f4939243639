"""Where everything is kept."""

from pathlib import Path
from typing import NamedTuple


class Folders(NamedTuple):
    data: Path
    config: Path
    logs: Path

    @classmethod
    def locate(cls, data_dir: Path | None = None) -> "Folders":
        if data_dir is not None:
            root = data_dir.absolute()
            return cls(root, root, root)
        import platformdirs

        places = platformdirs.PlatformDirs("vptracker", appauthor=False)
        return cls(places.user_data_path, places.user_config_path, places.user_log_path)

    @property
    def matches(self) -> Path:
        return self.data / "matches"

    @property
    def rules(self) -> Path:
        return self.data / "rules"

    @property
    def lineups(self) -> Path:
        return self.data / "lineups.json"

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"

    @property
    def error_log(self) -> Path:
        return self.logs / "errors.log"
