"""Which presses count: the play that each stands for, double clicks, and the wait for a new control.

1. A double-click is one press.
2. A control that has just come to a spot takes no press for a second, unless this device brought it up by a
   press somewhere else. A key is a spot too.
3. One play entered on two devices counts once. The laptop is a team-mate of both sides.

The fourth rule, that a question waits, is in `message_state.py`.
"""

from enum import Enum, auto
from math import dist, inf
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.entries import Entry, command_of
from vptracker.match.match import Match
from vptracker.match.mending import PendingMend
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.ruleset import Button
from vptracker.rules.setup import Setup
from vptracker.rules.spends import Cost
from vptracker.rules.vocabulary import Objective
from vptracker.text import names, narration
from vptracker.text.translation import _, in_sentence

WAIT_SECONDS = 1.0
WOBBLE = 8
"""In pixels. A hand or a control that has moved no further is still on the same spot."""
_DOUBLE_CLICK_REACH = 3 * WOBBLE
_AT_ONCE_SECONDS = 5

Point = tuple[float, float]


def command_in(request: req.Request | None) -> cmd.Command | None:
    """An objective whose worth is not given is worth nothing here."""
    match request:
        case req.Again(inner) | req.LetStand(inner):
            return command_in(inner)
        case req.Perform() | req.PerformInstead():
            return request.command
        case req.BeginTurn() | req.KeepTurn():
            return request.then
        case req.ScoreObjective(side, objective) | req.Ask(side, about=Objective() as objective):
            return cmd.CompleteObjective(side, objective, 0)
        case req.Ask(about=about) if isinstance(about, cmd.Command):
            return about
    return request if isinstance(request, cmd.Command) else None


def play_of(request: req.Request | None) -> cmd.Command | None:
    """It is the same play whatever way on or worth it came with."""
    match command := command_in(request):
        case cmd.Buy():
            return cmd.Buy(command.who, command.spend)
        case cmd.CompleteObjective():
            return cmd.CompleteObjective(command.side, command.objective, 0)
        case cmd.OpenCrate():
            return cmd.OpenCrate(command.side, 0)
        case cmd.PressButton():  # The log knows a button only by its label and what it paid.
            return cmd.PressButton(command.side, Button(command.button.label, command.button.points))
        case cmd.Reinforce():
            return cmd.Reinforce(command.who)
        case cmd.Reroll():
            return cmd.Reroll(command.side)
    return command


def in_words(play: cmd.Command | None, setup: Setup) -> str:
    """For a play that has no entry. It is empty for one that no button makes."""
    match play:
        case cmd.Buy():
            return names.with_colon(names.character_name(setup, play.who), names.term(play.spend))
        case cmd.Reinforce():
            return names.with_colon(names.character_name(setup, play.who), _("Reinforce"))
        case cmd.Wound():
            return names.with_colon(names.character_name(setup, play.who), _("Wound"))
        case cmd.Eliminate():
            return _("Eliminate {name}").format(name=names.character_name(setup, play.who))
        case cmd.Activate():
            return _("Activate {name}").format(name=names.character_name(setup, play.who))
        case cmd.Reroll():
            return names.term(Cost.REROLL)
        case cmd.CompleteObjective():
            return names.term(play.objective)
        case cmd.OpenCrate():
            return _("Crate")
        case cmd.PressButton():
            return in_sentence(play.button.label)
        case cmd.Adjust():
            return narration.cause(ev.Adjusted(play.side, play.points, play.reason, play.score))
        case cmd.NextTurn():
            return _("Next turn")
    return ""


class Fingerprint(NamedTuple):
    """It changes whenever a press on the control would do something else."""

    request: req.Request | None
    entry: tuple[int, Entry] | None = None
    pending: PendingMend | None = None

    @classmethod
    def of(cls, request: req.Request | None, match: Match, pending: PendingMend | None) -> "Fingerprint":
        if isinstance(request, req.Show):  # A switch is the same control whether it is on or off.
            return cls(req.Show(request.view))
        match req.unwrapped(request):
            case req.Undo() | req.KeepInActivation() | cmd.MoveSpendToNewActivation():
                index = match.cursor - 1
            case req.Redo():
                index = match.cursor
            case req.RemoveEntry(index) | req.RemoveTurn(index) | req.BeginChange(index):
                pass
            case _:
                index = -1
        entry = (index, match.entries[index]) if 0 <= index < len(match.entries) else None
        return cls(request, entry, pending)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height


