"""All that a host can ask of a scorekeeper, besides the rules' own commands. Each button holds one of these.

Scripts know this list as `vptracker.scorekeeper.requests`, and docs/api.md says which of it is promised.
"""

from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from vptracker.match.match import Match
from vptracker.rules.commands import Adjust, Buy, Command
from vptracker.rules.limits import Points
from vptracker.rules.refusals import Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Objective, Side, Value, Who

# Which match is open. One of the first three must come before any request that needs a match.


class Resume(Value, frozen=True):
    """Open the match last played, unless it has ended or is beyond saving; else a ready one."""


class Begin(Value, frozen=True):
    setup: Setup
    ruleset: Ruleset


class Open(Value, frozen=True):
    """If the file can't be opened, the outcome has the problem, and the open match stays."""

    path: Path


class Rematch(Value, frozen=True):
    """Begin again with the same set-up. While the open match can't be saved, it asks first."""

    swapped: bool = False
    """The players keep their seats and exchange teams."""
    of: Match | None = None
    """By default, the open match."""
    even_if_unsaved: bool = False


class GoBack(Value, frozen=True):
    """Open the unfinished match that this one replaced, as long as nothing has been entered here."""


class Save(Value, frozen=True):
    """Every change is saved unasked. This saves the clock too, or tries a failed save again at once."""


class CompareVersions(Value, frozen=True):
    """Other files have changed. Take in their details of this match, and say if one of them now counts."""


# Playing. While an entry is being changed, a play takes that entry's place.


class Perform(Value, frozen=True):
    """The command, with one of its refusal's ways on. Without a way, it is the same as the command alone."""

    command: Command
    way: Way | None = None


class PerformInstead(Value, frozen=True):
    """Take the latest entry back and play this, as one undo step. If it is refused, the entry stays."""

    command: Command
    way: Way | None = None


class KeepAdjusting(Value, frozen=True):
    """+ or − is still held, so the entry that it made grows."""

    step: Adjust


class KeepInActivation(Value, frozen=True):
    """The latest spend belonged to the activation that was taken to be over."""

    spend: Buy


class ScoreObjective(Value, frozen=True):
    side: Side
    objective: Objective
    worth: int | None = None
    """What the players have just said that it pays."""


class PressKey(Value, frozen=True):
    """A key of play, pressed while the Display hides the targets."""

    key: str


class PressNextTurn(Value, frozen=True):
    """The button. Where a new turn would probably be wrong, it changes nothing and asks."""


class BeginTurn(Value, frozen=True):
    """It does nothing unless that turn is the next one, so it can't count twice."""

    number: int
    before: int | None = None
    """The entry that was the turn's first. Without one, the turn begins now."""
    then: Command | None = None
    """A play that the turn pays for, made in the same undo step."""


class KeepTurn(Value, frozen=True):
    """The answer that no turn has begun."""


# Undoing and mending. Indexes count from 0.


class Undo(Value, frozen=True):
    """It backs out of changing an entry. In a new match with no entry yet, it is `GoBack`."""


class Redo(Value, frozen=True):
    pass


class GoTo(Value, frozen=True):
    """Undo or redo until that many entries are in force."""

    cursor: int


class BeginChange(Value, frozen=True):
    """Have the next command take the place of this entry."""

    index: int


class BeginInsert(Value, frozen=True):
    """Have the next command go in ahead of this entry."""

    index: int


class ChangeWinner(Value, frozen=True):
    """This is the entry that ended the match."""

    index: int


class CancelChange(Value, frozen=True):
    """Stop waiting for a change or an insertion."""


class RemoveEntry(Value, frozen=True):
    index: int


class LetStand(Value, frozen=True):
    """Make the mend that was just refused, though it leaves a spend unpaid."""


# Changes to the match that are no entry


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
    """Put a match that the host has worked out in the place of the open one. Raises ValueError."""

    match: Match


# Time


class SetPaused(Value, frozen=True):
    """The next action starts the clock again."""

    paused: bool


class Tick(Value, frozen=True):
    """The host sends this when its clock reaches `wakes_at`. Sent sooner, it does nothing."""


