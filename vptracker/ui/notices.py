"""Decides what the two banners say: that saving fails, and any other notice."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from vptracker.model import Tracker
from vptracker.text.translation import _
from vptracker.ui.main_view import MainView
from vptracker.views.controls import Tone, labelled


class Notices(QObject):
    announced = Signal(str)

    def __init__(self, view: MainView, tracker: Tracker, notices: list[str]) -> None:
        super().__init__(view)
        self._view, self._tracker = view, tracker
        self._waiting = [*filter(None, [tracker.settings.unread_notice]), *notices]
        self._was_unsaved = False
        tracker.saving_changed.connect(self.refresh)
        tracker.noticed.connect(self.add)
        view.notice.button.clicked.connect(self._dismiss)

    def add(self, notice: str) -> None:
        """The newest is shown first, because it answers what the players have just done."""
        if notice not in self._waiting:
            self._waiting.insert(0, notice)
            self.announced.emit(notice)
            self.refresh()

    def refresh(self) -> None:
        cause = self._tracker.save_trouble
        warning = _("Not saved: {cause}").format(cause=cause) if cause else ""
        copy = labelled("not-saved.copy", _("Save a copy…"), tone=Tone.OUTLINED)
        self._view.not_saved.set_text(warning, _("Play on. The next save that works will catch up."), copy)
        dismiss = labelled("notice.dismiss", _("Dismiss"), tone=Tone.OUTLINED)
        self._view.notice.set_text(_("Notice") if self._waiting else "", "".join(self._waiting[:1]), dismiss)
        if cause and not self._was_unsaved:
            self.announced.emit(warning)
        self._was_unsaved = bool(cause)

    @contextmanager
    def kept_for_next_launch(self) -> Iterator[None]:
        """For a window that is closing, and has no time left to show a new notice."""
        seen = set(self._waiting)
        yield
        self._tracker.configure(unread_notice=" ".join(each for each in self._waiting if each not in seen))

    def _dismiss(self) -> None:
        self._view.window().setFocus()
        if self._waiting[:1] == [self._tracker.settings.unread_notice]:
            self._tracker.configure(unread_notice="")
        del self._waiting[:1]
        self.refresh()
