"""The command line's grammar."""

import argparse
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any, NoReturn

from vptracker import __version__
from vptracker.rules.words import Difficulty, Mode
from vptracker.storage import match_file
from vptracker.text.translation import LANGUAGES, N_, _

# argparse looks these up only in the system's catalogues, so the parser and formatter below translate them.
ARGPARSE_WORDS = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)
_PLACEHOLDER = r"(%(?:\(\w+\))?[rs])"


class _Formatter(argparse.HelpFormatter):
    def add_usage(
        self,
        usage: str | None,
        actions: Iterable[argparse.Action],
        groups: Iterable[Any],
        prefix: str | None = None,
    ) -> None:
        super().add_usage(usage, actions, groups, _("usage: ") if prefix is None else prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(_(heading) if heading in ARGPARSE_WORDS else heading)


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, add_help: bool = True, **options: Any) -> None:
        super().__init__(prog, formatter_class=_Formatter, add_help=False, allow_abbrev=False, **options)
        if add_help:
            self.add_argument("-h", "--help", action="help", help=_("show this help message and exit"))

    def error(self, message: str) -> NoReturn:
        hint = _("See {command} --help.").format(command=self.prog)
        self.exit(2, f"vptracker: {_translated(message)}. {hint}\n")


def _translated(message: str) -> str:
    """argparse hands over a message with its blanks filled in, so they are read back out of it."""
    for template in ARGPARSE_WORDS:
        parts = re.split(_PLACEHOLDER, template)
        if found := re.fullmatch("(.*?)".join(map(re.escape, parts[::2])), message, re.DOTALL):
            values = dict(zip(parts[1::2], found.groups(), strict=True))
            if inner := values.get("%(message)s"):
                values["%(message)s"] = _translated(inner)
            return "".join(values.get(part, part) for part in re.split(_PLACEHOLDER, _(template)))
    return message


def peek(argv: Sequence[str]) -> argparse.Namespace:
    """The folder and the language, which decide the words in which the rest is refused or explained."""
    parser = _Parser("vptracker", add_help=False)
    _add_common(parser)
    return parser.parse_known_args(argv)[0]


def parse(argv: Sequence[str]) -> argparse.Namespace:
    about = _(
        "An unofficial Victory Point tracker for Tannhäuser. With no command, it resumes the last match."
    )
    parser = _Parser("vptracker", description=about)
    version = _("vptracker {version} (match format {format})").format(
        version=__version__, format=match_file.VERSION
    )
    parser.add_argument("--version", action="version", version=version, help=_("print the version"))
    _add_common(parser)
    parser.add_argument("--new", action="store_true", help=_("open a new match; the old one is kept"))
    parser.add_argument("--mode", choices=[mode.value for mode in Mode], help=_("the new match's mode"))
    levels = [level.value for level in Difficulty]
    parser.add_argument("--difficulty", choices=levels, help=_("the new match's difficulty"))
    parser.add_argument(
        "--rules", type=Path, metavar="FILE", help=_("the new match's house rules: a file, or command-points")
    )
    parser.add_argument(
        "--phones",
        nargs="?",
        const="",
        type=_address,
        metavar="ADDRESS[:PORT]",
        help=_("turn phones on, and print their links"),
    )
    commands = parser.add_subparsers(dest="command", title=_("commands"))

    def command(name: str, purpose: str, file: str = "", optional: bool = True) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        if file:
            subparser.add_argument(
                "file", type=Path, metavar="FILE", nargs="?" if optional else None, help=file
            )
        _add_common(subparser)
        return subparser

    any_match = _("a match file; by default, the match last played")
    command("open", _("open a match file"), _("a match file"), optional=False)
    show = command("show", _("print a match"), any_match)
    show.add_argument("--json", action="store_true", help=_("print it as JSON"))
    export = command("export", _("write a match's log"), any_match)
    export.add_argument(
        "--format",
        choices=["csv", "html", "text", "bgstats"],
        required=True,
        help=_("a spreadsheet, a web page, the result in a few lines, or a link for BG Stats"),
    )
    rules = command(
        "rules",
        _("check house rules, and print all the rules in force"),
        _("a house-rules file, or command-points"),
    )
    history = command("history", _("print every match and every player's record"))
    formats = history.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=_("print it as JSON"))
    formats.add_argument("--csv", action="store_true", help=_("print it as CSV"))
    history.add_argument(
        "--since", type=_day, metavar="DATE", help=_("from this day on: year-month-day, or today")
    )
    history.add_argument("--only", choices=["matches", "players"], help=_("print that one table"))
    sources = command("import", _("take in another laptop's matches"))
    sources.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help=_("match files, or a data folder")
    )
    for each in (export, rules, history):
        each.add_argument("-o", "--output", type=Path, metavar="OUT", help=_("by default, standard output"))
    for each in (export, history):
        usual = _("by default, what Excel expects in your region")
        each.add_argument("--delimiter", choices=[",", ";"], metavar="{, ;}", help=usual)

    options = parser.parse_args(argv)
    if not options.new and (options.mode or options.difficulty or options.rules):
        parser.error(_("--mode, --difficulty and --rules go with --new"))
    if options.new and options.command:
        parser.error(_("--new does not go with a command"))
    if options.phones and options.command not in (None, "open"):
        parser.error(_("--phones needs the window, which this command does not open"))
    options.is_mode_given = options.mode is not None
    options.mode = Mode(options.mode or Mode.STORY)
    options.difficulty = Difficulty(options.difficulty or Difficulty.NORMAL)
    return options


def _day(text: str) -> date:
    try:
        return (
            date.today()
            if text.strip().lower() == "today"
            else datetime.strptime(text.strip(), "%Y-%m-%d").date()
        )
    except ValueError:
        sentence = _("{date} is not a day: write it like 2026-12-25, or write today")
        raise argparse.ArgumentTypeError(sentence.format(date=repr(text))) from None


def _address(text: str) -> tuple[str, int | None]:
    from vptracker.phones._networks import CannotListen, listen_on, parse_address

    if not text:
        return "", None
    try:
        address, port = parse_address(text)
        listen_on(address, 0).close()  # An address that is not this laptop's is refused before Qt starts.
    except CannotListen as refusal:
        raise argparse.ArgumentTypeError(refusal) from refusal
    return address, port


def _add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help=_("keep all files in this folder"))
    parser.add_argument("--lang", choices=list(LANGUAGES), help=_("the language, for this run only"))
