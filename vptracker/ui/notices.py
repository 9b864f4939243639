"""Fills the two banners: that saving fails, and any other notice."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from vptracker.model import Tracker
from vptracker.scorekeeper.requests import DismissNotice, Notify
from vptracker.text.translation import _
from vptracker.ui.main_view import MainView
from vptracker.views.controls import Tone, labelled


class Notices(QObject):
    announced = Signal(str)

    def __init__(self, view: MainView, tracker: Tracker, notices: list[str]) -> None:
        super().__init__(view)
        self._view, self._tracker = view, tracker
        self._was_unsaved = False
        for notice in reversed(notices):
            tracker.handle(Notify(notice))
        tracker.saving_changed.connect(self.refresh)
        tracker.noticed.connect(self.add)
        view.notice.button.clicked.connect(self._dismiss)

    def add(self, notice: str) -> None:
        self._tracker.handle(Notify(notice))
        self.refresh()

    def refresh(self) -> None:
        screen = self._tracker.screen
        warning = _("Not saved: {cause}").format(cause=screen.not_saved) if screen.not_saved else ""
        copy = labelled("not-saved.copy", _("Save a copy…"), tone=Tone.OUTLINED)
        self._view.not_saved.set_text(warning, _("Play on. The next save that works will catch up."), copy)
        dismiss = labelled("notice.dismiss", _("Dismiss"), tone=Tone.OUTLINED)
        self._view.notice.set_text(
            _("Notice") if screen.notices else "", "".join(screen.notices[:1]), dismiss
        )
        if warning and not self._was_unsaved:
            self.announced.emit(warning)
        self._was_unsaved = bool(warning)

    @contextmanager
    def kept_for_next_launch(self) -> Iterator[None]:
        """For a window that is closing, and has no time left to show a new notice."""
        seen = self._tracker.screen.notices
        yield
        unseen = (each for each in self._tracker.screen.notices if each not in seen)
        self._tracker.configure(unread_notice=" ".join(unseen))

    def _dismiss(self) -> None:
        self._view.window().setFocus()
        self._tracker.handle(DismissNotice())
        self.refresh()
