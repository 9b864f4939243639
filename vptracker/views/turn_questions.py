"""What the tracker asks when it doubts which turn the table is in. Each answer names its turn."""

from itertools import islice

from msgspec.structs import replace

from vptracker import requests as req
from vptracker.match import mending, turn_starts
from vptracker.match.match import Match
from vptracker.rules.commands import Command, Reroll
from vptracker.rules.events import TurnBegan
from vptracker.rules.vocabulary import Side
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.views import keys
from vptracker.views.controls import Appearance, Control, PlayContext, Tone, choice, labelled, two_lines
from vptracker.views.messages import Message, Mood

_MOST_ANSWERS = 4
_LONGEST_WORDS = 14


def about_next_turn(
    context: PlayContext, doubt: turn_starts.TurnDoubt, reroll: Reroll | None, prefix: str
) -> Message:
    """`reroll` is what was pressed, if "Next turn" was not."""
    match, number = context.match, context.match.state.turn.number
    step, now = match.step(doubt.entry), req.BeginTurn(number + 1, None, reroll)
    entry = narration.brief(step.entry.headline, step.after.setup)
    has_just_begun = doubt.kind is turn_starts.Doubt.JUST_BEGUN
    is_too_soon = has_just_begun or turn_starts.would_leave_turn_empty(match, doubt.entry, context.seconds)
    label = _("Still turn {number}").format(number=number)
    keep = req.KeepTurn(number, reroll and Reroll(reroll.side, same_turn=True))
    tone = Tone.URGED if is_too_soon else Tone.PLAIN
    stay = choice(f"{prefix}.cancel", label, keep, keys.STAY_KEY, tone)
    if has_just_begun:
        how = _("It began with this: {entry}.").format(entry=entry)
        if isinstance(step.entry.headline, TurnBegan):
            how = _("“Next turn” was pressed.")
        label = _("Begin turn {number}").format(number=number + 1)
        begin = choice(f"{prefix}.now", label, now, keys.YES_KEY, Tone.OUTLINED)
        title = _("Turn {number} has just begun").format(number=number)
        return Message(title, how * step.entry.is_play, mood=Mood.QUESTION, choices=(stay, begin))
    title = _("Did turn {number} begin with this?")
    if doubt.kind is turn_starts.Doubt.ROLLED:
        title = _("Did turn {number} begin with that roll?")
    earlier, tone = req.BeginTurn(number + 1, doubt.entry), Tone.OUTLINED if is_too_soon else Tone.URGED
    yes = choice(f"{prefix}.earlier", _("Yes"), earlier, keys.YES_KEY, tone)
    later = choice(f"{prefix}.now", _("It begins now"), now, keys.OTHER_KEY, Tone.OUTLINED)
    return Message(title.format(number=number + 1), entry, mood=Mood.QUESTION, choices=(stay, later, yes))


def stands(doubt: turn_starts.TurnDoubt, context: PlayContext) -> bool:
    """Whether its question is still true. Only "has just begun" stops being so with time."""
    return doubt.kind is not turn_starts.Doubt.JUST_BEGUN or doubt == turn_starts.doubt_about_next_turn(
        context.match, context.seconds
    )


def has_it_begun(match: Match) -> str:
    return _("Has turn {number} begun?").format(number=match.state.turn.number + 1)


def catch_up(context: PlayContext) -> Control | None:
    """Offered while the turn number is behind the table."""
    match = context.match
    if match.state.result or context.is_turn_confirmed:
        return None
    if (index := mending.where_turn_fell_behind(match)) is None:
        return None
    number = match.state.turn.number + 1
    label = _("Begin turn {number}").format(number=number)
    tip = _("A spend has shown that you are in the next turn. Begin it just before that spend.")
    tone = Tone.URGED if match.ruleset.turn.changes_pools else Tone.OUTLINED
    return labelled("turn.catch-up", label, req.BeginTurn(number, index), tone)._replace(tip=tip)


def forgotten_turn(context: PlayContext, side: Side, unpaid: Command, key: str) -> list[Control]:
    """The way on from an empty pool, if a turn could pay."""
    if context.pending or not any(turn_starts.places_that_pay(context.match, unpaid, context.seconds)):
        return []
    ask = req.Ask(side, req.Topic.TURN_START, unpaid)
    return [choice(f"{side}.refusal.earlier", _("A new turn has begun…"), ask, key, Tone.OUTLINED)]


def where_turn_began(context: PlayContext, ask: req.Ask, unpaid: Command) -> Message | None:
    match, side, number = context.match, ask.side, context.match.state.turn.number + 1
    found = turn_starts.places_that_pay(match, unpaid, context.seconds)
    places = list(islice(found, ask.skipped, ask.skipped + _MOST_ANSWERS + 1))
    shown = places if len(places) <= _MOST_ANSWERS else places[: _MOST_ANSWERS - 1]
    answers = [
        _place(f"{side}.turn-began.{back}", match, req.BeginTurn(number, index, unpaid), str(key))
        for key, (back, index) in enumerate(shown, 1)
    ]
    if len(shown) < len(places):
        more = replace(ask, skipped=ask.skipped + len(shown))
        answers.append(choice(f"{side}.turn-began.more", _("Earlier…"), more, str(_MOST_ANSWERS), Tone.QUIET))
    title = _("What came first in turn {number}?").format(number=number)
    # They stand in the order of play.
    return Message(title, mood=Mood.QUESTION, choices=tuple(reversed(answers))) if answers else None


def _place(identifier: str, match: Match, request: req.BeginTurn, key: str) -> Control:
    if request.before is None or request.before == match.cursor:
        return choice(identifier, _("This spend"), request, key)
    step = match.step(request.before)
    event, setup = step.entry.headline, step.after.setup
    whole = narration.brief(event, setup)
    who, colon, what = whole.partition(":")
    lines = (who, what) if colon else two_lines(whole).split("\n")
    label = "\n".join(names.short(line.strip(), _LONGEST_WORDS) for line in lines)
    return Control(identifier, whole, Appearance(label, compact=True), request, key, tip=whole)
