"""Editing house rules, and saving or sharing them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QWidget,
)

from vptracker.house_rules import editing
from vptracker.house_rules.checks import BadRule
from vptracker.house_rules.rules_folder import RulesFolder, file_name
from vptracker.house_rules.tables import encode_rules
from vptracker.model import Tracker
from vptracker.requests import Notify
from vptracker.rules.ruleset import Ruleset
from vptracker.storage.characters import KnownCharacters
from vptracker.storage.errors import cause_of
from vptracker.text.stored_names import in_sentence
from vptracker.text.translation import _
from vptracker.ui.dialogs.files import save_as
from vptracker.ui.forms.dialog import ButtonRole, Dialog
from vptracker.ui.forms.fields import (
    plain_label,
    scrolling,
)
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.rules_form import RulesForm


class HouseRulesDialog(Dialog):
    saved = Signal(object)  # Ruleset
    enter_moves_on = True

    def __init__(self, parent: QWidget, tracker: Tracker, ruleset: Ruleset, drafts: Drafts) -> None:
        super().__init__(parent, "house-rules", _("House rules"))
        self._tracker, self._opened_on, self._drafts = tracker, ruleset, drafts
        self._folder = RulesFolder(tracker.folders.rules)
        self._taken = editing.names_taken(self._folder, ruleset)
        values = drafts.house_rules.get(ruleset) or editing.first_values(ruleset, self._taken)
        characters = KnownCharacters(tracker.settings.characters)
        self._form = RulesForm(
            values, editing.teams_in(values, ruleset, characters), self.styling, characters
        )

        note = _("A match keeps the rules that it began with.")

        self.body.addWidget(scrolling(self._form))
        self.body.addWidget(plain_label(note, "caption"))
        self.add_button("share", _("Save to a file to share…"), self._share, ButtonRole.ResetRole)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self._untouched = None if ruleset in drafts.house_rules else self._form.values()
        self.prefer_size(1220, 720)

    def keep_draft(self, is_wanted: bool) -> None:
        self._drafts.house_rules.pop(self._opened_on, None)
        if is_wanted and self._form.values() != self._untouched:
            self._drafts.house_rules[self._opened_on] = self._form.values()

    def _ruleset(self) -> Ruleset | None:
        try:
            return editing.from_form(
                self._form.values(), self._opened_on, "turn.refill_to" in self._form.typed
            )
        except BadRule as fault:
            self.show_error(fault.in_form)
            return None

    def _save(self) -> None:
        if (ruleset := self._ruleset()) is None:
            return
        if ruleset.name in self._taken:
            self.show_error(_("Other saved rules have this name. Choose another."))
            return
        try:
            kept = self._folder.keep(ruleset)
        except OSError as error:
            problem = _("{path} was not written: {cause}.")
            self.show_error(problem.format(path=self._folder.folder, cause=cause_of(error)))
            return
        if kept != ruleset:
            notice = _("Another program changed the rules “{name}”, so yours are saved as “{new_name}”.")
            self._tracker.handle(
                Notify(notice.format(name=in_sentence(ruleset.name), new_name=in_sentence(kept.name)))
            )
        self.saved.emit(kept)
        self.accept()

    def _share(self) -> None:
        if ruleset := self._ruleset():
            title, name = _("House rules"), file_name(ruleset)
            self.show_success(save_as(self, self._tracker, title, title, name, encode_rules(ruleset)))
