"""The drawer that shows the log."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QScroller,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from vptracker.model import Tracker
from vptracker.rules.events import Overridden
from vptracker.rules.match import Step
from vptracker.rules.words import Side
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.ui.buttons import Button
from vptracker.ui.faces import Face, Tone
from vptracker.ui.icons import Icon
from vptracker.ui.log_model import Index, LogModel
from vptracker.ui.look import Look
from vptracker.ui.painting import LEFT, RIGHT, draw_box, draw_text
from vptracker.ui.panel import Label, PaintedPanel, Panel
from vptracker.ui.pictures import Pictures


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: LogModel, look: Look) -> None:
        super().__init__(model)
        self._model, self._look = model, look
        self._pictures = Pictures(20)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Each new entry scrolls the list, and every row in view is painted again.
        row, rect = index.row(), option.rect
        step, undone = self._model.step(row), self._model.is_undone(row)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        key = (step or self._model.heading(row), undone, selected, self._look.unit)
        draw = partial(self._draw, QRect(0, 1, rect.width() - 2, rect.height() - 2), row, selected)
        painter.drawPixmap(
            rect.topLeft(), self._pictures.get(key, rect.size(), option.widget.devicePixelRatioF(), draw)
        )

    def _draw(self, rect: QRect, row: int, selected: bool, painter: QPainter) -> None:
        look, theme = self._look, self._look.theme
        step, undone = self._model.step(row), self._model.is_undone(row)
        draw_box(
            painter,
            rect,
            look.px(7),
            theme.row if step and not undone else None,
            theme.gold if selected else None,
            1.5,
        )
        rect = rect.adjusted(look.px(9), look.px(2), -look.px(9), -look.px(2))
        if step is None:
            self._line(
                painter, rect, self._model.heading(row), 16, theme.dim if undone else theme.text, bold=True
            )
        else:
            self._entry(painter, rect, step, undone)

    def _entry(self, painter: QPainter, rect: QRect, step: Step, undone: bool) -> None:
        theme = self._look.theme
        top = QRect(rect.x(), rect.y(), rect.width(), rect.height() // 2)
        bottom = top.translated(0, top.height())
        self._line(painter, top, narration.headline(step), 13, theme.dim if undone else theme.text)
        ink = theme.dim if undone else theme.quiet
        self._line(painter, bottom, narration.score(step.after), 13, ink, bold=True, align=RIGHT)
        for side in Side:
            if change := narration.change_for(step, side):
                self._line(painter, bottom, change, 13, theme.dim if undone else theme.sides[side], bold=True)
        if step.entry.find(Overridden) and not undone:
            ink = theme.warning
        self._line(
            painter, bottom, _("undone") if undone else " ".join(narration.consequences(step)), 12, ink
        )

    def _line(
        self,
        painter: QPainter,
        rect: QRect,
        text: str,
        size: int,
        ink: str,
        bold: bool = False,
        align: int = LEFT,
    ) -> None:
        """Draw at one end of the rectangle, which shrinks by what was used."""
        look, pixels = self._look, self._look.text_px(size)
        text = look.metrics(pixels, bold).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        draw_text(painter, rect, text, look.font(pixels, bold), ink, align)
        used = look.metrics(pixels, bold).horizontalAdvance(text) + look.px(8)
        rect.adjust(*((used, 0, 0, 0) if align == LEFT else (0, 0, -used, 0)))


class LogDrawer(PaintedPanel):
    def __init__(self, parent: Panel, tracker: Tracker) -> None:
        super().__init__(parent)
        self._tracker = tracker
        self._title = Label(self, "log.title", 20, bold=True)
        self._title.say(_("Log"), self.look.theme.text)
        self._sides = Label(self, "log.sides", 13, align=RIGHT)
        self._sides.say(
            " : ".join(names.side_name(tracker.match.setup, side) for side in Side), self.look.theme.quiet
        )
        self.close_button = Button(self, "log.close")
        self.close_button.wear(Face(icon=Icon.CROSS, tone=Tone.QUIET), _("Close the log"))
        self.rows = LogModel(tracker, self)
        self.view = self._build_view()
        self._go = Button(self, "log.undo-to-here")
        self._go.clicked.connect(self._go_to_selection)
        self.view.selectionModel().selectionChanged.connect(self._refresh_button)
        tracker.changed.connect(self.show_latest)
        self._refresh_button()

    def show_latest(self) -> None:
        self.view.clearSelection()
        self.view.updateGeometries()  # It would scroll within the range it had before the last entry.
        self.view.scrollTo(self.rows.index(self.rows.latest_row()))
        self.view.viewport().update()

    def arrange(self) -> None:
        look, gap = self.look, self.look.px(8)
        inside, bar = self.rect().adjusted(gap, gap, -gap, -gap), look.finger
        heading = QRect(inside.x() + gap, inside.y(), inside.width() - gap, bar)
        heading.setWidth(self.put_row([(self.close_button, bar)], heading, gap))
        room = min(self._sides.natural_width(), heading.width() - self._title.natural_width() - gap)
        heading.setWidth(self.put_row([(self._sides, room)], heading, gap))
        self.put(self._title, heading)
        self.put(self.view, inside.adjusted(0, bar + gap, 0, -bar - gap))
        self.put(self._go, inside.adjusted(0, inside.height() - bar, 0, 0))
        self.view.verticalHeader().setDefaultSectionSize(max(bar, look.text_px(46)))

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), self.look.px(14), self.look.theme.card, self.look.theme.edge)

    def _build_view(self) -> QTableView:
        view = QTableView(self)  # A QListView would lay out every row again at each new entry.
        view.setAccessibleIdentifier("log.entries")
        view.setAccessibleName(_("Log"))
        view.setModel(self.rows)
        view.setItemDelegate(_RowPainter(self.rows, self.look))
        view.setFrameShape(QFrame.Shape.NoFrame)
        view.setShowGrid(False)
        view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.viewport().setBackgroundRole(self.backgroundRole())
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.horizontalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().hide()
        QScroller.grabGesture(view.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        return view

    def _selected_cursor(self) -> int:
        selected = self.view.selectionModel().selectedIndexes()
        return self.rows.cursor_at(selected[0].row()) if selected else self._tracker.match.cursor

    def _refresh_button(self) -> None:
        steps = self._selected_cursor() - self._tracker.match.cursor
        label = _("Redo to here") if steps > 0 else _("Undo to here")
        self._go.wear(Face(label, tone=Tone.PLAIN if steps else Tone.DIM))

    def _go_to_selection(self) -> None:
        self._tracker.go_to(self._selected_cursor())
