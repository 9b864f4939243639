"""Chooses the period that Past matches shows."""

from collections.abc import Callable
from datetime import date, datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker.club import periods
from vptracker.club.periods import Period
from vptracker.text.translation import _
from vptracker.ui.forms.fields import Picker, name_field


class PeriodChooser(QWidget):
    changed = Signal()
    complained = Signal(str)  # What is wrong with the dates, or nothing once they are right

    def __init__(self, now: Callable[[], datetime]) -> None:
        super().__init__()
        self.period, today = Period(), now().date()
        choices: list[tuple[Callable[[], Period], str]] = [
            (lambda: periods.tonight(now()), _("Tonight")),
            (lambda: periods.this_year(now()), _("This year")),
            (Period, _("All")),
            (self._between_dates, _("Between dates")),
        ]
        self._picker = Picker("past-matches.period", _("Period"), choices, Period)
        self._dates = (
            name_field("past-matches.since", _("First day"), today.replace(month=1, day=1).isoformat()),
            name_field("past-matches.until", _("Last day"), today.isoformat()),
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._picker)
        self._picker.currentIndexChanged.connect(self._follow)
        for field in self._dates:
            row.addWidget(field)
            field.hide()
            field.textChanged.connect(self._follow)

    def _follow(self) -> None:
        for field in self._dates:
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("8888-88-88888"))
            field.setVisible(self._picker.value == self._between_dates)
        try:
            self.period, complaint = self._picker.value(), ""
        except ValueError as fault:  # The last period that made sense may be half of a date.
            self.period, complaint = periods.NEVER, str(fault)
        self.changed.emit()
        self.complained.emit(complaint)

    def _between_dates(self) -> Period:
        """Raises ValueError, in words for the players."""
        first, last = (periods.typed_day(field.text()) for field in self._dates)
        if first is None or last is None:
            raise ValueError(periods.date_advice(date.today().isoformat()))
        if last < first:
            raise ValueError(_("The last day is before the first."))
        return periods.days(first, last)
