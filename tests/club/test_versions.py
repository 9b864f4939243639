"""Which version of a match counts. A and B are laptops, and B's clock is two days out."""

import re
import shutil
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest

from tests.club.evening import contents
from tests.club.laptop import Laptop, as_released, swap
from tests.game import STARTED, B
from tests.processes import vptracker
from vptracker import requests as req
from vptracker.club.deletions import Deletions
from vptracker.club.importing import Import
from vptracker.export.bg_stats import bg_stats_link
from vptracker.rules.commands import EndMatch, SetTurnLimit
from vptracker.storage import match_file


@pytest.fixture(params=["stamped", 4, 3])
def shared(request, a, b):
    """Returns a function that gives both laptops A's match, as today's file or an earlier release's."""

    def share():
        path = a.players.path
        a.handle(req.Begin(a.players.match.opening_setup, a.players.match.ruleset))
        if request.param != "stamped":
            as_released(path, request.param)
        b.take(a)
        a.open()
        b.open()

    return share


@pytest.fixture
def annas_win(a, shared):
    a.begin(moves="a.plus b.plus a.plus").end("a")
    shared()


@pytest.fixture
def in_doubt(a, b, shared):
    """Anna wins A's longer version, and Boris wins B's."""
    a.begin()
    shared()
    a.play("a.plus " * 9).end("a")
    b.end("b")
    swap(a, b)


def summary(laptop):
    return (
        laptop.winners,
        [each.note for each in laptop.counted],
        any(each.in_doubt for each in laptop.counted),
    )


# A version that continues another


@pytest.mark.usefixtures("annas_win")
class TestBothHoldAnnasWin:
    @pytest.mark.parametrize("is_open", [True, False])
    def test_a_note_does_not_bring_a_corrected_winner_back(self, a, b, is_open):
        a.correct("b")
        (b if is_open else b.launch()).note("Close")
        assert a.take(b).news == []
        (changed,) = b.take(a).news
        assert summary(a) == summary(b) == (["Boris"], ["Close"], False)
        assert ("Now: Boris wins" in changed, "Before: Anna wins" in changed) == (True, True)
        assert (a.players.match.note, a.players.notices) == ("Close", [])

    def test_a_note_on_a_copy_shows_on_the_version_that_counts(self, a, b):
        a.correct("b")
        b.launch().take(a)
        b.note("On the copy", b.row(is_copy=True))
        assert summary(b) == (["Boris"], ["On the copy"], False)

    @pytest.mark.parametrize("moves", ["undo", "undo b.plus", "undo undo undo undo"])
    def test_an_undone_ending_stays_undone(self, a, b, moves):
        a.play(moves)
        swap(a, b)
        assert summary(a) == summary(b) == ([], [""], False)

    def test_notes_written_apart_are_both_kept_until_an_edit_has_seen_them(self, a, b):
        a.note("Rain")
        b.note("Pizza")
        swap(a, b)
        assert a.only.note == b.only.note == "Pizza | Rain"
        b.launch().note("Dry")
        swap(a, b)
        assert a.only.note == b.only.note == "Dry"

    def test_two_long_notes_are_both_kept_and_the_files_still_load(self, a, b):
        a.note("a" * 500)
        b.note("b" * 500)
        swap(a, b)
        assert len(a.launch().open().only.note) == 1003
        assert a.launch().note("Short").only.note == "Short"

    def test_a_date_travels_apart_from_the_play(self, a, b):
        a.correct("b").name(a="Anna K")
        b.note(None, started=STARTED - timedelta(days=7))
        swap(a, b)
        assert a.standings == b.standings == {"Boris": (1, 1, 0, 0), "Anna K": (1, 0, 0, 1)}
        assert (
            (a.only.started, a.only.in_doubt)
            == (b.only.started, False)
            == (STARTED - timedelta(days=7), False)
        )

    def test_a_corrected_name_replaces_the_version_that_it_was_made_from(self, a, b):
        (line,) = b.take(a.name(a="Anya")).news
        assert (summary(b), "Now: Anya wins" in line) == ((["Anya"], [""], False), True)

    def test_names_changed_apart_are_in_doubt_unless_they_agree(self, a, b):
        swap(a.name(a="Anya"), b.name(a="anya"))
        assert not a.only.in_doubt
        swap(a.name(a="Ann"), b.name(a="Anni"))
        assert (a.only.in_doubt, a.standings) == (True, b.standings)

    def test_a_copy_shows_the_note_that_an_edit_of_it_would_replace(self, a, b):
        b.launch().take(a.correct("b").note("Rain"))
        assert b.view(b.row(is_copy=True)).match.note == "Rain"

    def test_corrected_seats_and_a_corrected_winner_do_not_cancel_out(self, a, b):
        a.name(a="Boris", b="Anna")
        b.correct("b")
        swap(a, b)
        assert summary(a) == summary(b) == (["Boris"], [""], True)

    def test_both_names_corrected_on_one_and_the_winner_on_both_is_in_doubt(self, a, b):
        a.name(a="Hanna", b="Borys").correct("b")
        b.correct("b")
        swap(a, b)
        assert [each.in_doubt for each in (*a.counted, *b.counted)] == [True] * 4

    def test_an_ending_stays_undone_through_a_restart_and_a_change_of_set_up(self, a, b):
        a.begin(moves="").end("a")
        b.take(a)
        a.play("undo").launch().handle(SetTurnLimit(5)).launch().play("b.plus").end("b").take(b)
        assert a.winners == ["Anna", "Boris"]

    def test_a_copy_that_the_release_deleted_does_not_keep_out_a_return_to_its_play(self, a, b):
        b.take(a.correct("b"))
        b.delete_as_released(b.row(is_copy=True)).take(a.play("undo"))
        assert summary(b) == (["Anna"], [""], False)

    def test_a_rival_that_the_release_deleted_stays_out(self, a, b):
        a.correct("b").take(b.play("undo"))
        a.delete_as_released(a.row(is_copy=True, in_doubt=True)).take(b)
        assert summary(a) == (["Boris"], [""], False)

    def test_an_abandoned_line_does_not_let_a_deleted_match_back(self, a, b):
        a.play("undo undo undo undo b.plus").end("b").delete().take(b)
        assert a.counted == []

    def test_the_same_correction_on_both_is_no_doubt_and_the_next_one_holds(self, a, b):
        a.correct("b")
        b.play("undo").end("b")
        swap(a, b)
        assert summary(a) == summary(b) == (["Boris"], [""], False)
        a.correct(None)
        swap(a, b)
        assert summary(a) == summary(b) == ([], [""], False)

    def test_a_script_continues_the_file_that_it_saves_over(self, a, b):
        record = match_file.load(path := a.launch().path_of())
        match_file.save(path, match_file.Record(record.match.go_to(3).perform(EndMatch(B)), record.started))
        b.note("Close")
        swap(a, b)
        assert summary(a) == summary(b) == (["Boris"], ["Close"], False)


