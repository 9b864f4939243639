"""Finds what a Linux system lacks. Each function returns only what is missing; elsewhere, nothing."""

import os
import sys
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    what: str
    debian_package: str


_QT = {
    # Debian 13 and Ubuntu 24.04 call it libglib2.0-0t64, which answers to this name too.
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_NETWORK = {"libgssapi_krb5.so.2": "libgssapi-krb5-2", "libbrotlidec.so.1": "libbrotli1"}  # For phones.
_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libX11-xcb.so.1": "libx11-xcb1",
}
_WAYLAND = {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"}
TEST_TOOLS = {
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "openbox": "openbox",
    "dbus-daemon": "dbus-daemon",
    "setxkbmap": "x11-xkb-utils",
    "mount": "mount",
    "orca": "orca",
    "ip": "iproute2",
    "chromium": "chromium",
    "WebKitWebDriver": "webkit2gtk-driver",
}
_PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"


def for_window() -> list[Need]:
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platform = os.environ.get("QT_QPA_PLATFORM") or default
    display = _X11 if platform.startswith("xcb") else _WAYLAND if platform.startswith("wayland") else {}
    return libraries(_QT | display) + font()


def for_tests() -> list[Need]:
    return (
        libraries(_QT | _NETWORK | _X11 | {"libXss.so.1": "libxss1"})
        + font()
        + roboto()
        + programs(TEST_TOOLS)
    )


def for_freezing() -> list[Need]:
    """PyInstaller copies libraries from this system, and Debian's Python comes without its own."""
    python = {f"lib{_PYTHON}.so.1.0": f"lib{_PYTHON}"} if sys.base_prefix == "/usr" else {}
    return libraries(_QT | _NETWORK | _X11 | python) + programs({"objdump": "binutils", "strip": "binutils"})


def for_venv() -> list[Need]:
    from importlib.util import find_spec

    if find_spec("venv") and find_spec("ensurepip"):
        return []
    is_default = Path("/usr/bin/python3").resolve().name == _PYTHON
    return [Need("Python's venv module", "python3-venv" if is_default else f"{_PYTHON}-venv")]


def libraries(packages: dict[str, str]) -> list[Need]:
    if sys.platform != "linux":
        return []
    import ctypes

    missing = []
    for library, package in packages.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(Need(library, package))
    return missing


def programs(packages: dict[str, str]) -> list[Need]:
    if sys.platform != "linux":
        return []
    import shutil

    return [Need(program, package) for program, package in packages.items() if not shutil.which(program)]


def font() -> list[Need]:
    if sys.platform != "linux":
        return []
    shared = f"/usr/share:/usr/local/share:~/.local/share:{os.environ.get('XDG_DATA_DIRS', '')}"
    for folder in [*(f"{data}/fonts" for data in shared.split(":") if data), "~/.fonts"]:
        for _folder, _folders, files in os.walk(Path(folder).expanduser()):
            if any(file.lower().endswith((".ttf", ".ttc", ".otf")) for file in files):
                return []
    return [Need("a font", "fonts-dejavu-core")]


def roboto() -> list[Need]:
    """The phones' tests measure text in Android's font."""
    is_missing = sys.platform == "linux" and not any(Path("/usr/share/fonts").glob("**/Roboto*"))
    return [Need("the font Roboto", "fonts-roboto-unhinted")] if is_missing else []
