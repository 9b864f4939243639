"""A link that logs a play in the app BG Stats. The format is the one that other programs write."""

import json
from contextlib import suppress
from datetime import timedelta
from urllib.parse import quote

from vptracker.club.versions import MatchIdentity
from vptracker.match.match import Match
from vptracker.rules import winner
from vptracker.rules.vocabulary import Both, Side
from vptracker.rules.winner import Measure
from vptracker.storage.match_file import Record
from vptracker.text import people, results
from vptracker.text.stored_names import without_isolates

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(record: Record) -> str:
    match, started = record.match, record.started
    in_utc = started.replace(tzinfo=None)
    # A script may have saved a date at the calendar's edge, or with no time zone.
    with suppress(OverflowError):
        in_utc -= started.utcoffset() or timedelta()
    measure = winner.shown_measure(match.ruleset, match.state)
    # The app would show a winner with the lower score, if anything but these had decided.
    scores = (
        winner.figures(match.state, measure)
        if measure is Measure.SCORE or measure is Measure.POINTS
        else None
    )
    play = {
        "sourceName": "vptracker",
        "sourcePlayId": MatchIdentity.of_record(record).key,
        "playDate": in_utc.isoformat(" ", "seconds"),
        "durationMin": record.seconds // 60,
        # The Android app refuses a play that leaves out any of the four booleans, even a false one.
        "game": {
            "name": "Tannhäuser",
            "sourceGameId": "tannhauser",
            "highestWins": True,
            "noPoints": scores is None,
        },
        "comments": without_isolates(results.outcome(match)),
        "players": [player for side in Side for player in _players(match, side, scores)],
    }
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _players(match: Match, side: Side, scores: Both[int] | None) -> list[dict[str, object]]:
    team, result = match.setup.teams[side], None if match.abandoned else match.state.result
    return [
        {
            "name": name,
            "sourcePlayerId": people.person(name),
            **({"score": scores[side]} if scores else {}),
            "winner": result is not None and result.winner is side,
            "startPlayer": _first_to_act(match) is side,
            "role": team.name,
        }
        for name in people.members(team.player) or [team.name]
    ]


def _first_to_act(match: Match) -> Side | None:
    """It is known only if the first turn's initiative was rolled here."""
    turns = [state.turn for state in match.states[: match.cursor + 1] if state.turn.number == 1]
    return turns[-1].initiative.winner if turns and turns[-1].initiative else None
