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
        """What objectives pay: as the rules state, or else as the players said for these rules and mode."""
        settings, mode = self.settings, match.setup.mode
        entered = settings.worths_by_rules.get(_rules_key(match), {}).get(mode, {})
        return settings.worths.get(mode, {}) | entered | match.ruleset.worths_in(mode)

    def changes_to_remember(self, match: Match, objective: Objective, points: int) -> dict[str, object]:
        """There are none where the match's own rules state the worth."""
        mode, key, everything = match.setup.mode, _rules_key(match), self.settings.worths_by_rules
        if objective in match.ruleset.worths_in(mode):
            return {}
        by_mode = everything.get(key, {})
        by_mode = by_mode | {mode: by_mode.get(mode, {}) | {objective: points}}
        return {"worths_by_rules": everything | {key: by_mode}}


def _rules_key(match: Match) -> str:
    """Rules keep their name when a score is added to them, but a worth then means something else."""
    return f"{match.ruleset.name} (score)" if match.state.keeps_score else match.ruleset.name
