"""What a page sends. Anything else closes its connection."""

import msgspec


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
    """The chip was dropped on nothing."""


class DoubleTap(_Message, frozen=True):
    """The second tap of a pair was left out."""


PageMessage = Tap | Aim | LetGo | DoubleTap
decode = msgspec.json.Decoder(PageMessage).decode
