"""Writes the licence notices of whatever went into the stand-alone folder."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from console import say
from trimming import Entry

Notice = tuple[str, str]  # A title and a text.

KEPT_TEXTS = Path(__file__).resolve().parent / "licences"
# Their wheels hold no licence text, so ours are kept in licences/.
_QT_WHEELS = {"pyside6_essentials", "shiboken6"}
_QT = """Copyright (C) The Qt Company Ltd. and other contributors.

vptracker uses Qt, PySide6 and Shiboken6 under the GNU Lesser General Public License, version 3,
which follows, with the GNU General Public License that it builds on. They are unmodified shared
libraries in the folders PySide6 and shiboken6, and you may replace them with your own
builds. Their source code is at https://code.qt.io, in qt/qtbase, qt/qtsvg, qt/qtwayland,
qt/qttranslations and pyside/pyside-setup."""


def write(file: Path, entries: Sequence[Entry]) -> None:
    notices = [*_qt(entries), *_python(), *_wheels(entries), *_system_libraries(entries)]
    contents = "".join(f"  {title}\n" for title, _text in notices)
    rule = "=" * 100
    sections = "".join(f"\n{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in notices)
    file.write_text(
        f"This folder holds other people's software, under these terms:\n\n{contents}{sections}", "utf-8"
    )


def _qt(entries: Sequence[Entry]) -> Iterator[Notice]:
    yield f"Qt, PySide6 and Shiboken6 {metadata.version('PySide6_Essentials')}", _QT
    yield "GNU Lesser General Public License 3", _text(KEPT_TEXTS / "LGPL-3.0.txt")
    yield "GNU General Public License 3", _text(KEPT_TEXTS / "GPL-3.0.txt")
    yield "Components within Qt", _text(KEPT_TEXTS / "Qt-components.txt")
    if any("libicu" in name for name, _source, _kind in entries):
        yield "ICU, which comes with Qt", _text(KEPT_TEXTS / "ICU.txt")


def _python() -> Iterator[Notice]:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):  # The second is conda's.
            if (licence := Path(folder, name)).exists():
                yield f"Python {platform.python_version()}", _text(licence)
                return
    raise FileNotFoundError("This Python has no LICENSE.txt, and can't be passed on without it.")


def _wheels(entries: Sequence[Entry]) -> Iterator[Notice]:
    sources = {Path(source).resolve() for _name, source, _kind in entries if source}
    for wheel in sorted(metadata.distributions(), key=lambda wheel: wheel.name.lower()):
        files = [Path(file.locate()).resolve() for file in wheel.files or ()]
        if wheel.name.lower() in {"vptracker", *_QT_WHEELS} or sources.isdisjoint(files):
            continue
        licences = [file for file in files if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
        if not licences:
            raise FileNotFoundError(f"{wheel.name} is in the build, but its wheel has no licence text.")
        yield f"{wheel.name} {wheel.version}", "\n\n".join(map(_text, licences))


def _system_libraries(entries: Sequence[Entry]) -> Iterator[Notice]:
    libraries_by_text: dict[str, list[str]] = defaultdict(list)
    for name, source, kind in sorted(entries):
        is_pythons = "python" in name.lower() or Path(source).is_relative_to(sys.prefix)
        # On Windows the only others are those that Python brings, and its licence covers them.
        if kind == "BINARY" and not is_pythons and sys.platform != "win32":
            if not (text := _packaged_licence(Path(source))):
                say(f"No licence text was found for {source}. Add it before you pass the folder on.")
            libraries_by_text[text or "The system that built this folder had no text for it."].append(name)
    common: set[str] = set()
    for text, names in libraries_by_text.items():
        common.update(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text))
        yield ", ".join(names), text
    for path in sorted(common):  # Debian's notices refer to these, and a player may not have them.
        yield path, _text(Path(path))


def _packaged_licence(library: Path) -> str:
    real = library.resolve()
    if shutil.which("dpkg-query"):
        # dpkg may know the file under /lib, where the system now has it under /usr/lib.
        owners = _ask("dpkg-query", "--search", f"*/{real.parent.name}/{real.name}")
        files = [Path("/usr/share/doc", line.partition(":")[0], "copyright") for line in owners[:1]]
    else:
        files = [Path(line) for line in _ask("rpm", "--query", "--licensefiles", "--file", str(real))]
    return "\n\n".join(_text(file) for file in files if file.is_file())


def _ask(*command: str) -> list[str]:
    if not shutil.which(command[0]):
        return []
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def _text(file: Path) -> str:
    return file.read_text("utf-8", "replace")
