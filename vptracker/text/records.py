"""Many matches, and what each player has won in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import NamedTuple

from vptracker.rules.events import MatchEnded
from vptracker.rules.setup import Setup
from vptracker.rules.words import Both, Side
from vptracker.text import names
from vptracker.text.translation import _


class PastMatch(NamedTuple):
    """As much of a match as a list shows."""

    file: str
    started: datetime
    seconds: int
    setup: Setup
    """As the match opened."""
    rules: str
    points: Both[int]
    result: MatchEnded | None
    abandoned: bool
    note: str

    def order(self) -> tuple[float, str]:
        """What to sort by for the oldest first. A script may have saved a date without a time zone."""
        return self.started.replace(tzinfo=self.started.tzinfo or UTC).timestamp(), self.file

    def is_since(self, day: date) -> bool:
        """Whether it was played on that day or later, by this laptop's calendar."""
        try:
            return self.started.astimezone().date() >= day
        except (OverflowError, OSError, ValueError):  # The system has no time zone for so distant a date.
            return self.started.date() >= day

    @property
    def is_copy(self) -> bool:
        return False

    @property
    def score(self) -> Both[int] | None:
        return None

    @property
    def tally(self) -> Both[int]:
        """Its result: the score where one was kept, and otherwise the points."""
        return self.score or self.points

    @property
    def outcome(self) -> str:
        if self.is_copy:
            return _("Copy, not counted")
        if self.abandoned:
            return _("Abandoned")
        if self.result and self.result.winner:
            return names.wins(self.setup, self.result.winner)
        return _("Draw") if self.result else _("In progress")


class ListedMatch(PastMatch):
    """With what has been added since `PastMatch` was released, which must keep its length."""

    is_copy: bool = False
    """Another version of this match counts in its place."""
    score: Both[int] | None = None

    @classmethod
    def of(cls, match: PastMatch, score: Both[int] | None, is_copy: bool = False) -> "ListedMatch":
        listed = cls(*match)
        listed.score, listed.is_copy = score, is_copy
        return listed


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def figures(self) -> tuple[int, int, int, int]:
        """In the order of `tally_headings`."""
        return self.played, self.won, self.drawn, self.lost

    def count(self, result: MatchEnded, side: Side) -> None:
        self.won += result.winner is side
        self.drawn += result.winner is None
        self.lost += result.winner is side.enemy


def tally_headings() -> list[str]:
    return [_("Played"), _("Won"), _("Drawn"), _("Lost")]


class PlayerRecord(NamedTuple):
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
        name = " ".join(names.one_line(typed).split())
        if key := names.person(name):
            self._seen[key][name] += 1
        return key

    def best(self, key: str) -> str:
        """One that is capitalised as names are if there is any, and then the commonest."""
        seen = self._seen[key]
        return max(seen, key=lambda name: (_is_capitalised(name), seen[name], name))

    def everyone(self) -> list[str]:
        return sorted(map(self.best, self._seen), key=names.in_alphabet)


def _is_capitalised(name: str) -> bool:
    return next(filter(str.isalpha, name), "").isupper() and not name.isupper()


@dataclass
class _Tallies:
    total: Tally = field(default_factory=Tally)
    by_side: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    against: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


class Records:
    """Only finished matches count. One person is one player, however typed, and alone or in a team."""

    def __init__(self, matches: Iterable[PastMatch] = ()) -> None:
        self._people, self._side_names = Spellings(), Spellings()
        self._players: defaultdict[str, _Tallies] = defaultdict(_Tallies)
        self._sides: defaultdict[str, Tally] = defaultdict(Tally)
        for match in matches:
            self.add(match)

    def add(self, match: PastMatch) -> None:
        self.count(match.setup, None if match.abandoned or match.is_copy else match.result)

    def count(self, setup: Setup, result: MatchEnded | None) -> None:
        people = {side: list(map(self._people.add, names.members(setup.teams[side].player))) for side in Side}
        if result is None:
            return
        for side in Side:
            team = self._side_names.add(setup.teams[side].name)
            self._sides[team].count(result, side)
            for person in people[side]:
                own = self._players[person]
                own.total.count(result, side)
                own.by_side[team].count(result, side)
                for opponent in set(people[side.enemy]) - {person}:
                    own.against[opponent].count(result, side)

    @property
    def known_names(self) -> list[str]:
        """Everyone who has played, even in a match that was not finished."""
        return self._people.everyone()

    @property
    def players(self) -> list[PlayerRecord]:
        """Those with the most wins come first."""
        players = (
            PlayerRecord(
                self._people.best(key),
                own.total,
                _ranked(own.by_side, self._side_names),
                _ranked(own.against, self._people),
            )
            for key, own in self._players.items()
        )
        return sorted(players, key=lambda player: _rank(player.name, player.total))

    @property
    def sides(self) -> dict[str, Tally]:
        """By each side's stored name."""
        return _ranked(self._sides, self._side_names)


def _ranked(tallies: dict[str, Tally], spellings: Spellings) -> dict[str, Tally]:
    named = ((spellings.best(key), tally) for key, tally in tallies.items())
    return dict(sorted(named, key=lambda item: _rank(*item)))


def _rank(name: str, tally: Tally) -> tuple[int, int, int, tuple[str, str]]:
    return -tally.won, tally.lost, -tally.drawn, names.in_alphabet(name)


def breakdown(player: PlayerRecord) -> list[tuple[str, Tally]]:
    """A player's record with each side and against each opponent, in words."""
    return [
        *(
            (_("Side: {side}").format(side=names.shown(side)), tally)
            for side, tally in player.by_side.items()
        ),
        *((_("Opponent: {name}").format(name=name), tally) for name, tally in player.against.items()),
    ]
