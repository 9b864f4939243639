"""The buttons that a phone has, and the sheets that they open."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match import mending
from vptracker.match.entries import Entry, Step, play_in
from vptracker.match.match import Match
from vptracker.match.turn_starts import opener_of
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.limits import MAX_POINTS
from vptracker.rules.vocabulary import Objective, Side
from vptracker.scorekeeper.outcome import Screen
from vptracker.text import names, narration
from vptracker.text.looks import Icon
from vptracker.text.translation import _, pgettext
from vptracker.views import side as side_views
from vptracker.views.controls import Appearance, Control, Tone, labelled
from vptracker.views.messages import Message, has_replacement

# Whatever opens a dialog or leaves the match stays on the laptop.
_FOR_THE_LAPTOP = req.OpenForm | req.GoBack | req.ChangeWinner

_MOST_ENTRIES = 100  # Players who never press "Next turn" have one endless turn.


def in_bar(screen: Screen, side: Side) -> list[Control]:
    undo, match = screen.bar.undo, screen.context.match
    if not may_undo(screen, side):
        undo = undo.dimmed() if match.can_undo else undo.dimmed()._replace(name=_("Nothing to undo"))
    return [*filter(None, [screen.bar.next_turn]), undo, Control("log", _("Log"), Appearance(icon=Icon.LIST))]


def in_footer(screen: Screen, side: Side) -> list[Control]:
    view, context = side_views.view_of(side, screen.sides), screen.context
    has_medals = side_views.scenario_buttons(context, side, medals=True)
    earning = (side_views.any_points if has_medals else side_views.any_crate)(context, side)
    objective = side_views.any_objective(context, side)
    return [*filter(None, [view.characters.reroll]), objective, earning, *view.corrections]


def under_roster(screen: Screen, side: Side) -> list[Control]:
    """The scenario's buttons. Where the footer awards one kind of objective, the other comes first."""
    context, in_footer = screen.context, side_views.any_objective(screen.context, side).request
    kinds = context.match.ruleset.objectives_in(context.state.setup.mode)
    others = [
        side_views.objective_button(context, side, kind)
        for kind in kinds
        if isinstance(in_footer, req.ScoreObjective) and kind is not in_footer.objective
    ]
    return [*others, *side_views.scenario_buttons(context, side)]


def in_message(message: Message, side: Side) -> list[Control]:
    """A phone has no Esc, so whatever waits for an answer gets a button to close it."""
    choices = [
        each
        for each in message.choices
        if not isinstance(each.request, _FOR_THE_LAPTOP) or asks_for_worth(each)
    ]
    close = Control(
        f"{side}.dismiss", _("Close"), Appearance(icon=Icon.CROSS, tone=Tone.QUIET), req.Dismiss(side)
    )
    can_be_closed = any(isinstance(each.request, req.KeepTurn) and not each.request.then for each in choices)
    return [*choices, close] if message.is_waiting and not can_be_closed else choices


def in_seat(screen: Screen, side: Side) -> Iterator[Control]:
    view = side_views.view_of(side, screen.sides)
    for row in view.characters.rows:
        yield from filter(None, (row.tick, *row.cells, row.reinforce))
    yield from (*in_footer(screen, side), *under_roster(screen, side), *view.score.corrections)
    yield from (*in_message(screen.messages[side], side), *in_bar(screen, side))


def asks_for_worth(control: Control) -> bool:
    return isinstance(control.request, req.OpenForm) and control.request.form is req.FormName.WORTHS


def is_own(entry: Entry, side: Side) -> bool:
    """Whether it is that side's play or a change of turn, which belongs to both, or a mend of either."""
    events = (*mend.edit.was, *mend.edit.now) if (mend := entry.find(ev.Mended)) else entry.events
    if any(isinstance(event, ev.SET_UP) for event in events):
        return False
    play = play_in(entry)
    return isinstance(play, cmd.NextTurn) or bool(play and cmd.side_of(play) is side)


def may_undo(screen: Screen, side: Side) -> bool:
    """While the phone is changing an entry, Undo only backs out of that."""
    match = screen.context.match
    return screen.is_changing or (match.can_undo and is_own(match.entries[match.cursor - 1], side))


def has_happened(request: req.Request | None, match: Match) -> bool:
    """Whether there is nothing left of what a lost tap asked for, so that it needs no warning."""
    if isinstance(request, req.BeginTurn | req.KeepTurn) and not request.then:
        return isinstance(request, req.KeepTurn) or request.number <= match.state.turn.number
    return isinstance(request, req.Dismiss | req.CancelChange)


