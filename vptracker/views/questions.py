"""Refusals and questions. They stand in the message line, which faces its player as a dialog would not."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from types import UnionType
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.details import named_as, names_in
from vptracker.match.entries import Entry, Step
from vptracker.match.match import Match
from vptracker.match.turn_starts import TurnDoubt, opener_of, would_leave_turn_empty
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.activations import sets_tick
from vptracker.rules.limits import MAX_CRATE
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.spends import replaces_activation
from vptracker.rules.vocabulary import Objective, Side, Who
from vptracker.text import names, narration, refusals
from vptracker.text.translation import _, ngettext
from vptracker.views import keys, messages, presses, turn_questions
from vptracker.views.controls import Control, PlayContext, Tone, choice, labelled, two_lines
from vptracker.views.messages import Message, Mood
from vptracker.views.side import awards_view, scenario_buttons

_USUAL_WORTHS = range(6)
_LONGEST_NAME = 24
_AWARDS_AT_ONCE = 3


class Report(Enum):
    """What the line may tell in a question's place, once that has no answer left."""

    NOT_MADE = auto()
    ENTERED_TWICE = auto()


class Question(NamedTuple):
    message: Message
    reworded: Callable[[PlayContext], Message | None]
    """For when the match has moved on. It gives None if the question no longer applies."""
    play: cmd.Command | None = None
    """The one that waits for the answer."""
    name: str = ""
    """What to call that play, if it is never made."""
    awards: type | UnionType | None = None
    """The commands that answer it, where it asks which award is meant, or how much."""
    report: Report | None = None

    def is_about(self, play: cmd.Command | None) -> bool:
        if self.awards and self.play is None:
            return isinstance(play, self.awards)
        return play is not None and presses.play_of(play) == presses.play_of(self.play)


def asked(request: req.Ask, context: PlayContext, on_phone: bool) -> Question | None:
    """None if there is nothing to ask."""
    side, about, play = request.side, request.about, presses.command_in(request)
    name = presses.in_words(play, context.match.setup)
    awards: type | UnionType | None = None
    worded: Callable[[PlayContext], Message | None]
    match request.topic:
        case req.Topic.CRATE:
            worded, name, awards = partial(_crate, side), _("Crate"), cmd.OpenCrate
            play = cmd.OpenCrate(side, 0)
        case req.Topic.POINTS:
            worded, name, awards = partial(_points, side), _("+ Points"), cmd.OpenCrate | cmd.PressButton
        case req.Topic.OBJECTIVE:
            worded, name, awards = partial(_objective, side), _("+ Objective"), cmd.CompleteObjective
        case req.Topic.MORE_AWARDS:
            worded, awards = partial(_more_awards, side, request.skipped), cmd.PressButton
        case req.Topic.WORTH if isinstance(about, Objective):
            worded, awards = partial(_worth, side, about), cmd.CompleteObjective
        case req.Topic.CHARACTER if isinstance(about, Who):
            worded = partial(_character, about)
        case req.Topic.TURN_START if isinstance(about, cmd.Command):
            places = turn_questions.where_turn_began(context, request, about)
            worded = partial(_while_log_grows, context, places)
        case _:
            return None
    if awards and not on_phone:
        worded = partial(_apart_from_awards, side, worded)
    message = worded(context)
    return message and Question(message, worded, play, name, awards)


def about_next_turn(
    context: PlayContext, doubt: TurnDoubt, reroll: cmd.Reroll | None, prefix: str
) -> Question:
    """Its answers' identifiers begin with `prefix`."""
    message, play = turn_questions.about_next_turn(context, doubt, reroll, prefix), reroll or cmd.NextTurn()

    def reworded(now: PlayContext) -> Message | None:
        # A reroll goes on waiting, since without its question it would begin a turn.
        still_applies = reroll or turn_questions.stands(doubt, now)
        return _while_log_grows(context, message, now) if still_applies else None

    return Question(message, reworded, play, presses.in_words(play, context.match.setup))


