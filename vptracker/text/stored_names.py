"""Names as they are stored and as they are shown. Those that ship with the program are translated."""

import unicodedata

from vptracker.text.translation import N_, _

CARDBOARD = N_("Cardboard")
"""It stands for the name of the rules in a result that was added by hand."""

# Saves keep these spellings as identifiers, so a match reads in any language.
BUILT_IN_NAMES = (
    N_("First edition"),
    CARDBOARD,
    N_("Victory Points"),
    N_("Command Points"),
    N_("Overwatch"),
    N_("Raise a characteristic"),
    N_("Medal"),
    N_("Score"),
    N_("Flags"),
    N_("Objectives"),
    N_(
        "These rules come from secondary sources, not from the Revised rulebook. "
        "Each mode's numbers rest on one source. Check them against the book."
    ),
    N_(  # Matches from before format 4 have this note.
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
    N_("Matriarchy"),
    N_("Shogunate"),
    N_("Sergio Ramirez"),
    N_("Caitlin Lamsbury"),
    N_("James Edison"),
    N_("Yula Korlïtz"),
    N_("Hoss Harbinger"),
    N_("Frankenstahl"),
    N_("Zor'ka"),
    N_("Irishka"),
    N_("Irina"),
    N_("Oksana"),
    N_("Natalya"),
    N_("Voïvodes 1"),
    N_("Voïvodes 2"),
    N_("Iroh Minamoto"),
    N_("Mizu Kage"),
    N_("Itami"),
    N_("Trooper 1"),
    N_("Trooper 2"),
    N_("Wolf"),
    N_("Gorgeï Volkov"),
    N_("Asteros"),
)


# The kinds of letter and mark that change the direction of what stands around them.
_TURNING = frozenset({"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", "PDF", "RLI", "LRI", "FSI", "PDI"})


def one_line(text: str) -> str:
    """Players' text without line breaks, terminal codes, or halves of a character that no file can hold."""
    if text.isprintable():
        return text.strip()
    unfit = ("Cc", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(letter) in unfit else letter for letter in text).strip()


def shown_name(name: str) -> str:
    """A stored name as the players should read it."""
    return _(name) if name in BUILT_IN_NAMES else one_line(name)


def stored_name(typed: str) -> str:
    """The reverse of `shown_name`."""
    typed = one_line(typed)
    return next((name for name in BUILT_IN_NAMES if _(name) == typed), typed)


def isolated(text: str) -> str:
    """For players' text in a sentence. A Hebrew or Arabic name would turn the numbers beside it around."""
    if text.isascii() or _TURNING.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\N{FIRST STRONG ISOLATE}{without_isolates(text)}\N{POP DIRECTIONAL ISOLATE}"


def without_isolates(text: str) -> str:
    """For a cell of data, which stands alone."""
    return text.translate(dict.fromkeys(range(0x2066, 0x206A)))


def in_sentence(name: str) -> str:
    """A stored name, ready to stand among other words."""
    return isolated(shown_name(name))
