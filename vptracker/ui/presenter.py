"""Hands the laptop's screen to the widgets whenever the model signals, and their requests to the model."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from vptracker import requests as req
from vptracker.model import Tracker
from vptracker.scorekeeper.outcome import Direction, LogChange, Screen
from vptracker.text.translation import _
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.main_view import MainView
from vptracker.views.controls import Tone, labelled

if TYPE_CHECKING:
    from vptracker.ui.display import DisplayWindow


class Presenter(QObject):
    announced = Signal(str)

    def __init__(self, view: MainView, tracker: Tracker) -> None:
        super().__init__(view)
        self._view, self._tracker = view, tracker
        self._was_unsaved = False
        self.display_window: DisplayWindow | None = None
        self.screen: Screen
        """The one that the widgets were last handed."""

        guard = press_guard(view)
        guard.fingerprint = lambda control: self.screen.fingerprint(control)
        guard.requested.connect(tracker.handle)
        view.requested.connect(self._press)
        tracker.opened.connect(self.start_afresh)
        tracker.changed.connect(self._follow_change)
        for signal in (tracker.situation_changed, tracker.views_changed, tracker.minute_passed):
            signal.connect(self.refresh)
        for signal in (tracker.messages_changed, tracker.refused, tracker.line_abandoned):
            signal.connect(self._show_messages)
        for signal in (tracker.saving_changed, tracker.notices_changed):
            signal.connect(self.show_banners)

    def _press(self, request: req.Request) -> None:
        self._tracker.handle(req.Press(request))
        if request == req.Show(req.View.LOG) and self._view.log and self._view.log.isVisible():
            self._view.log.entries.setFocus()

    def start_afresh(self) -> None:
        """For a new match, or new places at the table: nothing that was under way still applies."""
        self._view.play_view.let_go()
        if not self._view.isHidden():  # A page keeps the focus.
            self._view.window().setFocus()
        self.refresh()
        self._tracker.handle(req.ClearMessages())

    def refresh(self, animated: bool = False) -> None:
        screen, view = self._tracker.screen, self._view
        view.window().setWindowTitle(f"{screen.title} · vptracker")
        view.set_colours(screen.colours)
        view.choose_view(screen.display is not None, screen.finish is not None)
        if view.finish and screen.finish:
            view.finish.set_view(screen.finish, screen.face_to_face)
        view.bar.set_view(screen.bar)
        view.play_view.set_views(screen.sides, screen.face_to_face, animated)
        view.make_room(screen.sides[0].characters.extra_columns, screen.is_changing)
        if view.display and screen.display:
            view.display.set_views(screen.display, animated)
        self._show_messages_of(screen)
        if self.display_window and screen.second_display:
            self.display_window.set_colours(screen.colours)
            self.display_window.set_views(screen.turn, screen.second_display, screen.finish, animated)
        view.set_log(screen.log)

    def _show_messages(self) -> None:
        self._show_messages_of(self._tracker.screen)

    def _show_messages_of(self, screen: Screen) -> None:
        self.screen, view = screen, self._view
        for panel in view.play_view.panels:
            panel.set_message(screen.messages[panel.side])
        if view.display and screen.display:
            view.display.set_messages(screen.messages)
        if view.finish and screen.finish:
            view.finish.set_messages(screen.messages)

    def _follow_change(self, change: LogChange) -> None:
        self.refresh(animated=True)
        drag = self._view.play_view.drag
        # The opponent may spend from a phone in mid-drag, which moves none of this side's targets.
        if change.direction is not Direction.PLAYED or change.step.entry.concerns(drag.side):
            drag.cancel()

    def show_banners(self) -> None:
        screen, view = self._tracker.screen, self._view
        warning = _("Not saved: {cause}").format(cause=screen.not_saved) if screen.not_saved else ""
        copy = labelled(
            "not-saved.copy", _("Save a copy…"), req.OpenForm(req.FormName.SAVE_COPY), Tone.OUTLINED
        )
        view.not_saved.set_text(warning, _("Play on. The next save that works will catch up."), copy)
        dismiss = labelled("notice.dismiss", _("Dismiss"), req.DismissNotice(), Tone.OUTLINED)
        view.notice.set_text(_("Notice") if screen.notices else "", "".join(screen.notices[:1]), dismiss)
        view.notice.offer.set_control(screen.offer)
        if warning and not self._was_unsaved:
            self.announced.emit(warning)
        self._was_unsaved = bool(warning)