def refused(context: PlayContext, side: Side, command: cmd.Command | None, why: Refusal) -> Question:
    def reworded(now: PlayContext) -> Message | None:
        if command is None or not isinstance(why_now := now.try_out(command), Refusal):
            return None
        is_later_turn = now.state.turn.number != context.state.turn.number
        if is_later_turn and cmd.proceeds_to_new_turn(command, why_now):  # "New turn" would begin another.
            return None
        return _refusal(now, side, command, why_now)

    # To press the tick of the character who is acting is to ask for no play.
    play = None if _is_acting(context, command) else command
    message = _refusal(context, side, command, why)
    return Question(message, reworded, play, presses.in_words(play, context.match.setup))


def unpaid(context: PlayContext, request: req.Request, mended: Match) -> Question:
    """For a mend that was not made. `mended` is what it would give."""

    def reworded(now: PlayContext) -> Message | None:
        return _while_log_grows(context, _unpaid(now, request, mended), now)

    name = narration.headline(mended.step(mended.cursor - 1))
    return Question(_unpaid(context, request, mended), reworded, presses.command_in(request), name)


def short_side(mended: Match) -> Side:
    shortfall = mended.entries[mended.mends_in_force[mended.cursor - 1].unpaid[0].index].find(ev.Shortfall)
    return shortfall.side if shortfall else Side.A


def entered_twice(context: PlayContext, side: Side, request: req.Request, entry: Entry | None) -> Question:
    """For what another device has just done. `entry` is the one that both meant to undo or mend."""
    play, setup = presses.command_in(request), context.match.setup
    name = (
        narration.brief(entry.headline, setup) if entry and entry.is_play else presses.in_words(play, setup)
    )
    sentence = _("Undone: {entry}") if isinstance(request, req.Undo) else _("“{play}” counts once.")
    detail = sentence.format(entry=name, play=name) if name else _("Counted once.")
    if isinstance(request, req.BeginTurn | req.KeepTurn | req.Ask) and play:  # That turn is settled by now.
        request = (
            req.ScoreObjective(side, play.objective) if isinstance(play, cmd.CompleteObjective) else play
        )
    title, choices = _("Your team-mate has just entered that"), again(context, side, request)
    message = Message(title, detail, mood=Mood.QUESTION, choices=choices)

    def reworded(now: PlayContext) -> Message | None:
        return message if play or now.match is context.match else None  # Undo would now take another entry.

    return Question(message, reworded, play, report=Report.ENTERED_TWICE)


def not_made(context: PlayContext, side: Side, old: Question) -> Question:
    """For one that no longer applies. Otherwise an older entry would come back, and look like the answer."""
    can_retry = not (old.awards or context.pending) and _is_possible(context, old.play)
    retry = choice(f"{side}.again", _("Try again"), old.play, keys.OTHER_KEY, Tone.OUTLINED)
    detail = _("The match has moved on since it was asked for.")
    message = Message(messages.not_made(old.name), detail, mood=Mood.QUESTION, choices=(retry,) * can_retry)
    return old._replace(message=message, reworded=lambda _now: message, report=Report.NOT_MADE)


def again(context: PlayContext, side: Side, request: req.Request) -> tuple[Control, ...]:
    is_undo = isinstance(request, req.Undo)
    is_possible = context.match.can_undo if is_undo else _is_possible(context, presses.command_in(request))
    button = choice(f"{side}.again", _("Again"), req.Again(request), keys.OTHER_KEY, Tone.OUTLINED)
    return (button,) * is_possible


def _is_possible(context: PlayContext, command: cmd.Command | None) -> bool:
    """Some things can't happen a second time, such as a fall."""
    why = context.try_out(command) if command else Refusal(Code.NOT_APPLICABLE)
    return not (isinstance(why, Refusal) and why.code in (Code.NOT_APPLICABLE, Code.ELIMINATED))


def _while_log_grows(then: PlayContext, message: Message | None, now: PlayContext) -> Message | None:
    """For a question whose answers name entries."""
    return message if now.is_played_on_from(then) else None


# Refusals


