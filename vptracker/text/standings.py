"""Wins over many matches."""

from collections import Counter

from vptracker.rules.state import State
from vptracker.rules.words import Side
from vptracker.text import names
from vptracker.text.translation import _

_MOST_LISTED = 8


class Standings:
    def __init__(self) -> None:
        self._by_player: Counter[str] = Counter()
        self._by_side: Counter[str] = Counter()
        self._draws = 0

    def count(self, state: State) -> None:
        if state.result is None:
            return
        self._draws += state.result.winner is None
        for side in Side:
            won = state.result.winner is side
            self._by_side[names.side_name(state.setup, side)] += won
            if player := names.one_line(state.setup.teams[side].player):
                self._by_player[player] += won

    def as_text(self) -> str:
        lines = [
            sentence.format(
                wins=" · ".join(f"{name}: {count}" for name, count in wins.most_common(_MOST_LISTED))
            )
            for sentence, wins in (
                (_("Wins by player — {wins}"), self._by_player),
                (_("Wins by side — {wins}"), self._by_side),
            )
            if wins
        ]
        if self._draws:
            lines.append(_("Draws: {count}").format(count=self._draws))
        return "\n".join(lines) or _("No match has been finished yet.")
