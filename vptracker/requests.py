"""All that a host can ask of a scorekeeper, besides the rules' own commands. Each button holds one of these.

Scripts know this list as `vptracker.scorekeeper.requests`, and docs/api.md says which of it is promised.
"""

from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.rules.commands import Adjust, Buy, Command, SetMode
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


class KeepWayBack(Value, frozen=True):
    """Have `GoBack` open this match, whose winner was named on the way here and may have been mistaken."""

    path: Path


class Save(Value, frozen=True):
    """Every change is saved unasked. This saves the clock too, or tries a failed save again at once."""


class CompareVersions(Value, frozen=True):
    """Other files have changed. Take in their details of this match, and say if one of them now counts."""

    among: tuple[Path, ...] | None = None
    """Where its other versions are, if that is known. Otherwise every match is looked at."""


# A player's presses. A script sends the request itself, which is never held back.


class Press(Value, frozen=True):
    """The request of a pressed control. It counts once with another device's, and a reroll may ask first."""

    request: "Request"


class DoubleClick(Value, frozen=True):
    """The second click on this request's control was left out. If the first played, "Again" is offered."""

    request: "Request"


class Missed(Value, frozen=True):
    """The press came too late for its control. If another device has just done the same, the line says so."""

    request: "Request"
    entry: tuple[int, Entry] | None = None
    """The one that it would have acted on, with its place."""


class Again(Value, frozen=True):
    """The player does mean that play a second time."""

    request: "Request"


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
    """The answer that it is still this turn. It does nothing once another has begun."""

    number: int
    then: Command | None = None
    """A play that would have begun the next."""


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


class RemoveTurn(Value, frozen=True):
    """Take out the turn that begins in this entry, and leave the plays."""

    index: int


class CorrectMode(Value, frozen=True):
    """Play the match again as if it had begun with this mode and difficulty."""

    wanted: SetMode


class LetStand(Value, frozen=True):
    """Make this mend, though it leaves a spend unpaid."""

    request: "Request"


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


class Chosen(Value, frozen=True):
    """What the keys act on."""

    side: Side
    number: int = 1
    group: str = ""
    """The key that led away from the character, to the score or to the scenario's buttons."""


class Choose(Value, frozen=True):
    """The Display has no target to hold the focus, so it names what the keys have chosen."""

    chosen: Chosen


class BackOut(Value, frozen=True):
    """Close one thing, the latest first. If there is none, nothing happens."""


class ClearMessages(Value, frozen=True):
    pass


# Pages and dialogs. The outcome hands these back to the host.


class FormName(Enum):
    ABOUT = auto()
    ADJUST = auto()
    EDIT_MATCH = auto()
    END_MATCH = auto()
    HOUSE_RULES = auto()
    INITIATIVE = auto()
    NEW_MATCH = auto()
    NOTE = auto()
    OPEN_FILE = auto()
    PAST_MATCHES = auto()
    REFERENCE = auto()
    REMATCH = auto()
    RESULT = auto()
    SAVE_COPY = auto()
    SHARE = auto()
    STANDINGS = auto()
    WORTHS = auto()
    UNSAVED_REMATCH = auto()


class OpenForm(Value, frozen=True):
    form: FormName
    side: Side = Side.A
    number: int | None = None
    objective: Objective | None = None
    rematch: Rematch = Rematch()
    """For `REMATCH` and `UNSAVED_REMATCH`."""


# What one side's message line says


class Topic(Enum):
    CRATE = auto()
    POINTS = auto()
    """Whether they come from a crate or a medal."""
    OBJECTIVE = auto()
    MORE_AWARDS = auto()
    """The scenario's buttons that have no room beside the tokens."""
    WORTH = auto()
    """It is about an objective."""
    CHARACTER = auto()
    TURN_START = auto()
    """It is about the command that a forgotten turn would pay for."""


class Ask(Value, frozen=True):
    side: Side
    topic: Topic
    about: Objective | Who | Command | None = None
    skipped: int = 0
    """How many of the answers were on earlier pages."""


class Dismiss(Value, frozen=True):
    side: Side


class PointAt(Value, frozen=True):
    """The pointer, the focus or a dragged chip is on this command's target, or on none."""

    side: Side
    command: Command | None = None
    is_dragging: bool = False


class Hint(Enum):
    HOW_TO_SPEND = auto()
    CHOOSE_A_CHARACTER = auto()
    MISSED_DROP = auto()
    NOT_YOURS_TO_UNDO = auto()


class Explain(Value, frozen=True):
    side: Side
    hint: Hint
    who: Who | None = None
    """The character on whose row the chip was dropped."""


DeviceRequest = (
    Show
    | Choose
    | BackOut
    | ClearMessages
    | BeginChange
    | BeginInsert
    | CancelChange
    | DoubleClick
    | Ask
    | Dismiss
    | PointAt
    | Explain
)
"""Those that change only what one device shows."""

Request = (
    Command
    | DeviceRequest
    | Resume
    | Begin
    | Open
    | Rematch
    | GoBack
    | KeepWayBack
    | Save
    | CompareVersions
    | Press
    | Missed
    | Again
    | Perform
    | PerformInstead
    | KeepAdjusting
    | KeepInActivation
    | ScoreObjective
    | PressNextTurn
    | BeginTurn
    | KeepTurn
    | Undo
    | Redo
    | GoTo
    | ChangeWinner
    | RemoveEntry
    | RemoveTurn
    | CorrectMode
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
    | OpenForm
)


def unwrapped(request: Request | None) -> Request | None:
    """What "Again" or "Let it stand" insists on, or else the request itself."""
    return request.request if isinstance(request, Again | LetStand) else request
