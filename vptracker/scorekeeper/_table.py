"""What all devices share. Each change to it is saved, or reported as unsaved, before it is told."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from vptracker.clock import Clock
from vptracker.rules.match import Match
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.words import Objective
from vptracker.scorekeeper._device import DeviceState
from vptracker.scorekeeper._open_match import OpenMatch
from vptracker.scorekeeper._opening import Opener, Opening
from vptracker.scorekeeper._preferences import Preferences
from vptracker.scorekeeper._saving import Saving
from vptracker.scorekeeper.happenings import Announced, Happening, News, Noticed, Outcome
from vptracker.storage.errors import FileProblem, cause_of
from vptracker.storage.match_file import Record
from vptracker.storage.saver import MatchSaver
from vptracker.storage.settings import SettingsFile
from vptracker.storage.shelf import Shelf
from vptracker.text.translation import _


class Table:
    open: OpenMatch

    def __init__(self, shelf: Shelf, settings_file: SettingsFile, clock: Clock) -> None:
        self.shelf, self.clock = shelf, clock
        self.saving, self.preferences = Saving(clock), Preferences(settings_file)
        self.notices = self.preferences.notices_at_launch()
        self.devices: Iterable[DeviceState] = ()
        self.outcome = Outcome()
        """What has come of the request in hand so far."""
        self.has_match = False
        self._opener = Opener(shelf, clock, self._notice)

    def tell(self, *happenings: Happening) -> None:
        self.outcome.happenings += happenings

    # Opening a match

    def resume(self) -> None:
        self._switch_to(self._opener.last_played())

    def begin(self, setup: Setup, ruleset: Ruleset) -> None:
        self.save()
        self._switch_to(self._opener.new(setup, ruleset))

    def open_file(self, path: Path) -> None:
        self.save()  # If another program has replaced this very file, play moves to a copy first.
        try:
            opening = self._opener.file(path, self.saving.saver.path if self.has_match else None)
        except FileProblem as problem:
            self.outcome.problem = problem
        else:
            if opening:
                self._switch_to(opening)

    def _switch_to(self, opening: Opening) -> None:
        self.saving.saver = MatchSaver(self.shelf, opening.path, opening.on_disk, self.clock)
        self.saving.saver.start_from(opening.record, opening.changed)
        self._show(opening.record)
        if not opening.is_saved:
            self.save()

    def _show(self, record: Record) -> None:
        self.open, self.has_match = OpenMatch(record, self.clock), True
        for device in self.devices:
            device.awaiting = device.chosen = None
            device.clear_messages()
        self.tell(News.OPENED)

    # Changing and saving it

    def adopt(self, match: Match, source: DeviceState) -> None:
        """Another device goes on changing its entry, as long as that is still in its place."""
        before = self.open.match
        for device in self.devices:
            device.unpaid, device.shows_chosen = None, False
            if awaiting := device.awaiting:
                index = awaiting.entry
                is_in_place = index < match.cursor and match.entries[index] is before.entries[index]
                device.set_awaiting(awaiting if is_in_place and device is not source else None)
        self.open.set_match(match)
        self.save()

    def save(self) -> None:
        if not self.has_match:
            return
        was_failing, saver = self.saving.error is not None, self.saving.saver
        self.saving.save(self.open.record)
        self.preferences.catch_up()
        if saver.taken_in:
            self._show(saver.taken_in)
        if was_failing or self.saving.error:
            self.tell(News.SAVING_CHANGED)
        while saver.notices:
            self._notice(saver.notices.pop(0))

    # Time

    def set_paused(self, is_paused: bool) -> None:
        match = self.open.match
        self.open.set_match(replace(match, paused=is_paused and not match.state.result))
        self.save()
        self.tell(News.SITUATION_CHANGED)

    @property
    def wakes_at(self) -> float | None:
        times = (self.open.changes_at, self.saving.retries_at) if self.has_match else ()
        return min((each for each in times if each is not None), default=None)

    def tick(self) -> None:
        if self._has_come(self.open.changes_at):
            minute = self.open.seconds_shown // 60
            self.open.refresh()
            if self.open.seconds_shown // 60 == minute:
                self.tell(News.SITUATION_CHANGED)
            else:
                self.save()
                self.tell(News.MINUTE_PASSED)
        if self._has_come(self.saving.retries_at):
            self.save()

    def _has_come(self, time: float | None) -> bool:
        return time is not None and time <= self.clock.seconds()

    # Settings and notices

    def configure(self, changes: dict[str, object]) -> None:
        try:
            self.preferences.change(changes)
        except OSError as error:
            if not self.saving.error:  # One warning is enough.
                self._notice(_("The settings were not saved: {cause}.").format(cause=cause_of(error)))
        self.tell(News.SETTINGS_CHANGED)

    @property
    def worths(self) -> dict[Objective, int]:
        return self.preferences.worths(self.open.match)

    def set_worth(self, objective: Objective, points: int) -> None:
        if changes := self.preferences.changes_to_remember(self.open.match, objective, points):
            self.configure(changes)

    def add_notice(self, notice: str) -> None:
        """The newest is shown first, because it answers what the players have just done."""
        if notice not in self.notices:
            self.notices.insert(0, notice)
            self.tell(Announced(notice))

    def dismiss_notice(self) -> None:
        if self.notices and self.notices.pop(0) == self.preferences.settings.unread_notice:
            self.configure({"unread_notice": ""})

    def _notice(self, notice: str) -> None:
        self.tell(Noticed(notice))
        self.add_notice(notice)
