"""The page at each size, in each language, under each kind of rules."""

import pytest

from tests.desktop.phones import PHONE
from tests.game import REVISED, Game, roster

CROWD = {"roster": roster("HHHHTTTT"), "player": "Александра Константиновна Длинноимённая"}
MATCHES = {
    "printed": lambda: Game(11),
    "wounds": lambda: Game(27, wounds=True),
    "revised": lambda: Game(3, rules=REVISED, mode="domination"),
    "crowd": lambda: Game(999, a=CROWD, b=CROWD, wounds=True),
}
SIZES = [(320, 568), PHONE, (568, 320), (664, 390), (820, 1100), (1100, 820)]

FAULTS = """() => {
    const faults = [];
    for (const button of document.querySelectorAll("button")) {
        if (button.closest(".roster")) button.scrollIntoView({block: "center"});
        const box = button.getBoundingClientRect(), label = button.querySelector(".label");
        const hit = y => document.elementFromPoint(box.x + box.width / 2, y)?.closest("button") === button;
        if (Math.min(box.width, box.height) < 43.9) faults.push(`${button.dataset.id} is small`);
        if (!(hit(box.top + 2) && hit(box.bottom - 2)) || box.left < 0 || box.right > innerWidth)
            faults.push(`${button.dataset.id} is hidden`);
        if (label && label.scrollWidth > label.clientWidth) faults.push(`${button.dataset.id} is cut short`);
    }
    const roster = document.querySelector(".roster");
    if (roster.scrollWidth > roster.clientWidth) faults.push("the characters scroll sideways");
    return faults;
}"""
PLACES = """() => [...document.querySelectorAll(":is(header, footer, .roster) button")].map(
    button => JSON.stringify(button.getBoundingClientRect()))"""
SCROLLS = (
    "[...document.querySelectorAll('html, .roster')].some(each => each.scrollHeight > each.clientHeight)"
)


@pytest.mark.parametrize(
    ("language", "kind"),
    [
        ("en", "printed"),
        ("ru", "printed"),
        ("de", "wounds"),
        ("fr", "wounds"),
        ("fr", "revised"),
        ("ru", "revised"),
        ("ru", "crowd"),
    ],
)
def test_every_target_takes_a_finger_and_none_moves_for_a_message(table, language, kind):
    phone = table.begin(MATCHES[kind](), "--lang", language).phone("a")
    for message in ("a.1.counter a.1.heal", "a.objective", "a.points" if kind == "revised" else "a.crate"):
        phone.tap(message)
        for width, height in SIZES:
            phone.page.set_viewport_size({"width": width, "height": height})
            assert phone.page.evaluate(FAULTS) == [], (message, width, height)
        phone.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        assert phone.page.evaluate(SCROLLS) == (kind == "crowd")
    places = phone.page.evaluate(PLACES)
    phone.tap("a.dismiss")
    assert phone.page.evaluate(PLACES) == places
