"""Looking back on a match."""

from datetime import datetime
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from vptracker.export import chart, summary, web_page
from vptracker.model import Tracker
from vptracker.requests import Rematch
from vptracker.rules.vocabulary import Both, Side
from vptracker.storage.record import Record
from vptracker.text import results
from vptracker.text.colours import colours_of
from vptracker.text.stored_names import one_line
from vptracker.text.translation import _
from vptracker.ui.club.note import NoteDialog
from vptracker.ui.club.share import ShareResultDialog
from vptracker.ui.forms.dialog import ButtonRole, Dialog
from vptracker.ui.forms.fields import named, plain_label


class SummaryDialog(Dialog):
    note_changed = Signal()

    def __init__(self, parent: QWidget, tracker: Tracker, record: Record, path: Path) -> None:
        super().__init__(parent, "summary", _("Summary"))
        self._tracker, self._record, self._path = tracker, record, path
        match, theme = record.match, self.styling.theme
        inks = Both(*map(theme.ink_of, colours_of(match.setup)))
        verdict = results.outcome(match)
        self.body.addWidget(named(plain_label(verdict, "title"), "summary.result"))
        self._particulars = named(plain_label(kind="caption"), "summary.particulars")
        self.body.addWidget(self._particulars)

        self._note = named(plain_label(), "summary.note-text")
        self.body.addWidget(self._note)
        self._show_note()

        picture = named(QSvgWidget(), "summary.chart", chart.chart_title(match))
        picture.load(QByteArray(chart.chart(match, chart.Inks(inks, theme.quiet, theme.edge)).encode()))
        picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        picture.renderer().setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        self.body.addWidget(picture, 2)

        ledgers = named(QTextBrowser(), "summary.ledgers", _("Where each side earned and spent"))
        ledgers.document().setDefaultStyleSheet("h2 { font-size: large; } td { padding-left: 12px; }")
        cells = (f'<td width="50%">{web_page.ledger_table(match, side, inks[side])}</td>' for side in Side)
        ledgers.setHtml(f'<table width="100%" cellspacing="6"><tr>{"".join(cells)}</tr></table>')
        self.body.addWidget(ledgers, 3)

        self.add_button("share", _("Share…"), self._share, ButtonRole.ResetRole)
        self.add_button("note", _("Note, date…"), self._edit_note, ButtonRole.ResetRole)
        self.add_button("rematch", _("Rematch"), lambda: self._rematch(swapped=False))
        swap = self.add_button("change-sides", _("Swap teams"), lambda: self._rematch(swapped=True))
        swap.setToolTip(_("A rematch in which you keep your seats and exchange teams"))
        self.add_close(default=True)
        self.prefer_size(940, 700)

    def _share(self) -> None:
        ShareResultDialog(self, self._tracker, self._record).open()

    def _edit_note(self) -> None:
        dialog = NoteDialog(self, self._tracker, self._path, self._record.match.note, self._record.started)
        dialog.saved.connect(self._follow_note)
        dialog.open()

    def _follow_note(self, note: str, started: datetime) -> None:
        self._record = self._record._replace(match=replace(self._record.match, note=note), started=started)
        self._show_note()
        self.note_changed.emit()

    def _show_note(self) -> None:
        self._particulars.setText(summary.dated_particulars(self._record))
        self._note.setText(one_line(self._record.match.note))
        self._note.setVisible(bool(self._note.text()))

    def _rematch(self, swapped: bool) -> None:
        before = self._tracker.match
        self._tracker.handle(Rematch(swapped, of=self._record.match))
        if self._tracker.match is not before:  # Otherwise that is unsaved, and the players have kept it.
            self.accept()
