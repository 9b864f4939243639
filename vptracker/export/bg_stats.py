"""A link that logs a play in the app BG Stats. The format is the one that other programs write."""

import json
from contextlib import suppress
from datetime import timedelta
from urllib.parse import quote

from vptracker.match.match import Match
from vptracker.rules import winner
from vptracker.rules.vocabulary import Both, Side
from vptracker.rules.winner import Measure
from vptracker.storage.record import Record
from vptracker.text import names, people, results
from vptracker.text.translation import without_isolates

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_BOARD_GAME_GEEK_ID = 25261


def bg_stats_link(record: Record) -> str:
    match, started = record.match, record.started
    ended_in_utc = started.replace(tzinfo=None)
    # A script may have saved a date at the calendar's edge, or with no time zone.
    with suppress(OverflowError):
        ended_in_utc += timedelta(seconds=record.seconds) - (started.utcoffset() or timedelta())
    result = winner.result_of(match.ruleset, match.state)
    measure = result.measure if result else winner.running_measure(match.ruleset, match.state)
    # The app would show a winner with the lower score, if anything but these had decided.
    has_scores = measure in (Measure.SCORE, Measure.POINTS)
    scores = winner.deciding_numbers(match.state, measure) if measure and has_scores else None
    play = {
        "sourceName": "vptracker",
        "sourcePlayId": record.identity.key,
        "playDate": ended_in_utc.isoformat(" ", "seconds"),
        "durationMin": record.seconds // 60,
        # The Android app is reported to refuse a play that leaves out a field, even an empty or a false one.
        "board": names.term(match.setup.mode),
        "location": "",
        "game": {
            "name": "Tannhäuser",
            "sourceGameId": "tannhauser",
            "bggId": _BOARD_GAME_GEEK_ID,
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
            "rank": 0 if result is None else 2 if result.winner is side.enemy else 1,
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
