"""Refusals, previews and changes, as messages."""

from enum import Enum, auto
from typing import NamedTuple

from vptracker.match.commands_entered import command_of
from vptracker.match.entries import Entry, Step, headline_of
from vptracker.match.match import Match
from vptracker.requests import (
    AskCrate,
    AskWorth,
    BeginChange,
    CancelChange,
    ChangeWinner,
    Form,
    GoBack,
    LetStand,
    OpenForm,
    Perform,
    RemoveEntry,
    Request,
)
from vptracker.rules import events as ev
from vptracker.rules import winner
from vptracker.rules.commands import Buy, Command, side_of
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side, Who
from vptracker.text import names, narration, refusals, results
from vptracker.text.translation import _, ngettext, pgettext
from vptracker.views import keys
from vptracker.views.controls import Control, Tone, choice
from vptracker.views.situation import Situation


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
    figure: str = ""
    mood: Mood = Mood.PLAIN
    choices: tuple[Control, ...] = ()


def how_to_spend(on_phone: bool = False) -> Message:
    if on_phone:
        return Message(_("Tap a character, and then an action"), _("Or drag a token there."))
    return Message(
        _("Drag a token onto an action to spend"), _("Or just click the action. It sets the price.")
    )


def where_to_drop(on_phone: bool = False) -> Message:
    back = _("Anywhere else puts it back.") if on_phone else _("Anywhere else, or Esc, puts it back.")
    return Message(_("Drop it on a lit action"), back)


def counted_once(on_phone: bool) -> str:
    return _("Counted once.") if on_phone else _("Counted once. Click again for more.")


def no_longer_refused() -> Message:
    """For a refusal that another device's play has made out of date."""
    return Message(
        _("Your last tap was not played"),
        _("It was refused then, and would be allowed now."),
        mood=Mood.WARNING,
    )


def missed_drop(state: State, who: Who) -> Message:
    title = _("Nothing was spent: the chip missed")
    detail = _("Drop it on one of the lit actions beside the name: {name}.")
    return Message(title, detail.format(name=names.character_name(state.setup, who)), mood=Mood.WARNING)


def refusal(state: State, side: Side, command: Command | None, why: Refusal) -> Message:
    choices = tuple(
        choice(
            f"{side}.refusal.{way}",
            refusals.way_label(way, why, command),
            Perform(command, way),
            keys.WAY_KEYS[way],
            Tone.URGED if way is Way.PROCEED else Tone.OUTLINED,
        )
        for way in why.ways
        if command
    )
    reason, rule = refusals.explain(why, command, state)
    if isinstance(command, Buy) and command.same_activation:
        rule = " ".join([_("The spend has been taken back."), rule])
    return Message(reason, rule, mood=Mood.REFUSAL, choices=choices)


def refusal_sentence(state: State, command: Command | None, why: Refusal) -> str:
    """For a dialog."""
    return ". ".join(refusals.explain(why, command, state))


def preview(situation: Situation, command: Command, side: Side, dragging: bool) -> Message:
    step = situation.try_out(command)
    if isinstance(step, Refusal):
        return Message(*refusals.explain(step, command, situation.state), mood=Mood.WARNING)
    title, detail = narration.headline(step), narration.consequences(step)
    if situation.pending is not None:
        detail.insert(0, where_it_goes(situation))
        return Message(title, " ".join(detail), mood=Mood.PREVIEW)
    was, now = step.before.points(side), step.after.points(side)
    has_spent = isinstance(command, Buy) and step.before.activation.tally(command.who)
    if step.entry.find(ev.ActivationBegan) is not None and has_spent:
        detail.insert(0, _("It begins a new activation."))
    own = (each for each in step.entry.changes if not isinstance(each, ev.TURN_PAYMENTS))
    if (price := -sum(each.points for each in own if each.side is side)) > 0:
        prompt = _("Release to spend {points}.") if dragging else _("Costs {points}.")
        detail.insert(0, prompt.format(points=names.points(price)))
    figure = f"{was} → {now}" if now != was else ""
    return Message(title, " ".join(detail) or _("Press to record it."), figure, Mood.PREVIEW)


def change(step: Step, side: Side, ruleset: Ruleset) -> Message:
    event, notes = step.entry.headline, narration.consequences(step)
    if step.entry.find(ev.TurnBegan) not in (None, event) and not _is_play_of(step, side):
        notes.remove(narration.turn_has_begun(step.after))  # To this side, the turn is the news.
        title = _("Turn {number} begins").format(number=step.after.turn.number)
        return Message(title, " ".join([f"{narration.headline(step)}.", *notes]))
    detail = " ".join([*notes, narration.reminder(step, ruleset)]).strip()
    return Message(narration.headline(step), detail, narration.change_for(step, side))


