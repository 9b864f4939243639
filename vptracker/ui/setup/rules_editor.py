"""The scenario form: its buttons, spends, score and set-up, and the page that saves or plays it."""

from copy import deepcopy
from pathlib import Path

from msgspec import UNSET, UnsetType, inspect
from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QSpinBox, QWidget

from vptracker.house_rules import editing
from vptracker.house_rules.checks import BadRule, rule_types
from vptracker.house_rules.rules_folder import RulesFolder, file_name
from vptracker.house_rules.tables import RulesTable, encode_rules
from vptracker.model import Tracker
from vptracker.rules.limits import MAX_BUTTONS, MAX_POINTS, MAX_SCENARIO_SPENDS, MAX_TURN_LIMIT
from vptracker.rules.ruleset import Ruleset, Score
from vptracker.rules.setup import LineUp, Team, start_for_refill
from vptracker.rules.spends import ScenarioSpend, Timing
from vptracker.rules.vocabulary import Both, Mode, Role, Side
from vptracker.storage.characters import KnownCharacters
from vptracker.storage.files import FileProblem, cause_of, not_written
from vptracker.text import names
from vptracker.text.translation import _, in_sentence, one_line, shown_name, stored_name
from vptracker.ui.dialogs.files import save_as
from vptracker.ui.forms import fields
from vptracker.ui.forms.form import ButtonRole, Form, Page
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.setup.team_card import TeamCard, keep_colours
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import STRETCH, in_column, in_row

_NOT_STATED = -1


class ButtonRow(fields.FormRow):
    def __init__(
        self, label: str = "", points: int = 1, score: int = 0, side: str = "", times: int = 0
    ) -> None:
        super().__init__()
        self._label = fields.name_field("", _("Label"), shown_name(label))
        sides = [(None, _("Both")), (Side.A, _("First")), (Side.B, _("Second"))]
        self._side = fields.Picker("", _("Side"), sides, Side(side) if side else None)
        self._times = fields.number_field("", _("Presses"), 0, MAX_POINTS, times, _("any"))
        self._points = fields.number_field("", _("Points"), -MAX_POINTS, MAX_POINTS, points)
        self._score = fields.number_field("", _("Score"), -MAX_POINTS, MAX_POINTS, score)
        others = {"points": self._points, "score": self._score, "side": self._side, "times": self._times}
        self.set_fields({"label": self._label, **others}, {"label": 1}, captions=True)

    def values(self) -> RulesTable:
        optional = {"score": self._score.value(), "side": self._side.value, "times": self._times.value()}
        return {"label": stored_name(self._label.text()), "points": self._points.value(), **_stated(optional)}


class SpendRow(fields.FormRow):
    def __init__(
        self,
        label: str = "",
        price: int = 1,
        role: str = "",
        when: str = Timing.OWN_ACTIVATION,
        instead_of_activation: bool | UnsetType = UNSET,
    ) -> None:
        super().__init__()
        self._label = fields.name_field("", _("Label"), shown_name(label))
        roles = [(None, _("Anyone")), *((each, names.term(each)) for each in Role)]
        self._role = fields.Picker("", _("Role"), roles, Role(role) if role else None)
        timings = [
            (Timing.OWN_ACTIVATION, _("In its activation")),
            (Timing.TURN_START, _("Before activations")),
            (Timing.ANY_TIME, _("At any time")),
        ]
        self._when = fields.Picker("", _("When"), timings, Timing(when))
        self._price = fields.number_field("", _("Price"), 0, MAX_POINTS, price)
        spend = ScenarioSpend(label, price, None, Timing(when), instead_of_activation)
        options = [(False, _("As usual")), (True, _("None this turn"))]
        self._instead = fields.Picker("", _("Its buyer's activation"), options, spend.replaces_activation)
        choices: dict[str, QWidget] = {"role": self._role, "when": self._when, "instead": self._instead}
        self.set_fields({"label": self._label, **choices, "price": self._price}, {"label": 1}, captions=True)

    def values(self) -> RulesTable:
        label, when = stored_name(self._label.text()), self._when.value
        values = {"label": label, "price": self._price.value(), "when": when}
        if self._instead.value or ScenarioSpend(label, 0, None, when).replaces_activation:
            values["instead_of_activation"] = self._instead.value
        return values | _stated({"role": self._role.value})


def _stated(values: RulesTable) -> RulesTable:
    """Without those that a file would leave out."""
    return {key: value for key, value in values.items() if value}


