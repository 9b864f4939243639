import json
import tracemalloc
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import astuple, replace

from tests.game import A, Game, TimedGame
from vptracker.match import mending
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules.events import Event, Mend, Mended
from vptracker.rules.spends import Spend
from vptracker.rules.vocabulary import Who
from vptracker.storage import lineups, match_file, settings
from vptracker.storage.files import Damaged, FileProblem
from vptracker.storage.record import with_origin
from vptracker.storage.settings import SettingsFile

SAVES = Path(__file__).parents[1] / "saves"


def known_then(value, frozen):
    """The value without the fields that came after the frozen one was written."""
    if isinstance(frozen, dict):
        return {key: known_then(value[key], frozen[key]) for key in frozen}
    if isinstance(frozen, list):
        return [known_then(*pair) for pair in zip(value, frozen, strict=True)]
    return value


@pytest.mark.parametrize("version", range(1, match_file.VERSION + 1))
def test_every_released_format_opens_whole_without_the_rules(version, monkeypatch):
    def rule_on(*_):
        raise AssertionError("loading asked the rules")

    monkeypatch.setattr("vptracker.rules.decide._rule_on", rule_on)
    record = match_file.load(SAVES / f"v{version}.json")
    match = record.match
    expected = json.loads((SAVES / f"v{version}.expected.json").read_bytes())
    assert [[each.sides.a.points, each.sides.b.points] for each in match.states] == expected["totals"]
    for name, cursor in (("at_the_cursor", match.cursor), ("at_the_end", len(match.entries))):
        frozen = {key: value for key, value in expected[name].items() if (key, value) != ("setup", None)}
        assert known_then(as_data(match.go_to(cursor).state), frozen) == frozen
    assert (record.seconds, match.setup.teams.a.player, match.ruleset.caps.hero) == (2520, "Ира", 3)
    assert (match.abandoned, match.note) == (expected.get("abandoned", False), expected.get("note", ""))


def test_a_play_keeps_its_checksum_in_every_release():
    """Stored stamps name plays by it. A new field in an event needs a default, which is then left out."""
    old, new = (match_file.load(SAVES / f"v{version}.json") for version in (4, 5))
    assert with_origin(old).stamps.origin == new.stamps.origin


def as_data(state):
    """With its sets in order, which msgspec can't do for a set of characters."""
    in_order = {name: tuple(sorted(getattr(state.turn, name), key=astuple)) for name in ("activated", "gone")}
    state = replace(state, turn=replace(state.turn, **in_order))
    return json.loads(msgspec.json.encode(state, order="deterministic"))


def test_the_frozen_match_has_every_kind_of_event_and_is_what_we_write_today():
    path = SAVES / f"v{match_file.VERSION}.json"
    record = match_file.load(path)
    events = [event for entry in record.match.entries for event in entry.events]
    edits = [edit for event in events if isinstance(event, Mended) for edit in event.edits]
    assert {type(event) for event in [*events, *(each for edit in edits for each in edit.was)]} == set(
        get_args(Event)
    )
    assert {event.kind for event in events if isinstance(event, Mended)} == set(Mend)
    assert json.loads(match_file.encode(record)) == json.loads(path.read_bytes())


@pytest.mark.parametrize("version", range(1, settings.VERSION + 1))
def test_frozen_settings_open_whole(version):
    path = SAVES / f"v{version}.settings.json"
    file, frozen = SettingsFile(path), json.loads(path.read_bytes()) | {"version": settings.VERSION}
    assert file.problem is None
    assert known_then(json.loads(msgspec.json.encode(file.settings)), frozen) == frozen


def test_the_latest_frozen_settings_have_every_field():
    frozen = json.loads((SAVES / f"v{settings.VERSION}.settings.json").read_bytes())
    assert set(frozen) == set(settings.Settings.__struct_fields__)


