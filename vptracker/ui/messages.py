"""Turns refusals, previews and changes into messages."""

from functools import partial

from vptracker.model import Refused, Tracker
from vptracker.rules import flow
from vptracker.rules.commands import Command
from vptracker.rules.match import Match, Step
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.state import State
from vptracker.rules.words import Side
from vptracker.text import names, narration, refusals
from vptracker.text.translation import _
from vptracker.ui.faces import Face, Tone
from vptracker.ui.keys import WAY_KEYS
from vptracker.ui.message_line import Choice, Message, Mood


def two_lines(label: str) -> str:
    """Break a button's label at the space nearest its middle, to leave room for the words beside it."""
    spaces = [index for index, letter in enumerate(label) if letter == " "]
    if not spaces:
        return label
    middle = min(spaces, key=lambda index: abs(2 * index - len(label)))
    return f"{label[:middle]}\n{label[middle + 1 :]}"


def small_face(label: str, tone: Tone = Tone.PLAIN, figure: str = "") -> Face:
    return Face(two_lines(label), figure=figure, tone=tone, compact=True)


def how_to_spend() -> Message:
    return Message(
        _("Drag a token onto an action to spend"), _("Or just click the action. It sets the price.")
    )


def refusal(tracker: Tracker, refused: Refused) -> Message:
    command, why = refused
    choices = tuple(
        Choice(
            f"refusal.{way}",
            small_face(
                refusals.way_label(way, why, command), Tone.URGED if way is Way.PROCEED else Tone.OUTLINED
            ),
            partial(tracker.perform, command, way),
            WAY_KEYS[way],
        )
        for way in why.ways
    )
    return Message(*refusals.explain(why, command, tracker.state), mood=Mood.REFUSAL, choices=choices)


def preview(match: Match, command: Command, side: Side, dragging: bool) -> Message:
    step = match.try_out(command)
    if isinstance(step, Refusal):
        return Message(*refusals.explain(step, command, match.state), mood=Mood.WARNING)
    was, now = step.before.points(side), step.after.points(side)
    detail = narration.consequences(step)
    if now < was:
        prompt = _("Release to spend {points}.") if dragging else _("Costs {points}.")
        detail.insert(0, prompt.format(points=names.points(was - now)))
    figure = f"{was} → {now}" if now != was else ""
    return Message(
        narration.headline(step), " ".join(detail) or _("Press to record it."), figure, Mood.PREVIEW
    )


def change(step: Step, side: Side) -> Message:
    detail = " ".join([*narration.consequences(step), narration.reminder(step)]).strip()
    # The longest reminder needs the whole line, and the floating figure has already shown the price.
    figure = narration.change_for(step, side) if len(detail) < 120 else ""
    return Message(narration.headline(step), detail, figure)


def undone(step: Step) -> Message:
    return Message(_("Undone: {entry}").format(entry=narration.headline(step)))


def reason_to_end(state: State) -> str:
    if beaten := flow.wiped_out(state):
        return _("{side} has nobody left.").format(side=names.side_name(state.setup, beaten[0]))
    return _("The turn limit has passed.") if flow.past_turn_limit(state) else ""
