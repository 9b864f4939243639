"""A side's characters: a row for each, under the columns' prices."""

from functools import partial
from operator import attrgetter

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QFrame, QScrollArea

from vptracker.rules.vocabulary import Side
from vptracker.text.translation import _, pgettext
from vptracker.ui.play.targets import Target, TargetGroup
from vptracker.ui.style.painting import CENTRE, centred_square, draw_box, draw_icon, draw_text
from vptracker.ui.style.styling import FINGER, SMALLEST_TEXT, Styling
from vptracker.ui.widgets.button import draw_focus, natural_width, set_controls
from vptracker.ui.widgets.panel import PaintedPanel, Panel, holds_focus, take_bottom
from vptracker.views.characters import CharactersView, Column, RowView
from vptracker.views.controls import Tone

_MOST_PIPS = 4
_OVERHANG = 2  # A "J" reaches left of where its text begins.

ALWAYS_FIT = 5
_NARROWEST_NAME = 150
_ROOMY_NAME, _ROOMY_TARGET, _ROOMIEST_TARGET = 215, 66, 92
_HEADING_FLAGS = int(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)


def draw_pip(painter: QPainter, styling: Styling, line: QRect, place: int, is_left: bool) -> None:
    """A small token, or its empty socket. A plain dot would be taken for health."""
    pitch, theme = styling.text_px(15), styling.theme
    centre = QPointF(line.x() + pitch * (place + 0.42), line.y() + line.height() / 2)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if is_left:
        painter.setPen(QPen(QColor(theme.gold), 1.5))
        stroke = [(-0.1, -0.1), (0.03, -0.19), (0.03, 0.19)]  # The figure 1
        painter.drawPolyline([centre + QPointF(x, y) * pitch for x, y in stroke])
    else:
        painter.setPen(QPen(QColor(theme.dim), 1, Qt.PenStyle.DotLine))
    painter.drawEllipse(centre, pitch * 0.39, pitch * 0.39)


