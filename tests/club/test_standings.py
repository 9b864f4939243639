import csv
import io
import json

import pytest
from msgspec.structs import replace

from tests.game import STARTED, A, B, Game, TimedGame
from tests.processes import complaint, vptracker
from vptracker.club.past_matches import PastMatch
from vptracker.club.standings import Standings
from vptracker.club.versions import read_version
from vptracker.match.details import with_note
from vptracker.rules.commands import EndMatch
from vptracker.rules.vocabulary import Both
from vptracker.storage import match_file


def finished(a, b, winner):
    return Game(a={"player": a}, b={"player": b}).do(EndMatch(winner))


def records_of(*names):
    records = Standings()
    for name in names:
        state = finished(name, "", A).state
        records.add(PastMatch("", STARTED, 0, state.setup, "", Both(0, 0), state.result, False, ""))
    return [(player.name, player.total.played) for player in records.players]


@pytest.mark.parametrize(
    "spellings",
    [
        ["Anna", "anna", "anna", "ANNA", " Anna\xa0"],
        ["Zoë Li", "Zoë Li", "Zoe\u0308  Li", "zoe li"],
        ["Алёна", "алена", "AЛЁHA"],
        ["Boris B.", "bORIS b", "bORIS b"],
        ["Strauß", "STRAUSS"],
    ],
)
def test_one_person_is_one_player(spellings):
    assert records_of(*spellings) == [(spellings[0], len(spellings))]


@pytest.mark.parametrize(
    "names", [("Anna", "Anna 2"), ("Ann", "Anna"), ("Jan A.", "Jana"), ("राम", "रमा"), ("?", "!")]
)
def test_two_people_are_two_players(names):
    assert len(records_of(*names)) == 2


@pytest.fixture
def history(folders):
    evening = [finished("Anna", "=Sam", A), finished("=sam", "anna", None), finished("Anna", "Kim", B)]
    evening[0].match = with_note(evening[0].match, "+2 for <style>")
    left = finished("Anna", "Kim", A)
    left.match = replace(left.match, abandoned=True)
    for day, game in enumerate([*evening, left, Game(a={"player": "Lee"}).play("a.plus"), Game()]):
        match_file.save(folders.matches / f"{day}.json", game.record)
    return lambda *words: vptracker("history", "--data-dir", folders.data, *words)


def test_history_as_json(history):
    data = json.loads(history("--json").stdout)
    assert [match["file"] for match in data["matches"]] == [f"{day}.json" for day in range(5)]
    figures = ("name", "played", "won", "drawn", "lost")
    assert [[player[key] for key in figures] for player in data["players"]] == [
        ["Kim", 1, 1, 0, 0],
        ["Anna", 3, 1, 1, 1],
        ["=Sam", 2, 0, 1, 1],
    ]
    anna = data["players"][1]
    assert [[each[key] for key in figures] for each in (*anna["sides"], *anna["opponents"])] == [
        ["Union", 2, 1, 0, 1],
        ["Reich", 1, 0, 1, 0],
        ["=Sam", 2, 1, 1, 0],
        ["Kim", 1, 0, 0, 1],
    ]
    assert history("--json", "--lang", "ru").stdout == history("--json").stdout


def test_history_as_csv_keeps_text_as_text(history, tmp_path):
    assert history("--csv", "--delimiter", ";", "-o", tmp_path / "all.csv").returncode == 0
    table = list(csv.reader(io.StringIO((tmp_path / "all.csv").read_text("utf-8-sig")), delimiter=";"))
    assert "|".join(table[1]) == (
        "2026-03-14 19:30|Story|First edition|2|Union|Anna|2|Reich|'=Sam|2|"
        "Anna wins the match|'+2 for <style>|agreed"
    )
    assert table[6:9] == [
        [],
        ["Player", "Played", "Won", "Drawn", "Lost", "Side", "Opponent"],
        ["Kim", "1", "1", "0", "0", "", ""],
    ]
    assert table[-1] == ["'=Sam", "2", "0", "1", "1", "", "Anna"]


def test_history_as_text_names_a_damaged_file_and_goes_on(history, folders):
    (folders.matches / "2.json").write_text("{")
    result = history()
    lines = [" ".join(line.split()) for line in result.stdout.decode().splitlines()]
    assert (result.returncode, b"2.json" in result.stderr) == (0, True)
    assert lines[4:7] == ["", "Player Played Won Drawn Lost Win %", "Anna 2 1 1 0 50%"]


def test_history_never_writes_over_a_match_and_takes_one_format(history, folders):
    assert "would replace a match" in complaint(history("-o", folders.matches / "0.json"))
    assert "not allowed with" in complaint(history("--json", "--csv"))


def test_an_empty_history_makes_no_folder(folders):
    result = vptracker("history", "--json", "--data-dir", folders.data)
    assert (json.loads(result.stdout), folders.data.exists()) == (
        {"matches": [], "players": [], "sides": []},
        False,
    )


def test_the_list_sees_a_result_behind_a_mend_and_none_after_an_undo(tmp_path):
    mended = TimedGame().play("a.plus b.plus").do(EndMatch(B)).remove(1)
    for game, expected in (
        (mended, (2, B)),
        (finished("Anna", "Sam", A).undo().play("a.plus"), (3, None)),
    ):
        match_file.save(tmp_path / "m.json", game.record)
        version = read_version(tmp_path / "m.json")
        listed = version and version.match
        assert (listed.points.a, listed.result and listed.result.winner) == expected
