"""The table of past matches, and the buttons that act on the selected one."""

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from vptracker.club.tables import Listed, match_headings
from vptracker.storage.errors import TooNew
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.club.sortable_table import SortableTable
from vptracker.ui.forms.fields import check_box, push_button
from vptracker.ui.style.styling import Styling


class MatchesPage(QWidget):
    view_wanted = Signal()
    resume_wanted = Signal()
    count_one_wanted = Signal()
    count_both_wanted = Signal()
    delete_wanted = Signal()
    restore_wanted = Signal()

    def __init__(self, styling: Styling) -> None:
        super().__init__()
        self.list: SortableTable[Listed] = SortableTable(
            "past-matches.list", _("Past matches"), match_headings(), styling
        )
        self.list.fit_columns(
            {0: ["8888-88-88 88:88"], 3: ["888 : 888"], 4: [names.minutes(59_999)]},
            {1: 11, 2: 8, 5: 11, 6: 4},
        )
        self.list.sortByColumn(0, Qt.SortOrder.DescendingOrder)
        self.list.opened.connect(self.view_wanted)
        column, buttons = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.list)
        column.addLayout(buttons)

        def add(name: str, label: str, wanted: SignalInstance) -> QPushButton:
            buttons.addWidget(button := push_button(f"past-matches.{name}", label, wanted.emit))
            return button

        self._view = add("view", _("View"), self.view_wanted)
        self._resume = add("resume", _("Resume"), self.resume_wanted)
        self._count_one = add("count-this", _("Count this one"), self.count_one_wanted)
        self._count_both = add("count-both", _("Count both"), self.count_both_wanted)
        buttons.addStretch()
        self.bin = check_box("past-matches.deleted", _("Show deleted matches"))
        buttons.addWidget(self.bin)
        self._delete = add("delete", _("Delete"), self.delete_wanted)
        self._restore = add("restore", _("Restore"), self.restore_wanted)
        for signal in (self.list.selection_changed, self.bin.toggled):
            signal.connect(self._follow_selection)
        self._follow_selection()

    def _follow_selection(self) -> None:
        listed, is_bin = self.list.selected, self.bin.isChecked()
        match = listed.match if listed else None
        is_ours = listed is not None and not isinstance(listed.problem, TooNew)
        self._view.setEnabled(match is not None)
        self._resume.setEnabled(is_ours and not is_bin)
        is_open_to_choice = bool(match and (match.in_doubt or match.is_passed_over)) and not is_bin
        self._count_one.setVisible(is_open_to_choice or bool(match and match.is_one_of_both and not is_bin))
        self._count_both.setVisible(is_open_to_choice)
        for button, is_shown in ((self._delete, not is_bin), (self._restore, is_bin)):
            button.setEnabled(is_ours)
            button.setVisible(is_shown)
