"""The standings as they are shared, in a picture or as text."""

from collections.abc import Sequence
from typing import NamedTuple

from vptracker.club.listing import Search
from vptracker.club.past_matches import PastMatch
from vptracker.club.periods import Period
from vptracker.club.standings import Standings, Tally, doubt_in_words
from vptracker.text import people
from vptracker.text.translation import _, isolated, ngettext, shown_name


class LeagueRow(NamedTuple):
    place: int | None
    """Equal records share one. A player's own record has none."""
    name: str
    tally: Tally


class LeagueTable(NamedTuple):
    title: str
    captions: list[str]
    """They say which matches it covers."""
    rows: list[LeagueRow]


def league_table(
    matches: Sequence[PastMatch], period: Period, search: Search, title: str = ""
) -> LeagueTable:
    standings, person = Standings(matches), search.one_player(matches)
    wanted = _("Filter: {words}").format(words=isolated(search.typed)) if search.typed else ""
    captions = list(filter(None, [span(matches, period), wanted, doubt_in_words(standings.in_doubt)]))
    for player in (each for each in standings.players if people.person(each.name) == person):
        against = (
            LeagueRow(None, _("v {name}").format(name=isolated(name)), tally)
            for name, tally in player.against.items()
        )
        record = _("Record: {name}").format(name=isolated(player.name))
        captions = [*filter(None, [title]), *captions]
        return LeagueTable(record, captions, [LeagueRow(None, player.name, player.total), *against])
    return LeagueTable(title or _("Standings"), captions, places(standings))


def places(standings: Standings) -> list[LeagueRow]:
    """Where nobody gave a name, the sides stand in."""
    tallies = {each.name: each.total for each in standings.players} or {
        shown_name(side): tally for side, tally in standings.sides.items()
    }
    first: dict[object, int] = {}
    return [
        LeagueRow(first.setdefault(tally.counts, place), name, tally)
        for place, (name, tally) in enumerate(tallies.items(), 1)
    ]


def as_text(table: LeagueTable) -> str:
    words = _("{name}: won {won} ({share}), drawn {drawn}, lost {lost}")
    lines = (
        (f"{row.place}. " if row.place else "")
        + words.format(name=isolated(row.name), share=row.tally.share_in_words, **vars(row.tally))
        for row in table.rows
    )
    return "\n".join([" · ".join([_("Tannhäuser"), isolated(table.title)]), *table.captions, *lines])


def span(matches: Sequence[PastMatch], period: Period) -> str:
    """Such as "2026-03-14 – 2026-12-25 · 3 matches", of those that count."""
    days = sorted(each.started.date().isoformat() for each in matches if each.counted_result)
    played = ngettext("{count} match", "{count} matches", len(days))
    return " · ".join(filter(None, [period.name or " – ".join(dict.fromkeys(days[:1] + days[-1:])), played]))
