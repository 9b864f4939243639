"""Hints, previews and changes, as messages."""

from enum import Enum, auto
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.entries import Entry, Step, command_of, headline_of, owner_of
from vptracker.match.match import Match
from vptracker.match.mending import PendingMend
from vptracker.match.turn_starts import turn_left_by
from vptracker.rules import events as ev
from vptracker.rules import winner
from vptracker.rules.commands import Buy, Command, RollInitiative, side_of
from vptracker.rules.refusals import Refusal
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Side
from vptracker.text import names, narration, refusals, results
from vptracker.text.translation import _, ngettext, pgettext
from vptracker.views import keys
from vptracker.views.controls import Control, PlayContext, Tone, choice


class Mood(Enum):
    PLAIN = auto()
    PREVIEW = auto()
    WARNING = auto()
    REFUSAL = auto()
    QUESTION = auto()
    """It waits for one of its choices, and has taken the digit keys for them."""
    ATTENTION = auto()


class Message(NamedTuple):
    title: str
    detail: str = ""
    amount: str = ""
    mood: Mood = Mood.PLAIN
    choices: tuple[Control, ...] = ()

    @property
    def is_waiting(self) -> bool:
        return self.mood in (Mood.REFUSAL, Mood.QUESTION)


def how_to_spend(on_phone: bool = False) -> Message:
    if on_phone:
        return Message(_("Tap a character, and then an action"), _("Or drag a token there."))
    detail = _("Or just click the action. It sets the price.")
    return Message(_("Drag a token onto an action to spend"), detail)


def where_to_drop(on_phone: bool = False) -> Message:
    back = _("Anywhere else puts it back.") if on_phone else _("Anywhere else, or Esc, puts it back.")
    return Message(_("Drop it on a lit action"), back)


def explanation(request: req.Explain, match: Match, on_phone: bool) -> Message:
    if request.hint is req.Hint.HOW_TO_SPEND:
        return how_to_spend(on_phone)
    if request.hint is req.Hint.CHOOSE_A_CHARACTER:
        detail = _("Tap its name, and then the action.")
        return Message(_("Choose a character first"), detail, mood=Mood.WARNING)
    if request.hint is req.Hint.NOT_YOURS_TO_UNDO:
        return Message(_("Nothing was done"), _why_no_undo(match), mood=Mood.WARNING)
    detail = _("Rest it on a character, and then drop it on an action.")
    if request.who:
        name = names.character_name(match.setup, request.who)
        detail = _("Drop it on one of the lit actions beside the name: {name}.").format(name=name)
    return Message(_("Nothing was spent: the chip missed"), detail, mood=Mood.WARNING)


def _why_no_undo(match: Match) -> str:
    if not match.can_undo:
        return _("Nothing to undo")
    sentence = _(
        "The latest entry is not your own play: {entry}. The log can remove an earlier one of yours."
    )
    return sentence.format(entry=narration.headline(match.step(match.cursor - 1)))


def not_made(name: str) -> str:
    return _("“{play}” was not made.").format(play=name)


def not_changed(step: Step) -> str:
    return _("“{entry}” was mended or undone on another device.").format(entry=_in_brief(step))


def turn_changed(before: State, step: Step, after: State) -> str:
    """It is empty if the move left the turn as it was."""
    was, now = turn_played(before), turn_played(after)
    if now == was + 1 and step.entry.is_play:
        return narration.turn_has_begun(after)
    return narration.turn_is_now(now, was) if now != was else ""


def with_notes(message: Message, *notes: str) -> Message:
    """They go ahead of its detail, unless that says them already."""
    new = (note for note in dict.fromkeys(notes) if note not in message.detail)
    return message._replace(detail=" ".join(filter(None, [*new, message.detail])))


def refusal_sentence(state: State, command: Command | None, why: Refusal) -> str:
    """For a dialog."""
    return ". ".join(refusals.explain(why, command, state))


def preview(context: PlayContext, command: Command, side: Side, dragging: bool) -> Message:
    step = context.try_out(command)
    if isinstance(step, Refusal):
        return Message(*refusals.explain(step, command, context.state), mood=Mood.WARNING)
    title, detail = narration.headline(step), narration.consequences(step)
    if context.pending is not None:
        detail.insert(0, where_it_goes(context))
        return Message(title, " ".join(detail), mood=Mood.PREVIEW)
    was, now = step.before.points(side), step.after.points(side)
    has_spent = isinstance(command, Buy) and step.before.activation.tally(command.who)
    if step.entry.find(ev.ActivationBegan) is not None and has_spent:
        detail.insert(0, _("It begins a new activation."))
    own = (each for each in step.entry.changes if not isinstance(each, ev.TURN_PAYMENTS))
    if (price := -sum(each.points for each in own if each.side is side)) > 0:
        prompt = _("Release to spend {points}.") if dragging else _("Costs {points}.")
        detail.insert(0, prompt.format(points=names.points(price)))
    amount = f"{was} → {now}" if now != was else ""
    words = " ".join(detail) or ("" if dragging else _("Press to record it."))
    return Message(title, words, amount, Mood.PREVIEW)


