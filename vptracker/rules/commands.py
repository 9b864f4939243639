"""What the players ask for."""

from vptracker.rules.limits import Figure, Movement, Points, TurnLimit
from vptracker.rules.ruleset import Button
from vptracker.rules.setup import Character
from vptracker.rules.vocabulary import AnySpend, Both, Objective, Role, Side, Value, Who, is_opening


class CharacterCommand(Value, frozen=True):
    who: Who

    @property
    def side(self) -> Side:
        return self.who.side


class SideCommand(Value, frozen=True):
    side: Side


class Buy(CharacterCommand, frozen=True):
    spend: AnySpend
    same_activation: bool = False
    """However long the silence before it, the players say that the activation went on."""


class MoveSpendToNewActivation(CharacterCommand, frozen=True):
    pass


class Wound(CharacterCommand, frozen=True):
    pass


class Eliminate(CharacterCommand, frozen=True):
    pass


class Reinforce(CharacterCommand, frozen=True):
    pass


class Treat(CharacterCommand, frozen=True):
    """Take a wound off without paying, as a first-aid kit does."""


class Join(CharacterCommand, frozen=True):
    """Add a character at the end of its side's roster, which is where `who` must be."""

    character: Character


class SetFigures(CharacterCommand, frozen=True):
    role: Role
    movement: Movement = ()
    lowest_combat: Figure | None = None


class TrackWounds(Value, frozen=True):
    on: bool


class SetTurnLimit(Value, frozen=True):
    turns: TurnLimit | None


class SetNumbers(SideCommand, frozen=True):
    """None goes back to the rules' own number."""

    points_each_turn: Points | None = None
    score_to_win: Points | None = None


class Reroll(SideCommand, frozen=True):
    pass


class CompleteObjective(SideCommand, frozen=True):
    objective: Objective
    points: int
    """They go to the score, where the rules keep one."""


class OpenCrate(SideCommand, frozen=True):
    points: int


class PressButton(SideCommand, frozen=True):
    button: Button


class Adjust(SideCommand, frozen=True):
    points: int
    reason: str = ""
    score: int = 0
    """A correction of the score, where the rules keep one."""


class RollInitiative(Value, frozen=True):
    """Record dice. While one side owes a paid reroll, only its die is read."""

    dice: Both[int]
    bonuses: Both[int] = Both(0, 0)


class NextActivation(Value, frozen=True):
    pass


class NextTurn(Value, frozen=True):
    pass


class EndMatch(Value, frozen=True):
    winner: Side | None


Command = (
    Buy
    | MoveSpendToNewActivation
    | Wound
    | Eliminate
    | Reinforce
    | Treat
    | Join
    | SetFigures
    | TrackWounds
    | SetTurnLimit
    | SetNumbers
    | Reroll
    | CompleteObjective
    | OpenCrate
    | PressButton
    | Adjust
    | RollInitiative
    | NextActivation
    | NextTurn
    | EndMatch
)


def side_of(command: Command) -> Side | None:
    return command.side if isinstance(command, CharacterCommand | SideCommand) else None


def comes_first_in_turn(command: Command) -> bool:
    """Whether it happens before the turn's first activation."""
    return (
        is_opening(command.spend)
        if isinstance(command, Buy)
        else isinstance(command, Reroll | RollInitiative)
    )
