"""The open match: which one it is, its clock, its saving, and the settings and notices that go with it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from vptracker.clock import Clock, MatchClock
from vptracker.match.match import Match
from vptracker.match.mending import PendingMend
from vptracker.requests import FormName, OpenForm, Rematch
from vptracker.rules import events as ev
from vptracker.rules.limits import MOST_ENTRIES_DROPPED
from vptracker.rules.refusals import Refusal
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Objective
from vptracker.scorekeeper import opening
from vptracker.scorekeeper.opening import LoadedMatch, Offer
from vptracker.scorekeeper.outcome import Announced, Changed, Noticed, Report
from vptracker.scorekeeper.saver import MatchSaver
from vptracker.storage.defaults import printed_rules, rematch_of, to_play_again
from vptracker.storage.files import FileProblem, cause_of
from vptracker.storage.folders import Folders
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, new_identity
from vptracker.storage.settings import Settings, SettingsFile, WorthsByRules
from vptracker.text.translation import _
from vptracker.views.controls import Control, PlayContext, Tone, labelled

_T = TypeVar("_T")
_PAST_THE_MINUTE = 0.02  # So that a timer that is a little early still finds the new minute.


def _worths_for(match: Match, settings: Settings) -> dict[Objective, int]:
    mode = match.setup.mode
    entered = settings.worths_by_rules.get(_rules_key(match), {}).get(mode, {})
    older = settings.worths.get(mode, {}) if _rules_key(match) == printed_rules().name else {}
    return older | entered | match.ruleset.worths_in(mode)


def _with_worth(match: Match, settings: Settings, objective: Objective, points: int | None) -> WorthsByRules:
    """None forgets it. Where the match's own rules state the worth, nothing changes."""
    mode, key, everything = match.setup.mode, _rules_key(match), settings.worths_by_rules
    if objective in match.ruleset.worths_in(mode):
        return everything
    by_mode = everything.get(key, {})
    worths = {each: worth for each, worth in by_mode.get(mode, {}).items() if each is not objective}
    return everything | {key: by_mode | {mode: worths if points is None else worths | {objective: points}}}


def _rules_key(match: Match) -> str:
    """Rules keep their name when a score is added to them, but a worth then means something else."""
    return f"{match.ruleset.name} (score)" if match.state.keeps_score else match.ruleset.name


def _following_log(before: Match, after: Match, settings: Settings) -> WorthsByRules:
    """A worth is remembered while the entry at which the players gave it is in force."""
    was, now = dict(before.state.worths_entered), dict(after.state.worths_entered)
    for objective in Objective:
        match, points = after if objective in now else before, now.get(objective)
        # One that the players have changed since, under "Change worth", is no longer that entry's.
        is_its_own = points is not None or _worths_for(match, settings).get(objective) == was.get(objective)
        if points != was.get(objective) and is_its_own:
            settings = replace(settings, worths_by_rules=_with_worth(match, settings, objective, points))
    return settings.worths_by_rules


class Notices:
    def __init__(self, first: Iterable[str], report: Report) -> None:
        self.unread, self._report = list(filter(None, first)), report
        """The newest is shown first, because it answers what the players have just done."""
        self._offer: Offer | None = None

    @property
    def button(self) -> Control | None:
        """A way on from the newest, if it has one."""
        if (offer := self._offer) is None or self.unread[:1] != [offer.notice]:
            return None
        return labelled("notice.offer", offer.label, offer.request, Tone.URGED)

    def add(self, notice: str) -> None:
        self._report(Noticed(notice))
        if notice not in self.unread:
            self.unread.insert(0, notice)
            self._report(Changed.NOTICES, Announced(notice))

    def dismiss(self) -> str | None:
        """Returns the one that went."""
        self._report(Changed.NOTICES)
        return self.unread.pop(0) if self.unread else None

    def set_offer(self, offer: Offer | None) -> None:
        was, self._offer = self._offer, offer
        if was and was != offer and was.notice in self.unread:
            self.unread.remove(was.notice)
            self._report(Changed.NOTICES)
        if offer and offer != was:
            self.add(offer.notice)


