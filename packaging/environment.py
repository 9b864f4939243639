"""Keeps .venv in step with the checkout.

To add the development tools to it: python3 packaging/environment.py test lint build
"""

import os
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import qt_release
import system_needs
from console import Stop, say, stopping_plainly, succeeds

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# iCloud marks a folder with a dot as hidden, and Python then skips the file that leads to the program.
# Plain "venv" might be someone's own folder, and this one may be emptied.
VENV = ROOT / ("vptracker-venv" if sys.platform == "darwin" else ".venv")

# Three notes in the environment: whose it is, what it holds, and that pip has not come to its end.
_MADE_FOR = VENV / "made-for.txt"
_INSTALLED = VENV / "installed.txt"
_UNFINISHED = VENV / "unfinished.txt"


def executable(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if sys.platform == "win32" else venv / "bin" / name


PYTHON = executable(VENV, "python")


def prepare(extras: Sequence[str], missing: Sequence[system_needs.Need] = ()) -> None:
    """Install what the system is `missing`, and the project with these extras unless that is done."""
    ready = _is_ready(extras)
    if missing := [*missing, *([] if ready else system_needs.for_venv())]:
        import system_packages

        system_packages.provide(missing)
    if not ready:
        with _alone():
            if not _is_ready(extras):
                _install(extras)


def _is_ready(extras: Sequence[str]) -> bool:
    """The notes may say so though the link to the program has been lost, so that is tried too."""
    return {_pins(), *extras} <= _installed() and _finds_program()


def _finds_program() -> bool:
    return _holds_there("importlib.util.find_spec('vptracker')")


def _holds_there(condition: str) -> bool:
    """Whether the environment's Python starts, and finds the condition true."""
    try:
        return succeeds(PYTHON, "-I", "-c", f"import importlib.util, sys; sys.exit(not ({condition}))")
    except OSError:
        return False


def pinned() -> dict[str, str]:
    """Variables that hold pip to the pins, in the environments that it builds in as well."""
    address = _constraints_here().as_uri()  # pip splits these variables at spaces.
    return {"PIP_CONSTRAINT": address, "PIP_BUILD_CONSTRAINT": address, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


def _constraints_here() -> Path:
    """The pins, with an older Qt where this system can have no other. Raises Stop."""
    if not (release := qt_release.older_release_for(qt_release.this_system())):
        return CONSTRAINTS
    pins, older = CONSTRAINTS.read_text("utf-8"), VENV / "constraints.txt"
    VENV.mkdir(exist_ok=True)
    older.write_text(qt_release.pinned_to(pins, release), "utf-8")
    return older


def _install(extras: Sequence[str]) -> None:
    qt_release.older_release_for(qt_release.this_system())  # It stops here if there is none at all.
    if not _is_usable():
        say(f"Making a Python environment in {VENV}")
        if not succeeds(Path(sys.executable).resolve(), "-m", "venv", "--clear", VENV):
            raise Stop(f"{VENV} could not be made; the reason is above.")
    _MADE_FOR.write_text(_place(), "utf-8")
    kept = _installed() if _pins() in _installed() else set()
    # A pip that was cut short may have left a package that looks installed and is not.
    afresh = ["--force-reinstall"] if _UNFINISHED.exists() else []
    _UNFINISHED.touch()
    say("Installing the pinned packages. This needs the internet, and is done once.")
    project = f".[{','.join(extras)}]" if extras else "."
    pip = ("-m", "pip", "install", "--quiet", *afresh, "--editable", project)
    if not succeeds(PYTHON, "-P", *pip, cwd=ROOT, env=os.environ | pinned()):
        raise Stop("pip could not install the packages; its reason is above. Mend that, and try again.")
    # Python 3.11 reads this file in the locale's encoding, which garbles a Cyrillic folder's name.
    for link in VENV.glob("[Ll]ib/**/site-packages/*vptracker.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent.resolve()) + "\n", "utf-8")
    if not _finds_program():
        raise Stop(
            f"The Python in {VENV} does not find the program. Delete that folder, and try again. "
            "If a cloud drive syncs this clone, move the clone out of it first."
        )
    # pip compiles all but an editable project, and where PYTHONDONTWRITEBYTECODE is set no launch would.
    succeeds(PYTHON, "-m", "compileall", "-qq", ROOT / "vptracker")
    _INSTALLED.write_text(" ".join(sorted({*kept, _pins(), *extras})), "utf-8")
    _UNFINISHED.unlink()


def _is_usable() -> bool:
    """An environment that someone made by hand is kept, if it works and is of this Python."""
    if not PYTHON.exists() or _read(_MADE_FOR) not in ("", _place()):
        return False
    return executable(VENV, "pip").exists() and _holds_there(
        f"sys.implementation.cache_tag == {sys.implementation.cache_tag!r}"
        " and sys.prefix != sys.base_prefix and importlib.util.find_spec('pip')"
    )


def _installed() -> set[str]:
    return set(_read(_INSTALLED).split()) if _read(_MADE_FOR) == _place() and PYTHON.exists() else set()


def _place() -> str:
    """An environment's scripts hold these paths, so it survives no change in them."""
    return ascii(
        (os.fsencode(ROOT), os.fsencode(Path(sys.base_prefix).resolve()), sys.implementation.cache_tag)
    )


def _pins() -> str:
    return f"{zlib.crc32(CONSTRAINTS.read_bytes() + (ROOT / 'pyproject.toml').read_bytes()):08x}"


def _read(note: Path) -> str:
    try:
        return note.read_text("utf-8", "replace")
    except OSError:
        return ""


@contextmanager
def _alone() -> Iterator[None]:
    """A second click in the menu must wait for the first one's pip, not clear the folder under it."""
    with CONSTRAINTS.open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


if __name__ == "__main__":
    with stopping_plainly():
        prepare(sys.argv[1:])
