"""The one object through which the window reads and changes the match: a thin adapter of the scorekeeper."""

from pathlib import Path

from vptracker.clock import Clock
from vptracker.qt_host import QtHost
from vptracker.rules.commands import Command
from vptracker.rules.match import Match
from vptracker.rules.offers import Offer
from vptracker.rules.refusals import Way
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.words import Objective
from vptracker.scorekeeper import Scorekeeper
from vptracker.scorekeeper import requests as host
from vptracker.scorekeeper.happenings import Change, Motion, Refused
from vptracker.storage.errors import cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_file import Record
from vptracker.storage.settings import Settings, SettingsFile
from vptracker.views import requests as req
from vptracker.views.situation import Situation

__all__ = ["Change", "Motion", "Refused", "Tracker"]


class Tracker(QtHost):
    """Each method makes one request, which documents it. Call `resume`, `begin` or `open` first."""

    def __init__(
        self, folders: Folders, settings_file: SettingsFile | None = None, clock: Clock | None = None
    ) -> None:
        super().__init__(Scorekeeper(folders, clock, settings_file))
        self.folders, self.shelf = folders, self.keeper.shelf

    def resume(self) -> None:
        self.handle(host.Resume())

    def begin(self, setup: Setup, ruleset: Ruleset) -> None:
        self.handle(host.Begin(setup, ruleset))

    def open(self, path: Path) -> None:
        """Raises FileProblem, and then the open match stays."""
        if problem := self.handle(host.Open(path)).problem:
            raise problem

    def perform(self, command: Command, way: Way | None = None) -> bool:
        return self.handle(host.Perform(command, way)).was_played

    def perform_instead(self, command: Command, way: Way | None = None) -> bool:
        return self.handle(host.PerformInstead(command, way)).was_played

    def undo(self) -> None:
        self.go_to(self.match.cursor - 1)

    def redo(self) -> None:
        self.go_to(self.match.cursor + 1)

    def go_to(self, cursor: int) -> None:
        self.handle(req.GoTo(cursor))

    def begin_change(self, index: int) -> None:
        self.handle(req.BeginChange(index))

    def cancel_change(self) -> bool:
        """Says whether an entry was being changed."""
        return bool(self.handle(req.CancelChange()).happenings)

    def remove(self, index: int) -> bool:
        return self.handle(req.RemoveEntry(index)).was_played

    def catch_up_turn(self) -> bool:
        return self.handle(req.CatchUpTurn()).was_played

    def change_setup(self, wanted: Setup) -> None:
        self.handle(host.ChangeSetup(wanted))

    def set_note(self, note: str) -> None:
        self.handle(host.SetNote(note))

    def set_paused(self, paused: bool) -> None:
        self.handle(host.SetPaused(paused))

    def save(self) -> bool:
        self.handle(host.Save())
        return self.save_error is None

    def configure(self, **changes: object) -> None:
        self.handle(host.Configure(changes))

    def set_worth(self, objective: Objective, points: int) -> None:
        self.handle(host.SetWorth(objective, points))

    def worth(self, objective: Objective) -> int | None:
        return self.worths.get(objective)

    @property
    def match(self) -> Match:
        return self.keeper.match

    @match.setter
    def match(self, match: Match) -> None:
        self.handle(host.ReplaceMatch(match))

    @property
    def path(self) -> Path:
        return self.keeper.path

    @path.setter
    def path(self, path: Path) -> None:
        self.handle(host.SaveTo(path))

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def record(self) -> Record:
        return self.keeper.record

    @property
    def situation(self) -> Situation:
        return self.keeper.situation(self.laptop)

    @property
    def offers(self) -> dict[Command, Offer]:
        return self.situation.offers

    @property
    def save_error(self) -> OSError | None:
        return self.keeper.save_error

    @property
    def save_trouble(self) -> str:
        return cause_of(self.save_error) if self.save_error else ""

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    @property
    def worths(self) -> dict[Objective, int]:
        return self.keeper.worths
