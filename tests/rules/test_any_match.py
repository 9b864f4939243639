"""What holds whatever the players do."""

import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.game import STARTED, A, B, Game
from vptracker.rules import commands as cmd
from vptracker.rules.decide import decide
from vptracker.rules.events import Overridden, Spent
from vptracker.rules.offers import offers
from vptracker.rules.refusals import Refusal
from vptracker.rules.tokens import tokens_for
from vptracker.rules.words import Both, Difficulty, Mode, Role, Side
from vptracker.storage import match_file
from vptracker.text import narration, refusals

dice = st.integers(1, 10)


class AnyMatch(RuleBasedStateMachine):
    @initialize(
        points=st.sampled_from([0, 2, 12, 30, 998]),
        mode=st.sampled_from([Mode.STORY, Mode.DOMINATION]),
        difficulty=st.sampled_from(Difficulty),
        wounds=st.booleans(),
    )
    def set_up(self, **options):
        self.match = Game(**options).match

    @rule(data=st.data(), times=st.integers(1, 3))
    def press_a_target(self, data, times):
        command = data.draw(st.sampled_from(list(offers(self.match.ruleset, self.match.state))))
        for _ in range(times):
            self.attempt(command, data)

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
        self.match, step = outcome, outcome.step(before.cursor)
        assert outcome.cursor == before.cursor + 1
        assert outcome.at(before.cursor).state == before.state, "undo restores everything"
        assert narration.account(step)
        if (spent := step.entry.find(Spent)) and not step.entry.find(Overridden):
            totals = Counter()
            for each in step.after.activation.spends:
                totals[each.who] -= each.points
            assert totals[spent.who] <= (2 if before.setup.character(spent.who).role is Role.HERO else 1)

    @precondition(lambda self: self.match.entries)
    @rule(steps=st.integers(-3, 3))
    def undo_or_redo(self, steps):
        self.match = self.match.at(self.match.cursor + steps)

    @invariant()
    def pools_stay_in_range_and_tokens_sum_to_them(self):
        for total in map(self.match.state.points, (A, B)):
            assert 0 <= total <= 999
            assert sum(tokens_for(total, self.match.ruleset.tokens)) == total

    @invariant()
    def offers_agree_with_decide(self):
        ruleset, state = self.match.ruleset, self.match.state
        for command, offer in offers(ruleset, state).items():
            outcome = decide(ruleset, state, command)
            assert offer.refusal == (outcome if isinstance(outcome, Refusal) else None)
            if offer.price is not None and offer.refusal is None:
                assert (
                    self.match.try_out(command).after.points(command.side)
                    == state.points(command.side) - offer.price
                )

    def teardown(self):
        if hasattr(self, "match"):
            record = match_file.Record(self.match, STARTED, 61)
            with tempfile.TemporaryDirectory() as folder:
                match_file.save(Path(folder, "match.json"), record)
                assert match_file.load(Path(folder, "match.json")) == record


TestAnyMatch = AnyMatch.TestCase
TestAnyMatch.settings = settings(max_examples=80, stateful_step_count=40)
