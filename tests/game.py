"""A match played by the window's own identifiers, so that tests read as scenarios."""

from datetime import UTC, datetime

from msgspec.structs import replace

from vptracker import house_rules
from vptracker.house_rules.tables import as_table, from_table
from vptracker.match import mending
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.setup import Character, Setup
from vptracker.rules.spends import Spend
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Role, Side, Who
from vptracker.storage.defaults import ready_setup
from vptracker.storage.record import Record
from vptracker.text import narration

A, B = Side
STARTED = datetime(2026, 3, 14, 19, 30, tzinfo=UTC)
REVISED = as_table(house_rules.command_points())
SCENARIO = {
    "turn": {"income": 1},
    "victory": {"points": 14},
    "costs": {"reinforcement": 1},
    "without": ["skill_secondary"],
    "spends": [
        {"label": "Sprint", "price": 2, "role": "hero"},
        {"label": "Dig in", "price": 1, "when": "turn_start"},
    ],
}


def who(text):
    side, number = text.split(".")
    return Who(Side(side), int(number))


def command(identifier, ruleset=None):
    match identifier.split("."):
        case ["next-activation"]:
            return cmd.NextActivation()
        case ["next-turn"]:
            return cmd.NextTurn()
        case [side, "plus" | "minus" as sign]:
            return cmd.Adjust(Side(side), 1 if sign == "plus" else -1)
        case [side, "button", number]:
            return cmd.PressButton(Side(side), ruleset.buttons[int(number) - 1])
        case [side, "crate", points]:
            return cmd.OpenCrate(Side(side), int(points))
        case [side, "reroll"]:
            return cmd.Reroll(Side(side))
        case [side, number, "spend", place]:
            return cmd.Buy(who(f"{side}.{number}"), ruleset.spends[int(place) - 1])
        case [side, number, verb]:
            character = who(f"{side}.{number}")
            others = {"wound": cmd.Wound, "eliminate": cmd.Eliminate, "reinforce": cmd.Reinforce}
            others |= {"was-new": cmd.MoveSpendToNewActivation, "activate": cmd.Activate}
            return others[verb](character) if verb in others else cmd.Buy(character, Spend(verb))
    raise ValueError(identifier)


def roster(roles):
    """Such as "HHT", for two Heroes and a Trooper with no figures."""
    return tuple(
        Character(f"Stat {number}", Role.HERO if letter == "H" else Role.TROOPER)
        for number, letter in enumerate(roles, 1)
    )


def set_up(points=None, mode="story", difficulty="normal", rules=None, a=None, b=None, **options):
    """A Setup and a Ruleset. `a` and `b` are changes to the teams; `rules`, house rules."""
    ruleset = from_table(rules or {})
    teams = ready_setup(ruleset).teams
    start = {} if points is None else {"starting_points": points}
    teams = Both(replace(teams.a, **(start | (a or {}))), replace(teams.b, **(start | (b or {}))))
    return Setup(teams, Mode(mode), Difficulty(difficulty), **options), ruleset


class Game:
    def __init__(self, points=None, **options):
        self.match = Match.begin(*set_up(points, **options))

    @property
    def state(self):
        return self.match.state

    @property
    def totals(self):
        return self.state.points(A), self.state.points(B)

    @property
    def record(self):
        return Record(self.match, STARTED, 150)

    @property
    def last(self):
        return self.match.step(self.match.cursor - 1)

    def do(self, move, way=None):
        outcome = self.match.perform(self._command_for(move), way and Way(way))
        assert not isinstance(outcome, Refusal), f"{move}: {outcome}"
        self.match = outcome
        return self

    def play(self, moves):
        for move in moves.split():
            self.do(move)
        return self

    def undo(self):
        self.match = self.match.go_to(self.match.cursor - 1)
        return self

    def refusal(self, move, way=None):
        outcome = self.match.perform(self._command_for(move), way and Way(way))
        assert isinstance(outcome, Refusal), f"{move} was allowed"
        return outcome

    def refuses(self, move):
        """The code, then the ways on."""
        refusal = self.refusal(move)
        return " ".join([refusal.code, *refusal.ways])

    def _command_for(self, move):
        return command(move, self.match.ruleset) if isinstance(move, str) else move


class TimedGame(Game):
    """A Game with a match clock, whose record can be mended. Entries are numbered from 1, as in the log."""

    seconds = 0

    def wait(self, seconds):
        self.seconds += seconds
        return self

    def attempt(self, move, way=None):
        return self.match.perform(self._command_for(move), way and Way(way), self.seconds)

    def do(self, move, way=None):
        return self._become(self.attempt(move, way))

    def refusal(self, move, way=None):
        outcome = self.attempt(move, way)
        assert isinstance(outcome, Refusal), f"{move} was allowed"
        return outcome

    def remove(self, number):
        return self._become(mending.remove(self.match, number - 1, self.seconds))

    def remove_turn(self, number):
        return self._become(mending.remove_turn(self.match, number - 1, self.seconds))

    def change(self, number, move, way=None):
        changed = mending.change(
            self.match, number - 1, self._command_for(move), way and Way(way), self.seconds
        )
        return self._become(changed)

    def insert(self, number, move, way=None):
        mended = mending.insert(
            self.match, number - 1, self._command_for(move), way and Way(way), self.seconds
        )
        return self._become(mended)

    def catch_up(self):
        return self._become(mending.catch_up_turn(self.match, self.seconds))

    @property
    def log(self):
        return [narration.account(step) for step in self.match.steps()]

    def _become(self, outcome):
        assert not isinstance(outcome, Refusal), outcome
        self.match = outcome
        return self
