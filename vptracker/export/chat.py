"""A result, or the standings, in a few lines for a group chat."""

from collections.abc import Sequence

from vptracker.club.past_matches import PastMatch
from vptracker.club.standings import PlayerStanding, Standings
from vptracker.match.match import Match
from vptracker.rules import winner
from vptracker.rules.turns import turn_played
from vptracker.rules.vocabulary import Side
from vptracker.storage.match_file import Record
from vptracker.text import names, results
from vptracker.text.stored_names import isolated, one_line, shown_name
from vptracker.text.translation import _, ngettext


def how_it_went(match: Match, seconds: int) -> str:
    turn = names.turn_name(turn_played(match.state))
    return " · ".join(
        [names.rules_name(match.ruleset.name), names.term(match.setup.mode), turn, names.minutes(seconds)]
    )


def result_text(record: Record) -> str:
    match = record.match
    a, b = (names.side_and_player(match.setup, side) for side in Side)
    measure = winner.shown_measure(match.ruleset, match.state)
    figures = " : ".join(map(str, winner.figures(match.state, measure))) if measure else ""
    lines = [
        " · ".join([_("Tannhäuser"), f"{record.started:%Y-%m-%d}"]),
        results.outcome(match),
        f"{a} {figures} {b}" if figures else names.versus(match.setup),
        how_it_went(match, record.seconds),
        isolated(one_line(match.note)),
    ]
    return "\n".join(filter(None, lines))


def span(matches: Sequence[PastMatch]) -> str:
    """Such as "2026-03-14 – 2026-12-25 · 3 matches", of those that count."""
    days = sorted(each.started.date().isoformat() for each in matches if each.counted_result)
    played = ngettext("{count} match", "{count} matches", len(days)).format(count=len(days))
    return " · ".join(filter(None, [" – ".join(dict.fromkeys(days[:1] + days[-1:])), played]))


def placed(matches: Sequence[PastMatch]) -> list[tuple[int, PlayerStanding]]:
    """Each player with a place, which equal records share. Where nobody gave a name, the sides stand in."""
    standings = Standings(matches)
    players = standings.players or [
        PlayerStanding(shown_name(side), tally, {}, {}) for side, tally in standings.sides.items()
    ]
    totals = [player.total for player in players]
    return [(totals.index(player.total) + 1, player) for player in players]


def standings_text(matches: Sequence[PastMatch]) -> str:
    line = _("{place}. {name}: won {won}, drawn {drawn}, lost {lost}")
    lines = (
        line.format(place=place, name=isolated(each.name), **vars(each.total))
        for place, each in placed(matches)
    )
    return "\n".join([" · ".join([_("Tannhäuser"), _("Standings")]), span(matches), *lines])