# Nobody plays on in a replaced version


@pytest.mark.parametrize("way", ["import", "sync folder", "import, with another date"])
@pytest.mark.parametrize("has_ended", [True, False])
def test_a_launch_does_not_resume_a_match_that_went_on_elsewhere(a, b, shared, way, has_ended):
    a.begin()
    shared()
    stale = a.players.path
    b.play("b.plus b.plus")
    if has_ended:
        b.end("b")
    if "date" in way:
        b.note(None, started=STARTED - timedelta(days=7))
    if way == "sync folder":
        shutil.copy(b.players.path, stale.with_stem(f"{stale.stem} (conflicted copy)"))
    else:
        a.take(b)
    assert (a.launch().players.totals, a.players.notices) == ((2, 2) if has_ended else (3, 4), [])
    assert a.launch().players.path != stale


def test_opening_a_replaced_version_offers_the_one_that_counts(a, b, shared):
    a.begin()
    shared()
    b.end("b")
    a.take(b)
    for players in (a.players, a.launch().open(a.row(is_copy=True)).players):
        assert players.notices == ["Another version of this match counts: Boris wins, as the players agreed."]
        players.handle(players.screen.offer.request)
        assert (players.state.result.winner, players.notices, players.screen.offer) == (B, [], None)


def test_nor_one_that_a_sync_folder_replaced_while_it_was_open(a, b):
    b.take(a.begin(moves="a.plus a.plus"))
    shutil.copy(b.open().play("undo").end("b").players.path, a.players.path)
    assert "Another version" in a.handle(req.Save()).players.notices[0]
    assert (a.launch().players.totals, a.winners) == ((2, 2), ["Boris"])


def test_a_version_that_arrives_behind_the_windows_back_is_noticed_within_a_minute(a, b):
    b.take(a.begin())
    list(Import(a.folders, [b.open().end("b").folders.data]).run())
    assert "Another version" in a.players.wait(61).notices[0]
    assert a.handle(req.DismissNotice()).players.wait(120).notices == []


def test_ending_a_replaced_version_all_the_same_is_a_doubt(a, b, shared):
    a.begin()
    shared()
    b.play("b.plus").end("b")
    a.take(b)
    assert summary(a.end("a")) == (["Boris"], [""], True)


# Separate ways


