"""Swapped sides, and face to face."""

import pytest
from PySide6.QtGui import QTransform


def test_keys_follow_the_seat_when_sides_swap(sit_down):
    players = sit_down()
    players.menu("sides-swapped")
    assert players.centre("b.total").x() < players.centre("a.total").x()
    players.keys("A 1 M")
    assert players.totals == (2, 1)


def test_the_far_half_is_the_near_half_turned_round(sit_down):
    players = sit_down(settings={"face_to_face": True})
    assert players.centre("b.1.move").y() < players.centre("a.1.move").y()
    near, far = players["a.seat"], players["b.seat"]
    for name in ("total", "1.move", "5.eliminate", "message", "plus"):
        here, there = (players[f"{side}.{name}"] for side in "ab")
        assert here.mapTo(near, here.rect().topLeft()) == far.rect().bottomRight() - there.mapTo(
            far, there.rect().bottomRight()
        )
    upright, turned = (players[f"{side}.1.move"].grab().toImage() for side in "ab")
    assert turned.transformed(QTransform().rotate(180)) == upright != turned


def test_face_to_face_each_half_has_the_opponents_total(sit_down):
    players = sit_down(settings={"face_to_face": True})
    players.click("a.plus")
    assert [players.name(f"{side}.opponent") for side in "ab"] == ["Opponent: 2", "Opponent: 3"]


def test_face_to_face_each_half_has_the_opponents_score_too(sit_down):
    players = sit_down(rules={"score": {}}, settings={"face_to_face": True})
    players.click("a.score.plus")
    assert players.name("b.opponent") == "Opponent: 2, score 1"


def test_face_to_face_the_name_of_the_points_is_under_the_token_and_not_the_score(sit_down):
    players = sit_down(rules={"score": {}}, settings={"face_to_face": True})
    assert players.centre("a.total").x() == pytest.approx(players.centre("a.token.1").x(), abs=2)
