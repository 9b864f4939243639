"""Log entries, in words."""

from vptracker.match.entries import Step, headline_of
from vptracker.rules import events as ev
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spends import Cost, Spend, replaces_activation
from vptracker.rules.state import State
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Objective, Role, Side
from vptracker.text import names
from vptracker.text.translation import N_, _, in_sentence, ngettext

_MOST_LISTED = 3
_MENDS = {
    ev.Mend.REMOVED: (N_("Removed: {entry}"), N_("Removed entry {number}: {was}")),
    ev.Mend.CHANGED: (N_("Changed: {was} → {now}"), N_("Changed entry {number}: {was} → {now}")),
    ev.Mend.TAKEN_BACK: (N_("Put back: {now}"), N_("Put back entry {number}: {now}")),
    ev.Mend.INSERTED: (N_("Inserted: {now}"), N_("Inserted entry {number}: {now}")),
    ev.Mend.TURN_BEGUN: (
        N_("A new turn now begins with this: {now}"),
        N_("A new turn now begins at entry {number}: {now}"),
    ),
    ev.Mend.TURN_REMOVED: (
        N_("Removed: the beginning of a turn"),
        N_("Removed the beginning of a turn at entry {number}"),
    ),
}
"""Each without the entry's number, and with it."""


def headline(step: Step, numbered: bool = False) -> str:
    """`numbered` is for the log, where the entries have numbers that a mend can name."""
    match event := step.entry.headline:
        case ev.Spent():
            return _spend(event, step.after)
        case ev.InitiativeRolled():
            return initiative(step.after)
        case ev.TurnBegan() if turn_played(step.after) < step.after.turn.number:
            return _("The last turn is over")
        case ev.TurnBegan():
            return _("Turn {number} begins").format(number=step.after.turn.number)
        case ev.ActivationBegan():
            return _("A new activation begins")
        case ev.Removed():
            return _("Removed: {entry}").format(entry=brief(event.was, step.after.setup, event.name))
        case ev.Mended():
            return _mend(event, step.after.setup, numbered)
    return brief(event, step.after.setup)


def brief(event: ev.Event, setup: Setup, name: str = "") -> str:
    """An entry's headline without what depends on the state, for one that a mend has taken away.

    `name` is for a character who is no longer on the roster.
    """
    if who := ev.character_in(event):
        name = in_sentence(name) or names.character_name(setup, who)
    match event:
        case ev.Spent():
            return names.with_colon(name, names.term(event.spend))
        case ev.SpendMoved():
            return _("{name}: that was a new activation").format(name=name)
        case ev.Activated():
            return _("{name} activates").format(name=name)
        case ev.Wounded():
            return _("{name} is wounded").format(name=name)
        case ev.Eliminated():
            return _("{name} is eliminated").format(name=name)
        case ev.Reinforced():
            return _("{name} returns as a reinforcement").format(name=name)
        case ev.Treated():
            return _("{name} has a wound taken off").format(name=name)
        case ev.Joined():
            return _("{name} joins the match").format(name=in_sentence(event.character.name))
        case ev.StatsSet():
            return _("{name} has new stats").format(name=name)
        case ev.WoundsTracked():
            return _("Wounds are tracked from here") if event.on else _("Wounds are no longer tracked")
        case ev.ActivationsTracked(on=True):
            return _("Activations are tracked from here")
        case ev.ActivationsTracked():
            return _("Activations are no longer tracked")
        case ev.ModeSet():
            return " · ".join([names.term(event.mode), names.term(event.difficulty)])
        case ev.TurnLimitSet(turns=None):
            return _("The match has no turn limit")
        case ev.TurnLimitSet():
            return _("The match lasts until turn {number}").format(number=event.turns)
        case ev.NumbersSet():
            return names.with_colon(names.leading_name(setup, event.side), _numbers(event))
        case ev.Rerolled():
            return ngettext(
                "{side} rerolls initiative", "{side} reroll initiative", **names.subject(setup, event.side)
            )
        case ev.PointsChanged() if ev.score_in(event) and not event.points:
            return names.with_colon(
                names.leading_name(setup, event.side), f"{names.signed(ev.score_in(event))} {cause(event)}"
            )
        case ev.PointsChanged():
            return names.with_colon(names.leading_name(setup, event.side), cause(event))
        case ev.InitiativeRolled():
            return _("Initiative roll, {a} and {b}").format(a=event.dice.a, b=event.dice.b)
        case ev.MatchEnded() if event.winner:
            return names.wins(setup, event.winner)
        case ev.MatchEnded():
            return _("The match is a draw")
        case ev.TurnBegan():
            return _("Next turn")
        case ev.Removed():
            return _("nothing")
    return _("Next activation")


