"""The window and three phones, pressed at random by players who don't wait for each other.

A player aims at what a device shows, and presses that spot up to a second later, whatever has come there.
"""

import heapq
import random
import re
from collections import Counter
from itertools import count

import pytest
from PySide6.QtTest import QTest

from tests.clocks import HandClock
from tests.effort import TIMES
from tests.game import REVISED, A, B
from tests.ui.players import LEFT, NO_KEYS, settle
from vptracker import requests as req
from vptracker.match.entries import command_of
from vptracker.phones.host import Phone
from vptracker.phones.protocol import Finger, Tap
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.vocabulary import Objective
from vptracker.ui.widgets.button import PaintedButton
from vptracker.views.presses import Box, play_of

SEEDS = range(TIMES)
PAUSES = [0.1, 0.1, 0.2, 0.3, 0.5, 0.8, 1.5, 3, 6, 30, 180]
TABLES = [
    {"points": 9, "wounds": True},
    {"rules": REVISED, "mode": "deathmatch"},
    {"points": 3, "rules": REVISED, "mode": "domination", "activations": True, "wounds": True},
]
FLAGS = {
    each
    for side in (A, B)
    for each in (cmd.Adjust(side, 0, "Flags", 1), cmd.CompleteObjective(side, Objective.FLAG, 0))
}
# These open a dialog or another view, which would leave nothing to press.
LEFT_ALONE = re.compile(
    r"^[ab]\.name|menu|initiative|display|edit|other|amend|roll$|objective.change|end-match"
)
LIKED = re.compile(
    r"next-turn|refusal|crate|objective|worth|began|again|change|remove|undo|reroll|reinforce|^log$"
)


class Laptop:
    def __init__(self, players):
        self.players = players

    def shown(self):
        """Each control that can be pressed, as its spot and its request."""
        settle()
        window, found = self.players.window, {}
        for button in window.findChildren(PaintedButton):
            if button.isVisible() and button.control.request and button.control.identifier != "log":
                found[button.control.identifier] = (
                    button.mapTo(window, button.rect().center()),
                    button.control.request,
                )
        return found

    def press(self, spot):
        settle()
        QTest.mouseClick(self.players.window.windowHandle(), LEFT, NO_KEYS, spot)

    def says(self):
        return " ".join(part for side in "ab" for part in self.players.message(side)[:2])


class Page:
    """It stands for a phone's script: it lays the controls out on spots, and reports what came when."""

    def __init__(self, tracker, side, clock):
        self.phone, self.clock, self.numbers = (
            Phone(tracker.keeper, tracker.handle_for, side),
            clock,
            count(1),
        )
        self.phone.connect()
        self.row, self.spots, self.came, self.before = 0, {}, {}, {}
        self.paint(self.phone.view(), is_own=True)

    def paint(self, view, is_own=False, under=None):
        seat = self.seat = view["seat"]
        row = seat["rows"][self.row]
        spots = dict(enumerate(reversed(seat["message"]["choices"])))
        for first, controls in (
            (10, seat["bar"]),
            (20, [*filter(None, [row["tick"]]), *row["cells"]] or [row["reinforce"]]),
            (40, seat["footer"]),
        ):
            spots |= dict(enumerate(controls, first))
        if sheet := seat["sheet"]:
            spots = dict(
                enumerate([sheet["close"], *(each for row in sheet["rows"] for each in row["buttons"])])
            )
        spots = {spot: each for spot, each in spots.items() if each}
        for spot, each in spots.items():
            if self.spots.get(spot, {}).get("fingerprint") != each["fingerprint"]:
                is_waiting = not is_own or (spot == under and not each["counts_every_click"])
                self.came[spot] = self.clock.passed if is_waiting else None
        self.before, self.spots = self.before if is_own else self.spots, spots

    def shown(self):
        return {
            each["id"]: (spot, self.phone._sent[each["fingerprint"]].control.request)
            for spot, each in self.spots.items()
        }

    def choose(self, row):
        self.row = row
        self._send(-1, {"id": "name", "fingerprint": "", "tone": ""})

    def press(self, spot):
        self._send(spot, self.spots.get(spot, {"id": "", "fingerprint": "", "tone": ""}))

    def _send(self, spot, control):
        now, before = self.clock.passed, self.before.get(spot, {}).get("fingerprint", "")
        finger = Finger(now, (spot * 50 + 9, 9), Box(spot * 50, 0, 44, 44), self.came.get(spot), now, before)
        heard, is_dim = self.clock.now().timestamp(), control["tone"] == "dim"
        tap = control["id"], control["fingerprint"], self.seat["connection"], heard, is_dim, finger
        self.paint(self.phone.view())
        self.phone.receive(Tap(next(self.numbers), *tap))
        self.paint(self.phone.view(), is_own=True, under=spot)

    def says(self):
        return "{title} {detail}".format(**self.phone.view()["seat"]["message"])


