"""A result, or the standings, as a picture for a group chat. It is large in type, for a phone's width."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QByteArray, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

from vptracker.club.past_matches import PastMatch
from vptracker.club.standings import PlayerStanding, tally_headings
from vptracker.export import chart, chat, summary
from vptracker.export.web_page import KEY_LINES
from vptracker.match.match import Match
from vptracker.rules.vocabulary import Side
from vptracker.storage.match_file import Record
from vptracker.text import names
from vptracker.text.translation import _, ngettext
from vptracker.ui.score.token_art import BRASS, draw_socket, draw_token
from vptracker.ui.style.painting import CENTRE, LEFT, WRAPPED, draw_box, draw_numeral, draw_text
from vptracker.ui.style.styling import Styling
from vptracker.ui.style.theme import DARK
from vptracker.ui.widgets.panel import take_bottom, take_top
from vptracker.views.score import ScoreView, SideResult, score_view
from vptracker.views.situation import Situation

_WIDTH, _HEIGHT, _MARGIN, _GAP = 1080, 1350, 48, 24
_CHART_WIDTH = 560
_ROW, _MOST_ROWS = 132, 12


class _Sheet:
    """Paints one picture. It is dark in either theme, because brass shines only on that."""

    def __init__(self, height: int) -> None:
        self.image = QImage(_WIDTH, height, QImage.Format.Format_RGB32)
        self.room = self.image.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self._styling = Styling()
        self.painter = QPainter()

    @contextmanager
    def framed(self, kicker: str) -> Iterator[None]:
        self.image.fill(QColor(DARK.window))
        with QPainter(self.image) as self.painter:
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.glow(QRect(-200, -420, _WIDTH + 400, 900), DARK.winner_fill)
            draw_box(self.painter, self.image.rect().adjusted(16, 16, -16, -16), 30, None, BRASS[2][1], 3)
            self.line(take_top(self.room, 48), kicker.upper(), 34, DARK.gold, bold=True)
            footer = _("Made with vptracker, an unofficial aid for Tannhäuser.")
            self.line(take_bottom(self.room, 30, 16).translated(0, 8), footer, 24, DARK.dim)
            yield

    def line(
        self, box: QRect, text: str, size: int, ink: str, bold: bool = False, align: int = CENTRE
    ) -> None:
        """To fit, it is set smaller and then elided."""
        size = self._styling.size_to_fit(text, box.width(), size, size * 2 // 3, bold)
        draw_text(
            self.painter,
            box,
            self._styling.elided(text, box.width(), size, bold),
            self._styling.font(size, bold),
            ink,
            align,
        )

    def title(self, box: QRect, text: str, largest: int, ink: str) -> None:
        """It shrinks a little to stay on one line, and takes more lines before it gets small."""
        one_line = self._styling.size_to_fit(text, box.width(), largest, largest * 3 // 4, bold=True)
        for size in range(one_line, largest // 2, -2):
            if box.contains(self._styling.metrics(size, True).boundingRect(box, CENTRE | WRAPPED, text)):
                draw_text(self.painter, box, text, self._styling.font(size, True), ink, CENTRE | WRAPPED)
                return
        self.line(box, text, largest * 3 // 4, ink, bold=True)

    def glow(self, box: QRect, colour: str) -> None:
        light, clear = QRadialGradient(QPointF(0.5, 0.5), 0.5), QColor(colour)
        clear.setAlpha(0)
        light.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
        light.setColorAt(0.3, QColor(colour))
        light.setColorAt(1, clear)
        self.painter.fillRect(box, light)

    @contextmanager
    def at(self, x: float, y: float) -> Iterator[QPainter]:
        self.painter.save()
        self.painter.translate(x, y)
        yield self.painter
        self.painter.restore()


def result_picture(record: Record) -> QImage:
    match, started, seconds = record.match, record.started, record.seconds
    sheet = _Sheet(_HEIGHT)
    with sheet.framed(" · ".join([_("Tannhäuser"), f"{started:%Y-%m-%d}"])):
        room = sheet.room
        sheet.title(take_top(room, 164), chat.headline(match), 78, DARK.text)
        sheet.line(take_top(room, 44, 2 * _GAP), chat.how_it_went(match, seconds), 34, DARK.quiet)
        cards = take_top(room, 500, _GAP)
        card = QRect(cards.x(), cards.y(), (cards.width() - _GAP) // 2, cards.height())
        for side, box in zip(Side, (card, card.translated(card.width() + _GAP, 0)), strict=True):
            _draw_side(sheet, box, match, side)
        drawing = chart.chart(match, chart.Inks(DARK.sides, DARK.quiet, DARK.edge), _CHART_WIDTH, 17)
        renderer = QSvgRenderer(QByteArray(drawing.encode()))
        renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        sheet.painter.setFont(QFont())
        renderer.render(sheet.painter, QRectF(room))
    return sheet.image


def _draw_side(sheet: _Sheet, box: QRect, match: Match, side: Side) -> None:
    score = score_view(Situation.of(match), side, brief=True)
    has_won = score.outcome is SideResult.WON and not match.abandoned
    if has_won:
        draw_box(sheet.painter, box, 28, DARK.winner_fill, DARK.gold, 6)
        plaque = QRect(box.center().x() - 130, box.y() - 24, 260, 52)
        draw_box(sheet.painter, plaque, 26, DARK.gold)
        sheet.line(plaque.adjusted(16, 0, -16, 0), score.verdict.upper(), 32, DARK.card, bold=True)
    else:
        draw_box(sheet.painter, box, 28, DARK.card, DARK.edge, 2)
    room = box.adjusted(20, 30, -20, -18)
    sheet.title(take_top(room, 92), score.title, 54, DARK.sides[side])
    sheet.line(
        take_top(room, 42, 6), score.subtitle and f"{KEY_LINES[side]} {score.subtitle}", 34, DARK.sides[side]
    )
    if match.state.keeps_score:  # It is the result, so it is what the eye should find.
        sheet.line(take_top(room, 130), str(match.state.tally(side)), 136, DARK.text, bold=True)
        sheet.line(take_top(room, 40, 10), summary.score_name(match), 34, DARK.gold)
    else:
        total = names.total(match.ruleset, score.points)
        sheet.line(take_bottom(room, 52, 4), total, 42, DARK.gold if has_won else DARK.text, bold=True)
    if not has_won:
        sheet.glow(room, DARK.glows[side])
    _draw_tokens(sheet, room, score)


def _draw_tokens(sheet: _Sheet, box: QRect, score: ScoreView) -> None:
    count = max(1, len(score.stacks))
    diameter, across = max(
        (min(box.width() // across, box.height() // -(-count // across)), across)
        for across in range(1, count + 1)
    )
    top = box.center().y() - diameter * -(-count // across) / 2
    for index in range(count):
        row, column = divmod(index, across)
        left = box.center().x() - diameter * min(across, count - row * across) / 2
        with sheet.at(left + column * diameter, top + row * diameter) as painter:
            if score.stacks:
                draw_token(painter, diameter, score.side, *score.stacks[index])
            else:
                draw_socket(painter, diameter, score.side, DARK.window, DARK.dim)


def standings_picture(matches: Sequence[PastMatch]) -> QImage:
    everyone = chat.placed(matches)
    shown, more = everyone[:_MOST_ROWS], len(everyone[_MOST_ROWS:])
    sheet = _Sheet(410 + _ROW * len(shown) + 56 * bool(more))
    with sheet.framed(_("Tannhäuser")):
        room = sheet.room
        sheet.title(take_top(room, 104), _("Standings"), 78, DARK.text)
        sheet.line(take_top(room, 44, _GAP), chat.span(matches), 34, DARK.quiet)
        for box, heading in zip(_columns(take_top(room, 40, 6)), tally_headings()[1:], strict=True):
            sheet.line(box, heading, 30, DARK.quiet)
        longest = max((player.total.played for _place, player in shown), default=1)
        for place, player in shown:
            _draw_player(sheet, take_top(room, _ROW - 12, 12), place, player, longest)
        if more:
            words = ngettext("and {count} more player", "and {count} more players", more)
            sheet.line(take_top(room, 48), words.format(count=more), 34, DARK.quiet)
    return sheet.image


def _columns(row: QRect) -> list[QRect]:
    return [QRect(row.right() - 10 - 136 * back, row.y(), 128, row.height()) for back in (3, 2, 1)]


def _draw_player(sheet: _Sheet, row: QRect, place: int, player: PlayerStanding, longest: int) -> None:
    leads = place == 1
    draw_box(sheet.painter, row, 24, *((DARK.winner_fill, DARK.gold, 4) if leads else (DARK.card, None, 1)))
    if place <= 3:
        with sheet.at(row.x() + 14, row.y() + 11) as painter:
            draw_token(painter, 100, Side.B if leads else Side.A, place)
    else:
        draw_numeral(sheet.painter, QRectF(row.x() + 30, row.y() + 41, 68, 38), str(place), DARK.quiet)
    columns = _columns(row)
    name = QRect(row.x() + 132, row.y() + 14, columns[0].x() - row.x() - 140, 64)
    sheet.line(name, player.name, 48, DARK.text, bold=True, align=LEFT)
    left = name.x()
    for box, count, ink in zip(
        columns, player.total.figures[1:], (DARK.gold, DARK.text, DARK.dim), strict=True
    ):
        sheet.line(box, str(count), 56, ink, bold=ink == DARK.gold)
        if count:
            length = name.width() * count // longest
            draw_box(
                sheet.painter,
                QRect(left, name.bottom() + 8, max(4, length - 4), 14),
                7,
                DARK.edge if ink == DARK.dim else ink,
            )
            left += length
