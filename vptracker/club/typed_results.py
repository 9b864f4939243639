"""What players type of a match: the result of one that they played with cardboard, or a correction."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.club.past_matches import PastMatch, match_in
from vptracker.club.standings import faction_of
from vptracker.match import mending
from vptracker.match.details import PLAYERS, named_as, with_names, with_note
from vptracker.match.match import Match
from vptracker.rules.commands import EndMatch
from vptracker.rules.refusals import Refusal
from vptracker.rules.ruleset import Victory
from vptracker.rules.setup import LineUp, Setup, Team
from vptracker.rules.vocabulary import Both, Mode, Side
from vptracker.storage import files, match_file
from vptracker.storage.characters import KnownCharacters
from vptracker.storage.defaults import printed_rules
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record, is_typed, new_identity, with_date
from vptracker.text import names
from vptracker.text.translation import CARDBOARD, _


class TypedResult(NamedTuple):
    players: Both[str]
    factions: Both[str]
    mode: Mode
    ending: EndMatch | None
    """None for a match that is not finished."""
    started: datetime
    figures: Both[int] | None = None
    note: str = ""

    @classmethod
    def of(cls, record: Record) -> "TypedResult":
        match, teams, result = record.match, record.match.opening_setup.teams, record.match.state.result
        has_figures = is_typed(match.ruleset, match.entries) and match.ruleset.victory.points_decide
        return cls(
            Both(teams.a.player, teams.b.player),
            Both(teams.a.name, faction_of(teams.b.name)),
            match.setup.mode,
            EndMatch(result.winner) if result else None,
            record.started,
            Both(teams.a.starting_points, teams.b.starting_points) if has_figures else None,
            match.note,
        )

    def as_listed(self) -> PastMatch:
        return match_in(Path(), match_file.as_file(Record(_from_cardboard(self), self.started)))


def side_names(factions: Both[str]) -> Both[str]:
    """Where a faction meets itself, the second gets a number."""
    return Both(factions.a, names.free_title(factions.b, {factions.a}))


def add(folder: MatchFolder, result: TypedResult) -> Path:
    """Raises FileProblem."""
    match = replace(_from_cardboard(result), identity=new_identity(), dated_by_hand=True, note=result.note)
    path = folder.free_path(result.started, match.identity)  # Another laptop may type one for that day too.
    files.add(path, match_file.encode(Record(match, result.started)))
    return path


def corrected(record: Record, shown: TypedResult, typed: TypedResult) -> Record:
    """Only what differs from what was `shown` is an edit. Raises ValueError, in words for the players."""
    match, own = record.match, TypedResult.of(record)
    seats = zip(own.players, shown.players, typed.players, strict=True)
    players = Both(*(stored if now == was else now for stored, was, now in seats))
    facts = [(each.factions, each.mode, each.figures) for each in (shown, typed)]
    if is_typed(match.ruleset, match.entries) and facts[0] != facts[1]:
        again = _from_cardboard(typed._replace(players=players))
        identity = record.identity.lasting_identity()
        match = replace(again, identity=identity, dated_by_hand=match.dated_by_hand, note=match.note)
    else:
        match = with_names(match, named_as(match.setup, dict(zip(PLAYERS, players, strict=True))))
        if typed.ending and typed.ending != shown.ending:
            match = _ended(match, typed.ending, record.seconds)
    if typed.note != shown.note:
        match = with_note(match, typed.note)
    record = record._replace(match=match)
    return record if typed.started == shown.started else with_date(record, typed.started)


def _from_cardboard(result: TypedResult) -> Match:
    rules = replace(printed_rules(), name=CARDBOARD, victory=Victory(points_decide=bool(result.figures)))
    known, figures = KnownCharacters(), result.figures or Both(0, 0)

    def team(side: Side) -> Team:
        name = side_names(result.factions)[side]
        # A match needs characters, but these are never shown.
        roster = known.usual_five(known.faction_of(LineUp(faction_of(name), ()))).roster
        return Team(name, roster, figures[side], result.players[side])

    match = Match.begin(Setup(Both(*map(team, Side)), result.mode), rules)
    return _ended(match, result.ending, 0) if result.ending else match


def _ended(match: Match, ending: EndMatch, seconds: int) -> Match:
    """With that ending, in place of any that it has."""
    if match.state.result:
        last = max(place for place, entry in enumerate(match.entries[: match.cursor]) if entry.is_play)
        ended = mending.change(match, last, ending, None, seconds, let_stand=True)
    else:
        ended = match.perform(ending, None, seconds)
    if isinstance(ended, Refusal):
        raise ValueError(_("The winner can't be changed here. Resume the match, and use its log."))
    return ended
