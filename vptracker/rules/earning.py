"""Points that the players enter: objectives, crates, a scenario's buttons and corrections."""

from vptracker.rules.commands import Adjust, CompleteObjective, OpenCrate, PressButton
from vptracker.rules.events import Adjusted, ButtonPressed, CrateOpened, ObjectiveCompleted
from vptracker.rules.flow import place_deed
from vptracker.rules.limits import MAX_CRATE, MAX_REASON
from vptracker.rules.ruleset import Ruleset
from vptracker.rules.ruling import NOT_APPLICABLE, Ruling, pool_objections
from vptracker.rules.state import State


def complete_objective(state: State, command: CompleteObjective) -> Ruling:
    if command.objective not in state.setup.mode.objectives or command.points < 0:
        return NOT_APPLICABLE
    return _enter_deed(state, ObjectiveCompleted(command.side, command.points, command.objective))


def open_crate(state: State, command: OpenCrate) -> Ruling:
    if not 0 <= command.points <= MAX_CRATE:
        return NOT_APPLICABLE
    return _enter_deed(state, CrateOpened(command.side, command.points))


def press_button(ruleset: Ruleset, state: State, command: PressButton) -> Ruling:
    if command.button not in ruleset.buttons:
        return NOT_APPLICABLE
    return _enter(state, ButtonPressed(command.side, command.button.points, command.button.label))


def adjust(state: State, command: Adjust) -> Ruling:
    if len(command.reason) > MAX_REASON:
        return NOT_APPLICABLE
    return _enter(state, Adjusted(command.side, command.points, command.reason))


def _enter_deed(state: State, event: ObjectiveCompleted | CrateOpened) -> Ruling:
    return Ruling((*place_deed(state.activation, event.side), event), pool_objections(state, event))


def _enter(state: State, event: ButtonPressed | Adjusted) -> Ruling:
    return Ruling((event,), pool_objections(state, event))