# Settings and notices


class Configure(Value, frozen=True):
    """Raises ValueError for a name or a value that the settings can't hold, and then none changes."""

    changes: dict[str, object]


class SetWorth(Value, frozen=True):
    """Remember it for these rules and this mode, unless the rules state a worth. Raises ValueError."""

    objective: Objective
    points: Points


class Notify(Value, frozen=True):
    """Show this in the banner, until the players dismiss it."""

    notice: str


class DismissNotice(Value, frozen=True):
    """The players have read the newest one."""


# What one device shows


class View(Enum):
    LOG = auto()
    DISPLAY = auto()
    SECOND_DISPLAY = auto()


class Show(Value, frozen=True):
    view: View
    is_shown: bool = True


class BackOut(Value, frozen=True):
    """Close one thing, the latest first. If there is none, nothing happens."""


class ClearMessages(Value, frozen=True):
    pass


# Dialogs. The outcome hands these back to the host.


class Form(Enum):
    ADJUST = auto()
    EDIT_MATCH = auto()
    END_MATCH = auto()
    INITIATIVE = auto()
    NEW_MATCH = auto()
    PAST_MATCHES = auto()
    SHARE = auto()
    STANDINGS = auto()
    SUMMARY = auto()
    WORTHS = auto()
    UNSAVED_REMATCH = auto()


class OpenForm(Value, frozen=True):
    form: Form
    side: Side = Side.A
    number: int | None = None
    objective: Objective | None = None
    rematch: Rematch = Rematch()
    """The one that waits for the answer to `UNSAVED_REMATCH`."""


# What one side's message line says


class MessageRequest(Value, frozen=True):
    side: Side


class AskCrate(MessageRequest, frozen=True):
    pass


class AskPoints(MessageRequest, frozen=True):
    """Whether they come from a crate or a medal."""


class AskObjective(MessageRequest, frozen=True):
    pass


class AskWorth(MessageRequest, frozen=True):
    objective: Objective


class AskAboutCharacter(MessageRequest, frozen=True):
    who: Who


class AskAboutTurn(MessageRequest, frozen=True):
    turn: int
    """The question goes once this turn is no longer the current one."""


class AskAboutNextTurn(AskAboutTurn, frozen=True):
    entry: int
    """The one that raised the doubt. The question goes with that doubt."""


class AskWhereTurnBegan(AskAboutTurn, frozen=True):
    unpaid: Command
    skipped: int = 0
    """How many of the answers were on earlier pages."""


class PointAt(MessageRequest, frozen=True):
    """The pointer or the focus is on this command's target, or on none."""

    command: Command | None


class DragOver(MessageRequest, frozen=True):
    command: Command | None


class EndDrag(MessageRequest, frozen=True):
    pass


class ExplainMiss(MessageRequest, frozen=True):
    """The chip was dropped on this character's row, but on none of its spends."""

    who: Who


class ExplainSpending(MessageRequest, frozen=True):
    pass


class ExplainDoubleClick(MessageRequest, frozen=True):
    pass


class Dismiss(MessageRequest, frozen=True):
    pass


SPOKEN = (
    AskCrate,
    AskPoints,
    AskObjective,
    AskWorth,
    AskAboutCharacter,
    AskAboutTurn,
    ExplainMiss,
    ExplainSpending,
)
"""Those whose answer a screen reader says. The rest only follow the pointer or the focus."""


Request = (
    Command
    | Resume
    | Begin
    | Open
    | Rematch
    | GoBack
    | Save
    | CompareVersions
    | Perform
    | PerformInstead
    | KeepAdjusting
    | KeepInActivation
    | ScoreObjective
    | PressKey
    | PressNextTurn
    | BeginTurn
    | KeepTurn
    | Undo
    | Redo
    | GoTo
    | BeginChange
    | BeginInsert
    | ChangeWinner
    | CancelChange
    | RemoveEntry
    | LetStand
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
    | Show
    | BackOut
    | ClearMessages
    | OpenForm
    | MessageRequest
)