def test_frozen_line_ups_open():
    assert lineups.read(SAVES / "v1.lineups.json").lineups["Rangers"].roster[0].movement == (7, 6, 5, 4)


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
        (b'{"version": "1", "cursor": 0}', "got `str` - at `$.version`"),
        (b'{"about": "Another app"}', "no vptracker match"),
        (b'{"deep":' + b"[" * 200_000, "nested too deeply"),
        (edited(lambda data: data.update(version=0)), ">= 1 - at `$.version`"),
        (edited(lambda data: data.update(cursor=2)), "entries are missing"),
        (
            edited(lambda data: data.update(entries=data["entries"] * 20_001)),
            "entries passes the limit of 20000",
        ),
        (
            edited(lambda data: data["setup"]["teams"]["a"].update(name="Я" * 61)),
            "length <= 60 - at `$.setup.teams.a.name`",
        ),
        (edited(lambda data: data["setup"]["teams"]["a"].update(starting_points=1000)), "<= 999"),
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
    game = Game(999, a={"name": "Я" * 60}).do(cmd.Adjust(A, 0, widest))
    match = Match.replay(game.match.setup, game.match.ruleset, game.match.entries * 20_000, 20_000)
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
    assert match_file.load(tmp_path / "m.json")._replace(changed=None) == record


def test_next_activation_in_version_1_still_never_lapses():
    match = match_file.load(SAVES / "v1.json").match
    assert (match.go_to(16).lapses_at(), match.go_to(22).lapses_at()) == (None, 2010)


def test_version_1_is_saved_again_as_the_same_match(tmp_path):
    record = match_file.load(SAVES / "v1.json")
    match_file.save(tmp_path / "m.json", record)
    assert match_file.load(tmp_path / "m.json")._replace(changed=None) == record


def mended(edit):
    data = json.loads(match_file.encode(TimedGame().play("a.plus a.1.move").remove(1).record))
    edit(data["entries"][2]["events"][0])
    return json.dumps(data).encode()


@pytest.mark.parametrize(
    "edit",
    [
        lambda mend: mend.update(index=2),
        lambda mend: mend.update(edits=[]),
        lambda mend: mend["edits"].append(mend["edits"][0] | {"index": 2}),
    ],
)
def test_a_mend_of_an_entry_that_it_cannot_have_changed(tmp_path, edit):
    (tmp_path / "m.json").write_bytes(mended(edit))
    with pytest.raises(Damaged, match="a mend names an entry"):
        match_file.load(tmp_path / "m.json")


def test_undo_stops_at_a_mend_whose_old_entries_are_damaged(tmp_path):
    (tmp_path / "m.json").write_bytes(mended(lambda mend: mend["edits"][0]["was"][0].update(points=-9)))
    match = match_file.load(tmp_path / "m.json").match
    assert (match.go_to(0).code, match.state.points(A)) == ("damaged_mend", 1)


@pytest.mark.parametrize("number", [0, 6, 9, -1])
@pytest.mark.parametrize("kind", [lambda who: cmd.Buy(who, Spend.MOVE), cmd.Eliminate, cmd.Reinforce])
def test_a_character_who_is_not_in_the_match_is_refused(number, kind):
    assert Game().refuses(kind(Who(A, number))) == "not_applicable"


@pytest.mark.parametrize(("seconds", "kept"), [(-1, 0), (1.5, 1), (2**31, 2**31), (2**70, 2**31)])
def test_any_time_on_the_clock_loads_again(tmp_path, seconds, kept):
    game = TimedGame().wait(seconds).play("a.plus").remove(1)
    match_file.save(tmp_path / "m.json", game.record._replace(seconds=seconds))
    match, _started, clock, *_rest = match_file.load(tmp_path / "m.json")
    assert [clock, *(entry.seconds for entry in match.entries)] == [kept] * 3


def test_free_moves_take_memory_in_proportion(tmp_path):
    game = Game(rules={"costs": {"move": 0}}).play("a.1.move a.1.move")
    first, again = game.match.entries

    def memory_for(moves):
        tracemalloc.start()
        game.match = Match.replay(
            game.match.setup, game.match.ruleset, [first, *[again] * (moves - 1)], moves
        )
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return held

    assert memory_for(2_500) * 5 > memory_for(10_000)
    match_file.save(tmp_path / "m.json", game.play("a.1.move").record)
    assert match_file.load(tmp_path / "m.json").match.state.activation.count(Who(A, 1), Spend.MOVE) == 10_001


def test_a_full_match_can_be_ended_and_loads(tmp_path):
    game = Game().play("next-activation")
    game.match = Match.replay(game.match.setup, game.match.ruleset, game.match.entries * 20_000, 20_000)
    assert game.refuses("a.plus") == mending.remove(game.match, 19_999).code == "log_full"
    match_file.save(tmp_path / "m.json", game.do(cmd.EndMatch(A)).record)
    assert match_file.load(tmp_path / "m.json").match.state.result.winner is A
    assert game.refuses(cmd.EndMatch(A)) == "match_ended"
