"""Says why Qt can't open a window. It imports no Qt, since that may be what fails."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from vptracker import streams
from vptracker.text.translation import _

X11_PLUGIN = "plugins/platforms/libqxcb.so"

# Debian names a package after its library, except these.
_IRREGULAR_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libbrotlidec.so.1": "libbrotli1",
}


def missing_library(complaint: str) -> str | None:
    """Advice, if the loader's complaint names a library."""
    found = re.search(r"((lib[\w.+-]+?)\.so\.(\d+)): ", complaint)
    if found is None:
        return None
    library, stem, version = found.groups()
    package = f"{stem}{'-' if stem[-1].isdigit() else ''}{version}".lower()
    advice = _(
        "Qt needs the system library {library}, which is missing or broken. On Debian or Ubuntu, run: "
        "sudo apt install {package}. Elsewhere, install the package that provides it."
    )
    return advice.format(library=library, package=_IRREGULAR_PACKAGES.get(library, package))


def why_no_window(qt_said: list[str]) -> str:
    if sys.platform == "linux":
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not display:
            return _(
                "There is no display to open the window on: DISPLAY and WAYLAND_DISPLAY are not set. "
                "Start vptracker from a desktop session; "
                "the commands show, export, rules, history and import need none."
            )
        if advice := missing_library(_load_x11_plugin()):
            return advice
        if any("could not connect to display" in line for line in qt_said):
            return _("The display {display} does not answer. Start vptracker from a desktop session.").format(
                display=display
            )
    return _("Qt could not open a window: {details}").format(details=" ".join(qt_said))


def give_up(reason: str) -> NoReturn:
    """Leave at once: Qt aborts as soon as its message handler returns."""
    streams.tell(reason)
    os._exit(2)


def qt_folder() -> Path:
    """Where Qt's libraries are on Linux."""
    spec = find_spec("PySide6")
    return Path((spec and spec.origin) or "").parent / "Qt"


def _load_x11_plugin() -> str:
    """Qt blames xcb-cursor0 whatever is missing; the system's loader names the real one."""
    import ctypes

    try:
        ctypes.CDLL(str(qt_folder() / X11_PLUGIN))
    except OSError as error:
        return str(error)
    return ""
