"""The result. It takes the table's place when the match ends, and shows a past match or one so far too."""

from functools import partial

from PySide6.QtCore import QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel

from vptracker.export import chart
from vptracker.match.match import Match
from vptracker.rules.vocabulary import Both, Side
from vptracker.storage.record import Record
from vptracker.text.looks import Icon, colours_of
from vptracker.ui.play.message_line import MessageLine
from vptracker.ui.score.token_art import BRASS
from vptracker.ui.style import painting
from vptracker.ui.style.styling import SMALLEST_TEXT, Styling
from vptracker.ui.widgets.button import PaintedButton, set_controls
from vptracker.ui.widgets.panel import PaintedPanel, Panel, set_shown, take_bottom, take_top
from vptracker.views.finish import Fighter, FinishView, ResultCard, finish_view
from vptracker.views.messages import Message, Mood

_DOT = "  ·  "
_NARROWEST_CHART = 200


class CardParts:
    """Where each part of a side's card goes."""

    def __init__(self, box: QRect, card: ResultCard) -> None:
        height, margin = box.height(), box.width() // 24
        area = box.adjusted(margin, height * 3 // 100, -margin, -height * 3 // 100)
        self.name = take_top(area, height * 18 // 100)
        self.pool = take_bottom(area, height * 6 // 100)
        self.score = take_bottom(area, self.pool.height() * bool(card.score))
        self.number = take_top(area, height * 26 // 100)
        self.caption = take_top(area, height * 7 // 100)
        self.ledger = take_bottom(area, area.height() * 55 // 100 * bool(card.ledger))
        self.roster = area


def draw_line(
    painter: QPainter,
    styling: Styling,
    box: QRect,
    text: str,
    ink: str,
    bold: bool = False,
    share: float = 0.72,
) -> None:
    """Centred, at a `share` of the box's height. To fit, it is set smaller and then loses its middle."""
    largest = max(SMALLEST_TEXT, round(box.height() * share))
    smallest = max(SMALLEST_TEXT, largest // 2)
    styling.draw_fitted(painter, box, text, ink, largest, smallest, bold, painting.CENTRE, middle=True)


def draw_card(painter: QPainter, styling: Styling, box: QRect, card: ResultCard) -> None:
    theme, parts, radius = styling.theme, CardParts(box, card), box.height() / 24
    light = painting.falling_light(theme.glow_of(styling.colours[card.side]), theme.card)
    if card.has_won:
        painting.draw_box(painter, box, radius, light, BRASS, max(3, box.height() / 100))
    else:
        painting.draw_box(painter, box, radius, theme.card, theme.edge)
    name = QRect(parts.name)
    if card.subtitle:
        title = take_top(name, name.height() * 5 // 8)
    else:
        title = name.adjusted(0, name.height() // 5, 0, -name.height() // 6)
    draw_line(painter, styling, title, card.title, styling.ink_of(card.side), bold=True)
    draw_line(painter, styling, name, card.subtitle, theme.quiet, share=0.6)
    _draw_number(painter, styling, parts.number, card)
    draw_line(painter, styling, parts.caption, card.caption.upper(), theme.gold, share=0.5)
    _draw_roster(painter, styling, parts.roster, card.roster, box.height() * 40 // 1000)
    _draw_ledger(painter, styling, parts.ledger, card.ledger, box.height() * 34 // 1000)
    for line, words in ((parts.score, card.score), (parts.pool, card.pool)):
        draw_line(painter, styling, line, words, theme.quiet, share=0.64)


def draw_chart(painter: QPainter, styling: Styling, box: QRect, match: Match, type_size: int) -> None:
    """The drawing is made for this shape, so that its labels have that size."""
    scale = type_size / 13
    inks = chart.Inks(Both(*map(styling.ink_of, Side)), styling.theme.quiet, styling.theme.edge)
    drawing = chart.chart(match, inks, round(box.width() / scale), round(box.height() / scale))
    painter.save()
    painter.setFont(QFont())
    QSvgRenderer(QByteArray(drawing.encode())).render(painter, QRectF(box))
    painter.restore()


def _draw_number(painter: QPainter, styling: Styling, box: QRect, card: ResultCard) -> None:
    """Both sides' digits have one height. Where no number decided, a star marks the winner."""
    theme, area = styling.theme, QRectF(box).adjusted(0, box.height() * 0.08, 0, -box.height() * 0.08)
    if card.deciding_number is not None:
        painting.draw_numeral(
            painter, area, str(card.deciding_number), theme.text if card.has_won else theme.quiet
        )
    else:
        star = painting.centred_square(QRectF(box), box.height())
        painting.draw_icon(
            painter, star, Icon.PRIMARY, BRASS if card.has_won else theme.edge, filled=card.has_won
        )


def _draw_ledger(
    painter: QPainter, styling: Styling, box: QRect, lines: tuple[str, ...], largest: int
) -> None:
    """The largest causes come first, so it is the smallest that a lack of room leaves out."""
    text, flags = "\n".join(lines), painting.CENTRE | painting.WRAPPED
    for size in range(max(largest, SMALLEST_TEXT), SMALLEST_TEXT - 1, -1):
        if box.contains(styling.metrics(size).boundingRect(box, flags, text)):
            break
    else:
        text, flags = styling.elided(text, box.width(), size), painting.CENTRE
    painting.draw_text(painter, box, text, styling.font(size), styling.theme.quiet, flags)


def _draw_roster(
    painter: QPainter, styling: Styling, box: QRect, roster: tuple[Fighter, ...], largest: int
) -> None:
    for size in range(max(largest, SMALLEST_TEXT), SMALLEST_TEXT - 1, -1):
        lines, pitch = _in_lines(styling, roster, box.width(), size), size * 7 // 5
        if len(lines) * pitch <= box.height():
            break
    # Only very long names come to this, and then they share what lines there are.
    count = max(1, box.height() // pitch)
    if len(lines) > count:
        across = -(-len(roster) // count)
        room = box.width() // across - styling.text_width(_DOT, size)
        short = [each._replace(name=styling.elided(each.name, room, size)) for each in roster]
        lines = [short[start : start + across] for start in range(0, len(short), across)]
    top = box.y() + (box.height() - len(lines) * pitch) // 2
    for number, line in enumerate(lines):
        _draw_names(painter, styling, QRect(box.x(), top + number * pitch, box.width(), pitch), line, size)


def _in_lines(styling: Styling, roster: tuple[Fighter, ...], width: int, size: int) -> list[list[Fighter]]:
    lines: list[list[Fighter]] = []
    for fighter in roster:
        fighter = fighter._replace(name=styling.elided(fighter.name, width, size))
        if lines and _width_of(styling, [*lines[-1], fighter], size) <= width:
            lines[-1].append(fighter)
        else:
            lines.append([fighter])
    return lines


def _width_of(styling: Styling, line: list[Fighter], size: int) -> int:
    return styling.text_width(_DOT.join(each.name for each in line), size)


def _draw_names(painter: QPainter, styling: Styling, box: QRect, line: list[Fighter], size: int) -> None:
    theme, struck = styling.theme, QFont(styling.font(size))
    struck.setStrikeOut(True)
    place = box.translated((box.width() - _width_of(styling, line, size)) // 2, 0)
    for number, fighter in enumerate(line):
        if number:
            painting.draw_text(painter, place, _DOT, styling.font(size), theme.dim)
            place.translate(styling.text_width(_DOT, size), 0)
        font, ink = (styling.font(size), theme.text) if fighter.is_standing else (struck, theme.quiet)
        painting.draw_text(painter, place, fighter.name, font, ink)
        place.translate(styling.text_width(fighter.name, size), 0)


class _NameButton(PaintedButton):
    def paint(self, painter: QPainter) -> None:
        """The card paints the name."""


class _Card(PaintedPanel):
    """It paints everything itself. Its empty labels lie over the parts, for screen readers."""

    def __init__(self, parent: Panel, prefix: str) -> None:
        super().__init__(parent)
        self._prefix = prefix
        self._card: ResultCard | None = None
        self.name = _NameButton(self)
        self.name.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has "Names and set-up".
        self._labels = {part: QLabel(self) for part in ("number", "roster", "ledger", "score", "pool")}

    def set_card(self, card: ResultCard) -> None:
        self._card = card
        self.name.set_control(card.name._replace(identifier=self._prefix + card.name.identifier))
        number = (
            "" if card.deciding_number is None else f"{card.deciding_number}, {card.caption}, {card.title}"
        )
        for part, identifier, words in (
            ("number", "score" if card.is_score else "figure", number),
            ("roster", "standing", card.spoken_roster),
            ("ledger", "ledger", ". ".join(card.ledger)),
            ("score", "score", card.score),
            ("pool", "total", card.pool),
        ):
            label = self._labels[part]
            label.setAccessibleIdentifier(f"{self._prefix}{card.side}.{identifier}")
            label.setAccessibleName(words)
            label.setVisible(bool(words))
        self.rearrange()

    def arrange(self) -> None:
        if self._card:
            parts = CardParts(self.rect(), self._card)
            self.put(self.name, parts.name)
            for part, label in self._labels.items():
                self.put(label, getattr(parts, part))

    def paint(self, painter: QPainter) -> None:
        if self._card:
            draw_card(painter, self.styling, self.rect(), self._card)


class _Headline(PaintedPanel):
    """Who won and why."""

    view: FinishView | None = None

    def paint(self, painter: QPainter) -> None:
        if view := self.view:
            styling, theme, area, height = self.styling, self.styling.theme, self.rect(), self.height()
            draw_line(
                painter, styling, take_top(area, height * 58 // 100), view.headline, theme.gold, True, 0.8
            )
            draw_line(painter, styling, take_top(area, height * 25 // 100), view.why, theme.text)
            draw_line(painter, styling, area, view.particulars, theme.quiet, share=0.64)


class FinishScreen(PaintedPanel):
    """With a `prefix` it is for a second window."""

    def __init__(self, parent: Panel | None, styling: Styling, prefix: str = "") -> None:
        super().__init__(parent, styling)
        self._view: FinishView | None = None
        self._prefix = prefix
        self._headline, self._far_headline = _Headline(self), _Headline(self)
        self._far_headline.set_turned(True)
        self._far_headline.hide()
        self._result, self._chart = QLabel(self), QLabel(self)
        self._result.setAccessibleIdentifier(f"{prefix}result")
        self._chart.setAccessibleIdentifier(f"{prefix}finish.chart")
        self._cards = _Card(self, prefix), _Card(self, prefix)
        self._line = MessageLine(self)
        self._line.hide()
        self._buttons: list[PaintedButton] = []

    def set_view(self, view: FinishView, face_to_face: bool = False) -> None:
        """Face to face, the far player has the headline and their own card the right way up."""
        if view is self._view:
            return
        self._view = self._headline.view = self._far_headline.view = view
        self._far_headline.setVisible(face_to_face)
        self._cards[1].set_turned(face_to_face)
        self._result.setAccessibleName(view.spoken)
        self._result.setAccessibleDescription(view.particulars)
        self._chart.setAccessibleName(chart.chart_title(view.charted) if view.charted else "")
        for card, card_view in zip(self._cards, view.cards, strict=True):
            card.set_card(card_view)
        set_controls(self._buttons, () if self._prefix else view.buttons, partial(PaintedButton, self))
        self.rearrange()
        self.update()

    def set_record(self, record: Record) -> None:
        """For a match that need not be the open one. It has its own colours, and no buttons."""
        self.styling.colours = colours_of(record.match.setup)
        self.set_view(finish_view(record.match, record.seconds)._replace(buttons=()))

    def set_messages(self, messages: Both[Message]) -> None:
        """Only what needs the players is shown, such as a mend that was refused."""
        side = next((each for each in Side if messages[each].mood in (Mood.REFUSAL, Mood.ATTENTION)), None)
        if side:
            self._line.set_prefix(side)
            self._line.set_message(messages[side])
        if self._line.isHidden() != (side is None):
            set_shown(self._line, side is not None)
            self.rearrange()
            self.update()

    def arrange(self) -> None:
        px = self.styling.px
        area = self.rect().adjusted(px(28), px(10), -px(28), -px(18))
        self._arrange_buttons(area)
        if not self._line.isHidden():
            self.put(self._line, take_bottom(area, self._line.wanted_height(), px(12)))
        gap, height = px(16), area.height() * (27 if self._far_headline.isHidden() else 20) // 100
        if self._far_headline.isHidden():
            words = take_top(area, height, gap)
        else:
            self.put(self._far_headline, take_top(area, height, gap // 2))
            words = take_bottom(area, height, gap // 2)
        self.put(self._headline, words)
        self.put(self._result, words)
        has_chart = bool(self._view and self._view.charted) and area.width() // 3 >= _NARROWEST_CHART
        left = QRect(area.x(), area.y(), (area.width() - 2 * gap) // (3 if has_chart else 2), area.height())
        right = left.translated(area.width() - left.width(), 0)
        for card, place in zip(self._cards, (left, right), strict=True):
            self.put(card, place)
        inset, lower = left.width() + gap, area.height() // 12
        self.put(self._chart, area.adjusted(inset, lower, -inset, -lower))
        self._chart.setVisible(has_chart)

    def paint(self, painter: QPainter) -> None:
        styling, reach = self.styling, self.height() * 2 // 5
        painting.draw_box(painter, self.rect(), styling.px(14), styling.theme.card)
        painting.draw_glow(painter, QRect(0, -reach, self.width(), 2 * reach), styling.theme.winner_fill)
        if self._view and self._view.charted and not self._chart.isHidden():
            draw_chart(painter, styling, self._chart.geometry(), self._view.charted, styling.text_px(14))

    def _arrange_buttons(self, area: QRect) -> None:
        """In one row or, beside the log in a small window, in two. The area shrinks."""
        styling, buttons, gap = self.styling, self._buttons, self.styling.px(10)
        widths = {each: each.natural_width() + styling.px(12) for each in buttons}
        if buttons:
            widths[buttons[0]] += styling.px(50)  # Share is the one to press.
        half = len(buttons) // 2
        fits = sum(widths.values()) + gap * len(buttons) <= area.width()
        for row in filter(None, [buttons] if fits else [buttons[half:], buttons[:half]]):
            strip = take_bottom(area, styling.finger, gap)
            strip.setWidth((strip.width() + sum(widths[each] + gap for each in row) - gap) // 2)
            self.put_row([(each, widths[each]) for each in row], strip, gap)
        area.adjust(0, 0, 0, -styling.px(4) * bool(buttons))
