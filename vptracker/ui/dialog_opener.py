"""Opens the pages and dialogs."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QWidget

from vptracker import requests as req
from vptracker.model import Tracker
from vptracker.requests import FormName
from vptracker.rules.commands import EndMatch
from vptracker.storage.one_window import Launch
from vptracker.text.reference import reference
from vptracker.ui.play.play_view import PlayView
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.widgets.panel import forms_in
from vptracker.views.side import side_order


def open_form(
    window: QWidget, table: PlayView, tracker: Tracker, drafts: Drafts, request: req.OpenForm
) -> None:
    match request.form:
        case FormName.ABOUT:
            from vptracker.ui.dialogs.help import AboutDialog

            AboutDialog(window, tracker.folders).open()
        case FormName.ADJUST:
            from vptracker.ui.dialogs.amounts import AdjustDialog

            AdjustDialog(window, tracker, request.side).open()
        case FormName.EDIT_MATCH:
            from vptracker.ui.setup.match_form import MatchForm

            tracker.handle(req.CancelChange())
            MatchForm(window, tracker, drafts, is_new=False).open_at(request.side, request.number)
        case FormName.END_MATCH:
            from vptracker.ui.finish.who_won import WhoWonPage

            if isinstance(tracker.context.being_changed, EndMatch):
                WhoWonPage(window, tracker, if_unfinished=None).open()
            else:
                tracker.handle(req.CancelChange())  # An ending takes the place only of another ending.
                if not tracker.match.state.result:
                    WhoWonPage(window, tracker, partial(_open_new_match, window, tracker, drafts)).open()
        case FormName.HOUSE_RULES:
            from vptracker.ui.setup.rules_list import RulesListPage

            RulesListPage(window, tracker, drafts).open()
        case FormName.INITIATIVE:
            from vptracker.ui.initiative import InitiativePanel

            for form in forms_in(table):
                form.close()
            tracker.handle(req.Show(req.View.DISPLAY, False))
            InitiativePanel(table, tracker).open()
        case FormName.NEW_MATCH:
            _before_leaving(window, tracker, partial(_open_new_match, window, tracker, drafts))
        case FormName.NOTE:
            from vptracker.ui.club.results import EditResultPage

            EditResultPage(window, tracker, tracker.keeper.path, tracker.keeper.record).open()
        case FormName.OPEN_FILE:
            from vptracker.ui.dialogs.files import open_match_file

            _before_leaving(window, tracker, partial(open_match_file, window, tracker))
        case FormName.PAST_MATCHES | FormName.STANDINGS:
            from vptracker.ui.club.past_matches import PastMatchesPage

            PastMatchesPage(window, tracker, on_standings=request.form is FormName.STANDINGS).open()
        case FormName.REFERENCE:
            from vptracker.ui.dialogs.help import reference_page

            reference_page(window, reference(tracker.match, tracker.context.worths)).open()
        case FormName.REMATCH:
            _before_leaving(window, tracker, partial(tracker.handle, request.rematch))
        case FormName.RESULT:
            from vptracker.ui.club.results import ResultPage

            ResultPage(window, tracker, tracker.keeper.path, lambda: tracker.keeper.record).open()
        case FormName.SAVE_COPY:
            from vptracker.ui.dialogs.files import save_copy

            if confirmation := save_copy(window, tracker):
                tracker.handle(req.Notify(confirmation))
        case FormName.SHARE:
            from vptracker.club.comparing import Comparison
            from vptracker.ui.club.share import ShareResultPage

            comparison = Comparison.by_name(tracker.folders, tracker.keeper.path, tracker.keeper.record)
            ShareResultPage(window, tracker, comparison.as_listed()).open()
        case FormName.UNSAVED_REMATCH:
            from vptracker.ui.dialogs.files import agree_to_leave_unsaved

            if agree_to_leave_unsaved(window, tracker):
                tracker.handle(replace(request.rematch, even_if_unsaved=True))
        case FormName.WORTHS:
            from vptracker.ui.dialogs.amounts import WorthsDialog

            WorthsDialog(window, tracker, request.side, request.objective).open()
        case _:
            assert_never(request.form)


def _open_new_match(window: QWidget, tracker: Tracker, drafts: Drafts) -> None:
    from vptracker.ui.setup.match_form import MatchForm

    MatchForm(window, tracker, drafts, is_new=True).open_at(side_order(tracker.settings)[0])


def _before_leaving(window: QWidget, tracker: Tracker, leave: Callable[[], object]) -> None:
    from vptracker.ui.finish.who_won import before_leaving

    before_leaving(window, tracker, leave)


def may_leave_match(window: QWidget, tracker: Tracker) -> bool:
    from vptracker.ui.dialogs import files

    return files.may_leave_match(window, tracker)


def open_launch(window: QWidget, tracker: Tracker, launch: Launch) -> None:
    """Open the file or the new match that a second launch was asked for, if any."""
    if isinstance(launch.request, req.Resume):
        return
    for dialog in reversed(window.findChildren(QDialog)):  # They are about the match that is open.
        if dialog.isVisible():
            dialog.reject()
    for form in forms_in(window):
        form.close()
    if may_leave_match(window, tracker) and (problem := tracker.handle(launch.request).problem):
        tracker.handle(req.Notify(str(problem)))
