"""The result of a past match, or of the open one so far."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.requests import Rematch
from vptracker.storage.files import FileProblem
from vptracker.storage.record import Record
from vptracker.text.names import DATE_FORMAT
from vptracker.text.translation import _
from vptracker.ui.club.result_form import EditResultPage
from vptracker.ui.club.share import ShareResultPage
from vptracker.ui.finish.finish_screen import FinishScreen
from vptracker.ui.finish.who_won import before_leaving
from vptracker.ui.forms.form import ButtonRole, Page
from vptracker.ui.style.styling import Styling


class ResultPage(Page):
    edited = Signal(object)  # The Path of its file

    def __init__(self, parent: QWidget, tracker: Tracker, path: Path, read: Callable[[], Record]) -> None:
        """Raises FileProblem if `read` does."""
        self._record = read()
        super().__init__(parent, "summary", _("The result"))
        self._tracker, self._path, self._read = tracker, path, read
        self._result = FinishScreen(None, Styling())  # Its colours are its own match's.
        self.add(self._result)
        self.add_button("share", _("Share…"), self._share, ButtonRole.ResetRole)
        self.add_button("note", _("Edit…"), self._edit, ButtonRole.ResetRole)
        self.add_button("rematch", _("Rematch"), lambda: self._rematch(swapped=False))
        swap = self.add_button("change-sides", _("Swap teams"), lambda: self._rematch(swapped=True))
        swap.setToolTip(_("A rematch in which you keep your seats and exchange teams"))
        self._show(self._record)
        if path == tracker.keeper.path:  # Phones may play on.
            tracker.changed.connect(self._follow_match)

    def fit(self) -> None:
        self._result.styling.fit(self.window().size())
        self._result.styling.set_theme(self.styling.theme)
        super().fit()

    def _show(self, record: Record) -> None:
        self._record = record
        self.title.setText(f"{record.started:{DATE_FORMAT}}")
        self._result.set_record(record)

    def _follow_match(self) -> None:
        with suppress(FileProblem):
            self._show(self._read())

    def _share(self) -> None:
        ShareResultPage(self, self._tracker, self._record).open()

    def _edit(self) -> None:
        page = EditResultPage(self, self._tracker, self._path, self._record)
        page.saved.connect(self._follow_match)
        page.saved.connect(self.edited)
        page.open()

    def _rematch(self, swapped: bool) -> None:
        def begin() -> None:
            before = self._tracker.match
            self._tracker.handle(Rematch(swapped, of=self._record.match))
            if self._tracker.match is not before:  # Otherwise that is unsaved, and the players have kept it.
                self.accept()

        before_leaving(self, self._tracker, begin)
