import re
from pathlib import Path

import polib
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

import vptracker
from vptracker.bundled import resource
from vptracker.storage.builtin import base_lineups, printed_rules
from vptracker.text import names
from vptracker.text.translation import system_language, use_language

PACKAGE = Path(vptracker.__file__).parent
CATALOGUE = polib.pofile(str(resource("ru.po")), encoding="utf-8")


def placeholders(text):
    return sorted(re.findall(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]", text))


def test_the_catalogue_has_exactly_the_sources_messages():
    extracted = extract_from_dir(PACKAGE, keywords=DEFAULT_KEYWORDS)
    wanted = {
        (context, message[0] if isinstance(message, tuple) else message)
        for _, _, message, _, context in extracted
    }
    assert {(entry.msgctxt, entry.msgid) for entry in CATALOGUE.translated_entries()} == wanted


def test_every_translation_has_its_placeholders_and_plurals():
    for entry in CATALOGUE:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(forms) == (3 if entry.msgid_plural else 1), entry.msgid
        assert all(placeholders(form) == placeholders(entry.msgid) for form in forms), entry.msgid


def test_no_message_hides_from_the_extractor_in_an_f_string():
    hidden = re.compile(r"""\bf["'].*\{(_|ngettext|pgettext)\(|\b_\(f["']""")
    assert [
        path.name for path in PACKAGE.rglob("*.py") if hidden.search(path.read_text(encoding="utf-8"))
    ] == []


def test_plurals():
    use_language("ru")
    assert [names.points(count) for count in (1, 2, 5, 11, 21)] == [
        "1 очко",
        "2 очка",
        "5 очков",
        "11 очков",
        "21 очко",
    ]


def test_every_built_in_name_is_translated_and_maps_back():
    lineups = (base_lineups().a, base_lineups().b)
    built_in = [printed_rules().name, *(each.name for lineup in lineups for each in (lineup, *lineup.roster))]
    use_language("ru")
    assert all(names.stored(names.shown(name)) == name != names.shown(name) for name in built_in)
    assert names.shown("Cancel") == "Cancel"


@pytest.mark.parametrize(
    ("variables", "desktop", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, [], "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB.UTF-8"}, [], "en"),
        ({"LANGUAGE": "uk:ru:en", "LANG": "uk_UA.UTF-8"}, [], "ru"),
        ({"LANG": "de_DE.UTF-8"}, [], "en"),
        ({}, ["ru-RU", "en"], "ru"),
    ],
)
def test_the_systems_language(monkeypatch, variables, desktop, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language(desktop) == language
