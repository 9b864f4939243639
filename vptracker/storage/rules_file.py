"""One file of house rules."""

from pathlib import Path

from vptracker.rules.ruleset import Ruleset
from vptracker.storage import files, rule_checks, rules_parser
from vptracker.storage.errors import Damaged
from vptracker.storage.rules_table import encode, from_table
from vptracker.text.names import one_line


def load(path: Path) -> Ruleset:
    stated = rules_parser.read(path)
    unnamed = {"name": one_line(path.stem)[:60] or "?"} if stated else {}
    try:
        return from_table(unnamed | stated)
    except rule_checks.BadRule as error:
        raise Damaged(path, str(error)) from error


def save(path: Path, ruleset: Ruleset, keep_backup: bool = False) -> None:
    files.write(path, encode(ruleset), keep_backup=keep_backup)
