"""The choice of a winner."""

from typing import NamedTuple

from vptracker.rules import winner
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side
from vptracker.text import names, results
from vptracker.text.translation import _

_LONGEST_NAME = 36


class EndingView(NamedTuple):
    note: str
    options: dict[Side | None, str]
    """None stands for a draw."""
    proposed: Side | None
    has_proposal: bool
    """False where the players must choose unaided."""


def ending_view(ruleset: Ruleset, state: State) -> EndingView:
    proposed = winner.ending(ruleset, state)
    options: dict[Side | None, str] = {
        side: names.short(names.side_and_player(state.setup, side), _LONGEST_NAME) for side in Side
    }
    if proposed:
        note = _("Proposed: {result}. The last word is yours.").format(
            result=results.sentence(state.setup, proposed)
        )
    else:
        is_measured = winner.running_measure(ruleset, state)
        advice = _("Name the winner.") if is_measured else _("The points do not decide the winner.")
        note = " ".join([results.reason_to_end(ruleset, state), advice]).strip()
    return EndingView(
        note, options | {None: _("A draw")}, proposed.winner if proposed else None, proposed is not None
    )
