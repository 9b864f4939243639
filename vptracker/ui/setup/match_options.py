"""The choices of the match's form: the rules, each side's numbers, and the options."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from vptracker.house_rules import rules_file
from vptracker.rules.limits import MAX_POINTS, MAX_TURN_LIMIT
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup, Team, start_for_refill
from vptracker.rules.vocabulary import Difficulty, Mode, Side
from vptracker.storage.defaults import ready_setup
from vptracker.text import names
from vptracker.text.translation import _, shown_name
from vptracker.ui.forms.fields import Picker, captioned_box, check_box, choice_button, number_field
from vptracker.ui.widgets.panel import STRETCH, in_row

GAP = 14
"""Between two fields, so that their captions don't run together."""
_DIFFERENT = -1


class NumberFields(QWidget):
    """The three fields. Those that the rules have no use for are hidden."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self.start = number_field(f"{prefix}.points", _("Starting points"), 0, MAX_POINTS)
        self.each_turn = number_field(f"{prefix}.each-turn", _("Points each turn"), 0, MAX_POINTS)
        self.to_win = number_field(f"{prefix}.score-to-win", _("Score to win"), 0, MAX_POINTS, 0, _("none"))
        self.fields = self.start, self.each_turn, self.to_win
        self._boxes = list(map(captioned_box, self.fields))
        in_row(*self._boxes, on=self, gap=GAP)

    def show_what_applies(self, ruleset: Ruleset, mode: Mode, has_start: bool) -> None:
        applies = has_start, ruleset.turn.changes_pools, ruleset.score_in(mode) is not None
        for box, is_shown in zip(self._boxes, applies, strict=True):
            box.setVisible(is_shown)
        self.setVisible(any(applies))


class SideNumbers(NumberFields):
    def __init__(self, prefix: str, side: Side) -> None:
        super().__init__(prefix)
        self._side, self._usual = side, (0, 0, 0)
        self._each_turn_before, self._is_refill, self._has_start = 0, False, True
        self.each_turn.valueChanged.connect(self._keep_start_with_refill)

    def load(self, ruleset: Ruleset, setup: Setup, has_start: bool) -> None:
        self._has_start = has_start
        self._usual = self._numbers_in(ruleset, ready_setup(ruleset, setup.mode))
        self._set(self._numbers_in(ruleset, setup), ruleset, setup.mode)

    def follow(self, ruleset: Ruleset, mode: Mode) -> None:
        """For other rules or another mode. A number that they don't change stays as the players set it."""
        was, self._usual = self._usual, self._numbers_in(ruleset, ready_setup(ruleset, mode))
        # With a refill and without one, the numbers mean different things.
        if self._has_start and self._is_refill != (ruleset.turn.refill_to is not None):
            self._set(self._usual, ruleset, mode)
            return
        if not self._has_start:  # A match under way keeps what it began with.
            was = self._usual[0], *was[1:]
        numbers = zip(self.fields, was, self._usual, strict=True)
        self._set(tuple(field.value() if old == new else new for field, old, new in numbers), ruleset, mode)

    def applied_to(self, team: Team) -> Team:
        _start, each_turn, to_win = (
            None if field.value() == usual else field.value()
            for field, usual in zip(self.fields, self._usual, strict=True)
        )
        return replace(
            team, starting_points=self.start.value(), points_each_turn=each_turn, score_to_win=to_win
        )

    def _numbers_in(self, ruleset: Ruleset, setup: Setup) -> tuple[int, int, int]:
        side, start = self._side, setup.teams[self._side].starting_points
        return start, ruleset.points_each_turn(setup, side), ruleset.score_to_win(setup, side)

    def _set(self, numbers: tuple[int, ...], ruleset: Ruleset, mode: Mode) -> None:
        self._is_refill, has_start = False, self._has_start
        for field, number in zip(self.fields, numbers, strict=True):
            field.setValue(number)
        self._is_refill = has_start and ruleset.turn.refill_to is not None
        self.show_what_applies(ruleset, mode, has_start)

    def _keep_start_with_refill(self, points: int) -> None:
        if self._is_refill:
            self.start.setValue(start_for_refill(self.start.value(), self._each_turn_before, points))
        self._each_turn_before = points


def _bind(shared: QSpinBox, own: list[QSpinBox]) -> None:
    """Have one field set both sides' numbers at once, and say so where they differ."""
    word_for_zero = shared.specialValueText()

    def show() -> None:
        is_same = len({field.value() for field in own}) == 1
        shared.blockSignals(True)
        shared.setMinimum(0 if is_same else _DIFFERENT)
        shared.setSpecialValueText(word_for_zero if is_same else _("by side"))
        shared.setValue(own[0].value() if is_same else _DIFFERENT)
        shared.blockSignals(False)

    def set_both(value: int) -> None:
        for field in own:
            field.valueChanged.disconnect(show)
            field.setValue(value)
            field.valueChanged.connect(show)
        if shared.minimum() == _DIFFERENT:
            show()

    shared.valueChanged.connect(set_both)
    for field in own:
        field.valueChanged.connect(show)
    show()


