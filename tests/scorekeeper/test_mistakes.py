"""Slips that no target mends: a rematch, a worth, the mode, a free return, an old file's wound."""

import json

import pytest
from msgspec.structs import replace

from tests.game import REVISED, A, B, set_up
from vptracker import requests as req
from vptracker.club.versions import read_version
from vptracker.rules import commands as cmd
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Objective, Who


class TestLeavingAMatch:
    @pytest.mark.parametrize("leave", [req.Rematch(), req.Begin(*set_up(7))], ids=["rematch", "new match"])
    @pytest.mark.parametrize("back", ["a.back", "b.back", "undo"])
    def test_it_is_kept_and_one_tap_leads_back(self, sit_down, leave, back):
        players = sit_down().click("a.plus b.1.move")
        path = players.path
        for _twice in range(2):
            players.handle(leave)
        assert "kept in Past matches" in players.name("a.message")
        assert (players.click(back).totals, players.path) == ((3, 1), path)

    def test_the_offer_ends_with_the_first_entry(self, sit_down):
        players = sit_down().click("a.plus")
        players.handle(req.Rematch())
        assert (players.click("a.minus undo undo").totals, players.find("a.back")) == ((2, 2), None)

    def test_there_is_none_after_a_finished_match(self, sit_down):
        players = sit_down().click("a.plus")
        players.handle(cmd.EndMatch(A))
        assert players.click("a.rematch").find("a.back") is None


class TestAWorth:
    SCORE = "a.objective a.objective.primary"

    @pytest.mark.parametrize("mend", ["undo", "a.change a.change.remove"])
    def test_it_is_asked_again_once_its_entry_is_gone(self, sit_down, mend):
        sit_down().click(f"{self.SCORE} a.worth.4")
        players = sit_down(resume=True).click(mend)
        assert players.screen.context.worths == sit_down().screen.context.worths == {}
        assert players.click("b.objective b.objective.primary").find("b.worth.3")

    def test_redo_brings_it_back_and_a_later_use_is_not_its_entry(self, sit_down):
        players = sit_down().click(f"{self.SCORE} a.worth.4 undo redo {self.SCORE} undo")
        assert players.screen.context.worths == sit_down().screen.context.worths == {Objective.PRIMARY: 4}

    def test_a_corrected_amount_is_the_one_remembered_until_that_is_undone(self, sit_down):
        players = sit_down().click(f"{self.SCORE} a.worth.4 a.change a.change.amend a.worth.3")
        assert (players.screen.context.worths, players.click("undo").screen.context.worths) == (
            {"primary": 3},
            {"primary": 4},
        )

    def test_one_changed_since_stays(self, sit_down):
        players = sit_down().click(f"{self.SCORE} a.worth.4")
        players.handle(req.SetWorth(Objective.PRIMARY, 5))
        assert players.click("undo").screen.context.worths == {"primary": 5}


def correct(players, **changes):
    players.handle(req.ChangeSetup(replace(players.match.setup, **changes)))
    return players


def listed(players):
    return read_version(players.path).match


class TestTheModeAndTheDifficulty:
    def test_the_match_is_played_again_as_if_it_had_begun_so(self, sit_down):
        both_fall = "b.4.eliminate b.5.eliminate"
        players = sit_down().click(f"{both_fall} b.4.reinforce b.5.reinforce b.refusal.override {both_fall}")
        assert players.totals == (3, 2)
        correct(players, mode=Mode.DEATHMATCH, difficulty=Difficulty.EASY)
        assert players.name("b.message") == "Corrected from the start: Deathmatch · Easy"
        assert (players.totals, any("Allowed" in row for row in players.log)) == ((4, 2), False)
        assert (listed(players).setup.mode, sit_down(resume=True).match.setup.difficulty) == (
            "deathmatch",
            "easy",
        )

    def test_it_is_one_undo_step_and_a_second_correction_outranks_the_first(self, sit_down):
        players = correct(correct(sit_down().click("a.plus"), mode=Mode.DEATHMATCH), mode=Mode.DOMINATION)
        modes = [players.match.setup.mode, *(players.click("undo").match.setup.mode for _each in range(2))]
        assert (modes, players.totals) == (["domination", "deathmatch", "story"], (3, 2))

    def test_what_was_earned_and_spent_stays(self, sit_down):
        players = sit_down().click("a.objective a.objective.primary a.worth.4 a.1.skill-secondary")
        assert correct(players, mode=Mode.DOMINATION).totals == (5, 2)
        assert "Kept, and marked as allowed" in players.name("a.message")

    def test_revised_gets_the_modes_points_score_and_turn_limit(self, sit_down):
        players = sit_down(rules=REVISED, mode="deathmatch").click("a.1.move b.1.move next-turn b.1.move")
        correct(players, mode=Mode.KING_OF_THE_HILL).click("a.score.plus")
        assert (players.totals, players.name("turn"), listed(players).score) == (
            (3, 2),
            "Turn 2 of 10",
            Both(1, 0),
        )
        assert tuple(listed(players).points) == (3, 2)
        assert players.match.states[3].points(A) == 2
        players.handle(req.Rematch())
        assert (players.totals, players.match.setup.mode) == ((3, 3), "king-of-the-hill")

    def test_a_spend_that_could_not_then_be_paid_is_refused_first(self, sit_down):
        players = sit_down(3, rules=REVISED, mode="domination").click("a.1.move a.2.move a.3.move")
        assert correct(players, mode=Mode.DEATHMATCH).match.setup.mode == "domination"
        assert (players.click("a.refusal.override").totals, players.match.setup.mode) == (
            (0, 2),
            "deathmatch",
        )

    def test_before_any_play_and_after_the_end(self, sit_down):
        players = correct(sit_down(), mode=Mode.DEATHMATCH).click("a.plus")
        players.handle(cmd.EndMatch(A))
        correct(players, difficulty=Difficulty.HARD)
        assert (players.match.setup.mode, players.match.setup.difficulty, players.state.result.winner) == (
            "deathmatch",
            "hard",
            A,
        )


def test_a_return_for_free_is_marked_and_stays_free_through_a_mend(sit_down):
    players = sit_down(rules=REVISED, mode="deathmatch").click(
        "b.minus b.5.eliminate b.5.reinforce b.refusal.free"
    )
    assert (players.totals, players.state.is_eliminated(Who(B, 5))) == ((2, 1), False)
    players.select(1).click("log.change b.points b.button.2")
    assert players.totals == (2, 4)
    assert "Returned for free." in players.log[3]


def test_removing_a_wound_from_a_version_1_match_offers_to_remove_the_elimination(sit_down):
    path = sit_down(wounds=True).click("b.4.wound*3").path
    stored = json.loads(path.read_bytes()) | {"version": 1}
    del stored["entries"][2]["events"][-1]["by_wound"]
    path.write_text(json.dumps(stored))
    players = sit_down(resume=True).select(1).click("log.remove")
    assert "Schocktruppen is still eliminated" in players.name("b.message")
    assert players.click("b.remove-elimination").state.is_eliminated(Who(B, 4)) is False


def test_a_match_of_today_needs_no_such_offer(sit_down):
    players = sit_down(wounds=True).click("b.4.wound*3").select(1).click("log.remove")
    assert (players.find("b.remove-elimination"), players.state.health(Who(B, 4))) == (None, 1)
