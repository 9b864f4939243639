"""Renaming a player in every match, and taking that back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCompleter, QWidget

from vptracker.club import renaming
from vptracker.club.past_matches import Version, counted_once
from vptracker.club.renaming import CannotRename, Renaming
from vptracker.club.standings import Standings
from vptracker.model import Tracker
from vptracker.requests import Configure, ReplaceMatch
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.text import names, people
from vptracker.text.stored_names import isolated, one_line
from vptracker.text.translation import _
from vptracker.ui.forms.dialog import ButtonRole, Dialog
from vptracker.ui.forms.fields import Picker, captioned, name_field, plain_label
from vptracker.ui.forms.progress import run_with_progress
from vptracker.ui.forms.suggestions import suggest


class RenameDialog(Dialog):
    renamed = Signal(str)  # What was done, in words

    def __init__(self, parent: QWidget, tracker: Tracker, versions: Sequence[Version], player: str) -> None:
        super().__init__(parent, "rename", _("Rename or merge"))
        self._tracker, self._versions = tracker, versions
        everyone = Standings(counted_once(versions)).known_names
        chosen = next((each for each in everyone if people.person(each) == people.person(player)), None)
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
            for latest in renaming.load_renamings(tracker.folders.renamings)[-1:]:
                label = _("Undo: {entry}").format(
                    entry=f"{names.short(latest.old, 12)} → {names.short(latest.new, 12)}"
                )
                self.add_button("undo", label, self._take_back, ButtonRole.ResetRole)
        self.add_cancel()
        self.add_button("apply", _("Rename"), self._rename, ButtonRole.AcceptRole).setEnabled(bool(everyone))
        self.prefer_size(620)
        self._new.setFocus()

    def _rename(self) -> None:
        new = " ".join(one_line(self._new.text()).split())
        if not people.members(new):
            self.show_error(_("Type the new name."))
            return
        keeper = self._tracker.keeper
        with self._faults_shown():
            others = renaming.unlisted_setups(keeper.match_folder, keeper.path, keeper.match, keeper.settings)
            planned = renaming.plan(self._old.value, new, self._versions, others)
            renaming.remember(keeper.folders.renamings, planned)
            self._carry_out(planned)
            self._finish(_("{old} is now {new}. “Rename or merge…” can undo that."), planned)

    def _take_back(self) -> None:
        journal = self._tracker.folders.renamings
        with self._faults_shown():
            renamings = renaming.load_renamings(journal)
            for latest in renamings[-1:]:
                self._carry_out(latest.backwards())
                renaming.save_renamings(journal, renamings[:-1])
                self._finish(_("{old} is back as before."), latest)

    @contextmanager
    def _faults_shown(self) -> Iterator[None]:
        try:
            yield
        except (CannotRename, FileProblem) as problem:
            self.show_error(str(problem))
        except OSError as error:
            self.show_error(names.with_colon(self._tracker.folders.renamings.name, cause_of(error)))

    def _finish(self, sentence: str, done: Renaming) -> None:
        self.accept()
        self.renamed.emit(sentence.format(old=isolated(done.old), new=isolated(done.new)))

    def _carry_out(self, planned: Renaming) -> None:
        """Raises FileProblem for the first match that could not be changed, after changing the rest."""
        tracker, keeper = self._tracker, self._tracker.keeper
        changes = renaming.changes_by_match(planned, self._versions)
        if last_setup := keeper.settings.last_setup:
            renamed = renaming.changed_setup(last_setup, changes[renaming.NEXT_MATCH])
            tracker.handle(Configure({"last_setup": renamed}))
        if (match := renaming.changed_match(keeper.record, changes[keeper.path.stem])) is not keeper.match:
            tracker.handle(ReplaceMatch(match, is_renaming=True))
        try:
            run_with_progress(
                self, _("Renaming…"), renaming.rewrite_all(keeper.match_folder, changes, keeper.path)
            )
        except FileProblem:
            self.renamed.emit("")
            raise
