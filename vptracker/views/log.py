"""The log as rows: each turn's heading, then its entries."""

from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from vptracker.match import mending
from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.match.turn_starts import opener_of
from vptracker.requests import BeginChange, BeginInsert, GoTo, RemoveEntry, RemoveTurn, Request
from vptracker.rules import events as ev
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Both, Side
from vptracker.text import names, narration, results
from vptracker.text.translation import N_, _, in_sentence, language, ngettext, pgettext
from vptracker.views.controls import Control, Tone, labelled
from vptracker.views.messages import can_be_replaced


class Place(NamedTuple):
    entry: int
    is_entry: bool
    """False for the heading above that entry."""


class LogRow(NamedTuple):
    title: str
    is_undone: bool
    number: str = ""
    """Empty for a turn's heading."""
    changes: Both[str] = Both("", "")
    note: str = ""
    score: str = ""
    is_marked: bool = False
    """It was allowed anyway, was mended, or is a mend."""
    is_removed: bool = False
    spoken: str = ""
    is_quiet: bool = False
    """A tick, or a turn that was put in. It is drawn small."""
    is_heading: bool = False
    """It names a turn, and can be removed. If it is a press of "Next turn" too, it is an entry."""


class LogButtons(NamedTuple):
    insert: Control
    change: Control
    remove: Control
    go_to: Control


class LogView:
    """Words a row only when it is asked for, so a long match costs no more than a short one."""

    def __init__(self, match: Match, earlier: "LogView | None" = None) -> None:
        self.match = match
        shared = _entries_in_common(earlier.match, match) if earlier else 0
        kept = (
            earlier.places[: bisect_left(earlier.places, (shared, False))] if earlier else [Place(-1, False)]
        )
        self.rows_kept = len(kept)
        """How many rows at the top are in the same places as in the earlier view."""
        self.places: list[Place] = kept + _places_from(match, shared)
        self._marks = _marks(match)
        self._language = language()
        self.first_changed_row = 0
        """The rows above it read as they did in the earlier view."""
        if earlier and (earlier._marks, earlier._language) == (self._marks, self._language):
            self.first_changed_row = min(earlier.latest_row, self.latest_row) + 1

    def __len__(self) -> int:
        return len(self.places)

    @property
    def sides(self) -> str:
        ruleset, setup = self.match.ruleset, self.match.setup
        sides = " : ".join(names.leading_name(setup, side) for side in Side)
        return f"{in_sentence(ruleset.points_name)} · {sides}" if ruleset.renames_points else sides

    @property
    def latest_row(self) -> int:
        """The row of the latest entry in force."""
        return bisect_left(self.places, (self.match.cursor, False)) - 1

    def cursor_after(self, row: int) -> int:
        entry, is_entry = self.places[row]
        return max(0, entry + is_entry)

    def row(self, row: int, is_brief: bool = False) -> LogRow:
        """A brief one names a spend without its effect, so that it fits on one line."""
        index, is_entry = self.places[row]
        match, is_undone = self.match, index >= self.match.cursor
        if is_entry:
            mark = self._marks.get(index)
            return _entry_row(match.ruleset, match.step(index), index, is_undone, mark, is_brief, language())
        title = names.turn_name(turn_played(match.states[index + 1]))
        paid = [narration.turn_payment_for(match.step(index), side) if index >= 0 else "" for side in Side]
        spoken = ", ".join(filter(None, [title, *paid]))
        return LogRow(title, is_undone, changes=Both(*paid), spoken=spoken, is_heading=True)

    def buttons(self, selected: int | None) -> LogButtons:
        match, index, cursor = self.match, -1, self.match.cursor
        removal: Request | None = None
        if selected is not None:
            place, cursor = self.places[selected], self.cursor_after(selected)
            index = place.entry if place.is_entry else -1
            if not place.is_entry and 0 <= place.entry < match.cursor:
                opener = opener_of(match, match.states[place.entry + 1].turn.number)
                removal = None if opener is None else RemoveTurn(opener)
        changed = mending.entry_to_change(match, index)
        can_change = changed is not None and can_be_replaced(match.entries[changed])
        insert = _button("log.insert", _("Insert"), BeginInsert(index) if 0 <= index < match.cursor else None)
        removal = RemoveEntry(index) if mending.can_remove(match, index) else removal
        return LogButtons(
            insert._replace(tip=_("Put a forgotten entry in before the selected one")),
            _button("log.change", pgettext("verb", "Change"), BeginChange(index) if can_change else None),
            _button("log.remove", _("Remove"), removal),
            _go_to(cursor, cursor - match.cursor),
        )


