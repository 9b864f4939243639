"""A scenario in one file, and the characters that it may name."""

import pytest

from vptracker import house_rules
from vptracker.house_rules.tables import encode_rules, in_full
from vptracker.rules.setup import Character
from vptracker.rules.vocabulary import Mode, Role
from vptracker.storage.characters import KnownCharacters, Member, base_lineups, factions, is_respelling
from vptracker.storage.defaults import ready_setup
from vptracker.storage.files import Damaged
from vptracker.text.translation import catalogue

SCENARIO = """[setup]
mode = "Domination"
turn_limit = 8
a.name = "Raiders"
a.roster = ["zorka", { name = "Irina" }, "Eva Kramer", { name = "Sentry", role = "Trooper" }]
b = { name = "shogunate" }
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "raid.toml").write_text(text, "utf-8")
        return house_rules.load(tmp_path / "raid.toml")

    return load


def test_it_carries_its_mode_limit_and_teams_and_is_written_back_whole(load):
    rules = load(SCENARIO)
    setup = ready_setup(rules)
    assert (setup.mode, setup.turn_limit, ready_setup(rules, Mode.STORY).mode) == ("domination", 8, "story")
    assert setup.teams.a.roster == (
        Character("Zor'ka", Role.HERO),
        Character("Irina", Role.HERO),
        base_lineups().b.roster[0],
        Character("Sentry", Role.TROOPER),
    )
    assert [each.name for each in setup.teams.b.roster][2:] == ["Itami", "Trooper 1", "Trooper 2"]
    assert load(in_full(rules)) == load(encode_rules(rules).decode()) == rules


def test_a_name_alone_takes_the_figures_that_players_entered(load):
    irina = Character("Irina", Role.HERO, (7, 6), 3)
    assert (
        ready_setup(load(SCENARIO), characters=KnownCharacters([Member(irina, "Matriarchy")])).teams.a.roster[
            1
        ]
        == irina
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            'setup.a.roster = ["Yulla"]',
            "setup.a.roster[1]: no character is called “Yulla”; did you mean Yula Korlïtz?",
        ),
        ('setup.a.roster = "Irina"', "setup.a.roster must be a list in square brackets"),
        ("setup.a.roster = [3]", "setup.a.roster[1] must be text"),
        ('setup.a.roster = [{ name = "X", movement = [3] }]', "setup.a.roster[1].role is missing"),
        ('setup.a.name = "Reich"', "names that can be told apart"),
        ('setup.a.name = "Matriarcy"', "did you mean Matriarchy?"),
        ("setup.turn_limt = 3", "did you mean setup.turn_limit?"),
        ('[[buttons]]\nlabel = "x"\nscore = 1', "buttons[1].score needs [score] too"),
        ('[[buttons]]\nlabel = "x"\npoints = 1\ntimes = 0', "buttons[1].times must be a whole number from 1"),
        ('[[modes]]\nmode = "story"\nrefill_to = 3', "modes[1].refill_to needs turn.refill_to too"),
        ('[[modes]]\nmode = "story"\n' * 2, "modes[2].mode is the same as an earlier one"),
    ],
)
def test_a_fault_is_named(load, text, words):
    with pytest.raises(Damaged) as raised:
        load(text)
    assert words in raised.value.reason


@pytest.mark.parametrize("faction", factions())
def test_each_faction_has_a_usual_five_and_only_the_base_game_has_stats(faction):
    assert [each.role for each in KnownCharacters().usual_five(faction).roster] == ["hero"] * 3 + [
        "trooper"
    ] * 2
    everyone, base = KnownCharacters().open_to(faction), base_lineups().a.roster + base_lineups().b.roster
    assert [each for each in everyone if each.has_stats != (each in base)] == []
    assert {faction, *(each.name for each in everyone)} <= set(catalogue("ru").names)


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Hermann Von Heïzinger", "Herman von Heizinger", True),
        ("Hermann Von Heïzinger", "Heizinger", True),
        ("John MacNeal", "Mac", True),
        ("Hermann Von Heïzinger", "Yula", False),
        ("Commando Alpha", "Commando Beta", False),
        ("Karl Zermann", "Karl Schmidt", False),
        ("Karl Zermann", "", False),
        ("Karl Zermann", "Hermann", False),
    ],
)
def test_what_is_only_another_spelling(old, new, is_same):
    assert is_respelling(old, new) is is_same