@pytest.mark.usefixtures("in_doubt")
class TestInDoubt:
    def test_the_longer_counts_for_now_and_everything_says_so(self, a, b):
        assert summary(a) == summary(b) == (["Anna"], [""], True)
        assert sorted(each.outcome for each in b.records.listed) == [
            "In doubt, not counted: Boris wins the match",
            "In doubt: Anna wins the match",
        ]
        (line,) = a.take(b).news
        assert line.startswith("In doubt: 2026-03-14 19:31, Union (Anna) v Reich (Boris). For now: Anna wins")
        assert "in doubt" in b.players.notices[0]

    @pytest.mark.parametrize("chooser", ["a", "b"])
    def test_a_choice_travels_and_holds_through_later_play(self, a, b, chooser):
        laptop = {"a": a, "b": b}[chooser]
        laptop.choose(laptop.row(is_copy=True))
        swap(a, b)
        assert summary(a) == summary(b) == (["Boris"], [""], False)
        b.open().correct(None)
        swap(a, b)
        assert summary(a) == summary(b) == ([], [""], False)

    def test_both_can_count_and_be_corrected_each_alone(self, a, b):
        a.choose(a.only, both=True)
        b.correct(None).note("Drawn", b.row(is_copy=True))
        swap(a, b)
        assert a.standings == b.standings == {"Anna": (2, 1, 1, 0), "Boris": (2, 0, 1, 1)}
        assert sorted((each.note, each.in_doubt) for each in a.counted) == [("", False), ("Drawn", False)]

    @pytest.mark.parametrize("both", [False, True])
    def test_choices_that_disagree_are_in_doubt_until_one_has_seen_them(self, a, b, both):
        a.choose(a.only, both)
        b.choose(b.row(is_copy=True))
        swap(a, b)
        assert summary(a) == summary(b) == (["Anna"], [""], True)
        a.choose(a.row(is_copy=True, in_doubt=True))
        swap(a, b)
        assert summary(a) == summary(b) == (["Boris"], [""], False)

    @pytest.mark.parametrize("both", [False, True])
    def test_choices_that_agree_are_no_doubt(self, a, b, both):
        a.choose(a.only, both)
        b.choose(b.only, both)
        swap(a, b)
        assert (a.winners, summary(a)[2], summary(b)[2]) == (["Anna", "Boris"][: 1 + both], False, False)

    def test_a_choice_can_be_changed(self, a):
        a.choose(a.only)
        assert a.row(is_passed_over=True).outcome == "Not chosen: Boris wins the match"
        assert summary(a.choose(a.row(is_passed_over=True))) == (["Boris"], [""], False)

    def test_counting_both_can_be_taken_back(self, a, b):
        b.take(a.choose(a.only, both=True))
        (annas,) = [each for each in b.counted if each.is_one_of_both and each.result.winner != B]
        a.take(b.choose(annas))
        assert summary(a) == summary(b) == (["Anna"], [""], False)

    def test_new_play_in_a_version_that_lost_is_a_doubt_again(self, a, b):
        a.choose(a.only)
        b.play("undo b.plus").end("b")
        swap(a, b)
        assert summary(a) == summary(b) == (["Anna"], [""], True)

    def test_deleting_covers_both_versions_and_so_does_restoring(self, a, b):
        b.take(a.delete().send())
        assert a.records.listed == b.records.listed == []
        a.take(b.restore().send())
        assert summary(a) == summary(b) == (["Anna"], [""], True)

    def test_each_of_two_that_both_count_is_deleted_and_restored_alone(self, a, b):
        annas = a.only
        b.take(a.choose(annas, both=True).delete(annas))
        assert a.winners == b.winners == ["Boris"]
        b.take(a.delete().restore(annas))
        assert a.winners == b.winners == ["Anna"]

    def test_two_that_both_count_have_their_own_ids_in_bg_stats(self, a):
        links = [bg_stats_link(a.view(row)) for row in a.choose(a.only, both=True).counted]
        assert len({re.search("sourcePlayId(.*?)playDate", link)[1] for link in links}) == 2


def test_a_finished_version_counts_before_a_longer_one(a, b, shared):
    a.begin()
    shared()
    a.play("a.plus " * 9)
    b.end("b")
    swap(a, b)
    assert summary(a) == summary(b) == (["Boris"], [""], True)


