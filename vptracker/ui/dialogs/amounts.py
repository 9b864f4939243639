"""Amounts that the players type: an adjustment, and what objectives are worth."""

from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.requests import Press, ScoreObjective, SetWorth
from vptracker.rules.commands import Adjust
from vptracker.rules.limits import MAX_POINTS, MAX_REASON
from vptracker.rules.refusals import Code
from vptracker.rules.vocabulary import Objective, Side
from vptracker.scorekeeper.outcome import Refused
from vptracker.text import names
from vptracker.text.translation import _, one_line
from vptracker.ui.forms.fields import Picker, captioned, captioned_box, name_field, number_field, plain_label
from vptracker.ui.forms.form import ButtonRole, Dialog
from vptracker.ui.widgets.panel import in_row
from vptracker.views.messages import refusal_sentence


class AdjustDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker, side: Side) -> None:
        super().__init__(parent, "adjust", _("Adjust"))
        self._tracker = tracker
        sides = [(each, names.short(names.leading_name(tracker.match.setup, each))) for each in Side]
        self._side = Picker("adjust.side", _("Side"), sides, side)
        self._points = number_field("adjust.points", _("Points"), -MAX_POINTS, MAX_POINTS, 1)
        self._reason = name_field("adjust.reason", _("Reason"), most=MAX_REASON)
        self._score = number_field("adjust.score", _("Score"), -MAX_POINTS, MAX_POINTS)
        score = captioned_box(self._score)
        if tracker.match.state.keeps_score:
            self._points.setValue(0)
        else:
            score.hide()
        self.add(in_row((captioned(self._side), 1), captioned(self._points), score), captioned(self._reason))
        self.add(plain_label(_("A negative amount takes points away."), "caption"))
        self.add_cancel()
        self.add_button("apply", _("Adjust"), self._apply, ButtonRole.AcceptRole)
        self.prefer_size(480)
        tracker.refused.connect(self._explain)
        self._points.setFocus()
        self._points.selectAll()

    def _apply(self) -> None:
        command = Adjust(
            self._side.value, self._points.value(), one_line(self._reason.text()), self._score.value()
        )
        if not (command.points or command.score or command.reason):
            self.show_error(_("Give an amount or a reason."))
        elif self._tracker.handle(command).was_played:
            self.accept()

    def _explain(self, refused: Refused) -> None:
        if refused.refusal.code is Code.ENTRY_UNPAID:  # The message line has the way on.
            self.close()
        else:
            self.show_error(refusal_sentence(self._tracker.context.state, *refused))


class WorthsDialog(Dialog):
    """Asks what this objective is worth and awards it or, without one, offers all that the players gave."""

    def __init__(self, parent: QWidget, tracker: Tracker, side: Side, objective: Objective | None) -> None:
        super().__init__(parent, "worths", _("What objectives are worth"))
        self._tracker, self._side, self._objective = tracker, side, objective
        objectives = [objective] if objective else tracker.context.given_worths
        known, mode = tracker.context.worths, tracker.match.setup.mode
        self.worths = {
            each: number_field(f"worths.{each}", names.term(each), 0, MAX_POINTS, known.get(each, 0))
            for each in objectives
        }
        note = _("Remembered for these rules in the mode “{mode}”. Points already earned stay as they are.")
        self.add(in_row(*map(captioned, self.worths.values())))
        if objectives[0] not in tracker.match.ruleset.worths_in(mode):
            self.add(plain_label(note.format(mode=names.term(mode)), "caption"))
        self.add_cancel()
        self.add_button("save", _("Save"), self._save, ButtonRole.AcceptRole)
        self.prefer_size(440)
        self.worths[objectives[0]].setFocus()
        self.worths[objectives[0]].selectAll()

    def _save(self) -> None:
        for objective, field in self.worths.items():
            self._tracker.handle(SetWorth(objective, field.value()))
        self.accept()
        if awarded := self._objective:
            self._tracker.handle(Press(ScoreObjective(self._side, awarded, self.worths[awarded].value())))
