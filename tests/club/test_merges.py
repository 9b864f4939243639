"""Two names that are one person."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tests.club.evening import contents
from tests.club.laptop import as_released, swap
from tests.processes import vptracker
from vptracker.club import old_renamings
from vptracker.club.listing import what_needs_a_look
from vptracker.club.merges import CannotMerge, Merge, Merges
from vptracker.club.standings import Standings
from vptracker.match.details import named_as
from vptracker.requests import ChangeSetup
from vptracker.text import people

SAVES = Path(__file__).parents[1] / "saves"


def test_a_merge_rewrites_no_match_and_covers_those_that_arrive_later(a, b):
    a.begin("Borris v Anna").end("a").begin("Boris v Anna").end("a")
    before = contents(a.folders.matches)
    assert contents(a.merge("Borris", "Boris").folders.matches) == before
    a.take(b.begin("borris & Clara v Anna").end("a"))
    assert a.winners == ["Boris", "Boris", "Boris", "Clara"]


def test_merges_from_both_laptops_meet_are_named_and_are_taken_back_on_both(a, b):
    b.take(a.begin("Borris v Ana").end("a"))
    a.merge("Borris", "Boris")
    b.merge("Ana", "Anna")
    assert (a.take(b.send()).news, b.take(a).news) == (["Ana counts as Anna."], ["Borris counts as Boris."])
    assert list(a.standings) == list(b.standings) == ["Boris", "Anna"]
    (place,) = [place for place, each in enumerate(b.records.merges.in_force) if each.old == "Borris"]
    b.take_back(place)
    assert (b.take(a).news, a.take(b).news) == ([], ["Borris no longer counts as Boris."])
    assert list(a.standings) == list(b.standings) == ["Borris", "Anna"]


def test_one_step_takes_back_a_merge_that_both_made(a, b):
    b.take(a.begin("Borris v Anna").end("a"))
    assert a.merge("Borris", "Boris").take(b.merge("Borris", "Boris")).news == []
    assert a.take_back().winners == ["Borris"]


def test_a_circle_is_one_person_with_one_spelling(a, b):
    b.take(a.begin("Alex v Anna").end("a").begin("Sasha v Anna").end("a"))
    a.merge("Alex", "Sasha")
    b.merge("Sasha", "Alex")
    swap(a, b)
    assert a.winners == b.winners in (["Alex"] * 2, ["Sasha"] * 2)
    b.take(a.merge(a.winners[0], "Alexander"))
    assert b.winners == ["Alexander"] * 2


def test_a_name_that_leads_to_two_people_stays_itself_and_the_standings_say_why(a, b):
    a.begin("Anna K v Boris").end("a").begin("Anna v Boris", "").end("b").merge("Anna", "Anna K")
    b.begin("Anna M v Boris").end("a").merge("Anna", "Anna M")
    why = "Anna was merged into both Anna K and Anna M, and so counts as neither."
    assert why in a.take(b.send()).news
    b.take(a.send())
    assert (a.winners, a.standings) == (["Anna K", "Anna M", "Boris"], b.standings)
    (annas,) = [each.file for each in a.counted if "Anna" in each.players]
    assert what_needs_a_look(a.records, a.records.listed) == (why, {annas})
    assert why in vptracker("history", "--data-dir", a.folders.data).stdout.decode()
    with pytest.raises(CannotMerge, match="Take one of those back"):
        a.merge("Anna", "Anna K")
    assert (a.merge("Anna M", "Anna K").records.merges.unclear, a.standings["Anna K"][0]) == ({}, 3)


@pytest.mark.parametrize(
    ("facts", "counted_as"),
    [
        ("b>c a>b", "c c c d"),
        ("a>b b>c c>a d>b", "a a a a"),
        ("a>b b>a b>c", "c c c d"),
        ("a>b a>c d>a", "a b c a"),
        ("a>b a>c b>d c>d", "d d d d"),
        ("a>b b>a a>c b>d", "a a c d"),
        ("a>A", "A b c d"),
    ],
)
def test_chains_and_circles(facts, counted_as):
    merged = Merges(Merge(1, f"{n:06}-{0:012}", *each.split(">")) for n, each in enumerate(facts.split()))
    assert [merged.counts_as(name)[0] for name in "abcd"] == counted_as.split()


def test_a_chain_as_long_as_a_zip_allows():
    merged = Merges(Merge(1, f"{n:06}-{0:012}", f"p{n}", f"p{n + 1}") for n in range(20_000))
    assert merged.counts_as("p0") == ["p20000"]


def test_merging_into_a_former_name_keeps_the_present_one(a):
    a.begin("Ana v Boris").end("a").begin("Anna v Boris").end("a")
    assert a.merge("Anna", "Anna K").merge("Ana", "Anna").winners == ["Anna K"] * 2


@pytest.mark.parametrize("match", ["Alex v Alexander", "Alex & Alexander v Boris"])
def test_a_merge_never_makes_two_of_a_matchs_players_one(a, b, match):
    a.begin("Alex v Boris").end("a").merge("Alex", "Alexander").take(b.begin(match).end("a"))
    assert (a.standings["Alex"][:2], a.standings["Alexander"][0]) == ((1, 1), 2)


def test_a_list_of_names_can_be_merged_into_a_team(a):
    a.begin("Borris, Dmitri v Anna").end("a").merge("Borris, Dmitri", "Borris & Dmitri")
    assert a.merge("Borris", "Boris").winners == ["Boris", "Dmitri"]


@pytest.mark.parametrize(
    ("typed", "team"),
    [
        ("Boris, Dmitri", "Boris & Dmitri"),
        ("Anna and Clara", "Anna & Clara"),
        ("Anna/Clara", "Anna & Clara"),
        ("Аня и Боря + Вера", "Аня & Боря & Вера"),
        ("Anna & Clara", None),
        ("Sandra", None),
        ("Anna,", None),
    ],
)
def test_what_looks_like_a_team(typed, team):
    assert people.as_team(typed) == team


@pytest.mark.parametrize("second", ["Reich 2", "Рейх 2"])
def test_two_sides_of_one_faction_count_as_that_faction(a, second):
    setup = named_as(a.begin().end("a").players.match.setup, {"a.name": "Reich", "b.name": second})
    sides = Standings(a.handle(ChangeSetup(setup)).records.listed).sides
    assert {name: tally.counts for name, tally in sides.items()} == {"Reich": (2, 1, 0, 1)}


def test_a_damaged_merge_is_named_and_a_good_copy_comes_in(a, b):
    b.take(a.begin("Borris v Anna").end("a").merge("Borris", "Boris"))
    (path,) = b.folders.people.iterdir()
    path.write_text("{")
    assert path.name in vptracker("history", "--data-dir", b.folders.data).stderr.decode()
    b.take(a)
    assert (Merges.read(b.folders).counts_as("Borris"), path.read_text()) == (["Boris"], "{")


def test_a_merge_into_nobody_is_passed_over():
    assert Merges([Merge(1, "000001-5f0c1d7e9b2a", "Anna", "&")]).counts_as("Anna") == ["Anna"]


def test_a_merges_identity_is_never_a_path(a, b):
    b.begin().folders.people.mkdir()
    fact = {"version": 1, "identity": "../../outside", "old": "Anna", "new": "Ana"}
    (b.folders.people / "x.json").write_text(json.dumps(fact))
    assert (len(a.take(b).unreadable), a.folders.people.exists()) == (1, False)


def test_the_frozen_merge_opens_and_is_what_we_write_today(a):
    a.folders.people.mkdir()
    shutil.copy(SAVES / "v1.merge.json", a.folders.people)
    (merge,) = a.records.merges.in_force
    assert (merge.old, merge.new) == ("Borris", "Boris")
    assert json.loads(msgspec.json.encode(merge)) == json.loads((SAVES / "v1.merge.json").read_bytes())


def test_a_renaming_that_the_release_stored_is_taken_back_on_both_laptops(a, b):
    path = a.begin("Clara & Alexander v Boris").end("a").players.path
    a.begin("Alexander v Boris").end("a").launch()
    as_released(path.rename(path.with_stem("2026-03-14-193000-1")))
    shutil.copy(SAVES / "v1.renamings.json", a.folders.renamings)
    b.take(a)
    list(old_renamings.take_back_latest(a.folders, a.players.path))
    b.take(a)
    assert a.winners == b.winners == ["Alex", "Alexander", "Clara"]
    assert old_renamings.load(a.folders.renamings) == ()