@pytest.mark.parametrize("trial", ["a.plus", "a.plus undo", "a.plus, by the release"])
@pytest.mark.parametrize("is_swapped_early", [False, True])
def test_two_pairs_who_play_on_in_a_copied_folder_play_two_matches(a, tmp_path, trial, is_swapped_early):
    a.play(trial.partition(",")[0])
    if "release" in trial:
        as_released(a.players.path)
    shutil.copytree(a.folders.data, tmp_path / "copy")
    b = Laptop(tmp_path / "copy").name(a="Dan", b="Clara")
    a.launch().name(a="Anna", b="Boris").end("a")
    if is_swapped_early:
        swap(a, b)
        assert (b.winners, b.launch().players.match.setup.teams.a.player) == (["Anna"], "Dan")
    b.end("a")
    swap(a, b)
    assert summary(a) == summary(b) == (["Anna", "Dan"], ["", ""], "undo" not in trial)


def test_with_one_player_in_common_it_is_a_doubt_and_each_keeps_its_names(a, b):
    b.take(a.play("a.plus"))
    a.name(a="Anna", b="Boris").end("a")
    b.open().name(a="Clara", b="Anna").end("a")
    swap(a, b)
    assert (len(a.winners), a.only.in_doubt) == (1, True)
    a.choose(a.only, both=True)
    swap(a, b)
    assert a.standings == b.standings == {"Clara": (1, 1, 0, 0), "Anna": (2, 1, 0, 1), "Boris": (1, 0, 0, 1)}


@pytest.mark.parametrize("name", ["Borys", "Clara"])
def test_a_version_that_lost_lends_no_name_however_alike(a, b, name):
    b.take(a.begin())
    a.play("a.plus a.plus").end("b").take(b.open().name(b=name).end("a"))
    assert a.choose(a.only).winners == ["Boris"]


def test_a_second_pair_at_a_named_copy_gets_a_match_of_its_own(a, b):
    b.take(a.begin())
    a.end("a").take(b.open().name(a="Dan", b="Clara"))
    news = b.play("b.plus").end("a").take(a).news
    assert ["both count for now" in line for line in news] == [True, True]
    a.take(b)
    assert summary(a) == summary(b) == (["Anna", "Dan"], ["", ""], True)
    b.take(a.choose(a.counted[0], both=True))
    assert summary(a) == summary(b) == (["Anna", "Dan"], ["", ""], False)


@pytest.mark.parametrize("pair", ["Mary v Dan", "Clara v Dan"])
def test_names_that_look_alike_decide_nothing(a, b, pair):
    b.take(a.begin("Mark v Boris"))
    a.end("a").take(b.open().name(**dict(zip("ab", pair.split(" v "), strict=True))).end("b"))
    assert summary(a) == (["Dan", "Mark"], ["", ""], True)
    dans = next(each for each in a.counted if "Dan" in each.players)
    assert summary(a.choose(dans)) == (["Dan"], [""], False)


def test_one_sittings_many_entries_do_not_hide_its_change_of_name(a, b):
    path = a.begin().name(a="Anya").players.path
    b.take(path)
    a.name(a="Ann")
    b.open().play("a.plus " * 5).end("a")
    assert a.take(b).news[-1].startswith("In doubt")


@pytest.mark.parametrize("words", ["show", "export --format text"])
def test_the_commands_take_the_version_that_counts(a, b, words):
    def run(*more):
        return vptracker(*words.split(), *more, "--data-dir", b.folders.data)

    a.take(b.begin("Clara v Dmitri").end("a").begin().end("a"))
    b.take(a.edit(a.counted[-1], ending=EndMatch(B)))
    assert b"Boris wins" in run().stdout
    assert b"Another version of this match counts" in run(b.players.path).stderr
    list(Import(b.folders, [a.delete(a.counted[-1]).folders.data]).run())
    assert b"Clara wins" in run().stdout


@pytest.mark.parametrize("started", [None, STARTED - timedelta(days=7)])
def test_an_imported_version_finds_the_file_in_which_the_match_was_set_up(a, b, started):
    a.begin(moves="").clock.passed += 120
    b.take(a.play("a.plus"))
    own = a.players.path
    a.take(b.note("Rain", started=started))
    a.end("b")
    (imported,) = set(a.folders.matches.glob("*-id*.json")) - {own}
    assert b"Another version" in vptracker("show", imported, "--data-dir", a.folders.data).stderr


# Deleting


@pytest.mark.parametrize("is_theirs_stamped", [True, False])
def test_a_deleted_leftover_does_not_keep_the_result_out(a, b, shared, is_theirs_stamped):
    a.begin()
    shared()
    path = b.end("b").players.path
    if not is_theirs_stamped:
        as_released(path)
    taking = a.delete().take(b)
    assert (taking.new, a.winners) == (1, ["Boris"])
    assert taking.news[0].startswith("Deleted here, but back")