def _is_play_of(step: Step, side: Side) -> bool:
    """A roll is both sides' own."""
    command = command_of(step.entry)
    return command is None or side_of(command) in (side, None)


def match_is_kept(side: Side) -> Message:
    back = choice(
        f"{side}.back", _("Back to the last match"), GoBack(), keys.WAY_KEYS[Way.PROCEED], Tone.OUTLINED
    )
    return Message(_("A new match is ready"), _("The last one is kept in Past matches."), choices=(back,))


def fall_left_standing(match: Match, side: Side) -> Message | None:
    """For a latest entry that took away a wound, after which its character was eliminated on its last row."""
    step = match.step(match.cursor - 1)
    mend = step.entry.find(ev.Mended)
    edit = mend and next(each for each in mend.edits if each.index == mend.index)
    if not (edit and isinstance(wound := headline_of(edit.was), ev.Wounded) and wound.who.side is side):
        return None
    for index in range(edit.index + 1, match.cursor):
        fall = match.entries[index].find(ev.Eliminated)
        if fall and fall.who == wound.who:
            if fall.by_wound or wound in edit.now or match.states[index].health(fall.who) != 2:
                return None
            detail = _(
                "{name} is still eliminated, because the log does not say whether a wound caused that."
            )
            remove = choice(
                f"{side}.remove-elimination",
                _("Remove that too"),
                RemoveEntry(index),
                keys.WAY_KEYS[Way.PROCEED],
                Tone.OUTLINED,
            )
            name = names.character_name(match.setup, fall.who)
            return Message(
                narration.headline(step), detail.format(name=name), mood=Mood.ATTENTION, choices=(remove,)
            )
    return None


def undone(step: Step, entries: int = 1) -> Message:
    """`step` is the earliest of the entries that were undone."""
    later = ngettext("And the {count} entry after it.", "And the {count} entries after it.", entries - 1)
    detail = later.format(count=entries - 1) if entries > 1 else ""
    return Message(_("Undone: {entry}").format(entry=narration.headline(step)), detail)


def can_be_replaced(entry: Entry) -> bool:
    """No target could stand in for a change of set-up. That is removed, or changed again in its form."""
    return not isinstance(entry.headline, ev.SET_UP)


def where_it_goes(situation: Situation) -> str:
    """For a play that would go into the log's past."""
    if (pending := situation.pending) is None:
        return ""
    if pending.is_insertion:
        return _("This will go before entry {number}.").format(number=pending.entry + 1)
    return _("This will take the place of entry {number}.").format(number=pending.entry + 1)


def awaiting_insertion(step: Step, index: int, side: Side) -> Message:
    title = _("Inserting before entry {number}: {entry}")
    entry = (
        narration.brief(step.entry.headline, step.after.setup)
        if step.entry.is_play
        else narration.headline(step)
    )
    return Message(
        title.format(number=index + 1, entry=entry),
        _("Press what was forgotten, or “Next turn”. Esc backs out."),
        mood=Mood.ATTENTION,
        choices=(choice(f"{side}.change.cancel", _("Cancel"), CancelChange()),),
    )


def unpaid(mended: Match, side: Side) -> Message | None:
    """For a mend that was not made. `mended` is what it would give. None for the side that is not short."""
    mend = mended.mends_in_force[-1]
    first, *others = mend.unpaid
    entry = mended.entries[first.index]
    if not (shortfall := entry.find(ev.Shortfall)) or shortfall.side is not side:
        return None
    title = _("Entry {number} could not then be paid: {entry}").format(
        number=mend.first_unpaid_number, entry=narration.brief(entry.headline, mended.setup)
    )
    detail = [
        _("{side} would be {points} short.").format(
            side=names.leading_name(mended.setup, side), points=names.points(shortfall.points)
        )
    ]
    if others:
        more = ngettext(
            "{count} later entry would fall short too.",
            "{count} later entries would fall short too.",
            len(others),
        )
        detail.append(more.format(count=len(others)))
    way_on = choice(
        f"{side}.refusal.override", _("Let it stand"), LetStand(), keys.WAY_KEYS[Way.OVERRIDE], Tone.OUTLINED
    )
    return Message(
        title, " ".join([*detail, _("Nothing was changed.")]), mood=Mood.REFUSAL, choices=(way_on,)
    )


def awaiting_replacement(step: Step, index: int, side: Side) -> Message:
    title = _("Changing entry {number}: {entry}")
    remove = choice(f"{side}.change.remove", _("Remove"), RemoveEntry(index), keys.REMOVE_KEY)
    cancel = choice(f"{side}.change.cancel", _("Cancel"), CancelChange())
    return Message(
        title.format(number=index + 1, entry=narration.brief(step.entry.headline, step.after.setup)),
        _("Press what it should have been. Esc backs out."),
        mood=Mood.ATTENTION,
        choices=(*_amendment(step.entry, side), *[remove] * step.entry.is_play, cancel),
    )


