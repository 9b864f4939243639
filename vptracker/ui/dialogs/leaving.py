"""Leaving the open match, which is asked about only while it can't be saved."""

from PySide6.QtWidgets import QMessageBox, QWidget

from vptracker.model import Tracker
from vptracker.requests import Begin, Save
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.text.translation import _
from vptracker.ui.dialogs.files import save_copy
from vptracker.ui.forms.dialog import message_box
from vptracker.ui.forms.fields import named


def may_leave_match(parent: QWidget, tracker: Tracker) -> bool:
    """True if the open match is safe on disk, or the players have agreed to let it go."""
    tracker.handle(Save())
    return not tracker.keeper.save_error or agree_to_leave_unsaved(parent, tracker)


def begin_match(parent: QWidget, tracker: Tracker, setup: Setup, ruleset: Ruleset) -> bool:
    """Says whether it has begun."""
    if not may_leave_match(parent, tracker):
        return False
    tracker.handle(Begin(setup, ruleset))
    return True


def agree_to_leave_unsaved(parent: QWidget, tracker: Tracker) -> bool:
    question = _("This match is not saved: {cause}. If you leave it now, its latest moves are lost.")
    box = named(message_box(parent, question.format(cause=tracker.screen.not_saved)), "unsaved")
    role = QMessageBox.ButtonRole
    copy = named(box.addButton(_("Save a copy…"), role.AcceptRole), "unsaved.copy")
    leave = named(box.addButton(_("Leave it unsaved"), role.DestructiveRole), "unsaved.leave")
    box.setDefaultButton(named(box.addButton(_("Play on"), role.RejectRole), "unsaved.stay"))
    box.exec()
    answer = box.clickedButton()
    box.deleteLater()
    return answer is leave or (answer is copy and bool(save_copy(parent, tracker)))