def change(context: PlayContext, index: int, side: Side) -> Message:
    match, step = context.match, context.match.step(index)
    notes = narration.consequences(step, now=match.state)
    if step.entry.opens_turn and owner_of(step.entry) is side.enemy:
        notes.remove(narration.turn_has_begun(step.after))  # To this side, the turn is the news.
        title = _("Turn {number} begins").format(number=step.after.turn.number)
        return Message(title, " ".join([f"{narration.headline(step)}.", *notes]))
    if match.shares_undo_step(index):
        notes.insert(0, narration.turn_has_begun(step.before))
    title, detail = narration.headline(step), " ".join([*notes, narration.reminder(step, match.ruleset)])
    if isinstance(ticked := step.entry.headline, ev.Activated) and ticked.who in match.state.turn.gone:
        is_acting = match.state.is_acting(ticked.who)
        sentence = _("{name} is acting") if is_acting else _("{name} has gone this turn")
        title = sentence.format(name=names.character_name(match.setup, ticked.who))
    return Message(title, detail.strip(), narration.change_for(step, side))


def turn_left_standing(match: Match, index: int, side: Side) -> Message | None:
    """For a mend that took away the play which opened a turn."""
    mend = match.entries[index].find(ev.Mended)
    if mend is None or (opener := turn_left_by(match, mend)) is None:
        return None
    number = match.states[opener + 1].turn.number
    label = _("Remove turn {number} too").format(number=number)
    remove = choice(f"{side}.remove-turn", label, req.RemoveTurn(opener), keys.YES_KEY, Tone.OUTLINED)
    return Message("", _("Turn {number} stays.").format(number=number), choices=(remove,))


def match_is_kept(side: Side) -> Message:
    back = choice(f"{side}.back", _("Back to the last match"), req.GoBack(), keys.YES_KEY, Tone.OUTLINED)
    return Message(_("A new match is ready"), _("The last one is kept in Past matches."), choices=(back,))


def ask_about_elimination(match: Match, place: int, side: Side) -> Message | None:
    """For a mend that took away a wound, after which its character was eliminated on its last row."""
    step = match.step(place)
    edit = mend.edit if (mend := step.entry.find(ev.Mended)) else None
    if not (edit and isinstance(wound := headline_of(edit.was), ev.Wounded) and wound.who.side is side):
        return None
    for index in range(edit.index + 1, place):
        fall = match.entries[index].find(ev.Eliminated)
        if fall and fall.who == wound.who:
            if fall.by_wound or wound in edit.now or match.states[index].health(fall.who) != 2:
                return None
            detail = _(
                "{name} is still eliminated, because the log does not say whether a wound caused that."
            )
            label, request = _("Remove that too"), req.RemoveEntry(index)
            remove = choice(f"{side}.remove-elimination", label, request, keys.YES_KEY, Tone.OUTLINED)
            name = names.character_name(match.setup, fall.who)
            return Message(
                narration.headline(step), detail.format(name=name), mood=Mood.ATTENTION, choices=(remove,)
            )
    return None


def undone(step: Step, entries: int = 1) -> Message:
    """`step` is the earliest of the entries that were undone."""
    later = ngettext("And the {count} entry after it.", "And the {count} entries after it.", entries - 1)
    return Message(_("Undone: {entry}").format(entry=narration.headline(step)), later if entries > 1 else "")


def can_be_replaced(entry: Entry) -> bool:
    """No target could stand in for a change of set-up. That is removed, or changed again in its form."""
    return not isinstance(entry.headline, ev.SET_UP)


def has_replacement(entry: Entry) -> bool:
    """Whether the message line offers "Change" for it."""
    if mend := entry.find(ev.Mended):
        return mend.kind in (ev.Mend.CHANGED, ev.Mend.INSERTED) and can_be_replaced(Entry(mend.edit.now))
    command = command_of(entry)
    has_target = command and (side_of(command) or isinstance(command, RollInitiative))
    return bool(has_target) and can_be_replaced(entry)


def where_it_goes(context: PlayContext) -> str:
    """For a play that would go into the log's past."""
    if (pending := context.pending) is None:
        return ""
    sentence = (
        _("This will go before “{entry}”.") if pending.is_insertion else _("This will replace “{entry}”.")
    )
    return sentence.format(entry=_in_brief(context.match.step(pending.entry)))


def awaiting(match: Match, pending: PendingMend, side: Side, on_phone: bool) -> Message:
    """While the next play is to take an entry's place, or to go in ahead of it."""
    step = match.step(pending.entry)
    choices = [choice(f"{side}.change.cancel", _("Cancel"), req.CancelChange())]
    if pending.is_insertion:
        title = _("Inserting before: {entry}")
        detail = _("Press what was forgotten, or “Next turn”. Esc backs out.")
    else:
        title = _("Changing: {entry}")
        by_pointer = _("Press what it should have been. Esc backs out.")
        detail = _("Tap what it should have been.") if on_phone else by_pointer
        remove = choice(f"{side}.change.remove", _("Remove"), req.RemoveEntry(pending.entry), keys.REMOVE_KEY)
        choices[:0] = [*_amendment(step.entry, side), *[remove] * step.entry.is_play]
    return Message(title.format(entry=_in_brief(step)), detail, mood=Mood.ATTENTION, choices=tuple(choices))


