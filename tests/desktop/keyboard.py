"""Physical keys under X11, named as a US keyboard is engraved."""

from contextlib import contextmanager

_ROWS = {10: "1234567890-=", 24: "qwertyuiop", 38: "asdfghjkl;", 52: "zxcvbnm,./"}
CODES = {key: first + step for first, row in _ROWS.items() for step, key in enumerate(row)}
CODES |= {"esc": 9, "ctrl": 37, "shift": 50}


def strike(desktop, chord, hold=0.0):
    *held, key = (CODES[name] for name in chord.split("+"))
    words = [word for code in (*held, key) for word in ("keydown", f"{code:03}")] + ["sleep", hold]
    desktop.xdotool(*words, *[word for code in (key, *held) for word in ("keyup", f"{code:03}")])


@contextmanager
def layout(desktop, name):
    desktop.xdotool("key", "shift")  # Until it has typed, xdotool's keyboard would reset the layout.
    desktop.run("setxkbmap", name)
    assert f"layout:{name}" in desktop.run("setxkbmap", "-query").replace(" ", "")
    try:
        yield
    finally:
        desktop.run("setxkbmap", "us")
