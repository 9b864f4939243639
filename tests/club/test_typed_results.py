"""Results from a cardboard table, and corrections that players type."""

import csv
import json
import sys
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.club.laptop import swap
from tests.game import STARTED, A, B
from tests.processes import vptracker
from vptracker.club import periods
from vptracker.export import summary
from vptracker.requests import Open, Rematch
from vptracker.rules.commands import EndMatch
from vptracker.rules.vocabulary import Both, Mode
from vptracker.views.finish import finish_view

NOW = datetime(2026, 12, 26, 0, 42).astimezone()


@pytest.mark.parametrize(
    ("winner", "figures", "told"),
    [
        ("b", Both(3, 5), "Boris wins, 5 to 3 on points"),
        ("b", None, "Boris wins, as the players agreed"),
        (None, None, "Draw, as the players agreed"),
        (None, Both(0, 0), "Draw, 0 to 0 on points"),
    ],
)
def test_it_claims_only_what_was_typed(a, winner, figures, told):
    def run(*words):
        return vptracker(*words, "--data-dir", a.folders.data).stdout.decode("utf-8-sig")

    match, points = a.type_in(winner=winner, figures=figures).only, list(figures or (None, None))
    assert (match.outcome_and_reason, match.deciding_numbers, match.length_in_words) == (told, figures, "")
    (listed,), shown = (
        json.loads(run("history", "--json"))["matches"],
        json.loads(run("show", a.path_of(), "--json")),
    )
    for data in (listed, shown):
        assert (data["minutes"], [side["points"] for side in data["sides"]]) == (None, points)
    assert (listed["by_hand"], shown["turn"]) == (True, None)
    (row,) = csv.DictReader(run("history", "--csv", "--only", "matches").splitlines())
    assert [row["Minutes"], row["Points A"]] == ["", str(figures.a) if figures else ""]
    (row,) = csv.DictReader(run("export", a.path_of(), "--format", "csv").splitlines())
    assert [row["Turn"], row["Minute"], row["Union"]] == ["", "", str(figures.a) if figures else ""]
    for text in (
        run("show", a.path_of()),
        run("export", a.path_of(), "--format", "html").partition("<body>")[2],
    ):
        assert (told in text, [word for word in ("Turn", "min", "<svg", "Spent") if word in text]) == (
            True,
            [],
        )
    view = finish_view(a.view().match, 0)
    assert (view.charted, [(card.roster, card.pool) for card in view.cards]) == (None, [((), "")] * 2)


def test_opened_at_the_table_it_has_no_turn_and_no_clock(a):
    a.type_in().handle(Open(a.path_of()))
    screen = a.players.screen
    assert (screen.turn, screen.bar.turn, screen.bar.status) == ("", "", "Cardboard · Story")


def test_figures_show_though_they_did_not_decide_and_an_import_names_their_change(a, b):
    b.take(a.type_in(figures=Both(3, 8)))
    assert (a.only.numbers_in_words, "3 : 8" in summary.result_text(a.view())) == ("3 : 8", True)
    assert [card.deciding_number for card in finish_view(a.view().match, 0).cards] == [3, 8]
    (line,) = b.take(a.edit(figures=Both(4, 9))).news
    assert ("(4 : 9). Before" in line, line.endswith("(3 : 8).")) == (True, True)


def test_of_two_typed_results_the_one_with_figures_stays(a):
    for day in range(8):
        started = STARTED + timedelta(days=day)
        a.type_in(started=started, figures=Both(8, 3)).type_in(started=started)
    assert {first.deciding_numbers for first, _second in a.records.doubles.values()} == {None}


def test_a_rematch_of_it_begins_as_any_match_does(a):
    a.type_in(figures=Both(7, 2)).open().handle(Rematch())
    assert (a.players.totals, a.players.match.ruleset.name) == ((2, 2), "First edition")


