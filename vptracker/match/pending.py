"""Where a play goes: at the log's end, in an entry's place, or ahead of one.

A mend is made here with any shortfall let stand, so that the caller can show what it would be.
"""

from typing import NamedTuple

from vptracker.match import mending
from vptracker.match.match import Match
from vptracker.rules.commands import Command
from vptracker.rules.events import Mend, Mended
from vptracker.rules.refusals import Refusal, Way


class PendingMend(NamedTuple):
    """Where in the log's past the next command will go."""

    entry: int
    is_insertion: bool = False
    """It goes in ahead of that entry, and replaces nothing."""

    @classmethod
    def at(cls, match: Match, index: int, is_insertion: bool) -> "PendingMend | None":
        """None if that entry is not in force."""
        if (entry := mending.entry_to_change(match, index)) is None:
            return None
        if not is_insertion:
            return cls(entry)
        return cls(max(index, match.first_play), True) if match.first_play < match.cursor else None


def play_at(
    match: Match, pending: PendingMend | None, command: Command, way: Way | None, seconds: int
) -> Match | Refusal:
    if pending is None:
        return match.perform(command, way, seconds)
    mend = mending.insert if pending.is_insertion else mending.change
    return mend(match, pending.entry, command, way, seconds, let_stand=True)


def play_instead(match: Match, command: Command, way: Way | None, seconds: int) -> Match | Refusal:
    """Take the latest entry back, and play this where that went."""
    earlier = match.go_to(match.cursor - 1)
    if isinstance(earlier, Refusal):
        return earlier
    mend = match.entries[match.cursor - 1].find(Mended) if match.can_undo else None
    pending = PendingMend(mend.index, mend.kind is Mend.INSERTED) if mend else None
    return play_at(earlier, pending, command, way, seconds)