def fingerprint_name(control: Control, screen: Screen) -> str:
    """What the page calls it. Two kinds of request may hash alike, so their text is hashed."""
    request, entry, pending = screen.fingerprint(control)
    return f"{hash((repr(request or control.identifier), control.price, entry, pending)):x}"


class SheetRow(NamedTuple):
    words: str
    detail: str = ""
    buttons: tuple[Control, ...] = ()
    is_heading: bool = False


class Sheet(NamedTuple):
    kind: str
    title: str
    rows: tuple[SheetRow, ...]
    close: Control

    @property
    def buttons(self) -> list[Control]:
        return [self.close, *(button for row in self.rows for button in row.buttons)]


def _sheet(kind: str, title: str, rows: Iterable[SheetRow]) -> Sheet:
    return Sheet(kind, title, tuple(rows), Control(f"{kind}.close", _("Close"), Appearance(icon=Icon.CROSS)))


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
    """This turn and the last. The latest entry comes first, so a turn's beginning is under its plays."""
    first = max(opener_of(match, match.state.turn.number - 1) or 0, match.cursor - _MOST_ENTRIES)
    rows = tuple(row for index in reversed(range(first, match.cursor)) for row in _rows(match, index, side))
    return _sheet("log", _("Log"), rows or (SheetRow(_("Nothing has been entered yet.")),))


def _rows(match: Match, index: int, side: Side) -> Iterator[SheetRow]:
    step, back = match.step(index), match.cursor - index
    entry, is_next_turn = step.entry, isinstance(step.entry.headline, ev.TurnBegan)
    # The row of its removal stands for a removed entry.
    if not is_next_turn and entry.find(ev.Removed) is None:
        words = narration.headline(step)
        buttons = _mends(match, index, words) if is_own(entry, side) else ()
        yield SheetRow(words, _amounts(step, narration.change_for), buttons)
    if entry.find(ev.TurnBegan):
        number = step.after.turn.number
        words = narration.headline(step) if is_next_turn else _("Turn {number} begins").format(number=number)
        identifier = f"log.remove.{back}" if is_next_turn else f"log.remove.turn.{number}"
        remove = _button(identifier, _("Remove"), words, req.RemoveTurn(index))
        yield SheetRow(words, _amounts(step, narration.turn_payment_for), (remove,), is_heading=True)


def _mends(match: Match, index: int, words: str) -> tuple[Control, ...]:
    entry, back, buttons = match.entries[index], match.cursor - index, []
    if entry.is_play and has_replacement(entry):
        label = pgettext("verb", "Change")
        buttons.append(_button(f"log.change.{back}", label, words, req.BeginChange(index)))
    if mending.can_remove(match, index):
        label = _("Remove") if entry.is_play else _("Take back")
        buttons.append(_button(f"log.remove.{back}", label, words, req.RemoveEntry(index)))
    return tuple(buttons)


def _button(identifier: str, label: str, words: str, request: req.Request) -> Control:
    return Control(identifier, names.with_colon(label, words), Appearance(label), request)


def _amounts(step: Step, amount_for: Callable[[Step, Side], str]) -> str:
    amounts = (
        (names.short(names.leading_name(step.after.setup, side)), amount_for(step, side)) for side in Side
    )
    return " · ".join(f"{name} {amount}" for name, amount in amounts if amount)


def worth(entry: WorthEntry, side: Side) -> Sheet:
    if len(entry.kinds) > 1:
        kinds = tuple(labelled(f"{side}.worth.of.{each}", names.term(each)) for each in entry.kinds)
        return _sheet("worth", _("Which objective?"), (SheetRow("", "", (each,)) for each in kinds))
    kind, points = entry.kinds[0], int(entry.digits or 0)
    request = req.ScoreObjective(side, kind, points) if entry.is_award else req.SetWorth(kind, points)
    save = labelled(f"{side}.worth.save", _("Save"), request, Tone.URGED)

    def key(name: str, label: str) -> Control:
        return labelled(f"{side}.worth.key.{name}", label)._replace(counts_every_click=True)

    rows = [SheetRow("", "", tuple(key(digit, digit) for digit in line)) for line in ("123", "456", "789")]
    if not entry.digits:
        save = labelled(save.identifier, save.name, tone=Tone.DIM)
    rows.append(SheetRow("", "", (key("erase", _("Erase")), key("0", "0"), save)))
    return _sheet("worth", names.with_colon(names.term(kind), entry.digits or "?"), rows)
