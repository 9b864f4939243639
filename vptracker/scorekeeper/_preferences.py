"""The settings, among them what the players have said that objectives pay."""

from contextlib import suppress

from msgspec.structs import replace

from vptracker.rules.match import Match
from vptracker.rules.words import Objective
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.text.translation import _


class Preferences:
    def __init__(self, file: SettingsFile) -> None:
        self._file = file

    @property
    def settings(self) -> Settings:
        return self._file.settings

    def notices_at_launch(self) -> list[str]:
        notices = [self.settings.unread_notice]
        if problem := self._file.problem:
            notice = _("The settings could not be read: {reason}. The defaults are in use.")
            notices.append(notice.format(reason=problem.reason))
        return list(filter(None, notices))

    def change(self, changes: dict[str, object]) -> None:
        """Raises OSError if they could not be written. They hold all the same."""
        self._file.settings = replace(self.settings, **changes)
        self._file.flush()

    def catch_up(self) -> None:
        """Write any change that could not be written before. The players were told of it then."""
        with suppress(OSError):
            self._file.flush()

    def worths(self, match: Match) -> dict[Objective, int]:
        """What objectives pay: as the rules state, or else as the players said for this mode."""
        return self.settings.worths.get(match.setup.mode, {}) | match.ruleset.worths.stated

    def changes_to_remember(self, match: Match, objective: Objective, points: int) -> dict[str, object]:
        """There are none where the match's own rules state the worth."""
        if objective in match.ruleset.worths.stated:
            return {}
        mode, remembered = match.setup.mode, self.settings.worths
        return {"worths": remembered | {mode: remembered.get(mode, {}) | {objective: points}}}