def _refusal(context: PlayContext, side: Side, command: cmd.Command | None, why: Refusal) -> Message:
    reason, rule = refusals.explain(why, command, context.state)
    choices = [_way_on(context, side, command, why, way) for way in why.ways if command]
    if isinstance(command, cmd.Buy) and command.same_activation:
        rule = " ".join([_("The spend has been taken back."), rule])
    if isinstance(command, cmd.Activate) and command.who in context.state.turn.gone:
        choices = [*_way_back(context, command.who), *choices]
        if _is_acting(context, command):
            name = names.character_name(context.state.setup, command.who)
            reason, rule = _("{name} is acting").format(name=name), ""
    if command and why.code is Code.NOT_ENOUGH_POINTS:
        key = keys.OTHER_KEY if Way.PROCEED in why.ways else keys.YES_KEY
        choices += turn_questions.forgotten_turn(context, side, command, key)
    return Message(reason, rule, mood=Mood.REFUSAL, choices=tuple(choices))


def _way_on(context: PlayContext, side: Side, command: cmd.Command, why: Refusal, way: Way) -> Control:
    label, is_urged, state = refusals.way_label(way, why, command), way is Way.PROCEED, context.state
    if why.code is Code.ALREADY_ACTIVATED:
        is_turn_over = not any(map(state.to_go, Side))
        is_urged &= is_turn_over
        if way is Way.OVERRIDE and isinstance(command, cmd.Buy) and not replaces_activation(command.spend):
            name = names.short(names.character_name(state.setup, command.who), _LONGEST_NAME)
            label, is_urged = _("{name} is still acting").format(name=name), not is_turn_over
    elif cmd.proceeds_to_new_turn(command, why) and not context.pending:
        is_urged &= not would_leave_turn_empty(context.match, None, context.seconds)
    tone = Tone.URGED if is_urged else Tone.OUTLINED
    return choice(f"{side}.refusal.{way}", label, req.Perform(command, way), keys.WAY_KEYS[way], tone)


def _is_acting(context: PlayContext, command: cmd.Command | None) -> bool:
    return isinstance(command, cmd.Activate) and context.state.is_acting(command.who)


def _way_back(context: PlayContext, who: Who) -> list[Control]:
    """From a tick that is set: "Untick" if it was only pressed, and otherwise "Change" for the spend."""

    def has_ticked(entry: Entry) -> bool:
        event = entry.headline
        return event == ev.Activated(who) or (
            isinstance(event, ev.Spent) and event.who == who and sets_tick(event.spend)
        )

    match = context.match
    index = match.latest(has_ticked)
    if context.pending or index is None or index < (opener_of(match, match.state.turn.number) or 0):
        return []
    if isinstance(match.entries[index].headline, ev.Spent):
        return [messages.change_button(who.side, index)]
    untick = f"{who.side}.refusal.untick"
    return [choice(untick, _("Untick"), req.RemoveEntry(index), keys.OTHER_KEY, Tone.OUTLINED)]


def _unpaid(context: PlayContext, request: req.Request, mended: Match) -> Message:
    first, *others = mended.mends_in_force[mended.cursor - 1].unpaid
    entry, side = mended.entries[first.index], short_side(mended)
    setup = named_as(mended.setup, names_in(context.match.setup))
    title = _("“{entry}” could not then be paid").format(entry=narration.brief(entry.headline, setup))
    short = sum(each.points for each in entry.events if isinstance(each, ev.Shortfall))
    sentence = _("{side} would be {points} short.")
    detail = [sentence.format(side=names.leading_name(setup, side), points=names.points(short))]
    if others:
        count = len(others)
        more = ngettext(
            "{count} later entry would fall short too.", "{count} later entries would fall short too.", count
        )
        detail.append(more)
    insist = req.LetStand(request)
    choices = [choice(f"{side}.refusal.override", _("Let it stand"), insist, keys.ANYWAY_KEY, Tone.OUTLINED)]
    if isinstance(request, req.RemoveEntry) and not context.pending:
        removed = context.match.entries[request.index : request.index + 1]
        if any(each.is_play and messages.has_replacement(each) for each in removed):
            choices.insert(0, messages.change_button(side, request.index, Tone.URGED, "refusal.change"))
    detail.append(_("Nothing was changed."))
    return Message(title, " ".join(detail), mood=Mood.REFUSAL, choices=tuple(choices))


# Which award, and what about a character


