"""Suggests the names of those who have played before."""

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate

from vptracker.storage.shelf import Shelf
from vptracker.text import names
from vptracker.text.records import Records
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import Dialog
from vptracker.ui.dialogs.fields import named
from vptracker.ui.dialogs.history_reader import HistoryReader
from vptracker.ui.style.style_sheet import apply_style_sheet
from vptracker.ui.style.styling import Styling
from vptracker.views.history import Listed


class _TeamCompleter(QCompleter):
    """Completes the last name of "Anna & Cl", and keeps those before it."""

    _before = ""

    def splitPath(self, path: str) -> list[str]:
        last = names.with_joins(path)[-1].lstrip()
        self._before = path.removesuffix(last)
        return [last]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return f"{self._before}{index.data()}"


class KnownNames(QObject):
    """Past matches are read only once someone types a name, and the latest come first."""

    def __init__(self, dialog: Dialog, shelf: Shelf) -> None:
        super().__init__(dialog)
        self._styling, self._shelf, self._records = dialog.styling, shelf, Records()
        self._names = QStringListModel(self)
        self._typed_in: QLineEdit | None = None
        self.reader = HistoryReader(self)
        self.reader.found.connect(self._add)

    def suggest_in(self, field: QLineEdit) -> None:
        suggest(field, _TeamCompleter(self._names, field), self._styling)
        field.textEdited.connect(lambda: self._follow_typing(field))

    def _follow_typing(self, field: QLineEdit) -> None:
        if self._typed_in is None:
            self.reader.start(self._shelf.matches())
        self._typed_in = field
        self._update_names()

    def _add(self, batch: list[Listed]) -> None:
        for match in filter(None, (listed.match for listed in batch)):
            self._records.add(match)
        if not (field := self._typed_in) or _is_choosing(completer := field.completer()):
            return
        # A list that was offered is either still open, or the player has closed it.
        was_offered = completer.completionCount() > 0
        self._update_names()
        if not was_offered and field.hasFocus() and field.text() and field.isModified():
            completer.complete()

    def _update_names(self) -> None:
        if (known := self._records.known_names) != self._names.stringList():
            self._names.setStringList(known)


def _is_choosing(completer: QCompleter) -> bool:
    """New names would then take the player's place in the list away."""
    popup = completer.popup()
    return popup is not None and popup.isVisible() and popup.selectionModel().hasSelection()


def suggest(field: QLineEdit, completer: QCompleter, styling: Styling) -> None:
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    field.setCompleter(completer)
    if popup := completer.popup():
        named(popup, "known-names", _("Players"))
        popup.setItemDelegate(QStyledItemDelegate(popup))  # The default one ignores the style sheet.
        popup.setProperty("kind", "suggestions")
        apply_style_sheet(popup, styling)
