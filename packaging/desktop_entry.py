"""Adds vptracker to this user's applications menu on Linux, or takes it out."""

import argparse
import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from console import Stop, say, stopping_plainly

HERE = Path(__file__).resolve().parent


def install(program: str | None) -> None:
    line = f"Exec={exec_value(_command(program))}"
    template = (HERE / "vptracker.desktop").read_text("utf-8")
    entry, icon = _places()
    for file in (entry, icon):
        file.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(HERE.parent / "resources" / "icon.png", icon)
    os.utime(icon.parents[2])  # Desktops look for new icons when the theme's folder has changed.
    entry.write_text(template.replace("Exec=vptracker", line), "utf-8")
    say(f"Added {entry}")


def remove() -> None:
    entry, icon = _places()
    outcome = f"Removed {entry}" if entry.exists() else f"There is no {entry}"
    for file in (entry, icon):
        file.unlink(missing_ok=True)
    say(outcome)


def exec_value(command: Sequence[str]) -> str:
    """The Desktop Entry Specification quotes each word, then escapes the line as it does any string."""
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command)
    return quoted.translate(str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r", "%": "%%"}))


def _command(program: str | None) -> list[str]:
    if program is None:  # Through start.py, so that the entry outlives a `git pull`.
        command = [sys.executable, str(HERE / "start.py")]
    elif found := shutil.which(program):
        command = [str(Path(found).absolute())]
    else:
        raise Stop(f"{program} is not a program that can be run.")
    # GLib looks for the program before it turns %% back into %, and hides the entry if it finds none.
    return ["env", *command] if "%" in command[0] else command


def _places() -> tuple[Path, Path]:
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    if not data.is_absolute():
        data = Path.home() / ".local/share"
    return data / "applications/vptracker.desktop", data / "icons/hicolor/256x256/apps/vptracker.png"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("install", help="add the entry and its icon").add_argument(
        "program", nargs="?", help="the vptracker to start; by default, this checkout's"
    )
    actions.add_parser("remove", help="remove them")
    options = parser.parse_args()
    with stopping_plainly():
        if sys.platform in ("win32", "darwin"):
            raise Stop("Windows and macOS have no desktop entries.")
        if options.action == "install":
            install(options.program)
        else:
            remove()


if __name__ == "__main__":
    main()