class TickButton(Target):
    """A ring: empty until the character activates, filled while it acts, and then ticked."""

    side = Side.A

    def paint(self, painter: QPainter) -> None:
        styling, theme, icon = self.styling, self.styling.theme, self.control.appearance.icon
        ring = centred_square(
            QRectF(self.rect()), min(styling.text_px(30), self.height() - 6, self.width() - 6)
        )
        is_acting = self.control.appearance.tone is Tone.CHOSEN
        at_rest = theme.text if self.hovered else theme.dim if icon else theme.quiet
        edge = styling.ink_of(self.side) if is_acting else at_rest
        painter.setPen(QPen(QColor(edge), 1.4))
        painter.setBrush(QColor(edge) if is_acting else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(ring)
        if icon:
            ink = theme.card if is_acting else theme.quiet
            draw_icon(painter, centred_square(ring, ring.width() * 0.55), icon, ink, filled=is_acting)
        if self.hasFocus():
            draw_focus(painter, styling, self.rect())


class NamePlate(Target):
    """A click on it offers to edit the character, or to take a wound off."""

    def __init__(self, panel: Panel, group: TargetGroup) -> None:
        super().__init__(panel, group)
        self._row: RowView | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # It has a key, and Tab goes straight to the spends.

    def set_row(self, row: RowView) -> None:
        old, self._row = self._row, row
        looks = attrgetter("plate", "is_eliminated", "has_gone")
        if old is None or looks(old) != looks(row):
            self.set_control(row.plate.control)
            self.update()

    def fitted_name(self) -> tuple[str, int, bool]:
        """The name as it is painted, its size, and whether it is bold."""
        name, styling = self._row.plate.name if self._row else "", self.styling
        largest, room = styling.text_px(15), self.width() - _OVERHANG
        smallest = max(SMALLEST_TEXT, largest * 2 // 3)
        bold = styling.text_width(name, smallest + 1, bold=True) < room
        size = styling.size_to_fit(name, room, largest, smallest, bold)
        # The middle gives way, because Commando Alpha and Commando Delta differ only at the end.
        return styling.elided(name, room, size, bold, middle=True), size, bold

    def paint(self, painter: QPainter) -> None:
        if (row := self._row) is None:
            return
        styling, middle, (name, size, bold) = self.styling, self.height() // 2, self.fitted_name()
        above = QRect(_OVERHANG, middle - styling.text_px(19), self.width(), styling.text_px(20))
        below = QRect(_OVERHANG, middle + 1, self.width() - _OVERHANG, styling.text_px(17))
        ink = styling.theme.dim if row.is_eliminated or row.has_gone else styling.theme.text
        draw_text(painter, above, name, styling.font(size, bold), ink)
        if row.is_eliminated:
            strike = above.center().y() + 1
            painter.drawLine(0, strike, styling.text_width(name, size, bold), strike)
            self._draw_words(painter, below, row.plate.role, styling.theme.dim)
        else:
            self._paint_condition(painter, below, row)

    def _paint_condition(self, painter: QPainter, line: QRect, row: RowView) -> None:
        styling, theme, plate = self.styling, self.styling.theme, row.plate
        size, pitch = styling.text_px(12), styling.text_px(15)
        room = line.width() - pitch * min(plate.cap, _MOST_PIPS)
        room -= styling.text_width(f"   {plate.movement}  {plate.bonuses}", size)
        # Where there is too little room the role gives way, and then the words before the pips.
        may_spend = _("may spend") if plate.cap else ""
        wordings = (" · ".join(filter(None, [plate.role, may_spend])), may_spend)
        words = next((each for each in wordings if styling.text_width(each, size) <= room), "")
        self._draw_words(painter, line, words, theme.quiet)
        if plate.cap > _MOST_PIPS:
            self._draw_words(painter, line, f"{plate.left}/{plate.cap}", theme.gold)
        else:
            for pip in range(plate.cap):
                draw_pip(painter, styling, line, pip, is_left=pip < plate.left)
            line.setLeft(line.x() + pitch * plate.cap + styling.px(4) * bool(plate.cap))
        if not plate.bonuses or styling.text_width(f"{plate.movement}  {plate.bonuses}", size) < line.width():
            self._draw_words(painter, line, plate.movement, theme.quiet)
        self._draw_words(painter, line, plate.bonuses, self.styling.ink_of(row.who.side))

    def _draw_words(self, painter: QPainter, line: QRect, words: str, ink: str) -> None:
        """Draw at the start of the line, which shrinks by what was used."""
        if words:
            used = self.styling.draw_fitted(painter, line, words, ink, self.styling.text_px(12))
            line.setLeft(line.x() + used + self.styling.px(7))


class CharacterRow(PaintedPanel):
    def __init__(self, parent: Panel, group: TargetGroup) -> None:
        super().__init__(parent)
        self._group = group
        self.view: RowView | None = None
        self._columns: list[tuple[int, int]] = []
        self._indent = self._spends_end = 0
        self._tick = TickButton(self, group)  # The order of the children is the order of Tab.
        self._plate = NamePlate(self, group)
        self._reinforce = Target(self, group)
        self._cells: list[Target] = []

    @property
    def targets(self) -> list[Target]:
        """Those that are showing, from the first column on."""
        targets = *self._cells, self._reinforce, self._tick, self._plate
        return [each for each in targets if not each.isHidden()]

    def set_view(self, view: RowView) -> None:
        old, self.view = self.view, view
        if view == old:
            return
        had_focus, is_growing = holds_focus(self), len(self._cells) < len(view.cells)
        self._plate.set_row(view)
        # The new targets show before the old ones go, so that the focus never leaves the row.
        if view.is_eliminated:
            self._reinforce.set_control(view.reinforce)
            if had_focus:
                (self._reinforce if view.reinforce else self._plate).setFocus()
        set_controls(self._cells, view.cells, partial(Target, self, self._group))
        if had_focus and old and old.is_eliminated and view.cells:
            self._cells[len(view.cells) - 1].setFocus()
        self._reinforce.set_control(view.reinforce)
        self._tick.side = view.who.side
        self._tick.set_control(view.tick)
        if old is None or is_growing or (old.reinforce, bool(old.tick)) != (view.reinforce, bool(view.tick)):
            self.rearrange()
        if old is None or (old.acting, old.who, old.tick) != (view.acting, view.who, view.tick):
            self.update(self._marker_area())

    def set_columns(self, columns: list[tuple[int, int]], indent: int, spends_end: int) -> None:
        """The left edge and the width of each, the room for a tick, and where the spends' columns end."""
        if (columns, indent, spends_end) != (self._columns, self._indent, self._spends_end):
            self._columns, self._indent, self._spends_end = columns, indent, spends_end
            self.rearrange()

    def arrange(self) -> None:
        if not (self._columns and self.view):
            return
        styling = self.styling
        margin = max(0, min(styling.px(3), (self.height() - 1 - min(FINGER, styling.finger)) // 2))
        strip = self.rect().adjusted(styling.px(10), margin + 1, 0, -margin)
        if self._indent:
            strip.setLeft(self._indent + styling.px(2))
            self.put(self._tick, QRect(0, strip.y(), self._indent, strip.height()))
        for cell, (left, width) in zip(self._cells, self._columns, strict=False):
            self.put(cell, QRect(left, strip.y(), width, strip.height()))
        room = self._columns[0][0] - strip.x() - styling.px(3)
        if self.view.reinforce:
            width = self._reinforce.natural_width() + styling.px(16)
            strip.setRight(self._spends_end - 1)  # It keeps clear of where Wound and Eliminate were.
            room = self.put_row([(self._reinforce, width)], strip, styling.px(4))
        self.put(self._plate, QRect(strip.x(), 1, room, self.height() - 1))

    def paint(self, painter: QPainter) -> None:
        styling = self.styling
        painter.fillRect(styling.px(4), 0, self.width() - styling.px(4), 1, QColor(styling.theme.row))
        if self.view and self.view.acting and not self.view.tick:
            marker = QRect(0, self.height() // 6, styling.px(4), self.height() * 2 // 3)
            draw_box(painter, marker, styling.px(2), styling.ink_of(self.view.who.side))

    def _marker_area(self) -> QRect:
        width = self.styling.px(6)
        return QRect(self.width() - width if self.turned else 0, 0, width, self.height())


def _price_height(styling: Styling) -> int:
    return styling.text_px(16)


class ColumnHeadings(PaintedPanel):
    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.headings: list[tuple[Column, tuple[int, int]]] = []
        self._to_go: int | None = None

    def set_headings(self, columns: tuple[Column, ...], places: list[tuple[int, int]]) -> None:
        """`places` are the left edge and the width of each."""
        self.headings = list(zip(columns, places, strict=True))
        self.update()

    def set_to_go(self, count: int | None) -> None:
        """It stands over the ticks, if there are any."""
        if count != self._to_go:
            self._to_go = count
            self.update()

    def fitted(self, heading: str, width: int) -> tuple[str, int]:
        """The words and their size. They keep inside their column, so that no two headings touch."""
        size = self.styling.size_to_fit(heading, width - 2, self.styling.text_px(12), SMALLEST_TEXT)
        return self.styling.elided(heading, width - 2, size), size

    def paint(self, painter: QPainter) -> None:
        theme = self.styling.theme
        if self._to_go is not None:
            self._draw(painter, pgettext("column", "To go"), self._to_go, theme.text, 0, self.styling.finger)
        for column, place in self.headings:
            self._draw(painter, column.heading, column.price, theme.gold, *place)

    def _draw(
        self, painter: QPainter, heading: str, number: int | None, ink: str, left: int, width: int
    ) -> None:
        styling, place = self.styling, QRect(left + 1, -2, width - 2, self.height())
        beneath = take_bottom(place, _price_height(styling))
        if number is not None:
            draw_text(painter, beneath, str(number), styling.font(styling.text_px(14), True), ink, CENTRE)
        words, size = self.fitted(heading, width)
        draw_text(painter, place, words, styling.font(size), styling.theme.quiet, _HEADING_FLAGS)


class CharacterList(Panel):
    def __init__(self, parent: Panel, group: TargetGroup) -> None:
        super().__init__(parent)
        self._group = group
        self._view = CharactersView((), (), ALWAYS_FIT)
        self._rows: list[CharacterRow] = []
        self._headings = ColumnHeadings(self)
        self._reroll = Target(self, group)
        self._sheet = Panel(self)
        self._scroller: QScrollArea | None = None

    @property
    def rows(self) -> list[CharacterRow]:
        return self._rows[: len(self._view.rows)]

    def set_view(self, view: CharactersView) -> None:
        old, self._view = self._view, view
        while len(self._rows) < len(view.rows):
            self._rows.append(CharacterRow(self._sheet, self._group))
        for row, row_view in zip(self._rows, view.rows, strict=False):
            row.set_view(row_view)
        self._reroll.set_control(view.reroll)
        self._headings.set_to_go(view.to_go if view.has_ticks else None)
        shape = attrgetter("columns", "slots", "has_ticks", "reroll")
        if shape(old) != shape(view) or len(old.rows) != len(view.rows):
            for index, row in enumerate(self._rows):
                row.setVisible(index < len(view.rows))
            self.rearrange()
            names_before = [row.plate.name for row in old.rows]
            if names_before and names_before == [row.plate.name for row in view.rows[:-1]]:
                self.scroll_to(self.rows[-1])  # Someone has joined.

    def wanted_height(self, spare: int) -> int:
        """Five rows, however many there are, and more of them as far as `spare` height allows."""
        five = self._heading_height() + ALWAYS_FIT * self._usual_pitch()
        return max(five, min(spare, self._heading_height() + self._view.slots * self._usual_pitch()))

    def row_at(self, on_screen: QPoint) -> CharacterRow | None:
        if not self._is_over_rows(on_screen):
            return None
        place = self._sheet.mapFromGlobal(on_screen)
        return next((row for row in self.rows if row.geometry().contains(place)), None)

    def scroll_toward(self, on_screen: QPoint) -> None:
        """Scroll a little if a dragged chip is at the list's edge."""
        if self._scroller and self._is_over_rows(on_screen):
            place = self._sheet.mapFromGlobal(on_screen)
            self._scroller.ensureVisible(place.x(), place.y(), 0, self.styling.px(14))

    def scroll_to(self, row: CharacterRow) -> None:
        if self._scroller:
            self._scroller.ensureWidgetVisible(row, 0, 0)

    def arrange(self) -> None:
        if not self._view.rows:
            return
        area = self.rect().adjusted(0, self._heading_height(), 0, 0)
        readable = max(min(FINGER, self.styling.finger) + 1, self.styling.text_px(40))
        least, count = min(readable, area.height() // ALWAYS_FIT), max(ALWAYS_FIT, len(self._view.rows))
        pitch = min(max(area.height() // count, least), self._usual_pitch() * 5 // 4)
        height, width = pitch * len(self._view.rows), area.width()
        if height > area.height():
            self._scroller = self._scroller or self._make_scroller()
            width -= self._scroller.verticalScrollBar().sizeHint().width() + self.styling.px(4)
        if self._scroller:  # Turned, its bar goes on the other side, so the headings stay over the columns.
            direction = Qt.LayoutDirection.RightToLeft if self.turned else Qt.LayoutDirection.LeftToRight
            self._scroller.setLayoutDirection(direction)
        self.put(self._scroller or self._sheet, area)
        self._sheet.resize(width, max(height, area.height()))
        indent = self.styling.finger * self._view.has_ticks
        columns = [(left + indent, breadth) for left, breadth in self._place_columns(width - indent)]
        first_other = [each.is_spend for each in self._view.columns].index(False)
        spends_end = columns[first_other][0] - self.styling.px(8)
        self.put(self._headings, QRect(0, 0, self.width(), area.y()))
        self._headings.set_headings(self._view.columns, columns)
        wanted = natural_width(self.styling, self._reroll.appearance._replace(spread=False))
        width_of_reroll = min(wanted + self.styling.px(20), columns[0][0] - indent - 2)
        top = (area.y() - self.styling.finger) // 2
        self.put(self._reroll, QRect(indent, top, width_of_reroll, self.styling.finger))
        for index, row in enumerate(self.rows):
            self._sheet.put(row, QRect(0, index * pitch, width, pitch))
            row.set_columns(columns, indent, spends_end)

    def _heading_height(self) -> int:
        lines = max((column.heading.count("\n") + 1 for column in self._view.columns), default=1)
        words = lines * self.styling.metrics(self.styling.text_px(12)).height() + _price_height(self.styling)
        return max(words, self.styling.finger) + 2

    def _usual_pitch(self) -> int:
        return self.styling.finger + max(1, self.styling.px(1))

    def _place_columns(self, row_width: int) -> list[tuple[int, int]]:
        """Each column is as wide as its heading. The spends' widen if the names leave room."""
        styling, columns = self.styling, self._view.columns
        gap = styling.text_px(2 if self._view.extra_columns or self._view.has_ticks else 5)
        least = self._least_widths(row_width - styling.text_px(_NARROWEST_NAME) - gap * len(columns))

        def widths(even: int) -> list[int]:
            return [max(even * each.is_spend, width) for each, width in zip(columns, least, strict=True)]

        room = row_width - styling.text_px(_ROOMY_NAME) - gap * len(columns)
        widest = styling.px(_ROOMY_TARGET if len(columns) > ALWAYS_FIT else _ROOMIEST_TARGET)
        even = next((each for each in range(widest, 0, -1) if sum(widths(each)) <= room), 0)
        places, edge = [], row_width
        for width in reversed(widths(even)):
            places.append((edge - width, width))
            edge -= width + gap
        return places[::-1]

    def _least_widths(self, room: int) -> list[int]:
        """Where a scenario's own spends leave the names too little room, the longest headings give way."""
        styling = self.styling
        needs = [styling.text_width(each.heading, styling.text_px(12)) + 4 for each in self._view.columns]
        for longest in range(styling.px(_ROOMIEST_TARGET), -1, -1):
            widths = [max(styling.finger, min(heading, longest)) for heading in needs]
            if sum(widths) <= room:
                break
        return widths

    def _is_over_rows(self, on_screen: QPoint) -> bool:
        return (self._scroller or self._sheet).geometry().contains(self.mapFromGlobal(on_screen))

    def _make_scroller(self) -> QScrollArea:
        """Only a long roster needs one, and making it takes a tenth of the launch."""
        from vptracker.ui.input.fingers import scroll_by_finger

        scroll_by_finger(scroller := QScrollArea(self))
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(self._sheet)
        self._sheet.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for surface in (self._sheet, scroller.viewport()):
            surface.setAutoFillBackground(False)
        bar = scroller.verticalScrollBar()
        bar.rangeChanged.connect(lambda top, bottom: bar.setValue(bottom if self.turned else top))
        scroller.show()
        return scroller
