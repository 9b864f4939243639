"""The words that players read, in their language: our sentences, and the names that stand in them.

Translate whole sentences, with named placeholders and names in the nominative.
Saves keep built-in names in English, as identifiers, so a match reads in any language.
"""

import gettext
import io
import locale
import os
import re
import sys
import unicodedata
from functools import cache
from typing import NamedTuple

from vptracker.bundled import resource

CARDBOARD = "Cardboard"
"""It stands for the name of the rules in a result that was added by hand."""


# The kinds of letter and mark that change the direction of what stands around them.
_TURNING = frozenset({"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", "PDF", "RLI", "LRI", "FSI", "PDI"})


def _discover() -> dict[str, str]:
    """English, and each catalogue in resources/ under the name that its header gives."""
    found = {"en": "English"}
    for path in sorted(resource(".").glob("[!.]*.po")):
        with path.open("rb") as file:
            name = re.search(rb'"X-Language-Name: (.+?)\\n"', file.read(1024))
        found[path.stem] = name[1].decode(errors="replace") if name else path.stem
    return found


LANGUAGES = _discover()

_language = "en"


def use_language(code: str) -> None:
    global _language
    _language = code


def language() -> str:
    return _language


def system_language(preferred: list[str] | None = None) -> str:
    """The first language we have among those the environment names, or else among `preferred`."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    if named := next(filter(None, variables), None):
        preferred = named.split(":")
    elif preferred is None:
        preferred = [_systems_own_language()]
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in preferred)
    return next((code for code in codes if code in LANGUAGES), "en")


def _systems_own_language() -> str:
    if sys.platform == "win32":  # Its locales have names such as "German_Germany.1252".
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return locale.setlocale(locale.LC_CTYPE)


def _(message: str) -> str:
    return catalogue(_language).messages.gettext(message)


def ngettext(singular: str, plural: str, count: int, **fields: object) -> str:
    """With `count` and the other fields filled in."""
    return catalogue(_language).messages.ngettext(singular, plural, count).format(count=count, **fields)


def pgettext(context: str, message: str) -> str:
    return catalogue(_language).messages.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message in a table for extraction; `_` translates it where it is shown."""
    return message


class Catalogue(NamedTuple):
    messages: gettext.NullTranslations
    names: dict[str, str]
    """Each name that ships with the program, and how this language writes it."""


@cache
def catalogue(code: str) -> Catalogue:
    if code == "en" or code not in LANGUAGES:
        return Catalogue(gettext.NullTranslations(), {})
    import polib

    source = polib.pofile(str(resource(f"{code}.po")), encoding="utf-8")
    names = {each.msgid: each.msgstr for each in source if each.msgctxt == "stored name"}
    return Catalogue(gettext.GNUTranslations(io.BytesIO(source.to_binary())), names)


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
