"""Renaming a player in every match, and taking that back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCompleter, QWidget

from vptracker.model import Tracker
from vptracker.rules.setup import Setup
from vptracker.scorekeeper.requests import ReplaceMatch
from vptracker.storage import _renaming, match_file
from vptracker.storage._renaming import CannotRename, NameChange, Renaming
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.history import Version, counted_once
from vptracker.text import names
from vptracker.text.records import Records
from vptracker.text.translation import _
from vptracker.ui.dialogs._progress import run_with_progress
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.fields import Picker, captioned, name_field, plain_label
from vptracker.ui.dialogs.known_names import suggest

_NEXT_MATCH = ""
"""It stands where a match's name would, for the set-up that New match opens on."""


class RenameDialog(Dialog):
    renamed = Signal(str)  # What was done, in words

    def __init__(self, parent: QWidget, tracker: Tracker, versions: Sequence[Version], player: str) -> None:
        super().__init__(parent, "rename", _("Rename or merge"))
        self._tracker, self._matches = tracker, counted_once(versions)
        self._identities = {Path(each.match.file).stem: each.origin.lasting_identity() for each in versions}
        everyone = Records(self._matches).known_names
        chosen = next((each for each in everyone if names.person(each) == names.person(player)), None)
        self._old = Picker("rename.player", _("Player"), [(name, name) for name in everyone], chosen)
        self._old.keep_narrow(20)
        self._new = name_field("rename.name", _("New name"))
        suggest(self._new, QCompleter(everyone, self), self.styling)
        for field in (self._old, self._new):
            self.body.addLayout(captioned(field))
        self.body.addWidget(
            plain_label(
                _("It changes in every match. To merge two players, type the other's name."), "caption"
            )
        )
        with suppress(FileProblem):  # Renaming will say what is wrong with the file.
            for latest in _renaming.load_renamings(tracker.folders.renamings)[-1:]:
                label = _("Undo: {entry}").format(
                    entry=f"{names.short(latest.old, 12)} → {names.short(latest.new, 12)}"
                )
                self.add_button("undo", label, self._take_back, ButtonRole.ResetRole)
        self.add_cancel()
        self.add_button("apply", _("Rename"), self._rename, ButtonRole.AcceptRole).setEnabled(bool(everyone))
        self.prefer_size(620)
        self._new.setFocus()

    def _rename(self) -> None:
        new = " ".join(names.one_line(self._new.text()).split())
        if not names.members(new):
            self.show_error(_("Type the new name."))
            return
        journal = self._tracker.folders.renamings
        with self._faults_shown():
            renaming = _renaming.plan(self._old.value, new, self._matches, self._other_setups())
            changes = (
                replace(each, identity=self._identities.get(each.match, "")) for each in renaming.changes
            )
            renaming, earlier = replace(renaming, changes=tuple(changes)), _renaming.load_renamings(journal)
            # It is noted first, so that one which is cut short can be taken back too.
            if earlier[-1:] != (renaming,):
                _renaming.save_renamings(journal, (*earlier, renaming))
            self._carry_out(renaming)
            self._finish(_("{old} is now {new}. “Rename or merge…” can undo that."), renaming)

    def _take_back(self) -> None:
        journal = self._tracker.folders.renamings
        with self._faults_shown():
            renamings = _renaming.load_renamings(journal)
            for latest in renamings[-1:]:
                self._carry_out(latest.backwards())
                _renaming.save_renamings(journal, renamings[:-1])
                self._finish(_("{old} is back as before."), latest)

    @contextmanager
    def _faults_shown(self) -> Iterator[None]:
        try:
            yield
        except (CannotRename, FileProblem) as problem:
            self.show_error(str(problem))
        except OSError as error:
            self.show_error(names.with_colon(self._tracker.folders.renamings.name, cause_of(error)))

    def _finish(self, sentence: str, renaming: Renaming) -> None:
        self.accept()
        self.renamed.emit(sentence.format(old=renaming.old, new=renaming.new))

    def _other_setups(self) -> Iterator[tuple[str, Setup]]:
        """Those that are in no list, but would bring the old name back."""
        tracker = self._tracker
        yield tracker.path.stem, tracker.match.setup
        if tracker.settings.last_setup:
            yield _NEXT_MATCH, tracker.settings.last_setup
        for path in tracker.shelf.deleted():
            with suppress(FileProblem):
                yield path.stem, match_file.decode(path).setup

    def _carry_out(self, renaming: Renaming) -> None:
        """Raises FileProblem for the first match that could not be changed, after changing the rest."""
        tracker, problems = self._tracker, list[FileProblem]()
        changes, by_identity = (defaultdict[str, list[NameChange]](list) for _each in range(2))
        for change in renaming.changes:
            changes[change.match].append(change)
            by_identity[change.identity].append(change)
        for name, identity in self._identities.items():
            if name not in changes and identity in by_identity:
                changes[name] = by_identity[identity]
        if tracker.settings.last_setup:
            tracker.configure(
                last_setup=_renaming.changed_setup(tracker.settings.last_setup, changes[_NEXT_MATCH])
            )
        paths = [
            path
            for path in (*tracker.shelf.matches(), *tracker.shelf.deleted())
            if path.stem in changes and path != tracker.path
        ]
        if (
            match := _renaming.changed_match(tracker.record, changes[tracker.path.stem])
        ) is not tracker.match:
            tracker.handle(ReplaceMatch(match, is_renaming=True))

        def rewrite() -> Iterator[float]:
            for done, path in enumerate(paths, 1):
                try:
                    _renaming.rewrite(path, changes[path.stem])
                except FileProblem as problem:
                    problems.append(problem)
                except OSError as error:
                    problems.append(FileProblem(path, cause_of(error)))
                yield done / len(paths)

        run_with_progress(self, _("Renaming…"), rewrite())
        if problems:
            self.renamed.emit("")
            raise problems[0]
