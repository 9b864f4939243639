"""Brings Qt in, quickly."""

import builtins
import gc
import os
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

X11_PLUGIN = "plugins/platforms/libqxcb.so"


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    gc.disable()  # Starting up makes many objects and no garbage. `settle` turns it on again.
    ahead = threading.Thread(target=_load_libraries)
    ahead.start()
    import PySide6.QtCore  # noqa: F401

    ahead.join()
    # PySide reads, and keeps, the source of every module imported after it, looking for
    # `from __feature__ import`. We use none.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def settle() -> None:
    gc.freeze()  # Or a full collection would walk all of PySide in the middle of a drag.
    gc.enable()


def qt_folder() -> Path:
    """Where Qt's libraries are on Linux."""
    spec = find_spec("PySide6")
    return Path((spec and spec.origin) or "").parent / "Qt"


def _load_libraries() -> None:
    """Link Qt and read the font list on another core, while PySide runs its own Python.

    Whatever fails here fails again in Qt's hands, and is reported there.
    """
    if sys.platform != "linux":
        return
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        dlopen = ctypes.CDLL(None).dlopen  # Called this way it lets go of the interpreter's lock.
        qt = qt_folder()
        bindings = (qt.with_name(f"Qt{module}.abi3.so") for module in ("Core", "Gui", "Widgets"))
        for library in (qt / "lib/libQt6Widgets.so.6", *bindings, qt / X11_PLUGIN):
            dlopen(bytes(library), os.RTLD_NOW)
        ctypes.CDLL("libfontconfig.so.1").FcInit()
