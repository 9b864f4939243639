"""The command line's grammar."""

import argparse
import os
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from vptracker import __version__
from vptracker.rules.vocabulary import Difficulty, Mode
from vptracker.storage import match_file
from vptracker.text.translation import LANGUAGES, N_, _

if TYPE_CHECKING:
    from vptracker.club.periods import Period

# These are argparse's own. They are listed here so that the catalogues have them.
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


@contextmanager
def _translated() -> Iterator[None]:
    """argparse has no option for a catalogue. It calls gettext as `_`, so meanwhile ours stands in."""
    own = vars(argparse)["_"]
    vars(argparse)["_"] = _
    try:
        yield
    finally:
        vars(argparse)["_"] = own


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        super().__init__(prog, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        hint = _("See {command} --help.").format(command=self.prog)
        self.exit(2, f"vptracker: {message}. {hint}\n")


@_translated()
def peek(argv: Sequence[str]) -> argparse.Namespace:
    """The folder and the language, which decide the words in which the rest is refused or explained."""
    return _common_parser().parse_known_args(argv)[0]


def _common_parser() -> argparse.ArgumentParser:
    parser = _Parser("vptracker", add_help=False)
    _add_common(parser)
    return parser


@_translated()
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
    _add_phones(parser)
    parser.set_defaults(command=None)
    # Building their parsers is a cost that a plain launch need not pay.
    commands = _add_commands(parser) if _common_parser().parse_known_args(argv)[1] else {}
    options = parser.parse_args(_with_bare_phones(argv, commands))
    if not options.new and (options.mode or options.difficulty or options.rules):
        parser.error(_("--mode, --difficulty and --rules go with --new"))
    if options.new and options.command:
        parser.error(_("--new does not go with a command"))
    if options.phones and options.command not in (None, "open"):
        parser.error(_("--phones needs the window, which this command does not open"))
    if options.command == "history":
        _check_history(commands["history"], options)
    options.mode = options.mode and Mode(options.mode)
    options.difficulty = Difficulty(options.difficulty or Difficulty.NORMAL)
    return options


def _add_commands(parser: argparse.ArgumentParser) -> Mapping[str, argparse.ArgumentParser]:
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
    opening = command("open", _("open a match file"), _("a match file"), optional=False)
    _add_phones(opening, default=argparse.SUPPRESS)  # It must not undo one that came before the command.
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
    formats.add_argument("--zip", action="store_true", help=_("write the matches for another laptop"))
    history.add_argument(
        "--since", type=_day, metavar="DATE", help=_("from this day on: year-month-day, today or tonight")
    )
    history.add_argument("--until", type=_day, metavar="DATE", help=_("up to and including this day"))
    history.add_argument("--only", choices=["matches", "players"], help=_("print that one table"))
    sources = command("import", _("take in another laptop's matches"))
    sources.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help=_("a zip, match files, or a data folder")
    )
    for each in (export, rules, history):
        each.add_argument("-o", "--output", type=Path, metavar="OUT", help=_("by default, standard output"))
    for each in (export, history):
        usual = _("by default, what Excel expects in your region")
        each.add_argument("--delimiter", choices=[",", ";"], metavar="{, ;}", help=usual)
    return commands.choices


def _check_history(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if options.zip and (options.only or not options.output):
        parser.error(_("--zip goes with -o, and not with --only"))
    if options.since and options.until and options.until.last < options.since.first:
        parser.error(_("the last day is before the first"))


def _day(text: str) -> "Period":
    from vptracker.club import periods

    word, now = text.strip().lower(), datetime.now()
    if word == "tonight":
        return periods.tonight(now)
    if day := now.date() if word == "today" else periods.typed_day(word):
        return periods.days(day, day)
    sentence = _("{date} is not a day: write it like 2026-12-25, or write today or tonight")
    raise argparse.ArgumentTypeError(sentence.format(date=repr(text)))


def _address(text: str) -> tuple[str, int | None]:
    from vptracker.phones.networks import CannotListen, listen_on, parse_address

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


def _add_phones(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    purpose = _("turn phones on, and print their links")
    parser.add_argument(
        "--phones",
        nargs="?",
        const="",
        default=default,
        type=_address,
        metavar="ADDRESS[:PORT]",
        help=purpose,
    )


def _with_bare_phones(argv: Sequence[str], commands: Container[str]) -> list[str]:
    """The address is optional, so argparse would take a command or a file that follows the flag for one."""
    words = list(argv)
    for place, (word, following) in enumerate(pairwise(argv)):
        is_file = following.lower().endswith(".json") or os.path.isfile(following)  # noqa: PTH113 (It never raises.)
        if word == "--phones" and (following in commands or is_file):
            words[place] = "--phones="
    return words