def consequences(
    step: Step, with_turn: bool = True, numbered: bool = False, now: State | None = None
) -> list[str]:
    """What else the entry did, a sentence each. Under a turn's heading, that turn needs no telling.

    Given the state `now`, it leaves out a total or a score that is no longer true.
    """
    entry, said, now = step.entry, [], now or step.after
    if entry.find(ev.Overridden):
        said.append(_("Allowed anyway."))
    if with_turn and entry.opens_turn:
        said.append(turn_has_begun(step.after))
    if (returned := entry.find(ev.Reinforced)) and returned.is_free:
        said.append(_("Returned for free."))
    if with_turn and not (entry.find(ev.Refilled) and pools(now) != pools(step.after)):
        said += _turn_payments(step)
    if kill := entry.find(ev.KillScored):
        said.append(f"{brief(kill, step.after.setup)}.")
    if isinstance(scored := entry.headline, ev.SCORING) and scored.score and scored.points:
        said.append(_("{change} to the score.").format(change=names.signed(scored.score)))
    if any(map(ev.score_in, entry.events)) and score(now) == score(step.after):
        said.append(_("The score is {score}.").format(score=score(step.after)))
    if shortfall := entry.find(ev.Shortfall):
        said.append(_("Let stand, {points} short.").format(points=names.points(shortfall.points)))
    if (lapse := entry.find(ev.ActivationLapsed)) and lapse.decisive:
        said.append(_("Time has passed, so a new activation was assumed."))
    for bonus in entry.changes:
        if isinstance(bonus, ev.Awarded):
            facts = names.subject(
                step.after.setup, bonus.side, points=names.points(bonus.points), cause=cause(bonus)
            )
            said.append(
                ngettext("{side} earns {points}: {cause}.", "{side} earn {points}: {cause}.", **facts)
            )
    if mend := entry.find(ev.Mended):
        said += _turns_mended(mend, step.after) if with_turn else []
        said += _after_effects(mend, step.after.setup, numbered)
    return said


def turn_has_begun(state: State) -> str:
    return _("Turn {number} has begun.").format(number=state.turn.number)


def turn_is_now(number: int, was: int) -> str:
    return _("That makes it turn {number}, not {was}.").format(number=number, was=was)


def account(step: Step) -> str:
    """The whole entry on one line."""
    return " · ".join([headline(step, numbered=True), *consequences(step, numbered=True)])


def reminder(step: Step, ruleset: Ruleset) -> str:
    """What the tracker can't check, because it can't see the board."""
    event = step.entry.headline
    if isinstance(event, ev.Spent) and step.after.setup.activations and replaces_activation(event.spend):
        return _("This character does not activate in this turn.")
    if isinstance(event, ev.Spent) and ruleset.has_conditions(event.spend):
        combat = step.after.setup.character(event.who).lowest_combat
        value = _("lowest Combat") if combat is None else _("lowest Combat ({value})").format(value=combat)
        return names.describe(event.spend).reminder.format(lowest_combat=value)
    if isinstance(event, ev.Rerolled) and ruleset.checks.one_reroll:
        return _("Beat the opponent's first roll. After a tie both roll again, free.")
    return ""


