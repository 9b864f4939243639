"""Points that the players enter: objectives, crates, a scenario's buttons and corrections."""

from msgspec.structs import replace

from vptracker.rules.activations import place_deed
from vptracker.rules.commands import Adjust, CompleteObjective, OpenCrate, PressButton
from vptracker.rules.events import Adjusted, ButtonPressed, CrateOpened, Events, ObjectiveCompleted, score_in
from vptracker.rules.limits import MAX_CRATE, MAX_POINTS, MAX_REASON
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Button, Ruleset
from vptracker.rules.state import NOT_APPLICABLE, Ruling, State, pool_objections


def complete_objective(state: State, command: CompleteObjective) -> Ruling:
    if command.points < 0:
        return NOT_APPLICABLE
    points, score = (0, command.points) if state.keeps_score else (command.points, 0)
    event = ObjectiveCompleted(command.side, points, command.objective, score, command.sets_worth)
    ruling = _enter(state, event, place_deed(state, command.side))
    if command.objective in state.setup.mode.objectives:
        return ruling
    # It keeps its events, so that one entered before the mode was corrected keeps its points.
    return Ruling(ruling.events, [*NOT_APPLICABLE.objections, *ruling.objections])


def open_crate(state: State, command: OpenCrate) -> Ruling:
    if not 0 <= command.points <= MAX_CRATE:
        return NOT_APPLICABLE
    return _enter(state, CrateOpened(command.side, command.points), place_deed(state, command.side))


def press_button(ruleset: Ruleset, state: State, command: PressButton) -> Ruling:
    """The log knows a button by its label and what it paid, so those that are alike share their presses."""

    def press_of(button: Button) -> ButtonPressed:
        return ButtonPressed(command.side, button.points, button.label, button.score * state.keeps_score)

    press, buttons = press_of(command.button), ruleset.buttons_of(command.side, state.setup.mode).values()
    if press not in map(press_of, buttons):  # It may have been pressed before a corrected mode kept a score.
        press = next((each for each in map(press_of, buttons) if replace(each, score=0) == press), press)
    limits = [button.times or 0 for button in buttons if press_of(button) == press]
    if not limits:
        return NOT_APPLICABLE
    events, objections = _enter(state, press)
    if all(limits) and dict(state.sides[command.side].presses).get(press, 0) >= sum(limits):
        objections = [*objections, Refusal(Code.USED_UP, sum(limits))]
    return Ruling(events, objections)


def adjust(state: State, command: Adjust) -> Ruling:
    if len(command.reason) > MAX_REASON or (command.score and not state.keeps_score):
        return NOT_APPLICABLE
    return _enter(state, Adjusted(command.side, command.points, command.reason, command.score))


def _enter(
    state: State, event: ObjectiveCompleted | CrateOpened | ButtonPressed | Adjusted, lead_in: Events = ()
) -> Ruling:
    if not 0 <= (state.sides[event.side].score or 0) + score_in(event) <= MAX_POINTS:
        return Ruling((), [Refusal(Code.SCORE_OUT_OF_RANGE, MAX_POINTS)])
    return Ruling((*lead_in, event), pool_objections(state, event))
