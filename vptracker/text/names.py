"""The names of things in the players' language: sides, characters, terms and spends."""

from collections.abc import Container
from functools import cache
from itertools import chain, count
from typing import Any, NamedTuple

from vptracker.rules.limits import MAX_NAME
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spends import COST_OF, AnySpend, Cost, ScenarioSpend, Spend, Timing
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Award, Difficulty, Mode, Objective, Role, Side, Who
from vptracker.text import people
from vptracker.text.looks import Icon
from vptracker.text.translation import (
    N_,
    _,
    in_sentence,
    isolated,
    language,
    ngettext,
    one_line,
    pgettext,
    shown_name,
    without_isolates,
)

DATE_FORMAT = "%Y-%m-%d %H:%M"


_SCENARIO_MARKS = ((Icon.CIRCLE, "D"), (Icon.TRIANGLE, "U"), (Icon.SQUARE, "Z"))
"""The icon and the key of a scenario's first, second and third spend."""

_TERMS = {
    Mode.STORY: N_("Story"),
    Mode.DEATHMATCH: N_("Deathmatch"),
    Mode.CAPTURE_THE_FLAG: N_("Capture the Flag"),
    Mode.DOMINATION: N_("Domination"),
    Mode.KING_OF_THE_HILL: N_("King of the Hill"),
    Mode.OBJECTIVE: N_("Objective"),
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
    Role.HERO: N_("Hero"),
    Role.TROOPER: N_("Trooper"),
    Objective.PRIMARY: N_("Primary objective"),
    Objective.SECONDARY: N_("Secondary objective"),
    Objective.FLAG: N_("Flag"),
    Objective.POSITION: N_("Position"),
    Cost.REROLL: N_("Reroll initiative"),
    Cost.REINFORCEMENT: N_("Reinforcement"),
    Award.ALL_HEROES: N_("Last enemy Hero eliminated"),
    Award.TROOPER_PAIR: N_("Two enemy Troopers eliminated"),
}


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
    icon = Icon.EYE if spend.label == "Overwatch" else icon
    return Description(label, heading, icon, key, _scenario_effect(spend))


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


def term(word: Mode | Difficulty | Role | Objective | AnySpend | Cost | Award) -> str:
    if isinstance(word, Cost):
        word = next((spend for spend, cost in COST_OF.items() if cost is word), word)
    return describe(word).name if isinstance(word, AnySpend) else _(_TERMS[word])


def rules_name(name: str) -> str:
    """The Revised rules are stored under the name of their points."""
    return _("Revised") if name == "Command Points" else in_sentence(name)


def how_played(ruleset: Ruleset, setup: Setup) -> list[str]:
    """The edition or scenario, the mode, and the difficulty if it does anything."""
    return [rules_name(ruleset.name), term(setup.mode), *[term(setup.difficulty)] * ruleset.uses_difficulty]


def short(text: str, letters: int = 28) -> str:
    return text if len(text) <= letters else isolated(f"{without_isolates(text)[: letters - 1]}…")


def free_title(wanted: str, taken: Container[str]) -> str:
    """That name, numbered if it is taken."""
    numbered = (f"{shown_name(wanted)[: MAX_NAME - 5]} {number}" for number in count(2))
    return next(title for title in chain([wanted], numbered) if title not in taken)


def side_name(setup: Setup, side: Side) -> str:
    return in_sentence(setup.teams[side].name)


def side_and_player(setup: Setup, side: Side) -> str:
    player = isolated(one_line(setup.teams[side].player))
    return f"{side_name(setup, side)} ({player})" if player else side_name(setup, side)


def leading_name(setup: Setup, side: Side) -> str:
    """The player's name if there is one, and otherwise the side's."""
    return isolated(one_line(setup.teams[side].player)) or side_name(setup, side)


def look_alike(one: str, other: str) -> bool:
    return people.comparison_key(shown_name(one)) == people.comparison_key(shown_name(other))


def wins(setup: Setup, side: Side) -> str:
    return ngettext("{side} wins the match", "{side} win the match", **subject(setup, side))


def subject(setup: Setup, side: Side, **more: object) -> dict[str, Any]:
    """The fields for a sentence about that `{side}`. Its verb is plural for a team of players."""
    is_team = len(people.members(setup.teams[side].player)) > 1
    return {"side": leading_name(setup, side), "count": 2 if is_team else 1, **more}


def versus(setup: Setup) -> str:
    return _("{a} v {b}").format(a=side_and_player(setup, Side.A), b=side_and_player(setup, Side.B))


def character_name(setup: Setup, who: Who) -> str:
    if not setup.has(who):  # The log may mention one whose joining has since been removed.
        return _("Character {number}").format(number=who.number)
    return in_sentence(setup.character(who).name)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def total_of(ruleset: Ruleset, state: State, side: Side) -> str:
    """A side's pool, under the scenario's name for its points if it has one. The number comes last."""
    count = state.points(side)
    pool = f"{in_sentence(ruleset.points_name)} {count}" if ruleset.renames_points else points(count)
    return with_colon(leading_name(state.setup, side), pool)


def with_colon(name: str, what: object) -> str:
    """French puts a space before it."""
    return _("{name}: {what}").format(name=name, what=what)


def dotted(*facts: str) -> str:
    """On one line, without any that is empty."""
    return " · ".join(filter(None, facts))


def signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"


def minutes(seconds: int) -> str:
    return _("{minutes} min").format(minutes=seconds // 60)


def turn_name(number: int, limit: int | None = None) -> str:
    if limit is None or number > limit:
        return _("Turn {number}").format(number=number)
    return _("Turn {number} of {limit}").format(number=number, limit=limit)
