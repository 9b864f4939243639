"""The folder of the players' own house rules."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from vptracker.house_rules.rules_file import load
from vptracker.house_rules.tables import encode_rules
from vptracker.rules.limits import MAX_NAME
from vptracker.rules.ruleset import Ruleset
from vptracker.storage import files
from vptracker.storage.files import ChangedOnDisk, FileProblem, as_problem_of
from vptracker.text.names import free_title
from vptracker.text.translation import shown_name

_WINDOWS_DEVICE = re.compile(r"aux|con|nul|prn|(com|lpt)[0-9¹²³]")  # No file can have such a name there.


def file_name(ruleset: Ruleset) -> str:
    stem = re.sub(r"\W+", "-", ruleset.name.lower()).strip("-") or "rules"
    return f"{stem}-rules.toml" if _WINDOWS_DEVICE.fullmatch(stem) else f"{stem}.toml"


def _without_number(ruleset: Ruleset) -> Ruleset:
    """Rules whose name was taken got a number, and are still the same rules when they come back."""
    return replace(ruleset, name=re.sub(r"( \d+)+$", "", shown_name(ruleset.name))[: MAX_NAME - 5])


class RulesFolder:
    """The players' saved rules, as they were when it was made or last kept them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rulesets: dict[Path, Ruleset] = {}
        self.problems: list[FileProblem] = []
        self._contents = {path: files.snapshot(path) for path in sorted(folder.glob("[!.]*.toml"))}
        for path in self._contents:
            try:
                self.rulesets[path] = load(path)
            except FileProblem as problem:
                self.problems.append(problem)

    def keep(self, ruleset: Ruleset) -> Ruleset:
        """Save over rules of the same name, but over no other file. Raises OSError.

        If their file has changed meanwhile, it stays, and these are saved and returned under a numbered name.
        """
        for path, other in self.rulesets.items():
            if other.name == ruleset.name:
                with suppress(ChangedOnDisk):
                    return self._write(path, ruleset, only_over=self._contents[path])
        taken = {other.name for other in RulesFolder(self.folder).rulesets.values()}
        ruleset = replace(ruleset, name=free_title(ruleset.name, taken))
        return self._write(files.free_name(self.folder / file_name(ruleset)), ruleset, only_over=b"")

    def take_in(self, ruleset: Ruleset, content: bytes) -> str:
        """Add another laptop's file, over no other. Returns its name, if it is new. Raises FileProblem."""
        if _without_number(ruleset) in map(_without_number, (*self.rulesets.values(), *self._deleted)):
            return ""
        name = free_title(ruleset.name, {other.name for other in self.rulesets.values()})
        ruleset = replace(ruleset, name=name)
        path = files.free_name(self.folder / file_name(ruleset))
        # As it was typed, it keeps its comments.
        files.add(path, content if load(path, content) == ruleset else encode_rules(ruleset))
        self.rulesets[path] = ruleset
        return name

    @cached_property
    def _deleted(self) -> list[Ruleset]:
        deleted = []
        for path in self.folder.glob("*.deleted"):
            with suppress(FileProblem):
                deleted.append(load(path))
        return deleted

    def file_of(self, ruleset: Ruleset) -> str:
        """The name of the file that holds these rules, if one does."""
        return next((path.name for path, each in self.rulesets.items() if each == ruleset), "")

    def delete(self, path: Path) -> Path:
        """The file is only renamed, so that it can be brought back. Raises FileProblem."""
        with as_problem_of(path):
            return path.rename(files.free_name(path.with_suffix(".deleted")))

    def was_deleted(self, file: str) -> bool:
        path = self.folder / file
        return bool(file) and path not in self.rulesets and path.with_suffix(".deleted").exists()

    def restore(self, deleted: Path) -> Path:
        """Raises FileProblem."""
        with as_problem_of(deleted):
            return deleted.rename(files.free_name(deleted.with_suffix(".toml")))

    def _write(self, path: Path, ruleset: Ruleset, only_over: bytes) -> Ruleset:
        content = encode_rules(ruleset)
        files.write(path, content, keep_backup=True, only_over=only_over)
        self.rulesets[path], self._contents[path] = ruleset, content  # The next save must know it for ours.
        return ruleset
