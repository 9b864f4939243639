"""The command line. Qt is imported only to open the window."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from vptracker import arguments
from vptracker.storage.builtin import printed_rules, ready_setup
from vptracker.storage.errors import FileProblem
from vptracker.storage.folders import Folders
from vptracker.storage.settings import SettingsFile
from vptracker.storage.shelf import Shelf
from vptracker.text.translation import system_language, use_language

if TYPE_CHECKING:
    from vptracker.model import Tracker

BAD_INPUT = 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console's code page may lack a player's letters.
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            if sys.stdout and not sys.stdout.closed:
                sys.stdout.flush()
    except FileProblem as problem:
        return _refuse(str(problem))
    except BrokenPipeError:
        # The reader has had enough. Python would still try to flush at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(argv: Sequence[str]) -> int:
    use_language(system_language())
    early = arguments.peek(argv)
    folders = Folders.locate(early.data_dir)
    settings = SettingsFile(folders.settings)
    language = early.lang or settings.settings.language
    if language != "system":
        use_language(language)
    options = arguments.parse(argv)
    if options.command in (None, "open"):
        return _open_window(options, folders, settings, follow_system=language == "system")
    from vptracker import headless

    headless.run(options, folders)
    return 0


def _open_window(options: Namespace, folders: Folders, settings: SettingsFile, follow_system: bool) -> int:
    # Bad input is reported before Qt starts, so that it needs no display either.
    ruleset = None
    if options.rules:
        from vptracker.storage import house_rules

        ruleset = house_rules.find(options.rules)
    if options.command == "open":
        Shelf(folders.matches).read(options.file)

    def start(tracker: "Tracker") -> None:
        if options.command == "open":
            tracker.open(options.file)
        elif options.new:
            rules = ruleset or printed_rules()
            tracker.begin(ready_setup(rules, options.mode, options.difficulty), rules)
        else:
            tracker.resume()

    try:
        from vptracker.ui import app
    except ImportError as error:
        from vptracker.ui.desktop.diagnosis import missing_library

        return _refuse(missing_library(str(error)) or str(error))
    return app.run(folders, settings, follow_system, start)


def _refuse(message: str) -> int:
    if sys.stderr:
        with suppress(OSError):
            print(f"vptracker: {message}", file=sys.stderr)
    return BAD_INPUT
