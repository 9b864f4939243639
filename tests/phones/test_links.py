import base64

import pytest

from tests.game import set_up
from vptracker.phones.links import following, seats, without_codes
from vptracker.storage.settings import PhoneLink, PhoneSettings, Settings


def after(phones, players):
    one, other = players.split("/")
    return following(phones, set_up(a={"player": one}, b={"player": other})[0])


@pytest.mark.parametrize(
    ("matches", "old_links_play"),
    [
        ("Anna/Boris Anna/Boris", ["a", "b"]),
        ("Anna/Boris Boris/Anna", ["b", "a"]),
        ("Anna/Boris ÁNNA/Clara", ["a", None]),
        ("Anna/Boris Clara/Anna", ["b", None]),
        ("Anna/ /Anna", ["b", "a"]),
        ("/ Anna/Boris", ["a", "b"]),
        ("Anna/Boris /", ["a", "b"]),
        ("Anna/Boris / Clara/Boris", [None, "b"]),
        ("Anna/Boris Clara&Anna/Boris", ["a", "b"]),
        ("Anna&Clara/Boris Anna/Boris+Clara", [None, "b"]),
        ("Anna/Anna Anna/Anna", ["a", "b"]),
    ],
)
def test_a_link_follows_its_player(matches, old_links_play):
    first, *later = matches.split()
    old = phones = after(PhoneSettings(), first)
    for players in later:
        phones = after(phones, players)
    assert [seats(phones).get(secret) for secret in seats(old)] == [*old_links_play, "watch"]


@pytest.mark.parametrize(
    ("was", "now", "is_kept"),
    [
        ("Ana", "Anna", True),
        ("Anna", "Anna K", True),
        ("Alex", "Alexander", True),
        ("Anna", "Clara", False),
        ("Anna & Clara", "Anna", False),
    ],
)
def test_a_name_corrected_in_mid_match_keeps_its_link(was, now, is_kept):
    old, setup = after(PhoneSettings(), f"{was}/Boris"), set_up(a={"player": now}, b={"player": "Boris"})[0]
    assert (seats(following(respelt(old, setup), setup)) == seats(old)) == is_kept


def test_every_secret_is_new_and_of_128_bits():
    old = after(PhoneSettings(a=PhoneLink("typed by hand")), "/")
    secrets = {*seats(old), *seats(after(without_codes(old), "/"))}
    assert [len(base64.urlsafe_b64decode(f"{secret}==")) for secret in secrets] == [16] * 6


@pytest.mark.parametrize(("hours", "stay_on"), [(0, True), (11.9, True), (12.1, False), (-13, False)])
def test_phones_come_back_within_twelve_hours(hours, stay_on):
    assert Settings(phones=PhoneSettings(last_on=1e9)).phones_stay_on(1e9 + hours * 3600) is stay_on
