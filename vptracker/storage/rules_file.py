"""One file of house rules."""

from contextlib import suppress
from pathlib import Path

from vptracker.rules.ruleset import Ruleset
from vptracker.storage import files, rule_checks, rules_parser
from vptracker.storage._spelling import tidied
from vptracker.storage.errors import Damaged, FileProblem
from vptracker.storage.rules_table import encode, from_table
from vptracker.text.names import one_line
from vptracker.text.translation import _


def load(path: Path) -> Ruleset:
    stated = tidied(rules_parser.read(path), Ruleset)
    unnamed = {"name": one_line(path.stem)[:60] or "?"} if stated else {}
    try:
        return from_table(unnamed | stated)
    except rule_checks.BadRule as error:
        raise Damaged(path, str(error)) from error


def notice_if_empty(path: Path) -> str:
    """A file that states nothing loads, but whoever named it expects rules of their own."""
    with suppress(FileProblem):
        if not rules_parser.read(path):
            return _("{name} is empty, so the printed rules apply.").format(name=one_line(path.name))
    return ""


def save(path: Path, ruleset: Ruleset, keep_backup: bool = False) -> None:
    files.write(path, encode(ruleset), keep_backup=keep_backup)
