"""Who plays at the club, and what each has won."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.match.details import PLAYERS
from vptracker.rules.vocabulary import Both, Side
from vptracker.rules.winner import Result
from vptracker.storage.characters import factions
from vptracker.storage.files import FileProblem
from vptracker.storage.match_file import Heading, read_heading
from vptracker.storage.match_folder import MatchFolder
from vptracker.storage.record import instant
from vptracker.storage.stamps import in_order, joined
from vptracker.text import names, people
from vptracker.text.translation import LANGUAGES, _, catalogue, in_sentence, isolated, ngettext, one_line

_MOST_LISTED = 8

_FILES_READ, _MOST_REGULARS = 16, 6


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def counts(self) -> tuple[int, int, int, int]:
        """In the order of `tally_headings`."""
        return self.played, self.won, self.drawn, self.lost

    @property
    def cells(self) -> list[str]:
        """In the order of `cell_headings`."""
        return [*map(str, self.counts), self.share_in_words]

    @property
    def share(self) -> float:
        """Of the matches played, the part that was won."""
        return self.won / self.played if self.played else 0

    @property
    def share_in_words(self) -> str:
        return _("{share}%").format(share=int(100 * self.share + 0.5))

    def count(self, result: Result, side: Side) -> None:
        self.won += result.winner is side
        self.drawn += result.winner is None
        self.lost += result.winner is side.enemy


def tally_headings() -> list[str]:
    return [_("Played"), _("Won"), _("Drawn"), _("Lost")]


def cell_headings() -> list[str]:
    return [*tally_headings(), _("Win %")]


class PlayerStanding(NamedTuple):
    name: str
    total: Tally
    by_side: dict[str, Tally]
    against: dict[str, Tally]


class Spellings:
    """Tells which names are the same one, and how it is best written."""

    def __init__(self) -> None:
        self._seen: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, typed: str) -> str:
        """Returns a key that all its spellings share, which is empty for no name."""
        name = " ".join(one_line(typed).split())
        if key := people.person(name):
            self._seen[key][name] += 1
        return key

    def best(self, key: str) -> str:
        """One that is capitalised as names are if there is any, and then the commonest."""
        seen = self._seen[key]
        return max(seen, key=lambda name: (_is_capitalised(name), seen[name], name))

    def everyone(self) -> list[str]:
        return sorted(map(self.best, self._seen), key=people.in_alphabet)


def _is_capitalised(name: str) -> bool:
    return next(filter(str.isalpha, name), "").isupper() and not name.isupper()


class Standings:
    """Only finished matches count. One person is one player, however typed, and alone or in a team."""

    def __init__(self, matches: Iterable[PastMatch] = ()) -> None:
        self._people, self._side_names = Spellings(), Spellings()
        self._players = defaultdict[str, PlayerStanding](
            lambda: PlayerStanding("", Tally(), defaultdict(Tally), defaultdict(Tally))
        )
        self._sides: defaultdict[str, Tally] = defaultdict(Tally)
        self.in_doubt = 0
        """How many of the matches may yet count differently."""
        for match in matches:
            self.add(match)

    def add(self, match: PastMatch) -> None:
        setup, result = match.setup, match.counted_result
        players = Both(*(list(map(self._people.add, people.members(team.player))) for team in setup.teams))
        self.in_doubt += match.in_doubt and not match.is_copy
        if result is None:
            return
        for side in Side:
            team = self._side_names.add(faction_of(setup.teams[side].name))
            self._sides[team].count(result, side)
            for person in players[side]:
                own = self._players[person]
                own.total.count(result, side)
                own.by_side[team].count(result, side)
                for opponent in set(players[side.enemy]) - {person}:
                    own.against[opponent].count(result, side)

    @property
    def known_names(self) -> list[str]:
        """Everyone who has played, even in a match that was not finished."""
        return self._people.everyone()

    @property
    def players(self) -> list[PlayerStanding]:
        """Those with the most wins come first."""
        players = []
        for key, own in self._players.items():
            by_side, against = _ranked(own.by_side, self._side_names), _ranked(own.against, self._people)
            players.append(PlayerStanding(self._people.best(key), own.total, by_side, against))
        return sorted(players, key=lambda player: _rank(player.name, player.total))

    @property
    def sides(self) -> dict[str, Tally]:
        """By each side's stored name."""
        return _ranked(self._sides, self._side_names)


def faction_of(side: str) -> str:
    """Where a faction meets itself, New match calls the second "Reich 2", in the language of the day."""
    name, _space, number = side.rpartition(" ")
    if number != "2":
        return side
    spellings = {catalogue(code).names.get(each, each): each for each in factions() for code in LANGUAGES}
    return spellings.get(name, side)


def _ranked(tallies: dict[str, Tally], spellings: Spellings) -> dict[str, Tally]:
    named = ((spellings.best(key), tally) for key, tally in tallies.items())
    return dict(sorted(named, key=lambda item: _rank(*item)))


def _rank(name: str, tally: Tally) -> tuple[int, int, int, tuple[str, str]]:
    return -tally.won, tally.lost, -tally.drawn, people.in_alphabet(name)


def breakdown(player: PlayerStanding) -> Iterator[tuple[str, Tally]]:
    """A player's record with each side and against each opponent, in words."""
    for side, tally in player.by_side.items():
        yield _("Side: {side}").format(side=in_sentence(side)), tally
    for name, tally in player.against.items():
        yield _("Opponent: {name}").format(name=isolated(name)), tally


def wins_by_side(standings: Standings) -> str:
    sides = list(standings.sides.items())[:_MOST_LISTED]
    wins = " · ".join(names.with_colon(in_sentence(name), tally.won) for name, tally in sides)
    return _("Wins by side — {wins}").format(wins=wins) if wins else ""


def doubt_in_words(count: int) -> str:
    """Empty if there is none."""
    words = ngettext("{count} match is in doubt", "{count} matches are in doubt", count)
    return words if count else ""


def regulars(folder: MatchFolder, merges: Merges, deleted: Container[str] = ()) -> list[str]:
    """The most recent come first. `deleted` has the keys of the matches to leave out."""
    by_match = defaultdict[str, list[Heading]](list)
    for path in folder.latest(_FILES_READ):
        with suppress(FileProblem):
            heading = read_heading(path)
            by_match[heading.key].append(heading)
    headings = sorted(
        (max(each, key=_last_named) for key, each in by_match.items() if key not in deleted),
        key=lambda each: -instant(each.started),
    )
    teams = (team for each in headings for team in merges.applied(each.setup).teams)
    spellings = Spellings()
    persons = dict.fromkeys(spellings.add(name) for team in teams for name in people.members(team.player))
    return list(map(spellings.best, persons))[:_MOST_REGULARS]


def _last_named(heading: Heading) -> tuple[object, ...]:
    """A copy may still have a name that has since been corrected."""
    return in_order(joined(map(heading.stamps.of, PLAYERS)))
