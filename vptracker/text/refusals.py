"""Refusals and their ways on, in words."""

from vptracker.rules import commands as cmd
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.spends import ScenarioSpend
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side
from vptracker.text.names import character_name, describe, leading_name, points, term
from vptracker.text.translation import N_, _

_REASONS = {
    Code.ELIMINATED: (N_("{name} is eliminated"), N_("An eliminated character spends nothing.")),
    Code.STORY_ONLY: (N_("This is not Story mode"), N_("Skills are bought only in Story mode.")),
    Code.HEROES_ONLY: (N_("{name} is not a Hero"), N_("Only Heroes buy skills.")),
    Code.TROOPERS_ONLY: (N_("{name} is not a Trooper"), N_("Only Troopers return as reinforcements.")),
    Code.NOT_ENOUGH_POINTS: (N_("Not enough points"), N_("This takes {points}; the pool holds {total}.")),
    Code.HEALED_CANNOT_COUNTER: (
        N_("{name} healed after this attack"),
        N_("A healed character cannot counterattack."),
    ),
    Code.ALREADY_COUNTERED: (N_("{name} has already struck back"), N_("One attack, one counterattack.")),
    Code.COUNTERATTACK_IS_FINAL: (
        N_("A counterattack is final"),
        N_("No points may be spent to answer it or to heal its wounds."),
    ),
    Code.COUNTERED_CANNOT_HEAL: (
        N_("{name} struck back at this attack"),
        N_("After a counterattack it is too late to heal."),
    ),
    Code.NOT_WOUNDED: (N_("{name} is not wounded"), N_("Press Wound to record one.")),
    Code.REROLL_USED: (N_("{side} has rerolled this turn"), N_("A turn has one paid reroll.")),
    Code.OPPONENT_REROLLED: (N_("{enemy} has rerolled this turn"), N_("A turn has one paid reroll.")),
    Code.DID_NOT_LOSE_INITIATIVE: (
        N_("{side} did not lose the initiative"),
        N_("Only the side that rolled lower may pay to reroll."),
    ),
    Code.PRIMARY_HALF_BOUGHT: (
        N_("Half of a primary objective is already bought"),
        N_("Points cannot buy both halves of one objective."),
    ),
    Code.NO_REINFORCEMENTS: (N_("No reinforcements left"), N_("This difficulty gives each side {amount}.")),
    Code.CAP_REACHED: (N_("{name} would pass the cap"), N_("The cap in one activation is {points}.")),
    Code.ALREADY_ACTIVATED: (N_("{name} has gone this turn"), N_("A character activates once a turn.")),
    Code.USED_UP: (N_("That is used up"), N_("Presses allowed to each side in a match: {amount}.")),
    Code.SCORE_OUT_OF_RANGE: (N_("The score cannot go that far"), N_("It stays between 0 and {amount}.")),
    Code.INITIATIVE_SETTLED: (N_("This turn's initiative is settled"), N_("The next roll opens a new turn.")),
    Code.POOL_FULL: (N_("The pool is full"), N_("A pool holds at most {points}.")),
    Code.LOG_FULL: (
        N_("The log is full"),
        N_("A match holds {amount} entries. Start a new match to play on."),
    ),
    Code.MATCH_ENDED: (N_("The match has ended"), N_("Undo reopens it.")),
    Code.ENTRY_UNPAID: (N_("A later spend could not then be paid"), N_("Nothing was changed.")),
    Code.DAMAGED_MEND: (
        N_("A mend is damaged in the match's file"),
        N_("What the log said before it does not add up. Nothing was changed, and play can go on."),
    ),
    Code.NOT_APPLICABLE: (N_("That does not apply now"), N_("Nothing was changed.")),
}
_UNKNOWN_ATTACKER = (
    N_("Is this the answer to that counterattack, or a new attack?"),
    N_("A counterattack is final; a new attack is a new activation."),
)


def explain(refusal: Refusal, command: cmd.Command | None, state: State) -> tuple[str, str]:
    """What stands in the way, and the rule behind it."""
    setup, side = state.setup, (command and cmd.side_of(command)) or Side.A
    facts = {
        "name": character_name(setup, command.who) if isinstance(command, cmd.CharacterCommand) else "",
        "side": leading_name(setup, side),
        "enemy": leading_name(setup, side.enemy),
        "total": state.points(side),
        "amount": refusal.amount,
        "points": points(refusal.amount),
    }
    reason, rule = _UNKNOWN_ATTACKER if refusal.unsure else _REASONS[refusal.code]
    is_role = refusal.code in (Code.HEROES_ONLY, Code.TROOPERS_ONLY)
    if is_role and isinstance(command, cmd.Buy) and isinstance(command.spend, ScenarioSpend):
        return _(reason).format_map(facts), f"{term(command.spend)}. {describe(command.spend).effect}"
    return _(reason).format_map(facts), _(rule).format_map(facts)


def way_label(way: Way, refusal: Refusal, command: cmd.Command) -> str:
    if way is Way.OVERRIDE:
        return _("Allow anyway")
    if way is Way.FREE:
        return _("Return for free")
    if way is Way.AGAIN:
        return _("Same half again")
    if refusal.code is Code.PRIMARY_HALF_BOUGHT:
        return _("Another objective")
    if refusal.unsure:
        return _("A new attack")
    return _("New turn") if cmd.proceeds_to_new_turn(command, refusal) else _("New activation")