def cause(event: ev.PointsChanged) -> str:
    """Why a pool changed, without saying whose."""
    match event:
        case ev.Spent():
            return names.term(event.spend)
        case ev.Rerolled():
            return names.term(Cost.REROLL)
        case ev.ReinforcementPaid():
            return names.term(Cost.REINFORCEMENT)
        case ev.Income():
            return _("Income")
        case ev.Refilled():
            return _("Refill") if event.points > 0 else _("Lost at the refill")
        case ev.StartCorrected():
            return _("Starting points")
        case ev.Shortfall():
            return _("Shortfall")
        case ev.Awarded():
            return names.term(event.award)
        case ev.ObjectiveCompleted():
            return names.term(event.objective)
        case ev.KillScored():
            return _("Enemy Hero eliminated") if event.role is Role.HERO else _("Enemy Trooper eliminated")
        case ev.CrateOpened():
            return _("Crate")
        case ev.ButtonPressed():
            return in_sentence(event.label)
        case ev.Adjusted(reason="Flags", score=-1 | 1):
            return names.term(Objective.FLAG)
        case ev.Adjusted() if event.reason:
            return in_sentence(event.reason)
    return _("Correction of the score") if ev.score_in(event) and not event.points else _("Correction")


def change_for(step: Step, side: Side) -> str:
    """The play's own amount, such as "+2", without that of a turn which it began. It may be empty."""
    if isinstance(step.entry.headline, ev.TurnBegan):
        return turn_payment_for(step, side)
    own = (each for each in step.entry.changes if not isinstance(each, (ev.Shortfall, *ev.TURN_PAYMENTS)))
    amounts = [each.points for each in own if each.side is side and (each.points or not ev.score_in(each))]
    return names.signed(sum(amounts)) if amounts else ""


def turn_payment_for(step: Step, side: Side) -> str:
    payments = (each for each in step.entry.changes if isinstance(each, ev.TURN_PAYMENTS))
    paid = [each.points for each in payments if each.side is side]
    return names.signed(sum(paid)) if paid else ""


def score(state: State) -> str:
    """The result so far: the score where one is kept, and otherwise the pools."""
    return f"{state.tally(Side.A)} : {state.tally(Side.B)}"


def pools(state: State) -> str:
    return f"{state.points(Side.A)} : {state.points(Side.B)}"


def initiative(state: State) -> str:
    rolls = state.turn.initiative
    if rolls is None:
        return _("Initiative has not been rolled this turn")
    if rolls.rerolling:
        facts = names.subject(state.setup, rolls.rerolling, total=rolls.total(rolls.rerolling.enemy))
        return ngettext("{side} rolls again, against {total}", "{side} roll again, against {total}", **facts)
    if (winner := rolls.winner) is None:
        return _("Initiative is tied at {total}: both roll again, free").format(total=rolls.total(Side.A))
    facts = names.subject(state.setup, winner, high=rolls.total(winner), low=rolls.total(winner.enemy))
    return ngettext(
        "{side} wins the initiative, {high} against {low}",
        "{side} win the initiative, {high} against {low}",
        **facts,
    )


def _mend(mend: ev.Mended, setup: Setup, numbered: bool) -> str:
    def described(events: ev.Events) -> str:
        event = headline_of(events)
        if isinstance(event, ev.ObjectiveCompleted | ev.CrateOpened | ev.Adjusted) and not ev.score_in(event):
            return f"{brief(event, setup)} {names.signed(event.points)}"
        return brief(event, setup)

    edit, kind = mend.edit, mend.kind
    if mend.kind is ev.Mend.INSERTED and isinstance(headline_of(edit.now), ev.ModeSet):
        return _("Corrected from the start: {now}").format(now=described(edit.now))
    was, now = described(edit.was), described(edit.now)
    if edit.gained(ev.Removed) > 0:
        kind = ev.Mend.REMOVED
    elif was == now and (turns := edit.gained(ev.TurnBegan)):
        kind = ev.Mend.TURN_BEGUN if turns > 0 else ev.Mend.TURN_REMOVED
    return _(_MENDS[kind][numbered]).format(number=mend.index + 1, entry=was, was=was, now=now)


