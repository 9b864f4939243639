"""The phones' links: whose each is, how long it lasts, and how it is printed."""

import secrets
import time
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from vptracker import streams
from vptracker.match.entries import Entry, owner_of
from vptracker.match.match import Match
from vptracker.rules.events import SET_UP
from vptracker.rules.vocabulary import Side
from vptracker.storage.folders import Folders
from vptracker.storage.settings import ONE_EVENING, PhoneLink, PhoneSettings, SettingsFile
from vptracker.text import people
from vptracker.text.translation import _, isolated, one_line

WATCH = "watch"
SEATS = (*Side, WATCH)
_SECRET_BYTES = 16
_SECRET_LETTERS = 22
_MOST_OTHERS = 60

_PATIENCE_SECONDS, _LOOKS_A_SECOND = 5, 20


class Table(NamedTuple):
    """The open match, as links see it."""

    match: Match
    file: str
    persons: Callable[[str], set[str]] = people.persons
    """Whom a side's names count as in the records."""

    @property
    def key(self) -> str:
        """A match has no identity before its first move, nor one from before format 4."""
        return self.match.identity or self.file

    def players(self, side: Side) -> set[str]:
        return self.persons(self.match.setup.teams[side].player)

    def has_played(self, side: Side) -> bool:
        def is_its_move(entry: Entry) -> bool:
            return owner_of(entry) is side and not isinstance(entry.headline, SET_UP)

        return any(map(is_its_move, self.match.entries[: self.match.cursor]))


def links(phones: PhoneSettings) -> dict[str, str]:
    """The three that are on show."""
    shown = zip(SEATS, (phones.a, phones.b, phones.watch), strict=True)
    return {seat: f"http://{phones.address}:{phones.port}/{link.secret}" for seat, link in shown}


def seats(phones: PhoneSettings, table: Table) -> dict[str, str]:
    """Each secret, with the side that it plays or `WATCH`."""
    others = {link.secret: _side_of(link, table) or WATCH for link in phones.others}
    return others | {phones.a.secret: Side.A, phones.b.secret: Side.B, phones.watch.secret: WATCH}


def why_watch_only(phones: PhoneSettings, table: Table) -> dict[str, str]:
    """What to tell the holder of each player's link that only watches for now."""

    def why(link: PhoneLink) -> str:
        name = isolated(one_line(link.player))
        if not people.members(link.player):
            reason = _("This link belongs to another match, so it only watches.")
        elif any(table.persons(link.player) & table.players(side) for side in Side):
            reason = _("This link is for {name} on one side together, so it only watches.").format(name=name)
        else:
            reason = _("This link is for {name}, so it only watches this match.").format(name=name)
        return " ".join([reason, _("If you are playing, scan your code on the laptop again.")])

    return {link.secret: why(link) for link in phones.others if _side_of(link, table) is None}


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
    phones: PhoneSettings, table: Table, now: float, continues: str | None = None, is_new: bool = False
) -> PhoneSettings:
    """Put a link on show for each side: its players' own if they have one, and otherwise a new one.

    `continues` is the key of the match that this one is or is a rematch of. `is_new` if it has just begun.
    """
    phones = still_alive(phones, now)
    # If one player has changed seats, the link without a name goes to the other seat, and not to that player.
    moved = (
        _side_of(link, table) is side.enemy for side, link in zip(Side, (phones.a, phones.b), strict=True)
    )
    first = Side.B if is_new and any(moved) else Side.A
    held = [replace(phones.a, side=first), replace(phones.b, side=first.enemy), *phones.others]

    def comes_along(link: PhoneLink) -> bool:
        # Before format 6, a link that still carried over had no match.
        return link.match in (continues, "") or (is_new and link.carries_over)

    held = [_brought_to(link, table) if comes_along(link) else link for link in held if link.secret]
    shown = []
    for side in Side:
        own = next((link for link in held if _is_for(link, side, table)), None)
        held = [link for link in held if link is not own]
        player = table.match.setup.teams[side].player
        link = own or PhoneLink(_new_secret(), player, side, table.key, now, not table.has_played(side))
        shown.append(replace(link, side=side))
    watch = phones.watch if len(phones.watch.secret) >= _SECRET_LETTERS else PhoneLink(_new_secret())
    return replace(phones, a=shown[0], b=shown[1], others=tuple(held[:_MOST_OTHERS]), watch=watch)


def _new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def _brought_to(link: PhoneLink, table: Table) -> PhoneLink:
    """Players often scan first, so a link without a name takes the first that its side is given."""
    if people.members(link.player) or link.side is None:
        return link
    carries_over = (link.carries_over or not link.match) and not table.has_played(link.side)
    player = table.match.setup.teams[link.side].player
    return replace(link, player=player, match=table.key, carries_over=carries_over)


def _is_for(link: PhoneLink, side: Side, table: Table) -> bool:
    """Whether it belongs to all of that side's players, and to nobody else."""
    holders = table.persons(link.player)
    return holders == table.players(side) and (bool(holders) or _side_of(link, table) is side)


def _side_of(link: PhoneLink, table: Table) -> Side | None:
    """A link plays while all of its players are on one side."""
    if not people.members(link.player):
        return link.side if link.match == table.key else None
    sides = [side for side in Side if table.persons(link.player) <= table.players(side)]
    return sides[0] if len(sides) == 1 else None


def print_links(by_seat: Mapping[str, str]) -> None:
    with suppress(OSError):  # The window plays on, whether or not anyone reads this.
        for seat, link in by_seat.items():
            print(seat, link, flush=True)


def print_links_of_open_window(folders: Folders, asked_at: float) -> None:
    """That window notes in the settings when it has turned phones on."""
    for _look in range(_PATIENCE_SECONDS * _LOOKS_A_SECOND):
        phones = SettingsFile(folders.settings).settings.phones
        if phones and phones.last_on >= asked_at:
            print_links(links(phones))
            return
        time.sleep(1 / _LOOKS_A_SECOND)
    streams.tell(_("Phones did not come on. “Phones…” in the window says why."))
