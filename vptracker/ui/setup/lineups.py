"""Saved line-ups: choosing, saving and deleting one."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.rules.setup import LineUp
from vptracker.storage import lineups
from vptracker.storage.files import FileProblem
from vptracker.text import names
from vptracker.text.translation import _, in_sentence, shown_name, stored_name
from vptracker.ui.forms.fields import Picker, captioned, name_field, named, plain_label, push_button
from vptracker.ui.forms.form import ButtonRole, Dialog, Form
from vptracker.ui.setup.team_card import Incomplete, TeamCard
from vptracker.ui.widgets.panel import in_row


class LineUpsDialog(Dialog):
    changed = Signal()

    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "lineups", _("Saved line-ups"))
        self._path = tracker.folders.lineups
        self._saved: dict[str, LineUp] = {}
        self._deleted: list[tuple[str, LineUp]] = []
        self._picker: Picker[str] = Picker("lineups.saved", _("Line-up"), letters=10)
        self._title = name_field("lineups.title", _("New name"))
        self._members = named(plain_label(kind="caption"), "lineups.members")
        self.add(in_row((captioned(self._picker), 1), (captioned(self._title), 1)), self._members)
        self._delete_button = self.add_button("delete", _("Delete"), self._delete, ButtonRole.ResetRole)
        self._undo_button = self.add_button("restore", _("Restore"), self._restore, ButtonRole.ResetRole)
        self._rename_button = self.add_button("rename", _("Rename"), self._rename, ButtonRole.AcceptRole)
        self.add_close()
        self._picker.currentIndexChanged.connect(self._follow_choice)
        self._reload()
        self.prefer_size(680, 250)

    def _reload(self, chosen: str = "") -> None:
        self._saved = lineups.read(self._path).lineups
        self._picker.refill([(title, shown_name(title)) for title in self._saved], chosen)
        for widget in (self._picker, self._title, self._delete_button, self._rename_button):
            widget.setEnabled(bool(self._saved))
        self._undo_button.setEnabled(bool(self._deleted))
        self._follow_choice()
        self.changed.emit()

    def _follow_choice(self) -> None:
        lineup = self._saved[self._picker.value] if self._picker.currentIndex() >= 0 else None
        self._title.setText(self._picker.currentText())
        members = ", ".join(names.short(shown_name(each.name)) for each in lineup.roster) if lineup else ""
        self._members.setText(members)

    def _rename(self) -> None:
        if not (wanted := stored_name(self._title.text())):
            self.show_error(_("A line-up needs a name."))
            return
        with self.showing_faults():
            self._show_saved(lineups.rename(self._path, self._picker.value, wanted))

    def _delete(self) -> None:
        title = self._picker.value
        with self.showing_faults():
            lineups.delete(self._path, title)
            self._deleted.append((title, self._saved[title]))
            self._reload()
            said = _("“{name}” is deleted. “Restore” brings it back while this window is open.")
            self.show_success(said.format(name=in_sentence(title)))

    def _restore(self) -> None:
        title, lineup = self._deleted[-1]
        with self.showing_faults():
            title = lineups.store(self._path, lineup, title).title
            del self._deleted[-1]
            self._show_saved(title)

    def _show_saved(self, title: str) -> None:
        self._reload(title)
        self.show_success(_("Saved as the line-up “{name}”.").format(name=in_sentence(title)))


class SavedLineUps:
    def __init__(self, form: Form, tracker: Tracker, cards: Iterable[TeamCard]) -> None:
        self._form, self._tracker = form, tracker
        self._pickers: list[Picker[LineUp | None]] = []
        for card in cards:
            prefix = f"{form.identifier}.{card.side}"
            picker: Picker[LineUp | None] = Picker(f"{prefix}.lineup", _("Saved line-ups"), letters=14)
            self._pickers.append(picker)
            picker.setPlaceholderText(_("Saved line-ups"))
            picker.activated.connect(partial(self._load, card, picker))
            card.under_tiles.addWidget(picker)
            save = push_button(f"{prefix}.save-lineup", _("Save line-up"), partial(self._save, card))
            card.rows.roster.last_line.addWidget(save)

    def offer(self) -> list[FileProblem]:
        saved = lineups.read(self._tracker.folders.lineups)
        offered = [(lineup, shown_name(title)) for title, lineup in lineups.with_base(saved.lineups).items()]
        managing = [(None, _("Rename or delete…"))] if saved.lineups else []
        for picker in self._pickers:
            picker.refill([*offered, *managing])
            picker.setCurrentIndex(-1)
        return [saved.fault] if saved.fault else []

    def _load(self, card: TeamCard, picker: Picker[LineUp | None], index: int) -> None:
        picker.setCurrentIndex(-1)
        if lineup := picker.values[index]:
            # A line-up's own stats stand. Where it has none, any that were entered since do.
            known = card.rows.characters
            roster = (each if each.has_stats else known.up_to_date(each) for each in lineup.roster)
            card.load(LineUp(lineup.name, tuple(roster)))
        else:
            dialog = LineUpsDialog(self._form, self._tracker)
            dialog.changed.connect(self.offer)
            dialog.open()

    def _save(self, card: TeamCard) -> None:
        try:
            card.rows.check()
            added = lineups.store(self._tracker.folders.lineups, card.rows.lineup())
        except Incomplete as fault:
            self._form.show_error(str(fault))
            fault.field.setFocus()
        except FileProblem as problem:
            self._form.show_error(str(problem))
        else:
            said = [_("Saved as the line-up “{name}”.").format(name=in_sentence(added.title))]
            if added.set_aside:
                said.append(_("The damaged file is kept as {name}.").format(name=added.set_aside.name))
            self._form.show_success(" ".join(said))
            self.offer()
