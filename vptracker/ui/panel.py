"""The bases of painted widgets. They alone know that a half of the table may be turned by 180°."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from vptracker.ui.look import Look
from vptracker.ui.painting import LEFT, draw_text
from vptracker.ui.repeats import held_key


def upright_painter(widget: QWidget, turned: bool) -> QPainter:
    """A painter on which the widget draws as its reader sees it."""
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if turned:
        painter.translate(widget.width(), widget.height())
        painter.rotate(180)
    return painter


def as_tip(text: str) -> str:
    """Tooltips guess at markup, so players' text goes in escaped."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")  # The html module is slow to import.
    return f"<qt>{escaped}</qt>"


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(as_tip(text))


def holds_focus(widget: QWidget) -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and (focused is widget or widget.isAncestorOf(focused))


class Panel(QWidget):
    """Places its children from its own size, so no content can make the window grow."""

    def __init__(self, parent: "Panel | None", look: Look | None = None, turned: bool | None = None) -> None:
        super().__init__(parent)
        look = look or (parent.look if parent else None)
        assert look is not None, "a window brings its own Look"
        self.look: Look = look
        self.turned: bool = bool(parent and parent.turned) if turned is None else turned

    def arrange(self) -> None:
        """Place the children with `put`."""

    def put(self, child: QWidget, rect: QRect) -> None:
        if self.turned:
            rect = QRect(self.rect().bottomRight() - rect.bottomRight(), rect.size())
        child.setGeometry(rect)
        if isinstance(child, Panel):
            child.arrange()

    def put_row(self, children: Iterable[tuple[QWidget, int]], area: QRect, gap: int) -> int:
        """Line children of these widths up against the area's right edge. Returns the width left over."""
        edge = area.x() + area.width()
        for child, width in reversed(list(children)):
            self.put(child, QRect(edge - width, area.y(), width, area.height()))
            edge -= width + gap
        return edge - area.x()

    def discard(self) -> None:
        """Take it off the screen now, and delete it once the event that may be running in it is over."""
        self.hide()
        self.deleteLater()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        held_key.release(event)


class PaintedPanel(Panel):
    def paint(self, painter: QPainter) -> None:
        """Draw what lies behind the children."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with upright_painter(self, self.turned) as painter:
            self.paint(painter)


class PaintedLabel(QLabel):
    """Something to read. As a QLabel it is static text to a screen reader."""

    def __init__(self, parent: Panel, identifier: str = "") -> None:
        super().__init__(parent)
        self.look, self.turned = parent.look, parent.turned
        self.setAccessibleIdentifier(identifier)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with upright_painter(self, self.turned) as painter:
            self.paint(painter)


class Label(PaintedLabel):
    """One line of plain text, elided to fit."""

    def __init__(
        self, parent: Panel, identifier: str, size: int, bold: bool = False, align: int = LEFT
    ) -> None:
        super().__init__(parent, identifier)
        self._size, self._bold, self._align = size, bold, align
        self._text = self._ink = ""

    def say(self, text: str, ink: str) -> None:
        if (text, ink) != (self._text, self._ink):
            self._text, self._ink = text, ink
            self.setAccessibleName(text)
            self.update()

    def natural_width(self) -> int:
        return self.look.metrics(self.look.text_px(self._size), self._bold).horizontalAdvance(self._text) + 2

    def paint(self, painter: QPainter) -> None:
        size = self.look.text_px(self._size)
        text = self.look.metrics(size, self._bold).elidedText(
            self._text, Qt.TextElideMode.ElideRight, self.width()
        )
        draw_text(painter, self.rect(), text, self.look.font(size, self._bold), self._ink, self._align)
