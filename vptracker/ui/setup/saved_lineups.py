"""Loads and saves line-ups for the two cards of New match."""

from functools import partial

from vptracker.model import Tracker
from vptracker.rules.setup import LineUp
from vptracker.rules.vocabulary import Side
from vptracker.storage import lineups
from vptracker.storage.errors import FileProblem
from vptracker.text.stored_names import in_sentence, shown_name
from vptracker.text.translation import _, pgettext
from vptracker.ui.forms.fields import push_button
from vptracker.ui.setup.lineups import LineUpsDialog
from vptracker.ui.setup.setup_dialog import SetupDialog
from vptracker.ui.setup.team_form import Incomplete
from vptracker.ui.setup.team_picker import TeamPicker


class SavedLineUps:
    def __init__(
        self, dialog: SetupDialog[TeamPicker], tracker: Tracker, forms: dict[Side, TeamPicker]
    ) -> None:
        self._dialog, self._tracker, self._forms = dialog, tracker, forms
        for side, form in forms.items():
            form.saved.setPlaceholderText(pgettext("line-ups", "Saved"))
            form.saved.activated.connect(partial(self._load, form))
            save = push_button(f"new-match.{side}.save-lineup", _("Save line-up"), partial(self._save, form))
            form.roster.last_line.addWidget(save)

    def offer(self) -> list[FileProblem]:
        saved = lineups.read(self._tracker.folders.lineups)
        offered = [(lineup, shown_name(title)) for title, lineup in lineups.with_base(saved.lineups).items()]
        managing = [(None, _("Rename or delete…"))] if saved.lineups else []
        for form in self._forms.values():
            form.saved.refill([*offered, *managing])
            form.saved.setCurrentIndex(-1)
        return [saved.fault] if saved.fault else []

    def _load(self, form: TeamPicker, index: int) -> None:
        form.saved.setCurrentIndex(-1)
        if lineup := form.saved.values[index]:
            # A line-up's own figures stand. Where it has none, any that were entered since do.
            roster = (
                each if each.has_figures else form.characters.up_to_date(each) for each in lineup.roster
            )
            form.load(LineUp(lineup.name, tuple(roster)))
        else:
            dialog = LineUpsDialog(self._dialog, self._tracker)
            dialog.changed.connect(self.offer)
            dialog.open()

    def _save(self, form: TeamPicker) -> None:
        try:
            form.check()
            added = lineups.store(self._tracker.folders.lineups, form.lineup())
        except Incomplete as fault:
            self._dialog.point_at(fault)
        except FileProblem as problem:
            self._dialog.show_error(str(problem))
        else:
            said = [_("Saved as the line-up “{name}”.").format(name=in_sentence(added.title))]
            if added.set_aside:
                said.append(_("The damaged file is kept as {name}.").format(name=added.set_aside.name))
            self._dialog.show_success(" ".join(said))
            self.offer()
