"""The window's own tokens, icons and colours, as files for the phones' page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QBuffer, QRect
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from vptracker.rules.vocabulary import Both, Side
from vptracker.text.icons import Icon
from vptracker.ui.score.token_art import draw_socket, draw_token
from vptracker.ui.style.icons import strokes
from vptracker.ui.style.theme import DARK, LIGHT, Theme

_SQUARE = 100


def page_art() -> dict[str, bytes]:
    colours = f"{_variables(DARK)} @media (prefers-color-scheme: light) {{ {_variables(LIGHT)} }}"
    icons = f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(map(_symbol, Icon))}</svg>'
    files = {"colours.css": colours.encode(), "icons.svg": icons.encode()}
    for side in Side:
        files[f"token-{side}.svg"] = _svg(partial(draw_token, diameter=_SQUARE, side=side, face=None))
        socket = partial(draw_socket, diameter=_SQUARE, side=side, fill="transparent", edge=DARK.dim)
        files[f"socket-{side}.svg"] = _svg(socket)
    return files


def _variables(theme: Theme) -> str:
    colours: dict[str, str] = {}
    for name, value in theme._asdict().items():
        colours |= (
            {f"{name}-{side}": value[side] for side in Side} if isinstance(value, Both) else {name: value}
        )
    return (
        ":root {" + "".join(f"--{name.replace('_', '-')}: {value};" for name, value in colours.items()) + "}"
    )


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