def _in_brief(step: Step) -> str:
    is_play = step.entry.is_play
    return narration.brief(step.entry.headline, step.after.setup) if is_play else narration.headline(step)


def _amendment(entry: Entry, side: Side) -> list[Control]:
    """For a mistake that no target mends: a wrong amount, die or winner."""
    request: req.Request
    match event := entry.headline:
        case ev.CrateOpened() if event.side is side:
            label, request = _("Amount…"), req.Ask(side, req.Topic.CRATE)
        case ev.ObjectiveCompleted() if event.side is side:
            label, request = _("Amount…"), req.Ask(side, req.Topic.WORTH, event.objective)
        case ev.Adjusted() if event.side is side:
            label, request = _("Amount…"), req.OpenForm(req.FormName.ADJUST, side)
        case ev.InitiativeRolled():
            label, request = _("Dice…"), req.OpenForm(req.FormName.INITIATIVE)
        case ev.MatchEnded():
            label, request = _("Winner…"), req.OpenForm(req.FormName.END_MATCH)
        case _:
            return []
    return [choice(f"{side}.change.amend", label, request, keys.YES_KEY, Tone.OUTLINED)]


def change_button(side: Side, index: int, tone: Tone = Tone.PLAIN, name: str = "change") -> Control:
    return choice(f"{side}.{name}", pgettext("verb", "Change"), req.BeginChange(index), keys.CHANGE_KEY, tone)


def result(match: Match, side: Side) -> Message:
    """The latest entry ended the match, unless it is a mend."""
    latest, title = match.step(match.cursor - 1), results.outcome(match)
    unmended = match if latest.entry.is_play else match.go_to(match.cursor - 1)
    if isinstance(unmended, Match) and (news := _change_of_lead(match.ruleset, unmended.state, match.state)):
        ending = next(index for index in reversed(range(match.cursor)) if match.entries[index].is_play)
        label = _("Change the winner…")
        amend = choice(f"{side}.change-winner", label, req.ChangeWinner(ending), keys.YES_KEY, Tone.URGED)
        return Message(title, news, mood=Mood.ATTENTION, choices=(amend,))
    return Message(title, _("Undo reopens it.") if latest.entry.is_play else narration.headline(latest))


def _change_of_lead(ruleset: Ruleset, before: State, after: State) -> str:
    """For a mend of a finished match, if it now points to another winner than was named."""
    if not (before.result and after.result):
        return ""
    was, now = winner.proposal(ruleset, before), winner.proposal(ruleset, after)
    if now is None or now.winner is after.result.winner or (was and was.winner is now.winner):
        return ""
    if was and was.deciding_numbers and now.deciding_numbers and was.measure is now.measure:
        old, new = ("{} : {}".format(*each) for each in (was.deciding_numbers, now.deciding_numbers))
        return _("The lead has changed: {was} is now {now}.").format(was=old, now=new)
    return _("The log now points to another result: {result}.").format(
        result=results.sentence(after.setup, now)
    )


def line_abandoned(entries: int) -> str:
    return ngettext(
        "The {count} undone entry is kept in Past matches, as an abandoned match.",
        "The {count} undone entries are kept in Past matches, as an abandoned match.",
        entries,
    )


def spoken(message: Message) -> str:
    """What a screen reader is told of a refusal or a question: its words, and each choice with its key."""
    keyed = _("{choice}: key {key}")
    choices = [
        each.name if each.key in ("", each.name) else keyed.format(choice=each.name, key=each.key)
        for each in message.choices
    ]
    offer = _("Choices: {choices}.").format(choices="; ".join(choices)) if choices else ""
    title = message.title if message.title.endswith(("?", ".")) else f"{message.title}."
    return " ".join(filter(None, [title, message.detail, offer]))


def spoken_change(match: Match, step: Step, is_undone: bool, before: State) -> str:
    """What a screen reader is told of an entry. An undo may pass many entries, so `before` is given."""
    ruleset, after = match.ruleset, match.state
    changed = (side for side in Side if after.points(side) != before.points(side))
    totals = [f"{names.total_of(ruleset, after, side)}." for side in changed]
    what = undone(step).title if is_undone else narration.headline(step)
    more = []
    if not is_undone:
        more += [*narration.consequences(step), narration.reminder(step, ruleset)]
        more.append(_change_of_lead(ruleset, before, after))
        if (ended := winner.result_of(ruleset, step.after)) and step.entry.is_play:
            what = results.sentence(step.after.setup, ended)
        if match.shares_undo_step(match.cursor - 1):
            what = f"{narration.turn_has_begun(after)} {what}"
    reason = "" if after.result else results.reason_to_end(ruleset, after)
    if reason != results.reason_to_end(ruleset, before):
        more.append(reason)
    return " ".join(filter(None, [f"{what}.", *totals, *more]))
