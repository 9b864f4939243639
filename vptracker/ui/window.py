"""The main window. It puts the parts together, gives each action its work, and routes the keys."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLocale, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from vptracker.model import Tracker
from vptracker.rules.commands import NextActivation, NextTurn
from vptracker.storage.handover import Launch
from vptracker.text.translation import N_, language, system_language, use_language
from vptracker.ui.actions import Actions
from vptracker.ui.desktop import placement
from vptracker.ui.desktop.announcer import Announcer
from vptracker.ui.desktop.single_window import bring_forward
from vptracker.ui.dialogs.opener import DialogOpener
from vptracker.ui.input.key_names import key_name
from vptracker.ui.input.repeats import repeat_guard
from vptracker.ui.input.tabbing import move_focus
from vptracker.ui.main_view import MainView
from vptracker.ui.notices import Notices
from vptracker.ui.play.keyboard import play_key
from vptracker.ui.presenter import Presenter
from vptracker.ui.style.stock_text import StockText
from vptracker.ui.style.styling import DESIGN_SIZE, SMALLEST_WINDOW
from vptracker.ui.style.theme import palette, theme_named
from vptracker.ui.widgets.panel import holds_focus
from vptracker.views import keys
from vptracker.views.requests import BackOut, PressKey, Redo, Show, Undo, View

if TYPE_CHECKING:
    from vptracker.ui.display.display_window import DisplayWindow
    from vptracker.ui.phones._presenter import PhonesPresenter

SMALLEST = SMALLEST_WINDOW  # The name that release 1.0 had for it.
_SWITCHES = ("face_to_face", "sides_swapped", "animations", "keep_screen_on")
"""Each is the name of a setting, and of the action that turns it on and off."""


class Window(QMainWindow):
    """Shows itself."""

    in_play_changed = Signal()
    """`wants_screen_on` may have changed."""

    def __init__(self, tracker: Tracker, notices: list[str] | None = None) -> None:
        super().__init__()
        self.tracker = tracker
        self.setMinimumSize(SMALLEST_WINDOW)
        self._geometry = placement.GeometryKeeper(self, tracker.settings.window_geometry)
        self._geometry.changed.connect(lambda saved: tracker.configure(window_geometry=saved))
        if not self._geometry.restore():
            placement.fit_on_screen(self, DESIGN_SIZE)

        self.action_set = Actions(self)
        self.view = MainView(self.action_set)
        self.setCentralWidget(self.view)
        self.dialogs = DialogOpener(self, tracker)
        self.presenter = Presenter(self.view, self.action_set, tracker)
        self.announcer = Announcer(self)
        self._notices = Notices(self.view, tracker, notices or [])
        self._stock_text = StockText(self)
        self._phones: PhonesPresenter | None = None
        self._applied: tuple[object, ...] = ()

        self._connect_actions()
        tracker.announced.connect(self.announcer.announce)
        tracker.dialog_wanted.connect(self.dialogs.open_form)
        self._notices.announced.connect(self.announcer.announce)
        self.view.not_saved.button.clicked.connect(self.action_set.save_copy.trigger)
        tracker.settings_changed.connect(self._apply_settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_settings)
        for signal in (tracker.opened, tracker.changed, tracker.situation_changed, tracker.settings_changed):
            signal.connect(self.in_play_changed)
        self._apply_settings()
        self.show()
        if tracker.settings.display_window:
            self.open_display_window()

    # What the actions do

    @property
    def display_window(self) -> "DisplayWindow | None":
        return self.presenter.display_window

    def notify(self, notice: str) -> None:
        self._notices.add(notice)

    def take_over(self, launch: Launch) -> None:
        """Come forward, and open what a second launch was asked to."""
        bring_forward(self, launch)
        self.dialogs.open_launch(launch)
        if launch.phones:
            self.phones.service.turn_on(*launch.phones)

    @property
    def phones(self) -> "PhonesPresenter":
        """Made at its first use, so that plain play imports nothing of it."""
        if self._phones is None:
            from vptracker.ui.phones._presenter import PhonesPresenter

            self._phones = PhonesPresenter(self, self.view.bar, self.tracker)
        return self._phones

    @property
    def wants_screen_on(self) -> bool:
        """A match is in play, and the players can see it."""
        tracker, windows = self.tracker, filter(None, (self, self.display_window))
        is_showing = any(each.isVisible() and not each.isMinimized() for each in windows)
        is_in_play = not (tracker.state.result or tracker.situation.paused)
        return tracker.settings.keep_screen_on and is_in_play and is_showing

    def set_can_keep_screen_on(self, is_possible: bool) -> None:
        label = (
            N_("Keep the screen on") if is_possible else N_("Keep the screen on (this desktop won't let us)")
        )
        self.action_set.relabel(self.action_set.keep_screen_on, label)

    def toggle_full_screen(self) -> None:
        placement.toggle_full_screen(self)

    def open_menu(self) -> None:
        from vptracker.ui.menus import build_menu

        self.view.play_view.let_go()
        menu, button = build_menu(self, self.action_set), self.view.bar.menu_button
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def open_display_window(self) -> None:
        display = self.presenter.display_window = self.display_window or self._make_display_window()
        display.show()
        display.raise_()
        self._set_display_window_open(True)

    def choose(self, setting: str, value: str) -> None:
        """Set the language or the theme."""
        if setting == "language":
            use_language(system_language(QLocale.system().uiLanguages()) if value == "system" else value)
        self.tracker.configure(**{setting: value})

    def chosen(self, setting: str) -> str:
        settings = self.tracker.settings
        if setting != "language":
            return str(getattr(settings, setting))
        return "system" if settings.known_language == "system" else language()  # --lang outranks it.

    def _connect_actions(self) -> None:
        actions, tracker, dialogs = self.action_set, self.tracker, self.dialogs
        work = {
            actions.next_activation: partial(tracker.handle, NextActivation()),
            actions.next_turn: partial(tracker.handle, NextTurn()),
            actions.initiative: dialogs.initiative,
            actions.undo: partial(tracker.handle, Undo()),
            actions.redo: partial(tracker.handle, Redo()),
            actions.log: self._focus_log,
            actions.menu: self.open_menu,
            actions.new_match: dialogs.new_match,
            actions.edit_match: dialogs.edit_match,
            actions.end_match: dialogs.end_match,
            actions.rematch: dialogs.rematch,
            actions.change_sides: partial(dialogs.rematch, swapped=True),
            actions.past_matches: dialogs.past_matches,
            actions.pause: lambda: tracker.set_paused(actions.pause.isChecked()),
            actions.adjust: dialogs.adjust,
            actions.summary: dialogs.summary,
            actions.open: dialogs.open_file,
            actions.save_copy: self._save_copy,
            actions.house_rules: dialogs.house_rules,
            actions.phones: lambda: self.phones.open_dialog(),
            actions.display_window: self.open_display_window,
            actions.full_screen: self.toggle_full_screen,
            actions.reference: dialogs.reference,
            actions.keys: lambda: dialogs.key_sheet(actions.key_sheet()),
            actions.about: dialogs.about,
            actions.quit: self.close,
            **{getattr(actions, setting): partial(self._flip, setting) for setting in _SWITCHES},
            **{action: partial(self.choose, "language", code) for code, action in actions.languages.items()},
            **{action: partial(self.choose, "theme", name) for name, action in actions.themes.items()},
        }
        for action, run in work.items():
            action.triggered.connect(lambda _checked=False, run=run: run())

    def _flip(self, setting: str) -> None:
        self.tracker.configure(**{setting: not getattr(self.tracker.settings, setting)})

    def _focus_log(self) -> None:
        if self.view.log and self.view.log.isVisible():
            self.view.log.entries.setFocus()

    def _save_copy(self) -> None:
        if confirmation := self.dialogs.save_copy():
            self.notify(confirmation)

    def _make_display_window(self) -> "DisplayWindow":
        from vptracker.ui.display.display_window import DisplayWindow

        display = DisplayWindow()
        display.styling.set_theme(self.view.styling.theme)
        display.styling.animated = self.view.styling.animated
        keeper = placement.GeometryKeeper(display, self.tracker.settings.display_geometry)
        if not keeper.restore():
            placement.fill_other_screen(display, self)
        keeper.changed.connect(lambda saved: self.tracker.configure(display_geometry=saved))
        display.key_pressed.connect(self._handle_display_key)
        display.state_changed.connect(self.in_play_changed)
        display.closed.connect(self._forget_display_window, Qt.ConnectionType.QueuedConnection)
        return display

    def _forget_display_window(self) -> None:
        """Quitting from the Dock or logging out may close that window first, and it must still come back."""
        if self.isVisible():
            self._set_display_window_open(False)

    def _set_display_window_open(self, is_open: bool) -> None:
        self.tracker.handle(Show(View.SECOND_DISPLAY, is_open))
        self.tracker.configure(display_window=is_open)

    # For scripts that were written against release 1.0

    @property
    def prompts(self) -> DialogOpener:
        return self.dialogs

    def run(self, action: QAction) -> None:
        action.trigger()

    def toggle_log(self) -> None:
        self.action_set.log.trigger()

    def toggle_display(self) -> None:
        self.action_set.display.trigger()

    # Following the settings

    def _apply_settings(self) -> None:
        settings, actions, theme = (
            self.tracker.settings,
            self.action_set,
            theme_named(self.tracker.settings.theme),
        )
        for setting in _SWITCHES:
            getattr(actions, setting).setChecked(getattr(settings, setting))
        actions.languages[self.chosen("language")].setChecked(True)
        actions.themes[settings.theme].setChecked(True)
        wanted = (language(), theme, settings.animations, settings.face_to_face, settings.sides_swapped)
        if wanted == self._applied:
            return
        is_first, self._applied = not self._applied, wanted
        QApplication.setPalette(palette(theme))
        self._stock_text.follow_language()
        actions.retranslate()
        if QGuiApplication.platformName() == "cocoa":  # Anywhere else the bar would take room in the window.
            from vptracker.ui.menus import fill_menu_bar

            fill_menu_bar(self.menuBar(), actions)
        display = self.display_window
        for styling in (*self.view.stylings, *([display.styling] if display else [])):
            styling.set_theme(theme)
            styling.animated = settings.animations
        self._notices.refresh()
        self.presenter.start_afresh()
        if not is_first:  # Showing the window will lay it out.
            for view in filter(None, (self.view, display)):
                view.restyle()

    # Qt's events

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:  # See ui/input/key_names.py for the reason.
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not repeat_guard(self).held_key.repeats(event) and (key := key_name(event)):
            self._handle_key(key)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        repeat_guard(self).held_key.release(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        # Qt would go in the order the widgets were made, and by default on macOS would pass every button.
        return move_focus(self.view, forward=next)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.view.play_view.let_go()
        elif event.type() == QEvent.Type.WindowStateChange and self.centralWidget():
            self.action_set.full_screen.setChecked(self.isFullScreen())
            self.in_play_changed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        with self._notices.kept_for_next_launch():
            may_close = self.dialogs.may_leave_match()
        if not may_close:
            event.ignore()
            return
        self._geometry.report()
        if self._phones:
            self._phones.service.close()
        self.tracker.close()
        if self.display_window:  # Hidden rather than closed, so that it comes back at the next launch.
            self.display_window.hide()

    def _handle_key(self, key: str) -> None:
        log, key = self.view.log, keys.SAME_KEYS.get(key, key)
        if key == "Esc":
            self._back_out()
        elif action := self.action_set.with_key(key):
            action.trigger()
        elif key == keys.REMOVE_KEY and log and holds_focus(log) and log.entries.selected_row is not None:
            log.remove.click()
        elif self.action_set.display.isChecked():
            self.tracker.handle(PressKey(key))
        else:
            if key in keys.SIDE_KEYS and log and log.isVisible() and self.view.is_log_low:
                self.action_set.log.setChecked(False)  # Whoever chooses a side wants to see its targets.
            play_key(self.view.play_view.panels, key)

    def _handle_display_key(self, key: str) -> None:
        """The second window shows no target, so the keys of play only bring the main window forward."""
        if not key or QApplication.activeModalWidget():  # Our dialogs do not block that window.
            return
        if key in keys.SIDE_KEYS:
            self.activateWindow()
        if key in keys.SIDE_KEYS or self.action_set.with_key(key):
            self._handle_key(key)

    def _back_out(self) -> None:
        if self.view.play_view.drag.cancel() or self.tracker.handle(BackOut()).happenings:
            return
        if holds_focus(self.view):
            self.setFocus()
        elif self.isFullScreen():
            self.toggle_full_screen()
