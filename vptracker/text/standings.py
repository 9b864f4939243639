"""Wins over many matches, in a few lines."""

from vptracker.rules.state import State
from vptracker.text import names
from vptracker.text.records import Records, Tally
from vptracker.text.translation import _

_MOST_LISTED = 8


class Standings:
    def __init__(self, records: Records | None = None) -> None:
        self._records = records or Records()

    def count(self, state: State) -> None:
        self._records.count(state.setup, state.result)

    def as_text(self) -> str:
        players = {player.name: player.total for player in self._records.players}
        sides = {names.shown(name): tally for name, tally in self._records.sides.items()}
        lines = [
            sentence.format(wins=_wins(tallies))
            for sentence, tallies in (
                (_("Wins by player — {wins}"), players),
                (_("Wins by side — {wins}"), sides),
            )
            if tallies
        ]
        if draws := sum(tally.drawn for tally in sides.values()) // 2:
            lines.append(_("Draws: {count}").format(count=draws))
        return "\n".join(lines) or _("No match has been finished yet.")


def _wins(tallies: dict[str, Tally]) -> str:
    return " · ".join(
        names.with_colon(name, tally.won) for name, tally in list(tallies.items())[:_MOST_LISTED]
    )
