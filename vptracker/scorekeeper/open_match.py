"""The open match: its date, its clock and its file."""

from msgspec.structs import replace

from vptracker.clock import Clock, MatchClock
from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.match.pending import PendingMend
from vptracker.rules import events as ev
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.refusals import Refusal
from vptracker.scorekeeper.opening import Opening
from vptracker.scorekeeper.saver import MatchSaver
from vptracker.storage.identity import new_identity
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record
from vptracker.views.situation import Situation

_PAST_THE_MINUTE = 0.02  # So that a timer that is a little early still finds the new minute.


class OpenMatch:
    def __init__(self, folder: MatchFolder, opening: Opening, clock: Clock) -> None:
        self.replaced = opening.replaced
        self.saver, self._clock = MatchSaver(folder, opening, clock), clock
        self.load(opening.record)

    def load(self, record: Record) -> None:
        match, self.started = record.match, record.started
        self._match_clock = MatchClock(record.seconds, self._clock.seconds)
        self.has_begun = len(match.entries) - match.cursor > MOST_ENTRIES_DROPPED
        """False while it has only been set up, perhaps long ago, or has a slip that was undone then."""
        self.set_match(match)

    def take_details(self, record: Record) -> None:
        """They were edited elsewhere, so they keep their stamps."""
        self.saver.stamped, self.started = record, record.started
        self.set_match(record.match)

    @property
    def seconds(self) -> int:
        return self._match_clock.read()

    @property
    def record(self) -> Record:
        return self.saver.stamped._replace(match=self.match, started=self.started, seconds=self.seconds)

    @property
    def entry_seconds(self) -> int:
        """The time for a new entry. The first move sets the clock to zero."""
        return self.seconds if self.has_begun else 0

    def abandon_undone(self, successor: Match) -> Match:
        """Keep the undone entries as a past match. Returns the successor, with their shared identity."""
        identity, whole = self.record.identity.lasting_identity(), self.match.go_to(len(self.match.entries))
        line = self.match if isinstance(whole, Refusal) else whole
        self.saver.keep_abandoned(
            self.record._replace(match=replace(line, abandoned=True, identity=identity))
        )
        return replace(successor, identity=identity)

    def start_with(self, match: Match) -> Match:
        """If its new entry is the first move, date the match, start its clock, and give it an identity."""
        if self.has_begun or not _has_move(match.entries[-1:]):
            return match
        identity = self.record.identity.lasting_identity() if _may_have_ended(self.match) else new_identity()
        if not match.dated_by_hand:
            self.started = self._clock.now().replace(microsecond=0)
        self._match_clock = MatchClock(0, self._clock.seconds)
        return replace(match, identity=identity)

    def set_match(self, match: Match) -> None:
        self.match = match
        if match.entries or not (self.replaced and self.replaced.exists()):  # It may have been deleted.
            self.replaced = None
        self.has_begun = self.has_begun or _has_move(match.entries[: match.cursor])
        self.refresh()

    def refresh(self) -> None:
        """Take the time that the screens show, and work out when they next change by themselves."""
        match = self.match
        is_running = bool(self.has_begun or self.seconds) and not (match.paused or match.state.result)
        self._match_clock.set_running(is_running)
        self.seconds_shown = self.seconds
        self._situations: dict[PendingMend | None, Situation] = {}
        wait, lapses_at = self._match_clock.to_next_minute() + _PAST_THE_MINUTE, match.lapses_at()
        if lapses_at is not None and lapses_at > self.seconds_shown:
            wait = min(wait, lapses_at - self.seconds_shown)
        self.changes_at = self._clock.seconds() + wait if is_running else None

    def situation(self, pending: PendingMend | None) -> Situation:
        """Devices that are changing no entry share one."""
        if pending not in self._situations:
            situation = Situation.of(self.match, self.seconds_shown, pending)
            self._situations[pending] = situation._replace(can_go_back=self.replaced is not None)
        return self._situations[pending]


def _has_move(entries: tuple[Entry, ...]) -> bool:
    return any(entry.is_play and not isinstance(entry.headline, ev.SET_UP) for entry in entries)


def _may_have_ended(undone: Match) -> bool:
    """A copy may then still count that ending. After a mere trial move, there is nothing to continue."""
    if _has_move(undone.entries):
        return any(entry.find(ev.MatchEnded) for entry in undone.entries)
    return bool(undone.identity and undone.entries)  # A change of set-up has dropped what was undone.