class ScoreFields(QWidget):
    def __init__(self, values: RulesTable | None, modes: list[RulesTable]) -> None:
        super().__init__()
        score, prefix = Score(**(values or {})), "house-rules.score"
        self._is_kept = fields.check_box(prefix, _("Keep a score that is never spent"), values is not None)
        self._name = fields.name_field(
            f"{prefix}.name", _("What the score is called"), shown_name(score.name)
        )
        labels = {
            "target": _("Score to win"),
            "hero": _("For an enemy Hero"),
            "trooper": _("For an enemy Trooper"),
        }
        self._numbers = {key: _number_for(f"score.{key}", labels[key], getattr(score, key)) for key in labels}
        grid = QGridLayout(details := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        for place, field in enumerate((self._name, *self._numbers.values())):
            grid.addLayout(fields.captioned(field), *divmod(place, 2))
        page = in_column(self._is_kept, details, on=self)
        if any("score" in mode for mode in modes):
            page.addWidget(fields.plain_label(_("Without this, each mode has its own."), "caption"))
        details.setVisible(self._is_kept.isChecked())
        self._is_kept.toggled.connect(details.setVisible)

    def values(self) -> RulesTable:
        numbers = {key: field.value() for key, field in self._numbers.items()}
        score = _stated({"name": stored_name(self._name.text()), **numbers})
        return {"score": score} if self._is_kept.isChecked() else {}


class SetupFields(QWidget):
    def __init__(
        self, values: RulesTable, teams: Both[Team], styling: Styling, characters: KnownCharacters
    ) -> None:
        """`teams` are those that the values give, or the usual ones."""
        super().__init__()
        self._stated, self._teams, self._styling, self._characters = values, teams, styling, characters
        prefix, modes = "house-rules.setup", [(None, _("any")), *((each, names.term(each)) for each in Mode)]
        self._mode = fields.Picker(f"{prefix}.mode", _("Mode"), modes, values.get("mode"))
        limit, has_ticks = values.get("turn_limit", 0), bool(values.get("activations"))
        self._limit = fields.number_field(
            f"{prefix}.turn_limit", _("Turn limit"), 0, MAX_TURN_LIMIT, limit, _("none")
        )
        self._has_teams = fields.check_box(f"{prefix}.teams", _("It brings its own teams"))
        self._activations = fields.check_box(f"{prefix}.activations", _("Track activations"), has_ticks)
        self.forms: dict[Side, TeamCard] = {}
        row, self._cards = in_row(fields.captioned(self._mode), fields.captioned(self._limit)), in_row()
        in_column(row, self._cards, on=self)
        row.addWidget(self._activations, 0, Qt.AlignmentFlag.AlignBottom)
        row.addWidget(self._has_teams, 1, Qt.AlignmentFlag.AlignBottom)
        self._has_teams.toggled.connect(self._show_teams)
        self._has_teams.setChecked(any(side in values for side in Side))

    def values(self) -> RulesTable:
        setup = _stated({"mode": self._mode.value, "turn_limit": self._limit.value()})
        if self._activations.isChecked() or self._stated.get("activations") is False:
            setup["activations"] = self._activations.isChecked()
        if self._has_teams.isChecked():
            is_partial = any(side in self._stated for side in Side)
            for side, form in self.forms.items():
                lineup, team = form.rows.lineup(), self._teams[side]
                if not is_partial or (lineup.name, lineup.roster) != (team.name, team.roster):
                    setup[side.value] = self._team_values(form)
                elif side in self._stated:  # Untouched, it stays as the file has it.
                    setup[side.value] = self._stated[side]
        return {"setup": setup} if setup else {}

    def _team_values(self, form: TeamCard) -> RulesTable:
        """A character that everyone's tracker knows needs only its name."""
        lineup, shipped = form.rows.lineup(), KnownCharacters()
        roster = [
            each.name
            if each == shipped.find(each.name)
            else {"name": each.name, "role": each.role, "movement": list(each.movement)}
            | ({} if each.lowest_combat is None else {"lowest_combat": each.lowest_combat})
            for each in lineup.roster
        ]
        return {"name": lineup.name, "roster": roster}

    def _show_teams(self, is_shown: bool) -> None:
        for side in Side:
            if side not in self.forms:
                lineup = LineUp(self._teams[side].name, self._teams[side].roster)
                form = TeamCard(f"house-rules.setup.{side}", side, lineup, self._styling, self._characters)
                self.forms[side] = form
                self._cards.addWidget(form, 1)
                if len(self.forms) == len(Side):
                    keep_colours(self.forms)
            self.forms[side].setVisible(is_shown)


class RulesForm(QWidget):
    def __init__(
        self, values: RulesTable, teams: Both[Team], styling: Styling, characters: KnownCharacters
    ) -> None:
        """`teams` are those that the values give, or the usual ones."""
        super().__init__()
        self._fields: dict[str, QSpinBox] = {}
        self._given = values
        self.typed: set[str] = set()
        """The keys of the numbers that were typed over, even with the same number."""
        self._offered: dict[str, QCheckBox] = {}
        self._name = fields.name_field("house-rules.name", _("Name"), values["name"])
        self._points_name = fields.name_field(
            "house-rules.points_name", _("What the points are called"), shown_name(values["points_name"])
        )
        self._spends = fields.RowList("house-rules.spend", SpendRow, _("Add a spend"), 0, MAX_SCENARIO_SPENDS)
        self._spends.fill([SpendRow(**spend) for spend in values["spends"]])
        self._buttons = fields.RowList("house-rules.button", ButtonRow, _("Add a button"), 0, MAX_BUTTONS)
        self._buttons.fill([ButtonRow(**button) for button in values["buttons"]])
        self._score = ScoreFields(values.get("score"), values["modes"])
        self.setup = SetupFields(values.get("setup", {}), teams, styling, characters)

        groups = [self._build_group(title, group, values) for title, group in editing.groups().items()]
        pool, prices, caps, worths = groups
        columns = (pool, caps), (prices,), (worths, _card_around(_("The score"), self._score))
        page = in_column(
            in_row(fields.captioned(self._name), fields.captioned(self._points_name)),
            in_row(*((in_column(*cards), 1) for cards in columns)),
            _card_around(_("The scenario's own buttons (negative points are a price)"), self._buttons),
            _card_around(_("The scenario's own spends, which characters buy"), self._spends),
            _card_around(_("What “New match” begins from"), self.setup),
            STRETCH,
            on=self,
        )
        page.setContentsMargins(0, 0, 4, 0)
        self._keep_start_with_refill()

    def values(self) -> RulesTable:
        values = {key: deepcopy(value) for key, value in self._given.items() if key not in ("score", "setup")}
        values |= {
            "name": one_line(self._name.text()),
            "points_name": stored_name(self._points_name.text()),
            "without": [key for key, box in self._offered.items() if not box.isChecked()],
            "spends": [row.values() for row in self._spends.rows],
            "buttons": [row.values() for row in self._buttons.rows],
            **self._score.values(),
            **self.setup.values(),
        }
        for key, field in self._fields.items():
            table, last = _table_holding(values, key)
            table[last] = field.value()
            if field.value() == _NOT_STATED:
                del table[last]
        return values

    def _build_group(self, title: str, labels: editing.Group, values: RulesTable) -> QFrame:
        group, grid = _titled_card(title)
        for row, (key, label) in enumerate(labels.items(), 1):
            table, last = _table_holding(values, key)
            field = self._fields[key] = _number_for(key, label, table.get(last, _NOT_STATED))
            field.lineEdit().textEdited.connect(lambda _text, key=key: self.typed.add(key))
            if key.startswith("costs."):
                box = self._offered[last] = fields.check_box(f"house-rules.offers.{last}", label, True)
                box.toggled.connect(field.setEnabled)
                box.setChecked(last not in values["without"])
                grid.addWidget(box, row, 0)
            else:
                grid.addWidget(fields.plain_label(label), row, 0)
            grid.addWidget(field, row, 1)
        if "turn.refill_to" in labels and any("refill_to" in mode for mode in values["modes"]):
            note = fields.plain_label(_("A new refill here replaces the modes' own."), "caption")
            grid.addWidget(note, grid.rowCount(), 0, 1, 2)
        grid.setRowStretch(grid.rowCount(), 1)
        return group

    def _keep_start_with_refill(self) -> None:
        start, refill = self._fields["starting_points"], self._fields["turn.refill_to"]
        before = refill.value()

        def follow(now: int) -> None:
            nonlocal before
            # The field passes through "none" as a number is typed.
            if now > 0 and "starting_points" not in self.typed:
                start.setValue(start_for_refill(start.value(), before, now))
                before = now

        if start.value() == before:
            refill.valueChanged.connect(follow)


def _number_for(key: str, label: str, value: int) -> QSpinBox:
    shape = rule_types()[key]
    number = shape.types[0] if isinstance(shape, inspect.UnionType) else shape
    assert isinstance(number, inspect.IntType)
    least = (number.ge or 0) if number is shape else _NOT_STATED
    word = _("none") if key in ("turn.refill_to", "victory.points", "score.target") else ""
    word = _("ask") if key.startswith("worths.") else word
    return fields.number_field(f"house-rules.{key}", label, least, number.le or 0, value, word)


def _table_holding(values: RulesTable, key: str) -> tuple[RulesTable, str]:
    """The section that a dotted key leads to, made if need be, and the key's last part."""
    *sections, last = key.split(".")
    for section in sections:
        values = values.setdefault(section, {})
    return values, last


def _card_around(title: str, content: QWidget) -> QFrame:
    frame, grid = _titled_card(title)
    grid.addWidget(content, 1, 0, 1, 2)
    grid.setRowStretch(2, 1)
    return frame


def _titled_card(title: str) -> tuple[QFrame, QGridLayout]:
    frame = fields.card()
    grid = QGridLayout(frame)
    grid.setColumnStretch(0, 1)
    grid.addWidget(fields.plain_label(title, "heading"), 0, 0, 1, 2)
    return frame, grid


class ScenarioPage(Page):
    saved = Signal(object)  # Ruleset
    play_wanted = Signal()
    """It follows `saved`."""

    def __init__(
        self, opener: Form, tracker: Tracker, ruleset: Ruleset, drafts: Drafts, can_play: bool
    ) -> None:
        super().__init__(opener, "house-rules", _("House rules"))
        self._opener = opener
        self._tracker, self._opened_on, self._drafts = tracker, ruleset, drafts
        self._folder = RulesFolder(tracker.folders.rules)
        self._taken = editing.names_taken(self._folder, ruleset)
        values = drafts.house_rules.get(ruleset) or editing.first_values(ruleset, self._taken)
        characters = KnownCharacters(tracker.settings.characters)
        teams = editing.teams_in(values, ruleset, characters)
        self._form = RulesForm(values, teams, self.styling, characters)
        self.add(fields.scrolling(self._form))
        reassurance = _("A match keeps the rules that it began with.")
        self.first_row.addWidget(fields.plain_label(reassurance, "caption", wrap=False))
        self.add_button("open-file", _("More rules, in the file…"), self._open_file, ButtonRole.ResetRole)
        self.add_button("share", _("Save to a file to share…"), self._share, ButtonRole.ResetRole)
        self.add_cancel()
        if can_play:
            self.add_button("play", _("Save and play"), self._play)
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self._untouched = None if ruleset in drafts.house_rules else self._form.values()

    def enter_moves_on(self) -> bool:
        return True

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
        if self._write():
            self.accept()

    def _play(self) -> None:
        if self._write():
            self.accept()
            self.play_wanted.emit()

    def _open_file(self) -> None:
        """The form closes, so that it can't save over what is typed into the file."""
        if path := self._write():
            self.accept()
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))
            # Many systems have no program for TOML files, and don't say so.
            advice = _("If the file does not open, edit {path} with any text editor.")
            self._opener.show_success(advice.format(path=path))

    def _write(self) -> Path | None:
        """Returns the file, or else says why there is none."""
        if (ruleset := self._ruleset()) is None:
            return None
        if ruleset.name in self._taken:
            self.show_error(_("Other saved rules have this name. Choose another."))
            return None
        try:
            kept = self._folder.keep(ruleset)
        except OSError as error:
            self.show_error(not_written(FileProblem(self._folder.folder, cause_of(error))))
            return None
        self.saved.emit(kept)
        if kept != ruleset:
            notice = _("Another program changed the rules “{name}”, so yours are saved as “{new_name}”.")
            self._opener.show_error(
                notice.format(name=in_sentence(ruleset.name), new_name=in_sentence(kept.name))
            )
        return self._folder.folder / self._folder.file_of(kept)

    def _share(self) -> None:
        if ruleset := self._ruleset():
            title, name = _("House rules"), file_name(ruleset)
            self.show_success(save_as(self, self._tracker, title, title, name, encode_rules(ruleset)))
