"""Names as they are stored and as they are shown. Those that ship with the program are translated."""

import unicodedata

from vptracker.text.translation import N_, _

# Saves keep these spellings as identifiers, so a match reads in any language.
BUILT_IN_NAMES = (
    N_("First edition"),
    N_("Victory Points"),
    N_("Command Points"),
    N_("Overwatch"),
    N_("Raise a characteristic"),
    N_("Medal"),
    N_(
        "These rules of the Revised edition come from secondary sources, not from its rulebook. "
        "Check them against the book."
    ),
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


def one_line(text: str) -> str:
    """Players' text without line breaks, terminal codes, or halves of a character that no file can hold."""
    if text.isprintable():
        return text.strip()
    unfit = ("Cc", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(letter) in unfit else letter for letter in text).strip()


def shown(name: str) -> str:
    """A stored name as the players should read it."""
    return _(name) if name in BUILT_IN_NAMES else one_line(name)


def stored(typed: str) -> str:
    """The reverse of `shown`."""
    typed = one_line(typed)
    return next((name for name in BUILT_IN_NAMES if _(name) == typed), typed)
