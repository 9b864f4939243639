"""The players' saved house rules and scenarios."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from vptracker.house_rules import rules_file
from vptracker.house_rules.rules_folder import RulesFolder
from vptracker.model import Tracker
from vptracker.requests import Configure, FormName, OpenForm
from vptracker.rules.ruleset import Ruleset
from vptracker.text import people
from vptracker.text.translation import _, in_sentence, isolated, one_line, shown_name
from vptracker.ui.forms.fields import named, plain_label, push_button
from vptracker.ui.forms.form import Page
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.rules_editor import ScenarioPage
from vptracker.ui.widgets.panel import STRETCH, in_column, in_row


class RulesListPage(Page):
    def __init__(self, parent: QWidget, tracker: Tracker, drafts: Drafts) -> None:
        super().__init__(parent, "saved-rules", _("House rules and scenarios"))
        self._tracker, self._drafts = tracker, drafts
        self._deleted: list[Path] = []
        self._list = named(QListWidget(), "saved-rules.list", _("House rules and scenarios"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._follow_choice)
        self._list.itemActivated.connect(self._edit_chosen)
        self._none_yet = plain_label(_("None are saved yet. Begin from either edition."), "caption")
        self._edit = push_button("saved-rules.edit", _("Edit…"), self._edit_chosen)
        self._delete = push_button("saved-rules.delete", _("Delete"), self._delete_chosen)
        self._restore = push_button("saved-rules.restore", _("Restore"), self._restore_last)
        first_edition, revised = (partial(self._open, each) for each in rules_file.built_in())
        new = push_button("saved-rules.new.first-edition", _("New, from the first edition…"), first_edition)
        new_revised = push_button("saved-rules.new.revised", _("New, from Revised…"), revised)
        buttons = in_column(new, new_revised, self._edit, self._delete, self._restore, STRETCH)
        self.add(self._none_yet, (in_row((self._list, 1), buttons), 1))
        self._reload(tracker.settings.last_rules_file)

    def _reload(self, chosen_file: str = "") -> None:
        """A file that can't be read is listed too, so that it can be deleted."""
        self._folder = RulesFolder(self._tracker.folders.rules)
        titles = {path: shown_name(rules.name) for path, rules in self._folder.rulesets.items()}
        titles |= {each.path: one_line(each.path.name) for each in self._folder.problems}
        self._paths = sorted(titles, key=lambda path: people.in_alphabet(titles[path]))
        self._list.clear()
        self._list.addItems([titles[path] for path in self._paths])
        self._list.setCurrentRow(
            next((row for row, path in enumerate(self._paths) if path.name == chosen_file), -1)
        )
        self._none_yet.setVisible(not titles)
        self._restore.setVisible(bool(self._deleted))
        self._follow_choice()

    @property
    def _chosen(self) -> Path | None:
        return self._paths[row] if 0 <= (row := self._list.currentRow()) < len(self._paths) else None

    def _follow_choice(self) -> None:
        self._edit.setEnabled(self._chosen in self._folder.rulesets)
        self._delete.setEnabled(self._chosen is not None)
        self.show_error("".join(each.reason for each in self._folder.problems if each.path == self._chosen))

    def _edit_chosen(self) -> None:
        if self._chosen and (ruleset := self._folder.rulesets.get(self._chosen)):
            self._open(ruleset)

    def _open(self, ruleset: Ruleset) -> None:
        editor = ScenarioPage(self, self._tracker, ruleset, self._drafts, can_play=True)
        editor.play_wanted.connect(self._play)
        editor.saved.connect(partial(self._follow_saving, ruleset))
        editor.open()

    def _play(self) -> None:
        self.accept()
        self._tracker.handle(OpenForm(FormName.NEW_MATCH))

    def _follow_saving(self, edited: Ruleset, ruleset: Ruleset) -> None:
        file = RulesFolder(self._tracker.folders.rules).file_of(ruleset)
        self._tracker.handle(Configure({"last_rules_file": one_line(file)}))
        self._drafts.rules_saved = ruleset
        self._reload(file)
        said = [_("“{name}” is saved, and “New match” has it chosen.").format(name=in_sentence(ruleset.name))]
        if edited.name != ruleset.name and self._folder.file_of(edited):
            said.append(_("“{name}” is kept as it was.").format(name=in_sentence(edited.name)))
        self.show_success(" ".join(said))

    def _delete_chosen(self) -> None:
        if (path := self._chosen) is None:
            return
        title, rules = self._list.currentItem().text(), self._folder.rulesets.get(path)
        with self.showing_faults():
            self._deleted.append(self._folder.delete(path))
            if rules == self._drafts.rules_saved:
                self._drafts.rules_saved = None
            self._reload()
            said = _("“{name}” is deleted. “Restore” brings it back while this window is open.")
            self.show_success(said.format(name=isolated(title)))

    def _restore_last(self) -> None:
        with self.showing_faults():
            path = self._folder.restore(self._deleted[-1])
            del self._deleted[-1]
            self._reload(path.name)
