"""A match's note, and its date."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker.model import Tracker
from vptracker.rules.limits import MAX_NOTE
from vptracker.scorekeeper.requests import SetDate
from vptracker.storage import history
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.fields import captioned, name_field

_DATE = "%Y-%m-%d %H:%M"


class NoteDialog(Dialog):
    saved = Signal(str, object)  # The note, and the datetime

    def __init__(self, parent: QWidget, tracker: Tracker, path: Path, note: str, started: datetime) -> None:
        super().__init__(parent, "note", _("Note and date"))
        self._tracker, self._path, self._started = tracker, path, started
        self._text = name_field("note.text", _("What to remember of this match"), note, MAX_NOTE)
        self._text.end(False)
        self._date = name_field("note.date", _("When it was played"), f"{started:{_DATE}}")
        row = QHBoxLayout()
        row.addLayout(captioned(self._text), 5)
        row.addLayout(captioned(self._date), 2)
        self.body.addLayout(row)
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(820)
        self._text.setFocus()

    def _typed_date(self) -> datetime | None:
        """A day alone keeps the time. Only the year-first order means the same in every country."""
        text, started = " ".join(self._date.text().split()), self._started
        if text == f"{started:{_DATE}}":
            return started
        for candidate in (text, f"{text} {started:%H:%M}"):
            with suppress(ValueError):
                return datetime.strptime(candidate, _DATE).replace(tzinfo=started.tzinfo)
        return None

    def _save(self) -> None:
        note, started = names.one_line(self._text.text()), self._typed_date()
        if started is None:
            advice = _("Write the date as year-month-day, like this: {date}")
            self.show_error(advice.format(date=f"{self._started:{_DATE}}"))
            self._date.setFocus()
            return
        try:
            if self._path == self._tracker.path:
                self._tracker.set_note(note)
                self._tracker.handle(SetDate(started))
            else:
                history.write_note(self._path, note, started)
        except FileProblem as problem:
            self.show_error(f"{problem.path.name}: {problem.reason}")
        except OSError as error:
            self.show_error(f"{self._path.name}: {cause_of(error)}")
        else:
            self.saved.emit(note, started)
            self.accept()
