"""What a request has led to, for the host to pass on."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from vptracker.rules.commands import Command
from vptracker.rules.match import Step
from vptracker.rules.refusals import Refusal
from vptracker.rules.words import Value
from vptracker.storage.errors import FileProblem
from vptracker.views.requests import OpenForm


class Motion(Enum):
    PLAYED = auto()
    UNDONE = auto()
    REDONE = auto()


class Change(NamedTuple):
    motion: Motion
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


class News(Enum):
    """What needs no details, because the screen has them."""

    OPENED = auto()
    SITUATION_CHANGED = auto()
    """No entry was made or undone, but a name, the pause, the entry being changed or a lapse is new."""
    MESSAGES_CHANGED = auto()
    VIEWS_CHANGED = auto()
    SAVING_CHANGED = auto()
    SETTINGS_CHANGED = auto()
    MINUTE_PASSED = auto()


Happening = Change | Refused | LineAbandoned | Noticed | Announced | News


class Outcome(Struct):
    happenings: list[Happening] = []
    """In the order in which they happened."""
    dialog: OpenForm | None = None
    """The request needs an answer that only a dialog can get."""
    problem: FileProblem | None = None
    """Why a file was not opened."""

    @property
    def was_played(self) -> bool:
        return any(isinstance(each, Change) and each.motion is Motion.PLAYED for each in self.happenings)
