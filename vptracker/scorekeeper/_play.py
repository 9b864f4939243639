"""Plays, mends and undoes for one device, and has every device's message lines follow."""

from datetime import datetime

from msgspec.structs import replace

from vptracker.rules import mending
from vptracker.rules.arrangements import commands_to_reach
from vptracker.rules.commands import Command
from vptracker.rules.events import Mend, Mended
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.match import Match, Step
from vptracker.rules.naming import with_names
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side
from vptracker.scorekeeper._device import DeviceState
from vptracker.scorekeeper._open_match import Awaiting
from vptracker.scorekeeper._table import Table
from vptracker.scorekeeper.happenings import Announced, Change, LineAbandoned, Motion, News, Refused
from vptracker.storage.copies import identity_of, with_date
from vptracker.views import messages
from vptracker.views.requests import View
from vptracker.views.situation import Situation


class Play:
    """Each method that may be refused says whether it was done."""

    def __init__(self, table: Table, device: DeviceState) -> None:
        self._table, self._device = table, device

    @property
    def match(self) -> Match:
        return self._table.open.match

    @property
    def situation(self) -> Situation:
        return self._table.open.situation(self._device.awaiting)

    @property
    def _seconds(self) -> int:
        return self._table.open.seconds if self._table.open.has_begun else 0

    # New entries. Mends are tried with any shortfall let stand, so that a refusal can say what it would be.

    def perform(self, command: Command, way: Way | None = None) -> bool:
        return self._offer(self._outcome(self.match, self._device.awaiting, command, way), command)

    def perform_instead(self, command: Command, way: Way | None = None) -> bool:
        if not self.match.can_undo:
            return self.perform(command, way)
        mend = self.match.entries[self.match.cursor - 1].find(Mended)
        earlier = self.match.go_to(self.match.cursor - 1)
        if isinstance(earlier, Refusal):
            return self._offer(earlier)
        place = Awaiting(mend.index, mend.kind is Mend.INSERTED) if mend else None
        return self._offer(self._outcome(earlier, place, command, way), command)

    def remove(self, index: int) -> bool:
        return self._offer(mending.remove(self.match, index, self._seconds, let_stand=True))

    def catch_up_turn(self) -> bool:
        return self._offer(mending.catch_up_turn(self.match, self._seconds, let_stand=True))

    def let_stand(self) -> None:
        if self._device.unpaid:
            self._take(self._device.unpaid)
        else:
            self._offer(Refusal(Code.NOT_APPLICABLE))

    def _outcome(
        self, match: Match, place: Awaiting | None, command: Command, way: Way | None
    ) -> Match | Refusal:
        if place is None:
            return match.perform(command, way, self._seconds)
        mend = mending.insert if place.is_insertion else mending.change
        return mend(match, place.entry, command, way, self._seconds, let_stand=True)

    def _offer(self, outcome: Match | Refusal, command: Command | None = None) -> bool:
        if isinstance(outcome, Refusal):
            self._refuse(Refused(command, outcome))
        elif (mend := outcome.entries[-1].find(Mended)) and mend.unpaid:
            self._refuse(Refused(command, Refusal(Code.ENTRY_UNPAID, mend.first_unpaid_number)), outcome)
        else:
            self._take(outcome)
            return True
        return False

    def _take(self, match: Match) -> None:
        table, dropped = self._table, len(self.match.entries) - self.match.cursor
        if dropped > MOST_ENTRIES_DROPPED:
            match = replace(match, identity=identity_of(table.open.record))
            line = replace(self.match.at(len(self.match.entries)), abandoned=True, identity=match.identity)
            table.saving.saver.keep_abandoned(table.open.record._replace(match=line))
        match = table.open.start_with(match)
        self._move_to(match, Motion.PLAYED, match.step(match.cursor - 1))
        if dropped > MOST_ENTRIES_DROPPED:
            self.show_abandoned(dropped)
            table.tell(LineAbandoned(dropped), Announced(messages.line_abandoned(dropped)))

    # Undo and redo

    def go_to(self, cursor: int) -> bool:
        was, match = self.match.cursor, self.match.go_to(cursor)
        if isinstance(match, Refusal):
            return self._offer(match)
        if match.cursor < was:
            self._move_to(match, Motion.UNDONE, match.step(match.cursor), was - max(cursor, 0))
        elif match.cursor > was:
            self._move_to(match, Motion.REDONE, match.step(match.cursor - 1))
        return match.cursor != was

    def _move_to(self, match: Match, motion: Motion, step: Step, entries_undone: int = 0) -> None:
        before, is_undone = self.match, motion is Motion.UNDONE
        self._table.adopt(match, self._device)
        undone = step if is_undone else None
        self._device.clear_messages(undone, entries_undone)
        for device in self._table.devices:
            for line in () if device is self._device else device.lines.values():
                line.follow(self._table.open.situation(device.awaiting), undone, entries_undone)
        spoken = messages.spoken_change(match.ruleset, step, is_undone, before.state, match.state)
        self._table.tell(Change(motion, step), Announced(spoken))

    # Changes that are no entry

    def replace_match(self, match: Match) -> None:
        self._table.adopt(match, self._device)
        self._table.tell(News.SITUATION_CHANGED)

    def set_date(self, started: datetime) -> None:
        match, self._table.open.started, _seconds = with_date(self._table.open.record, started)
        self.replace_match(match)

    def change_setup(self, wanted: Setup) -> None:
        self.replace_match(with_names(self.match, wanted))
        for command in commands_to_reach(self.match.state, wanted):
            self.perform(command)

    # The entry being changed

    def begin_change(self, index: int) -> None:
        entry = mending.entry_to_change(self.match, index)
        self._await(None if entry is None else Awaiting(entry))

    def begin_insert(self, index: int) -> None:
        self._await(Awaiting(index, is_insertion=True) if 0 <= index < self.match.cursor else None)

    def _await(self, place: Awaiting | None) -> None:
        self.show(View.DISPLAY, False)
        self._device.set_awaiting(place)
        self._table.tell(News.SITUATION_CHANGED)
        lines = self._device.messages(self.situation, self._table.worths)
        self.announce(max(Side, key=lambda side: len(lines[side].choices)))

    def cancel_change(self) -> bool:
        """Says whether an entry was being changed."""
        if self._device.awaiting is None:
            return False
        self._device.set_awaiting(None)
        self._table.tell(News.SITUATION_CHANGED)
        return True

    # What the device shows

    def show(self, view: View, is_shown: bool) -> None:
        if is_shown != (view in self._device.views):
            self._device.views ^= {view}
            if view is View.DISPLAY:
                self._device.chosen = None
            self._table.tell(News.VIEWS_CHANGED)
        if is_shown and view is View.DISPLAY:  # It would not show that a replacement is awaited.
            self.cancel_change()

    def show_abandoned(self, entries: int) -> None:
        for line in self._device.lines.values():
            line.entries_abandoned = entries

    def announce(self, side: Side) -> None:
        message = self._device.lines[side].message(self.situation, self._table.worths)
        self._table.tell(Announced(messages.spoken(message)))

    def _refuse(self, refused: Refused, unpaid: Match | None = None) -> None:
        self._device.unpaid = unpaid
        for line in self._device.lines.values():
            line.note_refusal(*refused, unpaid)
        self._table.tell(refused)
        self.announce(next(side for side, line in self._device.lines.items() if line.is_waiting))
