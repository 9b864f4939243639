"""The keys of play in the window. On the table the focus shows what they have chosen."""

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from vptracker import requests as req
from vptracker.model import Tracker
from vptracker.scorekeeper.outcome import Screen
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.main_view import MainView
from vptracker.ui.widgets.button import PRESSING_KEY, PaintedButton
from vptracker.ui.widgets.panel import holds_focus
from vptracker.views import keys
from vptracker.views.controls import Control
from vptracker.views.keyboard import chosen_by, controls_by_key


class Keyboard(QObject):
    def __init__(self, view: MainView, tracker: Tracker) -> None:
        super().__init__(view)
        self._view, self._tracker, self._guard = view, tracker, press_guard(view)
        self._chosen: req.Chosen | None = None
        self._is_on_display = req.View.DISPLAY in tracker.laptop.views
        tracker.opened.connect(self._forget)
        tracker.views_changed.connect(self._follow_views)

    def controls(self, screen: Screen) -> dict[str, Control]:
        """What each key would press. Undo and Redo have several keys, so they go by their identifiers."""
        found = controls_by_key(self._chosen_on(screen), screen.sides, screen.messages)
        if (log := self._view.log) and holds_focus(log) and log.remove.control.request:
            found[keys.REMOVE_KEY] = log.remove.control
        if isinstance(focused := self._view.window().focusWidget(), PaintedButton):
            found[PRESSING_KEY] = focused.control
        return found | {_keys_of(each.identifier): each for each in (screen.bar.undo, screen.bar.redo)}

    def press(self, key: str) -> None:
        chosen = self._chosen_on(self._tracker.screen)
        if chosen and key in (keys.CHANGE_KEY, keys.REMOVE_KEY):  # A preview may be covering their buttons.
            self._tracker.handle(req.PointAt(chosen.side))
        screen = self._tracker.screen
        if control := self.controls(screen).get(key):
            self._press(control, key)
            if chosen and screen.display and not self._is_on_display:  # "Change" has brought the table back.
                self._choose(chosen, key, self._tracker.screen)
        elif not screen.finish and (choice := chosen_by(key, chosen, screen.sides)):
            self._choose(choice, key, screen)

    def press_action(self, action: QAction) -> None:
        """For one of the window's own keys. Only Undo and Redo ever change their meaning, and so wait."""
        name = _keys_of(action.objectName())
        if name in self.controls(self._tracker.screen):
            self.press(name)
        else:
            self._guard.note_press(name)
            action.trigger()

    def _choose(self, chosen: req.Chosen, key: str, screen: Screen) -> None:
        self._guard.note_press(key)
        is_back = self._chosen is not None and self._chosen.side is not chosen.side
        self._chosen = chosen
        if key in keys.SIDE_KEYS:
            # A side that takes the keys back from its opponent may have come to answer.
            if not is_back and any(each.key.isdecimal() for each in screen.messages[chosen.side].choices):
                self._tracker.handle(req.Dismiss(chosen.side))  # It would take the character's number.
            if self._view.is_log_low and not screen.is_changing:  # Whoever chooses a side wants its targets.
                self._tracker.handle(req.Show(req.View.LOG, False))
        if screen.display:
            self._tracker.handle(req.Choose(chosen))
        else:
            next(each for each in self._view.play_view.panels if each.side is chosen.side).focus_on(chosen)

    def _press(self, control: Control, key: str) -> None:
        """Some have no button in view, and none of the table's has on the Display."""
        in_view = filter(PaintedButton.isVisible, self._view.findChildren(PaintedButton))
        button = next((each for each in in_view if each.control.identifier == control.identifier), None)
        if not self._guard.takes_key(key, control, button):
            return
        if button is None:
            self._view.requested.emit(control.request)
            return
        if button.focusPolicy() and any(button in each.group.members for each in self._view.play_view.panels):
            button.setFocus()
        button.click()

    def _chosen_on(self, screen: Screen) -> req.Chosen | None:
        if screen.finish or (self._view.is_log_low and not screen.is_changing):  # No target is in view.
            return None
        if not screen.display:
            panel = next(filter(holds_focus, self._view.play_view.panels), None)
            self._chosen = panel.focused(self._chosen) if panel else None
        if self._chosen is None or self._chosen.group == keys.SCORE_KEY:
            return self._chosen
        # Only the digit straight after its key names one of the scenario's buttons.
        last = self._guard.presses.last
        return replace(self._chosen, group=keys.SCENARIO_KEY * bool(last and last.spot == keys.SCENARIO_KEY))

    def _follow_views(self) -> None:
        if self._is_on_display != (req.View.DISPLAY in self._tracker.laptop.views):
            self._is_on_display = not self._is_on_display
            self._forget()

    def _forget(self) -> None:
        self._chosen = None


def _keys_of(action: str) -> str:
    return f"the keys of {action}"
