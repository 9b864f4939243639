"""Hands the laptop's screen to the widgets whenever the model signals, and their requests to the model."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from vptracker.model import Change, Motion, Tracker
from vptracker.scorekeeper import Screen
from vptracker.ui.actions import Actions
from vptracker.ui.main_view import MainView
from vptracker.views.requests import AskWhereTurnBegan, ClearMessages, Request, Show, View

if TYPE_CHECKING:
    from vptracker.ui.display.display_window import DisplayWindow


class Presenter(QObject):
    def __init__(self, view: MainView, actions: Actions, tracker: Tracker) -> None:
        super().__init__(view)
        self._view, self._actions, self._tracker = view, actions, tracker
        self.display_window: DisplayWindow | None = None
        view.requested.connect(self.handle)
        actions.log.toggled.connect(partial(self._ask_to_show, View.LOG))
        actions.display.toggled.connect(partial(self._ask_to_show, View.DISPLAY))
        tracker.opened.connect(self.start_afresh)
        tracker.changed.connect(self._follow_change)
        for signal in (tracker.situation_changed, tracker.views_changed, tracker.minute_passed):
            signal.connect(self.refresh)
        for signal in (tracker.messages_changed, tracker.refused, tracker.line_abandoned):
            signal.connect(self._show_messages)

    def handle(self, request: Request) -> None:
        self._tracker.handle(request)
        if isinstance(request, AskWhereTurnBegan) and self._view.log:
            self._view.log.entries.setFocus()

    def start_afresh(self) -> None:
        """For a new match, or new places at the table: nothing that was under way still applies."""
        self._view.play_view.let_go()
        self._view.window().setFocus()
        self.refresh()
        self.handle(ClearMessages())

    def refresh(self, animated: bool = False) -> None:
        screen, view, actions = self._tracker.screen, self._view, self._actions
        view.window().setWindowTitle(f"{screen.title} · vptracker")
        actions.pause.setChecked(screen.is_paused)
        actions.log.setChecked(screen.log is not None)
        actions.display.setChecked(screen.display is not None)
        actions.change_sides.setVisible(screen.has_players)
        actions.next_activation.setVisible(screen.uses_activations)
        view.set_display_open(screen.display is not None)
        view.bar.set_view(screen.bar)
        view.play_view.set_views(screen.sides, screen.face_to_face, animated)
        for panel in view.play_view.panels:
            panel.set_tally(screen.scores[panel.side])
        view.set_extra_columns(screen.sides[0].characters.extra_columns)
        view.set_changing(screen.is_changing)
        if view.display and screen.display:
            view.display.set_views(screen.display, screen.scores, animated)
        self._show_messages_of(screen)
        if self.display_window and screen.second_display:
            self.display_window.set_views(screen.turn, screen.second_display, screen.scores, animated)
        view.set_log(screen.log)

    def _show_messages(self) -> None:
        self._show_messages_of(self._tracker.screen)

    def _show_messages_of(self, screen: Screen) -> None:
        view = self._view
        for panel in view.play_view.panels:
            panel.set_message(screen.messages[panel.side])
        if view.display and screen.display:
            view.display.set_messages(screen.messages)

    def _follow_change(self, change: Change) -> None:
        self.refresh(animated=True)
        drag = self._view.play_view.drag
        # The opponent may spend from a phone in mid-drag, which moves none of this side's targets.
        if change.motion is not Motion.PLAYED or change.step.entry.concerns(drag.side):
            drag.cancel()

    def _ask_to_show(self, view: View, is_shown: bool) -> None:
        self.handle(Show(view, is_shown))
