"""Editing house rules, and saving or sharing them."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QWidget,
)

from vptracker.model import Tracker
from vptracker.rules.ruleset import Ruleset
from vptracker.storage import house_rules
from vptracker.storage.builtin import printed_rules, ready_setup
from vptracker.storage.characters import Cast
from vptracker.storage.errors import cause_of
from vptracker.storage.rule_checks import BadRule
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.drafts import Drafts
from vptracker.ui.dialogs.fields import (
    plain_label,
    scrolling,
)
from vptracker.ui.dialogs.files import save_as
from vptracker.ui.dialogs.rules_form import RulesForm


class HouseRulesDialog(Dialog):
    saved = Signal(object)  # Ruleset
    enter_moves_on = True

    def __init__(self, parent: QWidget, tracker: Tracker, ruleset: Ruleset, drafts: Drafts) -> None:
        super().__init__(parent, "house-rules", _("House rules"))
        self._tracker, self._opened_on, self._drafts = tracker, ruleset, drafts
        self._folder = house_rules.RulesFolder(tracker.folders.rules)
        built_in = {
            name
            for each in house_rules.built_in()
            for name in (each.name, names.shown(each.name), names.rules_name(each.name))
        }
        self._others = built_in | {each.name for each in self._folder.rulesets.values() if each != ruleset}
        name = _("Our house rules") if ruleset == printed_rules() else names.rules_name(ruleset.name)
        if ruleset in house_rules.built_in():  # They are saved as a copy.
            name = names.free_title(name, self._others)
        values = drafts.house_rules.get(ruleset) or house_rules.as_table(ruleset) | {"name": name}
        cast, scenario = Cast(tracker.settings.characters), ruleset
        with suppress(BadRule):  # If a draft's sides have one name, those that it began from show.
            scenario = house_rules.from_table({"setup": _without_blank_rows(values.get("setup", {}))})
        self._form = RulesForm(values, ready_setup(scenario, cast=cast).teams, self.styling, cast)
        note = _("Choose saved rules in “New match”. A match keeps the rules it began with.")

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
        values = self._form.values()
        labels = (each["label"] for each in (*values["spends"], *values["buttons"]))
        if not all([values["name"], values["points_name"], *labels]):
            self.show_error(_("The rules and their points need a name, and each spend and button a label."))
        elif values["turn"]["income"] and "refill_to" in values["turn"]:
            self.show_error(_("A turn has an income or a refill, but not both."))
        elif values["victory"]["points"] and not values["victory"]["points_decide"]:
            self.show_error(_("With points that win, the side with more points is proposed as the winner."))
        else:
            try:
                return house_rules.from_table(values)
            except BadRule as fault:
                self.show_error(str(fault))
        return None

    def _save(self) -> None:
        if (ruleset := self._ruleset()) is None:
            return
        if ruleset.name in self._others:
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
            self._tracker.noticed.emit(notice.format(name=ruleset.name, new_name=kept.name))
        self.saved.emit(kept)
        self.accept()

    def _share(self) -> None:
        if ruleset := self._ruleset():
            title, name = _("House rules"), house_rules.file_name(ruleset)
            self.show_success(save_as(self, self._tracker, title, title, name, house_rules.encode(ruleset)))


def _without_blank_rows(setup: house_rules.Table) -> house_rules.Table:
    def is_named(entry: str | house_rules.Table) -> bool:
        return isinstance(entry, str) or bool(entry["name"])

    teams = {side: team for side, team in setup.items() if isinstance(team, dict)}
    return setup | {
        side: team | {"roster": list(filter(is_named, team["roster"]))} for side, team in teams.items()
    }
