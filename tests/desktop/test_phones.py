"""Play from real pages, with the real program on the laptop."""

import os
import shutil
import signal
import socket
import time
from urllib.parse import urlsplit

import pytest

from tests.desktop.desk import wait
from tests.desktop.phones import HOST, NAMED, read_links
from tests.game import REVISED, Game


def test_a_whole_match_with_mistakes_while_the_laptop_shows_its_display(table):
    laptop = table.begin(Game(**NAMED)).laptop
    anna, boris, watcher = map(table.phone, ("a", "b", "watch"))
    assert anna.page.evaluate("isSecureContext") is False
    laptop.click("display")
    assert laptop.name("phones.mark") == "Phones. Anna: 1 phone. Boris: 1 phone. 1 screen is watching"

    anna.drag("a.token.1", "a.4.move")
    anna.tap("a.4.move")
    anna.says("a.refusal", "would pass the cap")
    assert (laptop.find("a.refusal"), boris.has("a.refusal")) == (None, False)
    boris.tap("b.crate")
    anna.tap("a.refusal.proceed")
    boris.tap("b.crate.2")
    laptop.expect(0, 4)

    boris.tap("b.1.eliminate")
    anna.tap("undo")
    anna.says("a.message", "undo it on the laptop")
    boris.tap("undo")
    for phone, line in ((anna, "a.message"), (boris, "b.message"), (watcher, "b.message")):
        phone.says(line, "Undone: Eva Krämer")
    assert laptop.name("b.message").startswith("Undone: Eva Krämer")

    boris.tap("b.4.eliminate b.5.eliminate next-turn b.5.reinforce")
    boris.drag("b.total", "b.2.skill-primary")
    anna.tap("a.objective a.objective.primary a.worth.4 next-turn next-turn.now")
    anna.tap("a.objective a.objective.primary a.minus")
    for screen in (laptop, anna, boris, watcher):
        screen.expect(8, 2)
    assert not laptop.find("a.1.move")

    table.choose("end")
    laptop.click("end-match.confirm")
    for screen in (anna, boris, watcher):
        screen.says("result", "Anna wins, 2 primary objectives to 0")
        screen.expect(8, 2)
    assert watcher.name("result") == anna.name("result") == laptop.name("result")
    assert not boris.has("b.plus")
    laptop.click("undo")
    boris.tap("b.plus")
    laptop.expect(8, 3)


def test_a_drag_shows_its_price_and_a_miss_spends_nothing(table):
    phone = table.begin(Game(11)).phone("a")
    phone.carry("a.token.1", "a.2.skill-primary")
    phone.says("a.message", "Release to spend 2")
    assert phone.page.locator(".chip").inner_text() == "2"
    phone.touch("Move", phone.centre("a.2.eliminate"))
    phone.touch("End")
    phone.says("a.message", "Drag a token")
    assert table.saved.cursor == 0


def test_a_link_with_a_trailing_slash_and_a_second_finger_on_the_screen(table):
    phone = table.phone(table.begin(Game()).links["a"] + "/")
    finger, palm = phone.centre("a.token.1") | {"id": 1}, {"x": 2, "y": 120, "id": 2}
    phone.touch("Start", finger)
    phone.touch("Start", finger, palm)
    phone.touch("Move", finger | phone.centre("a.1.move"), palm)
    phone.touch("End")
    table.laptop.expect(1, 2)


def test_a_phone_plays_on_under_a_dialog_and_while_an_entry_is_changed(table):
    laptop, phone = table.begin(Game(9).play("a.1.move")).laptop, table.phone("b")
    laptop.click("a.change")
    phone.tap("b.plus")
    laptop.click("a.1.skill-primary")
    laptop.expect(7, 10)
    laptop.desktop.xdotool("key", "a", "key", "j")
    laptop.need("adjust.apply")
    phone.tap("b.4.move b.4.move")
    laptop.expect(7, 9)
    assert (bool(laptop.find("adjust.apply")), laptop.find("adjust.complaint")) == (True, None)


def test_links_outlive_a_restart_and_follow_their_players_until_new_codes(table):
    anna = table.begin(Game(**NAMED)).phone("a")
    table.kill()
    anna["offline"].wait_for()
    table.launch()
    anna["offline"].wait_for(state="hidden")
    table.choose("change-sides")
    anna.says("a.name", "Reich (Anna)")
    anna.tap("a.plus")
    table.laptop.expect(3, 2)
    table.choose("phones")
    table.laptop.click("phones.new-codes")
    anna.says("offline", "This link does not work any more")


