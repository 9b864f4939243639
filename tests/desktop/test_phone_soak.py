"""2,000 taps from four pages, with connections cut and the laptop killed along the way."""

import random
import time
from collections import Counter

import pytest

from tests.desktop.desk import wait
from tests.desktop.phones import NAMED
from tests.game import REVISED, Game, command
from vptracker.match.entries import command_of

TAPS = 2000
# No two pages share a control, so each new entry in the file can be traced to its tap.
CONTROLS = [
    ("a.plus", "a.plus", "a.1.move", "a.1.skill-secondary"),
    ("a.minus", "a.2.move", "a.3.counter", "a.5.heal"),
    ("b.plus", "b.plus", "b.1.move", "b.4.heal"),
    ("b.minus", "b.2.move", "b.5.move", "next-turn"),
]
TAP = """id => {
    document.querySelector('[data-id="warning.close"]')?.click();
    if (/^[ab]\\.\\d/.test(id)) document.querySelector(`[data-id="${id.slice(0, 3)}.name"]`).click();
    const button = document.querySelector(`[data-id="${id}"]`);
    window.isSent = !document.querySelector("[data-offline]");
    button.click();
}"""
OUTCOME = """async id => {
    while (document.querySelector('[data-state="waiting"]')) await new Promise(go => setTimeout(go, 2));
    if (!isSent) return "not taken";
    if (document.querySelector(`[data-id="${id}"][data-state="done"]`)) return "done";
    return document.querySelector('[data-id="unanswered"]') ? "unanswered" : "refused";
}"""


def test_each_tap_shown_as_done_is_in_the_file_once_and_every_screen_ends_as_the_file(table):
    chance, seen, cursor = random.Random(21), Counter(), 0
    table.begin(Game(20))
    phones, relays = zip(*map(table.phone_on_relay, "aabb"), strict=True)
    while seen.total() - seen["not taken"] < TAPS:
        taps, mishap, after = [chance.choice(each) for each in CONTROLS], chance.random(), chance.randrange(4)
        for number, (phone, tap) in enumerate(zip(phones, taps, strict=True)):
            if number == after and mishap < 0.08:  # Its tap, or the answer to it, is still on its way.
                chance.choice([relays[number].to_laptop, relays[number].to_phone]).clear()
            phone.page.evaluate(TAP, tap)
            if number == after and mishap < 0.08:
                table.kill() if mishap < 0.015 else relays[number].cut()
                relays[number].restore()
        outcomes = [phone.page.evaluate(OUTCOME, tap) for phone, tap in zip(phones, taps, strict=True)]
        if mishap < 0.015:
            table.launch()
            assert not table.laptop.find("notice"), table.laptop.name("notice")
        if mishap < 0.08:
            for phone in phones:
                phone["offline"].wait_for(state="hidden")

        match = table.saved
        new = Counter(command_of(entry) for entry in match.entries[cursor:])
        for tap, outcome in zip(taps, outcomes, strict=True):
            allowed = {"done": {1}, "unanswered": {0, 1}}.get(outcome, {0})
            assert new.pop(command(tap), 0) in allowed, (tap, outcome)
        assert not new
        cursor = match.cursor
        seen.update(outcomes)
        phones[0].page.wait_for_timeout(30)  # A page may send only 20 messages a second.

    print(dict(seen))
    assert seen["done"] > TAPS / 2
    assert seen["unanswered"] > 20
    state = table.saved.state
    titles = f"Turn {state.turn.number}", f"Has turn {state.turn.number + 1} begun?"
    for screen in (table.laptop, *phones, table.phone("watch")):
        screen.expect(state.points("a"), state.points("b"))
        assert wait(lambda screen=screen: screen.name("turn") in titles)


# A busy machine would stretch its stalls past the three seconds after which a phone takes no taps.
@pytest.mark.parametrize(
    ("game", "totals"),
    [(Game(6, **NAMED), (3, 3)), (Game(3, rules=REVISED, mode="domination", **NAMED), (2, 2))],
    ids=["first edition", "revised"],
)
def test_three_turns_over_a_link_that_stalls_with_nobody_at_the_laptop(table, game, totals):
    table.begin(game)
    (anna, one), (boris, other) = table.phone_on_relay("a"), table.phone_on_relay("b", size=(320, 568))
    for turn in (1, 2, 3):
        one.stall()
        anna.tap("a.1.move a.1.move", wait=False)  # She taps again, since nothing seems to happen.
        time.sleep(0.3)
        one.restore()
        anna.settle()
        if turn == 1:
            anna.tap("a.4.eliminate")
        elif turn == 2:
            boris.tap("b.3.heal")
            anna.tap("a.plus a.minus")
        boris.tap("b.1.move")
        if turn < 3:
            mender, back = (anna, 2) if turn == 1 else (boris, 4)
            mender.tap(f"log log.remove.{back}")
            other.stall()
            boris.tap("next-turn", wait=False)
            anna.tap("next-turn")
            if anna.has("next-turn.now"):  # A test's turns are shorter than a table's.
                anna.tap("next-turn.now")
            other.restore()
            boris.tap("next-turn.cancel")
    for screen in (anna, boris, table.laptop):
        screen.expect(*totals)
        assert screen.name("turn") == "Turn 3"
    assert table.saved.state.sides.a.eliminated == frozenset()
