"""What one rule says of a command."""

from collections.abc import Sequence
from typing import NamedTuple

from vptracker.rules.events import Events, PointsChanged
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.state import State


class Ruling(NamedTuple):
    """The events a command would cause, and every check against it in the order they run.

    The events are worked out even when a check fails, because players may allow the command anyway.
    """

    events: Events
    objections: Sequence[Refusal] = ()


NOT_APPLICABLE = Ruling((), [Refusal(Code.NOT_APPLICABLE)])
ELIMINATED = Ruling((), [Refusal(Code.ELIMINATED)])


def pool_objections(state: State, change: PointsChanged) -> list[Refusal]:
    total = state.points(change.side) + change.points
    if total < 0:
        return [Refusal(Code.NOT_ENOUGH_POINTS, -change.points)]
    if total > MAX_POINTS:
        return [Refusal(Code.POOL_FULL, MAX_POINTS)]
    return []
