"""The main window: it holds the views, and routes keys and menu actions."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLocale, QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMoveEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication

from vptracker.model import Tracker
from vptracker.text import names
from vptracker.text.translation import _, language, system_language, use_language
from vptracker.ui import placement
from vptracker.ui.actions import ACTIONS, BY_KEY, Action, build_menu
from vptracker.ui.announcer import Announcer
from vptracker.ui.keyboard import play_key
from vptracker.ui.keys import SEAT_KEYS, key_name
from vptracker.ui.look import Look
from vptracker.ui.painting import fill_all
from vptracker.ui.panel import PaintedPanel
from vptracker.ui.prompts import Prompts
from vptracker.ui.repeats import held_key
from vptracker.ui.stage import Stage
from vptracker.ui.stock_text import StockText
from vptracker.ui.theme import palette, theme_named

if TYPE_CHECKING:
    from vptracker.ui.display import DisplayWindow

SMALLEST = QSize(1000, 540)
"""What a 1024×600 screen leaves inside a window's frame."""


class Window(PaintedPanel):
    """Shows itself."""

    tracker: Tracker
    prompts: Prompts
    stage: Stage

    def __init__(self, tracker: Tracker, notices: list[str] | None = None) -> None:
        super().__init__(None, Look(theme_named(tracker.settings.theme)))
        self.tracker = tracker
        self.prompts = Prompts(self, tracker)
        self.announcer = Announcer(self, tracker)
        self.display_window: DisplayWindow | None = None
        self._notices = list(notices or ())
        self._stock_text = StockText(self)
        self._built_for: tuple[object, ...] = ()
        self._was_unsaved = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setWindowTitle("vptracker")
        self.setMinimumSize(SMALLEST)
        self._place = placement.Place(self, tracker)
        self.show()  # The window manager places it while the widgets are being made.
        self._apply_settings()
        tracker.opened.connect(self._rebuild)
        tracker.settings_changed.connect(self._apply_settings)
        tracker.saving_changed.connect(self._show_warnings)
        tracker.noticed.connect(self.notify)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_settings)

    # What actions do

    def run(self, action: Action) -> None:
        action.run(self)

    def toggle_log(self) -> None:
        self.stage.show_log(not self.stage.log_is_open)

    def toggle_display(self) -> None:
        self.stage.show_display(not self.stage.display_is_open)

    def open_menu(self) -> None:
        menu, button = build_menu(self), self.stage.bar.menu
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def open_display_window(self) -> None:
        from vptracker.ui.display import DisplayWindow

        if self.display_window is None:
            self.display_window = DisplayWindow(self.tracker, Look(self.look.theme))
            self.display_window.key_pressed.connect(self._handle_key)
            self.display_window.rebuild(self.look)
            placement.beside(self.display_window, self)
        self.display_window.show()
        self.display_window.raise_()

    def choose(self, setting: str, value: str) -> None:
        if setting == "language":
            use_language(system_language(QLocale.system().uiLanguages()) if value == "system" else value)
        self.tracker.configure(**{setting: value})

    def chosen(self, setting: str) -> str:
        value: str = getattr(self.tracker.settings, setting)
        return language() if setting == "language" and value != "system" else value  # --lang outranks it.

    def notify(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.append(notice)
            self.announcer.say(notice)
            self._show_warnings()

    # Qt's events

    def arrange(self) -> None:
        self.put(self.stage, self.rect())

    def paint(self, painter: QPainter) -> None:
        fill_all(painter, self.rect(), self.look.theme.window)

    def moveEvent(self, event: QMoveEvent) -> None:
        self._place.note_change()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place.note_change()
        if self._built_for and self.stage.size() != self.size():
            self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        if self._built_for and event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.stage.table.drag.cancel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not held_key.repeats(event):
            self._handle_key(key_name(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.prompts.may_leave_match():
            event.ignore()
            return
        self._place.save()
        self.tracker.close()
        if self.display_window:
            self.display_window.close()

    def _handle_key(self, key: str) -> None:
        if QApplication.activeModalWidget():  # The display's window is not blocked by our dialogs.
            return
        if key == "Esc":
            if not self.stage.escape() and self.isFullScreen():
                self.toggle_full_screen()
        elif key in BY_KEY:
            self.run(BY_KEY[key])
        elif key:
            if key in SEAT_KEYS:  # Whoever reaches for a seat wants the table.
                self.activateWindow()
                if self.stage.display_is_open:
                    self.toggle_display()
            play_key(self.stage.table.seats, key)

    # Following the model

    def _apply_settings(self) -> None:
        settings = self.tracker.settings
        self.look.theme, self.look.animated = theme_named(settings.theme), settings.animations
        wanted = (
            language(),
            self.look.theme,
            settings.animations,
            settings.face_to_face,
            settings.sides_swapped,
        )
        if wanted != self._built_for:
            QApplication.setPalette(palette(self.look.theme))
            self._stock_text.follow_language()
            self._rebuild()
            self._built_for = wanted

    def _rebuild(self) -> None:
        """A new match, language, theme or seating gets new widgets; play updates them in place."""
        old = self.stage if self._built_for else None
        self.setFocus()
        self.setWindowTitle(f"{names.versus(self.tracker.match.setup)} · vptracker")
        self.look.fit(self.size())
        self.stage = Stage(self, self.tracker, self.prompts)
        for button in self.stage.bar.buttons:
            button.clicked.connect(partial(self.run, ACTIONS[button.accessibleIdentifier()]))
        self.stage.not_saved.button.clicked.connect(self.prompts.save_copy)
        self.stage.notice.button.clicked.connect(self._dismiss_notice)
        if old:
            self.stage.show_log(old.log_is_open)
            self.stage.show_display(old.display_is_open)
            old.discard()
        self._show_warnings()
        self.stage.show()
        self.update()
        if self.display_window:
            self.display_window.rebuild(self.look)

    def _show_warnings(self) -> None:
        cause = self.tracker.save_trouble
        warning = _("Not saved: {cause}").format(cause=cause) if cause else ""
        advice = _("Play on. The next save that works will catch up.")
        self.stage.not_saved.say(warning, advice, _("Save a copy…"))
        self.stage.notice.say(_("Notice") if self._notices else "", "".join(self._notices[:1]), _("Dismiss"))
        if cause and not self._was_unsaved:
            self.announcer.say(warning)
        self._was_unsaved = bool(cause)
        self.arrange()

    def _dismiss_notice(self) -> None:
        self.setFocus()
        del self._notices[:1]
        self._show_warnings()