class MatchOptions(QWidget):
    changed = Signal()

    def __init__(self, prefix: str, setup: Setup, sides: list[SideNumbers], has_ended: bool) -> None:
        super().__init__()
        levels = [(each, names.term(each)) for each in Difficulty]
        self._difficulty = Picker(f"{prefix}.difficulty", _("Difficulty"), levels, setup.difficulty)
        self._difficulty_box = captioned_box(self._difficulty)
        self._numbers = NumberFields(prefix)
        for place, shared in enumerate(self._numbers.fields):
            _bind(shared, [side.fields[place] for side in sides])
        self.turn_limit = number_field(
            f"{prefix}.turn-limit", _("Turn limit"), 0, MAX_TURN_LIMIT, setup.turn_limit or 0, _("none")
        )
        self._wounds = check_box(f"{prefix}.wounds", _("Track wounds"), setup.wounds)
        self.activations = check_box(f"{prefix}.activations", _("Track activations"), setup.activations)
        row, limit = in_row(on=self, gap=GAP), captioned_box(self.turn_limit)
        for widget in (self._difficulty_box, self._numbers, limit, self._wounds, self.activations):
            row.addWidget(widget, 0, Qt.AlignmentFlag.AlignBottom)
        row.addStretch()
        for field in (*sides, self._numbers, self.turn_limit, self._wounds, self.activations):
            field.setEnabled(not has_ended)
        numbers = [self.turn_limit, *(field for side in sides for field in side.fields)]
        switches = self._difficulty.currentIndexChanged, self._wounds.toggled, self.activations.toggled
        for signal in (*switches, *(each.valueChanged for each in numbers)):
            signal.connect(self.changed)

    def show_what_applies(self, ruleset: Ruleset, mode: Mode, is_new: bool) -> None:
        self._difficulty_box.setVisible(ruleset.uses_difficulty)
        self._numbers.show_what_applies(ruleset, mode, has_start=is_new and ruleset.turn.refill_to is None)

    def applied_to(self, setup: Setup) -> Setup:
        return replace(
            setup,
            difficulty=self._difficulty.value,
            turn_limit=self.turn_limit.value() or None,
            wounds=self._wounds.isChecked(),
            activations=self.activations.isChecked(),
        )


class RulesChooser(QWidget):
    rules_chosen = Signal(object)  # Ruleset
    mode_chosen = Signal(object)  # Mode

    def __init__(self, prefix: str, scenarios: list[Ruleset], can_change_rules: bool) -> None:
        super().__init__()
        self._can_change_rules = can_change_rules
        self._editions = {}
        for name, rules in zip(("first-edition", "revised"), rules_file.built_in(), strict=True):
            choose = partial(self.rules_chosen.emit, rules)
            self._editions[rules] = choice_button(
                f"{prefix}.rules.{name}", names.rules_name(rules.name), choose
            )
        self._scenarios: Picker[Ruleset] = Picker(f"{prefix}.rules", _("Scenario"), letters=11)
        self._scenarios.setPlaceholderText(_("A scenario…"))
        self._scenarios.activated.connect(lambda: self.rules_chosen.emit(self._scenarios.value))
        for scenario in scenarios:
            self._offer(scenario)
        self._modes = {}
        for mode in Mode:
            choose = partial(self.mode_chosen.emit, mode)
            self._modes[mode] = choice_button(f"{prefix}.mode.{mode}", names.term(mode), choose)
        in_row(*self._editions.values(), self._scenarios, STRETCH, *self._modes.values(), on=self)

    def show_choice(self, ruleset: Ruleset, mode: Mode) -> None:
        self._offer(ruleset)
        scenarios = self._scenarios
        scenarios.setCurrentIndex(scenarios.values.index(ruleset) if ruleset in scenarios.values else -1)
        scenarios.setVisible(bool(scenarios.values))
        scenarios.setEnabled(self._can_change_rules)
        for rules, button in self._editions.items():
            button.setChecked(rules == ruleset)
            button.setVisible(self._can_change_rules or rules == ruleset)
            button.setEnabled(self._can_change_rules)
        for each, button in self._modes.items():
            button.setChecked(each is mode)
            button.setVisible(each in ruleset.modes_offered or each is mode)

    def withdraw(self, scenario: Ruleset) -> None:
        if scenario in (values := self._scenarios.values):
            self._scenarios.removeItem(values.index(scenario))
            values.remove(scenario)

    def _offer(self, ruleset: Ruleset) -> None:
        if ruleset not in (*self._editions, *self._scenarios.values):
            self._scenarios.add(ruleset, shown_name(ruleset.name))
