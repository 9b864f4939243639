"""Chooses the period that the club's page shows. The settings remember it, and the seasons."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vptracker.club import periods
from vptracker.model import Tracker
from vptracker.requests import Configure
from vptracker.storage.settings import Season
from vptracker.text import names
from vptracker.text.translation import _, one_line
from vptracker.ui.forms.fields import Picker, captioned, choice_button, literal, name_field, push_button
from vptracker.ui.forms.form import ButtonRole, Dialog
from vptracker.ui.widgets.panel import in_row


class PeriodChooser(QWidget):
    changed = Signal()

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self._tracker = tracker
        labels = {"tonight": _("Tonight"), "year": _("This year"), "season": "", "all": _("All")}
        self._buttons = {
            kind: choice_button(f"past-matches.period.{kind}", label, partial(self._choose, kind), "")
            for kind, label in labels.items()
        }
        other = push_button("past-matches.period.other", _("Other…"), self._ask_for_dates)
        in_row(*self._buttons.values(), other, on=self)
        self._follow()

    @property
    def period(self) -> periods.Period:
        return periods.chosen(self._tracker.settings, self._tracker.keeper.clock.now())

    @property
    def season_name(self) -> str:
        """It is empty unless a named season is chosen."""
        settings = self._tracker.settings
        return one_line(settings.seasons[0].name) if settings.period == "season" and settings.seasons else ""

    def _choose(self, kind: str) -> None:
        self._tracker.handle(Configure({"period": kind}))
        self._follow()

    def _ask_for_dates(self) -> None:
        dialog = SeasonDialog(self, self._tracker)
        dialog.accepted.connect(self._follow)
        dialog.open()

    def _follow(self) -> None:
        settings = self._tracker.settings
        for kind, button in self._buttons.items():
            button.setChecked(kind == settings.period)
        self._buttons["season"].setHidden(not settings.seasons)
        for season in settings.seasons[:1]:
            self._buttons["season"].setText(literal(names.short(_label(season), 23)))
        self.changed.emit()


class SeasonDialog(Dialog):
    """Any two dates. With a name, they are remembered."""

    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "season", _("A season, or any two dates"))
        self._tracker, today = tracker, tracker.keeper.clock.now().date()
        self._saved = [each for each in tracker.settings.seasons if each.name]
        fresh = Season("", today.replace(month=1, day=1), today)
        options = [(fresh, _("Other dates")), *((each, _label(each)) for each in self._saved)]
        self._picker = Picker("season.saved", _("Season"), options, letters=20)
        hint = _("A title, such as Winter league")
        self._name = name_field("season.name", _("A name to remember it by"), hint=hint)
        self._first = name_field("past-matches.since", _("First day"))
        self._last = name_field("past-matches.until", _("Last day"))
        self.add(self._picker, captioned(self._name), in_row(captioned(self._first), captioned(self._last)))
        self._picker.setVisible(bool(self._saved))
        self._forget = self.add_button("forget", _("Forget it"), self._store, ButtonRole.ResetRole)
        self.add_cancel()
        self.add_button("show", _("Show it"), self._show, ButtonRole.AcceptRole)
        self._picker.currentIndexChanged.connect(self._load)
        self._load()
        self.prefer_size(520)
        self._name.setFocus()

    def _load(self) -> None:
        season = self._picker.value
        self._name.setText(season.name)
        self._first.setText(str(season.first))
        self._last.setText(str(season.last))
        self._forget.setVisible(bool(season.name))

    def _show(self) -> None:
        first, last = (periods.typed_day(field.text()) for field in (self._first, self._last))
        if first is None or last is None:
            self.show_error(periods.date_advice(str(self._picker.value.last)))
        elif last < first:
            self.show_error(_("The last day is before the first."))
        else:
            self._store(Season(one_line(self._name.text()), first, last))

    def _store(self, season: Season | None = None) -> None:
        """It takes the place of any season with its name. Without one, the picked season is forgotten."""
        others = [each for each in self._saved if each.name != (season or self._picker.value).name]
        seasons = (season, *others) if season else tuple(others)
        self._tracker.handle(Configure({"seasons": seasons, "period": "season" if season else "all"}))
        self.accept()


def _label(season: Season) -> str:
    return one_line(season.name) or periods.days(season.first, season.last).name
