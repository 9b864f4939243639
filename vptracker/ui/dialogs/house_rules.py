"""The house-rules form."""

from operator import attrgetter

from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from vptracker.model import Tracker
from vptracker.rules.limits import MAX_BUTTONS, MAX_POINTS
from vptracker.rules.ruleset import Button, Ruleset
from vptracker.rules.words import Award, Difficulty, Spend
from vptracker.storage import house_rules
from vptracker.storage.builtin import printed_rules
from vptracker.storage.errors import cause_of
from vptracker.storage.rule_checks import BadRule, rule_types
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole
from vptracker.ui.dialogs.fields import card, check_box, name_field, number_field, plain_label, scrolling
from vptracker.ui.dialogs.files import save_as
from vptracker.ui.dialogs.form_dialog import FormDialog
from vptracker.ui.dialogs.rows import FormRow, RowList


def _sections() -> list[dict[str, dict[str, str]]]:
    """Two columns of titled groups: each rule's key, and its label."""
    pool = {
        "starting_points": _("Starting points"),
        "caps.hero": _("A Hero's cap"),
        "caps.trooper": _("A Trooper's cap"),
        "caps.count_reactions": _("Heals and counterattacks count toward the cap"),
        "activation_minutes": _("Minutes of silence that end an activation (0 for never)"),
    }
    costs = {
        "costs.move": names.term(Spend.MOVE),
        "costs.counterattack": names.term(Spend.COUNTER),
        "costs.heal": names.term(Spend.HEAL),
        "costs.reroll": _("Reroll initiative"),
        "costs.skill_secondary": names.term(Spend.SKILL_SECONDARY),
        "costs.skill_primary": names.term(Spend.SKILL_PRIMARY),
    }
    awards = {
        "awards.all_heroes": names.term(Award.ALL_HEROES),
        "awards.trooper_pair": names.term(Award.TROOPER_PAIR),
    }
    levels = {}
    for level in Difficulty:
        levels[f"difficulty.{level}.reinforcements"] = _("{level}: reinforcements").format(
            level=names.term(level)
        )
        levels[f"difficulty.{level}.trooper_pairs"] = _("{level}: Trooper bonuses").format(
            level=names.term(level)
        )
    tokens = {
        "tokens.highest": _("Highest token"),
        "tokens.lowest_in_combination": _("Lowest in a combination"),
    }
    return [
        {_("The pool"): pool, _("Prices"): costs},
        {_("Bonuses (0 turns one off)"): awards, _("Difficulty"): levels, _("Tokens"): tokens},
    ]


def _titled_card(title: str) -> tuple[QFrame, QGridLayout]:
    frame = card()
    grid = QGridLayout(frame)
    grid.setColumnStretch(0, 1)
    grid.addWidget(plain_label(title, "heading"), 0, 0, 1, 2)
    return frame, grid


class _ButtonRow(FormRow):
    def __init__(self, button: Button | None = None) -> None:
        super().__init__()
        self.label = name_field("", _("Label"), button.label if button else "")
        self.label.setPlaceholderText(_("Label"))
        self.points = number_field("", _("Points"), -MAX_POINTS, MAX_POINTS, button.points if button else 1)
        self.set_fields({"label": (self.label, 1), "points": (self.points, 0)})


class HouseRulesDialog(FormDialog):
    saved = Signal(object)  # Ruleset

    def __init__(self, parent: QWidget, tracker: Tracker, ruleset: Ruleset) -> None:
        super().__init__(parent, "house-rules", _("House rules"))
        self._tracker, self._folder = tracker, house_rules.RulesFolder(tracker.folders.rules)
        self._others = {each.name for each in self._folder.rulesets.values() if each != ruleset}
        name = names.shown(ruleset.name)
        if ruleset == printed_rules():
            name = names.free_title(_("Our house rules"), self._others)
        self._name = name_field("house-rules.name", _("Name"), name)
        self._fields: dict[str, QSpinBox | QCheckBox] = {}
        heading = QFormLayout()
        heading.addRow(_("Name"), self._name)
        self.body.addLayout(heading)
        self.body.addWidget(scrolling(self._build_form(ruleset)))
        self.body.addWidget(
            plain_label(
                _("Choose saved rules in “New match”. A match keeps the rules it began with."), "caption"
            )
        )
        self.add_button("share", _("Save to a file to share…"), self._share, ButtonRole.ResetRole)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(1100, 720)

    def _build_form(self, ruleset: Ruleset) -> QWidget:
        sheet, columns = QWidget(), QHBoxLayout()
        for groups in _sections():
            column = QVBoxLayout()
            for title, labels in groups.items():
                column.addWidget(self._build_group(title, labels, ruleset))
            column.addStretch()
            columns.addLayout(column, 1)
        self._buttons = RowList("house-rules.button", _ButtonRow, _("Add a button"), 0, MAX_BUTTONS)
        self._buttons.fill([_ButtonRow(button) for button in ruleset.buttons])
        scenario, grid = _titled_card(_("The scenario's own buttons (negative points are a price)"))
        grid.addWidget(self._buttons, 1, 0, 1, 2)
        page = QVBoxLayout(sheet)
        page.setContentsMargins(0, 0, 4, 0)
        page.addWidget(scenario)
        page.addLayout(columns)
        page.addStretch()
        return sheet

    def _build_group(self, title: str, labels: dict[str, str], ruleset: Ruleset) -> QFrame:
        group, grid = _titled_card(title)
        for row, (key, label) in enumerate(labels.items(), 1):
            shape, value = rule_types()[key], attrgetter(key)(ruleset)
            if isinstance(shape, inspect.IntType):
                field = self._fields[key] = number_field(
                    f"house-rules.{key}", label, shape.ge or 0, shape.le or 0, value
                )
                grid.addWidget(plain_label(label), row, 0)
                grid.addWidget(field, row, 1)
            else:
                switch = self._fields[key] = check_box(f"house-rules.{key}", label, value)
                grid.addWidget(switch, row, 0, 1, 2)
        return group

    def _ruleset(self) -> Ruleset | None:
        buttons = [
            {"label": names.one_line(row.label.text()), "points": row.points.value()}
            for row in self._buttons.rows
        ]
        stated: house_rules.Table = {"name": names.one_line(self._name.text()), "buttons": buttons}
        if not stated["name"] or not all(button["label"] for button in buttons):
            self.show_error(_("The rules need a name, and each button a label."))
            return None
        for key, field in self._fields.items():
            *sections, last = key.split(".")
            table = stated
            for section in sections:
                table = table.setdefault(section, {})
            table[last] = field.value() if isinstance(field, QSpinBox) else field.isChecked()
        try:
            return house_rules.from_table(stated)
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
