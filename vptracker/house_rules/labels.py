"""What the house-rules form calls each rule, and how it groups them."""

from vptracker.rules.vocabulary import Award, Cost, Difficulty, Objective, Role, Side, Timing
from vptracker.text import names
from vptracker.text.translation import _

Group = dict[str, str]
"""Each rule's dotted key, and its label."""


def columns() -> list[dict[str, Group]]:
    """Two columns of titled groups."""
    pool = {
        "starting_points": _("Starting points"),
        "turn.income": _("Income each turn"),
        "turn.refill_to": _("Refill each turn to"),
    }
    victory = {
        "victory.points": _("Points that win"),
        "victory.points_decide": _("The side with more points is proposed as the winner"),
        "victory.on_time": _("The side that wins by holding out until the last turn"),
    }
    caps = {
        "caps.hero": _("A Hero's cap"),
        "caps.trooper": _("A Trooper's cap"),
        "caps.count_reactions": _("Heals and counterattacks count toward the cap"),
        "activation_minutes": _("Minutes of silence that end an activation (0 for never)"),
    }
    checks = {
        "checks.caps": _("The caps"),
        "checks.reactions": _("The conditions on heals and counterattacks"),
        "checks.one_reroll": _("One paid reroll in a turn"),
        "checks.reinforcement_limit": _("The limit on reinforcements"),
        "checks.troopers_only": _("Only Troopers return"),
    }
    awards = {
        "awards.all_heroes": names.term(Award.ALL_HEROES),
        "awards.trooper_pair": names.term(Award.TROOPER_PAIR),
    }
    levels = {
        f"difficulty.{level}.{key}": label.format(level=names.term(level))
        for level in Difficulty
        for key, label in (
            ("reinforcements", _("{level}: reinforcements")),
            ("trooper_pairs", _("{level}: Trooper bonuses")),
        )
    }
    tokens = {
        "tokens.highest": _("Highest token"),
        "tokens.lowest_in_combination": _("Lowest in a combination"),
    }
    prices = {f"costs.{cost.value}": names.term(cost) for cost in Cost}
    worths = {f"worths.{objective}": names.term(objective) for objective in Objective}
    return [
        {
            _("The pool"): pool,
            _("Prices (untick what is not offered)"): prices,
            _("Winning"): victory,
            _("Activations"): caps,
            _("Tokens"): tokens,
        },
        {
            _("What objectives are worth"): worths,
            _("Bonuses (0 turns one off)"): awards,
            _("What is enforced"): checks,
            _("Difficulty"): levels,
        },
    ]


def usual_and_rare() -> tuple[dict[str, Group], list[dict[str, Group]]]:
    """The group that the form opens on, and the columns that it folds away."""
    rare, title = columns(), _("The pool")
    return {title: rare[0].pop(title)}, rare


def word_for_least(key: str) -> str:
    """What a field says at its lowest value, where that is no number."""
    if key.startswith("worths."):
        return _("ask")
    return _("none") if key in ("turn.refill_to", "victory.points") else ""


def role_options() -> list[tuple[Role | None, str]]:
    return [(None, _("Anyone")), *((role, names.term(role)) for role in Role)]


def side_options() -> list[tuple[Side | None, str]]:
    return [(None, _("Both")), (Side.A, _("First")), (Side.B, _("Second"))]


def timing_options() -> list[tuple[Timing, str]]:
    return [
        (Timing.OWN_ACTIVATION, _("In its activation")),
        (Timing.TURN_START, _("Before activations")),
        (Timing.ANY_TIME, _("At any time")),
    ]
