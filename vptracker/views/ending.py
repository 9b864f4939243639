"""The choice of a winner."""

from typing import NamedTuple

from vptracker.export import summary
from vptracker.match.match import Match
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side
from vptracker.rules.winner import has_proposed_winner, proposed_winner
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.views.messages import reason_to_end, verdict

_LONGEST_NAME = 36


class EndingView(NamedTuple):
    note: str
    options: dict[Side | None, str]
    """None stands for a draw."""
    proposed: Side | None
    has_proposal: bool
    """False where the players must choose unaided."""


def ending_view(ruleset: Ruleset, state: State) -> EndingView:
    options: dict[Side | None, str] = {}
    for side in Side:
        name = names.short(names.side_and_player(state.setup, side), _LONGEST_NAME)
        total = state.tally(side) if state.keeps_score else names.points(state.points(side))
        is_told = state.keeps_score or ruleset.victory.points_decide
        options[side] = names.with_colon(name, total) if is_told else name
    if state.keeps_score:
        last_word = _("The score proposes the winner, but the last word is yours.")
    elif ruleset.victory.points_decide:
        last_word = _("Points decide only some modes, so the last word is yours.")
    else:
        last_word = _("The points do not decide the winner.")
    note = f"{reason_to_end(ruleset, state)} {last_word}".strip()
    return EndingView(
        note,
        options | {None: _("A draw")},
        proposed_winner(ruleset, state),
        has_proposed_winner(ruleset, state),
    )


def summary_title(match: Match) -> str:
    """Such as "Reich wins the match · Union 4 : 6 Reich"."""
    a, b = (names.short(names.side_name(match.setup, side), _LONGEST_NAME) for side in Side)
    outcome = summary.outcome(match) if match.abandoned else verdict(match.state)
    return f"{outcome} · {a} {narration.score(match.state)} {b}"
