"""Ending a match, and looking back on it."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QRadioButton, QSizePolicy, QTextBrowser, QWidget

from vptracker.model import Tracker
from vptracker.rules.commands import EndMatch
from vptracker.rules.naming import rematch_setup, with_note
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side
from vptracker.storage.match_file import Record
from vptracker.text import chart, names, report, summary
from vptracker.text.translation import _
from vptracker.ui.dialogs._share import ShareResultDialog
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.fields import literal, named, plain_label
from vptracker.ui.dialogs.leaving import begin_match
from vptracker.ui.dialogs.note import NoteDialog
from vptracker.ui.old_names import forwarder
from vptracker.views.ending import ending_view, summary_title


class EndMatchDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "end-match", _("End match"))
        self._tracker, self._is_picked = tracker, False
        self._reason = plain_label(kind="caption")
        self.body.addWidget(plain_label(_("Who won?"), "title"))
        self.body.addWidget(self._reason)
        self._options = {
            winner: named(QRadioButton(), f"end-match.{winner or 'draw'}") for winner in (*Side, None)
        }
        for option in self._options.values():
            self.body.addWidget(option)
            option.clicked.connect(self._note_pick)
        self._refresh()
        tracker.changed.connect(self._refresh)  # Phones may still be scoring.
        self.add_cancel()
        self.add_button("confirm", _("End match"), self._end, ButtonRole.AcceptRole)
        self.prefer_size(480)

    def _note_pick(self) -> None:
        self._is_picked = True

    def _refresh(self) -> None:
        view = ending_view(self._tracker.match.ruleset, self._tracker.situation.state)
        self._reason.setText(view.note)
        for winner, label in view.options.items():
            self._options[winner].setText(literal(label))
        if view.has_proposal and not self._is_picked:
            self._options[view.proposed].setChecked(True)
            self._options[view.proposed].setFocus()

    def _end(self) -> None:
        chosen = [side for side, option in self._options.items() if option.isChecked()]
        if not chosen:
            self.show_error(_("Choose the winner, or a draw."))
        elif self._tracker.perform(EndMatch(chosen[0])):
            self.accept()
        else:
            self.reject()  # The message line gives the reason.


class SummaryDialog(Dialog):
    note_changed = Signal()

    def __init__(self, parent: QWidget, tracker: Tracker, record: Record, path: Path) -> None:
        super().__init__(parent, "summary", _("Summary"))
        self._tracker, self._record, self._path = tracker, record, path
        match, theme = record.match, self.styling.theme
        verdict = summary_title(match)
        self.body.addWidget(named(plain_label(verdict, "title"), "summary.result"))
        self._particulars = named(plain_label(kind="caption"), "summary.particulars")
        self.body.addWidget(self._particulars)

        self._note = named(plain_label(), "summary.note-text")
        self.body.addWidget(self._note)
        self._show_note()

        picture = named(QSvgWidget(), "summary.chart", chart.chart_title())
        picture.load(
            QByteArray(chart.chart(match, chart.Inks(theme.sides, theme.quiet, theme.edge)).encode())
        )
        picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        picture.renderer().setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        self.body.addWidget(picture, 2)

        ledgers = named(QTextBrowser(), "summary.ledgers", _("Where each side earned and spent"))
        ledgers.document().setDefaultStyleSheet("h2 { font-size: large; } td { padding-left: 12px; }")
        cells = (
            f'<td width="50%">{report.ledger_table(match, side, theme.sides[side])}</td>' for side in Side
        )
        ledgers.setHtml(f'<table width="100%" cellspacing="6"><tr>{"".join(cells)}</tr></table>')
        self.body.addWidget(ledgers, 3)

        self.add_button("share", _("Share…"), self._share, ButtonRole.ResetRole)
        self.add_button("note", _("Note, date…"), self._edit_note, ButtonRole.ResetRole)
        self.add_button("rematch", _("Rematch"), lambda: self._rematch(rematch_setup(match)))
        if match.setup.has_players:
            swap = self.add_button(
                "change-sides", _("Change sides"), lambda: self._rematch(rematch_setup(match, swapped=True))
            )
            swap.setAccessibleName(_("Rematch, changing sides"))
            swap.setToolTip(swap.accessibleName())
        self.add_close(default=True)
        self.prefer_size(940, 700)

    def _share(self) -> None:
        ShareResultDialog(self, self._tracker, self._record).open()

    def _edit_note(self) -> None:
        dialog = NoteDialog(self, self._tracker, self._path, self._record.match.note, self._record.started)
        dialog.saved.connect(self._follow_note)
        dialog.open()

    def _follow_note(self, note: str, started: datetime) -> None:
        self._record = self._record._replace(match=with_note(self._record.match, note), started=started)
        self._show_note()
        self.note_changed.emit()

    def _show_note(self) -> None:
        match, started, seconds = self._record
        self._particulars.setText(f"{started:%Y-%m-%d %H:%M} · {summary.particulars(match, seconds)}")
        self._note.setText(names.one_line(self._record.match.note))
        self._note.setVisible(bool(self._note.text()))

    def _rematch(self, setup: Setup) -> None:
        if begin_match(self, self._tracker, setup, self._record.match.ruleset):
            self.accept()


if not TYPE_CHECKING:
    __getattr__ = forwarder(__name__)
