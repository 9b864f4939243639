"""Help with a player's name: the regulars to tap, team-mates, and suggestions while typing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, QStringListModel, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QPushButton, QSizePolicy, QWidget

from vptracker.club.deletions import Deletions
from vptracker.club.merges import Merges
from vptracker.club.standings import Standings, regulars
from vptracker.club.versions import Version
from vptracker.rules.vocabulary import Both, Side
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.text import names, people
from vptracker.text.translation import _, isolated
from vptracker.ui.club.history_reader import HistoryReader
from vptracker.ui.forms.fields import choice_button, literal, named, plain_label, push_button, suggest
from vptracker.ui.forms.form import Form
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import in_row

_JOIN = " & "


class _Regulars(QWidget):
    """One row, with as many of the buttons as fit."""

    def __init__(self, buttons: Sequence[QPushButton], styling: Styling) -> None:
        super().__init__()
        self._buttons, self._styling = buttons, styling
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button in buttons:
            button.setParent(self)

    def sizeHint(self) -> QSize:
        return QSize(0, self._styling.finger)

    def resizeEvent(self, event: QResizeEvent) -> None:
        left = 0
        for button in self._buttons:
            width = max(button.sizeHint().width(), self.height() * 3 // 2)
            button.setGeometry(left, 0, width, self.height())
            button.setVisible(fits := left + width <= self.width())
            left += width + self._styling.px(5) if fits else 0


class NameHelp(QWidget):
    """It goes under the field."""

    picked = Signal(str)

    def __init__(self, field: QLineEdit, regulars: Sequence[str], merges: Merges, styling: Styling) -> None:
        super().__init__()
        self._field, self._merges, prefix = field, merges, field.accessibleIdentifier()
        self._names, self._meant = regulars, ""
        self._team_button = push_button(f"{prefix}.team-mate", "", self._join, kind="pill")
        self._offer = push_button(f"{prefix}.meant", "", self._take_offer, kind="pill")
        self._regulars = {}
        for number, name in enumerate(regulars, 1):
            button = choice_button("", names.short(name, 16), partial(self._pick, name), "pill")
            self._regulars[people.person(name)] = named(button, f"{prefix}.regular.{number}", name)
        self._remark = named(plain_label(kind="caption"), f"{prefix}.remark")
        # The remark stands beside the regulars, so that nothing moves when it comes.
        pills = _Regulars(list(self._regulars.values()), styling)
        in_row((pills, 1), (self._remark, 1 if regulars else 9), self._offer, self._team_button, on=self)
        field.textChanged.connect(self._follow)
        self._follow()

    def give_up(self, name: str) -> None:
        """The other side has picked that player."""
        seated = people.members(self._field.text())
        staying = [each for each in seated if people.person(name) not in self._merges.persons(each)]
        if staying != seated:
            self._field.setText(_JOIN.join(staying))

    def _pick(self, name: str) -> None:
        typed = self._field.text()
        is_team_mate = not people.with_joins(typed)[-1].strip()
        self._field.setText(_JOIN.join(people.members(f"{typed}&{name}")) if is_team_mate else name)
        self._follow()  # The text may be as it was, but the button has toggled.
        self.picked.emit(name)

    def _take_offer(self) -> None:
        meant = self._meant
        self._field.setFocus()
        self._field.setText("".join(people.with_joins(self._field.text())[:-1]))
        self._pick(meant)

    def _join(self) -> None:
        typed = self._field.text()
        self._field.setText(people.as_team(typed) or "".join(name + _JOIN for name in people.members(typed)))
        self._field.setFocus()
        self._field.end(False)

    def _follow(self) -> None:
        typed, seated = self._field.text(), self._merges.persons(self._field.text())
        for person, button in self._regulars.items():
            button.setChecked(person in seated)
        is_list = people.as_team(typed) is not None
        self._team_button.setText(literal(_("Make a team") if is_list else _("+ Team-mate")))
        self._team_button.setEnabled(bool(seated))
        last = people.with_joins(typed)[-1]
        is_known = self._merges.persons(last) <= self._regulars.keys()
        near = (each for each in self._names if not is_known and people.is_one_letter_from(last, each))
        self._meant = next(near, "")
        meant = isolated(names.short(self._meant, 16))
        self._offer.setText(literal(_("Do you mean {name}?").format(name=meant)))
        self._offer.setVisible(bool(self._meant))
        remarks = [
            _("{old} counts as {new}").format(old=isolated(name), new=isolated(merged)) + "."
            for name in people.members(typed)
            if (merged := _JOIN.join(self._merges.counts_as(name))) != name
        ]
        if is_list and not remarks:
            remarks = [_("That counts as one player. A team has & between its names.")]
        self._remark.setText(" ".join(remarks))
        self._remark.setVisible(bool(remarks))


class _TeamCompleter(QCompleter):
    """Completes the last name of "Anna & Cl", and keeps those before it."""

    _before = ""

    def splitPath(self, path: str) -> list[str]:
        last = people.with_joins(path)[-1].lstrip()
        self._before = path.removesuffix(last)
        return [last or "\0"]  # With nothing typed, it would offer everyone and cover the form.

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return f"{self._before}{index.data()}"


class KnownNames(QObject):
    """Beyond the latest few, past matches are read only once someone types a name."""

    def __init__(self, form: Form, folders: Folders) -> None:
        super().__init__(form)
        self._styling, self._match_folder = form.styling, MatchFolder(folders.matches)
        self._standings = Standings()
        self.merges = Merges.read(folders)
        self._deleted = Deletions.read(folders).in_force
        self.regulars = regulars(self._match_folder, self.merges, self._deleted)
        self._names = QStringListModel(self)
        self._typed_in: QLineEdit | None = None
        self.reader = HistoryReader(self)
        self.reader.found.connect(self._add)

    def help_with(self, fields: Both[QLineEdit]) -> Both[NameHelp]:
        helps = Both(*(NameHelp(field, self.regulars, self.merges, self._styling) for field in fields))
        for side in Side:
            suggest(fields[side], _TeamCompleter(self._names, fields[side]), self._styling)
            fields[side].textEdited.connect(partial(self._follow_typing, fields[side]))
            helps[side].picked.connect(helps[side.enemy].give_up)
        return helps

    def _follow_typing(self, field: QLineEdit, _typed: str) -> None:
        if self._typed_in is None:
            self.reader.start(self._match_folder.matches())
        self._typed_in = field
        self._update_names()

    def _add(self, batch: list[Version]) -> None:
        for match in (each.match for each in batch if each.identity.key not in self._deleted):
            self._standings.add(match._replace(setup=self.merges.applied(match.setup)))
        if not (field := self._typed_in) or _is_choosing(completer := field.completer()):
            return
        # A list that was offered is either still open, or the player has closed it.
        was_offered = completer.completionCount() > 0
        self._update_names()
        if not was_offered and field.hasFocus() and field.text() and field.isModified():
            completer.complete()

    def _update_names(self) -> None:
        if (known := self._standings.known_names) != self._names.stringList():
            self._names.setStringList(known)


def _is_choosing(completer: QCompleter) -> bool:
    """New names would then take the player's place in the list away."""
    popup = completer.popup()
    return popup is not None and popup.isVisible() and popup.selectionModel().hasSelection()
