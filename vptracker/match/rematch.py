"""The set-up for playing a match again."""

from msgspec.structs import replace

from vptracker.match.match import Match
from vptracker.rules.setup import Setup, Team, start_for_refill
from vptracker.rules.vocabulary import Both, Side


def rematch_setup(match: Match, swapped: bool = False) -> Setup:
    """The set-up as it now is. If `swapped`, each player takes the other's side."""
    setup, rules = match.setup, match.ruleset

    def team(side: Side) -> Team:
        team = replace(setup.teams[side], player=setup.teams[side.enemy if swapped else side].player)
        if rules.turn.refill_to is None:
            return team
        was, now = (rules.points_each_turn(each, side) for each in (match.opening_setup, setup))
        return replace(team, starting_points=start_for_refill(team.starting_points, was, now))

    return replace(setup, teams=Both(team(Side.A), team(Side.B)))
