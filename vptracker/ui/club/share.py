"""A result or the standings, to post or to keep. The pictures are large in type, for a phone's width."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial

from PySide6.QtCore import QBuffer, QLocale, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QStackedWidget, QVBoxLayout, QWidget

from vptracker.club.past_matches import PastMatch
from vptracker.club.standings import cell_headings
from vptracker.export import history, league_table, summary
from vptracker.export.bg_stats import bg_stats_link
from vptracker.export.league_table import LeagueRow, LeagueTable
from vptracker.export.spreadsheet import as_csv, csv_delimiter
from vptracker.export.web_page import as_html
from vptracker.model import Tracker
from vptracker.rules.vocabulary import Side
from vptracker.storage.record import Record
from vptracker.text.looks import USUAL_COLOURS, colours_of
from vptracker.text.translation import _, ngettext, one_line
from vptracker.ui.dialogs.files import save_as
from vptracker.ui.finish.finish_screen import draw_card, draw_chart
from vptracker.ui.forms.fields import choice_button, name_field, named, push_button
from vptracker.ui.forms.form import Page
from vptracker.ui.forms.qr_code import QrCode
from vptracker.ui.score.token_art import DARK_BRASS, draw_token
from vptracker.ui.style.painting import CENTRE, LEFT, WRAPPED, draw_box, draw_glow, draw_numeral, draw_text
from vptracker.ui.style.styling import DARK, Styling
from vptracker.ui.widgets.panel import STRETCH, halves, in_row, take_bottom, take_top
from vptracker.views.finish import finish_view

_WIDTH, _HEIGHT, _MARGIN, _GAP = 1080, 1350, 48, 24
_ROW, _MOST_ROWS = 132, 12


class _Sheet:
    """Paints one picture. It is dark in either theme, because brass shines only on that."""

    def __init__(self, height: int) -> None:
        self.image = QImage(_WIDTH, height, QImage.Format.Format_RGB32)
        self.room = self.image.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self.styling = Styling()
        self.painter = QPainter()

    @contextmanager
    def framed(self, kicker: str) -> Iterator[None]:
        self.image.fill(QColor(DARK.window))
        with QPainter(self.image) as self.painter:
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_glow(self.painter, QRect(-200, -420, _WIDTH + 400, 900), DARK.winner_fill)
            draw_box(self.painter, self.image.rect().adjusted(16, 16, -16, -16), 30, None, DARK_BRASS, 3)
            self.line(take_top(self.room, 48), kicker.upper(), 34, DARK.gold, bold=True)
            footer = _("Made with vptracker, an unofficial aid for Tannhäuser.")
            self.line(take_bottom(self.room, 30, 16).translated(0, 8), footer, 24, DARK.dim)
            yield

    def line(
        self, box: QRect, text: str, size: int, ink: str, bold: bool = False, align: int = CENTRE
    ) -> None:
        """To fit, it is set smaller and then elided."""
        self.styling.draw_fitted(self.painter, box, text, ink, size, size * 2 // 3, bold, align)

    def title(self, box: QRect, text: str, largest: int, ink: str) -> None:
        """It shrinks a little to stay on one line, and takes more lines before it gets small."""
        one_line = self.styling.size_to_fit(text, box.width(), largest, largest * 3 // 4, bold=True)
        for size in range(one_line, largest // 2, -2):
            if box.contains(self.styling.metrics(size, True).boundingRect(box, CENTRE | WRAPPED, text)):
                draw_text(self.painter, box, text, self.styling.font(size, True), ink, CENTRE | WRAPPED)
                return
        self.line(box, text, largest * 3 // 4, ink, bold=True)


def result_picture(record: Record) -> QImage:
    match, finish, sheet = record.match, finish_view(record.match, record.seconds), _Sheet(_HEIGHT)
    sheet.styling.colours = colours_of(match.setup)
    with sheet.framed(" · ".join([_("Tannhäuser"), str(record.started.date())])):
        room = sheet.room
        sheet.title(take_top(room, 140), finish.headline, 104, DARK.gold)
        sheet.line(take_top(room, 56), finish.why, 44, DARK.text)
        sheet.line(take_top(room, 52, _GAP), summary.how_it_went(match, record.seconds), 32, DARK.quiet)
        for box, card in zip(halves(take_top(room, 660, _GAP), _GAP), finish.cards, strict=True):
            draw_card(sheet.painter, sheet.styling, box, card)
        if finish.charted:
            draw_chart(sheet.painter, sheet.styling, room, match, 26)
    return sheet.image


def standings_picture(table: LeagueTable) -> QImage:
    shown, more = table.rows[:_MOST_ROWS], len(table.rows[_MOST_ROWS:])
    sheet = _Sheet(366 + 44 * len(table.captions) + _ROW * len(shown) + 56 * bool(more))
    with sheet.framed(_("Tannhäuser")):
        room = sheet.room
        sheet.title(take_top(room, 104), table.title, 78, DARK.text)
        for caption in table.captions:
            sheet.line(take_top(room, 44), caption, 34, DARK.quiet)
        take_top(room, _GAP)
        for box, heading in zip(_columns(take_top(room, 40, 6)), cell_headings()[1:], strict=True):
            sheet.line(box, heading, 30, DARK.quiet)
        longest = max((row.tally.played for row in shown), default=1)
        for row in shown:
            _draw_player(sheet, take_top(room, _ROW - 12, 12), row, longest)
        if more:
            words = ngettext("and {count} more player", "and {count} more players", more)
            sheet.line(take_top(room, 48), words, 34, DARK.quiet)
    return sheet.image


def _columns(row: QRect) -> list[QRect]:
    return [QRect(row.right() - 10 - 122 * back, row.y(), 116, row.height()) for back in (4, 3, 2, 1)]


def _draw_player(sheet: _Sheet, row: QRect, player: LeagueRow, longest: int) -> None:
    place, leads = player.place, player.place == 1
    draw_box(sheet.painter, row, 24, *((DARK.winner_fill, DARK.gold, 4) if leads else (DARK.card, None, 1)))
    if place and place <= 3:
        side, corner = Side.B if leads else Side.A, row.topLeft() + QPoint(14, 11)
        sheet.painter.translate(corner)
        draw_token(sheet.painter, 100, side, USUAL_COLOURS[side], place)
        sheet.painter.translate(-corner)
    elif place:
        draw_numeral(sheet.painter, QRectF(row.x() + 30, row.y() + 41, 68, 38), str(place), DARK.quiet)
    *columns, share = _columns(row)
    sheet.line(share, player.tally.share_in_words, 38, DARK.text)
    start = row.x() + (132 if place else 32)
    name = QRect(start, row.y() + 14, columns[0].x() - start - 8, 64)
    sheet.line(name, player.name, 48, DARK.text, bold=True, align=LEFT)
    left = name.x()
    for box, count, ink in zip(
        columns, player.tally.counts[1:], (DARK.gold, DARK.text, DARK.dim), strict=True
    ):
        sheet.line(box, str(count), 56, ink, bold=ink == DARK.gold)
        if count:
            length, fill = name.width() * count // longest, DARK.edge if ink == DARK.dim else ink
            draw_box(sheet.painter, QRect(left, name.bottom() + 8, max(4, length - 4), 14), 7, fill)
            left += length


class _Preview(QLabel):
    def __init__(self, picture: QImage) -> None:
        super().__init__()
        self.image = picture

    def paintEvent(self, event: QPaintEvent) -> None:
        box, ratio = QRect(), self.devicePixelRatioF()
        box.setSize(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.drawImage(
                box, self.image.scaled(box.size() * ratio, mode=Qt.TransformationMode.SmoothTransformation)
            )


class _SharePage(Page):
    def __init__(self, parent: QWidget, tracker: Tracker, picture: QImage, text: str, file_name: str) -> None:
        super().__init__(parent, "share", _("Share"))
        self._tracker, self._text, self._file_name = tracker, text, file_name
        self._shown, self._ways = QStackedWidget(), QVBoxLayout()
        self._preview = named(_Preview(picture), "share.picture", text)
        self._shown.addWidget(self._preview)
        self.add((in_row(STRETCH, (self._shown, 5), (self._ways, 2), STRETCH, gap=self.styling.px(14)), 1))
        self._add_way("share.copy-picture", _("Copy the picture"), self._copy_picture)
        self._add_way("share.save-picture", _("Save the picture…"), self._save_picture)
        self._add_way("share.copy-text", _("Copy as text"), self._copy_text)
        self._ways.addStretch()

    def _add_way(self, identifier: str, label: str, share: Callable[[], str]) -> None:
        """`share` returns what it did, in words."""
        self._ways.addWidget(push_button(identifier, label, lambda: self.show_success(share())))

    def _copy_picture(self) -> str:
        QApplication.clipboard().setImage(self._preview.image)
        return _("Copied. Paste it into your chat.")

    def _copy_text(self) -> str:
        QApplication.clipboard().setText(self._text)
        return _("Copied. Paste it into your chat.")

    def _save_picture(self) -> str:
        png = QBuffer()
        self._preview.image.save(png, "PNG")  # type: ignore[call-overload]  # Its stub wrongly asks for bytes.
        return self._export(_("Pictures"), f"{self._file_name}.png", bytes(png.data().data()))

    def _export(self, kind: str, name: str, content: bytes) -> str:
        return save_as(self, self._tracker, _("Export"), kind, name, content)

    def _export_csv(self, name: str, with_delimiter: Callable[[str], bytes]) -> str:
        content = with_delimiter(csv_delimiter(QLocale.system().decimalPoint()))
        return self._export(_("Spreadsheets"), f"{name}.csv", content)


class ShareResultPage(_SharePage):
    def __init__(self, parent: QWidget, tracker: Tracker, record: Record) -> None:
        name = f"match-{record.started:%Y-%m-%d-%H%M}"
        super().__init__(parent, tracker, result_picture(record), summary.result_text(record), name)
        self._record, self._code = record, named(QrCode(), "share.code", _("QR code"))
        self._shown.addWidget(self._code)
        self._log = choice_button("share.bg-stats", _("Log it in BG Stats"), self._show_code)
        self._ways.addWidget(self._log)
        self._add_way(
            "summary.html",
            _("Save a web page…"),
            lambda: self._export(_("Web pages"), f"{name}.html", as_html(record)),
        )
        self._add_way(
            "summary.csv",
            _("Save the log as CSV…"),
            lambda: self._export_csv(name, partial(as_csv, record.match)),
        )

    def _show_code(self) -> None:
        try:
            self._code.set_link(bg_stats_link(self._record))
        except ValueError:
            self._log.setChecked(False)
            self.show_error(_("This match has too many names to fit in a QR code."))
            return
        self._shown.setCurrentIndex(self._log.isChecked())
        self.show_success(_("Scan it with a phone that has the app BG Stats.") * self._log.isChecked())


class ShareStandingsPage(_SharePage):
    def __init__(
        self, parent: QWidget, tracker: Tracker, matches: Sequence[PastMatch], table: LeagueTable
    ) -> None:
        name = f"standings-{date.today()}"
        super().__init__(parent, tracker, standings_picture(table), league_table.as_text(table), name)
        title = name_field("share.title", _("Title"), hint=_("A title, such as Winter league"))
        title.textChanged.connect(
            lambda typed: self._show(table._replace(title=one_line(typed) or table.title))
        )
        self._ways.insertWidget(0, title)
        title.lower()  # The order of the children is the order of Tab.
        title.setFocus()

        def export(only: history.Part) -> str:
            return self._export_csv(only, partial(history.as_csv, matches, only=only))

        self._add_way("past-matches.history", _("Export all matches…"), partial(export, "matches"))
        self._add_way("share.players", _("Export all players…"), partial(export, "players"))

    def _show(self, table: LeagueTable) -> None:
        self._text, self._preview.image = league_table.as_text(table), standings_picture(table)
        self._preview.setAccessibleName(self._text)
        self._preview.update()
