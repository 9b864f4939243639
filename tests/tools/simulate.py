"""Measures how often the tracker misjudges a spend:  python -m tests.tools.simulate [MATCHES] [SEED]

A model of the board plays whole matches and knows every activation. Each match is then entered into the
tracker under several habits. The chances and times below are guesses, not measurements of real players.

The illegal spends are a Move past the cap, a counterattack after a heal, and an answer to a counterattack.
A wrong bonus is a Move shown with too much or too little Movement.
"""

import random
import sys
from collections import Counter
from typing import NamedTuple

from tests.game import TimedGame
from vptracker.rules import commands as cmd
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.spends import Spend
from vptracker.rules.vocabulary import Objective, Role, Side

TURNS = 10
SECONDS_A_STEP = 20  # The mean of an exponential wait. An activation takes about five times this.
POINTS = 6  # More than a match starts with, so that sides can afford to spend from the first turn.


class Happening(NamedTuple):
    seconds: float
    command: cmd.Command
    legal: bool = True
    bought: int = 0
    """For a Move, how much Movement the character has really bought in this activation."""


class Habit(NamedTuple):
    wounds: bool = False
    pace: float = 1
    """Every time is multiplied by this."""
    logs_activations: bool = False
    activation_minutes: int = 2
    ticks: float = 0
    """The share of activations that get a tick. Players who tick also press "Next turn"."""


HABITS = {
    "Wounds not tracked": Habit(),
    "Wounds tracked": Habit(wounds=True),
    "Twice as fast": Habit(pace=0.5),
    "Twice as slow": Habit(pace=2),
    "`activation_minutes = 0`": Habit(activation_minutes=0),
    '"Next activation" always pressed': Habit(logs_activations=True),
    "Activations tracked": Habit(ticks=1),
    "Activations and wounds tracked": Habit(ticks=1, wounds=True),
    "One tick in ten forgotten": Habit(ticks=0.9),
}


class Board:
    """The truth. It keeps its own accounts and asks the tracker's rules nothing; kills pay no bonus."""

    def __init__(self, seed):
        self.dice, self.seconds, self.happenings = random.Random(seed), 0, []
        setup = TimedGame().match.setup
        self.sheets = {who: setup.character(who) for side in Side for who in setup.members(side)}
        self.health = {who: sheet.health_rows for who, sheet in self.sheets.items()}
        self.pools, self.spent, self.bought = dict.fromkeys(Side, POINTS), Counter(), 0

    def play(self):
        for _turn in range(TURNS):
            order = self.dice.sample(list(Side), 2)
            waiting = {side: self.dice.sample(self.standing(side), len(self.standing(side))) for side in Side}
            while any(waiting.values()) and all(map(self.standing, Side)):
                if waiting[order[0]] and self.health[who := waiting[order[0]].pop()]:
                    self.activate(who)
                order.reverse()
            self.note(cmd.NextTurn())
        return self.happenings

    def activate(self, who):
        self.spent.clear()
        self.bought = 0
        self.step(2)
        self.note(cmd.NextActivation())
        self.note(cmd.Activate(who))
        self.move(who)
        self.step()
        deed = self.dice.choices(["attack", "crate", "objective", "nothing"], [35, 10, 10, 45])[0]
        if deed == "attack":
            self.attack(who, self.dice.choice(self.standing(who.side.enemy)))
        elif deed != "nothing":
            points = self.dice.randint(0, 2)
            self.pools[who.side] += points
            found = cmd.CompleteObjective(who.side, Objective.SECONDARY, points)
            self.note(cmd.OpenCrate(who.side, points) if deed == "crate" else found)
        self.step()
        if self.health[who]:
            self.move(who)
        if self.health[who] and not self.room(who):
            self.tempt(who, Spend.MOVE)

    def move(self, who):
        while self.spend(who, Spend.MOVE, 0.3 if self.bought else 0.07):
            pass

    def attack(self, attacker, target):
        wounded = self.strike(target)
        if wounded and self.spend(target, Spend.HEAL, 0.35):
            self.health[target] += 1
            self.tempt(target, Spend.COUNTER)
        elif self.spend(target, Spend.COUNTER, 0.3):
            self.tempt(attacker, Spend.HEAL if self.strike(attacker) else Spend.COUNTER)

    def strike(self, who):
        self.step(2)
        wounds = min(sum(self.dice.random() < 0.25 for _die in range(4)), self.health[who])
        self.health[who] -= wounds
        for command in [cmd.Wound(who)] * wounds if self.health[who] else [cmd.Eliminate(who)]:
            self.note(command)
        return wounds

    def spend(self, who, spend, chance):
        if not (self.health[who] and self.pools[who.side] and self.room(who) and self.dice.random() < chance):
            return False
        self.pools[who.side] -= 1
        self.spent[who] += 1
        self.bought += spend is Spend.MOVE
        self.step(0.25)
        self.note(cmd.Buy(who, spend), bought=self.bought if spend is Spend.MOVE else 0)
        return True

    def tempt(self, who, spend):
        """An illegal spend that the pool could pay for. It is only tried, so the match goes on as it was."""
        if self.health[who] and self.pools[who.side]:
            self.step(0.25)
            self.note(cmd.Buy(who, spend), legal=False)

    def room(self, who):
        return (2 if self.sheets[who].role is Role.HERO else 1) - self.spent[who]

    def standing(self, side):
        return [who for who, health in self.health.items() if health and who.side is side]

    def step(self, length=1):
        self.seconds += self.dice.expovariate(1 / SECONDS_A_STEP) * length

    def note(self, command, **facts):
        self.happenings.append(Happening(self.seconds, command, **facts))


