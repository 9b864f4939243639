"""What a side shows, without a window."""

import pytest

from tests.game import A, B, Game, roster
from vptracker.rules.commands import CompleteObjective
from vptracker.rules.vocabulary import Objective
from vptracker.text.looks import Icon
from vptracker.views.bar import bar_view
from vptracker.views.controls import PlayContext, Tone
from vptracker.views.finish import ending_view
from vptracker.views.score import score_view
from vptracker.views.side import side_view


def row(game, identifier, seconds=0):
    side, number = identifier.split(".")
    return side_view(PlayContext.of(game.match, seconds), A if side == "a" else B).characters.rows[
        int(number) - 1
    ]


@pytest.mark.parametrize(
    ("points", "stacks"),
    [(0, []), (10, [(10, 1)]), (11, [(8, 1), (3, 1)]), (60, [(10, 1)] * 6), (137, [(10, 13), (7, 1)])],
)
def test_the_tokens(points, stacks):
    assert list(score_view(PlayContext.of(Game(points).match), A).stacks) == stacks


def test_the_heading_leads_with_the_player():
    match = Game(a={"player": "Anna"}).match
    assert [score_view(PlayContext.of(match), side)[3:5] for side in (A, B)] == [
        ("Anna", "Union"),
        ("Reich", ""),
    ]


@pytest.mark.parametrize(
    ("moves", "hint"),
    [
        ("", "Eliminate 2 Troopers: +1"),
        ("b.1.eliminate", "Eliminate 2 Heroes: +2"),
        ("b.1.eliminate b.4.eliminate", "Eliminate 1 Trooper: +1"),
        ("b.1.eliminate b.2.eliminate", "Eliminate 1 Hero: +2"),
        ("b.4.eliminate b.5.eliminate", "Eliminate 3 Heroes: +2"),
    ],
)
def test_the_nearest_kill_bonus(moves, hint):
    assert score_view(PlayContext.of(Game().play(moves).match), A).hints.lines == (hint,)


def test_objectives_and_a_bought_half():
    game = (
        Game(9)
        .do(CompleteObjective(A, Objective.PRIMARY, 1))
        .do(CompleteObjective(A, Objective.SECONDARY, 1))
    )
    hints = score_view(PlayContext.of(game.play("a.1.skill-primary").match), A).hints
    assert (hints.stars[1:], hints.lines[:2]) == ((1, 2, True), ("One half is bought", "Secondary: 1"))


@pytest.mark.parametrize("moves", ["a.4.move", "a.4.heal", "a.1.move a.1.move", "b.1.move a.1.counter"])
def test_a_lit_target_that_costs_more_than_the_pips_is_marked_as_a_new_activation(moves):
    shown = row(Game(9).play(moves), moves.split()[-1][:3])
    lit = [cell for cell in shown.cells if cell and cell.price and cell.appearance.tone is not Tone.DIM]
    marked = [cell for cell in lit if cell.appearance.badge is Icon.RENEW]
    assert marked == [cell for cell in lit if cell.price > shown.plate.left] != []
    assert all(cell.name.endswith("in a new activation") for cell in marked)


def test_bonuses_and_pips_go_with_the_activation():
    game = Game(9, wounds=True).play("a.3.wound a.3.move a.3.skill-secondary")
    assert (row(game, "a.3").plate[3:], row(game, "a.3").acting) == ((0, 2, "", "Movement 7, skill"), True)
    assert (row(game, "a.3", 120).plate[3:], row(game, "a.3", 120).acting) == (
        (2, 2, "Movement 6", ""),
        False,
    )


def test_each_spend_is_named_once_and_both_sides_have_the_same_columns():
    context = PlayContext.of(Game(b={"roster": roster("TT")}).match)
    headings = [[column.heading for column in side_view(context, side).characters.columns] for side in (A, B)]
    assert headings == [["Move", "Counter", "Heal", "Secondary\nskill", "Primary\nskill", "Lost"]] * 2


def test_a_wiped_out_side_is_not_proposed_however_rich():
    game = Game(a={"roster": roster("T"), "starting_points": 50}).play("a.1.eliminate")
    view = ending_view(PlayContext.of(game.match), (A, B))
    assert [card.control.appearance.tone for card in view.cards] == [Tone.PLAIN, Tone.CHOSEN]
    assert "Reich wins, 5 standing to 0" in view.note


def test_the_bar_stays_on_the_last_turn_when_it_is_closed():
    assert (
        bar_view(PlayContext.of(Game(turn_limit=2).play("next-turn next-turn").match), frozenset()).turn
        == "Turn 2 of 2"
    )


def test_an_unwounded_characters_heal_is_dim_even_where_the_attacker_is_unknown():
    heal = row(Game(9, wounds=True).play("b.2.wound b.2.counter"), "a.1").cells[2]
    assert (heal.identifier, heal.appearance.tone) == ("a.1.heal", Tone.DIM)
