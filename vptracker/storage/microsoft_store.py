"""Keeps the players' data out of reach of the Microsoft Store's Python.

Windows sends what that Python writes under AppData to a private folder, and deletes that folder with it.
"""

import os
from pathlib import Path

from vptracker.storage.files import numbered, replacing

_PACKAGE = "PythonSoftwareFoundation.Python.3"
_BROUGHT = "brought-from.txt"
_NOT_THE_PLAYERS = {"window.lock", ".second-launch", "Cache"}


def safe_folder(usual: Path, home: Path, python: Path) -> Path:
    """`usual`, unless that Python runs vptracker here or ever has. Then what was kept comes along."""
    safe = home / "Saved Games" / usual.name
    private = sorted(
        usual.parent.glob(f"Packages/{_PACKAGE}*/LocalCache/Local/{usual.name}"), key=os.path.getmtime
    )
    if not (private or _PACKAGE in str(python) or (safe / _BROUGHT).exists()):
        return usual
    try:
        safe.mkdir(parents=True, exist_ok=True)
        with (safe / _BROUGHT).open("a+", encoding="utf-8") as note:
            note.seek(0)
            brought = note.read().splitlines()
            # The latest comes first, so that its settings keep their name.
            for source in (each for each in (*reversed(private), usual) if str(each) not in brought):
                _copy(source, safe)
                print(source, file=note, flush=True)
    except OSError:
        # Perhaps the disk is full. The old place still has everything, and the next launch tries again.
        return usual
    return safe


def _copy(source: Path, target: Path) -> None:
    """A file whose name is taken by other content gets a number."""
    for file in sorted(source.rglob("*")):
        name = file.relative_to(source)
        if file.is_dir() or name.parts[0] in _NOT_THE_PLAYERS:
            continue
        content, facts, places = file.read_bytes(), file.stat(), numbered(target / name)
        place = next(each for each in places if not each.exists() or each.read_bytes() == content)
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            with replacing(place, content, draft := place.with_name(f".{place.name}.tmp")):
                os.utime(draft, ns=(facts.st_atime_ns, facts.st_mtime_ns))
