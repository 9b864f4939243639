"""What the dialogs share. Every label here is plain text, because players' names end up in them."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from vptracker.rules.limits import MAX_NAME
from vptracker.text.translation import _
from vptracker.ui.repeats import double_click
from vptracker.ui.theme import dress

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)

TOUCH_HEIGHT = 40
_FLASH_MS = 3000


def named(widget: W, identifier: str, name: str = "") -> W:
    widget.setAccessibleIdentifier(identifier)
    if name:
        widget.setAccessibleName(name)
    return widget


def literal(text: str) -> str:
    """For a button or a group box, which would take "&" for a mnemonic."""
    return text.replace("&", "&&")


def plain_label(text: str = "", scale: float = 1, wrap: bool = True) -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if wrap:
        label.setMinimumWidth(1)  # Or one long name would widen the dialog.
    if scale != 1:
        label.setStyleSheet(f"font-size: {max(label.font().pointSizeF(), 10.5) * scale}pt; font-weight: bold")
    return label


def short(text: str, letters: int = 28) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def name_field(identifier: str, name: str, text: str = "", most: int = MAX_NAME) -> QLineEdit:
    field = named(QLineEdit(text), identifier, name)
    field.setMaxLength(most)
    field.setCursorPosition(0)
    return field


class _NumberField(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a form must not change what passes under the pointer.


def number_field(identifier: str, name: str, least: int, most: int, value: int = 0) -> QSpinBox:
    field = named(_NumberField(), identifier, name)
    field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    field.setRange(least, most)
    field.setValue(value)
    return field


class _OnceButton(QPushButton):
    """A double-click must not roll twice, delete two matches, or reach the table behind a closing dialog."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not double_click.is_completed_by(event):
            double_click.begin(event)
            super().mousePressEvent(event)


def push_button(identifier: str, label: str, run: Callable[[], object]) -> QPushButton:
    button = named(_OnceButton(literal(label)), identifier)
    button.setAutoDefault(False)
    button.clicked.connect(lambda: run())
    return button


class Picker(QComboBox, Generic[T]):
    """A combo box that hands back the values it was given: item data would turn a StrEnum into a str."""

    def __init__(
        self, identifier: str, name: str, options: Iterable[tuple[T, str]] = (), chosen: T | None = None
    ) -> None:
        super().__init__()
        named(self, identifier, name)
        self.values: list[T] = []
        for value, label in options:
            self.add(value, label)
        if chosen in self.values:
            self.setCurrentIndex(self.values.index(chosen))

    def add(self, value: T, label: str) -> None:
        self.values.append(value)
        self.addItem(label)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keep_narrow(self, letters: int) -> None:
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)

    @property
    def value(self) -> T:
        return self.values[self.currentIndex()]


class Dialog(QDialog):
    """A body, a line for complaints and a row of buttons."""

    def __init__(self, parent: QWidget, identifier: str, title: str) -> None:
        super().__init__(parent)
        self.identifier = identifier
        self.setAccessibleIdentifier(identifier)
        self.setWindowTitle(title)
        dress(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = QVBoxLayout()
        self.buttons = QHBoxLayout()
        self.buttons.addStretch()
        self.complaint = named(plain_label(), f"{identifier}.complaint")
        self.complaint.setForegroundRole(QPalette.ColorRole.BrightText)
        page = QVBoxLayout(self)
        page.addLayout(self.body, 1)
        page.addWidget(self.complaint)
        page.addLayout(self.buttons)
        self.complaint.hide()

    def add_button(
        self, name: str, label: str, run: Callable[[], object], default: bool = False, left: bool = False
    ) -> QPushButton:
        button = push_button(f"{self.identifier}.{name}", label, run)
        button.setMinimumHeight(TOUCH_HEIGHT)
        self.buttons.insertWidget(self._stretch_index() if left else -1, button)
        button.setDefault(default)
        return button

    def add_cancel(self) -> None:
        self.add_button("cancel", _("Cancel"), self.reject)

    def add_close(self, default: bool = False) -> None:
        self.add_button("close", _("Close"), self.reject, default)

    def complain(self, text: str) -> None:
        self.complaint.setText(text)
        self.complaint.setVisible(bool(text))

    def prefer_size(self, width: int, height: int) -> None:
        """As near this as the screen allows."""
        self.resize(QSize(width, height).boundedTo(self.screen().availableSize() - QSize(16, 48)))

    def fit_to_width(self, width: int) -> None:
        """Qt's own guess at a size goes wrong where text wraps."""
        self.ensurePolished()
        width = max(width, self.minimumSizeHint().width())
        self.resize(width, self.heightForWidth(width))

    def _stretch_index(self) -> int:
        items = (self.buttons.itemAt(index) for index in range(self.buttons.count()))
        return next(index for index, item in enumerate(items) if item and item.spacerItem())


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    dress(box)
    box.setWindowTitle("vptracker")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def flash(text: str) -> None:
    """Say something to whoever has no console, and go away without waiting for an answer."""
    box = message_box(None, text)
    QTimer.singleShot(_FLASH_MS, box, box.close)
    box.exec()
