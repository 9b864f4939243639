"""What the display shows across the room."""

from typing import NamedTuple

from vptracker.rules.vocabulary import Side
from vptracker.text import narration
from vptracker.views.score import ScoreView, score_view
from vptracker.views.situation import Situation


class BoardView(NamedTuple):
    score: ScoreView
    last_change: str


def board_view(situation: Situation, side: Side, last_change: int | None, prefix: str = "") -> BoardView:
    words = ""
    if last_change is not None:
        step = situation.match.step(last_change)
        words = f"{narration.change_for(step, side)}  {narration.headline(step)}".strip()
    return BoardView(score_view(situation, side, prefix, brief=True), words)
