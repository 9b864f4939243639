"""The button that takes in another laptop's matches."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from vptracker.club.importing import Import
from vptracker.model import Tracker
from vptracker.storage.errors import FileProblem
from vptracker.text.translation import _
from vptracker.ui.dialogs.files import ask_what_to_import
from vptracker.ui.forms.dialog import message_box
from vptracker.ui.forms.fields import PushButton, named
from vptracker.ui.forms.progress import run_with_progress

_MOST_NAMED = 6


class ImportButton(PushButton):
    """It opens a menu, because no system's dialog picks both files and folders."""

    imported = Signal(str)  # What came in, in words

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(None)
        self._tracker = tracker
        self.setText(_("Import"))
        self.setAutoDefault(False)
        menu = named(QMenu(self), "import-menu", self.text())
        for name, label in (("folder", _("Another laptop's data folder…")), ("files", _("Match files…"))):
            menu.addAction(label, partial(self._import, name == "folder")).setObjectName(f"import.{name}")
        self.setMenu(menu)

    def _import(self, is_folder: bool) -> None:
        if not (sources := ask_what_to_import(self.window(), self._tracker, is_folder)):
            return
        taking, faults = Import(self._tracker.keeper.match_folder, sources), []
        try:
            run_with_progress(self.window(), _("Importing…"), taking.run())
        except FileProblem as problem:
            faults.append(
                _("{path} was not written: {cause}.").format(path=problem.path, cause=problem.reason)
            )
        self.imported.emit(taking.summary)
        faults += (
            _("{problem}. It is left out.").format(problem=f"{each.path.name}: {each.reason}")
            for each in taking.unreadable
        )
        if faults:
            box = named(message_box(self.window(), "\n\n".join(faults[:_MOST_NAMED])), "file-problem")
            box.setDetailedText("\n".join(faults) if faults[_MOST_NAMED:] else "")
            box.exec()
            box.deleteLater()
