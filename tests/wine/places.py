"""Prints where a new window has its widgets. Under Wine there is no screen reader's bus to ask."""

import json
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from vptracker.model import Tracker
from vptracker.requests import Resume
from vptracker.storage.folders import Folders
from vptracker.text.translation import use_language
from vptracker.ui.window import Window

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        use_language("ru")
        application, tracker = QApplication(), Tracker(Folders.locate(Path(folder)))
        tracker.handle(Resume())
        window = Window(tracker)
        QTest.qWait(1000)
        centres = {
            each.accessibleIdentifier(): each.mapTo(window, each.rect().center()).toTuple()
            for each in window.findChildren(QWidget)
        }
    print(json.dumps(centres))