class OpenMatch:
    def __init__(self, folders: Folders, clock: Clock, settings_file: SettingsFile, report: Report) -> None:
        self._folders, self._clock, self._settings_file, self._report = folders, clock, settings_file, report
        self.notices = Notices([self.settings.unread_notice, settings_file.notice], report)
        self.folder = MatchFolder(folders.matches)
        self._saver: MatchSaver | None = None
        self._match: Match | None = None
        self.changes_at: float | None = None
        self.replaced: Path | None = None

    @property
    def saver(self) -> MatchSaver:
        return _once_open(self._saver)

    @property
    def match(self) -> Match:
        return _once_open(self._match)

    @property
    def save_error(self) -> OSError | None:
        return self._saver.error if self._saver else None

    @property
    def wakes_at(self) -> float | None:
        times = (self.changes_at, self._saver.retries_at) if self._saver else ()
        return min((each for each in times if each is not None), default=None)

    # Opening

    def resume(self) -> None:
        self._switch_to(opening.last_played(self._folders, self._clock))

    def begin(self, setup: Setup, ruleset: Ruleset, follows: str | None = None) -> None:
        new = opening.new_match(self.folder, self._clock, setup, ruleset)._replace(rematch_of=follows)
        if self._saver and not self.save_error:
            is_unfinished = self.match.can_undo and not self.match.state.result
            new = new._replace(replaced=self.saver.path if is_unfinished else self.replaced)
        self._switch_to(new)

    def rematch(self, request: Rematch) -> OpenForm | None:
        """Returns the dialog that must ask first, if the open match can't be saved."""
        match = request.of or self.match
        self.save()
        if self.save_error and not request.even_if_unsaved:
            return OpenForm(FormName.UNSAVED_REMATCH, rematch=request)
        key = match.identity or (self.saver.path.name if match is self.match else None)
        self.begin(*rematch_of(to_play_again(match), request.swapped), key)
        return None

    def open_file(self, path: Path) -> FileProblem | None:
        """If there is a problem, the open match stays."""
        self.save()  # If another program has replaced this very file, play moves to a copy first.
        try:
            if found := opening.from_file(self.folder, path, self._saver.path if self._saver else None):
                self._switch_to(opening.compared(self._folders, found))
        except FileProblem as problem:
            return problem
        return None

    def go_back(self) -> FileProblem | None:
        problem = self.open_file(self.replaced) if self.replaced else None
        if problem:
            self.notices.add(str(problem))
        return problem

    def _switch_to(self, found: LoadedMatch) -> None:
        if found.notice:
            self.notices.add(found.notice)
        if self.save_error:
            self._report(Changed.SAVING)
        self.opening, self.replaced = found, found.replaced
        self._saver = MatchSaver(self.folder, found, self._clock)
        self.notices.set_offer(None)
        self.notices.set_offer(found.offer)
        self._load(found.record)
        if not found.is_saved:
            self.save()

    def _load(self, record: Record) -> None:
        match, self.started = record.match, record.started
        self._match_clock = MatchClock(record.seconds, self._clock.seconds)
        self.has_begun = len(match.entries) - match.cursor > MOST_ENTRIES_DROPPED
        """False while it has only been set up, perhaps long ago, or has a slip that was undone then."""
        self._set_match(match)
        self._report(Changed.MATCH)

    # Saving, and the match's other versions

    def save(self) -> None:
        if (saver := self._saver) is None:
            return
        was_failing, path = saver.error is not None, saver.path
        if theirs := saver.save(self.record):
            self._load(theirs)
        with suppress(OSError):  # The players were told when the settings first failed.
            self._settings_file.flush()
        if was_failing or saver.error:
            self._report(Changed.SAVING)
        while saver.notices:
            self.notices.add(saver.notices.pop(0))
        if saver.path != path:  # Play has moved to a copy, which the other program's version may replace.
            self._look_for_later_version([path])

    def compare_versions(self, among: Iterable[Path] | None) -> None:
        self.save()
        if self.replaced and opening.is_deleted(self._folders, self.replaced):
            self.replaced = None
            self.refresh()
            self._report(Changed.DETAILS, Changed.MESSAGES)
        was = LoadedMatch(self.saver.path, self.record)
        now = opening.compared(self._folders, was, among)
        self.notices.set_offer(now.offer)
        self.saver.stamps_of_copies = now.stamps_of_copies
        if now.record != was.record:  # The details were edited elsewhere, so they keep their stamps.
            self.saver.stamped, self.started = now.record, now.record.started
            self._set_match(now.record.match)
            self._report(Changed.MATCH)
            self.save()

    def _look_for_later_version(self, among: list[Path]) -> None:
        """It only tells the players, because taking in details would clear what they are doing."""
        ours = LoadedMatch(self.saver.path, self.record)
        if among and (offer := opening.compared(self._folders, ours, among).offer):
            self.notices.set_offer(offer)

    # The settings

    @property
    def settings(self) -> Settings:
        return self._settings_file.settings

    @property
    def worths(self) -> dict[Objective, int]:
        return _worths_for(self.match, self.settings)

    def configure(self, changes: dict[str, object]) -> None:
        try:
            self._settings_file.change(changes)
        except OSError as error:
            if not self.save_error:  # One warning is enough.
                self.notices.add(_("The settings were not saved: {cause}.").format(cause=cause_of(error)))
        self._report(Changed.SETTINGS)

    def set_worth(self, objective: Objective, points: int) -> None:
        self.configure({"worths_by_rules": _with_worth(self.match, self.settings, objective, points)})
        self._report(Changed.DETAILS)

    def dismiss_notice(self) -> None:
        if self.notices.dismiss() == self.settings.unread_notice:
            self.configure({"unread_notice": ""})

    # Time

    def set_paused(self, paused: bool) -> None:
        self.change(replace(self.match, paused=paused and not self.match.state.result))
        self._report(Changed.DETAILS)

    def tick(self) -> None:
        now = self._clock.seconds()
        if self.changes_at is not None and self.changes_at <= now:
            minute = self.seconds_shown // 60
            self.refresh()
            if self.seconds_shown // 60 == minute:
                self._report(Changed.DETAILS)
            else:
                self.save()
                # A sync folder or the import command may have brought one.
                self._look_for_later_version(self.folder.named_alike(self.saver.path, self.record))
                self._report(Changed.MINUTE)
        if self.saver.retries_at is not None and self.saver.retries_at <= now:
            self.save()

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

    # Playing

    def abandon_undone(self, successor: Match) -> Match:
        """Keep the undone entries as a past match. Returns the successor, with their shared identity."""
        identity, whole = self.record.identity.lasting_identity(), self.match.go_to(len(self.match.entries))
        line = replace(self.match if isinstance(whole, Refusal) else whole, abandoned=True, identity=identity)
        self.saver.abandoned.append(self.record._replace(match=line))
        return replace(successor, identity=identity)

    def start_with(self, match: Match) -> Match:
        """If its new entry is the first move, date the match, start its clock, and give it an identity."""
        if self.has_begun or not any(each.is_move for each in match.entries[-1:]):
            return match
        identity = self.record.identity.lasting_identity() if _may_have_ended(self.match) else new_identity()
        if not match.dated_by_hand:
            self.started = self._clock.now().replace(microsecond=0)
        self._match_clock = MatchClock(0, self._clock.seconds)
        return replace(match, identity=identity)

    def change(self, match: Match) -> None:
        """It is saved at once, and the worths follow its log."""
        before = self.match
        self._set_match(match)
        self.save()
        if before.state.worths_entered != match.state.worths_entered:
            self.configure({"worths_by_rules": _following_log(before, match, self.settings)})

    def _set_match(self, match: Match) -> None:
        self._match = match
        if match.entries:
            self.replaced = None
        self.has_begun = self.has_begun or match.is_played
        self.refresh()

    def refresh(self) -> None:
        """Take the time that the screens show, and work out when they next change by themselves."""
        match = self.match
        is_running = bool(self.has_begun or self.seconds) and not (match.paused or match.state.result)
        self._match_clock.set_running(is_running)
        self.seconds_shown = self.seconds
        self._contexts: dict[object, PlayContext] = {}
        wait, lapses_at = self._match_clock.to_next_minute() + _PAST_THE_MINUTE, match.lapses_at()
        if lapses_at is not None and lapses_at > self.seconds_shown:
            wait = min(wait, lapses_at - self.seconds_shown)
        self.changes_at = self._clock.seconds() + wait if is_running else None

    def context(self, pending: PendingMend | None, is_turn_confirmed: bool = False) -> PlayContext:
        """Devices that are changing no entry share one."""
        worths = self.worths
        key = pending, is_turn_confirmed, *worths.items()
        if key not in self._contexts:
            self._contexts[key] = PlayContext.of(self.match, self.seconds_shown, pending)._replace(
                can_go_back=self.replaced is not None, worths=worths, is_turn_confirmed=is_turn_confirmed
            )
        return self._contexts[key]


def _once_open(part: _T | None) -> _T:
    if part is None:
        raise RuntimeError("No match is open yet. First send requests.Resume(), Begin or Open.")
    return part


def _may_have_ended(undone: Match) -> bool:
    """A copy may then still count that ending. After a mere trial move, there is nothing to continue."""
    if any(each.is_move for each in undone.entries):
        return any(entry.find(ev.MatchEnded) for entry in undone.entries)
    return bool(undone.identity and undone.entries)  # A change of set-up has dropped what was undone.
