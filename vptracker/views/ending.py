"""The choice of a winner."""

from typing import NamedTuple

from vptracker.rules.flow import likely_winner
from vptracker.rules.match import Match
from vptracker.rules.state import State
from vptracker.rules.words import Side
from vptracker.text import names, narration, summary
from vptracker.text.translation import _
from vptracker.views.messages import reason_to_end, verdict

_LONGEST_NAME = 36


class EndingView(NamedTuple):
    note: str
    options: dict[Side | None, str]
    """None stands for a draw."""
    proposed: Side | None


def ending_view(state: State) -> EndingView:
    options: dict[Side | None, str] = {}
    for side in Side:
        name = names.short(names.side_and_player(state.setup, side), _LONGEST_NAME)
        options[side] = f"{name}: {names.points(state.points(side))}"
    note = " ".join([reason_to_end(state), _("Points decide only some modes, so the last word is yours.")])
    return EndingView(note.strip(), options | {None: _("A draw")}, likely_winner(state))


def summary_title(match: Match) -> str:
    """Such as "Reich wins the match · Union 4 : 6 Reich"."""
    a, b = (names.short(names.side_name(match.setup, side), _LONGEST_NAME) for side in Side)
    outcome = summary.outcome(match) if match.abandoned else verdict(match.state)
    return f"{outcome} · {a} {narration.score(match.state)} {b}"
