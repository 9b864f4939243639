"""Naming the winner."""

from PySide6.QtWidgets import QRadioButton, QWidget

from vptracker.model import Tracker
from vptracker.rules.commands import EndMatch
from vptracker.rules.vocabulary import Side
from vptracker.text.translation import _
from vptracker.ui.forms.dialog import ButtonRole, Dialog
from vptracker.ui.forms.fields import literal, named, plain_label
from vptracker.views.ending import ending_view


class EndMatchDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "end-match", _("End match"))
        self._tracker, self._is_picked = tracker, False
        self._reason = named(plain_label(kind="caption"), "end-match.proposal")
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
        elif self._tracker.handle(EndMatch(chosen[0])).was_played:
            self.accept()
        else:
            self.reject()  # The message line gives the reason.
