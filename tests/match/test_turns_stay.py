"""A turn that has begun stays begun, and a mend that is taken back leaves no trace."""

import random
from pathlib import Path

import pytest

from tests.game import REVISED, STARTED, A, B, TimedGame, roster
from vptracker.match import mending
from vptracker.match.entries import command_of
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.refusals import Refusal, Way
from vptracker.rules.setup import Character
from vptracker.rules.spends import Spend
from vptracker.rules.vocabulary import Both, Mode, Objective, Role, Side, Who
from vptracker.storage import match_file
from vptracker.text import narration

INCOME = {"turn": {"income": 1}}


def roll(a, b):
    return cmd.RollInitiative(Both(a, b))


def test_removing_the_only_move_leaves_the_turn_that_a_roll_opened():
    game = TimedGame(rules=REVISED).play("a.1.move").do(cmd.OpenCrate(B, 2)).do(roll(3, 7), "proceed")
    assert (game.remove(1).state.turn.number, game.totals) == (2, (2, 2))


def test_a_new_turn_for_a_reroll_outlasts_a_change_and_its_taking_back():
    game = TimedGame().play("a.reroll").do("b.reroll", "proceed")
    before = game.match
    game.change(1, "a.1.move").remove(3)
    assert (game.state.turn.number, game.match.entries[:2]) == (2, before.entries)


def test_a_roll_that_opened_a_turn_stays_when_an_earlier_mend_is_taken_back():
    game = TimedGame(rules=INCOME).do(roll(4, 4)).play("a.1.move")
    game.do(roll(3, 7), "proceed").do(roll(8, 2), "proceed").remove(2).remove_turn(3).remove(3).remove(5)
    assert (game.state.turn.number, game.state.turn.initiative.dice, game.totals) == (2, Both(8, 2), (2, 3))


def test_a_reroll_and_its_die_straight_after_overwatch_begin_no_turn():
    game = TimedGame(rules=REVISED).do(roll(3, 7)).play("a.1.spend.1 a.reroll").do(roll(9, 7))
    assert (game.state.turn.number, game.totals, game.state.turn.initiative.winner) == (1, (0, 2), A)


def test_a_spend_put_in_before_a_reroll_does_not_make_that_open_a_turn():
    game = TimedGame().play("a.reroll").insert(1, "b.1.move")
    assert (game.state.turn.number, game.totals) == (1, (1, 1))


OPENERS = [("b.reroll", None), ("a.3.spend.1", "proceed"), (roll(3, 7), "proceed")]


@pytest.mark.parametrize(("opener", "way"), OPENERS)
def test_a_turn_stays_when_the_play_that_opened_it_is_removed_or_changed(opener, way):
    def opened():
        return TimedGame(rules=REVISED).play("a.1.move a.2.move").do(opener, way)

    removed, changed = opened().remove(3), opened().change(3, "a.3.move")
    assert (removed.state.turn.number, removed.totals) == (2, (2, 2))
    assert (changed.state.turn.number, changed.totals) == (2, (1, 2))
    assert (removed.remove_turn(3).state.turn.number, removed.totals) == (1, (0, 2))


@pytest.mark.parametrize(("opener", "way"), [*OPENERS, ("next-turn", None)])
def test_any_turn_is_removed_on_its_own_and_put_back(opener, way):
    game = TimedGame(rules=REVISED).play("a.1.move a.2.move").do(opener, way).play("b.1.move")
    before = game.match
    game.match = mending.remove_turn(game.do("b.plus").match, 2, let_stand=True)
    plays = [command_of(each) for each in before.entries if command_of(each) != cmd.NextTurn()]
    assert [command_of(each) for each in game.match.entries[:4] if each.is_play] == plays
    assert (game.state.turn.number, "That makes it turn 1, not 2." in game.log[-1]) == (1, True)
    assert game.remove(6).match.entries[:4] == before.entries


