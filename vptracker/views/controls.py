"""A button as a plain value, and the facts of play that the views are made from."""

from collections.abc import Mapping
from enum import IntEnum, auto
from types import MappingProxyType
from typing import Any, NamedTuple

from vptracker.match import mending
from vptracker.match.entries import Step, command_of
from vptracker.match.match import Match
from vptracker.requests import Request
from vptracker.rules.commands import Command
from vptracker.rules.decide import Offer, offers
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Objective, Side
from vptracker.text import names
from vptracker.text.looks import Icon
from vptracker.text.translation import _


class PlayContext(NamedTuple):
    match: Match
    state: State
    """What the next command would meet: time may have ended the activation, or an entry is being changed."""
    offers: dict[Command, Offer]
    seconds: int
    pending: mending.PendingMend | None
    can_go_back: bool = False
    """This match has no entry yet, and took the place of an unfinished one."""
    worths: Mapping[Objective, int] = MappingProxyType({})
    is_turn_confirmed: bool = False
    """The players have said "Still turn 4" on this device, although somebody has activated twice."""

    @classmethod
    def of(cls, match: Match, seconds: int = 0, pending: mending.PendingMend | None = None) -> "PlayContext":
        earlier = mending.state_before if pending and pending.is_insertion else mending.state_then
        state = match.state_at(seconds) if pending is None else earlier(match, pending.entry)
        return cls(match, state, offers(match.ruleset, state), seconds, pending)

    @property
    def being_changed(self) -> Command | None:
        """What the players had entered in the entry whose replacement is awaited."""
        if self.pending is None or self.pending.is_insertion:
            return None
        return command_of(self.match.entries[self.pending.entry])

    @property
    def given_worths(self) -> list[Objective]:
        """The objectives whose worth the players gave, and so may change."""
        mode = self.match.setup.mode
        given = self.worths.keys() - self.match.ruleset.worths_in(mode)
        return [each for each in mode.objectives if each in given]

    def name_of(self, side: Side) -> str:
        return names.leading_name(self.match.setup, side)

    def is_played_on_from(self, earlier: "PlayContext") -> bool:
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


class Tone(IntEnum):
    PLAIN = auto()
    RESTING = auto()
    """A spend, while nothing is being dragged."""
    QUIET = auto()
    DIM = auto()
    """It would be refused."""
    LIT = auto()
    """The chip may be dropped here."""
    AIMED = auto()
    """The chip is over it."""
    URGED = auto()
    OUTLINED = auto()
    CHOSEN = auto()


class Appearance(NamedTuple):
    """Buttons of equal appearance share one picture."""

    label: str = ""
    icon: Icon | None = None
    amount: str = ""
    """A price or a worth, in gold."""
    tone: Tone = Tone.PLAIN
    health: tuple[int, int] | None = None
    """The rows left, and all the rows."""
    compact: bool = False
    """The label is small, and may hold a line break."""
    badge: Icon | None = None
    """A small mark in the corner."""
    spread: bool = False
    """The icon and the label stand on the left, and the amount on the right."""


class Control(NamedTuple):
    identifier: str
    name: str
    """For screen readers."""
    appearance: Appearance = Appearance()
    request: Request | None = None
    key: str = ""
    price: int | None = None
    """A chip can be dropped only on what has one."""
    tip: str = ""
    counts_every_click: bool = False
    """A double-click is two presses here, where elsewhere it is one."""

    def looking(self, **changes: Any) -> "Control":
        """With those parts of its appearance changed."""
        return self._replace(appearance=self.appearance._replace(**changes))

    def dimmed(self) -> "Control":
        return self.looking(tone=Tone.DIM)._replace(name=", ".join([self.name, _("not allowed now")]))


def labelled(identifier: str, label: str, request: Request | None = None, tone: Tone = Tone.PLAIN) -> Control:
    return Control(identifier, label, Appearance(label, tone=tone), request)


def offered(control: Control, offer: Offer) -> Control:
    """The control with the offer's command and price. It is dim if the command would be refused."""
    control = control._replace(request=offer.command, price=offer.price)
    return control if offer.lit else control.dimmed()


def two_lines(label: str) -> str:
    """Break a button's label at the space nearest its middle, to leave room for the words beside it."""
    spaces = [index for index, letter in enumerate(label) if letter == " "]
    if not spaces:
        return label
    middle = min(spaces, key=lambda index: abs(2 * index - len(label)))
    return f"{label[:middle]}\n{label[middle + 1 :]}"


def choice(
    identifier: str, label: str, request: Request | None, key: str = "", tone: Tone = Tone.PLAIN
) -> Control:
    """A small button for the message line."""
    return Control(identifier, label, Appearance(two_lines(label), tone=tone, compact=True), request, key)
