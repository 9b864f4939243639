"""Finds the controls and keys that a phone or the clock has brought up or changed, so that they wait."""

from PySide6.QtCore import QCoreApplication, QEvent

from vptracker.scorekeeper.outcome import Screen
from vptracker.ui.input.press_guard import Shown, box_of, press_guard
from vptracker.ui.keyboard import Keyboard
from vptracker.ui.main_view import MainView
from vptracker.ui.presenter import Presenter
from vptracker.ui.widgets.button import PaintedButton
from vptracker.views.presses import WOBBLE


class Arrivals:
    def __init__(self, view: MainView, presenter: Presenter, keyboard: Keyboard) -> None:
        self._view, self._presenter, self._keyboard = view, presenter, keyboard
        self._rows: object = None

    def follow(self, is_ahead: bool) -> None:
        """Call it ahead of the change, and again after it."""
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        screen, guard, log = self._presenter.screen, press_guard(self._view), self._view.log
        found = self._view.findChildren(PaintedButton)
        buttons = {each.control.identifier: each for each in found if each.isVisible()}
        shown = self._shown(screen, buttons)
        rows = log.entries.rows_in_view if log and log.isVisible() else None
        if is_ahead:
            guard.shown_before, self._rows = shown, rows
            return
        for name, now in shown.items():
            if not _has_stayed(guard.shown_before.get(name), now):
                guard.note_arrival(name, now.fingerprint, buttons.get(name))
                if name in buttons:
                    buttons[name].setDown(False)  # It may have changed between a press and its release.
        if log and rows != self._rows:
            control = log.entries.control
            guard.note_arrival(control.identifier, screen.fingerprint(control), log.entries)

    def _shown(self, screen: Screen, buttons: dict[str, PaintedButton]) -> dict[str, Shown]:
        keys = {key: Shown(screen.fingerprint(each)) for key, each in self._keyboard.controls(screen).items()}
        return keys | {
            name: Shown(screen.fingerprint(each.control), box_of(each)) for name, each in buttons.items()
        }


def _has_stayed(before: Shown | None, now: Shown) -> bool:
    if before is None or before.fingerprint != now.fingerprint:
        return False
    return max(abs(before.box.x - now.box.x), abs(before.box.y - now.box.y)) <= WOBBLE