def _marks(match: Match) -> dict[int, str]:
    """The word for each entry that a mend has touched on purpose, not yet translated."""
    void = match.mends_taken_back()
    standing = (mend for place, mend in match.mends_in_force.items() if place not in void)
    marks = {
        each.index: N_("inserted") if each.kind is ev.Mend.INSERTED else N_("mended") for each in standing
    }
    return marks | dict.fromkeys(void, N_("taken back"))


@lru_cache(maxsize=128)  # Every row in view is painted again at each new entry.
def _entry_row(
    ruleset: Ruleset,
    step: Step,
    index: int,
    is_undone: bool,
    mark: str | None,
    is_brief: bool,
    _language: str,
) -> LogRow:
    entry, turn = step.entry, turn_played(step.after)
    changes, score = Both(*(narration.change_for(step, side) for side in Side)), narration.pools(step.after)
    is_removed = entry.find(ev.Removed) is not None
    is_free = isinstance(entry.headline, ev.Reinforced) and entry.headline.is_free
    marks = [_(mark)] if mark and not is_removed else []
    marks += [_("undone")] if is_undone else []
    mend = entry.find(ev.Mended)
    begins_turn = mend is not None and mend.kind is ev.Mend.TURN_BEGUN
    is_under_heading = turn != turn_played(step.before)
    title = narration.headline(step, numbered=True)
    notes = narration.consequences(step, with_turn=not (begins_turn or is_under_heading), numbered=True)
    if why := results.why_it_ended(ruleset, step):
        notes, score = why, ""  # The pools would be taken for the result.
    is_quiet = begins_turn or isinstance(entry.headline, ev.Activated)
    is_heading = isinstance(entry.headline, ev.TurnBegan) and is_under_heading
    if is_heading:
        title, notes = names.turn_name(turn), []  # Its changes show what the turn paid.
    elif mend and begins_turn:  # The heading and the mark on that entry say the rest.
        title = _("Turn put in before entry {number}").format(number=mend.index + 1)
    elif is_brief and isinstance(entry.headline, ev.Spent):
        title = narration.brief(entry.headline, step.after.setup)
    return LogRow(
        title=title,
        is_undone=is_undone,
        number=str(index + 1),
        changes=changes,
        note=" · ".join([*marks, *notes]),
        score="" if is_quiet else score,
        is_marked=bool(
            mark or not entry.is_play or entry.find(ev.Overridden) or entry.find(ev.Shortfall) or is_free
        ),
        is_removed=is_removed or (mark is not None and mend is not None),
        spoken=", ".join(filter(None, [narration.account(step), *why, changes.a, changes.b, score, *marks])),
        is_quiet=is_quiet,
        is_heading=is_heading,
    )


def _button(identifier: str, label: str, request: Request | None, tone: Tone = Tone.PLAIN) -> Control:
    return labelled(identifier, label, request, tone if request else Tone.DIM)


def _go_to(cursor: int, steps: int) -> Control:
    if steps < 0:
        label = ngettext("Undo to here: {count} later entry", "Undo to here: {count} later entries", -steps)
        return _button("log.undo-to-here", label, GoTo(cursor), Tone.OUTLINED)
    if steps > 0:
        return _button("log.undo-to-here", _("Redo to here"), GoTo(cursor))
    return _button("log.undo-to-here", _("Undo to here"), None)


def _entries_in_common(one: Match, other: Match) -> int:
    """Two versions of a match share their state objects up to the first entry in which they differ."""
    places = range(1, min(len(one.states), len(other.states)))
    return bisect_left(places, True, key=lambda index: one.states[index] is not other.states[index])


def _places_from(match: Match, first: int) -> list[Place]:
    places = []
    for index, (before, turn) in enumerate(pairwise(map(turn_played, match.states[first:])), first):
        if turn != before and not isinstance(match.entries[index].headline, ev.TurnBegan):
            places.append(Place(index, False))
        places.append(Place(index, True))
    return places