def _apart_from_awards(
    side: Side, worded: Callable[[PlayContext], Message | None], context: PlayContext
) -> Message | None:
    """The laptop shows these awards beside the tokens too, and no identifier may be in view twice."""
    if (message := worded(context)) is None:
        return None
    taken = {each.identifier for each in awards_view(context, side).in_rows}
    choices = (
        each._replace(identifier=f"{each.identifier}.answer") if each.identifier in taken else each
        for each in message.choices
    )
    return message._replace(choices=tuple(choices))


def _more_awards(side: Side, skipped: int, context: PlayContext) -> Message:
    rest = awards_view(context, side).scenario[skipped:]
    choices = _as_choices(rest[:_AWARDS_AT_ONCE])
    if rest[_AWARDS_AT_ONCE:]:
        later = req.Ask(side, req.Topic.MORE_AWARDS, skipped=skipped + _AWARDS_AT_ONCE)
        choices.append(choice(f"{side}.button.later", _("More…"), later, keys.YES_KEY, Tone.QUIET))
    return _question(_("Which one?"), choices)


def _as_choices(buttons: Sequence[Control]) -> list[Control]:
    small = (
        each.looking(label=two_lines(each.appearance.label), compact=True, spread=False) for each in buttons
    )
    return [each._replace(key=str(key)) for key, each in enumerate(small, 1)]


def _crate(side: Side, _context: PlayContext) -> Message:
    choices = [_number(f"{side}.crate", each, cmd.OpenCrate(side, each)) for each in range(MAX_CRATE + 1)]
    return _question(_("How many points were in the crate?"), choices)


def _points(side: Side, context: PlayContext) -> Message:
    from_crate = choice(f"{side}.crate", _("Crate"), req.Ask(side, req.Topic.CRATE), keys.CRATE_KEY)
    medals = _as_choices(scenario_buttons(context, side, medals=True))
    return _question(_("Points from what?"), [from_crate, *medals])


def _objective(side: Side, context: PlayContext) -> Message:
    choices = []
    for key, kind in enumerate(context.match.setup.mode.objectives, 1):
        worth = names.signed(context.worths[kind]) if kind in context.worths else "+?"
        award = choice(f"{side}.objective.{kind}", names.term(kind), req.ScoreObjective(side, kind), str(key))
        choices.append(award.looking(amount=worth)._replace(name=f"{award.name} {worth}"))
    if context.given_worths:
        change = req.OpenForm(req.FormName.WORTHS, side)
        # It comes first, so that the others keep their places when the opponent gives the first worth.
        choices.insert(0, choice(f"{side}.objective.change", _("Change worth…"), change, "3", Tone.QUIET))
    return _question(_("Which objective?"), choices)


def _worth(side: Side, kind: Objective, _context: PlayContext) -> Message:
    usual = [_number(f"{side}.worth", each, req.ScoreObjective(side, kind, each)) for each in _USUAL_WORTHS]
    other = choice(f"{side}.worth.other", _("More…"), req.OpenForm(req.FormName.WORTHS, side, objective=kind))
    return _question(_("{objective}: how many points?").format(objective=names.term(kind)), [*usual, other])


def _character(who: Who, context: PlayContext) -> Message | None:
    if not context.state.setup.has(who):
        return None
    choices, prefix = [], f"{who.side}.character"
    if isinstance(context.try_out(cmd.Treat(who)), Step):
        choices.append(choice(f"{prefix}.treat", _("Take a wound off, free"), cmd.Treat(who)))
    edit = req.OpenForm(req.FormName.EDIT_MATCH, who.side, who.number)
    choices.append(choice(f"{prefix}.edit", _("Name and stats…"), edit))
    choices.append(choice(f"{prefix}.close", _("Close"), req.Dismiss(who.side), tone=Tone.QUIET))
    keyed = [each._replace(key=str(key)) for key, each in enumerate(choices, 1)]
    return _question(names.character_name(context.state.setup, who), keyed)


def _question(title: str, choices: list[Control]) -> Message:
    return Message(title, mood=Mood.QUESTION, choices=tuple(choices))


def _number(prefix: str, points: int, request: req.Request) -> Control:
    return labelled(f"{prefix}.{points}", str(points), request)._replace(key=str(points))
