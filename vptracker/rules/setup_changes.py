"""Changes to the set-up while a match runs."""

from msgspec.structs import replace

from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.ruling import NOT_APPLICABLE, Ruling
from vptracker.rules.setup import Setup
from vptracker.rules.state import State
from vptracker.rules.vocabulary import Side


def join(state: State, command: cmd.Join) -> Ruling:
    if command.who.number != len(state.setup.teams[command.side].roster) + 1:
        return NOT_APPLICABLE
    return Ruling((ev.Joined(command.who, command.character),))


def set_figures(command: cmd.SetFigures) -> Ruling:
    return Ruling((ev.FiguresSet(command.who, command.role, command.movement, command.lowest_combat),))


def track_wounds(state: State, command: cmd.TrackWounds) -> Ruling:
    return NOT_APPLICABLE if command.on == state.setup.wounds else Ruling((ev.WoundsTracked(command.on),))


def set_turn_limit(state: State, command: cmd.SetTurnLimit) -> Ruling:
    if command.turns == state.setup.turn_limit:
        return NOT_APPLICABLE
    return Ruling((ev.TurnLimitSet(command.turns),))


def set_numbers(state: State, command: cmd.SetNumbers) -> Ruling:
    if command == _numbers_of(state.setup, command.side):
        return NOT_APPLICABLE
    return Ruling((ev.NumbersSet(command.side, command.points_each_turn, command.score_to_win),))


def _numbers_of(setup: Setup, side: Side) -> cmd.SetNumbers:
    return cmd.SetNumbers(side, setup.teams[side].points_each_turn, setup.teams[side].score_to_win)


def commands_to_reach(state: State, wanted: Setup) -> list[cmd.Command]:
    """What turns the match's set-up into this one, names aside. Nobody can leave a roster."""
    setup, commands = state.setup, list[cmd.Command]()
    for side in Side:
        for who in wanted.members(side):
            character = wanted.character(who)
            if not setup.has(who):
                commands.append(cmd.Join(who, character))
            elif replace(setup.character(who), name=character.name) != character:
                commands.append(
                    cmd.SetFigures(who, character.role, character.movement, character.lowest_combat)
                )
        if _numbers_of(wanted, side) != _numbers_of(setup, side):
            commands.append(_numbers_of(wanted, side))
    if wanted.wounds != setup.wounds:
        commands.append(cmd.TrackWounds(wanted.wounds))
    if wanted.turn_limit != setup.turn_limit:
        commands.append(cmd.SetTurnLimit(wanted.turn_limit))
    return commands