class Table:
    def __init__(self, players, clock, seed):
        self.tracker, self.clock, self.chance = players.tracker, clock, random.Random(seed)
        self.pages = [Page(players.tracker, side, clock) for side in (A, A, B)]
        self.devices = [Laptop(players), *self.pages]
        self.queue, self.order, self.busy = [], count(), set()
        self.entered, self.seen = [], Counter()

    def later(self, seconds, *work):
        heapq.heappush(self.queue, (self.clock.passed + seconds, next(self.order), work))

    def run(self, rounds):
        for _round in range(rounds):
            self.someone_aims()
            self.pass_time(self.chance.choice(PAUSES))
        return self.seen

    def pass_time(self, seconds):
        end = self.clock.passed + seconds
        while self.queue and self.queue[0][0] <= end:
            self.clock.passed, _order, (work, *arguments) = heapq.heappop(self.queue)
            work(*arguments)
        self.clock.passed = end
        self.tracker._tick()
        for page in self.pages:
            if page not in self.busy:
                page.paint(page.phone.view())

    def someone_aims(self):
        free = [each for each in self.devices if each not in self.busy]
        if not free:
            return
        device, row = self.chance.choice(free), self.chance.choice([0, 3])
        for page in self.pages:
            if page in free and page.row != row:
                page.choose(row)
        names = [
            each for each in device.shown() if not LEFT_ALONE.search(each) and not re.match(r".\.[235]", each)
        ]
        weights = [
            8 if re.match("log.|next-turn.|..refusal", name) else 3 if LIKED.search(name) else 1
            for name in names
        ]
        (name,) = self.chance.choices(names, weights)
        for each in free:  # A team-mate often reaches for the same control.
            if name in (shown := each.shown()) and (each is device or self.chance.random() < 0.4):
                self.busy.add(each)
                self.later(
                    self.chance.uniform(0.1, 0.9), self.press, each, *shown[name], self.chance.random() < 0.25
                )

    def press(self, device, spot, request, is_repeated):
        before, pending = self.tracker.match, self.pending_of(device)
        device.press(spot)
        after = self.tracker.match
        if (after.cursor, after.entries) != (before.cursor, before.entries):
            self.check_entry(device, request, before, after, pending)
            self.check_turn(before.state.turn.number, after.state.turn.number)
            for page in self.pages:  # The news takes a moment to reach a phone.
                self.later(self.chance.uniform(0, 0.3), lambda page=page: page.paint(page.phone.view()))
        elif "team-mate has just" in device.says():
            self.seen["told"] += 1
        if is_repeated:
            self.later(self.chance.uniform(0.15, 0.9), self.press, device, spot, request, False)
        else:
            self.busy.discard(device)

    def pending_of(self, device):
        return device.phone._device.pending if isinstance(device, Page) else self.tracker.laptop.pending

    def check_entry(self, device, request, before, after, pending):
        """It is what the player saw there, and no team-mate has just made it."""
        is_again, request = isinstance(request, req.Again), getattr(request, "request", request)
        if isinstance(request, req.Undo | req.Redo | req.KeepInActivation):
            assert isinstance(request, req.Undo) == (after.cursor < before.cursor)
            self.seen["undone or redone"] += 1
            return
        entry = after.entries[after.cursor - 1]
        mend = entry.find(ev.Mended)
        if isinstance(request, req.RemoveEntry | req.RemoveTurn):
            assert request.index in (mend.index, mend.takes_back)
            self.seen["removed"] += 1
        elif (play := play_of(request)) is None:
            assert isinstance(request, req.PressNextTurn | req.BeginTurn), request
            assert after.state.turn.number > before.state.turn.number or pending
        else:
            made = after.entries[mend.index] if mend else entry
            # The score's + is a correction while an entry is being changed, and otherwise the flag.
            assert play_of(command_of(made)) == play or FLAGS.issuperset([play, play_of(command_of(made))])
            twice = [
                other
                for other, time, earlier in self.entered
                if other is not device
                and self.clock.passed - time < 5
                and play_of(command_of(earlier)) == play
                and any(each is earlier for each in before.entries[: before.cursor])
            ]
            assert is_again or isinstance(play, cmd.NextActivation) or not twice, f"{play} counts twice"
            self.entered.append((device, self.clock.passed, made))
            self.seen["played"] += 1

    def check_turn(self, was, now):
        if now != was:
            for device in self.devices:
                assert f"turn {now}" in device.says().lower(), device.says()
            self.seen["turn began" if now > was else "turn went"] += 1


@pytest.mark.parametrize("options", TABLES, ids=["first edition", "revised", "revised with ticks"])
def test_every_entry_was_shown_none_counts_twice_and_every_device_tells_of_the_turn(sit_down, options):
    seen = Counter()
    for seed in SEEDS:
        players = sit_down(clock=(clock := HandClock()), settings={"animations": False}, **options)
        seen += Table(players, clock, seed).run(200)
        players.leave()
    assert (
        min(
            seen[each]
            for each in ("played", "told", "removed", "undone or redone", "turn began", "turn went")
        )
        > 0
    ), seen
