"""What a host asks of the scorekeeper. What a pressed button asks is in `views.requests`."""

from datetime import datetime
from pathlib import Path

from vptracker.rules.commands import Command
from vptracker.rules.match import Match
from vptracker.rules.refusals import Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.words import Objective, Value

# Which match is open. One of the first three must come before any request that needs a match.


class Resume(Value, frozen=True):
    """Open the match last played, unless it has ended or is beyond saving; else a ready one."""


class Begin(Value, frozen=True):
    setup: Setup
    ruleset: Ruleset


class Open(Value, frozen=True):
    """If the file can't be opened, the outcome has the problem, and the open match stays."""

    path: Path


class Save(Value, frozen=True):
    """Every change is saved unasked. This saves the clock too, or tries a failed save again at once."""


class SaveTo(Value, frozen=True):
    """Later saves go to this file."""

    path: Path


# Changes to the match that no button stands for


class Perform(Value, frozen=True):
    """Play exactly this command. While an entry is being changed, it takes that entry's place."""

    command: Command
    way: Way | None = None


class PerformInstead(Value, frozen=True):
    """Take the latest entry back and play this, as one undo step. If it is refused, the entry stays."""

    command: Command
    way: Way | None = None


class ChangeSetup(Value, frozen=True):
    """Names change throughout the match. Each other difference is an entry. Raises ValueError."""

    wanted: Setup


class SetNote(Value, frozen=True):
    """Raises ValueError if the note is too long."""

    note: str


class SetDate(Value, frozen=True):
    """Correct when the match was played."""

    started: datetime


class ReplaceMatch(Value, frozen=True):
    """Put a match that the host has worked out in the place of the open one."""

    match: Match
    is_renaming: bool = False
    """Only a player's name differs, as in every other match. That must not decide which copy counts."""


# Time


class SetPaused(Value, frozen=True):
    """The next action starts the clock again."""

    paused: bool


class Tick(Value, frozen=True):
    """The host sends this when its clock reaches `wakes_at`. Sent sooner, it does nothing."""


# Settings and notices


class Configure(Value, frozen=True):
    changes: dict[str, object]


class SetWorth(Value, frozen=True):
    """Remember it for these rules and this mode, unless the match's own rules state a worth."""

    objective: Objective
    points: int


class Notify(Value, frozen=True):
    notice: str


class DismissNotice(Value, frozen=True):
    """The players have read the newest one."""


HostRequest = (
    Resume
    | Begin
    | Open
    | Save
    | SaveTo
    | Perform
    | PerformInstead
    | ChangeSetup
    | SetNote
    | SetDate
    | ReplaceMatch
    | SetPaused
    | Tick
    | Configure
    | SetWorth
    | Notify
    | DismissNotice
)
