"""Starts Qt and runs the window."""

import signal
import sys
from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QLocale, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from vptracker import __version__
from vptracker.model import Tracker
from vptracker.storage.folders import Folders
from vptracker.storage.lock import FolderLock
from vptracker.storage.settings import SettingsFile
from vptracker.text.translation import _, system_language, use_language
from vptracker.ui.desktop import diagnosis
from vptracker.ui.desktop.faults import report_faults
from vptracker.ui.desktop.memory import forget_module_sources
from vptracker.ui.desktop.screen_keeper import ScreenKeeper
from vptracker.ui.score.app_icon import app_icon
from vptracker.ui.window import Window

_AFTER_FIRST_PAINT_MS = 400


def run(
    folders: Folders, settings: SettingsFile, follow_system: bool, start: Callable[[Tracker], None]
) -> int:
    """`start` opens the first match. Returns the exit status."""
    forget_module_sources()
    application = _start_qt()
    report_faults(folders.error_log, _tell_without_a_window)
    if follow_system:  # A program started from a macOS or Windows desktop has no LANG to go by.
        use_language(system_language(QLocale.system().uiLanguages()))
    lock = FolderLock(folders.data)
    if not lock.acquire():
        _tell_without_a_window(_already_open(folders))
        return 2

    tracker = Tracker(folders, settings)
    notices: list[str] = []
    tracker.noticed.connect(notices.append)
    start(tracker)
    if problem := settings.problem:
        notice = _("The settings could not be read: {reason}. The defaults are in use.")
        notices.append(notice.format(reason=problem.reason))

    window = Window(tracker, notices)
    report_faults(folders.error_log, window.notify)

    def keep_lock() -> None:
        if not lock.renew():
            window.notify(_already_open(folders))

    for saved in (tracker.opened, tracker.changed, tracker.situation_changed, tracker.minute_passed):
        saved.connect(keep_lock)

    keeper = ScreenKeeper()

    def after_first_paint() -> None:
        keeper.keep_on(tracker.settings.keep_screen_on)
        tracker.settings_changed.connect(lambda: keeper.keep_on(tracker.settings.keep_screen_on))
        # Only the Dock on macOS shows it large, and a large one takes a megabyte.
        application.setWindowIcon(QtGui.QPixmap(app_icon(256 if sys.platform == "darwin" else 64)))
        QtGui.QAccessible.isActive()  # PySide builds a class at its first use, which would be the first drop.

    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, after_first_paint)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Every move is on disk, so Ctrl+C may simply end it.
    status = application.exec()
    keeper.close()
    return status


def _already_open(folders: Folders) -> str:
    return _("vptracker is already open on {folder}").format(folder=folders.data)


def _tell_without_a_window(message: str) -> None:
    from vptracker.ui.dialogs.base import flash

    if sys.stderr:
        print(f"vptracker: {message}", file=sys.stderr, flush=True)
    flash(message)


def _start_qt() -> QApplication:
    said: list[str] = []

    def instead_of_aborting(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            diagnosis.give_up(diagnosis.why_no_window(said))
        said.append(message)

    qInstallMessageHandler(instead_of_aborting)
    # Fusion alone follows our palette on every platform. `setStyle` would build all of QStyle's enums.
    application = QApplication([*sys.argv[:1], "-style", "Fusion"])
    qInstallMessageHandler(None)
    application.setApplicationName("vptracker")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("vptracker")
    return application
