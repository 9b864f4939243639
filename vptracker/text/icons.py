"""The pictures that stand for words. ui/style/icons.py draws them."""

from enum import IntEnum, auto


class Icon(IntEnum):
    MOVE = auto()
    COUNTER = auto()
    HEAL = auto()
    SECONDARY = auto()
    PRIMARY = auto()
    CIRCLE = auto()
    TRIANGLE = auto()
    SQUARE = auto()
    SKULL = auto()
    CROSS = auto()
    TICK = auto()
    PLUS = auto()
    MINUS = auto()
    MENU = auto()
    PENCIL = auto()
    UNDO = auto()
    REDO = auto()
    RENEW = auto()
    DOWN = auto()
    UP = auto()
    PHONE = auto()
    PLAY = auto()
    EYE = auto()
    DROP = auto()
    LIST = auto()
