"""The game's vocabulary. The values are written to saves, so they never change."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from vptracker.rules.limits import Number

T = TypeVar("T")


class Value(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True, gc=False):
    """An immutable record. Reading one from a file never drops a field unnoticed.

    It can be in no reference cycle, so the garbage collector need not walk a long match's many states.
    """


class Side(StrEnum):
    A = "a"
    B = "b"

    @property
    def enemy(self) -> "Side":
        return Side.B if self == "a" else Side.A


class Both(Value, Generic[T], frozen=True):
    """One thing for each side."""

    a: T
    b: T

    def __getitem__(self, side: Side) -> T:
        if side == "a":
            return self.a
        if side == "b":
            return self.b
        raise KeyError(f"{side!r} is no side: use Side.A or Side.B")

    def __iter__(self) -> Iterator[T]:
        return iter((self.a, self.b))

    def __len__(self) -> int:
        return 2

    def replacing(self, side: Side, value: T) -> "Both[T]":
        return Both(value, self.b) if side == "a" else Both(self.a, value)


class Who(Value, frozen=True):
    """A character, numbered from 1 in roster order."""

    side: Side
    number: Number


class Role(StrEnum):
    HERO = "hero"
    TROOPER = "trooper"


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Objective(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    FLAG = "flag"
    POSITION = "position"


class Mode(StrEnum):
    STORY = "story"
    DEATHMATCH = "deathmatch"
    CAPTURE_THE_FLAG = "capture-the-flag"
    DOMINATION = "domination"
    KING_OF_THE_HILL = "king-of-the-hill"
    OBJECTIVE = "objective"

    @property
    def objectives(self) -> tuple[Objective, ...]:
        if self in (Mode.STORY, Mode.OBJECTIVE):
            return Objective.PRIMARY, Objective.SECONDARY
        return Objective.FLAG, Objective.POSITION


class Award(StrEnum):
    ALL_HEROES = "all-heroes"
    TROOPER_PAIR = "trooper-pair"
