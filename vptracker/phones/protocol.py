"""What a page sends, and what it is sent. resources/phone/types.d.ts describes the same shapes."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

import msgspec

from vptracker.match.match import Match
from vptracker.phones import controls
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper.outcome import Screen
from vptracker.text import names
from vptracker.text.looks import Icon
from vptracker.text.translation import _, language, pgettext
from vptracker.views.characters import CharactersView, Column, RowView
from vptracker.views.controls import Control
from vptracker.views.presses import Box, Point
from vptracker.views.score import Stack, token_name
from vptracker.views.side import view_of

# From a page. Anything else closes its connection.


class _Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag=True):
    pass


class Finger(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What `views/presses.py` needs to know. The times are the page's own."""

    time: float
    spot: Point
    box: Box
    came_at: float | None = None
    clicked_at: float | None = None
    before: str = ""
    """The fingerprint of what stood on that spot until the latest change from elsewhere."""


class Tap(_Message, frozen=True):
    """The page reports every tap, because one that plays nothing may be half of a double tap."""

    number: int
    """It rises with each tap on a page, so that one sent again is known."""
    identifier: str
    """It is empty for a gap."""
    fingerprint: str
    """What the control stood for when the finger came down. It is empty for the page's own buttons."""
    connection: str
    """The one on which that screen came."""
    heard: float
    """The laptop's time in the last heartbeat that the page had."""
    was_dim: bool = False
    finger: Finger | None = None
    """A screen reader's Press has none, and never waits."""


class Aim(_Message, frozen=True):
    """A chip is being carried, over this control or over none."""

    identifier: str


class LetGo(_Message, frozen=True):
    """The chip went home."""

    missed: bool = False
    """The player dropped it, but on no action."""


class Ping(_Message, frozen=True):
    """The page asks for each heartbeat, because a laptop that naps runs its own timers late."""


PageMessage = Tap | Aim | LetGo
decode = msgspec.json.Decoder(PageMessage | Ping).decode


# To a page


class Answer(msgspec.Struct, frozen=True):
    """What the laptop sends back for a tap."""

    number: int
    is_done: bool
    """The match has moved."""
    declined: str = ""
    """Why it was not even tried. The page puts the control's name in the place of {tap}."""
    is_too_soon: bool = False
    """The control has only just come, and fades in again."""

    @classmethod
    def changed(cls, tap: Tap) -> "Answer":
        return cls(tap.number, False, _("“{tap}” was not played, because the screen had changed."))

    @classmethod
    def late(cls, tap: Tap) -> "Answer":
        return cls(tap.number, False, _("“{tap}” was not played, because it reached the laptop too late."))


class Seat(NamedTuple):
    """What one phone adds to the screen."""

    side: Side
    seating: str
    """It changes with the match or the side, and the page then drops its choice of character."""
    connection: str
    answered: tuple[int, ...]
    sheet: controls.Sheet | None


def watching(screen: Screen, why: str = "") -> object:
    """`why` is for a player's link that does not play just now."""
    why = why or _("This page only watches. To play, scan your code under “Phones…” on the laptop.")
    return _with_field_names(_frame(screen) | {"boards": screen.display, "watching": why}, {})


def playing(screen: Screen, seat: Seat, fingerprints: Mapping[Control, str]) -> object:
    """Only the controls that this phone may press have fingerprints."""
    side, message = seat.side, screen.messages[seat.side]
    view, opponent = view_of(side, screen.sides), view_of(side.enemy, screen.sides).score
    shown = seat._asdict() | {
        "score": view.score,
        "short_title": names.short(view.score.title, 20),
        "short_subtitle": names.short(view.score.subtitle, 14),
        "opponent": opponent,
        "short_opponent": names.short(opponent.title, 20),
        "opponent_to_go": names.with_colon(opponent.title, opponent.to_go),
        "bar": controls.in_bar(screen, side),
        "message": message._replace(choices=tuple(controls.in_message(message, side))),
        "pad": _pad(view.characters, screen.context.match),
        "nobody_chosen": _("Choose a character"),
        "rows": [_character(row) for row in view.characters.rows],
        "scenario": controls.under_roster(screen, side),
        "footer": controls.in_footer(screen, side),
    }
    return _with_field_names(_frame(screen) | {"seat": shown}, fingerprints)


def _with_field_names(view: object, fingerprints: Mapping[Control, str]) -> object:
    """Ready for msgspec, which would write a named tuple as a list. A control's request stays behind."""
    match view:
        case Control():
            button = view.appearance._asdict() | {
                "id": view.identifier,
                "name": view.name,
                "fingerprint": fingerprints.get(view, ""),
                "price": view.price,
                "counts_every_click": view.counts_every_click,
            }
            return _with_field_names(button, fingerprints)
        case Stack():
            return view._asdict() | {"name": token_name(view)}
        case tuple() if hasattr(view, "_asdict"):
            return _with_field_names(view._asdict(), fingerprints)
        case dict():
            return {name: _with_field_names(each, fingerprints) for name, each in view.items()}
        case tuple() | list():
            return [_with_field_names(each, fingerprints) for each in view]
        case Enum():
            return view.name.lower()
    return view


class _Place(NamedTuple):
    label: str
    icon: Icon | None
    amount: str = ""
    is_blow: bool = False


def _pad(characters: CharactersView, match: Match) -> list[_Place]:
    """A place for each action. It is the same for every character."""
    spends = (each for each in characters.columns if each.is_spend)
    return [
        *[_Place(pgettext("pad", "Activate"), Icon.TICK)] * characters.has_ticks,
        *(_Place(_on_one_line(each), each.icon, str(each.price)) for each in spends),
        *[_Place(_("Wound"), Icon.DROP, is_blow=True)] * match.setup.wounds,
        _Place(pgettext("pad", "Eliminate"), Icon.SKULL, is_blow=True),
    ]


def _on_one_line(column: Column) -> str:
    """A heading's line breaks are for a narrow column. A hyphen stays if the spend's own name has it."""
    hyphen = "-" if column.heading.replace("\n", "") in column.name else "\N{SOFT HYPHEN}"
    return column.heading.replace("-\n", hyphen).replace("\n", " ")


def _character(row: RowView) -> dict[str, object]:
    facts = ", ".join(filter(None, [row.plate.bonuses, row.plate.movement]))
    return row._asdict() | {
        "short_name": names.short(row.plate.name),
        "facts": _("eliminated") if row.is_eliminated else facts,
        "is_eliminated": row.is_eliminated,
    }


def _frame(screen: Screen) -> dict[str, object]:
    return {
        "language": language(),
        "title": screen.title,
        "turn": screen.turn,
        "colours": screen.colours,
        "finish": screen.finish and screen.finish._replace(charted=None),
        "not_saved": _("Not saved: {cause}").format(cause=screen.not_saved) if screen.not_saved else "",
        # The page keeps these for when the laptop can't be asked.
        "offline": _("Out of touch with the laptop. Trying again…"),
        "unanswered": _("“{tap}” got no answer. The log shows whether it counted."),
        "close": _("Close"),
    }
