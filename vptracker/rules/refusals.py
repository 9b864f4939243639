"""Why a command is refused, and the ways on from there."""

from enum import StrEnum

from vptracker.rules.vocabulary import Value


class Code(StrEnum):
    ELIMINATED = "eliminated"
    STORY_ONLY = "story_only"
    HEROES_ONLY = "heroes_only"
    TROOPERS_ONLY = "troopers_only"
    NOT_ENOUGH_POINTS = "not_enough_points"
    HEALED_CANNOT_COUNTER = "healed_cannot_counter"
    ALREADY_COUNTERED = "already_countered"
    COUNTERATTACK_IS_FINAL = "counterattack_is_final"
    COUNTERED_CANNOT_HEAL = "countered_cannot_heal"
    NOT_WOUNDED = "not_wounded"
    REROLL_USED = "reroll_used"
    OPPONENT_REROLLED = "opponent_rerolled"
    DID_NOT_LOSE_INITIATIVE = "did_not_lose_initiative"
    PRIMARY_HALF_BOUGHT = "primary_half_bought"
    NO_REINFORCEMENTS = "no_reinforcements"
    CAP_REACHED = "cap_reached"
    USED_UP = "used_up"
    ALREADY_ACTIVATED = "already_activated"
    # The rest guard the tracker's own records, not a rule of the game.
    INITIATIVE_SETTLED = "initiative_settled"
    POOL_FULL = "pool_full"
    SCORE_OUT_OF_RANGE = "score_out_of_range"
    LOG_FULL = "log_full"
    MATCH_ENDED = "match_ended"
    NOT_APPLICABLE = "not_applicable"
    ENTRY_UNPAID = "entry_unpaid"
    DAMAGED_MEND = "damaged_mend"


NEVER_WAIVED = frozenset(
    {
        Code.ELIMINATED,
        Code.NOT_ENOUGH_POINTS,
        Code.INITIATIVE_SETTLED,
        Code.POOL_FULL,
        Code.SCORE_OUT_OF_RANGE,
        Code.LOG_FULL,
        Code.MATCH_ENDED,
        Code.NOT_APPLICABLE,
        Code.ENTRY_UNPAID,
        Code.DAMAGED_MEND,
    }
)


class Way(StrEnum):
    PROCEED = "proceed"
    AGAIN = "again"
    FREE = "free"
    OVERRIDE = "override"


class Refusal(Value, frozen=True):
    code: Code
    amount: int = 0
    """The number the check rests on: a price, a cap, an allowance, an entry's number."""
    unsure: bool = False
    """The refusal rests on a guess, so it is put to the players as a question."""
    ways: tuple[Way, ...] = ()
