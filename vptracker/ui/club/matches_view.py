"""The list of past matches, the chosen one's result beside it, and the buttons that act on that."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vptracker.club.listing import Listed, match_headings
from vptracker.storage.files import TooNew
from vptracker.storage.record import Record
from vptracker.text.translation import _
from vptracker.ui.club.sortable_table import SortableTable
from vptracker.ui.finish.finish_screen import FinishScreen
from vptracker.ui.forms.fields import card, check_box, push_button
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import STRETCH, in_column, in_row


class MatchesView(QWidget):
    def __init__(self, styling: Styling, work: Mapping[str, Callable[[], object]]) -> None:
        """`work` has what each button does, by its name."""
        super().__init__()
        self._styling = styling
        self.list = SortableTable[Listed]("past-matches.list", _("Past matches"), match_headings(), styling)
        self.list.fit_columns({0: ["8888-88-88 88:88"]}, {1: 4, 2: 5})
        self.list.sortByColumn(0, Qt.SortOrder.DescendingOrder)
        self.list.opened.connect(work["view"])
        self.bin = check_box("past-matches.deleted", _("Show deleted matches"))
        self._result = FinishScreen(None, Styling(), "past-matches.")  # Its colours are its own match's.
        labels = {
            "count-this": _("Count this one"),
            "count-both": _("Count both"),
            "one-match": _("It is one match"),
            "view": _("View"),
            "edit": _("Edit…"),
            "resume": _("Resume"),
            "delete": _("Delete"),
            "restore": _("Restore"),
        }
        self._buttons = {
            name: push_button(f"past-matches.{name}", labels[name], work[name]) for name in labels
        }
        self._buttons["delete"].setToolTip(
            _("It is deleted on other laptops too, when they import from this one.")
        )
        QVBoxLayout(frame := card()).addWidget(self._result)
        last_row = in_row(self.bin, STRETCH, *self._buttons.values())
        in_column((in_row((self.list, 6), (frame, 5)), 1), last_row, on=self)
        self.show_match(None)

    def show_match(self, record: Record | None, is_double: bool = False) -> None:
        """That of the selected row, if it can be read."""
        listed, is_bin = self.list.selected, self.bin.isChecked()
        match = listed.match if listed and not is_bin else None
        is_ours = listed is not None and not isinstance(listed.problem, TooNew)
        has_choice = bool(match and (match.in_doubt or match.is_passed_over))
        shown = {
            "count-this": has_choice or bool(match and match.is_one_of_both),
            "count-both": has_choice,
            "one-match": is_double,
            "delete": not is_bin,
            "restore": is_bin,
        }
        enabled = {
            "view": record is not None and not is_bin,
            "edit": record is not None and not is_bin,
            "resume": is_ours and not (is_bin or (match and match.is_typed)),
            "delete": is_ours and not (match and match.is_copy),  # A version goes only with its match.
            "restore": is_ours,
        }
        for name, button in self._buttons.items():
            button.setVisible(shown.get(name, True))
            button.setEnabled(enabled.get(name, True))
        self._result.setVisible(record is not None)
        if record:
            self._result.styling.set_theme(self._styling.theme)
            self._result.set_record(record)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._result.styling.fit(self.window().size() * 0.6)
