"""Builds dist/vptracker, a folder that plays without Python on systems like this one. On macOS, an app."""

import argparse
import sys

import environment
import system_needs
from console import Stop, say, stopping_plainly, succeeds
from environment import PYTHON, ROOT

FOLDER = "vptracker.app" if sys.platform == "darwin" else "vptracker"
PROGRAM = "Contents/MacOS/vptracker" if sys.platform == "darwin" else f"vptracker{PYTHON.suffix}"
"""Within the folder."""


def build() -> None:
    environment.prepare(["build"], system_needs.for_freezing())
    say("Building the stand-alone folder.")
    options = ("--noconfirm", "--clean", "--log-level=WARN")
    if not succeeds(PYTHON, "-P", "-m", "PyInstaller", *options, "packaging/vptracker.spec", cwd=ROOT):
        raise Stop("PyInstaller failed; its reason is above.")
    folder = ROOT / "dist" / FOLDER
    size = sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir())
    say(f"Built {folder} ({size / 2**20:.0f} MiB).")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with stopping_plainly():
        build()