def test_what_a_deleted_match_had_seen_stays_out(a, b, shared):
    a.begin()
    shared()
    a.end("a").correct("b").delete()
    assert (a.take(b.note("Later")).known, a.records.listed) == (1, [])


@pytest.mark.parametrize("restorer", [0, 1])
def test_a_deletion_travels_in_a_zip_and_either_laptop_can_restore(a, b, shared, restorer):
    a.begin().end("a")
    shared()
    (line,) = b.take(a.delete().send()).news
    assert (line.startswith("Deleted on another laptop"), b.counted) == (True, [])
    assert "has been deleted" in b.players.notices[0]
    first, second = (a, b)[restorer], (b, a)[restorer]
    (line,) = second.take(first.restore().send()).news
    assert (line.startswith("Deleted here, but back"), a.winners, b.winners) == (True, ["Anna"], ["Anna"])
    assert second.take(first.delete()).news[0].startswith("Deleted on another laptop")


def test_a_new_name_is_play_that_a_deletion_had_not_seen(a, b):
    b.take(a.begin().end("a"))
    a.delete().take(b.open().name(a="Clara"))
    assert a.winners == ["Clara"]


def test_a_launch_does_not_resume_a_match_that_another_laptop_deleted(a, b):
    b.take(a.begin())
    list(Import(a.folders, [b.delete().folders.data]).run())
    assert a.launch().players.match.entries == ()


def test_an_abandoned_line_is_deleted_on_its_own(a):
    a.begin(moves="a.plus " * 5 + "undo " * 4 + "b.plus").end("a")
    assert [each.abandoned for each in a.delete(a.row(abandoned=True)).records.listed] == [False]
    assert [each.abandoned for each in a.restore().delete().records.listed] == [True]


def test_the_frozen_deletion_opens_and_is_what_we_write_today(a):
    saves = Path(__file__).parents[1] / "saves"
    a.take(saves / "v5.json")
    a.folders.deletions.mkdir()
    path = Path(shutil.copy(saves / "v1.deletion.json", a.folders.deletions))
    (deletion,) = Deletions.read(a.folders).facts.values()
    assert (a.records.listed, msgspec.json.encode(deletion)) == ([], path.read_bytes().strip())


# Files from before stamps


@pytest.fixture
def two_old_versions(a, b):
    """The release counts the later one, in which Boris has won, and the other has a note."""
    earlier = shutil.copy(a.begin().end("a").note("Rain").players.path, a.folders.matches / "earlier.json")
    later = a.correct("b").note("").players.path
    a.launch()
    as_released(earlier)
    as_released(later)


@pytest.mark.usefixtures("two_old_versions")
def test_a_detail_does_not_change_an_old_files_rank(a):
    assert summary(a) == (["Boris"], ["Rain"], False)
    a.open(a.row(is_copy=True)).note("Sun", a.row(is_copy=True))
    assert summary(a) == (["Boris"], ["Sun"], False)


@pytest.mark.usefixtures("two_old_versions")
def test_correcting_the_old_version_that_counted_raises_no_doubt(a):
    assert summary(a.open().correct(None)) == ([], ["Rain"], False)


@pytest.mark.usefixtures("two_old_versions")
def test_correcting_an_old_copy_does(a):
    assert a.open(a.row(is_copy=True)).correct(None).only.in_doubt


def test_opening_an_old_copy_leaves_its_players_in_it(a, b):
    b.take(a.play("a.plus"))
    paths = (
        a.name(a="Anna", b="Boris").end("a").players.path,
        b.open().name(a="Dan", b="Clara").end("a").players.path,
    )
    for laptop, path in zip((a, b), paths, strict=True):
        laptop.launch()
        as_released(path)
    shutil.copy(paths[1], a.folders.matches / "theirs.json")
    copy = a.row(is_copy=True)
    assert a.open(copy).handle(req.Save()).row(is_copy=True) == copy


def test_a_note_by_the_release_is_kept_beside_one_written_apart(a, b):
    b.take(a.begin().end("a"))
    ours, theirs = a.players.path, b.note("Rain").path_of()
    a.launch()
    as_released(ours)
    as_released(theirs)
    a.note("Pizza").take(b)
    assert a.only.note == "Pizza | Rain"


@pytest.mark.usefixtures("in_doubt")
def test_an_import_only_adds_files_and_a_second_adds_none(a, b):
    b.note("Close", b.row(is_copy=True)).merge("Boris", "Bob")
    before = contents(a.launch().folders.data)
    list(Import(a.folders, [b.folders.data]).run())
    after = contents(a.folders.data)
    list(Import(a.folders, [b.send()]).run())
    assert before.items() < after.items() == contents(a.folders.data).items()
