"""The parts of a form. Every label here is plain text, because players' names end up in them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent

from vptracker.requests import Request
from vptracker.rules.limits import MAX_NAME
from vptracker.text.looks import Icon
from vptracker.text.translation import _
from vptracker.ui.input.fingers import scroll_by_finger
from vptracker.ui.input.press_guard import press_guard
from vptracker.ui.style.painting import centred_square, draw_icon
from vptracker.ui.style.styling import Styling, apply_style_sheet
from vptracker.ui.widgets.panel import STRETCH, in_column, in_row, styling_around, upright_painter
from vptracker.views.controls import Control

T = TypeVar("T")
W = TypeVar("W", bound=QtWidgets.QWidget)


def named(widget: W, identifier: str, name: str = "") -> W:
    widget.setAccessibleIdentifier(identifier)
    if name:
        widget.setAccessibleName(name)
    return widget


def set_kind(widget: W, kind: str) -> W:
    """Choose one of the looks that resources/stock.qss defines."""
    widget.setProperty("kind", kind)
    widget.setStyleSheet("/**/")  # This makes Qt match the sheet's rules again.
    return widget


def literal(text: str) -> str:
    """For a button or a group box, which would take "&" for a mnemonic."""
    return text.replace("&", "&&")


def plain_label(text: str = "", kind: str = "", wrap: bool = True) -> QtWidgets.QLabel:
    label = QtWidgets.QLabel()
    label.setProperty("kind", kind)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if wrap:
        label.setMinimumWidth(1)  # Otherwise one long name would widen the dialog.
    return label


def captioned(field: QtWidgets.QWidget) -> QtWidgets.QBoxLayout:
    """The field, under a caption with its name."""
    return in_column(plain_label(field.accessibleName(), "caption", wrap=False), field, gap=2)


def captioned_box(field: QtWidgets.QWidget) -> QtWidgets.QWidget:
    """As `captioned`, for a field that is hidden together with its caption."""
    box = QtWidgets.QWidget()
    box.setLayout(captioned(field))
    return box


def card(kind: str = "card") -> QtWidgets.QFrame:
    frame = QtWidgets.QFrame()
    frame.setProperty("kind", kind)
    return frame


def scrolling(content: QtWidgets.QWidget) -> QtWidgets.QScrollArea:
    area = QtWidgets.QScrollArea()
    area.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(content)
    return area


def name_field(
    identifier: str, name: str, text: str = "", most: int = MAX_NAME, hint: str = ""
) -> QtWidgets.QLineEdit:
    field = named(QtWidgets.QLineEdit(text, maxLength=most, placeholderText=hint), identifier, name)
    field.setCursorPosition(0)
    return field


def player_field(identifier: str, name: str) -> QtWidgets.QLineEdit:
    field = name_field(identifier, _("Player"), name, hint=_("Player"))
    field.setProperty("kind", "player")
    return field


def number_field(
    identifier: str, name: str, least: int, most: int, value: int = 0, word_for_least: str = ""
) -> QtWidgets.QSpinBox:
    field = named(_NumberField(), identifier, name)
    field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    field.setRange(least, most)
    field.setValue(value)
    field.setSpecialValueText(word_for_least)
    return field


def check_box(identifier: str, label: str, checked: bool = False) -> QtWidgets.QCheckBox:
    box = named(_CheckBox(literal(label)), identifier)
    box.setChecked(checked)
    return box


def push_button(
    identifier: str, label: str, run: Callable[[], object], icon: Icon | None = None, kind: str = ""
) -> "PushButton":
    """With an icon, the label is only for screen readers and the tooltip."""
    button = named(PushButton(icon), identifier, label if icon else "")
    button.setProperty("kind", "square" if icon else kind)
    if icon:
        button.setToolTip(label)
    else:
        button.setText(literal(label))
    button.clicked.connect(lambda: run())
    return button


def choice_button(
    identifier: str, label: str, run: Callable[[], object], kind: str = "choice"
) -> QtWidgets.QPushButton:
    """One of a few. `run` must set which is checked, so each stays a stop for Tab, as radio buttons don't."""
    button = push_button(identifier, label, run, kind=kind)
    button.setCheckable(True)
    return button


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _draw_icon_on(widget: QtWidgets.QWidget, area: QRectF, icon: Icon, ink: str = "") -> None:
    """A style sheet can show only image files, so the icons are painted over the stock widgets."""
    styling = styling_around(widget)
    ink = ink or (styling.theme.text if widget.isEnabled() else styling.theme.edge)
    with upright_painter(widget) as painter:
        draw_icon(painter, centred_square(area, styling.text_px(16)), icon, ink)


