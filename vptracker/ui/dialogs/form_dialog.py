"""A dialog with many fields."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from vptracker.ui.dialogs.base import Dialog
from vptracker.ui.dialogs.fields import is_enter


class FormDialog(Dialog):
    """Enter in a field moves on to the next field, so that it can't send off a half-filled form."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event) or self.focusWidget() in (None, self):
            super().keyPressEvent(event)
            return
        self.focusNextChild()
        # A second Enter would press a button, so it passes all but the form's last, which sends it off.
        while isinstance(button := self.focusWidget(), QPushButton) and not button.isDefault():
            self.focusNextChild()
