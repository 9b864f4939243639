"""What every view is worked out from."""

from typing import NamedTuple

from vptracker.rules import mending
from vptracker.rules.commands import Command
from vptracker.rules.match import Match, Step
from vptracker.rules.offers import Offer, offers
from vptracker.rules.recall import command_of
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.state import State


class Situation(NamedTuple):
    match: Match
    state: State
    """What the next command would meet: time may have ended the activation, or an entry is being changed."""
    offers: dict[Command, Offer]
    seconds: int
    changing: int | None
    """The entry whose replacement is awaited."""
    paused: bool

    @classmethod
    def of(
        cls, match: Match, seconds: int = 0, changing: int | None = None, paused: bool = False
    ) -> "Situation":
        state = match.state_at(seconds) if changing is None else mending.state_then(match, changing)
        return cls(match, state, offers(match.ruleset, state), seconds, changing, paused)

    @property
    def being_changed(self) -> Command | None:
        """What the players had entered in the entry whose replacement is awaited."""
        return None if self.changing is None else command_of(self.match.entries[self.changing])

    def try_out(self, command: Command, way: Way | None = None) -> Step | Refusal:
        if self.changing is None:
            return self.match.try_out(command, way, self.seconds)
        return mending.preview(self.match, self.changing, command, way)


class Insertion(Situation):
    """The command that is awaited will go in ahead of entry `changing`, and replace nothing."""

    @classmethod
    def of(
        cls, match: Match, seconds: int = 0, changing: int | None = None, paused: bool = False
    ) -> "Insertion":
        state = mending.state_before(match, changing or 0)
        return cls(match, state, offers(match.ruleset, state), seconds, changing or 0, paused)

    @property
    def being_changed(self) -> None:
        return None

    def try_out(self, command: Command, way: Way | None = None) -> Step | Refusal:
        return mending.preview_insertion(self.match, self.changing or 0, command, way)