class Touch(NamedTuple):
    """What a device knows of one press. Times are in seconds."""

    identifier: str
    """It is empty where there was no control."""
    fingerprint: Fingerprint
    time: float
    spot: Point | str
    """Where the pointer was, or the key's name."""
    box: Box = Box(0, 0, 0, 0)
    counts_every_click: bool = False
    came_at: float = -inf
    """When the control came there, if it came under the hand or through another device or the clock."""
    clicked_at: float | None = None
    """The click's own time, which a busy program does not stretch. Keys and drops have none."""


class Verdict(Enum):
    TAKEN = auto()
    DOUBLE_CLICK = auto()
    TOO_SOON = auto()


class Presses:
    """Each device has one."""

    def __init__(self, double_click_seconds: float = 0.4) -> None:
        self.last: Touch | None = None
        """The latest that was taken, with the times of any that have followed it on that spot."""
        self._ignored: Touch | None = None
        self._double_click_seconds = double_click_seconds

    def judge(self, touch: Touch) -> Verdict:
        last, since = self.last, touch.came_at
        if last and self._is_second_click(last, touch):
            self.last = last._replace(time=touch.time, clicked_at=touch.clicked_at)
            return Verdict.DOUBLE_CLICK
        if not touch.identifier:
            return Verdict.TAKEN
        if last and self.has_taken_place_of_last(touch) and touch.time - last.time < WAIT_SECONDS:
            self.last, since = last._replace(time=touch.time), touch.time
        if self._ignored and _is_same(self._ignored, touch):
            since = max(since, self._ignored.time)
        if touch.time - since < WAIT_SECONDS:
            self._ignored = touch
            return Verdict.TOO_SOON
        self.last, self._ignored = touch, None
        return Verdict.TAKEN

    def note_release(self, time: float) -> None:
        """What a press brings up comes only then, however long the press was."""
        if self.last:
            self.last = self.last._replace(time=time)

    def has_taken_place_of_last(self, touch: Touch) -> bool:
        """Whether this is another control than the one last pressed, on that same spot."""
        if (last := self.last) is None or _is_same(last, touch) or _both_count(last, touch):
            return False
        is_under = not isinstance(last.spot, str) and touch.box.holds(last.spot)
        return is_under or _is_near(last, touch, WOBBLE)

    def _is_second_click(self, last: Touch, touch: Touch) -> bool:
        if last.clicked_at is None or touch.clicked_at is None or _both_count(last, touch):
            return False
        is_there = last.identifier == touch.identifier or _is_near(last, touch, _DOUBLE_CLICK_REACH)
        return is_there and 0 <= touch.clicked_at - last.clicked_at < self._double_click_seconds


def _is_same(one: Touch, other: Touch) -> bool:
    """A row's identifier changes as the log grows, so it counts only where there is no request."""
    is_named_alike = one.identifier == other.identifier
    return one.fingerprint == other.fingerprint and bool(one.fingerprint.request or is_named_alike)


def _both_count(one: Touch, other: Touch) -> bool:
    return one.counts_every_click and other.counts_every_click


def _is_near(one: Touch, other: Touch, reach: float) -> bool:
    if isinstance(one.spot, str) or isinstance(other.spot, str):
        return one.spot == other.spot
    return dist(one.spot, other.spot) <= reach


class _Entered(NamedTuple):
    device: object
    time: float
    place: int
    """The log holds it from here on, unless it has been undone or removed."""


class RecentPlays:
    def __init__(self) -> None:
        self._plays: dict[object, _Entered] = {}

    def note(self, device: object, press: Fingerprint, before: Match, time: float) -> None:
        """For a press that has moved the log on from `before`."""
        self._plays = {key: each for key, each in self._plays.items() if time - each.time < _AT_ONCE_SECONDS}
        if key := _key(press):
            self._plays[key] = _Entered(device, time, press.pending.entry if press.pending else before.cursor)

    def was_just_entered(self, device: object, press: Fingerprint, match: Match, time: float) -> bool:
        """Whether another device has, and that still stands."""
        key = _key(press)
        first = self._plays.get(key)
        if first is None or first.device is device or time - first.time >= _AT_ONCE_SECONDS:
            return False
        if press.entry:
            index, entry = press.entry
            is_as_before = match.entries[: match.cursor][index : index + 1] == (entry,)
            takes_it_out = isinstance(press.request, req.Undo | req.RemoveEntry | req.RemoveTurn)
            return not (is_as_before and takes_it_out)
        return any(play_of(command_of(entry)) == key for entry in match.entries[first.place : match.cursor])


def _key(press: Fingerprint) -> object:
    """Two Undos or mends are one if both devices showed the same entry. "Next turn" asks for itself."""
    if press.entry:
        return req.unwrapped(press.request), press.entry
    play = play_of(press.request)
    return play if play and cmd.side_of(play) else None