def _amendment(entry: Entry, side: Side) -> list[Control]:
    """For a mistake that no target mends: a wrong amount, die or winner."""
    request: Request
    match event := entry.headline:
        case ev.CrateOpened() if event.side is side:
            label, request = _("Amount…"), AskCrate(side)
        case ev.ObjectiveCompleted() if event.side is side:
            label, request = _("Amount…"), AskWorth(side, event.objective)
        case ev.Adjusted() if event.side is side:
            label, request = _("Amount…"), OpenForm(Form.ADJUST, side)
        case ev.InitiativeRolled():
            label, request = _("Dice…"), OpenForm(Form.INITIATIVE)
        case ev.MatchEnded():
            label, request = _("Winner…"), OpenForm(Form.END_MATCH)
        case _:
            return []
    return [choice(f"{side}.change.amend", label, request, keys.WAY_KEYS[Way.PROCEED], Tone.OUTLINED)]


def change_button(side: Side, index: int) -> Control:
    return choice(f"{side}.change", pgettext("verb", "Change"), BeginChange(index), keys.CHANGE_KEY)


def result(match: Match, side: Side) -> Message:
    """The latest entry ended the match, unless it is a mend."""
    latest, title = match.step(match.cursor - 1), results.outcome(match)
    unmended = match if latest.entry.is_play else match.go_to(match.cursor - 1)
    if isinstance(unmended, Match) and (news := _change_of_lead(match.ruleset, unmended.state, match.state)):
        ending = next(index for index in reversed(range(match.cursor)) if match.entries[index].is_play)
        key = keys.WAY_KEYS[Way.PROCEED]
        amend = choice(
            f"{side}.change-winner", _("Change the winner…"), ChangeWinner(ending), key, Tone.URGED
        )
        return Message(title, news, mood=Mood.ATTENTION, choices=(amend,))
    return Message(title, _("Undo reopens it.") if latest.entry.is_play else narration.headline(latest))


def _change_of_lead(ruleset: Ruleset, before: State, after: State) -> str:
    """For a mend of a finished match, if it now points to another winner than was named."""
    if not (before.result and after.result):
        return ""
    was, now = winner.proposal(ruleset, before), winner.proposal(ruleset, after)
    if now is None or now.winner is after.result.winner or (was and was.winner is now.winner):
        return ""
    if was and was.figures and now.figures and was.measure is now.measure:
        return _("The lead has changed: {was} is now {now}.").format(
            was="{} : {}".format(*was.figures), now="{} : {}".format(*now.figures)
        )
    return _("The log now points to another result: {result}.").format(
        result=results.sentence(after.setup, now)
    )


def line_abandoned(entries: int) -> str:
    return ngettext(
        "The {count} undone entry is kept in Past matches, as an abandoned match.",
        "The {count} undone entries are kept in Past matches, as an abandoned match.",
        entries,
    ).format(count=entries)


def spoken(message: Message) -> str:
    """What a screen reader is told of a refusal or a question: its words, and each choice with its key."""
    choices = [
        _("{choice}: key {key}").format(choice=each.name, key=each.key)
        if each.key not in ("", each.name)
        else each.name
        for each in message.choices
    ]
    offer = _("Choices: {choices}.").format(choices="; ".join(choices)) if choices else ""
    title = message.title if message.title.endswith(("?", ".")) else f"{message.title}."
    return " ".join(filter(None, [title, message.detail, offer]))


def spoken_change(ruleset: Ruleset, step: Step, is_undone: bool, before: State, after: State) -> str:
    """What a screen reader is told of an entry. An undo may pass many entries, so the states are given."""
    totals = [
        names.with_colon(names.leading_name(after.setup, side), names.total(ruleset, after.points(side)))
        + "."
        for side in Side
        if after.points(side) != before.points(side)
    ]
    what = undone(step).title if is_undone else narration.headline(step)
    more = [] if is_undone else [*narration.consequences(step), narration.reminder(step, ruleset)]
    more += [] if is_undone else [_change_of_lead(ruleset, before, after)]
    if not is_undone and (ended := winner.result_of(ruleset, step.after)) and step.entry.is_play:
        what = results.sentence(step.after.setup, ended)
    reason = "" if after.result else results.reason_to_end(ruleset, after)
    if reason != results.reason_to_end(ruleset, before):
        more.append(reason)
    return " ".join(filter(None, [f"{what}.", *totals, *more]))
