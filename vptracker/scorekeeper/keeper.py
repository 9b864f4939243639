"""The one way in to the open match, and the one way out."""

from datetime import datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from vptracker.clock import Clock, SystemClock
from vptracker.rules.match import Match
from vptracker.rules.naming import with_note
from vptracker.rules.words import Objective
from vptracker.scorekeeper import requests as host
from vptracker.scorekeeper._device import DeviceState
from vptracker.scorekeeper._play import Play
from vptracker.scorekeeper._presses import Presses
from vptracker.scorekeeper._table import Table
from vptracker.scorekeeper.happenings import Outcome
from vptracker.scorekeeper.screen import Screen
from vptracker.storage.errors import cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_file import Record
from vptracker.storage.saver import MatchSaver
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.storage.shelf import Shelf
from vptracker.views.requests import Request
from vptracker.views.situation import Situation


class Device:
    """The laptop, or one phone. The scorekeeper keeps its message lines for as long as the host keeps it."""

    is_phone = False
    """A phone shows one side's line alone, and has neither keys nor a mouse."""


class Scorekeeper:
    """Holds the open match, its saving and its settings. Only `handle` changes any of them."""

    def __init__(
        self, folders: Folders, clock: Clock | None = None, settings_file: SettingsFile | None = None
    ) -> None:
        self.folders, self.shelf, self.clock = folders, Shelf(folders.matches), clock or SystemClock()
        self._table = Table(self.shelf, settings_file or SettingsFile(folders.settings), self.clock)
        self._devices = WeakKeyDictionary[Device, DeviceState]()

    def handle(self, device: Device, request: Request | host.HostRequest) -> Outcome:
        table, state = self._table, self._state_of(device)
        table.outcome, table.devices = Outcome(), list(self._devices.values())
        play = Play(table, state)
        match request:
            case host.Resume():
                table.resume()
            case host.Begin():
                table.begin(request.setup, request.ruleset)
            case host.Open():
                table.open_file(request.path)
            case host.Save():
                table.save()
            case host.SaveTo():
                table.saving.saver = MatchSaver(self.shelf, request.path, clock=self.clock)
            case host.Perform():
                play.perform(request.command, request.way)
            case host.PerformInstead():
                play.perform_instead(request.command, request.way)
            case host.ChangeSetup():
                play.change_setup(request.wanted)
            case host.SetNote():
                play.replace_match(with_note(self.match, request.note))
            case host.SetDate():
                play.set_date(request.started)
            case host.ReplaceMatch():
                if request.is_renaming:
                    table.saving.saver.note_renaming(self.record, self.record._replace(match=request.match))
                play.replace_match(request.match)
            case host.SetPaused():
                table.set_paused(request.paused)
            case host.Tick():
                table.tick()
            case host.Configure():
                table.configure(request.changes)
            case host.SetWorth():
                table.set_worth(request.objective, request.points)
            case host.Notify():
                table.add_notice(request.notice)
            case host.DismissNotice():
                table.dismiss_notice()
            case _:
                Presses(table, state).handle(request)
        return table.outcome

    def screen(self, device: Device) -> Screen:
        state, situation = self._state_of(device), self.situation(device)
        return replace(
            state.with_choice_shown(state.screen_without_messages(situation, self.settings)),
            messages=state.messages(situation, self.worths),
            not_saved=cause_of(self.save_error) if self.save_error else "",
            notices=tuple(self._table.notices),
        )

    @property
    def wakes_at(self) -> float | None:
        """The clock's `seconds` at which the host should send a `Tick`, if it need send one at all."""
        return self._table.wakes_at

    # For dialogs and scripts to read

    def situation(self, device: Device) -> Situation:
        """What that device's next command would meet."""
        return self._table.open.situation(self._state_of(device).awaiting)

    @property
    def match(self) -> Match:
        return self._table.open.match

    @property
    def record(self) -> Record:
        return self._table.open.record

    @property
    def changed(self) -> datetime | None:
        """When the match last changed, for a copy of it to keep."""
        return self._table.saving.saver.changed

    @property
    def path(self) -> Path:
        return self._table.saving.saver.path

    @property
    def save_error(self) -> OSError | None:
        return self._table.saving.error

    @property
    def settings(self) -> Settings:
        return self._table.preferences.settings

    @property
    def worths(self) -> dict[Objective, int]:
        """What objectives pay: as the rules state, or else as the players said for these rules and mode."""
        return self._table.worths

    def _state_of(self, device: Device) -> DeviceState:
        if device not in self._devices:
            self._devices[device] = DeviceState(device.is_phone)
        return self._devices[device]
