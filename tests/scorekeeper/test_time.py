"""The match clock, lapses and retries, on a clock that the test moves."""

from datetime import timedelta

import pytest

from tests.game import STARTED, A, Game, set_up
from vptracker.requests import Begin, Open, SetDate, SetPaused, Tick
from vptracker.rules.commands import EndMatch, SetTurnLimit
from vptracker.storage import files, match_file
from vptracker.views.controls import Tone


def test_the_clock_ticks_into_the_file(launch, folders):
    match_file.save(folders.matches / "m.json", Game().record._replace(seconds=59))
    players = launch().wait(2)
    assert (match_file.load(players.path).seconds, players.name("status")[:5]) == (60, "1 min")


def test_it_asks_to_be_woken_once_a_minute_and_not_at_all_after_the_end(sit_down):
    players = sit_down().click("a.plus")
    assert (round(players.keeper.wakes_at), round(players.wait(61).keeper.wakes_at)) == (60, 120)
    assert players.handle(Tick()).happenings == []
    players.handle(EndMatch(A))
    assert players.keeper.wakes_at is None


def test_a_paused_clock_stands_still_until_the_next_action(sit_down):
    players = sit_down().click("a.plus").wait(5)
    players.handle(SetPaused(True))
    assert (players.wait(600).keeper.record.seconds, players.name("status")[:15]) == (5, "Paused at 0 min")
    assert players.click("a.plus").wait(2).keeper.record.seconds == 7


def test_time_lights_a_trooper_again_and_one_tap_puts_the_spend_back(sit_down):
    players = sit_down(9).click("b.plus").wait(10).click("a.4.move")
    assert players.wait(119)["a.4.move"].appearance.tone is Tone.DIM
    assert players.wait(2)["a.4.move"].appearance.tone is Tone.RESTING
    assert players.name("a.4.name") == "Commando Alpha, Trooper, may spend 1 of 1"
    players.click("a.4.move")
    assert "a new activation was assumed" in players.name("a.message")
    players.click("a.same-activation")
    assert (players.totals, "The spend has been taken back" in players.name("a.refusal")) == ((8, 10), True)


def test_a_backup_that_cannot_be_replaced_blocks_no_save_and_catches_up(sit_down):
    players = sit_down()
    backup = files.backup_of(players.path)
    (backup / "in the way").mkdir(parents=True)
    players.click("a.plus")
    assert (match_file.load(players.path).match.cursor, players.screen.not_saved) == (1, "")
    (backup / "in the way").rmdir()
    backup.rmdir()
    players.wait(1)
    assert match_file.load(backup).match.cursor == 1


def test_the_tries_of_a_failing_save_grow_further_apart(sit_down, clock):
    players, waits = sit_down(), []
    players.path.with_suffix(".json.tmp").mkdir()
    players.handle(EndMatch(A))
    for _ in range(7):
        waits.append(players.keeper.wakes_at - clock.passed)
        players.wait(waits[-1])
    assert waits == [0.5, 1, 2, 5, 15, 60, 60]


@pytest.mark.parametrize("slip", ["", "a.plus undo"])
def test_a_match_is_dated_and_timed_from_its_first_entry(launch, slip):
    launch(slip).wait(600).keeper.clock.passed = 7 * 86_400
    players = launch().wait(300).click("a.1.move").wait(70)
    record = match_file.load(players.path)
    assert record.started == STARTED + timedelta(days=7, seconds=300)
    assert (record.match.entries[0].seconds, record.seconds) == (0, 60)


def test_a_stored_match_keeps_its_date_and_minutes(launch, folders, clock):
    match_file.save(folders.matches / "m.json", Game().play("a.plus").record)
    clock.passed = 86_400
    assert launch("a.plus").keeper.record[1:3] == (STARTED, 150)


def test_a_corrected_date_outlasts_the_first_entry_and_a_restart(launch):
    launch().handle(SetDate(last_week := STARTED - timedelta(days=7)))
    assert match_file.load(launch("a.plus").path).started == last_week


def test_a_pause_outlasts_a_restart_and_a_change_of_match(launch):
    launch("a.plus").handle(SetPaused(True))
    players = launch().wait(600)
    path = players.path
    assert (players.match.paused, players.keeper.record.seconds) == (True, 0)
    players.handle(Begin(*set_up()))
    assert not players.match.paused
    players.handle(Open(path))
    assert (players.match.paused, players.click("a.plus").match.paused) == (True, False)


def test_a_change_of_set_up_neither_dates_a_match_nor_starts_its_clock(sit_down):
    players = sit_down()
    players.handle(SetTurnLimit(10))
    assert players.wait(86_400).click("a.1.move").keeper.record[1:3] == (STARTED + timedelta(days=1), 0)
