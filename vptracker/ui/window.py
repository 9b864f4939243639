"""The main window. It puts the parts together, follows the settings, and routes the keys."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from vptracker.model import Tracker
from vptracker.requests import BackOut, Configure, OpenForm, Show, View
from vptracker.storage.one_window import Launch
from vptracker.text.translation import language, one_line
from vptracker.ui.desktop import placement
from vptracker.ui.desktop.announcer import Announcer
from vptracker.ui.desktop.single_window import bring_forward
from vptracker.ui.dialog_opener import may_leave_match, open_form, open_launch
from vptracker.ui.input.keys import key_name, move_focus
from vptracker.ui.input.press_guard import NO_CONTROL, PressGuard
from vptracker.ui.main_view import MainView
from vptracker.ui.presenter import Presenter
from vptracker.ui.setup.drafts import Drafts
from vptracker.ui.style.styling import DESIGN_SIZE, SMALLEST_WINDOW, StockText, palette, theme_named
from vptracker.ui.widgets.panel import forms_in, holds_focus
from vptracker.views import keys

if TYPE_CHECKING:
    from vptracker.ui.actions import Actions
    from vptracker.ui.arrivals import Arrivals
    from vptracker.ui.display import DisplayWindow
    from vptracker.ui.keyboard import Keyboard
    from vptracker.ui.phones.presenter import PhonesPresenter


class Window(QMainWindow):
    """Shows itself."""

    in_play_changed = Signal()
    """`wants_screen_on` may have changed."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.tracker = tracker
        self.setMinimumSize(SMALLEST_WINDOW)
        self._geometry = placement.GeometryKeeper(self, tracker.settings.window_geometry)
        self._geometry.changed.connect(lambda saved: tracker.handle(Configure({"window_geometry": saved})))
        if not self._geometry.restore():
            placement.fit_on_screen(self, DESIGN_SIZE)

        self.guard = PressGuard(self, tracker.keeper.clock.seconds)
        self.view = MainView()
        self.setCentralWidget(self.view)
        self._drafts = Drafts()
        self.presenter = Presenter(self.view, tracker)
        self.announcer = Announcer(self)
        self._stock_text = StockText(self)
        self._phones: PhonesPresenter | None = None
        self._applied: tuple[object, ...] = ()
        self.can_keep_screen_on = True

        self.view.bar.menu_button.clicked.connect(self.open_menu)
        tracker.announced.connect(self.announcer.announce)
        tracker.outside_change.connect(self._follow_outside_change)
        tracker.dialog_wanted.connect(self._open_form)
        self.presenter.announced.connect(self.announcer.announce)
        tracker.settings_changed.connect(self._apply_settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_settings)
        for signal in (tracker.opened, tracker.changed, tracker.situation_changed, tracker.settings_changed):
            signal.connect(self.in_play_changed)
        self._apply_settings()
        self.show()
        if tracker.settings.display_window:
            self.open_display_window()

    @cached_property
    def action_set(self) -> "Actions":
        from vptracker.ui.actions import Actions

        return Actions(self, self)

    @cached_property
    def _keyboard(self) -> "Keyboard":
        from vptracker.ui.keyboard import Keyboard

        return Keyboard(self.view, self.tracker)

    @cached_property
    def _arrivals(self) -> "Arrivals":
        from vptracker.ui.arrivals import Arrivals

        return Arrivals(self.view, self.presenter, self._keyboard)

    def _follow_outside_change(self, is_ahead: bool) -> None:
        self._arrivals.follow(is_ahead)

    @property
    def display_window(self) -> "DisplayWindow | None":
        return self.presenter.display_window

    def take_over(self, launch: Launch) -> None:
        """Come forward, and open what a second launch was asked to."""
        bring_forward(self, launch)
        open_launch(self, self.tracker, launch)
        if launch.phones:
            self.phones.service.turn_on(*launch.phones)

    @property
    def phones(self) -> "PhonesPresenter":
        if self._phones is None:
            from vptracker.ui.phones.presenter import PhonesPresenter

            self._phones = PhonesPresenter(self, self.view.bar, self.tracker)
            self._phones.service.changed.connect(self.in_play_changed)
        return self._phones

    @property
    def wants_screen_on(self) -> bool:
        """A match is in play, and the players can see it here or on a phone."""
        tracker, windows = self.tracker, filter(None, (self, self.display_window))
        is_showing = any(each.isVisible() and not each.isMinimized() for each in windows)
        is_showing |= bool(self._phones and self._phones.service.connected)
        is_in_play = not (tracker.match.state.result or tracker.match.paused)
        return tracker.settings.keep_screen_on and is_in_play and is_showing

    def set_can_keep_screen_on(self, is_possible: bool) -> None:
        self.can_keep_screen_on = is_possible

    def toggle_full_screen(self) -> None:
        placement.toggle_full_screen(self)

    def open_menu(self) -> None:
        self.view.play_view.let_go()
        self.action_set.fill_menu(self._menu)
        button = self.view.bar.menu_button
        self._menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    @cached_property
    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.triggered.connect(lambda: self.guard.note_press(QCursor.pos() if menu.underMouse() else "Menu"))
        return menu

    def open_phones(self) -> None:
        self.phones.open_dialog()

    def show_keys(self) -> None:
        from vptracker.ui.dialogs.help import keys_page

        keys_page(self, self.tracker.match, self.action_set.key_sheet()).open()

    def close_pages(self) -> None:
        if self.view.isHidden():
            for form in forms_in(self):
                form.close()

    def _open_form(self, request: OpenForm) -> None:
        open_form(self, self.view.play_view, self.tracker, self._drafts, request)

    def open_display_window(self) -> None:
        display = self.presenter.display_window = self.display_window or self._make_display_window()
        display.show()
        display.raise_()
        self._set_display_window_open(True)

    def _make_display_window(self) -> "DisplayWindow":
        from vptracker.ui.display import DisplayWindow

        display = DisplayWindow()
        display.styling.set_theme(self.view.styling.theme)
        display.styling.animated = self.view.styling.animated
        keeper = placement.GeometryKeeper(display, self.tracker.settings.display_geometry)
        if not keeper.restore():
            placement.fill_other_screen(display, self)
        keeper.changed.connect(lambda saved: self.tracker.handle(Configure({"display_geometry": saved})))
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
        self.tracker.handle(Configure({"display_window": is_open}))

    # Following the settings

    def _apply_settings(self) -> None:
        settings, theme = self.tracker.settings, theme_named(self.tracker.settings.theme)
        wanted = (language(), theme, settings.animations, settings.face_to_face, settings.sides_swapped)
        if wanted == self._applied:
            return
        is_first, self._applied = not self._applied, wanted
        QApplication.setPalette(palette(theme))
        self._stock_text.follow_language()
        if QGuiApplication.platformName() == "cocoa":  # Anywhere else the bar would take room in the window.
            self.action_set.fill_menu_bar(self.menuBar())
        display = self.display_window
        for panel in filter(None, (self.view, self.view.play_view, display)):
            panel.styling.set_theme(theme)
            panel.styling.animated = settings.animations
        self.guard.is_animated = settings.animations
        self.presenter.show_banners()
        self.presenter.start_afresh()
        if not is_first:  # Showing the window will lay it out.
            for view in filter(None, (self.view, display)):
                view.restyle()

    # Qt's events

    def event(self, event: QEvent) -> bool:
        # See ui/input/keys.py for the reason. A page's own fields keep their shortcuts.
        if event.type() == QEvent.Type.ShortcutOverride and self.view.isVisible():
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A double-click's first click may take its button away.
        self.guard.takes_click(self, NO_CONTROL, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.guard.held_key.repeats(event) and (key := key_name(event)):
            self._handle_key(key)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.guard.held_key.release(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        # Qt would go in the order the widgets were made, and by default on macOS would pass every button.
        return move_focus(self, forward=next)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.view.play_view.let_go()
        elif event.type() == QEvent.Type.WindowStateChange and self.centralWidget():
            self.in_play_changed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        seen = self.tracker.screen.notices
        may_close = may_leave_match(self, self.tracker)
        # There is no time left to show a new notice, so it is kept for the next launch.
        unseen = " ".join(each for each in self.tracker.screen.notices if each not in seen)
        self.tracker.handle(Configure({"unread_notice": one_line(unseen)}))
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
        key = keys.SAME_KEYS.get(key, key)
        if key == "Esc":
            self.guard.note_press(key)
            self._back_out()
        elif action := self.action_set.with_key(key):
            self._keyboard.press_action(action)
        elif self.view.isVisible():
            self._keyboard.press(key)

    def _handle_display_key(self, key: str) -> None:
        """The second window shows no target, so the keys of play only bring the main window forward."""
        if not key or QApplication.activeModalWidget():  # Our dialogs do not block that window.
            return
        if key in keys.SIDE_KEYS:
            self.activateWindow()
        if key in keys.SIDE_KEYS or self.action_set.with_key(key):
            self._handle_key(key)

    def _back_out(self) -> None:
        form = next((each for each in forms_in(self) if each.isVisible()), None)
        if self.view.play_view.drag.cancel() or (form and form.close()):
            return
        if self.tracker.handle(BackOut()).happenings:
            return
        if holds_focus(self.view):
            self.setFocus()
        elif self.isFullScreen():
            self.toggle_full_screen()