def enter(happenings, habit):
    """Counts the legal and the illegal spends, and what the tracker made of them."""
    rules, memory = {"activation_minutes": habit.activation_minutes}, random.Random(len(happenings))
    game = TimedGame(POINTS, wounds=habit.wounds, activations=habit.ticks > 0, rules=rules)
    unentered = (cmd.Wound,) * (not habit.wounds) + (cmd.NextActivation,) * (not habit.logs_activations)
    unentered += (cmd.NextTurn,) * (not habit.ticks)
    tally = Counter()
    for seconds, command, legal, bought in happenings:
        if isinstance(command, unentered) or (
            isinstance(command, cmd.Activate) and memory.random() >= habit.ticks
        ):
            continue
        game.seconds = int(seconds * habit.pace)
        outcome = game.attempt(command)
        refused = isinstance(outcome, Refusal)
        if not legal:
            tally.update({"illegal": 1, "let through": not refused})
            continue
        game.do(command, (Way.PROCEED if Way.PROCEED in outcome.ways else Way.OVERRIDE) if refused else None)
        if isinstance(command, cmd.Buy):
            tally["legal"] += 1
            if refused:
                tally["questioned" if outcome.unsure else "refused"] += 1
            elif bought and bought != game.state.activation.count(command.who, Spend.MOVE):
                tally["wrong bonus"] += 1
    return tally


def measure(matches, seed, habit):
    return sum((enter(Board(f"{seed}-{number}").play(), habit) for number in range(matches)), Counter())


def main(matches=1000, seed=1):
    print(
        "| Habit | Legal: refused | questioned | wrong bonus | Illegal: let through |",
        "| --- " * 5 + "|",
        sep="\n",
    )
    for name, habit in HABITS.items():
        tally = measure(matches, seed, habit)
        shares = [tally[kind] / tally["legal"] for kind in ("refused", "questioned", "wrong bonus")]
        shares.append(tally["let through"] / tally["illegal"])
        print(f"| {name} |", *(f"{share:.1%} |" for share in shares))
    print(f"\nEach row judges {tally['legal']:,} legal spends and {tally['illegal']:,} illegal ones.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
