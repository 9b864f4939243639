"""The keys do the same on the table and on the Display."""

import pytest

from tests.game import REVISED
from tests.scorekeeper.players import Players
from vptracker.storage.folders import Folders

BUTTONS = {"buttons": [{"label": "Radio", "points": 2}, {"label": "Toll", "points": -1}]}
on_both = pytest.mark.parametrize("view", ["", "Ctrl+D"], ids=["table", "display"])


@on_both
@pytest.mark.parametrize(
    ("keys", "clicks", "options"),
    [
        ("A 2 M M L C", "a.2.move a.2.move b.1.counter", {}),
        ("L 4 X 5 X ~ X", "b.4.eliminate b.5.eliminate b.5.reinforce", {}),
        ("A 4 X X X", "a.4.eliminate", {}),
        ("A K 2 3 P", "a.crate a.crate.2 a.3.skill-primary", {}),
        ("A K 2 2 M", "a.crate a.crate.2 a.2.move", {}),
        ("A K L 2 M", "a.crate b.2.move", {}),
        ("A M K L H A 2", "a.1.move b.1.heal a.crate a.crate.2", {}),
        ("A K L 4 M M Esc A 2", "b.4.move a.crate a.crate.2", {}),
        ("A K A 2 M", "a.2.move", {}),
        ("A O 1 3", "a.objective a.objective.primary a.worth.3", {}),
        ("A 2 R + + - M", "a.reroll a.plus a.plus a.minus a.2.move", {}),
        ("A W W", "a.1.wound a.1.wound", {"wounds": True}),
        ("L 2 N", "b.2.activate", {"activations": True}),
        ("L B 2 1 M", "b.button.2 b.1.move", {"rules": BUTTONS}),
        ("M + 1 A 9 Q B", "", {}),
        ("A 4 M M A F", "a.4.move a.4.move a.refusal.override", {}),
        ("A 4 M M Y Y", "a.4.move a.4.move a.refusal.proceed", {}),
        ("A M M Y", "a.1.move a.1.move a.was-new-activation", {}),
        ("A M V 2 M", "a.1.move a.change a.2.move", {}),
        ("L T T Y", "next-turn next-turn next-turn.now", {}),
    ],
)
def test_they_play_what_the_targets_would(sit_down, tmp_path, view, keys, clicks, options):
    by_keys = sit_down(9, **options)
    by_keys.keys(f"{view} {keys}")
    assert by_keys.events == Players.sit_down(Folders.locate(tmp_path), 9, **options).click(clicks).events
    assert bool(by_keys.tracker.screen.display) == (bool(view) and "V" not in keys)


@on_both
def test_the_score_takes_plus_until_a_character_is_chosen(sit_down, view):
    players = sit_down(3, rules=REVISED, mode="domination")
    players.keys(f"{view} A Q + + 1 +")
    assert (players.tracker.match.state.sides.a.score, players.totals) == (2, (4, 3))


def test_the_scenarios_buttons_are_listed(sit_down):
    players, heard = sit_down(rules=BUTTONS), []
    players.tracker.announced.connect(heard.append)
    players.keys("Ctrl+D A B")
    assert players.name("a.message") == heard[-1] == "1 Radio · 2 Toll"
