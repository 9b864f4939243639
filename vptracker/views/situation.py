"""What every view is worked out from."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from vptracker.match import mending
from vptracker.match.commands_entered import command_of
from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.match.pending import PendingMend
from vptracker.rules.commands import Command
from vptracker.rules.offers import Offer, offers
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Objective


class Situation(NamedTuple):
    match: Match
    state: State
    """What the next command would meet: time may have ended the activation, or an entry is being changed."""
    offers: dict[Command, Offer]
    seconds: int
    pending: PendingMend | None
    can_go_back: bool = False
    """This match has no entry yet, and took the place of an unfinished one."""
    worths: Mapping[Objective, int] = MappingProxyType({})
    is_turn_confirmed: bool = False
    """The players have said "Still turn 4" on this device, although somebody has activated twice."""

    @classmethod
    def of(cls, match: Match, seconds: int = 0, pending: PendingMend | None = None) -> "Situation":
        if pending is None:
            state = match.state_at(seconds)
        else:
            state = (mending.state_before if pending.is_insertion else mending.state_then)(
                match, pending.entry
            )
        return cls(match, state, offers(match.ruleset, state), seconds, pending)

    @property
    def being_changed(self) -> Command | None:
        """What the players had entered in the entry whose replacement is awaited."""
        if self.pending is None or self.pending.is_insertion:
            return None
        return command_of(self.match.entries[self.pending.entry])

    def is_played_on_from(self, earlier: "Situation") -> bool:
        """Whether the log has only grown since then, by plays that began no turn."""
        match, then = self.match, earlier.match
        since = match.entries[then.cursor : match.cursor]
        return (
            match.entries[: min(then.cursor, match.cursor)][-1:] == then.entries[: then.cursor][-1:]
            and match.state.turn.number == then.state.turn.number
            and all(entry.is_play for entry in since)
        )

    def try_out(self, command: Command, way: Way | None = None) -> Step | Refusal:
        if self.pending is None:
            return self.match.try_out(command, way, self.seconds)
        preview = mending.preview_insertion if self.pending.is_insertion else mending.preview
        return preview(self.match, self.pending.entry, command, way)
