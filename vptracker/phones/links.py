"""The three links, and which player holds each."""

import secrets

from msgspec.structs import replace

from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Side
from vptracker.storage.characters import is_respelling
from vptracker.storage.settings import PhoneLink, PhoneSettings
from vptracker.text import people

WATCH = "watch"
SEATS = (*Side, WATCH)
_SECRET_BYTES = 16
_SECRET_LETTERS = 22


def links(phones: PhoneSettings) -> dict[str, str]:
    return {seat: f"http://{phones.address}:{phones.port}/{secret}" for secret, seat in seats(phones).items()}


def seats(phones: PhoneSettings) -> dict[str, str]:
    """Each secret, with the side that it plays or `WATCH`."""
    return {link.secret: seat for link, seat in zip((phones.a, phones.b, phones.watch), SEATS, strict=True)}


def without_codes(phones: PhoneSettings) -> PhoneSettings:
    """`following` then makes new ones."""
    return replace(phones, a=PhoneLink(), b=PhoneLink(), watch=PhoneLink())


def following(phones: PhoneSettings, setup: Setup) -> PhoneSettings:
    """A link goes with its player to the other side, and a different player gets a new one."""
    a, b = phones.a, phones.b
    on_a, on_b = setup.teams.a.player, setup.teams.b.player
    if _is_held_by(a, on_b) + _is_held_by(b, on_a) > _is_held_by(a, on_a) + _is_held_by(b, on_b):
        a, b = b, a
    return replace(phones, a=_link_for(on_a, a), b=_link_for(on_b, b), watch=_link_for("", phones.watch))


def respelt(phones: PhoneSettings, setup: Setup) -> PhoneSettings:
    """Within one match, a name that was only corrected is no different player."""

    def corrected(link: PhoneLink, player: str) -> PhoneLink:
        is_same_size = len(people.members(link.player)) == len(people.members(player))
        return replace(link, player=player) if is_same_size and is_respelling(link.player, player) else link

    if _is_held_by(phones.a, setup.teams.b.player) or _is_held_by(phones.b, setup.teams.a.player):
        return phones
    return replace(
        phones, a=corrected(phones.a, setup.teams.a.player), b=corrected(phones.b, setup.teams.b.player)
    )


def _is_held_by(link: PhoneLink, player: str) -> bool:
    """A newcomer may join those who hold it. If one of them leaves, the link would go with them."""
    return bool(link.player) and people.persons(link.player) <= people.persons(player)


def _link_for(player: str, link: PhoneLink) -> PhoneLink:
    """Players often scan first and give their names later, so a link without a name takes any."""
    is_anothers = link.player and player and not _is_held_by(link, player)
    if is_anothers or len(link.secret) < _SECRET_LETTERS:
        return PhoneLink(secrets.token_urlsafe(_SECRET_BYTES), player)
    return PhoneLink(link.secret, player or link.player)
