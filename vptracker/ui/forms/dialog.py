"""The frame that every dialog shares."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from vptracker.text.translation import _
from vptracker.ui.desktop.announcer import announce_from
from vptracker.ui.forms.fields import is_enter, named, plain_label, push_button, set_kind
from vptracker.ui.style.style_sheet import apply_style_sheet
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import styling_around

ButtonRole = QDialogButtonBox.ButtonRole
_FLASH_MS = 3000


class Dialog(QDialog):
    """A body, a line for errors and confirmations, and a row of buttons, at the main window's scale."""

    enter_moves_on = False
    """Enter in a field goes to the next one, so that it can't send off a half-filled form."""

    def __init__(self, parent: QWidget, identifier: str, title: str) -> None:
        super().__init__(parent)
        self.identifier = identifier
        self._is_cancelled = False
        self.styling: Styling = styling_around(parent)
        self.setAccessibleIdentifier(identifier)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        apply_style_sheet(self, self.styling)
        self.body = QVBoxLayout()
        self._status = named(plain_label(), f"{identifier}.complaint")
        self._button_box = QDialogButtonBox()
        page, margin = QVBoxLayout(self), self.styling.px(14)
        page.setContentsMargins(margin, margin, margin, margin)
        page.setSpacing(self.styling.px(8))
        page.addLayout(self.body, 1)
        page.addWidget(self._status)
        self._last_row = QHBoxLayout()
        self._last_row.setSpacing(self.styling.px(14))
        self._last_row.addWidget(self._button_box, 1)
        page.addLayout(self._last_row)
        self._status.hide()

    def add_button(
        self, name: str, label: str, run: Callable[[], object], role: ButtonRole = ButtonRole.ActionRole
    ) -> QPushButton:
        """Its role decides where this platform puts it. Enter presses the one that accepts."""
        button = push_button(f"{self.identifier}.{name}", label, run)
        self._button_box.addButton(button, role)
        button.setDefault(role is ButtonRole.AcceptRole)
        return button

    def add_beside_buttons(self, *widgets: QWidget, stretch: int = 0) -> None:
        for widget in widgets:
            self._last_row.insertWidget(self._last_row.count() - 1, widget, stretch)

    def add_cancel(self) -> None:
        self.add_button("cancel", _("Cancel"), self._cancel, ButtonRole.RejectRole)

    def add_close(self, default: bool = False) -> None:
        self.add_button("close", _("Close"), self.reject, ButtonRole.RejectRole).setDefault(default)

    def show_error(self, text: str) -> None:
        """An empty text clears the line."""
        self._show_status(text, "error")

    def show_success(self, text: str) -> None:
        self._show_status(text, "success")

    def prefer_size(self, width: int, height: int | None = None) -> None:
        """Scale this size as text is scaled, within the main window's. With no height, fit the content."""
        self.ensurePolished()
        room = self.styling.size.boundedTo(self.screen().availableSize() - QSize(8, 32))
        width = max(min(self.styling.text_px(width), room.width()), self.minimumSizeHint().width())
        if height is None:  # Qt's own guess goes wrong where text wraps.
            self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        else:
            self.resize(width, min(self.styling.text_px(height), room.height()))

    def keep_draft(self, is_wanted: bool) -> None:
        """Called as the dialog closes. A draft is wanted unless the form was sent off or cancelled."""

    def done(self, result: int) -> None:
        self.keep_draft(result != QDialog.DialogCode.Accepted and not self._is_cancelled)
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        field = self.focusWidget()
        if not (self.enter_moves_on and is_enter(event) and field):
            super().keyPressEvent(event)
            return
        # A second Enter would press a button, so it passes them all but the one that sends the form off.
        stops = [each for each in self.tab_stops() if each.isVisible() and each.isEnabled()]
        later = stops[stops.index(field) + 1 :] if field in stops else stops
        following = next(each for each in later if not isinstance(each, QPushButton) or each.isDefault())
        following.setFocus(Qt.FocusReason.TabFocusReason)
        for area in self.findChildren(QScrollArea):
            area.ensureWidgetVisible(following)

    def focusNextPrevChild(self, next: bool) -> bool:
        # Qt would tab through the fields in the order they were made, which puts a new row last.
        for stop, following in pairwise(self.tab_stops()):
            self.setTabOrder(stop, following)
        return super().focusNextPrevChild(next)

    def tab_stops(self) -> list[QWidget]:
        """The fields in the order they were added to their containers, and then the buttons."""
        stops = [
            each
            for each in self.findChildren(QWidget)
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not each.focusProxy()
            and each.window() is self
        ]
        buttons = sorted(self._button_box.buttons(), key=QWidget.x)
        return [*(each for each in stops if each not in buttons and each is not self._button_box), *buttons]

    def _cancel(self) -> None:
        self._is_cancelled = True
        self.reject()

    def _show_status(self, text: str, kind: str) -> None:
        set_kind(self._status, kind)
        self._status.setText(text)
        self._status.setVisible(bool(text))
        if text:
            announce_from(self, text)


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    apply_style_sheet(box, styling_around(parent))
    box.setWindowTitle("vptracker")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def flash(text: str) -> None:
    """Say something to whoever has no console, and go away without waiting for an answer."""
    box = message_box(None, text)
    box.setStyleSheet("")  # No window has set the theme's palette yet.
    QTimer.singleShot(_FLASH_MS, box, box.close)
    box.exec()
