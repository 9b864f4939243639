"""The window's own tokens, icons and colours, as files for the phones' page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QBuffer, QRect
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from vptracker.rules.vocabulary import Side
from vptracker.text.colours import Colour
from vptracker.text.icons import Icon
from vptracker.ui.score.token_art import draw_socket, draw_token
from vptracker.ui.style.icons import strokes
from vptracker.ui.style.theme import DARK, LIGHT, Theme

_SQUARE = 100


def page_art() -> dict[str, bytes]:
    colours = f"{_variables(DARK)} @media (prefers-color-scheme: light) {{ {_variables(LIGHT)} }}"
    icons = f'<svg width="0" height="0" class="icons" aria-hidden="true">{"".join(map(_symbol, Icon))}</svg>'
    files = {"colours.css": colours.encode(), "icons.svg": icons.encode()}
    for side in Side:
        for colour in Colour:
            token = partial(draw_token, diameter=_SQUARE, side=side, colour=colour, face=None)
            files[f"token-{side}-{colour}.svg"] = _svg(token)
        socket = partial(draw_socket, diameter=_SQUARE, side=side, fill="transparent", edge=DARK.dim)
        files[f"socket-{side}.svg"] = _svg(socket)
    return files


def _variables(theme: Theme) -> str:
    """The page names each side's colour on its root, as data-a and data-b."""
    shared = (
        f"--{name.replace('_', '-')}: {value};"
        for name, value in theme._asdict().items()
        if name != "is_dark"
    )
    sides = (
        f'[data-{side}="{colour}"] [data-side="{side}"] {{--side: {theme.ink_of(colour)}; '
        f'--glow: {theme.glow_of(colour)}; --token: url("/token-{side}-{colour}.svg");}}'
        for side in Side
        for colour in Colour
    )
    return f":root {{{''.join(shared)}}} {' '.join(sides)}"


def _symbol(icon: Icon) -> str:
    path = " ".join(f"M{line}" for line in strokes(icon))
    return f'<symbol id="{icon.name.lower()}" viewBox="0 0 24 24"><path d="{path}"/></symbol>'


def _svg(draw: Callable[[QPainter], None]) -> bytes:
    buffer, picture = QBuffer(), QSvgGenerator()
    picture.setOutputDevice(buffer)
    picture.setViewBox(QRect(0, 0, _SQUARE, _SQUARE))
    with QPainter(picture) as painter:
        draw(painter)
    return bytes(buffer.data().data())
