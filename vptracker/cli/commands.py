"""The commands that need no display. Only import writes to the data folder, and it only adds files."""

import json
import locale
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vptracker import streams
from vptracker.club import archive
from vptracker.club.comparing import Comparison
from vptracker.club.importing import Import
from vptracker.club.periods import Period
from vptracker.club.records import read_all
from vptracker.export import history, spreadsheet, summary, web_page, writing
from vptracker.export.bg_stats import bg_stats_link
from vptracker.house_rules import rules_file
from vptracker.house_rules.tables import in_full
from vptracker.storage import match_file, match_folder
from vptracker.storage.defaults import printed_rules, ready_setup
from vptracker.storage.files import FileProblem, cause_of, left_out
from vptracker.storage.folders import Folders
from vptracker.storage.record import Record
from vptracker.text import results
from vptracker.text.translation import _


def run(options: Namespace, folders: Folders) -> None:
    """Raises FileProblem."""
    sources = []  # The match must not be written over, wherever it is.
    if options.command in ("show", "export"):
        path, record = _chosen_match(options.file, folders)
        content, sources = _match_as_asked(options, record), [path]
    else:
        content = {"rules": _rules, "history": _history, "import": _import}[options.command](options, folders)
    if getattr(options, "output", None) in (None, Path("-")):
        _emit(content)
    else:
        content = content.encode() if isinstance(content, str) else content
        writing.write_out(options.output, content, folders, sources)


def _match_as_asked(options: Namespace, record: Record) -> str | bytes:
    match, seconds = record.match, record.seconds
    if options.command == "show":
        return (
            json.dumps(history.match_as_data(record)) if options.json else summary.as_text(match, seconds)
        ) + "\n"
    if options.format == "html":
        return web_page.as_html(record)
    if options.format == "csv":
        return spreadsheet.as_csv(match, options.delimiter or _regional_delimiter())
    return (summary.result_text(record) if options.format == "text" else bg_stats_link(record)) + "\n"


def _rules(options: Namespace, _folders: Folders) -> str | bytes:
    ruleset = rules_file.find(options.file) if options.file else printed_rules()
    if options.file and (notice := rules_file.notice_if_empty(options.file)):
        streams.tell(notice)
    if notice := results.idle_on_time(ruleset, ready_setup(ruleset)):
        streams.tell(notice)
    return in_full(ruleset).encode()


def _history(options: Namespace, folders: Folders) -> str | bytes:
    records, problems = read_all(folders)
    _name_left_out(problems)
    period, only = Period((options.since or Period()).first, (options.until or Period()).last), options.only
    matches = [match for match in records.listed if period.holds(match.started)]
    if options.zip:
        if not (matches or records.deletions.facts):
            raise FileProblem(options.output, _("there is no match to send"))
        return archive.pack(folders, records, matches)
    if options.csv:
        return history.as_csv(matches, options.delimiter or _regional_delimiter(), only)
    if period != Period() and not (matches or options.json):
        return _("No match was played in that period.") + "\n"
    if options.json:
        return json.dumps(history.as_data(matches, only)) + "\n"
    return "\n".join([history.as_text(matches, only), *records.merges.unclear.values(), ""])


def _import(options: Namespace, folders: Folders) -> str | bytes:
    """It fails only if there was nothing that it could read."""
    taking = Import(folders, options.paths)
    for share in taking.run():
        streams.show_progress(share)
    streams.show_progress(1)
    if not taking.has_read_anything:
        _name_left_out(taking.unreadable[:-1])
        raise taking.unreadable[-1]
    _name_left_out(taking.unreadable)
    counts = _("{new} new, {newer} newer, {known} known, {unreadable} unreadable").format(
        new=taking.new, newer=taking.newer, known=taking.known, unreadable=len(taking.unreadable)
    )
    return "\n".join(filter(None, [counts, *taking.news, taking.left_behind])) + "\n"


def _name_left_out(problems: list[FileProblem]) -> None:
    for problem in problems:
        streams.tell(left_out(problem))


def _chosen_match(file: Path | None, folders: Folders) -> tuple[Path, Record]:
    """Without a file, the version that counts of the last match that is not deleted."""
    folder = match_folder.MatchFolder(folders.matches)
    if file and not folder.holds(file):
        return file, match_file.load(file)
    if file:
        comparison = Comparison.by_name(folders, file, match_file.load(file))
        if counted := comparison.replaced_by:
            streams.tell(_("Another version of this match counts: {result}.").format(result=counted.file))
        if comparison.is_deleted:
            streams.tell(_("This match has been deleted, and counts nowhere. Playing on brings it back."))
        return file, comparison.as_listed()
    for path in _last_played_first(folder):
        found = match_folder.find(path)
        comparison = Comparison.by_name(folders, path, found.record)
        if (counted := comparison.counted) and counted.file != path.name:
            found = match_folder.find(path.with_name(counted.file))
            comparison = Comparison.by_name(folders, found.path, found.record)
        if found.damage:
            streams.tell(_("{problem}. Its backup is shown.").format(problem=found.damage))
        if not comparison.is_deleted:
            return found.path, comparison.as_listed()
    raise FileProblem(folders.matches, _("no match has been played yet"))


def _last_played_first(folder: match_folder.MatchFolder) -> Iterator[Path]:
    yield from filter(None, [folder.last_played()])
    yield from folder.matches()


def _regional_delimiter() -> str:
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    return spreadsheet.csv_delimiter(str(locale.localeconv()["decimal_point"]))


def _emit(content: str | bytes) -> None:
    """Text gets the system's line ends; a file's bytes go out as they are."""
    if sys.stdout is None:  # The windowed launcher has none.
        return
    try:
        if isinstance(content, str):
            sys.stdout.write(content)
        else:
            sys.stdout.buffer.write(content)
        sys.stdout.flush()
    except OSError as error:
        if streams.is_closed_pipe(error):
            return
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try the same write again at exit.
        raise FileProblem(Path(sys.stdout.name), cause_of(error)) from error