def test_a_taken_port_gives_way_to_another_which_is_remembered(table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        table.launch("--phones", f"127.0.0.1:{port}")
        link = read_links(table.laptop.process.stdout)["b"]
        assert f"Port {port} was taken" in table.laptop.name("notice")
    phone = table.phone(link)
    table.kill()
    table.launch()
    phone["offline"].wait_for(state="hidden")
    phone.tap("b.plus")
    table.laptop.expect(2, 3)


def test_a_phone_that_is_blocked_is_not_counted_and_the_dialog_has_help(table):
    _phone, relay = table.begin(Game(**NAMED)).phone_on_relay("a")
    relay.stall()
    relay.cut()
    table.choose("phones")
    assert wait(lambda: table.laptop.name("phones.a.count") == "No phone yet")
    table.laptop.click("phones.help")
    assert all(word in table.laptop.name("phones.advice") for word in ("firewall", "same Wi-Fi", "hotspot"))


def test_a_phone_that_slept_is_back_without_waiting_for_its_dead_socket(table):
    phone, relay = table.begin(Game()).phone_on_relay("a")
    phone.page.clock.install()
    phone.page.reload()
    phone.tap("a.plus")
    # Its timers now stand still, so only the waking itself can bring it back.
    phone.page.clock.pause_at(time.time() + 1)
    relay.swallow()
    table.laptop.click("b.plus")
    phone.page.clock.set_system_time(time.time() + 600)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.clock.run_for(1)
    phone.expect(3, 3)
    assert not phone.has("offline")


@pytest.mark.parametrize("fault", ["the network stalls", "the laptop stands still"])
def test_a_tap_made_out_of_touch_is_never_played(table, fault):
    phone, relay = table.begin(Game()).phone_on_relay("a")
    laptop = table.laptop.process.pid
    relay.stall() if "network" in fault else os.kill(laptop, signal.SIGSTOP)
    phone.tap("a.plus", wait=False)  # The page does not know yet.
    phone["offline"].wait_for()
    phone.tap("a.1.move")
    relay.restore()
    os.kill(laptop, signal.SIGCONT)
    phone["offline"].wait_for(state="hidden")
    assert phone.has("unanswered")
    phone.tap("a.minus")
    table.laptop.expect(1, 2)
    assert (table.saved.cursor, phone.has("unanswered")) == (1, False)


def test_a_tap_that_arrives_twice_counts_once(table):
    phone, relay = table.begin(Game()).phone_on_relay("a")
    relay.copies = 2
    phone.tap("a.plus a.plus a.1.move")
    assert table.saved.cursor == 3


def test_two_taps_at_once_are_both_played_but_begin_only_one_turn(table):
    table.begin(Game())
    (anna, one), (boris, other) = map(table.phone_on_relay, "ab")
    for first, second in (("a.plus", "b.1.move"), ("next-turn", "next-turn")):
        for relay in (one, other):
            relay.to_laptop.clear()
        anna.tap(first, wait=False)
        boris.tap(second, wait=False)
        for phone, relay in ((anna, one), (boris, other)):
            relay.restore()
            phone.settle()
    assert table.saved.entries[0].headline.side == "a"
    assert (table.saved.cursor, table.laptop.totals(), table.laptop.name("turn")) == (3, [3, 1], "Turn 2")


@pytest.mark.parametrize("change", ["eliminated", "rematch"])
@pytest.mark.parametrize("is_seen", [True, False], ids=["under the finger", "not yet on the phone"])
def test_a_stale_eliminate_does_nothing(table, change, is_seen):
    phone, relay = table.begin(Game(**NAMED).play("b.plus")).phone_on_relay("a")
    phone.touch("Start", phone.centre("a.4.eliminate"))
    if not is_seen:
        relay.to_phone.clear()
    table.laptop.press("a.4.eliminate") if change == "eliminated" else table.choose("rematch")
    assert wait(lambda: table.saved.cursor != 1)
    before = table.saved
    if is_seen:
        assert wait(lambda: phone.has("a.4.reinforce") or phone.totals() == [2, 2])
    phone.touch("End")
    relay.restore()
    phone.settle()
    phone.tap("a.crate")
    assert (phone.has("a.crate.1"), table.saved) == (True, before)


@pytest.mark.parametrize(
    ("control", "entries"), [("a.1.move", 3), ("a.4.eliminate", 3), ("a.plus", 4), ("undo", 0)]
)
def test_a_double_tap_is_as_a_double_click_and_does_not_zoom(table, control, entries):
    phone = table.begin(Game(9).play("a.plus a.plus")).phone("a")
    place, now = phone.centre(control), time.time()
    for step, kind in enumerate(("Start", "End", "Start", "End")):
        phone.touch(kind, *[place] * (kind == "Start"), at=now + step * 0.05)
    phone.settle()
    assert (table.saved.cursor, phone.page.evaluate("visualViewport.scale")) == (entries, 1)
    if entries == 3:
        phone.says("a.message", "Counted once")


def test_a_slow_phone_is_dropped_and_holds_up_nobody(table):
    (_slow, relay), quick = table.begin(Game(**NAMED)).phone_on_relay("a"), table.phone("b")
    relay.stall()
    quick.tap("b.plus b.plus")
    table.laptop.expect(2, 4)
    assert wait(lambda: "Anna: No phone yet. Boris: 1 phone" in table.laptop.name("phones.mark"))


def test_the_phone_warns_while_the_laptop_cannot_save(table):
    phone, folder = table.begin(Game()).phone("a"), table.folder / "matches"
    shutil.rmtree(folder)
    folder.touch()
    phone.tap("a.plus")
    phone.says("not-saved", "a file stands where")
    folder.unlink()
    phone["not-saved"].wait_for(state="hidden")


def test_a_name_stays_text(table):
    name = "<img src=x>"
    table.begin(Game(a={"player": name, "name": "<b>&amp;"}))
    for phone in map(table.phone, ("a", "b", "watch")):
        assert name in phone.page.inner_text("main")
        assert phone.page.locator("img").count() == 0


def test_a_wrong_secret_and_another_sites_page_learn_nothing(table):
    link = table.begin(Game(**NAMED)).links["a"]
    stranger = table.phone(link[:-4] + "0000", is_welcome=False)
    assert (stranger.response.status, "Anna" in stranger.page.content()) == (403, False)
    stranger.says("offline", "Scan your code")
    stranger.page.route("http://elsewhere.test/", lambda route: route.fulfill(body=""))
    stranger.page.goto("http://elsewhere.test/")
    opening = """address => new Promise(answer => {
        const socket = new WebSocket(address);
        socket.onopen = socket.onerror = event => answer(event.type);
    })"""
    address = f"ws://{HOST}:{urlsplit(link).port}{urlsplit(link).path}/socket"
    assert stranger.page.evaluate(opening, address) == "error"
    assert table.phone("a").page.evaluate(opening, address) == "open"


def test_the_page_is_small_comes_from_the_laptop_alone_and_rests(table):
    phone = table.begin(Game(11)).phone("a")
    phone.page.wait_for_load_state("networkidle")
    loads = phone.page.evaluate(
        "performance.getEntries().filter(each => each.transferSize).map(each => each.toJSON())"
    )
    assert {urlsplit(each["name"]).hostname for each in loads} == {HOST}
    assert sum(each["transferSize"] for each in loads) < 100_000
    changes = """new Promise(answer => {
        const observer = new MutationObserver(() => answer("changed"));
        observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
        setTimeout(() => answer(document.getAnimations().length), 3500);
    })"""
    assert phone.page.evaluate(changes) == 0


def test_a_screen_reader_or_keys_can_play(table):
    phone = table.begin(Game(11)).phone("a")
    move = phone.page.get_by_role("button", name="Move, John MacNeal, costs 1")
    move.press("Enter")
    phone.expect(10, 11)
    assert move.evaluate("button => button === document.activeElement")
    assert "John MacNeal: +1 Movement" in phone.page.get_by_role("status").inner_text()


def test_a_slow_double_tap_on_reinforce_buys_nothing_more(table):
    laptop = table.begin(Game(5, rules=REVISED).play("a.4.eliminate")).laptop
    anna = table.phone("a")
    spot = anna.centre("a.4.reinforce")
    for _twice in range(2):
        anna.tap_at(spot)
        anna["a.4.counter"].wait_for()
        time.sleep(0.5)
    anna.says("a.message", "Counted once")
    laptop.expect(2, 5)
