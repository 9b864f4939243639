"""A list of names under a field."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QStyledItemDelegate, QWidget

from vptracker.text.translation import _
from vptracker.ui.forms.fields import named
from vptracker.ui.style.style_sheet import apply_style_sheet
from vptracker.ui.style.styling import Styling


class _ClickThrough(QObject):
    """Qt spends a click outside a popup on closing it. Here it also reaches what it was aimed at."""

    def eventFilter(self, popup: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonPress or not (
            isinstance(event, QMouseEvent) and isinstance(popup, QWidget)
        ):
            return False
        place = event.globalPosition()
        if popup.geometry().contains(place.toPoint()):
            return False
        popup.hide()
        if (aimed_at := QApplication.widgetAt(place.toPoint())) and (
            window := aimed_at.window().windowHandle()
        ):
            press = QMouseEvent(
                event.type(),
                window.mapFromGlobal(place),
                place,
                event.button(),
                event.buttons(),
                event.modifiers(),
            )
            QApplication.postEvent(window, press)
        return True


def suggest(field: QLineEdit, completer: QCompleter, styling: Styling) -> None:
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    field.setCompleter(completer)
    if popup := completer.popup():
        named(popup, "known-names", _("Players"))
        popup.setItemDelegate(QStyledItemDelegate(popup))  # The default one ignores the style sheet.
        popup.setProperty("kind", "suggestions")
        apply_style_sheet(popup, styling)
        popup.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # On Windows, Qt would pass it on as well.
        popup.installEventFilter(_ClickThrough(popup))
