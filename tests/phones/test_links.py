import base64
import json
import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.game import Game
from vptracker.phones.links import following, seats, still_alive, without_codes
from vptracker.rules.commands import TrackWounds
from vptracker.storage.settings import PhoneLink, PhoneSettings, Settings, SettingsFile

NOW = 1e9


def match_of(players, identity=""):
    one, other = players.split("/")
    return replace(Game(a={"player": one}, b={"player": other}).match, identity=identity)


def first_links_play(*matches, rematch=False):
    """What the two links given out in the first match do in the last."""
    first = phones = following(PhoneSettings(), matches[0], NOW)
    for before, match in pairwise(matches):
        phones = following(phones, match, NOW, before if rematch else None)
    return " ".join(seats(phones, matches[-1])[link.secret] for link in (first.a, first.b))


@pytest.mark.parametrize(
    ("matches", "play"),
    [
        ("Anna/Boris Boris/Anna", "b a"),
        ("Anna/Boris ÁNNA/Clara", "a watch"),
        ("Mark/Ben Mary/Ruben", "watch watch"),
        ("Anna/Boris Clara/Dan Boris/Anna", "b a"),
        ("Anna/Boris /", "watch watch"),
        ("Anna/Boris Clara&Anna/Boris", "a b"),
        ("Anna&Clara/Boris Boris/Clara", "b a"),
        ("Anna&Clara/Boris Anna/Boris+Clara", "watch b"),
        ("/ Anna/Boris Boris/Anna", "b a"),
        ("Anna/ Boris/Anna", "b a"),
    ],
)
def test_a_link_plays_where_its_player_is(matches, play):
    assert first_links_play(*map(match_of, matches.split())) == play


def test_a_link_without_a_name_belongs_to_its_match_and_its_rematches():
    tonight, other = match_of("/", "tonight"), match_of("/", "other")
    assert first_links_play(tonight, other) == first_links_play(tonight, match_of("/")) == "watch watch"
    assert (
        first_links_play(tonight, other, tonight)
        == first_links_play(tonight, match_of("/"), rematch=True)
        == "a b"
    )
    assert (
        first_links_play(match_of("/"), tonight, match_of("Anna/", "tonight"), match_of("/Anna")) == "b watch"
    )


def test_a_change_of_set_up_before_the_first_move_binds_no_link():
    set_up = Game().do(TrackWounds(True))
    assert first_links_play(set_up.match, replace(set_up.play("a.plus").match, identity="tonight")) == "a b"


def test_a_newcomer_who_scans_an_unnamed_side_keeps_her_link():
    phones = following(following(PhoneSettings(), match_of("Anna/Boris"), NOW), match_of("Anna/"), NOW)
    assert following(phones, match_of("Anna/Clara"), NOW).b.secret == phones.b.secret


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
