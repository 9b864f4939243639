"""The house-rules form."""

from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from vptracker.model import Tracker
from vptracker.rules.limits import MAX_BUTTONS, MAX_POINTS
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.words import Award, Difficulty, Spend
from vptracker.storage import house_rules
from vptracker.storage.builtin import printed_rules
from vptracker.storage.errors import cause_of
from vptracker.storage.rule_checks import BadRule, rule_types
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.drafts import Drafts
from vptracker.ui.dialogs.fields import (
    captioned,
    card,
    check_box,
    name_field,
    number_field,
    plain_label,
    scrolling,
)
from vptracker.ui.dialogs.files import save_as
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


def _table_holding(values: house_rules.Table, key: str) -> tuple[house_rules.Table, str]:
    """The section that a dotted key leads to, made if need be, and the key's last part."""
    *sections, last = key.split(".")
    for section in sections:
        values = values.setdefault(section, {})
    return values, last


def _titled_card(title: str) -> tuple[QFrame, QGridLayout]:
    frame = card()
    grid = QGridLayout(frame)
    grid.setColumnStretch(0, 1)
    grid.addWidget(plain_label(title, "heading"), 0, 0, 1, 2)
    return frame, grid


class _ButtonRow(FormRow):
    def __init__(self, label: str = "", points: int = 1) -> None:
        super().__init__()
        self.label = name_field("", _("Label"), label)
        self.label.setPlaceholderText(_("Label"))
        self.points = number_field("", _("Points"), -MAX_POINTS, MAX_POINTS, points)
        self.set_fields({"label": (self.label, 1), "points": (self.points, 0)})


class HouseRulesDialog(Dialog):
    saved = Signal(object)  # Ruleset
    enter_moves_on = True

    def __init__(self, parent: QWidget, tracker: Tracker, ruleset: Ruleset, drafts: Drafts) -> None:
        super().__init__(parent, "house-rules", _("House rules"))
        self._tracker, self._opened_on, self._drafts = tracker, ruleset, drafts
        self._folder = house_rules.RulesFolder(tracker.folders.rules)
        self._others = {each.name for each in self._folder.rulesets.values() if each != ruleset}
        name = names.shown(ruleset.name)
        if ruleset == printed_rules():
            name = names.free_title(_("Our house rules"), self._others)
        values = drafts.house_rules.get(ruleset) or house_rules.as_table(ruleset) | {"name": name}
        self._name = name_field("house-rules.name", _("Name"), values["name"])
        self._fields: dict[str, QSpinBox | QCheckBox] = {}
        note = _("Choose saved rules in “New match”. A match keeps the rules it began with.")
        self.body.addLayout(captioned(self._name))
        self.body.addWidget(scrolling(self._build_form(values)))
        self.body.addWidget(plain_label(note, "caption"))
        self.add_button("share", _("Save to a file to share…"), self._share, ButtonRole.ResetRole)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self._untouched = None if ruleset in drafts.house_rules else self._values()
        self.prefer_size(1100, 720)

    def keep_draft(self, is_wanted: bool) -> None:
        self._drafts.house_rules.pop(self._opened_on, None)
        if is_wanted and self._values() != self._untouched:
            self._drafts.house_rules[self._opened_on] = self._values()

    def _build_form(self, values: house_rules.Table) -> QWidget:
        self._buttons = RowList("house-rules.button", _ButtonRow, _("Add a button"), 0, MAX_BUTTONS)
        self._buttons.fill([_ButtonRow(**button) for button in values["buttons"]])
        scenario, grid = _titled_card(_("The scenario's own buttons (negative points are a price)"))
        grid.addWidget(self._buttons, 1, 0, 1, 2)
        sheet, columns = QWidget(), QHBoxLayout()
        for groups in _sections():
            column = QVBoxLayout()
            for title, labels in groups.items():
                column.addWidget(self._build_group(title, labels, values))
            column.addStretch()
            columns.addLayout(column, 1)
        page = QVBoxLayout(sheet)
        page.setContentsMargins(0, 0, 4, 0)
        page.addWidget(scenario)
        page.addLayout(columns)
        page.addStretch()
        return sheet

    def _build_group(self, title: str, labels: dict[str, str], values: house_rules.Table) -> QFrame:
        group, grid = _titled_card(title)
        for row, (key, label) in enumerate(labels.items(), 1):
            table, last = _table_holding(values, key)
            shape, identifier = rule_types()[key], f"house-rules.{key}"
            if isinstance(shape, inspect.IntType):
                self._fields[key] = number_field(identifier, label, shape.ge or 0, shape.le or 0, table[last])
                grid.addWidget(plain_label(label), row, 0)
                grid.addWidget(self._fields[key], row, 1)
            else:
                self._fields[key] = check_box(identifier, label, table[last])
                grid.addWidget(self._fields[key], row, 0, 1, 2)
        return group

    def _values(self) -> house_rules.Table:
        buttons = [
            {"label": names.one_line(row.label.text()), "points": row.points.value()}
            for row in self._buttons.rows
        ]
        values: house_rules.Table = {"name": names.one_line(self._name.text()), "buttons": buttons}
        for key, field in self._fields.items():
            table, last = _table_holding(values, key)
            table[last] = field.value() if isinstance(field, QSpinBox) else field.isChecked()
        return values

    def _ruleset(self) -> Ruleset | None:
        values = self._values()
        if not values["name"] or not all(button["label"] for button in values["buttons"]):
            self.show_error(_("The rules need a name, and each button a label."))
            return None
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
