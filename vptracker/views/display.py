"""What the display shows across the room."""

from typing import NamedTuple

from vptracker.rules.match import Match
from vptracker.rules.words import Side
from vptracker.text import narration
from vptracker.views.score import ScoreView, score_view


class BoardView(NamedTuple):
    score: ScoreView
    last_change: str


def board_view(match: Match, side: Side, last_change: int | None, prefix: str = "") -> BoardView:
    words = ""
    if last_change is not None:
        step = match.step(last_change)
        words = f"{narration.change_for(step, side)}  {narration.headline(step)}".strip()
    return BoardView(score_view(match, side, prefix, brief=True), words)
