import base64
import json
import sys
from itertools import count, pairwise

import pytest
from msgspec.structs import replace

from tests.game import Game
from vptracker.phones.links import Table, following, seats, still_alive, why_watch_only, without_codes
from vptracker.rules.commands import TrackWounds
from vptracker.storage.settings import PhoneLink, PhoneSettings, Settings, SettingsFile

NOW, FILES = 1e9, count()


def match_of(players, identity="", moves=""):
    one, other = players.split("/")
    match = replace(Game(a={"player": one}, b={"player": other}).play(moves).match, identity=identity)
    return Table(match, f"{next(FILES)}.json")


def first_links_play(*steps):
    """What the first match's two links do in the last. Each is a new match, unless a word goes before it."""
    table = steps[0]
    first = phones = following(PhoneSettings(), table, NOW)
    for how, step in pairwise(steps):
        if not isinstance(step, str):
            continues = table.key if how in ("then", "rematch") else None
            phones, table = following(phones, step, NOW, continues, how not in ("then", "open")), step
    return " ".join(seats(phones, table)[link.secret] for link in (first.a, first.b))


@pytest.mark.parametrize(
    ("matches", "play"),
    [
        ("Anna/Boris Boris/Anna", "b a"),
        ("Anna/Boris ÁNNA/Clara", "a watch"),
        ("Mark/Ben Mary/Ruben", "watch watch"),
        ("Anna/Boris Clara/Dan Boris/Anna", "b a"),
        ("Anna/Boris /", "watch watch"),
        ("Anna/Boris Clara&Anna/Boris", "a b"),
        ("Anna&Clara/Boris Boris/Clara", "watch a"),
        ("Anna&Clara/Boris Boris/Clara&Dan&Anna", "b a"),
        ("Anna&Clara/Boris Anna/Boris+Clara", "watch b"),
        ("/ Anna/Boris Boris/Anna", "b a"),
        ("Anna/ Boris/Anna", "b a"),
    ],
)
def test_a_link_plays_where_its_player_is(matches, play):
    assert first_links_play(*map(match_of, matches.split())) == play


def test_a_link_without_a_name_belongs_to_its_match_and_its_rematches():
    tonight, other = match_of("/", "tonight", "a.plus b.plus"), match_of("/", "other", "a.plus")
    assert (
        first_links_play(tonight, "open", other) == first_links_play(tonight, match_of("/")) == "watch watch"
    )
    assert first_links_play(tonight, "open", other, "open", tonight) == "a b"
    assert first_links_play(tonight, "rematch", match_of("/"), "rematch", match_of("/")) == "a b"
    assert first_links_play(tonight, "rematch", match_of("/"), match_of("Clara/Dan")) == "watch watch"
    named = match_of("Anna/", "tonight", "a.plus b.plus")
    assert first_links_play(match_of("/"), "then", tonight, "then", named, match_of("/Anna")) == "b watch"


def test_it_carries_over_until_its_own_side_has_played():
    begun = match_of("/", "trial", "a.plus")
    assert first_links_play(match_of("/"), "then", begun, match_of("Anna/Boris")) == "watch b"


def test_opening_a_past_match_gives_it_no_name():
    scanned = match_of("/"), "open", match_of("Mark/Mary", "last week", "a.plus")
    assert first_links_play(*scanned) == "watch watch"
    assert first_links_play(*scanned, match_of("Anna/Boris"), match_of("Boris/Anna")) == "b a"


def test_a_change_of_set_up_before_the_first_move_binds_no_link():
    set_up = Table(Game().do(TrackWounds(True)).match, "set-up.json")
    assert first_links_play(set_up, match_of("Anna/Boris")) == "a b"


def test_a_link_that_only_watches_says_to_scan_again():
    phones = following(PhoneSettings(), match_of("Anna & Clara/Boris"), NOW)
    alone = match_of("Anna/Dan")
    reasons = why_watch_only(following(phones, alone, NOW, None, True), alone)
    assert [reasons[link.secret].count("If you are playing, scan") for link in (phones.a, phones.b)] == [1, 1]


def test_a_newcomer_who_scans_an_unnamed_side_keeps_her_link():
    phones = following(following(PhoneSettings(), match_of("Anna/Boris"), NOW), match_of("Anna/"), NOW)
    assert following(phones, match_of("Anna/Clara"), NOW, is_new=True).b.secret == phones.b.secret


@pytest.mark.parametrize(("hours", "is_alive"), [(11.9, True), (12.1, False), (-13, False)])
@pytest.mark.parametrize("is_released", [False, True])
def test_a_players_link_ends_after_twelve_hours_without_use(hours, is_alive, is_released):
    match = match_of("Anna/")
    old = following(PhoneSettings(), match, NOW)
    if is_released:
        old = PhoneSettings(
            a=PhoneLink("A" * 22, "Anna"), b=PhoneLink("B" * 22), watch=old.watch, last_on=NOW
        )
    later = seats(following(old, match, NOW + hours * 3600), match)
    assert [link.secret in later for link in (old.a, old.b, old.watch)] == [is_alive, is_alive, True]


def test_use_keeps_a_link_alive():
    match = match_of("Anna/Boris")
    old = following(PhoneSettings(), match, NOW)
    used = still_alive(old, NOW + 11 * 3600, {old.a.secret})
    later = seats(following(used, match, NOW + 22 * 3600), match)
    assert (old.a.secret in later, old.b.secret in later) == (True, False)


def test_every_secret_is_new_and_of_128_bits():
    match = match_of("/")
    old = following(PhoneSettings(a=PhoneLink("typed by hand", last_used=NOW)), match, NOW)
    secrets = {*seats(old, match), *seats(following(without_codes(old), match, NOW), match)}
    assert [len(base64.urlsafe_b64decode(f"{secret}==")) for secret in secrets] == [16] * 6


@pytest.mark.parametrize(("hours", "stay_on"), [(0, True), (11.9, True), (12.1, False), (-13, False)])
def test_phones_come_back_within_twelve_hours(hours, stay_on):
    assert Settings(phones=PhoneSettings(last_on=NOW)).phones_stay_on(NOW + hours * 3600) is stay_on


@pytest.mark.skipif(sys.platform == "win32", reason="There the user's own folder keeps others out.")
def test_only_its_owner_can_read_the_file_of_secrets(tmp_path):
    (path := tmp_path / "settings.json").write_text(json.dumps({"version": 4, "phones": {"port": 8741}}))
    path.chmod(0o644)
    file = SettingsFile(path)
    assert path.stat().st_mode & 0o777 == 0o600
    file.change({"theme": "dark"})
    assert path.stat().st_mode & 0o777 == 0o600
