"""What a page sends, and the answer to a tap. Anything else closes its connection."""

import msgspec

from vptracker.text.translation import _
from vptracker.views.presses import Box, Point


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


class Answer(msgspec.Struct, frozen=True, rename="camel"):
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
