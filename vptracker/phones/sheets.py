"""What a phone lays over its seat: its log, or the keys for an objective's worth."""

from typing import NamedTuple

from vptracker import requests as req
from vptracker.match import mending
from vptracker.match.match import Match
from vptracker.phones import controls
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Objective, Side
from vptracker.text import names, narration
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.views.controls import Appearance, Control, Tone, labelled

_MOST_ENTRIES = 20


class SheetRow(NamedTuple):
    words: str
    detail: str = ""
    buttons: tuple[Control, ...] = ()


class Sheet(NamedTuple):
    kind: str
    title: str
    rows: tuple[SheetRow, ...]

    @property
    def close(self) -> Control:
        return Control(f"{self.kind}.close", _("Close"), Appearance(icon=Icon.CROSS))

    @property
    def buttons(self) -> list[Control]:
        return [self.close, *(button for row in self.rows for button in row.buttons)]


class WorthEntry(NamedTuple):
    """A worth as it is being typed."""

    kinds: tuple[Objective, ...]
    """The player must first choose, if there are two."""
    is_award: bool
    """Otherwise it only changes what that objective will pay."""
    digits: str = ""

    def after(self, identifier: str) -> "WorthEntry":
        """For a press of one of the sheet's own keys."""
        key = identifier.rpartition(".")[2]
        if key in self.kinds:
            return self._replace(kinds=(Objective(key),))
        digits = self.digits[:-1] if key == "erase" else str(int(self.digits + key))
        return self._replace(digits=digits) if int(digits or 0) <= MAX_POINTS else self


def log(match: Match, side: Side) -> Sheet:
    """The latest entry comes first."""
    latest_first = reversed(range(max(0, match.cursor - _MOST_ENTRIES), match.cursor))
    rows = tuple(_entry(match, index, side) for index in latest_first)
    return Sheet("log", _("Log"), rows or (SheetRow(_("Nothing has been entered yet.")),))


def _entry(match: Match, index: int, side: Side) -> SheetRow:
    step = match.step(index)
    words = narration.headline(step)
    detail = [names.turn_name(turn_played(step.after)), narration.change_for(step, side)]
    remove = Control(
        f"log.remove.{match.cursor - index}",
        names.with_colon(_("Remove"), words),
        Appearance(_("Remove")),
        req.RemoveEntry(index),
    )
    is_removable = controls.is_own(step.entry, side) and mending.can_remove(match, index)
    return SheetRow(words, " · ".join(filter(None, detail)), (remove,) * is_removable)


def worth(entry: WorthEntry, side: Side) -> Sheet:
    if len(entry.kinds) > 1:
        kinds = tuple(labelled(f"{side}.worth.of.{each}", names.term(each)) for each in entry.kinds)
        return Sheet("worth", _("Which objective?"), tuple(SheetRow("", "", (each,)) for each in kinds))
    kind, points = entry.kinds[0], int(entry.digits or 0)
    request = req.ScoreObjective(side, kind, points) if entry.is_award else req.SetWorth(kind, points)
    save = labelled(f"{side}.worth.save", _("Save"), request, Tone.URGED)

    def key(name: str, label: str) -> Control:
        return labelled(f"{side}.worth.key.{name}", label)._replace(counts_every_click=True)

    rows = [SheetRow("", "", tuple(key(digit, digit) for digit in line)) for line in ("123", "456", "789")]
    if not entry.digits:
        save = labelled(save.identifier, save.name, tone=Tone.DIM)
    rows.append(SheetRow("", "", (key("erase", _("Erase")), key("0", "0"), save)))
    return Sheet("worth", names.with_colon(names.term(kind), entry.digits or "?"), tuple(rows))
