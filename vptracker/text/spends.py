"""Everything that players read or see of each spend. rules/spending.py says when one is allowed."""

from functools import cache
from typing import NamedTuple

from vptracker.rules.ruleset import Ruleset
from vptracker.rules.vocabulary import AnySpend, Role, ScenarioSpend, Spend, Timing
from vptracker.text.icons import Icon
from vptracker.text.stored_names import in_sentence
from vptracker.text.translation import _, language, pgettext

_SCENARIO_MARKS = ((Icon.CIRCLE, "D"), (Icon.TRIANGLE, "U"), (Icon.SQUARE, "Z"))
"""The icon and the key of a scenario's first, second and third spend."""


class Description(NamedTuple):
    name: str
    heading: str
    """Over its column."""
    icon: Icon
    key: str
    effect: str
    """For the rules reference."""
    bonus: str = ""
    """Under the name of a character who has bought it `count` times. Without one, the spend's name."""
    headline: str = ""
    """For the log, of the character with that `name`. Without one, the character and the spend's name."""
    conditions: str = ""
    """What the first edition adds to the effect."""
    reminder: str = ""
    """What the tracker can't check. It may mention the character's `lowest_combat`."""


def describe(spend: AnySpend, ruleset: Ruleset | None = None) -> Description:
    """Only its ruleset tells which icon and key a scenario's spend has."""
    if isinstance(spend, Spend):
        return _printed(language())[spend]
    place = ruleset.spends.index(spend) if ruleset and spend in ruleset.spends else 0
    label, (icon, key) = in_sentence(spend.label), _SCENARIO_MARKS[place]
    heading = pgettext("column", "Raise a\nstat") if spend.label == "Raise a characteristic" else label
    return Description(
        label, heading, Icon.EYE if spend.label == "Overwatch" else icon, key, _scenario_effect(spend)
    )


@cache
def _printed(_language: str) -> dict[Spend, Description]:
    return {
        Spend.MOVE: Description(
            _("Move"),
            pgettext("column", "Move"),
            Icon.MOVE,
            "M",
            effect=_("One more Movement, for this activation only."),
            bonus=_("+{count} Movement"),
            headline=_("{name}: +{count} Movement this activation"),
        ),
        Spend.COUNTER: Description(
            _("Counterattack"),
            pgettext("column", "Counter"),
            Icon.COUNTER,
            "C",
            effect=_("Strike back at an attacker."),
            bonus=_("struck back"),
            headline=_("{name} counterattacks"),
            conditions=_(
                "Do it straight after surviving the attack, from an adjacent circle or with a ranged weapon. "
                "Use the lowest Combat value and no extra equipment. It is not allowed after healing, and "
                "nobody may spend points on it or in answer to it."
            ),
            reminder=_(
                "Only that attacker, adjacent or ranged, at {lowest_combat}. "
                "No extra equipment or points. A survivor moves on."
            ),
        ),
        Spend.HEAL: Description(
            _("Heal"),
            pgettext("column", "Heal"),
            Icon.HEAL,
            "H",
            effect=_("Go up one health row."),
            bonus=_("healed {count}"),
            headline=_("{name} heals one row"),
            conditions=_("Do it after surviving the Stamina roll, and not after a counterattack."),
            reminder=_("After surviving the Stamina roll. No counterattack to this attack."),
        ),
        Spend.SKILL_SECONDARY: Description(
            _("Skill for a secondary objective"),
            pgettext("column", "Secondary\nskill"),
            Icon.SECONDARY,
            "S",
            effect=_("A Hero has the skill for this activation."),
            bonus=_("skill"),
            reminder=_("The skill lasts for this activation."),
        ),
        Spend.SKILL_PRIMARY: Description(
            _("Skill for half of a primary objective"),
            pgettext("column", "Primary\nskill"),
            Icon.PRIMARY,
            "P",
            effect=_("A Hero has the skill for this activation."),
            bonus=_("skill"),
            conditions=_("Points never buy both halves of one objective."),
            reminder=_("The skill lasts for this activation."),
        ),
    }


def _scenario_effect(spend: ScenarioSpend) -> str:
    when = {
        Timing.OWN_ACTIVATION: _("In the character's own activation."),
        Timing.TURN_START: _("After initiative, before any activation."),
        Timing.ANY_TIME: _("At any time."),
    }
    who = {None: "", Role.HERO: _("Only for Heroes."), Role.TROOPER: _("Only for Troopers.")}
    return f"{when[spend.when]} {who[spend.role]}".strip()
