"""Opens the dialogs. Each is imported when it is first asked for, to keep the launch quick."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QWidget

from vptracker.model import Tracker
from vptracker.requests import (
    Ask,
    CancelChange,
    Form,
    Notify,
    OpenForm,
    Press,
    Rematch,
    Resume,
    ScoreObjective,
    Topic,
)
from vptracker.rules.commands import EndMatch
from vptracker.rules.vocabulary import Objective, Side
from vptracker.storage.handover import Launch
from vptracker.ui.setup.drafts import Drafts


class DialogOpener:
    def __init__(self, window: QWidget, tracker: Tracker) -> None:
        self._window, self._tracker = window, tracker
        self._drafts = Drafts()

    def open_form(self, request: OpenForm) -> None:
        """Open the dialog that the scorekeeper asks for."""
        match request.form:
            case Form.ADJUST:
                self.adjust(request.side)
            case Form.EDIT_MATCH:
                self.edit_match(request.side, request.number)
            case Form.END_MATCH:
                self.end_match()
            case Form.INITIATIVE:
                self.initiative()
            case Form.NEW_MATCH:
                self.new_match()
            case Form.PAST_MATCHES:
                self.past_matches()
            case Form.SHARE:
                self.share()
            case Form.STANDINGS:
                self.past_matches(on_standings=True)
            case Form.SUMMARY:
                self.summary()
            case Form.WORTHS:
                self.worths(request.objective, partial(self._follow_worths, request.side, request.objective))
            case Form.UNSAVED_REMATCH:
                self._rematch_unsaved(request.rematch)

    def _follow_worths(self, side: Side, objective: Objective | None, worths: dict[Objective, int]) -> None:
        self._tracker.handle(
            Press(ScoreObjective(side, objective, worths[objective]))
            if objective
            else Ask(side, Topic.OBJECTIVE)
        )

    def may_leave_match(self) -> bool:
        from vptracker.ui.dialogs.leaving import may_leave_match

        return may_leave_match(self._window, self._tracker)

    def _rematch_unsaved(self, rematch: Rematch) -> None:
        from vptracker.ui.dialogs.leaving import agree_to_leave_unsaved

        if agree_to_leave_unsaved(self._window, self._tracker):
            self._tracker.handle(replace(rematch, even_if_unsaved=True))

    def new_match(self) -> None:
        from vptracker.ui.setup.new_match import NewMatchDialog

        NewMatchDialog(self._window, self._tracker, self._drafts).open()

    def edit_match(self, side: Side = Side.A, number: int | None = None) -> None:
        from vptracker.ui.setup.edit_match import EditMatchDialog

        self._tracker.handle(CancelChange())
        EditMatchDialog(self._window, self._tracker, self._drafts, side, number).open()

    def house_rules(self) -> None:
        from vptracker.ui.setup.rules_list import RulesListDialog

        RulesListDialog(self._window, self._tracker, self._drafts).open()

    def initiative(self) -> None:
        from vptracker.ui.dialogs.initiative import InitiativeDialog

        InitiativeDialog(self._window, self._tracker).open()

    def adjust(self, side: Side = Side.A) -> None:
        from vptracker.ui.dialogs.amounts import AdjustDialog

        AdjustDialog(self._window, self._tracker, side).open()

    def worths(self, objective: Objective | None, then: Callable[[dict[Objective, int]], None]) -> None:
        """Ask what this objective is worth or, without one, offer all that the players gave for changing."""
        from vptracker.ui.dialogs.amounts import WorthsDialog

        known = self._tracker.keeper.given_worths
        dialog = WorthsDialog(self._window, self._tracker, [objective] if objective else known)
        dialog.accepted.connect(lambda: then(dialog.typed))
        dialog.open()

    def end_match(self) -> None:
        from vptracker.ui.dialogs.end_match import EndMatchDialog

        tracker = self._tracker
        if not isinstance(tracker.situation.being_changed, EndMatch):
            tracker.handle(CancelChange())  # An ending takes the place only of another ending.
        if tracker.situation.state.result:
            self.summary()
            return
        EndMatchDialog(self._window, tracker).open()

    def summary(self) -> None:
        from vptracker.ui.club.summary import SummaryDialog

        SummaryDialog(
            self._window, self._tracker, self._tracker.keeper.record, self._tracker.keeper.path
        ).open()

    def share(self) -> None:
        from vptracker.ui.club.share import ShareResultDialog

        ShareResultDialog(self._window, self._tracker, self._tracker.keeper.record).open()

    def past_matches(self, on_standings: bool = False) -> None:
        from vptracker.ui.club.past_matches import PastMatchesDialog

        PastMatchesDialog(self._window, self._tracker, on_standings).open()

    def open_file(self) -> None:
        from vptracker.ui.dialogs.files import open_match_file

        if self.may_leave_match():
            open_match_file(self._window, self._tracker)

    def open_launch(self, launch: Launch) -> None:
        """Open the file or the new match that a second launch was asked for, if any."""
        if isinstance(launch.request, Resume):
            return
        for dialog in reversed(self._window.findChildren(QDialog)):  # They are about the match that is open.
            if dialog.isVisible():
                dialog.reject()
        if self.may_leave_match() and (problem := self._tracker.handle(launch.request).problem):
            self._tracker.handle(Notify(str(problem)))

    def save_copy(self) -> None:
        from vptracker.ui.dialogs.files import save_copy

        if confirmation := save_copy(self._window, self._tracker):
            self._tracker.handle(Notify(confirmation))

    def reference(self) -> None:
        from vptracker.ui.dialogs.help import reference_dialog

        reference_dialog(self._window, self._tracker.match).open()

    def key_sheet(self, window_keys: dict[str, str]) -> None:
        from vptracker.ui.dialogs.help import keys_dialog

        keys_dialog(self._window, self._tracker.match, window_keys).open()

    def about(self) -> None:
        from vptracker.ui.dialogs.help import AboutDialog

        AboutDialog(self._window, self._tracker.folders).open()
