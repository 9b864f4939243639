"""Choosing files to open, copy and export."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from vptracker.model import Tracker
from vptracker.storage import files, match_file
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.match_file import Record
from vptracker.text import report, spreadsheet
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import message_box, named


def ask_to_open(parent: QWidget, title: str, kind: str, suffix: str) -> Path | None:
    return _ask(
        QFileDialog(parent, title, str(_documents()), f"{kind} (*{suffix})"),
        QFileDialog.FileMode.ExistingFile,
    )


def save_as(parent: QWidget, title: str, kind: str, name: str, write: Callable[[Path], None]) -> bool:
    """Ask where, and write there. Says whether it was written."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, str(_documents() / name), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    if (path := _ask(dialog, QFileDialog.FileMode.AnyFile)) is None:
        return False
    try:
        write(path)
    except OSError as error:
        _tell(parent, _("{path} was not written: {cause}.").format(path=path, cause=cause_of(error)))
        return False
    return True


def open_match_file(parent: QWidget, tracker: Tracker) -> None:
    if path := ask_to_open(parent, _("Open a match file"), _("Matches"), ".json"):
        try:
            tracker.open(path)
        except FileProblem as problem:
            _tell(parent, str(problem))


def save_copy(parent: QWidget, tracker: Tracker) -> bool:
    def write(path: Path) -> None:
        files.write(path, match_file.encode(tracker.record))

    return save_as(parent, _("Save a copy"), _("Matches"), tracker.path.name, write)


def export_csv(parent: QWidget, record: Record) -> None:
    content = spreadsheet.as_csv(record.match, spreadsheet.delimiter_for(QLocale.system().decimalPoint()))
    _export(parent, record, _("Spreadsheets"), ".csv", content)


def export_html(parent: QWidget, record: Record) -> None:
    _export(parent, record, _("Web pages"), ".html", report.as_html(*record))


def agree_to_leave_unsaved(parent: QWidget, tracker: Tracker) -> bool:
    question = _("This match is not saved: {cause}. If you leave it now, its latest moves are lost.")
    box = named(message_box(parent, question.format(cause=tracker.save_trouble)), "unsaved")
    role = QMessageBox.ButtonRole
    copy = named(box.addButton(_("Save a copy…"), role.AcceptRole), "unsaved.copy")
    leave = named(box.addButton(_("Leave it unsaved"), role.DestructiveRole), "unsaved.leave")
    box.setDefaultButton(named(box.addButton(_("Play on"), role.RejectRole), "unsaved.stay"))
    box.exec()
    answer = box.clickedButton()
    box.deleteLater()
    return answer is leave or (answer is copy and save_copy(parent, tracker))


def _export(parent: QWidget, record: Record, kind: str, suffix: str, content: bytes) -> None:
    name = f"match-{record.started:%Y-%m-%d-%H%M}{suffix}"
    save_as(parent, _("Export"), kind, name, lambda path: files.write(path, content))


def _ask(dialog: QFileDialog, mode: QFileDialog.FileMode) -> Path | None:
    dialog.setFileMode(mode)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def _tell(parent: QWidget, text: str) -> None:
    box = named(message_box(parent, text), "file-problem")
    box.exec()
    box.deleteLater()


def _documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()
