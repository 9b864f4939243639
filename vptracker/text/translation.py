"""The language in use. Translate whole sentences, with named placeholders and names in the nominative."""

import gettext
import io
import locale
import os
import re
import struct
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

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
    if code == "en" or code not in LANGUAGES:
        return gettext.NullTranslations()
    # Parsing the source would slow every start, so a compiled copy is kept. It goes in the user's cache,
    # because a file added to the package would break the signature of a Mac app.
    import platformdirs

    source = resource(f"{code}.po")
    cache_folder = platformdirs.user_cache_path("vptracker", appauthor=False)
    copy = cache_folder / f"{code}.{zlib.crc32(source.read_bytes()):08x}.mo"
    with suppress(OSError, ValueError, LookupError, struct.error):  # It is absent, or damaged.
        return gettext.GNUTranslations(io.BytesIO(copy.read_bytes()))
    import polib

    compiled = polib.pofile(str(source), encoding="utf-8").to_binary()
    _keep(copy, compiled)
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _keep(copy: Path, compiled: bytes) -> None:
    """Write it whole or not at all, in place of the language's older copies. The folder may be read-only."""
    draft = copy.with_suffix(f".{os.getpid()}.tmp")
    with suppress(OSError):
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(compiled)
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
        for older in copy.parent.glob(f"{copy.name.partition('.')[0]}.*.mo"):
            if older != copy:
                older.unlink()
