"""Keys pressed while the Display is open."""

import pytest

from tests.game import REVISED
from tests.scorekeeper.players import Players
from vptracker.requests import PressKey
from vptracker.storage.folders import Folders

BUTTONS = {"buttons": [{"label": "Radio", "points": 2}, {"label": "Toll", "points": -1}]}


def press(players, keys):
    for key in keys.split():
        players.handle(PressKey(key))
    assert players.screen.display
    return players


@pytest.mark.parametrize(
    ("keys", "clicks", "options"),
    [
        ("A 2 M M L C", "a.2.move a.2.move b.1.counter", {}),
        ("L 4 X 5 X X", "b.4.eliminate b.5.eliminate b.5.reinforce", {}),
        ("A K 2 3 P", "a.crate a.crate.2 a.3.skill-primary", {}),
        ("A K L 2 M", "a.crate b.2.move", {}),
        ("A K A 2 M", "a.2.move", {}),
        ("A O 1 3", "a.objective a.objective.primary a.worth.3", {}),
        ("A R + + -", "a.reroll a.plus a.plus a.minus", {}),
        ("A W W", "a.1.wound a.1.wound", {"wounds": True}),
        ("L B 2 1 M", "b.button.2 b.1.move", {"rules": BUTTONS}),
        ("M + 1 A 9 Q B", "", {}),
    ],
)
def test_they_play_what_the_targets_would(sit_down, tmp_path, keys, clicks, options):
    by_keys = press(sit_down(9, **options).click("display"), keys)
    assert by_keys.events == Players.sit_down(Folders.locate(tmp_path), 9, **options).click(clicks).events


def test_the_score_takes_plus_until_a_character_is_chosen(sit_down):
    players = press(sit_down(3, rules=REVISED, mode="domination").click("display"), "A Q + + 1 +")
    assert (players.screen.sides[0].score.plate.score, players.totals) == (2, (4, 3))


def test_the_scenarios_buttons_are_listed(sit_down):
    players = press(sit_down(rules=BUTTONS).click("display"), "A B")
    assert players.screen.display[0].last_change == players.heard[-1] == "1 Radio · 2 Toll"
