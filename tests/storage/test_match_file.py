import json
import tracemalloc
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from tests.game import A, Game
from vptracker.rules import match as match_module
from vptracker.rules.commands import Adjust
from vptracker.rules.events import Event
from vptracker.storage import lineups, match_file
from vptracker.storage.errors import Damaged, FileProblem
from vptracker.storage.settings import SettingsFile

SAVES = Path(__file__).parents[1] / "saves"


@pytest.mark.parametrize("version", range(1, match_file.VERSION + 1))
def test_every_released_format_opens_whole_without_the_rules(version, monkeypatch):
    def decide(*_):
        raise AssertionError("loading asked the rules")

    monkeypatch.setattr(match_module, "decide", decide)
    record = match_file.load(SAVES / f"v{version}.json")
    match = record.match

    def state(cursor):
        return json.loads(msgspec.json.encode(match.at(cursor).state, order="deterministic")) | {
            "setup": None
        }

    expected = json.loads((SAVES / f"v{version}.expected.json").read_bytes())
    assert [[each.sides.a.points, each.sides.b.points] for each in match.states] == expected["totals"]
    assert state(match.cursor) == expected["at_the_cursor"]
    assert state(len(match.entries)) == expected["at_the_end"]
    assert (record.seconds, match.setup.teams.a.player, match.ruleset.caps.hero) == (2520, "Ира", 3)


def test_the_frozen_match_has_every_kind_of_event_and_is_what_we_write_today():
    path = SAVES / f"v{match_file.VERSION}.json"
    record = match_file.load(path)
    assert {type(event) for entry in record.match.entries for event in entry.events} == set(get_args(Event))
    assert json.loads(match_file.encode(record)) == json.loads(path.read_bytes())


def test_frozen_settings_and_line_ups_open():
    file = SettingsFile(SAVES / "v1.settings.json")
    assert file.problem is None
    assert (file.settings.worths, file.settings.last_setup.turn_limit) == ({"story": {"primary": 3}}, 10)
    assert lineups.load(SAVES / "v1.lineups.json")["Rangers"].roster[0].movement == (7, 6, 5, 4)


def edited(edit):
    data = json.loads(match_file.encode(Game().play("a.1.move").record))
    edit(data)
    return json.dumps(data).encode()


def adjustment(points):
    return {"events": [{"event": "adjusted", "side": "a", "points": points}]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not one of vptracker's"),
        (b'{"version": "1"}', "version holds something"),
        (b'{"deep":' + b"[" * 200_000, "nested too deeply"),
        (edited(lambda data: data.update(version=0)), "version holds something"),
        (edited(lambda data: data.update(cursor=2)), "entries are missing"),
        (
            edited(lambda data: data.update(entries=data["entries"] * 20_001)),
            "entries passes the limit of 20000",
        ),
        (
            edited(lambda data: data["setup"]["teams"]["a"].update(name="Я" * 61)),
            "name passes the limit of 60",
        ),
        (edited(lambda data: data["setup"]["teams"]["a"].update(starting_points=1000)), "limit of 999"),
        (edited(lambda data: data["entries"].append(adjustment(999))), "outside 0 to 999"),
        (edited(lambda data: data["entries"].append(adjustment(-2))), "outside 0 to 999"),
        (edited(lambda data: data["entries"][0]["events"][1].update(number=6)), "not in the match"),
        (
            edited(lambda data: data["entries"][0]["events"][1].update(event="teleported")),
            "entries[0].events[1]",
        ),
        (edited(lambda data: data["ruleset"]["tokens"].update(highest=2)), "ruleset.tokens"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_match_or_passes_a_limit(tmp_path, content, words):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(Damaged) as raised:
        match_file.load(tmp_path / "m.json")
    assert words in raised.value.reason


def test_a_match_at_every_limit_loads(tmp_path):
    widest = "\x01" * 100  # Six bytes each in JSON.
    game = Game(999, a={"name": "Я" * 60}).do(Adjust(A, 0, widest))
    match = match_module.Match.replay(
        game.match.setup, game.match.ruleset, game.match.entries * 20_000, 20_000
    )
    match_file.save(tmp_path / "m.json", game.record._replace(match=match))
    assert match_file.load(tmp_path / "m.json").match.cursor == 20_000


def test_an_oversized_file_is_not_read_in(tmp_path):
    with (tmp_path / "m.json").open("wb") as file:
        file.truncate(16 * 1024 * 1024 + 1)
    tracemalloc.start()
    with pytest.raises(FileProblem, match="limit of 16 MB"):
        match_file.load(tmp_path / "m.json")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_match_that_passed_through_notepad(tmp_path, encoding):
    record = Game(a={"player": "Ира"}).record
    (tmp_path / "m.json").write_text(match_file.encode(record).decode(), encoding=encoding)
    assert match_file.load(tmp_path / "m.json") == record


def test_long_matches_saved_in_turn_never_borrow_each_others_entries(tmp_path):
    one, other = Game().play("a.plus " * 249), Game().play("b.plus " + "a.plus " * 499)
    for game, moves in [
        (one, ""),
        (one, "a.plus"),
        (one, "a.plus"),
        (other, ""),
        (one, ""),
        (other, "b.minus"),
    ]:
        match_file.save(tmp_path / "m.json", game.play(moves).record)
        assert match_file.load(tmp_path / "m.json") == game.record
    match_file.save(tmp_path / "m.json", other.undo().undo().play("b.plus").record)
    assert match_file.load(tmp_path / "m.json") == other.record
