"""Opens the dialogs. Each is imported when first asked for, to keep the launch quick."""

from collections.abc import Callable

from vptracker.model import Tracker
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.words import Objective, Side
from vptracker.ui.panel import Panel


class Prompts:
    def __init__(self, window: Panel, tracker: Tracker) -> None:
        self._window, self._tracker = window, tracker

    def may_leave_match(self) -> bool:
        """True if the open match is safe on disk, or the players have agreed to let it go."""
        if self._tracker.save():
            return True
        from vptracker.ui.dialogs.files import agree_to_leave_unsaved

        return agree_to_leave_unsaved(self._window, self._tracker)

    def begin(self, setup: Setup, ruleset: Ruleset) -> bool:
        if not self.may_leave_match():
            return False
        self._tracker.begin(setup, ruleset)
        return True

    def rematch(self) -> None:
        self.begin(self._tracker.match.setup, self._tracker.match.ruleset)

    def new_match(self) -> None:
        from vptracker.ui.dialogs.new_match import NewMatchDialog

        NewMatchDialog(self._window, self._tracker, self.begin).open()

    def house_rules(self) -> None:
        from vptracker.ui.dialogs.house_rules import HouseRulesDialog

        HouseRulesDialog(self._window, self._tracker.folders.rules, self._tracker.match.ruleset).open()

    def initiative(self) -> None:
        from vptracker.ui.dialogs.initiative import InitiativeDialog

        InitiativeDialog(self._window, self._tracker).open()

    def adjust(self, side: Side = Side.A) -> None:
        from vptracker.ui.dialogs.amounts import AdjustDialog

        AdjustDialog(self._window, self._tracker, side).open()

    def worth(self, seat: Panel, objective: Objective, then: Callable[[int], None]) -> None:
        from vptracker.ui.dialogs.amounts import WorthsDialog

        dialog = WorthsDialog(seat, self._tracker, [objective])
        dialog.accepted.connect(lambda: then(dialog.worths[objective].value()))
        dialog.open()

    def worths(self, seat: Panel, then: Callable[[], None]) -> None:
        """The dialog is the seat's, and goes if the seat is rebuilt under it."""
        from vptracker.ui.dialogs.amounts import WorthsDialog

        known = [
            each
            for each in self._tracker.match.setup.mode.objectives
            if self._tracker.worth(each) is not None
        ]
        dialog = WorthsDialog(seat, self._tracker, known)
        dialog.accepted.connect(then)
        dialog.open()

    def end_match(self) -> None:
        from vptracker.ui.dialogs.result import EndMatchDialog

        if self._tracker.state.result:
            self.summary()
            return
        dialog = EndMatchDialog(self._window, self._tracker)
        dialog.accepted.connect(self.summary)
        dialog.open()

    def summary(self) -> None:
        from vptracker.ui.dialogs.result import SummaryDialog

        SummaryDialog(self._window, self._tracker.record, self._window.look.theme, self.begin).open()

    def past_matches(self) -> None:
        from vptracker.ui.dialogs.past_matches import PastMatchesDialog

        PastMatchesDialog(self._window, self._tracker, self).open()

    def open_file(self) -> None:
        from vptracker.ui.dialogs.files import open_match_file

        if self.may_leave_match():
            open_match_file(self._window, self._tracker)

    def save_copy(self) -> None:
        from vptracker.ui.dialogs.files import save_copy

        save_copy(self._window, self._tracker)

    def reference(self) -> None:
        from vptracker.ui.dialogs.help import reference_dialog

        reference_dialog(self._window, self._tracker.match).open()

    def key_sheet(self) -> None:
        from vptracker.ui.dialogs.help import keys_dialog

        keys_dialog(self._window).open()

    def about(self) -> None:
        from vptracker.ui.dialogs.help import AboutDialog

        AboutDialog(self._window, self._tracker.folders).open()
