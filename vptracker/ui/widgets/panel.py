"""Laying widgets out, by hand or in rows and columns, and the animation of a change."""

from collections.abc import Callable, Iterable

from PySide6 import QtCore
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from vptracker.requests import Request
from vptracker.rules.vocabulary import Both
from vptracker.text.looks import Colour
from vptracker.ui.input.press_guard import outermost
from vptracker.ui.style.styling import Styling

FORM = "form"
"""The object name of every page and dialog, by which the window finds them without importing them."""

LONGEST_MS = 280

STRETCH = None
"""In a row or a column, empty room."""
Part = QWidget | QLayout | None | tuple[QWidget | QLayout | None, int]
"""In a pair, the number is its share of the spare room."""


class Panel(QWidget):
    """Passes its styling, and which way up it is, to its children.

    One that can be turned places its children in `arrange`. The others use Qt's layouts.
    """

    requested = Signal(object)
    """The outermost panel signals the Request of anything within it."""

    def __init__(self, parent: "Panel | None", styling: Styling | None = None) -> None:
        super().__init__(parent)
        styling = styling or (parent.styling if parent else None)
        assert styling is not None, "the outermost panel brings the styling"
        self.styling: Styling = styling
        self._outer = parent
        self._turned = False

    @property
    def turned(self) -> bool:
        return self._turned or (self._outer is not None and self._outer.turned)

    def set_turned(self, turned: bool) -> None:
        if turned != self._turned:
            self._turned = turned
            self.restyle()

    def set_colours(self, colours: Both[Colour]) -> None:
        if colours != self.styling.colours:
            for panel in (self, *self.findChildren(Panel)):
                panel.styling.colours = colours
            self.update()

    def request(self, request: Request) -> None:
        if self._outer:
            self._outer.request(request)
        else:
            self.requested.emit(request)

    def restyle(self) -> None:
        """Follow a change of scale or theme, down to the last child."""
        for child in self.findChildren(QWidget):
            child.updateGeometry()
        for panel in (self, *self.findChildren(Panel)):
            panel.rearrange()
        self.update()

    def arrange(self) -> None:
        """Place the children with `put`, or set the layout's margins."""

    def rearrange(self) -> None:
        """For when the content has changed. A panel that is about to be resized will be arranged then."""
        if not self.testAttribute(Qt.WidgetAttribute.WA_PendingResizeEvent):
            self.arrange()

    def upright(self, rect: QRect) -> QRect:
        """A place on the screen as the panel's reader sees it, or the reverse."""
        return QRect(self.rect().bottomRight() - rect.bottomRight(), rect.size()) if self.turned else rect

    def put(self, child: QWidget, rect: QRect) -> None:
        child.setGeometry(self.upright(rect))

    def put_row(self, children: Iterable[tuple[QWidget, int]], area: QRect, gap: int) -> int:
        """Line children of these widths up against the area's right edge. Returns the width left over."""
        edge = area.x() + area.width()
        for child, width in reversed(list(children)):
            self.put(child, QRect(edge - width, area.y(), width, area.height()))
            edge -= width + gap
        return edge - area.x()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


class PaintedPanel(Panel):
    def paint(self, painter: QPainter) -> None:
        """Draw what lies behind the children."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with upright_painter(self, self.turned) as painter:
            self.paint(painter)


def upright_painter(widget: QWidget, turned: bool = False) -> QPainter:
    """A painter on which the widget draws as its reader sees it."""
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if turned:
        painter.translate(widget.width(), widget.height())
        painter.rotate(180)
    return painter


def in_row(*parts: Part, on: QWidget | None = None, gap: int = -1) -> QBoxLayout:
    """It has no margins. With `on` it is that widget's layout, and without a `gap` it has the usual one."""
    return _laid_out(QHBoxLayout(on) if on else QHBoxLayout(), parts, gap)


def in_column(*parts: Part, on: QWidget | None = None, gap: int = -1) -> QBoxLayout:
    return _laid_out(QVBoxLayout(on) if on else QVBoxLayout(), parts, gap)


