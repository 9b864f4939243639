"""The choice of a winner."""

from typing import NamedTuple

from vptracker.rules.flow import likely_winner
from vptracker.rules.state import State
from vptracker.rules.words import Side
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.views.messages import reason_to_end

_LONGEST_NAME = 36


class EndingView(NamedTuple):
    note: str
    options: dict[Side | None, str]
    """None stands for a draw."""
    proposed: Side | None


def ending_view(state: State) -> EndingView:
    options: dict[Side | None, str] = {
        side: f"{_short(names.side_and_player(state.setup, side))}: {names.points(state.points(side))}"
        for side in Side
    }
    note = " ".join([reason_to_end(state), _("Points decide only some modes, so the last word is yours.")])
    return EndingView(note.strip(), options | {None: _("A draw")}, likely_winner(state))


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