def _ends(field: QtWidgets.QWidget) -> tuple[QRectF, QRectF]:
    """Where the style sheet puts a field's buttons."""
    left = QRectF(1, 0, field.height() * 3 / 4, field.height())
    return left, left.translated(field.width() - left.width() - 2, 0)


class _NumberField(QtWidgets.QSpinBox):
    def sizeHint(self) -> QSize:
        # Qt allows for buttons at one end only, and ours are at both.
        finger = styling_around(self).finger
        texts = (self.specialValueText(), str(self.minimum()), str(self.maximum()))
        return QSize(max(map(self.fontMetrics().horizontalAdvance, texts)) + 2 * finger, finger)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a form must not change what passes under the pointer.

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        for area, icon in zip(_ends(self), (Icon.MINUS, Icon.PLUS), strict=True):
            _draw_icon_on(self, area, icon)


class _CheckBox(QtWidgets.QCheckBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            styling = styling_around(self)
            box = QRectF(1, 0, styling.text_px(20), self.height())
            _draw_icon_on(self, box, Icon.TICK, styling.theme.card)


class PushButton(QtWidgets.QPushButton):
    """A double-click must not roll twice, delete two matches, or reach the table behind a closing dialog."""

    def __init__(self, icon: Icon | None) -> None:
        super().__init__()
        self._icon = icon
        self.stands_for: Request | None = None
        """For one whose work changes. It then waits, as a button does that has just come."""
        self.setAutoDefault(False)

    @property
    def control(self) -> Control:
        """What the guard knows it by."""
        return Control(self.accessibleIdentifier(), self.text(), request=self.stands_for)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if press_guard(self).takes_click(self, self.control, event):
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        guard = press_guard(self)  # The click may delete this button.
        super().mouseReleaseEvent(event)
        guard.note_release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():  # Enter presses the button that has the focus, not the default one.
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._icon:
            _draw_icon_on(self, _ends(self)[0] if self.text() else QRectF(self.rect()), self._icon)


class Picker(QtWidgets.QComboBox, Generic[T]):
    """A combo box that hands back the values it was given: item data would turn a StrEnum into a str."""

    def __init__(
        self,
        identifier: str,
        name: str,
        options: Iterable[tuple[T, str]] = (),
        chosen: T | None = None,
        letters: int = 0,
    ) -> None:
        """With `letters` it is only that wide, however long its options are."""
        super().__init__(minimumContentsLength=letters)
        if letters:
            self.setSizeAdjustPolicy(
                QtWidgets.QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        named(self, identifier, name)
        self.setItemDelegate(QtWidgets.QStyledItemDelegate(self))  # The default one ignores the style sheet.
        # On Linux Qt gives a screen reader the chosen item for its name, so a label has to name it.
        self._label = QtWidgets.QLabel(name, self)
        self._label.setBuddy(self)
        self._label.hide()
        self.values: list[T] = []
        self.refill(options, chosen)

    @property
    def value(self) -> T:
        return self.values[self.currentIndex()]

    def add(self, value: T, label: str) -> None:
        self.values.append(value)
        self.addItem(label)

    def refill(self, options: Iterable[tuple[T, str]], chosen: T | None = None) -> None:
        self.clear()
        self.values.clear()
        for value, label in options:
            self.add(value, label)
        if chosen in self.values:
            self.setCurrentIndex(self.values.index(chosen))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _draw_icon_on(self, _ends(self)[1], Icon.DOWN)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 4)  # The box itself may be narrow.
        super().showPopup()


class _ClickThrough(QObject):
    """Qt spends a click outside a popup on closing it. Here it also reaches what it was aimed at.

    The popup stays until the button comes up, because a quick release would otherwise get lost.
    """

    def __init__(self, popup: QtWidgets.QWidget) -> None:
        super().__init__(popup)
        self._popup = popup
        self._press: QMouseEvent | None = None
        popup.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            is_outside = not self._popup.rect().contains(event.position().toPoint())
            self._press = event.clone() if is_outside else None
            return is_outside
        if event.type() == QEvent.Type.MouseButtonRelease and self._press:
            self._popup.hide()
            _pass_on(self._press, event)
            self._press = None
            return True
        return False


def _pass_on(press: QMouseEvent, release: QMouseEvent) -> None:
    aimed_at = QtWidgets.QApplication.widgetAt(press.globalPosition().toPoint())
    if aimed_at and (window := aimed_at.window().windowHandle()):
        for event in (press, release):
            place = event.globalPosition()
            buttons = (event.button(), event.buttons(), event.modifiers())
            QtWidgets.QApplication.postEvent(
                window, QMouseEvent(event.type(), window.mapFromGlobal(place), place, *buttons)
            )


def suggest(field: QtWidgets.QLineEdit, completer: QtWidgets.QCompleter, styling: Styling) -> None:
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    field.setCompleter(completer)
    if popup := completer.popup():
        named(popup, "known-names", _("Players"))
        # The default one ignores the style sheet.
        popup.setItemDelegate(QtWidgets.QStyledItemDelegate(popup))
        popup.setProperty("kind", "suggestions")
        apply_style_sheet(popup, styling)
        scroll_by_finger(popup)
        _ClickThrough(popup)


class FormRow(QtWidgets.QWidget):
    is_removable = True

    def set_fields(
        self, fields: dict[str, QtWidgets.QWidget], shares: dict[str, int], captions: bool = False
    ) -> None:
        """The fields by the ends of their identifiers, and the shares of the spare width that some take."""
        self.remove = push_button("", _("Remove"), lambda: None, Icon.CROSS)
        self.fields = fields | {"remove": self.remove}
        line = in_row(on=self, gap=4)
        for name, field in fields.items():
            if name in shares:
                field.setSizePolicy(QtWidgets.QSizePolicy.Policy.Ignored, QtWidgets.QSizePolicy.Policy.Fixed)
            line.addWidget(captioned_box(field) if captions else field, shares.get(name, 0))
        line.addWidget(self.remove, 0, Qt.AlignmentFlag.AlignBottom)


R = TypeVar("R", bound=FormRow)


class RowList(QtWidgets.QWidget, Generic[R]):
    def __init__(
        self, identifier: str, blank: Callable[[], R], add_label: str, least: int, most: int
    ) -> None:
        super().__init__()
        self.rows: list[R] = []
        self._identifier, self._blank, self._least, self._most = identifier, blank, least, most
        self.add_button = push_button(f"{identifier}.add", add_label, self._add_blank)
        self.last_strip = QtWidgets.QWidget()
        self.last_line = in_row(self.add_button, STRETCH, on=self.last_strip)
        self._lines = in_column(self.last_strip, on=self, gap=4)

    def fill(self, rows: list[R]) -> None:
        """Any of them may be in the list already."""
        for row in [each for each in self.rows if each not in rows]:
            self._remove(row)
        for place, row in enumerate(rows):
            if row not in self.rows:
                self._append(row)
            while self.rows.index(row) > place:
                self.move_up(row)

    def move_up(self, row: R) -> None:
        if place := self.rows.index(row):
            self.rows.insert(place - 1, self.rows.pop(place))
            self._lines.insertWidget(place - 1, row)
            row.stackUnder(self.rows[place])
            self._renumber()

    def _add_blank(self) -> None:
        self._append(row := self._blank())
        next(iter(row.fields.values())).setFocus()

    def _append(self, row: R) -> None:
        self._lines.insertWidget(len(self.rows), row)
        self.rows.append(row)
        row.remove.clicked.connect(partial(self._remove, row))
        if self.last_strip.parentWidget() is self:  # The order of the children is the order of Tab.
            row.stackUnder(self.last_strip)
        row.show()
        self._renumber()

    def _remove(self, row: R) -> None:
        self.rows.remove(row)
        self._lines.removeWidget(row)
        row.hide()
        row.deleteLater()
        self._renumber()

    def _renumber(self) -> None:
        self.add_button.setEnabled(len(self.rows) < self._most)
        for number, row in enumerate(self.rows, 1):
            row.remove.setEnabled(row.is_removable and len(self.rows) > self._least)
            for name, field in row.fields.items():
                field.setAccessibleIdentifier(f"{self._identifier}.{number}.{name}")
