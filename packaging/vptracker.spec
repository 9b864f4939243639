"""PyInstaller's recipe for the stand-alone folder. standalone.py runs it."""

import struct
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

HERE = Path(CONF["specpath"])
ROOT, WORK = HERE.parent, Path(CONF["workpath"])
sys.path.append(str(HERE))

import notices  # noqa: E402
import trimming  # noqa: E402

analysis = Analysis(
    [str(ROOT / "vptracker" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "vptracker/resources")],
    excludes=trimming.UNUSED_MODULES,
)
binaries, datas = trimming.trim(analysis.binaries, analysis.datas)
archive = PYZ(analysis.pure)


def windows_icon():
    """An icon file may hold a PNG as it is; a width and height of 0 mean 256."""
    picture, icon = (ROOT / "resources" / "icon.png").read_bytes(), WORK / "icon.ico"
    icon.write_bytes(struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(picture), 22) + picture)
    return str(icon)


def program(name, console):
    icon = windows_icon() if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("vptracker", console=True)]
if sys.platform == "win32":  # There a program either has a console window or can't print.
    programs.append(program("vptracker-window", console=False))
folder = Path(COLLECT(*programs, binaries, datas, name="vptracker").name)
trimming.strip_python(folder / "_internal")
notices.write(folder / "THIRD-PARTY-NOTICES.txt", [*analysis.pure, *analysis.scripts, *binaries, *datas])
