"""What comes out of a scorekeeper: what a request has led to, and everything that one device shows."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct

from vptracker.match.entries import Step
from vptracker.requests import OpenForm
from vptracker.rules.commands import Command
from vptracker.rules.refusals import Refusal
from vptracker.rules.vocabulary import Both, Value
from vptracker.storage.files import FileProblem
from vptracker.text.looks import Colour
from vptracker.views.bar import BarView
from vptracker.views.controls import Control, PlayContext
from vptracker.views.messages import Message
from vptracker.views.presses import Fingerprint
from vptracker.views.side import BoardView, SideView

if TYPE_CHECKING:
    from vptracker.views.finish import FinishView
    from vptracker.views.log import LogView


class Direction(Enum):
    PLAYED = auto()
    UNDONE = auto()
    REDONE = auto()


class LogChange(NamedTuple):
    direction: Direction
    step: Step


class Refused(NamedTuple):
    command: Command | None
    """None where it was a removal, a late turn or an undo that was refused."""
    refusal: Refusal


class LineAbandoned(Value, frozen=True):
    """This many undone entries went to a past match."""

    entries: int


class Noticed(Value, frozen=True):
    notice: str


class Announced(Value, frozen=True):
    """Something that the eye would catch, for a screen reader to say."""

    words: str


class Changed(Enum):
    """What else is new. It needs no details, because the screen has them."""

    MATCH = auto()
    """Another match is open."""
    DETAILS = auto()
    """No entry was made or undone, but a name, the pause, the entry being changed or a lapse is new."""
    MESSAGES = auto()
    VIEWS = auto()
    SAVING = auto()
    SETTINGS = auto()
    NOTICES = auto()
    MINUTE = auto()


Happening = LogChange | Refused | LineAbandoned | Noticed | Announced | Changed


class Report(Protocol):
    """Adds to the outcome of the request in hand."""

    def __call__(self, *happenings: Happening) -> None: ...


class Outcome(Struct):
    happenings: list[Happening] = []
    """In the order in which they happened."""
    dialog: OpenForm | None = None
    """The request needs an answer that only a dialog can get."""
    problem: FileProblem | None = None
    """Why a file was not opened."""

    @property
    def has_moved(self) -> bool:
        """Whether an entry was played, undone or redone."""
        return any(isinstance(each, LogChange) for each in self.happenings)

    @property
    def was_played(self) -> bool:
        return any(
            isinstance(each, LogChange) and each.direction is Direction.PLAYED for each in self.happenings
        )


class Screen(Value, frozen=True):
    title: str
    turn: str
    bar: BarView
    sides: tuple[SideView, ...]
    """Left then right, or near then far."""
    face_to_face: bool
    context: PlayContext
    """What it was worked out from."""
    # Each of these three is None while it is closed.
    log: "LogView | None"
    display: tuple[BoardView, ...] | None
    second_display: tuple[BoardView, ...] | None
    colours: Both[Colour]
    finish: "FinishView | None"
    """It takes the table's place once the match has ended, except while an entry is being changed."""
    messages: Both[Message] = Both(Message(""), Message(""))
    not_saved: str = ""
    """Why saving fails, while it does."""
    notices: tuple[str, ...] = ()
    """Those that nobody has dismissed, the newest first."""
    offer: Control | None = None
    """A way on from the newest notice, if it has one."""

    @property
    def is_changing(self) -> bool:
        """This device waits for the play that is to go into the log's past."""
        return self.context.pending is not None

    def fingerprint(self, control: Control) -> Fingerprint:
        return Fingerprint.of(control.request, self.context.match, self.context.pending)
