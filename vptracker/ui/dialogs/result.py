"""Ending a match, and looking back on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QRadioButton, QSizePolicy, QTextBrowser, QWidget

from vptracker.model import Tracker
from vptracker.rules.commands import EndMatch
from vptracker.rules.flow import leader
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side
from vptracker.storage.match_file import Record
from vptracker.text import chart, names, narration, report, summary
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import TOUCH_HEIGHT, Dialog, literal, named, plain_label, short
from vptracker.ui.dialogs.files import export_csv, export_html
from vptracker.ui.theme import Theme

Begin = Callable[[Setup, Ruleset], bool]


class EndMatchDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "end-match", _("End match"))
        self._tracker, state = tracker, tracker.state
        self.body.addWidget(plain_label(_("Who won?"), scale=1.35))
        self.body.addWidget(plain_label(_("Points decide only some modes, so the last word is yours.")))
        labels: dict[Side | None, str] = {
            side: f"{short(names.side_and_player(state.setup, side), 40)}: {names.points(state.points(side))}"
            for side in Side
        }
        labels[None] = _("A draw")
        self._options = {}
        for winner, label in labels.items():
            option = self._options[winner] = named(
                QRadioButton(literal(label)), f"end-match.{winner or 'draw'}"
            )
            option.setMinimumHeight(TOUCH_HEIGHT)
            self.body.addWidget(option)
        self._options[leader(state)].setChecked(True)
        self._options[leader(state)].setFocus()
        self.add_cancel()
        self.add_button("confirm", _("End match"), self._end, default=True)
        self.fit_to_width(420)

    def _end(self) -> None:
        winner = next(side for side, option in self._options.items() if option.isChecked())
        if self._tracker.perform(EndMatch(winner)):
            self.accept()
        else:
            self.reject()  # The message line gives the reason.


class SummaryDialog(Dialog):
    def __init__(self, parent: QWidget, record: Record, theme: Theme, begin: Begin) -> None:
        super().__init__(parent, "summary", _("Summary"))
        match = record.match
        verdict = f"{narration.result(match.state)} · {narration.score(match.state)}"
        self.body.addWidget(named(plain_label(verdict, scale=1.6), "summary.result"))
        self.body.addWidget(
            plain_label(f"{record.started:%Y-%m-%d %H:%M} · {summary.particulars(match, record.seconds)}")
        )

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

        def rematch() -> None:
            if begin(match.setup, match.ruleset):
                self.accept()

        self.add_button("csv", _("Export CSV…"), partial(export_csv, self, record), left=True)
        self.add_button("html", _("Export HTML…"), partial(export_html, self, record), left=True)
        self.add_button("rematch", _("Rematch"), rematch)
        self.add_close(default=True)
        self.prefer_size(800, 700)
