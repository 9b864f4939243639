"""Opens the dialogs. Each is imported when it is first asked for, to keep the launch quick."""

from typing import assert_never

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QWidget

from vptracker import requests as req
from vptracker.model import Tracker
from vptracker.requests import Form
from vptracker.rules.commands import EndMatch
from vptracker.storage.handover import Launch
from vptracker.ui.setup.drafts import Drafts


def open_form(window: QWidget, tracker: Tracker, drafts: Drafts, request: req.OpenForm) -> None:
    match request.form:
        case Form.ABOUT:
            from vptracker.ui.dialogs.help import AboutDialog

            AboutDialog(window, tracker.folders).open()
        case Form.ADJUST:
            from vptracker.ui.dialogs.amounts import AdjustDialog

            AdjustDialog(window, tracker, request.side).open()
        case Form.EDIT_MATCH:
            from vptracker.ui.setup.edit_match import EditMatchDialog

            tracker.handle(req.CancelChange())
            EditMatchDialog(window, tracker, drafts, request.side, request.number).open()
        case Form.END_MATCH:
            from vptracker.ui.dialogs.end_match import EndMatchDialog

            if not isinstance(tracker.situation.being_changed, EndMatch):
                tracker.handle(req.CancelChange())  # An ending takes the place only of another ending.
            if tracker.situation.state.result:
                tracker.handle(req.OpenForm(Form.SUMMARY))
            else:
                EndMatchDialog(window, tracker).open()
        case Form.HOUSE_RULES:
            from vptracker.ui.setup.rules_list import RulesListDialog

            RulesListDialog(window, tracker, drafts).open()
        case Form.INITIATIVE:
            from vptracker.ui.dialogs.initiative import InitiativeDialog

            InitiativeDialog(window, tracker).open()
        case Form.NEW_MATCH:
            from vptracker.ui.setup.new_match import NewMatchDialog

            NewMatchDialog(window, tracker, drafts).open()
        case Form.OPEN_FILE:
            from vptracker.ui.dialogs.files import open_match_file

            if may_leave_match(window, tracker):
                open_match_file(window, tracker)
        case Form.PAST_MATCHES | Form.STANDINGS:
            from vptracker.ui.club.past_matches import PastMatchesDialog

            PastMatchesDialog(window, tracker, on_standings=request.form is Form.STANDINGS).open()
        case Form.REFERENCE:
            from vptracker.ui.dialogs.help import reference_dialog

            reference_dialog(window, tracker.match).open()
        case Form.SAVE_COPY:
            from vptracker.ui.dialogs.files import save_copy

            if confirmation := save_copy(window, tracker):
                tracker.handle(req.Notify(confirmation))
        case Form.SHARE:
            from vptracker.ui.club.share import ShareResultDialog

            ShareResultDialog(window, tracker, tracker.keeper.record).open()
        case Form.SUMMARY:
            from vptracker.ui.club.summary import SummaryDialog

            SummaryDialog(window, tracker, tracker.keeper.record, tracker.keeper.path).open()
        case Form.UNSAVED_REMATCH:
            from vptracker.ui.dialogs.leaving import agree_to_leave_unsaved

            if agree_to_leave_unsaved(window, tracker):
                tracker.handle(replace(request.rematch, even_if_unsaved=True))
        case Form.WORTHS:
            from vptracker.ui.dialogs.amounts import WorthsDialog

            WorthsDialog(window, tracker, request.side, request.objective).open()
        case _:
            assert_never(request.form)


def may_leave_match(window: QWidget, tracker: Tracker) -> bool:
    from vptracker.ui.dialogs import leaving

    return leaving.may_leave_match(window, tracker)


def open_launch(window: QWidget, tracker: Tracker, launch: Launch) -> None:
    """Open the file or the new match that a second launch was asked for, if any."""
    if isinstance(launch.request, req.Resume):
        return
    for dialog in reversed(window.findChildren(QDialog)):  # They are about the match that is open.
        if dialog.isVisible():
            dialog.reject()
    if may_leave_match(window, tracker) and (problem := tracker.handle(launch.request).problem):
        tracker.handle(req.Notify(str(problem)))
