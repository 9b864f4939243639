"""A match that was played with cardboard tokens, of which only the result is known."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.club.past_matches import PastMatch, match_in, typed_date
from vptracker.club.periods import typed_day
from vptracker.match.match import Match
from vptracker.rules.commands import EndMatch
from vptracker.rules.refusals import Refusal
from vptracker.rules.ruleset import Victory
from vptracker.rules.setup import Setup, Team
from vptracker.rules.vocabulary import Both, Mode, Side
from vptracker.storage import files, match_file
from vptracker.storage.characters import KnownCharacters
from vptracker.storage.defaults import printed_rules
from vptracker.storage.identity import new_identity
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import Record
from vptracker.text.stored_names import CARDBOARD


class CardboardResult(NamedTuple):
    players: Both[str]
    factions: Both[str]
    mode: Mode
    winner: Side | None
    started: datetime
    figures: Both[int] | None = None


def add(folder: MatchFolder, result: CardboardResult) -> PastMatch:
    """Raises FileProblem."""
    rules = replace(
        printed_rules(), name=CARDBOARD, victory=Victory(points_decide=result.figures is not None)
    )
    teams = (
        Team(faction, KnownCharacters().usual_five(faction).roster, points, player)
        for player, faction, points in zip(
            result.players, result.factions, result.figures or (0, 0), strict=True
        )
    )
    begun = Match.begin(Setup(Both(*teams), result.mode), rules)
    ended = begun.perform(EndMatch(result.winner))
    assert not isinstance(ended, Refusal)  # A match can always be ended.
    record = Record(replace(ended, identity=new_identity(), dated_by_hand=True), result.started)
    path = folder.free_path(result.started)
    files.add(path, match_file.encode(record))
    return match_in(path, match_file.as_file(record))


def typed_start(text: str, now: datetime) -> datetime | None:
    """Another day alone means its noon, since a time after midnight would belong to the evening before."""
    is_other_day = typed_day(text) not in (None, now.date())
    return typed_date(text, now.replace(hour=12, minute=0) if is_other_day else now)