def test_two_laptops_give_one_days_results_different_files(a, b):
    assert a.type_in().only.file != b.type_in("Clara v Dmitri").only.file


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"ending": EndMatch(B)}, "Union (Anna) v Reich (Boris): Boris wins, as the players agreed"),
        ({"figures": Both(9, 4)}, "Union (Anna) v Reich (Boris): Anna wins, 9 to 4 on points"),
        (
            {"factions": Both("Reich", "Reich")},
            "Reich (Anna) v Reich 2 (Boris): Anna wins, as the players agreed",
        ),
        ({"players": Both("Eva", "Boris")}, "Union (Eva) v Reich (Boris): Eva wins, as the players agreed"),
    ],
)
def test_a_correction_replaces_it_on_every_laptop(a, b, is_open, changes, told):
    b.take(a.type_in().note("Rain"))
    b.take((a.open() if is_open else a).edit(**changes))
    for match in (a.only, b.only):
        assert f"{match.title.partition(', ')[2]}: {match.result_in_words}" == told
        assert (match.is_typed, match.in_doubt, match.note, match.started) == (True, False, "Rain", STARTED)


def test_factions_and_modes_that_were_changed_apart_are_in_doubt(a, b):
    b.take(a.type_in())
    swap(a.edit(factions=Both("Shogunate", "Reich")), b.edit(mode=Mode.DEATHMATCH))
    assert (a.only.in_doubt, a.only.setup) == (True, b.only.setup)


def test_a_played_match_gets_a_winner_or_another_one_without_being_resumed(a):
    row = a.begin().only
    assert a.begin(moves="").edit(row, ending=EndMatch(A)).winners == ["Anna"]
    assert (a.edit(ending=EndMatch(B)).winners, a.only.points, a.only.is_typed) == (
        ["Boris"],
        Both(3, 2),
        False,
    )


def test_a_merged_name_that_was_left_as_shown_is_not_written_into_the_match(a):
    a.type_in("Borris v Anna").merge("Borris", "Boris").edit(figures=Both(2, 1))
    assert a.take_back().winners == ["Borris"]


@pytest.mark.parametrize("is_played", [False, True])
def test_an_import_names_a_result_that_may_be_there_twice_and_both_laptops_delete_the_same(a, b, is_played):
    a.begin().end("a") if is_played else a.type_in()
    b.type_in("Boris v Anna", "b", STARTED + timedelta(hours=6))
    b.type_in(winner="b").type_in(started=STARTED + timedelta(days=1))
    (line,) = a.take(b).news
    assert (line.startswith("These may be one match"), a.take(b).news, len(b.take(a).news)) == (True, [], 1)
    for laptop in (a, b):
        ((first, _second),) = set(laptop.records.doubles.values())
        assert (first.is_typed, laptop.delete(first).winners) == (True, ["Anna", "Anna", "Boris"])
    swap(a, b)
    assert a.winners == b.winners == ["Anna", "Anna", "Boris"]


@pytest.mark.parametrize("typed", ["2026-12-25", "2026-12-26", "2026-12-25 21:00"])
def test_a_result_added_after_midnight_is_still_tonights(typed):
    assert periods.tonight(NOW).holds(periods.typed_start(typed, NOW))


@pytest.mark.parametrize("was", [None, STARTED])
@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("1026-03-01", "2007"),
        ("2062-03-01", "still to come"),
        ("2026-12-26 09:00", "still to come"),
        ("1.3.26", "year-month-day"),
    ],
)
def test_a_date_that_cannot_be_is_refused(was, typed, told):
    with pytest.raises(ValueError, match=told):
        periods.typed_start(typed, NOW, was)


@pytest.mark.skipif(sys.platform == "win32", reason="A program can't choose its time zone there.")
def test_a_typed_time_is_local_time_on_that_day(monkeypatch):
    with monkeypatch.context() as berlin:
        berlin.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        started = periods.typed_start("2026-08-31 23:15", NOW.astimezone())
        is_in_august = periods.days(date(2026, 8, 1), date(2026, 8, 31)).holds(started)
    time.tzset()
    assert (is_in_august, started) == (True, datetime(2026, 8, 31, 21, 15, tzinfo=UTC))
