"""The language in use. Translate whole sentences, with named placeholders and names in the nominative."""

import gettext
import io
import locale
import os
import re
import sys
from functools import cache
from typing import NamedTuple

from vptracker.bundled import resource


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
