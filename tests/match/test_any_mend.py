"""What holds whichever entry of whichever match is mended."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game import STARTED, Game, roster
from vptracker.match import mending
from vptracker.rules import commands as cmd
from vptracker.rules.events import TurnBegan
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.setup import Character
from vptracker.rules.spends import ScenarioSpend, Spend, Timing
from vptracker.rules.vocabulary import Both, Objective, Role, Side, Who
from vptracker.storage import match_file
from vptracker.text import narration

# Short rosters make entries meet each other. Number 4 exists only once it has joined.
TEAM = {"roster": roster("HTT")}
sides, points, dice = st.sampled_from(Side), st.integers(0, 2), st.integers(1, 3)
anyone = st.builds(Who, sides, st.sampled_from([1, 1, 2, 2, 3, 4]))
OWN = [{"label": when.value, "price": 1, "when": when} for when in Timing]
wares = st.sampled_from([*Spend, *(ScenarioSpend(**each) for each in OWN)])
spends = st.builds(cmd.Buy, anyone, wares, st.sampled_from([False, False, False, True]))
blows = st.sampled_from(
    [cmd.Wound, cmd.Wound, cmd.Activate, cmd.Eliminate, cmd.Reinforce, cmd.Treat]
).flatmap(lambda kind: st.builds(kind, anyone))
others = st.one_of(
    st.builds(cmd.MoveSpendToNewActivation, anyone),
    st.builds(cmd.Reroll, sides),
    st.builds(cmd.RollInitiative, st.builds(Both, dice, dice)),
    st.builds(cmd.OpenCrate, sides, points),
    st.builds(cmd.CompleteObjective, sides, st.just(Objective.PRIMARY), points),
    st.builds(cmd.Adjust, sides, st.integers(-2, 2)),
    st.builds(cmd.Join, st.builds(Who, sides, st.just(4)), st.just(Character("Yula", Role.HERO))),
    st.builds(cmd.SetStats, anyone, st.sampled_from(Role), st.just((7, 6))),
    st.builds(cmd.TrackWounds, st.booleans()),
    st.builds(cmd.TrackActivations, st.booleans()),
    st.sampled_from([cmd.NextActivation(), cmd.NextTurn(), cmd.SetTurnLimit(1)]),
)
commands = st.sampled_from([spends, spends, blows, others]).flatmap(lambda kind: kind)
ways, pauses = st.sampled_from(Way), st.sampled_from([0, 5, 70, 130])


def enter(match, plays):
    """The match after those plays that it takes, and those plays with only the ways on that they needed."""
    taken = []
    for command, way, seconds in plays:
        needed = way if isinstance(match.perform(command, None, seconds), Refusal) else None
        if not isinstance(outcome := match.perform(command, needed, seconds), Refusal):
            match = outcome
            taken.append((command, needed, seconds))
    return match, taken


def turns_in(entry):
    return [event for event in entry.events if isinstance(event, TurnBegan)]


def in_force(match):
    return match.entries[: match.cursor], match.states[: match.cursor + 1]


def test_a_mended_match_is_the_one_entered_rightly(tmp_path):
    compared = []

    @settings(max_examples=200)
    @given(
        start=st.sampled_from([4, 30]),
        ticks=st.booleans(),
        turn=st.sampled_from([{}, {"income": 1}, {"refill_to": 3}]),
        script=st.lists(st.tuples(commands, ways, pauses), min_size=12, max_size=25),
        mends=st.lists(st.tuples(st.integers(0, 24), st.none() | commands, ways), min_size=1, max_size=3),
    )
    def check(start, ticks, turn, script, mends):
        rules = {"turn": turn, "costs": {"reinforcement": len(turn)}, "spends": OWN}
        opening, clock = Game(start, wounds=True, activations=ticks, a=TEAM, b=TEAM, rules=rules).match, 0
        match, plays = enter(
            opening, [(command, way, clock := clock + pause) for command, way, pause in script]
        )
        places = list(range(len(plays)))
        for choice, command, way in mends:
            if not plays:
                return
            place = choice % len(plays)
            index, seconds = places[place], plays[place][2]
            if command:
                plays[place], mended = (command, way, seconds), mending.change(match, index, command, way)
            else:
                del plays[place], places[place]
                mended = mending.remove(match, index)
            right, taken = enter(opening, plays)
            # A turn stays where it began, even if it would not now begin there by itself.
            was = [turns_in(match.entries[each]) for each in places]
            is_legal = len(taken) == len(plays) and was == list(map(turns_in, right.entries))
            if isinstance(mended, Refusal):
                assert not is_legal, mended
                return
            assert in_force(mended.go_to(match.cursor)) == in_force(match), "undo restores it whole"
            assert mended.go_to(0).go_to(mended.cursor) == mended, "and so does redo"
            assert all(map(narration.account, mended.steps()))
            for each in (mended, mended.go_to(match.cursor), mended.go_to(place)):
                assert saved_and_loaded(each, tmp_path / "match.json") == each
            if not is_legal:
                return
            assert mended.state == right.state
            assert tuple(entry for entry in mended.entries if entry.is_play) == right.entries
            compared.append(mended.state != match.state)
            match, plays = mended, taken

    check()
    assert sum(compared) > 100, "too few mends both changed something and could be compared"


def saved_and_loaded(match, path):
    path.write_bytes(match_file.encode(match_file.Record(match, STARTED)))
    with patch("vptracker.rules.decide._rule_on", side_effect=AssertionError("the rules were asked")):
        with pytest.raises(AssertionError, match="were asked"):
            match.perform(cmd.NextTurn())
        loaded = match_file.load(path).match
        return loaded.go_to(0).go_to(len(loaded.entries)).go_to(loaded.cursor)
