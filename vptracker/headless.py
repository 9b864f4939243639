"""The commands that need no display: show, export and rules. They never write to the data folder."""

import json
import locale
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from vptracker.storage import guard, house_rules, match_file, shelf
from vptracker.storage.builtin import printed_rules
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_file import Record
from vptracker.text import report, spreadsheet, summary
from vptracker.text.translation import _


def run(options: Namespace, folders: Folders) -> None:
    """Raises FileProblem."""
    if options.command == "rules":
        _emit(
            house_rules.in_full(house_rules.load(options.file) if options.file else printed_rules()).encode()
        )
        return
    path, (match, started, seconds) = _chosen_match(options.file, folders)
    if options.command == "show":
        text = (
            json.dumps(summary.as_data(match, seconds)) if options.json else summary.as_text(match, seconds)
        )
        _emit(text + "\n")
        return
    if options.format == "html":
        content = report.as_html(match, started, seconds)
    else:
        content = spreadsheet.as_csv(match, options.delimiter or _regional_delimiter())
    if options.output in (None, Path("-")):
        _emit(content)
    else:
        guard.write_out(options.output, content, folders, sources=[path])


def _chosen_match(file: Path | None, folders: Folders) -> tuple[Path, Record]:
    if file:
        return file, match_file.load(file)
    path = shelf.Shelf(folders.matches).last_played()
    if path is None:
        raise FileProblem(folders.matches, _("no match has been played yet"))
    found = shelf.find(path)
    if found.damage:
        print(
            "vptracker:", _("{problem}. Its backup is shown.").format(problem=found.damage), file=sys.stderr
        )
    return path, found.record


def _regional_delimiter() -> str:
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    return spreadsheet.delimiter_for(str(locale.localeconv()["decimal_point"]))


def _emit(content: str | bytes) -> None:
    """Text goes out in the console's encoding; a file's bytes go out as they are."""
    if sys.stdout is None:  # The windowed launcher has none.
        return
    try:
        if isinstance(content, str):
            sys.stdout.write(content)
        else:
            sys.stdout.buffer.write(content)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try the same write again at exit.
        raise FileProblem(Path(sys.stdout.name), cause_of(error)) from error
