"""Plays, mends and undoes for one device, and has every device's message lines follow."""

from msgspec.structs import replace

from vptracker.rules import mending
from vptracker.rules.arrangements import commands_to_reach
from vptracker.rules.commands import Command
from vptracker.rules.events import Mended
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.match import Match, Step
from vptracker.rules.naming import with_names
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.setup import Setup
from vptracker.rules.words import Side
from vptracker.scorekeeper._device import DeviceState
from vptracker.scorekeeper._table import Table
from vptracker.scorekeeper.happenings import Announced, Change, LineAbandoned, Motion, News, Refused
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
        return self._table.open.situation(self._device.changing)

    # New entries

    def perform(self, command: Command, way: Way | None = None) -> bool:
        return self._take(self._outcome(self.match, self._device.changing, command, way), command)

    def perform_instead(self, command: Command, way: Way | None = None) -> bool:
        if not self.match.can_undo:
            return self.perform(command, way)
        mend = self.match.entries[self.match.cursor - 1].find(Mended)
        earlier = self.match.go_to(self.match.cursor - 1)
        if isinstance(earlier, Refusal):
            return self._take(earlier)
        return self._take(self._outcome(earlier, mend.index if mend else None, command, way), command)

    def remove(self, index: int) -> bool:
        return self._take(mending.remove(self.match, index, self._table.open.seconds))

    def catch_up_turn(self) -> bool:
        return self._take(mending.catch_up_turn(self.match, self._table.open.seconds))

    def _outcome(
        self, match: Match, changing: int | None, command: Command, way: Way | None
    ) -> Match | Refusal:
        seconds = self._table.open.seconds
        if changing is None:
            return match.perform(command, way, seconds)
        return mending.change(match, changing, command, way, seconds)

    def _take(self, outcome: Match | Refusal, command: Command | None = None) -> bool:
        if isinstance(outcome, Refusal):
            self._refuse(Refused(command, outcome))
            return False
        table, dropped = self._table, len(self.match.entries) - self.match.cursor
        if dropped > MOST_ENTRIES_DROPPED:
            line = replace(self.match.at(len(self.match.entries)), abandoned=True)
            table.saving.saver.keep_abandoned(table.open.record._replace(match=line))
        table.open.is_paused = False
        self._move_to(outcome, Motion.PLAYED, outcome.step(outcome.cursor - 1))
        if dropped > MOST_ENTRIES_DROPPED:
            self.show_abandoned(dropped)
            table.tell(LineAbandoned(dropped), Announced(messages.line_abandoned(dropped)))
        return True

    # Undo and redo

    def go_to(self, cursor: int) -> bool:
        was, match = self.match.cursor, self.match.go_to(cursor)
        if isinstance(match, Refusal):
            return self._take(match)
        if match.cursor < was:
            self._move_to(match, Motion.UNDONE, match.step(match.cursor))
        elif match.cursor > was:
            self._move_to(match, Motion.REDONE, match.step(match.cursor - 1))
        return match.cursor != was

    def _move_to(self, match: Match, motion: Motion, step: Step) -> None:
        before, is_undone = self.match, motion is Motion.UNDONE
        self._table.adopt(match, self._device)
        for device in self._table.devices:
            device.clear_messages(step if is_undone else None, before.cursor - match.cursor)
        spoken = messages.spoken_change(match.ruleset, step, is_undone, before.state, match.state)
        self._table.tell(Change(motion, step), Announced(spoken))

    # Changes that are no entry

    def replace_match(self, match: Match) -> None:
        self._table.adopt(match, self._device)
        self._table.tell(News.SITUATION_CHANGED)

    def change_setup(self, wanted: Setup) -> None:
        self.replace_match(with_names(self.match, wanted))
        for command in commands_to_reach(self.match.state, wanted):
            self.perform(command)

    # The entry being changed

    def begin_change(self, index: int) -> None:
        self.show(View.DISPLAY, False)
        self._device.set_changing(mending.entry_to_change(self.match, index))
        self._table.tell(News.SITUATION_CHANGED)
        lines = self._device.messages(self.situation, self._table.worths)
        self.announce(max(Side, key=lambda side: len(lines[side].choices)))

    def cancel_change(self) -> bool:
        """Says whether an entry was being changed."""
        if self._device.changing is None:
            return False
        self._device.set_changing(None)
        self._table.tell(News.SITUATION_CHANGED)
        return True

    # What the device shows

    def show(self, view: View, is_shown: bool) -> None:
        if is_shown != (view in self._device.views):
            self._device.views ^= {view}
            self._table.tell(News.VIEWS_CHANGED)
        if is_shown and view is View.DISPLAY:  # It would not show that a replacement is awaited.
            self.cancel_change()

    def show_abandoned(self, entries: int) -> None:
        for line in self._device.lines.values():
            line.entries_abandoned = entries

    def announce(self, side: Side) -> None:
        message = self._device.lines[side].message(self.situation, self._table.worths)
        self._table.tell(Announced(messages.spoken(message)))

    def _refuse(self, refused: Refused) -> None:
        self.show(View.DISPLAY, False)  # It has no message line for the reason.
        for line in self._device.lines.values():
            line.note_refusal(*refused)
        self._table.tell(refused)
        self.announce(next(side for side, line in self._device.lines.items() if line.is_waiting))
