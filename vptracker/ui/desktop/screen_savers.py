"""The ways to ask a desktop not to blank its screen. Each raises on entry if it can't."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial

from vptracker.text.translation import _

_PROGRAM = "vptracker"
_PATIENCE_SECONDS = 2
_GNOME_IDLE = 8

Method = Callable[[], AbstractContextManager[object]]


def ways_to_keep_on() -> list[Method]:
    if sys.platform != "linux":
        return [_through_wakepy]
    # wakepy would do for most of these, but the desktop would then list it by its own name.
    reason = _("A match is being played")
    services: list[Method] = [
        partial(_on_the_bus, "org.freedesktop.ScreenSaver", "UnInhibit", "ss", (_PROGRAM, reason)),
        partial(
            _on_the_bus, "org.gnome.SessionManager", "Uninhibit", "susu", (_PROGRAM, 0, reason, _GNOME_IDLE)
        ),
        partial(_on_xfce, reason),
    ]
    has_bus, has_x11 = "DBUS_SESSION_BUS_ADDRESS" in os.environ, not os.environ.get("WAYLAND_DISPLAY")
    return [*(services if has_bus else []), *([_through_the_x_server] if has_x11 else [])]


def _through_wakepy() -> AbstractContextManager[object]:
    warnings.filterwarnings("ignore", module="wakepy")
    from wakepy import keep

    mode: AbstractContextManager[object] = keep.presenting(on_fail="error")
    return mode


@contextmanager
def _on_the_bus(service: str, undo: str, signature: str, arguments: tuple[object, ...]) -> Iterator[None]:
    from jeepney import DBusAddress

    from vptracker.ui.desktop.bus import call, connect

    address = DBusAddress("/" + service.replace(".", "/"), service, service)
    with connect("SESSION") as bus:
        cookie = call(bus, address, "Inhibit", signature, arguments, _PATIENCE_SECONDS)
        yield
        call(bus, address, undo, "u", cookie, _PATIENCE_SECONDS)


@contextmanager
def _on_xfce(reason: str) -> Iterator[None]:
    """Its service stops only its own screen saver, and the X server would still switch the monitor off."""
    with _on_the_bus("org.xfce.ScreenSaver", "UnInhibit", "ss", (_PROGRAM, reason)), ExitStack() as also:
        with suppress(OSError):
            also.enter_context(_through_the_x_server())
        yield


@contextmanager
def _through_the_x_server() -> Iterator[None]:
    """With no such service, the X server blanks the screen itself. It waits while this connection lasts."""
    import ctypes

    x11, extension = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display, unused = ctypes.c_void_p(x11.XOpenDisplay(None)), ctypes.byref(ctypes.c_int())
    if not display:
        raise OSError("there is no X server")
    try:
        if not extension.XScreenSaverQueryExtension(display, unused, unused):
            raise OSError("the X server has no screen saver extension")
        extension.XScreenSaverSuspend(display, True)
        x11.XSync(display, False)
        yield
    finally:
        x11.XCloseDisplay(display)
