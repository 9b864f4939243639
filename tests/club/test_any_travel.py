"""Three laptops with wrong clocks play, mend, note, rename, delete and import in any order."""

import os
import random
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

import pytest

from tests.club.laptop import Laptop, swap
from tests.game import STARTED
from vptracker.club.merges import CannotMerge
from vptracker.club.standings import Standings

SEEDS = range(int(os.environ.get("CLUB_SEEDS", "40")))
NAMES = ["Anna", "Ana", "Boris", "Borris", "Clara", "Dmitri"]


class Club:
    """It notes what the players did, to judge the outcome by."""

    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.laptops = [Laptop(folder / str(hours), hours) for hours in (0, -300, 900)]
        self.notes = {}
        """Each note that no edit has replaced, with its match."""
        self.replaced = defaultdict(set)
        """By match, the stamps of the versions whose result somebody has corrected or undone."""
        self.deleted = set()

    def step(self):
        laptop, chance = self.chance.choice(self.laptops), self.chance
        rows = sorted(
            laptop.records.listed, key=lambda row: (row.started, row.points.a, row.points.b, row.note)
        )
        actions = [self.begin, *[self.take] * 5, self.launch]
        if rows:
            actions += [*[self.play] * 6, *[self.note] * 3, self.date, self.name, self.merge, self.choose]
            actions += [self.delete] * chance.choice([0, 1])
        chance.choice(actions)(laptop, chance.choice(rows) if rows else None)

    def version(self, laptop, row):
        return next(
            each for each in laptop.records.match_of(row.file).versions if each.match.file == row.file
        )

    def begin(self, laptop, _row):
        laptop.begin(" v ".join(self.chance.sample(NAMES, 2)))

    def launch(self, laptop, _row):
        laptop.launch()

    def take(self, laptop, _row):
        other = self.chance.choice([each for each in self.laptops if each is not laptop])
        laptop.take(source := other.send() if self.chance.random() < 0.5 else other)
        again = laptop.take(source)
        assert (again.new, again.newer) == (0, 0)

    def play(self, laptop, row):
        version, winner = self.version(laptop, row), self.chance.choice(["a", "b", None])
        was = laptop.open(row).players.match
        if not was.state.result:
            laptop.play(self.chance.choice(["a.plus", "b.plus b.plus", ""])).end(winner)
        elif self.chance.random() < 0.6:
            laptop.correct(winner)
        else:
            laptop.play("undo" if was.entries[was.cursor - 1].is_play else "")
        if was.state.result and laptop.players.match != was:
            self.replaced[version.identity.key].add(frozenset(version.stamp.items()))

    def note(self, laptop, row):
        """The edit replaces the notes that its form showed."""
        for note in laptop.view(row).match.note.split(" | "):
            self.notes.pop(note, None)
        note, before = f"note {self.chance.random()}", laptop.standings
        self.notes[note] = self.version(laptop, row).identity.key
        assert laptop.note(note, row).standings == before or laptop.records.match_of(row.file).rivals

    def date(self, laptop, row):
        laptop.note(None, row, STARTED + timedelta(days=self.chance.randrange(99)))

    def name(self, laptop, row):
        before, players = laptop.standings, laptop.open(row).players.match.setup.teams
        assert laptop.standings == before
        free = [each for each in NAMES if each not in (players.a.player, players.b.player)]
        if self.chance.random() < 0.3:
            laptop.name(**dict(zip("ab", self.chance.sample(NAMES, 2), strict=True)))
        else:
            laptop.name(**{self.chance.choice("ab"): self.chance.choice(free)})

    def merge(self, laptop, _row):
        if laptop.records.merges.in_force and self.chance.random() < 0.4:
            laptop.take_back(0)
        else:
            with suppress(CannotMerge):
                laptop.merge(*self.chance.sample(NAMES, 2))

    def choose(self, laptop, _row):
        if doubts := [each for each in laptop.records.listed if each.in_doubt]:
            row, both = self.chance.choice(doubts), self.chance.random() < 0.3
            self.replaced.pop(self.version(laptop, row).identity.key, None)  # The players may choose any.
            assert not laptop.choose(row, both).row(file=row.file).in_doubt

    def delete(self, laptop, row):
        self.deleted.add(self.version(laptop, row).identity.key)
        laptop.delete(row)


def kept(laptop, deleted):
    """What counts, apart from the matches that anyone has deleted a version of."""
    records = laptop.records
    matches = (each for each in records.matches if each.counted.identity.key not in deleted)
    return [(match, records.as_counted(match)) for match in matches]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_laptops_agree_in_the_end(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)  # The random names then repeat too.
    club = Club(tmp_path, seed)
    for _ in range(70):
        club.step()
    for laptop in club.laptops:  # An open match would take in details, and so be news again.
        laptop.begin(moves="")
    swap(*club.laptops)

    def table(laptop):
        rows = [row for _match, row in kept(laptop, club.deleted)]
        facts = (repr((row.started, row.setup.teams, row.result, row.in_doubt, row.note)) for row in rows)
        return Standings(rows).players, sorted(facts)

    first, *others = map(table, club.laptops)
    assert others == [first, first]
    for laptop in club.laptops:
        matches = kept(laptop, club.deleted)
        shown = {note for _match, row in matches for note in row.note.split(" | ")}
        assert {note for note, key in club.notes.items() if key not in club.deleted} <= shown
        for match, row in matches:
            was_corrected = (
                frozenset(match.counted.stamp.items()) in club.replaced[match.counted.identity.key]
            )
            assert not was_corrected or row.in_doubt
