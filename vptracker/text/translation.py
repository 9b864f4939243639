"""The language in use. Translate whole sentences, with named placeholders and names in the nominative."""

import gettext
import io
import locale
import os
from functools import cache

from vptracker.bundled import resource

LANGUAGES = {"en": "English", "ru": "Русский"}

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
        preferred = [locale.setlocale(locale.LC_CTYPE)]  # Windows answers "Russian_Russia.1251".
    return next((code for name in preferred if (code := name[:2].lower()) in LANGUAGES), "en")


def _(message: str) -> str:
    return _catalogue(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(_language).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message in a table for extraction; `_` translates it where it is shown."""
    return message


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib  # English needs no catalogue, and starts sooner without this.

    source = polib.pofile(str(resource(f"{code}.po")), encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(source.to_binary()))
