"""A match's note."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.rules.limits import MAX_NOTE
from vptracker.storage import history
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.fields import captioned, name_field


class NoteDialog(Dialog):
    saved = Signal(str)

    def __init__(self, parent: QWidget, tracker: Tracker, path: Path, note: str) -> None:
        super().__init__(parent, "note", _("Note"))
        self._tracker, self._path = tracker, path
        self._text = name_field("note.text", _("What to remember of this match"), note, MAX_NOTE)
        self._text.end(False)
        self.body.addLayout(captioned(self._text))
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(720)
        self._text.setFocus()

    def _save(self) -> None:
        note = names.one_line(self._text.text())
        try:
            if self._path == self._tracker.path:
                self._tracker.set_note(note)
            else:
                history.write_note(self._path, note)
        except FileProblem as problem:
            self.show_error(f"{problem.path.name}: {problem.reason}")
        except OSError as error:
            self.show_error(f"{self._path.name}: {cause_of(error)}")
        else:
            self.saved.emit(note)
            self.accept()
