"""What the players ask for."""

from vptracker.rules.limits import Movement, Points, Stat, TurnLimit
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.ruleset import Button
from vptracker.rules.setup import Character
from vptracker.rules.spends import AnySpend, is_opening
from vptracker.rules.vocabulary import Both, Difficulty, Mode, Objective, Role, Side, Value, Who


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


class Activate(CharacterCommand, frozen=True):
    """Tick the character, while activations are tracked."""


class Wound(CharacterCommand, frozen=True):
    pass


class Eliminate(CharacterCommand, frozen=True):
    pass


class Reinforce(CharacterCommand, frozen=True, omit_defaults=True):
    is_free: bool = False
    """An ability brings it back."""


class Treat(CharacterCommand, frozen=True):
    """Take a wound off without paying, as a first-aid kit does."""


class Join(CharacterCommand, frozen=True):
    """Add a character at the end of its side's roster, which is where `who` must be."""

    character: Character


class SetStats(CharacterCommand, frozen=True):
    role: Role
    movement: Movement = ()
    lowest_combat: Stat | None = None


class TrackWounds(Value, frozen=True):
    on: bool


class TrackActivations(Value, frozen=True):
    on: bool


class SetMode(Value, frozen=True):
    """It holds from here on. `mending.correct_mode` puts it at the start of the match."""

    mode: Mode
    difficulty: Difficulty


class SetTurnLimit(Value, frozen=True):
    turns: TurnLimit | None


class SetNumbers(SideCommand, frozen=True):
    """None goes back to the rules' own number."""

    points_each_turn: Points | None = None
    score_to_win: Points | None = None


class Reroll(SideCommand, frozen=True, omit_defaults=True):
    same_turn: bool = False
    """Whatever has been played in this turn, the players say that the reroll opens no new one."""


class CompleteObjective(SideCommand, frozen=True, omit_defaults=True):
    objective: Objective
    points: int
    """They go to the score, where the rules keep one."""
    sets_worth: bool = False
    """The players have just said that it pays this."""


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
    | Activate
    | Wound
    | Eliminate
    | Reinforce
    | Treat
    | Join
    | SetStats
    | TrackWounds
    | TrackActivations
    | SetMode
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
    if isinstance(command, Buy):
        return is_opening(command.spend)
    return isinstance(command, Reroll | RollInitiative)


def proceeds_to_new_turn(command: Command, refusal: Refusal) -> bool:
    """Whether that refusal's way on is a new turn, and not a new activation or another objective."""
    return comes_first_in_turn(command) or refusal.code is Code.ALREADY_ACTIVATED
