"""Play by keys on the Display. It shows no target to hold the focus, so a value says what is chosen."""

from collections.abc import Sequence
from typing import NamedTuple

from vptracker.requests import Dismiss, Request
from vptracker.rules.vocabulary import Side
from vptracker.text import names
from vptracker.text.stored_names import one_line
from vptracker.views import keys
from vptracker.views.controls import Control
from vptracker.views.messages import Message
from vptracker.views.side import SideView


class Chosen(NamedTuple):
    side: Side
    number: int = 1
    group: str = ""
    """The key that led away from the character, to the score or to the scenario's buttons."""


def follow_key(
    key: str,
    chosen: Chosen | None,
    sides: Sequence[SideView],
    waiting: dict[Side, Message],
) -> tuple[Chosen | None, Request | None]:
    """What is chosen after the key, and what it asks for. `waiting` holds the refusals and questions."""
    if key in keys.SIDE_KEYS:
        side = sides[keys.SIDE_KEYS.index(key)].side
        return Chosen(side), Dismiss(side)
    for side, message in waiting.items():
        if (chosen is None or chosen.side is side) and (answer := _with_key(message.choices, key)):
            return chosen, answer.request
    if chosen is None:
        return None, None
    view = _view_of(chosen, sides)
    if control := _with_key([*_within_reach(chosen, view), *filter(None, view.footer), *view.shortcuts], key):
        return chosen._replace(group="") if control.key.isdecimal() else chosen, control.request
    if key.isdecimal() and 1 <= int(key) <= len(view.characters.rows):
        return Chosen(chosen.side, int(key)), Dismiss(chosen.side)
    if (key == keys.SCORE_KEY and view.score.plate) or (key == keys.SCENARIO_KEY and view.scenario):
        return chosen._replace(group=key), Dismiss(chosen.side)
    return chosen, None


def describe_choice(chosen: Chosen, sides: Sequence[SideView]) -> str:
    """Such as "Eva Krämer: M C H X", with the keys that would now do something."""
    view = _view_of(chosen, sides)
    controls = _within_reach(chosen, view)
    if chosen.group == keys.SCENARIO_KEY:
        return " · ".join(f"{each.key} {one_line(each.appearance.label)}" for each in controls)
    rows = view.characters.rows[chosen.number - 1 : chosen.number]
    name = (
        view.score.plate.caption
        if chosen.group and view.score.plate
        else "".join(row.plate.name for row in rows)
    )
    return names.with_colon(name, " ".join(each.key for each in controls))


def _view_of(chosen: Chosen, sides: Sequence[SideView]) -> SideView:
    return next(view for view in sides if view.side is chosen.side)


def _within_reach(chosen: Chosen, view: SideView) -> list[Control]:
    if chosen.group == keys.SCENARIO_KEY:
        return [each._replace(key=str(number)) for number, each in enumerate(view.scenario[:9], 1)]
    if chosen.group == keys.SCORE_KEY and view.score.plate:
        return list(view.score.plate.corrections)
    rows = view.characters.rows[chosen.number - 1 : chosen.number]  # Undo may have taken a newcomer away.
    return [each for row in rows for each in (row.tick, *row.cells, row.reinforce) if each]


def _with_key(controls: Sequence[Control], key: str) -> Control | None:
    return next((each for each in controls if each.key == key), None)
