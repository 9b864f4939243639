"""The command line's grammar."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from vptracker import __version__
from vptracker.rules.words import Difficulty, Mode
from vptracker.text.translation import LANGUAGES, N_, _

# argparse passes these through its own `_`, which knows only the system's catalogues.
ARGPARSE_WORDS = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        hint = _("See {command} --help.").format(command=self.prog)
        self.exit(2, f"vptracker: {message}. {hint}\n")


def peek(argv: Sequence[str]) -> argparse.Namespace:
    """The folder and the language, which decide the words in which the rest is refused or explained."""
    vars(argparse)["_"] = lambda message: message and _(message)
    parser = _Parser("vptracker", add_help=False, allow_abbrev=False)
    _add_common(parser)
    return parser.parse_known_args(argv)[0]


def parse(argv: Sequence[str]) -> argparse.Namespace:
    about = _(
        "An unofficial Victory Point tracker for Tannhäuser. With no command, it resumes the last match."
    )
    parser = _Parser("vptracker", description=about, allow_abbrev=False)
    parser.add_argument(
        "--version", action="version", version=f"vptracker {__version__}", help=_("print the version")
    )
    _add_common(parser)
    parser.add_argument("--new", action="store_true", help=_("open a new match; the old one is kept"))
    parser.add_argument("--mode", choices=[mode.value for mode in Mode], help=_("the new match's mode"))
    levels = [level.value for level in Difficulty]
    parser.add_argument("--difficulty", choices=levels, help=_("the new match's difficulty"))
    parser.add_argument("--rules", type=Path, metavar="FILE", help=_("the new match's house rules"))
    commands = parser.add_subparsers(dest="command", title=_("commands"))

    def command(name: str, purpose: str, file: str, optional: bool = True) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        subparser.add_argument("file", type=Path, metavar="FILE", nargs="?" if optional else None, help=file)
        _add_common(subparser)
        return subparser

    any_match = _("a match file; by default, the match last played")
    command("open", _("open a match file"), _("a match file"), optional=False)
    show = command("show", _("print a match"), any_match)
    show.add_argument("--json", action="store_true", help=_("print it as JSON"))
    export = command("export", _("write a match's log"), any_match)
    export.add_argument(
        "--format", choices=["csv", "html"], required=True, help=_("a spreadsheet or a web page")
    )
    export.add_argument("-o", "--output", type=Path, metavar="OUT", help=_("by default, standard output"))
    export.add_argument(
        "--delimiter",
        choices=[",", ";"],
        metavar="{, ;}",
        help=_("by default, what Excel expects in your region"),
    )
    command("rules", _("check house rules, and print all the rules in force"), _("a house-rules file"))

    options = parser.parse_args(argv)
    if not options.new and (options.mode or options.difficulty or options.rules):
        parser.error(_("--mode, --difficulty and --rules go with --new"))
    if options.new and options.command:
        parser.error(_("--new does not go with a command"))
    options.mode = Mode(options.mode or Mode.STORY)
    options.difficulty = Difficulty(options.difficulty or Difficulty.NORMAL)
    return options


def _add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help=_("keep all files in this folder"))
    parser.add_argument("--lang", choices=list(LANGUAGES), help=_("the language, for this run only"))
