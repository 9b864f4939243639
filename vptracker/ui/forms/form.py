"""Pages, which fill the main window, and dialogs. Both have a body, a line for errors, and buttons."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QMainWindow,
    QMessageBox,
    QProgressDialog,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from vptracker.storage.files import FileProblem
from vptracker.text.looks import Icon
from vptracker.text.translation import _
from vptracker.ui.desktop.announcer import announce_from
from vptracker.ui.forms.fields import PushButton, is_enter, named, plain_label, push_button, set_kind
from vptracker.ui.input.fingers import scroll_by_finger
from vptracker.ui.input.press_guard import outermost
from vptracker.ui.style.painting import fill_all
from vptracker.ui.style.styling import Styling, apply_style_sheet
from vptracker.ui.widgets.panel import FORM, Part, add_to, in_column, in_row, styling_around

ButtonRole = QDialogButtonBox.ButtonRole
AnswerRole = QMessageBox.ButtonRole

_FLASH_MS = 3000
_STEPS, _PATIENCE_MS = 100, 300


class Form(QWidget):
    """It has the main window's scale, and is deleted when it closes."""

    accepted = Signal()
    closed = Signal()

    def __init__(self, parent: QWidget, identifier: str) -> None:
        super().__init__(parent)
        self.identifier = identifier
        self.styling: Styling = styling_around(parent)
        self.is_closed, self._wants_draft = False, True
        self.setObjectName(FORM)
        self.body, self.last_row = QVBoxLayout(), QHBoxLayout()
        self._status = named(plain_label(), f"{identifier}.complaint")
        self.column = in_column((self.body, 1), self._status, self.last_row, on=self)
        self._status.hide()
        self._looks: object = None
        self.restyle()

    def restyle(self) -> None:
        """Follow a change of scale or theme."""
        styling = self.styling
        if (looks := (styling.unit, styling.finger, styling.theme)) != self._looks:
            self._looks = looks
            apply_style_sheet(self, styling)
            self.column.setContentsMargins(styling.px(10), styling.px(5), styling.px(10), styling.px(10))
            self.column.setSpacing(styling.px(8))

    def add(self, *parts: Part) -> None:
        """At the end of the body."""
        add_to(self.body, *parts)

    def add_button(
        self, name: str, label: str, run: Callable[[], object], role: ButtonRole = ButtonRole.ActionRole
    ) -> PushButton:
        """Enter presses the one that accepts."""
        button = push_button(f"{self.identifier}.{name}", label, run)
        self.place_button(button, role)
        button.setDefault(role is ButtonRole.AcceptRole)
        return button

    def place_button(self, button: QPushButton, role: ButtonRole) -> None:
        self.last_row.addWidget(button)

    def add_cancel(self) -> None:
        self.add_button("cancel", _("Cancel"), self._cancel, ButtonRole.RejectRole)

    def show_error(self, text: str) -> None:
        """An empty text clears the line."""
        self._show_status(text, "error")

    def show_success(self, text: str) -> None:
        self._show_status(text, "success")

    @contextmanager
    def showing_faults(self, kind: type[Exception] = FileProblem) -> Iterator[None]:
        """A FileProblem, or a fault of that kind, ends the block and is shown."""
        try:
            yield
        except (FileProblem, kind) as fault:
            self.show_error(str(fault))

    def accept(self) -> None:
        self._cancel()
        self.accepted.emit()

    def enter_moves_on(self) -> bool:
        """Whether Enter in a field goes to the next one, so that it can't send off a half-filled form."""
        return False

    def keep_draft(self, is_wanted: bool) -> None:
        """Called as the form closes. A draft is wanted unless the form was sent off or cancelled."""

    def showEvent(self, event: QShowEvent) -> None:
        scroll_by_finger(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.keep_draft(self._wants_draft)
            self.closed.emit()
            self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            event.ignore()
        elif self.enter_moves_on():
            # A second Enter would press a button, so it passes them all but the one that sends the form off.
            later = self._stops_after_focus()
            self._focus(next(each for each in later if not isinstance(each, QPushButton) or each.isDefault()))
        elif not event.isAutoRepeat():
            for button in [each for each in self.findChildren(QPushButton) if each.isDefault()][:1]:
                button.click()

    def focusNextPrevChild(self, next: bool) -> bool:
        # Qt would tab through the fields in the order they were made, which puts a new row last.
        for stop in self._stops_after_focus(forward=next)[:1]:
            self._focus(stop)
        return True

    def tab_stops(self) -> list[QWidget]:
        """The fields in the order they were added to their containers, and then the last row."""
        stops = [
            each
            for each in self.findChildren(QWidget)
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not (each.focusProxy() or isinstance(each, QDialogButtonBox))
            and each.window() is self.window()
        ]
        last = [
            each
            for each in stops
            if self.last_row.indexOf(each) >= 0 or isinstance(each.parent(), QDialogButtonBox)
        ]
        return [*(each for each in stops if each not in last), *sorted(last, key=QWidget.x)]

    def _stops_after_focus(self, forward: bool = True) -> list[QWidget]:
        stops = [each for each in dict.fromkeys(self.tab_stops()) if each.isVisible() and each.isEnabled()]
        stops, focused = stops if forward else stops[::-1], self.window().focusWidget()
        start = stops.index(focused) + 1 if focused in stops else 0
        return stops[start:] + stops[:start]

    def _focus(self, stop: QWidget) -> None:
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        for area in self.findChildren(QScrollArea):
            area.ensureWidgetVisible(stop)

    def _cancel(self) -> None:
        self._wants_draft = False
        self.close()

    def _show_status(self, text: str, kind: str) -> None:
        set_kind(self._status, kind)
        self._status.setText(text)
        self._status.setVisible(bool(text))
        if text:
            announce_from(self, text)


class Page(Form):
    """Its owner may add buttons to `first_row`."""

    def __init__(self, parent: QWidget, identifier: str, title: str) -> None:
        window = outermost(parent)
        assert isinstance(window, QMainWindow)
        super().__init__(window, identifier)
        self._window, self._table = window, window.centralWidget() or window
        named(self, identifier, title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        way_back = _("Back") if self._open_pages()[:-1] else _("The table")
        back = named(PushButton(Icon.BACK), f"{identifier}.close")
        back.setText(way_back)
        back.setProperty("kind", "back")
        back.clicked.connect(self.close)
        self.title = named(plain_label(title, "title", wrap=False), f"{identifier}.heading")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.first_row = in_row(back, (self.title, 1))
        self.column.insertLayout(0, self.first_row)
        self.last_row.addStretch()
        self._left_buttons = 0
        self.closed.connect(self._uncover)

    def open(self) -> None:
        focused = self.focusWidget() or self
        self._window.setFocus()  # Otherwise the focus would slide to another widget of what is covered.
        for covered in (self._table, *self._open_pages()):
            covered.hide()
        self._window.installEventFilter(self)
        self.fit()
        self.show()
        focused.setFocus()
        # Orca does not name a field that has the focus by the time it hears of that field's caret.
        announce_from(
            self, ". ".join(dict.fromkeys(filter(None, map(QWidget.accessibleName, (self, focused)))))
        )

    def fit(self) -> None:
        """To the window's size."""
        self.styling.fit(self._window.size())
        self.restyle()
        self.setGeometry(self._window.rect())

    def place_button(self, button: QPushButton, role: ButtonRole) -> None:
        """Those that leave the page open stand on the left, and the others on the right as they come."""
        if role is ButtonRole.ResetRole:
            self.last_row.insertWidget(self._left_buttons, button)
            self._left_buttons += 1
        else:
            self.last_row.addWidget(button)
        if role is ButtonRole.AcceptRole:
            button.setProperty("kind", "main")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.PaletteChange) and not self.is_closed:
            self.fit()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_all(painter, self.rect(), self.styling.theme.window)

    def _open_pages(self) -> list["Page"]:
        return [each for each in self._window.findChildren(Page) if not each.is_closed]

    def _uncover(self) -> None:
        self._window.removeEventFilter(self)
        pages = self._open_pages()
        (pages[-1] if pages else self._table).show()
        ((pages[-1].focusWidget() or pages[-1]) if pages else self._window).setFocus()


class Dialog(Form):
    def __init__(self, parent: QWidget, identifier: str, title: str) -> None:
        frame = named(QDialog(parent.window()), identifier)
        super().__init__(frame, identifier)
        self._frame, self._buttons = frame, QDialogButtonBox()
        frame.setWindowTitle(title)
        frame.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        frame.rejected.connect(self.close)
        self.closed.connect(frame.accept)
        in_column(self, on=frame).setContentsMargins(*map(self.styling.px, (4, 9, 4, 4)))
        self.last_row.addWidget(self._buttons, 1)

    def open(self) -> None:
        self._frame.open()

    def place_button(self, button: QPushButton, role: ButtonRole) -> None:
        """Its role decides where this platform puts it."""
        self._buttons.addButton(button, role)

    def add_close(self, default: bool = False) -> None:
        self.add_button("close", _("Close"), self.close, ButtonRole.RejectRole).setDefault(default)

    def prefer_size(self, width: int, height: int | None = None) -> None:
        """Scale this size as text is scaled, within the main window's. With no height, fit the content."""
        frame = self._frame
        frame.ensurePolished()
        room = self.styling.size.boundedTo(self.screen().availableSize() - QSize(8, 32))
        width = max(min(self.styling.text_px(width), room.width()), frame.minimumSizeHint().width())
        if height is None:  # Qt's own guess goes wrong where text wraps.
            frame.resize(width, max(frame.heightForWidth(width), frame.minimumSizeHint().height()))
        else:
            frame.resize(width, min(self.styling.text_px(height), room.height()))


def ask(
    parent: QWidget, identifier: str, text: str, *answers: tuple[str, str, AnswerRole], details: str = ""
) -> str:
    """Each answer is a name, a label and a role, and the last is the default. Returns the chosen name."""
    box, buttons = named(_message_box(parent, text), identifier), {}
    apply_style_sheet(box, styling_around(parent))
    box.setDetailedText(details)
    for name, label, role in answers:
        buttons[name] = named(box.addButton(label, role), name)
        box.setDefaultButton(buttons[name])
    box.exec()
    box.deleteLater()
    return next((name for name, button in buttons.items() if button is box.clickedButton()), "")


def _message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setText(text)
    box.setWindowTitle("vptracker")
    return box


def flash(text: str) -> None:
    """Say something to whoever has no console, and go away without waiting for an answer."""
    box = _message_box(None, text)  # It takes no style sheet, since no window has set the palette yet.
    QTimer.singleShot(_FLASH_MS, box, box.close)
    box.exec()


def run_with_progress(parent: QWidget, label: str, work: Iterable[float]) -> None:
    """`work` yields the share that is done. The window and the phones are served meanwhile."""
    dialog = named(QProgressDialog(parent, labelText=label, minimumDuration=_PATIENCE_MS), "progress")
    apply_style_sheet(dialog, styling_around(parent))
    dialog.setWindowTitle("vptracker")
    dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setValue(0)
    try:
        for share in work:
            dialog.setValue(min(_STEPS - 1, int(share * _STEPS)))
    finally:
        dialog.reset()
        dialog.deleteLater()
