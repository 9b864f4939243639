"""Play by keys: a side, a character's number, an action. It is the same on the table and on the Display."""

from collections.abc import Sequence

from msgspec.structs import replace

from vptracker.requests import Chosen
from vptracker.rules.vocabulary import Both, Side
from vptracker.text import names
from vptracker.text.translation import one_line
from vptracker.views import keys
from vptracker.views.controls import Control
from vptracker.views.messages import Message
from vptracker.views.side import SideView, view_of


def chosen_by(key: str, chosen: Chosen | None, sides: Sequence[SideView]) -> Chosen | None:
    """For a key that presses no control. None if it chooses nothing either."""
    if key in keys.SIDE_KEYS:
        return Chosen(sides[keys.SIDE_KEYS.index(key)].side)
    if chosen is None:
        return None
    view = view_of(chosen.side, sides)
    if key.isdecimal() and 1 <= int(key) <= len(view.characters.rows):
        return Chosen(chosen.side, int(key))
    if (key == keys.SCORE_KEY and view.score.plate) or (key == keys.SCENARIO_KEY and view.awards.scenario):
        return replace(chosen, group=key)
    return None


def controls_by_key(
    chosen: Chosen | None, sides: Sequence[SideView], messages: Both[Message]
) -> dict[str, Control]:
    """Where two share a key, a question's answer comes first, and a character's target last."""
    ours = [messages[side] for side in Side if chosen is None or chosen.side is side]
    controls = [each for message in ours if message.is_waiting for each in message.choices]
    # The question about the turn is for both sides, whichever line it stands on.
    controls += [
        each for line in messages for each in line.choices if each.identifier.startswith("next-turn")
    ]
    # Both sides offer Change, so it needs one to be chosen.
    controls += [each for line in ours for each in line.choices if chosen or each.key != keys.CHANGE_KEY]
    if chosen:
        view = view_of(chosen.side, sides)
        controls += [*_within_reach(chosen, view), *filter(None, [view.characters.reroll])]
        controls += [*view.corrections, *view.awards.in_rows, *view.shortcuts]
    return {each.key: each for each in reversed(controls) if each.key}


def describe_choice(chosen: Chosen, sides: Sequence[SideView]) -> str:
    """Such as "Eva Krämer: M C H X", with the keys that would now do something."""
    view = view_of(chosen.side, sides)
    controls = _within_reach(chosen, view)
    if chosen.group == keys.SCENARIO_KEY:
        return " · ".join(f"{each.key} {one_line(each.appearance.label)}" for each in controls)
    name = "".join(row.plate.name for row in view.characters.rows[chosen.number - 1 : chosen.number])
    if chosen.group and view.score.plate:
        name = view.score.plate.caption
    return names.with_colon(name, " ".join(each.key for each in controls if each.key != keys.CHARACTER_KEY))


def _within_reach(chosen: Chosen, view: SideView) -> list[Control]:
    if chosen.group == keys.SCENARIO_KEY:
        return [each._replace(key=str(number)) for number, each in enumerate(view.awards.scenario[:9], 1)]
    if chosen.group == keys.SCORE_KEY and view.score.plate:
        return list(view.score.plate.corrections)
    rows = view.characters.rows[chosen.number - 1 : chosen.number]  # Undo may have taken a newcomer away.
    return [each for row in rows for each in (row.tick, *row.cells, row.reinforce, row.plate.control) if each]
