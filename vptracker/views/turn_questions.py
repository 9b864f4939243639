"""What the tracker asks when it doubts which turn the table is in. Each answer names its turn."""

from itertools import islice

from msgspec.structs import replace

from vptracker import requests as req
from vptracker.match import mending
from vptracker.match.match import Match
from vptracker.match.turn_starts import Doubt, doubt_about_next_turn, places_that_pay
from vptracker.rules.commands import Command
from vptracker.rules.events import TurnBegan
from vptracker.rules.refusals import Way
from vptracker.rules.vocabulary import Side
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.views import keys
from vptracker.views.controls import Appearance, Control, Tone, choice, labelled, two_lines
from vptracker.views.messages import Message, Mood
from vptracker.views.situation import Situation

_MOST_ANSWERS = 4
_LONGEST_WORDS = 14
_YES_KEY, _NOW_KEY = keys.WAY_KEYS[Way.PROCEED], keys.WAY_KEYS[Way.AGAIN]


def about_next_turn(situation: Situation, ask: req.AskAboutNextTurn, prefix: str) -> Message | None:
    """None once there is no doubt left. Its answers' identifiers begin with `prefix`."""
    match, number = situation.match, situation.match.state.turn.number
    if (doubt := doubt_about_next_turn(match, situation.seconds)) is None or doubt.entry != ask.entry:
        return None
    step, now = match.step(doubt.entry), req.BeginTurn(number + 1)
    stay = choice(f"{prefix}.cancel", _("Still turn {number}").format(number=number), req.KeepTurn())
    entry = narration.brief(step.entry.headline, step.after.setup)
    if doubt.kind is Doubt.JUST_BEGUN:
        is_by_button = isinstance(step.entry.headline, TurnBegan)
        how = (
            _("“Next turn” was pressed.")
            if is_by_button
            else _("It began with this: {entry}.").format(entry=entry)
        )
        begin = choice(
            f"{prefix}.now", _("Begin turn {number}").format(number=number + 1), now, _YES_KEY, Tone.OUTLINED
        )
        title = _("Turn {number} has just begun").format(number=number)
        return Message(title, how, mood=Mood.QUESTION, choices=(stay, begin))
    title = (
        _("Did turn {number} begin with that roll?")
        if doubt.kind is Doubt.ROLLED
        else _("Did turn {number} begin with this?")
    )
    yes = choice(f"{prefix}.earlier", _("Yes"), req.BeginTurn(number + 1, doubt.entry), _YES_KEY, Tone.URGED)
    later = choice(f"{prefix}.now", _("It begins now"), now, _NOW_KEY, Tone.OUTLINED)
    return Message(title.format(number=number + 1), entry, mood=Mood.QUESTION, choices=(stay, later, yes))


def has_it_begun(match: Match) -> str:
    return _("Has turn {number} begun?").format(number=match.state.turn.number + 1)


def catch_up(match: Match) -> Control | None:
    """Offered while the turn number is behind the table."""
    if match.state.result or (index := mending.where_turn_fell_behind(match)) is None:
        return None
    number = match.state.turn.number + 1
    label = _("Begin turn {number}").format(number=number)
    tip = _("A spend has shown that you are in the next turn. Begin it just before that spend.")
    tone = Tone.URGED if match.ruleset.turn.changes_pools else Tone.OUTLINED
    return labelled("turn.catch-up", label, req.BeginTurn(number, index), tone)._replace(tip=tip)


def can_pay_with_a_turn(situation: Situation, unpaid: Command) -> bool:
    return not situation.pending and any(places_that_pay(situation.match, unpaid, situation.seconds))


def forgotten_turn(match: Match, side: Side, unpaid: Command, key: str) -> Control:
    """The way on from an empty pool."""
    ask = req.AskWhereTurnBegan(side, match.state.turn.number, unpaid)
    return choice(f"{side}.refusal.earlier", _("A new turn has begun…"), ask, key, Tone.OUTLINED)


def where_turn_began(situation: Situation, ask: req.AskWhereTurnBegan) -> Message | None:
    match, side, number = situation.match, ask.side, ask.turn + 1
    places = list(
        islice(
            places_that_pay(match, ask.unpaid, situation.seconds),
            ask.skipped,
            ask.skipped + _MOST_ANSWERS + 1,
        )
    )
    shown = places if len(places) <= _MOST_ANSWERS else places[: _MOST_ANSWERS - 1]
    answers = [
        _place(f"{side}.turn-began.{back}", match, req.BeginTurn(number, index, ask.unpaid), str(key))
        for key, (back, index) in enumerate(shown, 1)
    ]
    if len(shown) < len(places):
        more = replace(ask, skipped=ask.skipped + len(shown))
        answers.append(choice(f"{side}.turn-began.more", _("Earlier…"), more, str(_MOST_ANSWERS), Tone.QUIET))
    title = _("What came first in turn {number}?").format(number=number)
    # They stand in the order of play.
    return Message(title, mood=Mood.QUESTION, choices=tuple(reversed(answers))) if answers else None


def _place(identifier: str, match: Match, request: req.BeginTurn, key: str) -> Control:
    if request.before is None:
        return choice(identifier, _("This spend"), request, key)
    step = match.step(request.before)
    event, setup = step.entry.headline, step.after.setup
    whole = narration.brief(event, setup)
    who, colon, what = whole.partition(":")
    lines = (who, what) if colon else two_lines(whole).split("\n")
    label = "\n".join(names.short(line.strip(), _LONGEST_WORDS) for line in lines)
    return Control(identifier, whole, Appearance(label, compact=True), request, key, tip=whole)
