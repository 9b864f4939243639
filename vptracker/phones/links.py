"""Each player's link, which side it plays in the open match, and when it ends."""

import secrets
import zlib
from collections.abc import Container

import msgspec
from msgspec.structs import replace

from vptracker.match.match import Match
from vptracker.rules.events import SET_UP
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Side
from vptracker.storage.settings import ONE_EVENING, PhoneLink, PhoneSettings
from vptracker.text import people
from vptracker.text.stored_names import isolated, one_line
from vptracker.text.translation import _

WATCH = "watch"
SEATS = (*Side, WATCH)
_SECRET_BYTES = 16
_SECRET_LETTERS = 22
_MOST_OTHERS = 60


def links(phones: PhoneSettings) -> dict[str, str]:
    """The three that are on show."""
    shown = zip(SEATS, (phones.a, phones.b, phones.watch), strict=True)
    return {seat: f"http://{phones.address}:{phones.port}/{link.secret}" for seat, link in shown}


def seats(phones: PhoneSettings, match: Match) -> dict[str, str]:
    """Each secret, with the side that it plays or `WATCH`."""
    others = {link.secret: _side_of(link, match) or WATCH for link in phones.others}
    return others | {phones.a.secret: Side.A, phones.b.secret: Side.B, phones.watch.secret: WATCH}


def why_resting(phones: PhoneSettings, match: Match) -> dict[str, str]:
    """What to tell the holder of each player's link that only watches for now."""

    def why(link: PhoneLink) -> str:
        if not link.player:
            return _("This link belongs to another match, so it only watches. Scan your code on the laptop.")
        is_split = len(_sides_with(link, match.setup)) > 1
        sentence = (
            _("{name}: you are on both sides, so this link only watches. Scan your code on the laptop.")
            if is_split
            else _("{name}: you are not in this match, so your link only watches until you play again.")
        )
        return sentence.format(name=isolated(one_line(link.player)))

    return {link.secret: why(link) for link in phones.others if _side_of(link, match) is None}


def without_codes(phones: PhoneSettings) -> PhoneSettings:
    """`following` then makes new ones."""
    return replace(phones, a=PhoneLink(), b=PhoneLink(), others=(), watch=PhoneLink())


def still_alive(phones: PhoneSettings, now: float, in_use: Container[str] = ()) -> PhoneSettings:
    """A player's link ends after twelve hours without use. The watching link lasts."""

    def alive(link: PhoneLink) -> PhoneLink:
        last_used = link.last_used or phones.last_on
        if len(link.secret) < _SECRET_LETTERS or abs(now - last_used) >= ONE_EVENING:
            return PhoneLink()
        return replace(link, last_used=now if link.secret in in_use else last_used)

    others = tuple(link for link in map(alive, phones.others) if link.secret)
    return replace(phones, a=alive(phones.a), b=alive(phones.b), others=others)


def following(
    phones: PhoneSettings, match: Match, now: float, rematch_of: Match | None = None
) -> PhoneSettings:
    """Put a link on show for each side: its players' own if they have one, and otherwise a new one."""
    phones = still_alive(phones, now)
    carried = {"", _identity(match), _identity(rematch_of or match)}
    # If one player has changed seats, the link without a name goes to the other seat, and not to that player.
    has_moved = _side_of(phones.a, match) is Side.B or _side_of(phones.b, match) is Side.A
    first = Side.B if has_moved else Side.A
    held = [replace(phones.a, side=first), replace(phones.b, side=first.enemy), *phones.others]
    held = [_carried_into(link, match) if link.match in carried else link for link in held if link.secret]
    shown = []
    for side in Side:
        own = next((link for link in held if _is_for(link, side, match)), None)
        held = [link for link in held if link is not own]
        link = own or PhoneLink(_new_secret(), match.setup.teams[side].player, side, _identity(match), now)
        shown.append(replace(link, side=side))
    watch = phones.watch if len(phones.watch.secret) >= _SECRET_LETTERS else PhoneLink(_new_secret())
    return replace(phones, a=shown[0], b=shown[1], others=tuple(held[:_MOST_OTHERS]), watch=watch)


def _new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def _identity(match: Match) -> str:
    """It is empty until the first move. A match from before format 4 has none, so that move stands in."""
    moves = (entry for entry in match.entries if entry.is_play and not isinstance(entry.headline, SET_UP))
    first = None if match.identity else next(moves, None)
    return (
        f"{zlib.crc32(msgspec.json.encode((match.opening_setup.teams.a.roster, first))):x}"
        if first
        else match.identity
    )


def _carried_into(link: PhoneLink, match: Match) -> PhoneLink:
    """Players often scan first, so a link without a name takes the first that its side is given."""
    if people.members(link.player) or link.side is None:
        return link
    return replace(link, player=match.setup.teams[link.side].player, match=_identity(match))


def _is_for(link: PhoneLink, side: Side, match: Match) -> bool:
    """Whether it belongs to all of that side's players, and to nobody else."""
    holders = people.persons(link.player)
    is_same = holders == people.persons(match.setup.teams[side].player)
    return is_same and (bool(holders) or _side_of(link, match) is side)


def _side_of(link: PhoneLink, match: Match) -> Side | None:
    if not people.members(link.player):
        return link.side if link.match == _identity(match) else None
    sides = _sides_with(link, match.setup)
    return sides[0] if len(sides) == 1 else None


def _sides_with(link: PhoneLink, setup: Setup) -> list[Side]:
    return [side for side in Side if people.persons(link.player) & people.persons(setup.teams[side].player)]