@pytest.mark.parametrize(
    ("was", "now", "totals", "score"),
    [("domination", "deathmatch", (2, 2), None), ("deathmatch", "domination", (3, 3), 0)],
)
def test_a_corrected_mode_turns_no_score_into_points_nor_points_into_a_score(was, now, totals, score):
    flag = cmd.CompleteObjective(A, Objective.FLAG, 1)
    game = TimedGame(3 if was == "domination" else 2, rules=REVISED, mode=was).do(flag).do(flag)
    before = game.state
    game.match = mending.correct_mode(game.match, cmd.SetMode(Mode(now), game.match.setup.difficulty))
    assert (game.totals, game.state.sides.a.score) == (totals, score)
    assert "Dropped, as it no longer makes sense: Union" in game.log[-1]
    assert game.remove(4).state == before


def test_a_turn_whose_opener_was_dropped_stays_until_it_is_removed():
    game = TimedGame(rules=REVISED).do(cmd.Join(Who(A, 6), Character("Yula", Role.HERO)))
    game.play("a.1.move a.2.move").do("a.6.spend.1", "proceed").remove(1)
    assert (game.state.turn.number, game.remove_turn(4).state.turn.number) == (2, 1)


def test_a_turns_first_roll_stays_as_allowed_when_its_turn_is_removed():
    game = TimedGame().do(roll(3, 7)).play("a.1.move next-turn").do(roll(8, 2)).remove(3)
    assert (game.state.turn.number, game.state.turn.initiative.winner) == (1, A)
    assert "Allowed anyway" in game.log[3]


def test_a_forgotten_roll_takes_over_the_turn_that_its_reroll_opened():
    game = TimedGame(rules=INCOME).play("a.1.move a.reroll b.1.move")
    before = game.state
    assert (game.insert(2, roll(3, 7), "proceed").state.turn.number, game.totals) == (2, (1, 2))
    assert game.remove(5).state == before


def test_taking_back_the_first_of_two_changes_leaves_the_second():
    game = TimedGame(9).play("a.1.move").change(1, "a.2.move").change(1, "a.3.move").remove(2)
    assert game.state == TimedGame(9).play("a.3.move").state
    assert not mending.can_remove(game.match, 1)


# Random matches

OWN_SPENDS = [{"label": "Dig in", "price": 1, "when": "turn_start"}]
RULES = [{}, INCOME, {"turn": {"refill_to": 3}}, REVISED]


def any_command(chance, ruleset, is_plain=False):
    """A plain one means the same wherever it is entered: it opens no turn, and names nobody who joined."""
    side = chance.choice(list(Side))
    who = Who(side, chance.choice([1, 1, 2, 3] if is_plain else [1, 1, 2, 3, 4]))
    plain = [
        *(cmd.Buy(who, spend) for spend in (Spend.MOVE, Spend.MOVE, *Spend)),
        *(kind(who) for kind in (cmd.Wound, cmd.Eliminate, cmd.Reinforce, cmd.MoveSpendToNewActivation)),
        cmd.OpenCrate(side, 2),
        cmd.Adjust(side, chance.choice([-1, 2])),
        cmd.NextActivation(),
    ]
    others = [
        *[cmd.Reroll(side), roll(chance.randint(1, 3), chance.randint(1, 3))] * 2,
        cmd.Buy(who, ruleset.spends[0]),
        cmd.Join(Who(side, 4), Character("Yula", Role.HERO)),
        cmd.NextTurn(),
    ]
    return chance.choice(plain if is_plain else plain + others)


def any_match(chance):
    team, rules = {"roster": roster("HTT")}, {"spends": OWN_SPENDS} | chance.choice(RULES)
    match, seconds = TimedGame(chance.choice([3, 30]), wounds=True, a=team, b=team, rules=rules).match, 0
    length = chance.choice([6, 12, 40])
    while match.cursor < length:
        seconds += chance.choice([0, 5, 130])
        outcome = match.perform(any_command(chance, match.ruleset), chance.choice(list(Way)), seconds)
        match = match if isinstance(outcome, Refusal) else outcome
    return match


