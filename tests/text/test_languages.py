import re
import shutil
from pathlib import Path

import polib
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

import vptracker
from tests import processes
from tests.game import Game
from vptracker.bundled import resource
from vptracker.house_rules.rules_file import command_points
from vptracker.rules.ruleset import Score
from vptracker.storage.characters import KnownCharacters, factions
from vptracker.storage.defaults import printed_rules
from vptracker.text import names
from vptracker.text.reference import reference
from vptracker.text.translation import (
    CARDBOARD,
    LANGUAGES,
    shown_name,
    stored_name,
    system_language,
    use_language,
)

PACKAGE = Path(vptracker.__file__).parent
each_language = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def catalogue(language):
    return polib.pofile(str(resource(f"{language}.po")), encoding="utf-8")


def placeholders(text):
    return sorted(re.findall(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]", text))


def names_that_ship():
    revised, known = command_points(), KnownCharacters()
    return {
        *(name for rules in (printed_rules(), revised) for name in (rules.name, rules.points_name)),
        *(each.label for each in (*revised.spends, *revised.buttons)),
        *(each.score.name for each in revised.modes if each.score),
        *factions(),
        *(each.name for faction in factions() for each in known.open_to(faction)),
        Score().name,
        CARDBOARD,
        revised.note,
        # Matches from before format 4 have this note.
        "These rules of the Revised edition come from secondary sources, not from its rulebook. "
        "Check them against the book.",
    }


@each_language
def test_the_catalogue_has_exactly_the_sources_messages(language):
    extracted = extract_from_dir(PACKAGE, keywords=DEFAULT_KEYWORDS)
    wanted = {
        (context, message[0] if isinstance(message, tuple) else message)
        for _, _, message, _, context in extracted
    }
    wanted |= {("stored name", name) for name in names_that_ship()}
    assert {(entry.msgctxt, entry.msgid) for entry in catalogue(language).translated_entries()} == wanted


@each_language
def test_every_translation_has_its_placeholders_and_plurals(language):
    entries = catalogue(language)
    plurals = int(re.match(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    for entry in entries:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(forms) == (plurals if entry.msgid_plural else 1), entry.msgid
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
    for language, words in (
        ("fr", ["0 point", "1 point", "2 points"]),
        ("de", ["0 Punkte", "1 Punkt", "2 Punkte"]),
    ):
        use_language(language)
        assert list(map(names.points, range(3))) == words


@each_language
def test_every_built_in_name_maps_back(language):
    use_language(language)
    assert all(stored_name(shown_name(name)) == name for name in names_that_ship())
    assert shown_name("First edition") != "First edition"
    assert shown_name("Cancel") == "Cancel"


@pytest.mark.parametrize(
    ("variables", "desktop", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, [], "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB.UTF-8"}, [], "en"),
        ({"LANGUAGE": "uk:ru:en", "LANG": "uk_UA.UTF-8"}, [], "ru"),
        ({"LANG": "de_AT.UTF-8"}, [], "de"),
        ({"LANG": "fr_BE@euro"}, [], "fr"),
        ({"LANG": "frr_DE.UTF-8"}, [], "en"),
        ({}, ["ru-RU", "en"], "ru"),
    ],
)
def test_the_systems_language(monkeypatch, variables, desktop, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language(desktop) == language


def test_a_catalogue_is_discovered(tmp_path):
    for folder in (PACKAGE, resource(".")):
        shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
    dutch = resource("de.po").read_text("utf-8").replace("Deutsch", "Nederlands").replace("Aufruf", "Gebruik")
    (tmp_path / "resources" / "nl.po").write_text(dutch, "utf-8")
    result = processes.vptracker("--lang", "nl", "--help", PYTHONPATH=tmp_path, PYTHONSAFEPATH=1)
    assert result.stdout.startswith(b"Gebruik: ")
    assert LANGUAGES == {"en": "English", "de": "Deutsch", "fr": "Français", "ru": "Русский"}


def test_the_russian_reference_explains_its_terms():
    use_language("ru")
    page = repr(reference(Game().match, {})).replace("\\xa0", " ")
    assert [
        words for words in ("Очки Победы", "«ОП»", "Цикл — это", "ряд здоровья") if words not in page
    ] == []
