"""The button that sends matches to another laptop, or takes in that laptop's."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from vptracker.model import Tracker
from vptracker.storage.files import FileProblem, left_out, not_written
from vptracker.text.translation import _
from vptracker.ui.dialogs.files import FileMode, ask_to_open
from vptracker.ui.forms.fields import PushButton, named
from vptracker.ui.forms.form import ask, run_with_progress

_MOST_SHOWN = 5


class ExchangeButton(PushButton):
    """Its menu has two ways to import, because no system's dialog picks both files and folders."""

    imported = Signal(str, bool)  # What came in, in words, and whether anything could be read

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(None)
        self._tracker = tracker
        self.setText(_("Send or import"))
        menu = named(QMenu(self), "import-menu", self.text())
        self.send = menu.addAction(_("Send matches…"))
        self.send.setObjectName("import.send")
        for name, label in (
            ("files", _("Import a zip or match files…")),
            ("folder", _("Import a data folder…")),
        ):
            menu.addAction(label, partial(self._import, name == "folder")).setObjectName(f"import.{name}")
        self.setMenu(menu)

    def _import(self, is_folder: bool) -> None:
        from vptracker.club.importing import Import

        kinds = "" if is_folder else _("Matches") + " (*.zip *.json)"
        mode = FileMode.Directory if is_folder else FileMode.ExistingFiles
        if not (paths := ask_to_open(self.window(), self._tracker, _("Import"), kinds, mode)):
            return
        taking, lines = Import(self._tracker.folders, paths), []
        try:
            run_with_progress(self.window(), _("Importing…"), taking.run())
        except FileProblem as problem:
            lines.append(not_written(problem))
        words = _("New matches: {new}. Updated: {newer}. Already here: {known}.")
        counts = words.format(new=taking.new, newer=taking.newer, known=taking.known)
        self.imported.emit(" ".join([counts, taking.left_behind]).strip(), taking.has_read_anything)
        lines += [*(left_out(each.in_brief) for each in taking.unreadable), *taking.news]
        shown, more = lines[:_MOST_SHOWN], len(lines[_MOST_SHOWN:])
        if more:
            shown.append(_("More in the details: {count}").format(count=more))
        if lines:
            ask(self.window(), "import-report", "\n\n".join(shown), details="\n".join(lines) if more else "")