def _turns_mended(mend: ev.Mended, state: State) -> list[str]:
    gained, number = sum(edit.gained(ev.TurnBegan) for edit in mend.edits), state.turn.number
    return [turn_is_now(number, number - gained)] if gained and number > gained else []


def _after_effects(mend: ev.Mended, setup: Setup, numbered: bool) -> list[str]:
    """What became of the other entries, as far as the players would notice."""

    def described(edit: ev.Edit) -> str:
        last = edit.now[-1]
        event, name = (last.was, last.name) if isinstance(last, ev.Removed) else (headline_of(edit.now), "")
        return brief(event, setup, name) + f" ({edit.index + 1})" * numbered

    others = [edit for edit in mend.edits if edit.index != mend.index]
    # That a mend's own doings go when it is taken back needs no saying.
    revived = [] if mend.kind is ev.Mend.TAKEN_BACK else [e for e in others if e.gained(ev.Removed) < 0]
    dropped, allowed = ([e for e in others if e.gained(kind) > 0] for kind in (ev.Removed, ev.Overridden))
    said = []
    for edits, sentence in (
        (dropped, _("Dropped, as it no longer makes sense: {entries}.")),
        (revived, _("Put back, as it makes sense again: {entries}.")),
        (allowed, _("Kept, and marked as allowed: {entries}.")),
        (mend.unpaid, _("Let stand, though not paid in full: {entries}.")),
    ):
        listed = [described(edit) for edit in edits[:_MOST_LISTED]]
        if len(edits) > _MOST_LISTED:
            listed.append(_("{count} more").format(count=len(edits) - _MOST_LISTED))
        if listed:
            said.append(sentence.format(entries="; ".join(listed)))
    return said


def _numbers(event: ev.NumbersSet) -> str:
    parts = []
    if event.points_each_turn is not None:
        parts.append(_("{points} each turn").format(points=names.points(event.points_each_turn)))
    if event.score_to_win is not None:
        target = _("wins at {score}") if event.score_to_win else _("no score to win")
        parts.append(target.format(score=event.score_to_win))
    return ", ".join(parts) or _("the rules' own numbers")


def _turn_payments(step: Step) -> list[str]:
    setup, changes = step.after.setup, step.entry.changes
    refills = {each.side: names.points(each.total) for each in changes if isinstance(each, ev.Refilled)}
    if refills and setup.teams.a.points_each_turn == setup.teams.b.points_each_turn:
        return [_("Both pools are set to {points}.").format(points=next(iter(refills.values())))]
    if refills:
        sentence = _("{side}: the pool is set to {points}.")
        return [
            sentence.format(side=names.leading_name(setup, side), points=refills[side]) for side in refills
        ]
    income = {each.side: names.points(each.points) for each in changes if isinstance(each, ev.Income)}
    if income and income.get(Side.A) == income.get(Side.B):
        return [_("Each side gains {points}.").format(points=income[Side.A])]
    return [
        ngettext(
            "{side} gains {points}.", "{side} gain {points}.", **names.subject(setup, side, points=amount)
        )
        for side, amount in income.items()
    ]


def _spend(event: ev.Spent, after: State) -> str:
    name, words = names.character_name(after.setup, event.who), names.describe(event.spend)
    if event.spend is Spend.MOVE and (movement := after.movement(event.who)) is not None:
        sentence = _("{name}: Movement {before} → {after}")
        return sentence.format(name=name, before=movement - 1, after=movement)
    count = after.activation.count(event.who, event.spend)
    return words.headline.format(name=name, count=count) or names.with_colon(name, words.name)
