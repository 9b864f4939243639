"""Saying that two names are one player, and taking that back."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCompleter, QWidget

from vptracker.club import merges, old_renamings
from vptracker.club.merges import CannotMerge, Merge
from vptracker.club.old_renamings import Renaming
from vptracker.club.records import ClubHistory
from vptracker.club.standings import Standings
from vptracker.model import Tracker
from vptracker.requests import ChangeSetup, Configure
from vptracker.storage.files import FileProblem
from vptracker.text import people
from vptracker.text.translation import _, isolated, one_line
from vptracker.ui.forms.fields import Picker, captioned, name_field, plain_label, push_button, suggest
from vptracker.ui.forms.form import ButtonRole, Dialog, run_with_progress
from vptracker.ui.widgets.panel import in_row


class RenameDialog(Dialog):
    renamed = Signal(str)  # What was done, in words

    def __init__(self, parent: QWidget, tracker: Tracker, history: ClubHistory, player: str) -> None:
        super().__init__(parent, "rename", _("Rename or merge"))
        self._tracker, self._history = tracker, history
        everyone = Standings(history.listed).known_names
        chosen = next((each for each in everyone if people.person(each) == people.person(player)), None)
        self._old = Picker(
            "rename.player", _("Player"), [(name, name) for name in everyone], chosen, letters=20
        )
        self._new = name_field("rename.name", _("Rename to"))
        suggest(self._new, QCompleter(everyone, self), self.styling)
        advice = _("It holds for every match, later ones too. To merge two players, type the other's name.")
        self.add(captioned(self._old), captioned(self._new), plain_label(advice, "caption"))
        self._add_earlier()
        self.add_cancel()
        rename = partial(self._attempt, self._rename)
        self.add_button("apply", _("Rename"), rename, ButtonRole.AcceptRole).setEnabled(bool(everyone))
        self.prefer_size(620)
        self._new.setFocus()

    def _add_earlier(self) -> None:
        """The latest comes first. Those of an earlier release can only be taken back in turn."""
        by_words: dict[str, Callable[[], str]] = {
            each.in_words: partial(self._take_back, each) for each in reversed(self._history.merges.in_force)
        }
        with suppress(FileProblem):
            for each in old_renamings.load(self._tracker.folders.renamings)[-1:]:
                by_words[f"{isolated(each.old)} → {isolated(each.new)}"] = partial(self._take_back_old, each)
        if not by_words:
            return
        options = [(undo, words) for words, undo in by_words.items()]
        earlier = Picker("rename.earlier", _("Renamed so far"), options, letters=20)
        row = in_row((captioned(earlier), 1))
        undo = push_button("rename.undo", _("Take back"), lambda: self._attempt(earlier.value))
        row.addWidget(undo, 0, Qt.AlignmentFlag.AlignBottom)
        self.body.addSpacing(self.styling.px(10))
        self.add(row)

    def _attempt(self, work: Callable[[], str]) -> None:
        """`work` returns what it did, in words."""
        with self.showing_faults(CannotMerge):
            news = work()
            self.accept()
            self.renamed.emit(news)

    def _rename(self) -> str:
        new = " ".join(one_line(self._new.text()).split())
        if not people.members(new) or new == self._old.value:
            raise CannotMerge(_("Type the new name."))
        merge = self._history.merges.merging(self._old.value, new, self._history.listed)
        merges.store(self._tracker.folders, [merge])
        return _("{merge}. “Rename or merge…” can take that back.").format(merge=merge.in_words)

    def _take_back(self, merge: Merge) -> str:
        facts = self._history.merges.taking_back(merge)
        merges.store(self._tracker.folders, facts)
        return f"{facts[0].in_words}."

    def _take_back_old(self, renaming: Renaming) -> str:
        tracker, keeper = self._tracker, self._tracker.keeper
        if last_setup := keeper.settings.last_setup:
            tracker.handle(Configure({"last_setup": renaming.undone_in(last_setup)}))
        identity = keeper.record.identity.lasting_identity()
        tracker.handle(ChangeSetup(renaming.undone_in(keeper.match.setup, keeper.path.stem, identity)))
        run_with_progress(self, _("Renaming…"), old_renamings.take_back_latest(keeper.folders, keeper.path))
        return _("{old} is back as before.").format(old=isolated(renaming.old))