def _laid_out(layout: QBoxLayout, parts: Iterable[Part], gap: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    return add_to(layout, *parts)


def add_to(layout: QBoxLayout, *parts: Part) -> QBoxLayout:
    for each in parts:
        part, share = each if isinstance(each, tuple) else (each, 0)
        if isinstance(part, QWidget):
            layout.addWidget(part, share)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addStretch(share)
    return layout


def take_top(area: QRect, height: int, gap: int = 0) -> QRect:
    """Cut a strip off the top of the area, which shrinks."""
    strip = QRect(area.x(), area.y(), area.width(), height)
    area.setTop(strip.bottom() + gap + 1)
    return strip


def take_bottom(area: QRect, height: int, gap: int = 0) -> QRect:
    """Cut a strip off the bottom of the area, which shrinks."""
    strip = QRect(area.x(), area.bottom() + 1 - height, area.width(), height)
    area.setBottom(strip.y() - gap - 1)
    return strip


def take_left(area: QRect, width: int, gap: int = 0) -> QRect:
    strip = QRect(area.x(), area.y(), width, area.height())
    area.setLeft(strip.right() + gap + 1)
    return strip


def take_right(area: QRect, width: int, gap: int = 0) -> QRect:
    strip = QRect(area.right() + 1 - width, area.y(), width, area.height())
    area.setRight(strip.x() - gap - 1)
    return strip


def centred(area: QRect, width: int, height: int) -> QRect:
    return QRect(
        area.x() + (area.width() - width) // 2, area.y() + (area.height() - height) // 2, width, height
    )


def holds_focus(widget: QWidget) -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and (focused is widget or widget.isAncestorOf(focused))


def set_shown(widget: QWidget, is_shown: bool) -> None:
    if not is_shown and holds_focus(widget):  # Otherwise the focus would slide to some spend.
        widget.window().setFocus()
    widget.setVisible(is_shown)


def set_tip(widget: QWidget, text: str) -> None:
    """A screen reader reads a tooltip as it is written, markup and all, unless there is a description."""
    needs_escaping = "<" in text or "&" in text
    widget.setToolTip(as_tip(text) if needs_escaping else text)
    widget.setAccessibleDescription(text if needs_escaping else "")


def as_tip(text: str) -> str:
    """Tooltips guess at markup, so players' text goes in escaped."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>")
    return f"<qt>{escaped}</qt>" if text else ""


def styling_around(widget: QWidget | None) -> Styling:
    """The styling of the window that a stock widget, or its dialog, belongs to."""
    panel = outermost(widget).findChild(Panel) if widget else None
    return panel.styling if panel else Styling()


def forms_in(window: QWidget) -> list[QWidget]:
    """The uppermost comes first."""
    return window.findChildren(QWidget, FORM)[::-1]


def halves(area: QRect, gap: int) -> tuple[QRect, QRect]:
    left = QRect(area.x(), area.y(), (area.width() - gap) // 2, area.height())
    return left, left.translated(area.width() - left.width(), 0)


class Transition:
    """Runs from 0 to 1, and repaints its widget on the way, or calls `on_frame` instead."""

    def __init__(
        self, widget: QWidget, milliseconds: int = LONGEST_MS, on_frame: Callable[[], None] | None = None
    ) -> None:
        self._widget, self._milliseconds, self._on_frame = widget, milliseconds, on_frame or widget.update
        self._animation: QtCore.QVariantAnimation | None = None
        """It is made at the first use, so that a launch builds none of Qt's animation classes."""

    @property
    def progress(self) -> float:
        if (animation := self._animation) and animation.state() == animation.State.Running:
            return float(animation.currentValue())
        return 1.0

    def restart(self) -> None:
        if self._animation is None:
            self._animation = QtCore.QVariantAnimation(
                self._widget, startValue=0.0, endValue=1.0, duration=self._milliseconds
            )
            self._animation.setEasingCurve(QtCore.QEasingCurve.Type.OutQuad)
            self._animation.valueChanged.connect(self._show_frame)
        self._animation.stop()
        self._animation.start()

    def stop(self) -> None:
        if self._animation:
            self._animation.stop()

    def _show_frame(self, progress: float) -> None:
        if progress > 0:  # At 0 the widget still looks as it did.
            self._on_frame()
