"""Names as they are stored and as they are shown. Those that ship with the program are translated.

Saves keep their English spellings as identifiers, so a match reads in any language.
"""

import unicodedata

from vptracker.text.translation import catalogue, language

CARDBOARD = "Cardboard"
"""It stands for the name of the rules in a result that was added by hand."""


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
    return catalogue(language()).names.get(name) or one_line(name)


def stored_name(typed: str) -> str:
    """The reverse of `shown_name`."""
    typed = one_line(typed)
    return next((name for name, shown in catalogue(language()).names.items() if shown == typed), typed)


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
