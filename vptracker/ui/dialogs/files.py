"""Choosing files to open, copy and export, and leaving a match that can't be saved."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from vptracker.export import writing
from vptracker.model import Tracker
from vptracker.requests import Begin, Configure, Open, Save
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.storage import match_file
from vptracker.storage.files import FileProblem, not_written
from vptracker.text.translation import _, one_line
from vptracker.ui.forms.form import AnswerRole, ask
from vptracker.ui.input.fingers import scroll_by_finger
from vptracker.ui.style.styling import apply_style_sheet
from vptracker.ui.widgets.panel import styling_around

FileMode = QFileDialog.FileMode


def ask_to_open(
    parent: QWidget, tracker: Tracker, title: str, kinds: str, mode: FileMode = FileMode.ExistingFile
) -> list[Path]:
    """`kinds` is such as "Matches (*.json)". The list is empty if the players cancel."""
    return _ask_for_paths(QFileDialog(parent, title, str(_usual_folder(tracker)), kinds), mode)


def save_as(parent: QWidget, tracker: Tracker, title: str, kind: str, name: str, content: bytes) -> str:
    """Ask where, and write there. Returns nothing if the file was not written."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, str(_usual_folder(tracker) / name), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    if (path := next(iter(_ask_for_paths(dialog, FileMode.AnyFile)), None)) is None:
        return ""
    # Qt's default suffix is added after a desktop's own dialog has asked about replacing the bare name.
    if path.suffix.lower() != suffix:
        path = path.with_name(path.name + suffix)
        question = _("{name} already exists. Replace it?").format(name=one_line(path.name))
        yes, no = (QCoreApplication.translate("QPlatformTheme", each) for each in ("&Yes", "&No"))
        answers = ("yes", yes, AnswerRole.YesRole), ("no", no, AnswerRole.NoRole)
        if os.path.lexists(path) and ask(parent, "replace-file", question, *answers) != "yes":
            return ""
    try:
        writing.write_out(path, content, tracker.folders)
    except FileProblem as problem:
        ask(parent, "file-problem", not_written(problem))
        return ""
    tracker.handle(Configure({"export_folder": one_line(str(path.parent))}))
    return _("Saved as {path}").format(path=one_line(str(path)))


def open_match_file(parent: QWidget, tracker: Tracker) -> None:
    if not may_leave_match(parent, tracker):
        return
    for path in ask_to_open(parent, tracker, _("Open a match file"), _("Matches") + " (*.json)"):
        if problem := tracker.handle(Open(path)).problem:
            ask(parent, "file-problem", str(problem))


def save_copy(parent: QWidget, tracker: Tracker) -> str:
    content = match_file.encode(tracker.keeper.record)
    return save_as(parent, tracker, _("Save a copy"), _("Matches"), tracker.keeper.path.name, content)


def _ask_for_paths(dialog: QFileDialog, mode: FileMode) -> list[Path]:
    dialog.setFileMode(mode)
    # Qt's own catalogues lack some of these.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Type of file:"))
    styling = styling_around(dialog)  # This matters only where the desktop has no file dialog of its own.
    apply_style_sheet(dialog, styling)
    scroll_by_finger(dialog)
    dialog.resize(styling.size * 0.8)
    dialog.setViewMode(QFileDialog.ViewMode.List)  # Its columns would keep their widths for smaller type.
    chosen = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    return chosen


def _usual_folder(tracker: Tracker) -> Path:
    """Where the last export went, if that is still there."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for folder in filter(None, (tracker.settings.export_folder, documents)):
        with suppress(OSError):
            if Path(folder).is_dir():
                return Path(folder)
    return Path.home()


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
    copy = "unsaved.copy", _("Save a copy…"), AnswerRole.AcceptRole
    leave = "unsaved.leave", _("Leave it unsaved"), AnswerRole.DestructiveRole
    stay = "unsaved.stay", _("Play on"), AnswerRole.RejectRole
    answer = ask(parent, "unsaved", question.format(cause=tracker.screen.not_saved), copy, leave, stay)
    return answer == "unsaved.leave" or (answer == "unsaved.copy" and bool(save_copy(parent, tracker)))
