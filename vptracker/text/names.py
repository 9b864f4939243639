"""What things are called."""

import unicodedata
from collections.abc import Container
from itertools import chain, count

from vptracker.rules.limits import MAX_NAME
from vptracker.rules.setup import Setup
from vptracker.rules.words import Award, Difficulty, Mode, Objective, Role, Side, Spend, Who
from vptracker.text.translation import N_, _, ngettext

# Saves keep these spellings as identifiers, so a match reads in either language.
BUILT_IN_NAMES = (
    N_("First edition"),
    N_("Union"),
    N_("Reich"),
    N_("John MacNeal"),
    N_("Barry Daniel Brown"),
    N_("Tala Aponi"),
    N_("Commando Alpha"),
    N_("Commando Delta"),
    N_("Eva Krämer"),
    N_("Hermann Von Heïzinger"),
    N_("Karl Zermann"),
    N_("Schocktruppen"),
    N_("Stosstruppen"),
)

_TERMS = {
    Mode.STORY: N_("Story"),
    Mode.DEATHMATCH: N_("Deathmatch"),
    Mode.CAPTURE_THE_FLAG: N_("Capture the Flag"),
    Mode.DOMINATION: N_("Domination"),
    Mode.KING_OF_THE_HILL: N_("King of the Hill"),
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
    Role.HERO: N_("Hero"),
    Role.TROOPER: N_("Trooper"),
    Objective.PRIMARY: N_("Primary objective"),
    Objective.SECONDARY: N_("Secondary objective"),
    Objective.FLAG: N_("Flag"),
    Objective.POSITION: N_("Position"),
    Spend.MOVE: N_("Move"),
    Spend.COUNTER: N_("Counterattack"),
    Spend.HEAL: N_("Heal"),
    Spend.SKILL_SECONDARY: N_("Skill for a secondary objective"),
    Spend.SKILL_PRIMARY: N_("Skill for half of a primary objective"),
    Award.ALL_HEROES: N_("Last enemy Hero eliminated"),
    Award.TROOPER_PAIR: N_("Two enemy Troopers eliminated"),
}
_SHARED_LETTERS = str.maketrans("авекмнорстухі", "abekmhopctyxi")


def term(word: Mode | Difficulty | Role | Objective | Spend | Award) -> str:
    return _(_TERMS[word])


def one_line(text: str) -> str:
    """Players' text without line breaks, terminal codes, or halves of a character that no file can hold."""
    if text.isprintable():
        return text.strip()
    unfit = ("Cc", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(letter) in unfit else letter for letter in text).strip()


def short(text: str, letters: int = 28) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def shown(name: str) -> str:
    """A stored name as the players should read it."""
    return _(name) if name in BUILT_IN_NAMES else one_line(name)


def stored(typed: str) -> str:
    """The reverse of `shown`."""
    typed = one_line(typed)
    return next((name for name in BUILT_IN_NAMES if _(name) == typed), typed)


def free_title(wanted: str, taken: Container[str]) -> str:
    """That name, numbered if it is taken."""
    numbered = (f"{shown(wanted)[: MAX_NAME - 5]} {number}" for number in count(2))
    return next(title for title in chain([wanted], numbered) if title not in taken)


def side_name(setup: Setup, side: Side) -> str:
    return shown(setup.teams[side].name)


def side_and_player(setup: Setup, side: Side) -> str:
    player = one_line(setup.teams[side].player)
    return f"{side_name(setup, side)} ({player})" if player else side_name(setup, side)


def leading_name(setup: Setup, side: Side) -> str:
    """The player's name if there is one, and otherwise the side's."""
    return one_line(setup.teams[side].player) or side_name(setup, side)


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only in case, accents, spacing, or letters that two alphabets share."""

    def skeleton(name: str) -> str:
        letters = unicodedata.normalize("NFKD", shown(name)).casefold().translate(_SHARED_LETTERS)
        return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LNS")

    return skeleton(one) == skeleton(other)


def versus(setup: Setup) -> str:
    return _("{a} v {b}").format(a=side_and_player(setup, Side.A), b=side_and_player(setup, Side.B))


def character_name(setup: Setup, who: Who) -> str:
    if not setup.has(who):  # The log may mention one whose joining has since been removed.
        return _("Character {number}").format(number=who.number)
    return shown(setup.character(who).name)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"


def minutes(seconds: int) -> str:
    return _("{minutes} min").format(minutes=seconds // 60)


def turn_name(number: int, limit: int | None = None) -> str:
    if limit is None or number > limit:
        return _("Turn {number}").format(number=number)
    return _("Turn {number} of {limit}").format(number=number, limit=limit)
