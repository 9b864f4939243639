"""What holds whatever the players do."""

import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.game import REVISED, SCENARIO, STARTED, A, B, Game
from vptracker.club.versions import read_version
from vptracker.export import summary
from vptracker.match import mending
from vptracker.match.match import Match
from vptracker.rules import commands as cmd
from vptracker.rules.decide import offers
from vptracker.rules.events import TURN_PAYMENTS, Overridden, Reinforced, Spent
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.ruleset import tokens_for
from vptracker.rules.spends import is_opening
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Role, Side
from vptracker.storage import match_file
from vptracker.text import narration, refusals

dice = st.integers(1, 10)


class AnyMatch(RuleBasedStateMachine):
    @initialize(
        points=st.sampled_from([0, 2, 12, 30, 998]),
        mode=st.sampled_from([Mode.STORY, Mode.DOMINATION]),
        difficulty=st.sampled_from(Difficulty),
        wounds=st.booleans(),
        activations=st.booleans(),
        rules=st.sampled_from([{}, {}, SCENARIO, REVISED]),
    )
    def set_up(self, **options):
        self.match = Game(**options).match

    @rule(data=st.data(), times=st.integers(1, 3))
    def press_a_target(self, data, times):
        command = data.draw(st.sampled_from(list(offers(self.match.ruleset, self.match.state))))
        for _ in range(times):
            offer, cursor = offers(self.match.ruleset, self.match.state)[command], self.match.cursor
            self.attempt(command, data)
            if offer.price is not None and self.match.cursor > cursor:
                entry, before, after = self.match.step(cursor)
                paid = (each for each in entry.changes if isinstance(each, TURN_PAYMENTS))
                pool = before.points(command.side) + sum(
                    each.points for each in paid if each.side is command.side
                )
                is_free = (returned := entry.find(Reinforced)) and returned.is_free
                assert pool - after.points(command.side) == (0 if is_free else offer.price)

    @precondition(lambda self: self.match.cursor)
    @rule(data=st.data(), kind=st.sampled_from(["remove", "change", "catch up"]))
    def mend(self, data, kind):
        index = data.draw(st.integers(0, self.match.cursor - 1))
        if kind == "change":
            command = data.draw(st.sampled_from(list(offers(self.match.ruleset, self.match.state))))
            outcome = mending.change(self.match, index, command, Way.OVERRIDE)
        else:
            outcome = (
                mending.remove(self.match, index) if kind == "remove" else mending.catch_up_turn(self.match)
            )
        if not isinstance(outcome, Refusal):
            self.take(outcome)

    def take(self, outcome):
        """Undo is judged on a match that is added up afresh, since the one in hand shares its states."""
        before, self.match = self.match, outcome
        assert outcome.cursor == before.cursor + 1
        undone = Match.replay(outcome.opening_setup, outcome.ruleset, outcome.entries, before.cursor)
        assert list(undone.steps()) == list(before.steps())
        assert narration.account(outcome.step(before.cursor))

    @rule(data=st.data(), side=st.sampled_from(Side), points=st.integers(0, 2), a=dice, b=dice)
    def do_something_else(self, data, side, points, a, b):
        commands = [
            cmd.NextActivation(),
            cmd.NextTurn(),
            cmd.OpenCrate(side, points),
            cmd.CompleteObjective(side, self.match.setup.mode.objectives[0], points),
            cmd.RollInitiative(Both(a, b)),
            *(cmd.MoveSpendToNewActivation(spent.who) for spent in self.match.state.activation.spends),
        ]
        self.attempt(data.draw(st.sampled_from(commands)), data)

    def attempt(self, command, data):
        before = self.match
        outcome = before.perform(command)
        if isinstance(outcome, Refusal):
            assert all(refusals.explain(outcome, command, before.state))
            if not outcome.ways:
                return
            outcome = before.perform(command, data.draw(st.sampled_from(outcome.ways)))
            assert not isinstance(outcome, Refusal), "an offered way on was refused"
        self.take(outcome)
        step = outcome.step(before.cursor)
        if (
            (spent := step.entry.find(Spent))
            and not step.entry.find(Overridden)
            and before.ruleset.checks.caps
            and not is_opening(spent.spend)  # It counts toward no cap.
        ):
            totals = Counter()
            for each in step.after.activation.spends:
                totals[each.who] -= each.points
            assert totals[spent.who] <= (2 if before.setup.character(spent.who).role is Role.HERO else 1)

    @precondition(lambda self: self.match.entries)
    @rule(steps=st.integers(-3, 3))
    def undo_or_redo(self, steps):
        self.match = self.match.go_to(self.match.cursor + steps)

    @invariant()
    def pools_stay_in_range_and_tokens_sum_to_them(self):
        for total in map(self.match.state.points, (A, B)):
            assert 0 <= total <= 999
            assert sum(tokens_for(total, self.match.ruleset.tokens)) == total

    @invariant()
    def the_ledgers_add_up_to_the_totals(self):
        for side in Side:
            earned, spent = (sum(dict(causes).values()) for causes in summary.ledger(self.match, side))
            assert self.match.states[0].points(side) + earned - spent == self.match.state.points(side)

    def teardown(self):
        if hasattr(self, "match"):
            record = match_file.Record(self.match, STARTED, 61)
            with tempfile.TemporaryDirectory() as folder:
                match_file.save(Path(folder, "match.json"), record)
                assert match_file.load(Path(folder, "match.json"))._replace(changed=None) == record
                if version := read_version(Path(folder, "match.json")):
                    listed = version.match
                    assert (listed.points.a, listed.points.b) == tuple(map(self.match.state.points, Side))
                else:
                    assert not self.match.can_undo


TestAnyMatch = AnyMatch.TestCase
TestAnyMatch.settings = settings(max_examples=80, stateful_step_count=40)
