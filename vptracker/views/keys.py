"""The keys of play. The window's own keys belong to its actions."""

from vptracker.match.match import Match
from vptracker.rules.refusals import Way
from vptracker.rules.spending import spends_in_play
from vptracker.rules.spends import Cost
from vptracker.text import names
from vptracker.text.translation import _

SIDE_KEYS = ("A", "L")
WOUND_KEY, ELIMINATE_KEY, CHARACTER_KEY = "W", "X", "E"
REROLL_KEY, OBJECTIVE_KEY, CRATE_KEY, ADJUST_KEY, SCENARIO_KEY = "R", "O", "K", "J", "B"
YES_KEY, OTHER_KEY, ANYWAY_KEY = "Y", "G", "F"
WAY_KEYS = {Way.PROCEED: YES_KEY, Way.AGAIN: OTHER_KEY, Way.FREE: OTHER_KEY, Way.OVERRIDE: ANYWAY_KEY}
SCORE_KEY, POINTS_KEY = "Q", "0"
TICK_KEY = "N"  # Ticks take the place of "Next activation", and so its key.
CHANGE_KEY, REMOVE_KEY, STAY_KEY = "V", "Del", ANYWAY_KEY
SAME_KEYS = {"=": "+", "Backspace": REMOVE_KEY}


def side_keys(match: Match) -> dict[str, str]:
    """For the sheet of keys: those that act on the side, or the character, that has the focus."""
    left, right = SIDE_KEYS
    spends = (names.describe(spend, match.ruleset) for spend in spends_in_play(match.ruleset, match.setup))
    has_medals = any(map(match.ruleset.is_medal, match.ruleset.buttons))
    return {
        left: _("The left or near side"),
        right: _("The right or far side"),
        "1 – 8": _("A character of that side"),
        **{spend.key: spend.name for spend in spends},
        **({TICK_KEY: _("Tick: the character activates")} if match.setup.activations else {}),
        WOUND_KEY: _("Wound"),
        ELIMINATE_KEY: _("Eliminate or reinforce"),
        CHARACTER_KEY: _("Edit the character, or take a wound off"),
        **({REROLL_KEY: names.term(Cost.REROLL)} if match.ruleset.offers(Cost.REROLL) else {}),
        OBJECTIVE_KEY: _("Objective, then a digit"),
        CRATE_KEY: _("Crate, then a digit"),
        **({POINTS_KEY: _("A medal, then a digit")} if has_medals else {}),
        ADJUST_KEY: _("Adjust…"),
        SCENARIO_KEY: _("Go to the scenario's buttons"),
        "+  −": _("Correct the total by one"),
        **({SCORE_KEY: _("Go to the score, then + or −")} if match.state.keeps_score else {}),
    }


def message_keys() -> dict[str, str]:
    """For the sheet of keys: those that answer a message."""
    return {
        YES_KEY: _("Say yes, or take the first answer"),
        OTHER_KEY: _("Take the other answer, such as “Again”"),
        ANYWAY_KEY: _("Allow anyway, or stay in this turn"),
        CHANGE_KEY: _("Change the side's last entry"),
        REMOVE_KEY: _("Remove the entry that is selected or being changed"),
        "Esc": _("Put the chip back; dismiss; close"),
    }
