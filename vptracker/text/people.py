"""Players' names: who is on a side, which spellings are one person, and how names sort."""

import re
import unicodedata
from functools import lru_cache

from vptracker.text.translation import one_line

_ACCENTS = range(0x300, 0x370)
# Unicode does not take these apart into a letter and an accent.
_STRUCK_LETTERS = str.maketrans(
    dict(zip("łøđðħŧı", "loddhti", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th", "ʼ": ""}
)


_AND = re.compile("([&+＆＋])")
_LISTED = re.compile(r"[&+＆＋,;/]|\s(?:and|и|et|und)\s", re.IGNORECASE)

_SHARED_LETTERS = str.maketrans("авекмнорстухі", "abekmhopctyxi")


@lru_cache(maxsize=512)  # A list of matches has the same few names in every row.
def comparison_key(name: str) -> str:
    """What is left of a name without case, accents, spacing, and the difference of two alphabets' twins."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_STRUCK_LETTERS | _SHARED_LETTERS)
    # Other scripts' marks are vowels, not accents.
    kept = (each for each in letters if unicodedata.category(each)[0] in "LMNS" and ord(each) not in _ACCENTS)
    return "".join(kept) or letters.strip()


def person(name: str) -> str:
    """What all spellings of a player's name share. Jan A is not Jana, but the initials A.J. are AJ."""
    words = " ".join(filter(None, map(comparison_key, re.split(r"[\s.,_‐–-]+", name))))
    return re.sub(r"(?<=\b\w) (?=\w\b)", "", words) or name.strip()


def members(players: str) -> list[str]:
    """Everyone on a side: "Anna & Clara" and "Anna+Clara" are two. A comma does not split a name."""
    typed = (" ".join(each.split()) for each in with_joins(one_line(players))[::2])
    return list({person(name): name for name in typed if name}.values())


def with_joins(players: str) -> list[str]:
    """The names as typed, with each & or + between them."""
    return _AND.split(players)


def tidied(players: str) -> str:
    """Without the & that was left for a team-mate who never came."""
    return one_line(players).strip("&+＆＋ ") if members(players) else ""


def is_one_letter_from(one: str, other: str) -> bool:
    """Whether one letter more, less or different would make them the same person."""
    short, long = sorted((person(one), person(other)), key=len)
    start = next((place for place, letter in enumerate(short) if letter != long[place]), len(short))
    return short != long and short[start + (len(short) == len(long)) :] == long[start + 1 :]


def as_team(players: str) -> str | None:
    """Such as "Anna & Clara" for "Anna and Clara". None unless it looks like a list of names."""
    names = [each.strip() for each in _LISTED.split(players) if each.strip()]
    return " & ".join(names) if len(members("&".join(names))) > len(members(players)) else None


def persons(players: str) -> set[str]:
    return set(map(person, members(players)))


@lru_cache(maxsize=512)
def in_alphabet(name: str) -> tuple[str, str]:
    """What to sort by. In each of our languages an accent only breaks a tie, but й is a letter of its own."""
    folded = unicodedata.normalize("NFC", name).casefold()
    letters = (each if each == "й" else unicodedata.normalize("NFKD", each) for each in folded)
    plain = "".join(letters).translate(_STRUCK_LETTERS)
    return "".join(each for each in plain if each.isalnum() or each == " "), folded
