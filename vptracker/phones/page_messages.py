"""What a page sends, and the answer to a tap. Anything else closes its connection."""

import msgspec

from vptracker.text.translation import _


class _Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag=True):
    pass


class Tap(_Message, frozen=True):
    number: int
    """It rises with each tap on a connection, so that one sent again is known."""
    identifier: str
    meaning: str
    """What the control stood for when the finger came down."""
    was_dim: bool
    heard: float
    """The laptop's time in the last heartbeat that the page had."""


class Aim(_Message, frozen=True):
    """A chip is being carried, over this control or over none."""

    identifier: str


class LetGo(_Message, frozen=True):
    """The chip went home."""

    missed: bool = False
    """The player dropped it, but on no action."""


class Ping(_Message, frozen=True):
    """The page asks for each heartbeat, because a laptop that naps runs its own timers late."""


class DoubleTap(_Message, frozen=True):
    """The second tap of a pair was left out."""


PageMessage = Tap | Aim | LetGo | DoubleTap
decode = msgspec.json.Decoder(PageMessage | Ping).decode


class Answer(msgspec.Struct, frozen=True, rename="camel"):
    """What the laptop sends back for a tap."""

    number: int
    is_done: bool
    """The match has moved."""
    declined: str = ""
    """Why it was not even tried. The page puts the control's name in the place of {tap}."""

    @classmethod
    def changed(cls, tap: Tap) -> "Answer":
        return cls(tap.number, False, _("“{tap}” was not played, because the screen had changed."))

    @classmethod
    def late(cls, tap: Tap) -> "Answer":
        return cls(tap.number, False, _("“{tap}” was not played, because it reached the laptop too late."))
