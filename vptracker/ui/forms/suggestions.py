"""A list of names under a field."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate

from vptracker.text.translation import _
from vptracker.ui.forms.fields import named
from vptracker.ui.style.style_sheet import apply_style_sheet
from vptracker.ui.style.styling import Styling


def suggest(field: QLineEdit, completer: QCompleter, styling: Styling) -> None:
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    field.setCompleter(completer)
    if popup := completer.popup():
        named(popup, "known-names", _("Players"))
        popup.setItemDelegate(QStyledItemDelegate(popup))  # The default one ignores the style sheet.
        popup.setProperty("kind", "suggestions")
        apply_style_sheet(popup, styling)
