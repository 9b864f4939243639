"""Sets up Wine 10 with a Windows Python, in a Debian 13 root of its own. Each slow step is done only once."""

import os
import shutil
import subprocess
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import environment
from console import Stop, say

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vptracker-wine"
SYSTEM = CACHE / "debian"
HOME = SYSTEM / "work"
"""Inside the root it is /work, and to Wine it is Z:/work."""
PYTHON = "Z:/work/python/python.exe"

_DEBIAN = (
    *("wine", "wine64", "binutils-mingw-w64-x86-64", "fonts-dejavu-core", "fonts-liberation"),
    *("libxcomposite1", "libxcursor1", "libxfixes3", "libxi6", "libxinerama1", "libxrandr2", "libxrender1"),
)
_ICU = 78
_CONDA = ("python=3.13", "pip", f"icu={_ICU}")

# Qt 6.12 imports these from two libraries of Windows. Wine 10 lacks the first, and part of the second.
_ICU_FUNCTIONS = """
    UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE ucnv_cbFromUWriteUChars
    ucnv_cbToUWriteUChars ucnv_close ucnv_countAvailable ucnv_fromUCountPending ucnv_fromUnicode
    ucnv_getAvailableName ucnv_getFromUCallBack ucnv_getMaxCharSize ucnv_getName ucnv_getStandardName
    ucnv_getToUCallBack ucnv_open ucnv_reset ucnv_setFromUCallBack ucnv_setToUCallBack
    ucnv_toUCountPending ucnv_toUnicode
"""
_COLOUR_FUNCTIONS = "CloseColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile"
_RETURN_ZERO = ".text\n.globl fail\nfail:\n  xorl %eax, %eax\n  ret\n"

_VARIABLES = {
    "PATH": "/usr/sbin:/usr/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "XDG_RUNTIME_DIR": "/tmp",
    "WINEPREFIX": "/work/prefix",
    "WINEDEBUG": "-all",
    # Wine's own C runtime sets no errno when a file is locked, so Microsoft's comes from beside Python.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;mscms=n;ucrtbase=n,b",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": "Z:/work/wheels",
}
# The mounts are in a namespace of their own, so they end with the command and can't be left behind.
_ENTER = """
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    mount --bind /tmp/.X11-unix "$0/tmp/.X11-unix"
    exec chroot "$0" "$@"
"""


def inside(words: Sequence[str | Path], variables: Mapping[str, str]) -> list[str]:
    """The command that runs those words in the Debian root."""
    settings = (f"{name}={value}" for name, value in {**_VARIABLES, **variables}.items())
    enter = ["unshare", "--mount", "sh", "-ec", _ENTER, str(SYSTEM)]
    return [*enter, "env", "-i", "--chdir=/work", *settings, *map(str, words)]


def prepare(display: str) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    _once("Debian with Wine", SYSTEM, _DEBIAN, _install_debian)
    _once("Python for Windows", HOME / "python", _CONDA, _install_python)
    pins = (environment.CONSTRAINTS.read_bytes(), (environment.ROOT / "pyproject.toml").read_bytes())
    _once("the Windows wheels", HOME / "wheels", pins, _download_wheels)
    recipe = (_CONDA, _ICU_FUNCTIONS, _COLOUR_FUNCTIONS)
    _once("Wine's own folder", HOME / "prefix", recipe, lambda: _make_prefix(display))


def _once(what: str, folder: Path, recipe: object, make: Callable[[], None]) -> None:
    """Make the folder afresh, unless it was finished from the same recipe."""
    note, stamp = folder / "made-from.txt", f"{zlib.crc32(repr(recipe).encode()):08x}"
    if not (note.exists() and note.read_text() == stamp):
        say(f"Installing {what} in {folder}")
        shutil.rmtree(folder, ignore_errors=True)
        make()
        note.write_text(stamp)


def _run(*words: str | Path, env: Mapping[str, str] | None = None) -> None:
    # Wine leaves helpers running that would hold a pipe open, so the output goes to a file.
    with (log := CACHE / "last-step.log").open("wb") as output:
        status = subprocess.call(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env)
    if status:
        raise Stop(f"this failed: {' '.join(map(str, words))}\n{log.read_text(errors='replace')[-3000:]}")


def _install_debian() -> None:
    _run("debootstrap", "--variant=minbase", "trixie", SYSTEM)
    quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    _run("chroot", SYSTEM, "apt-get", "install", "--yes", "--no-install-recommends", *_DEBIAN, env=quietly)
    _run("chroot", SYSTEM, "apt-get", "clean")
    for folder in (HOME, SYSTEM / "tmp" / ".X11-unix"):
        folder.mkdir(exist_ok=True)


def _install_python() -> None:
    if not shutil.which("micromamba"):
        raise Stop("micromamba is needed, to fetch Python for Windows from conda-forge. Install it first.")
    place = ("--root-prefix", CACHE / "conda", "--prefix", HOME / "python")
    _run("micromamba", "create", "--yes", *place, "--platform=win-64", "--channel=conda-forge", *_CONDA)
    shutil.rmtree(CACHE / "conda", ignore_errors=True)


def _download_wheels() -> None:
    """All that is pinned, because pip would pick the dependencies of Linux."""
    target = ("--platform=win_amd64", "--python-version=3.13", "--only-binary=:all:", "--no-deps")
    pins = ("--requirement", environment.CONSTRAINTS)
    _run(environment.PYTHON, "-m", "pip", "download", *target, *pins, "--dest", HOME / "wheels")


def _make_prefix(display: str) -> None:
    _run(*inside(["wine", "wineboot", "--init"], {"DISPLAY": display}))
    _run(*inside(["wineserver", "--wait"], {}))
    windows = HOME / "prefix" / "drive_c" / "windows"
    for font in SYSTEM.glob("usr/share/fonts/truetype/liberation/*.ttf"):
        shutil.copy(font, windows / "Fonts")
    for name in (f"icuuc{_ICU}.dll", f"icudt{_ICU}.dll"):
        shutil.copy(HOME / "python" / "Library" / "bin" / name, windows / "system32")
    (HOME / "stub.s").write_text(_RETURN_ZERO)
    _run(*inside(["x86_64-w64-mingw32-as", "-o", "stub.o", "stub.s"], {}))
    for library, exports in {
        "icuuc": [f"{name} = icuuc{_ICU}.{name}_{_ICU}" for name in _ICU_FUNCTIONS.split()],
        "mscms": [f"{name} = fail" for name in _COLOUR_FUNCTIONS.split()],
    }.items():
        (HOME / "stub.def").write_text("\n".join(["EXPORTS", *exports, ""]))
        link = [
            "x86_64-w64-mingw32-ld",
            "--shared",
            "--entry=0",
            "-o",
            f"{library}.dll",
            "stub.o",
            "stub.def",
        ]
        _run(*inside(link, {}))
        (HOME / f"{library}.dll").replace(windows / "system32" / f"{library}.dll")
