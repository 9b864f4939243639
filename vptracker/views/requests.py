"""What the players ask for through a widget. Widgets send these upward, and the scorekeeper acts on them."""

from enum import Enum, auto

from vptracker.rules.commands import Adjust, Buy, Command
from vptracker.rules.refusals import Way
from vptracker.rules.words import Objective, Side, Value, Who

# Requests that change the match, besides the rules' own commands


class TakeWay(Value, frozen=True):
    command: Command
    way: Way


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


class BeginChange(Value, frozen=True):
    """Have the next command take the place of this entry."""

    index: int


class BeginInsert(Value, frozen=True):
    """Have the next command go in ahead of this entry."""

    index: int


class ChangeWinner(Value, frozen=True):
    """This is the entry that ended the match."""

    index: int


class LetStand(Value, frozen=True):
    """Make the mend that was just refused, though it leaves a spend unpaid."""


class CancelChange(Value, frozen=True):
    pass


class RemoveEntry(Value, frozen=True):
    index: int


class Undo(Value, frozen=True):
    """While an entry is being changed, it only backs out of that."""


class Redo(Value, frozen=True):
    pass


class GoTo(Value, frozen=True):
    """Undo or redo until that many entries are in force."""

    cursor: int


class CatchUpTurn(Value, frozen=True):
    pass


class Rematch(Value, frozen=True):
    pass


class PressKey(Value, frozen=True):
    """A key of play, pressed while the Display hides the targets."""

    key: str


# Requests that change only what one device shows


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


# Requests for a dialog


class Form(Enum):
    ADJUST = auto()
    EDIT_MATCH = auto()
    END_MATCH = auto()
    INITIATIVE = auto()
    SUMMARY = auto()
    WORTHS = auto()
    UNSAVED_REMATCH = auto()


class OpenForm(Value, frozen=True):
    form: Form
    side: Side = Side.A
    number: int | None = None
    objective: Objective | None = None


# Requests that change only what one side's message line says


class MessageRequest(Value, frozen=True):
    side: Side


class AskCrate(MessageRequest, frozen=True):
    pass


class AskObjective(MessageRequest, frozen=True):
    pass


class AskWorth(MessageRequest, frozen=True):
    objective: Objective


class AskAboutCharacter(MessageRequest, frozen=True):
    who: Who


class AskWhereTurnBegan(MessageRequest, frozen=True):
    """It opens the log too."""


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
    AskObjective,
    AskWorth,
    AskAboutCharacter,
    AskWhereTurnBegan,
    ExplainMiss,
    ExplainSpending,
)
"""Those whose answer a screen reader says. The rest only follow the pointer or the focus."""

Request = (
    Command
    | TakeWay
    | KeepAdjusting
    | KeepInActivation
    | ScoreObjective
    | BeginChange
    | BeginInsert
    | ChangeWinner
    | LetStand
    | CancelChange
    | RemoveEntry
    | Undo
    | Redo
    | GoTo
    | CatchUpTurn
    | Rematch
    | PressKey
    | Show
    | BackOut
    | ClearMessages
    | OpenForm
    | MessageRequest
)