def any_mend(chance, match, is_plain=False):
    """A function that makes it in this match or another, in which entries are known by their names."""
    kind, name = chance.choice(["remove", "change", "insert"]), chance.randrange(match.cursor)
    if not is_plain and match.entries[name].find(ev.TurnBegan) and chance.random() < 0.5:
        kind = "remove_turn"
    command = any_command(chance, match.ruleset, is_plain)
    way = None if is_plain else chance.choice(list(Way))

    def make(match, names):
        index = names.index(name)
        if kind.startswith("remove"):
            mended = getattr(mending, kind)(match, index, let_stand=True)
        else:
            mended = getattr(mending, kind)(match, index, command, way, let_stand=True)
        if isinstance(mended, Refusal):
            return None
        return mended, [*names[:index], *[object()] * (kind == "insert"), *names[index:], make]

    return make


def plays_of(match):
    return [(step.entry.events, step.after) for step in match.steps() if step.entry.is_play], match.state


@pytest.mark.parametrize("seed", range(4))
def test_no_removal_or_change_of_a_play_changes_the_turn(seed):
    chance, compared = random.Random(seed), 0
    for _ in range(120):
        match = any_match(chance)
        for _ in range(4):
            index, command = chance.randrange(match.cursor), any_command(chance, match.ruleset)
            entry = match.entries[index]
            if entry.find(ev.Mended) or cmd.NextTurn() in (command, command_of(entry)):
                continue
            removed = mending.remove(match, index, let_stand=True)
            changed = mending.change(match, index, command, Way.OVERRIDE, let_stand=True)
            if not isinstance(mended := chance.choice([removed, changed]), Refusal):
                turns = [
                    [state.turn.number for state in each.states[: match.cursor + 1]]
                    for each in (mended, match)
                ]
                assert turns[0] == turns[1]
                match, compared = mended, compared + 1
    assert compared > 200


@pytest.mark.parametrize("seed", range(4))
def test_taking_a_mend_back_equals_never_having_made_it(seed):
    chance, compared = random.Random(seed), 0
    for _ in range(250):
        match = any_match(chance)
        earlier = [any_mend(chance, match) for _ in range(chance.randrange(2))]
        regretted = any_mend(chance, match)
        # A later one is made in both matches, so it must mean the same in each.
        later = [any_mend(chance, match, is_plain=True) for _ in range(chance.randrange(3))]
        outcomes = []
        for chosen in ([*earlier, *later], [*earlier, regretted, *later]):
            outcome = match, list(range(match.cursor))
            for make in chosen:
                outcome = outcome and make(*outcome)
            outcomes.append(outcome)
        if all(outcomes):
            (never, _names), (mended, names) = outcomes
            taken_back = mending.remove(mended, names.index(regretted), let_stand=True)
            assert plays_of(taken_back) == plays_of(never)
            again = mending.remove(taken_back, taken_back.cursor - 1, let_stand=True)
            assert plays_of(again) == plays_of(mended), "taking that back makes the mend again"
            compared += 1
    assert compared > 60


@pytest.mark.parametrize("seed", range(4))
def test_undo_redo_and_the_file_keep_every_version_through_insertions(seed, tmp_path):
    chance = random.Random(seed)
    for _ in range(25):
        versions = [any_match(chance)]
        while len(versions) < 7:
            match = versions[-1]
            mended = any_mend(chance, match)(match, list(range(match.cursor)))
            played = match.perform(any_command(chance, match.ruleset))
            outcome = mended[0] if mended and chance.random() < 0.8 else played
            versions += [] if isinstance(outcome, Refusal) else [outcome]
        match = versions[-1]
        for version in reversed(versions[:-1]):
            match = match.go_to(match.cursor - 1)
            assert (match.entries[: match.cursor], match.states[: match.cursor + 1]) == (
                version.entries,
                version.states,
            )
            assert all(narration.account(match.step(index)) for index in range(len(match.entries)))
            content = match_file.encode(match_file.Record(match, STARTED))
            assert match_file.from_bytes(tmp_path, content).match == match
        assert match.go_to(0).go_to(99) == versions[-1]
        for version in versions[1:]:
            match = match.go_to(match.cursor + 1)
            assert match.entries[: match.cursor] == version.entries


def test_flags_that_an_earlier_release_turned_into_points_outlast_another_mend():
    game = TimedGame()
    game.match = match_file.load(Path(__file__).parents[1] / "saves" / "v5.flags-as-points.json").match
    assert game.totals == game.change(2, "b.2.move").totals == (4, 1)
