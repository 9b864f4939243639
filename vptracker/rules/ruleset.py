"""The rules in force as data: prices, caps, worths and tokens."""

from typing import Annotated

from msgspec import Meta

from vptracker.rules import limits
from vptracker.rules.setup import Character, Setup
from vptracker.rules.spends import COST_OF, REACTIONS, AnySpend, Cost, ScenarioSpend, Spend
from vptracker.rules.vocabulary import Difficulty, Mode, Objective, Role, Side, Value

_PRINTED_POINTS_NAME = "Victory Points"
_PRINTED_START = 2

Face = Annotated[int, Meta(ge=1, le=limits.MAX_STAT)]


class Caps(Value, frozen=True):
    hero: limits.Points
    trooper: limits.Points
    count_reactions: bool

    def of(self, role: Role) -> int:
        return self.hero if role is Role.HERO else self.trooper


class Costs(Value, frozen=True):
    move: limits.Points
    counterattack: limits.Points
    heal: limits.Points
    reroll: limits.Points
    skill_secondary: limits.Points
    skill_primary: limits.Points
    reinforcement: limits.Points = 0


class Awards(Value, frozen=True):
    all_heroes: limits.Points
    trooper_pair: limits.Points


class Level(Value, frozen=True):
    reinforcements: limits.Points
    trooper_pairs: limits.Points


class Levels(Value, frozen=True):
    easy: Level
    normal: Level
    hard: Level

    def of(self, difficulty: Difficulty) -> Level:
        level: Level = getattr(self, difficulty)
        return level


def most_for_lowest_token(highest: int) -> int:
    """Above this, the total just over one token can't be made of two."""
    return (highest + 1) // 2


class Tokens(Value, frozen=True):
    highest: Face
    lowest_in_combination: Face

    def __post_init__(self) -> None:
        if self.lowest_in_combination > most_for_lowest_token(self.highest):
            raise ValueError("lowest_in_combination is too high for highest")


class Button(Value, frozen=True, omit_defaults=True):
    """A scenario's own way to earn points or, if they are negative, to pay them."""

    label: limits.Name
    points: limits.Amount
    score: limits.Amount = 0
    side: Side | None = None
    """Only this side has it."""
    times: Annotated[int, Meta(ge=1, le=limits.MAX_POINTS)] | None = None
    """How often a side may press it in a match."""


class EachTurn(Value, frozen=True):
    """What happens to both pools at the start of every turn after the first: one or the other."""

    income: limits.Points = 0
    refill_to: limits.Points | None = None

    def __post_init__(self) -> None:
        if self.income and self.refill_to is not None:
            raise ValueError("income and refill_to do not go together")

    @property
    def changes_pools(self) -> bool:
        return self.income > 0 or self.refill_to is not None


class Victory(Value, frozen=True):
    points: limits.Points = 0
    """Reaching this suggests ending the match; 0 turns that off."""
    points_decide: bool = True
    """The side with more is proposed as the winner."""
    on_time: Side | None = None
    """This side need only last until the final turn, so it has no target of its own."""


class Worths(Value, frozen=True):
    """What objectives pay. The players are asked for any that is not stated."""

    primary: limits.Points | None = None
    secondary: limits.Points | None = None
    flag: limits.Points | None = None
    position: limits.Points | None = None

    @property
    def stated(self) -> dict[Objective, int]:
        return {each: worth for each in Objective if (worth := getattr(self, each)) is not None}


class Checks(Value, frozen=True):
    """The first edition's limits, each of which other rules may turn off."""

    caps: bool = True
    reactions: bool = True
    """The conditions on heals and counterattacks."""
    one_reroll: bool = True
    reinforcement_limit: bool = True
    troopers_only: bool = True


class Score(Value, frozen=True):
    """A second tally for each side, which is never spent or refilled."""

    name: limits.Name = "Score"
    target: limits.Points = 0
    """Reaching this suggests ending the match; 0 turns that off."""
    hero: limits.Points = 0
    """What eliminating an enemy Hero adds to it."""
    trooper: limits.Points = 0

    def for_eliminating(self, role: Role) -> int:
        return self.hero if role is Role.HERO else self.trooper


class ModeRules(Value, frozen=True):
    """What differs in one mode. The rules' own score and worths outrank these."""

    mode: Mode
    refill_to: limits.Points | None = None
    """Each side also starts with this."""
    turn_limit: limits.TurnLimit | None = None
    score: Score | None = None
    worths: Worths = Worths()


class ScenarioTeam(Value, frozen=True):
    name: limits.OptionalName = ""
    roster: Annotated[tuple[Character | limits.Name, ...], Meta(max_length=limits.MAX_CHARACTERS)] = ()
    """A name alone stands for a known character. With no roster, a faction brings its usual five."""


class ScenarioSetup(Value, frozen=True):
    """What a new match begins from. The players may change any of it."""

    mode: Mode | None = None
    turn_limit: limits.TurnLimit | None = None
    a: ScenarioTeam | None = None
    b: ScenarioTeam | None = None
    activations: bool | None = None


class Ruleset(Value, frozen=True):
    name: limits.Name
    starting_points: limits.Points
    caps: Caps
    costs: Costs
    awards: Awards
    difficulty: Levels
    tokens: Tokens
    buttons: Annotated[tuple[Button, ...], Meta(max_length=limits.MAX_BUTTONS)] = ()
    activation_minutes: limits.Points = 2
    """A silence this long ends an activation; 0 turns that off."""
    note: limits.Note = ""
    """Shown at the top of the rules reference."""
    points_name: limits.Name = _PRINTED_POINTS_NAME
    without: Annotated[tuple[Cost, ...], Meta(max_length=len(Cost))] = ()
    turn: EachTurn = EachTurn()
    victory: Victory = Victory()
    worths: Worths = Worths()
    checks: Checks = Checks()
    spends: Annotated[tuple[ScenarioSpend, ...], Meta(max_length=limits.MAX_SCENARIO_SPENDS)] = ()
    score: Score | None = None
    setup: ScenarioSetup | None = None
    modes: Annotated[tuple[ModeRules, ...], Meta(max_length=len(Mode))] = ()

    @property
    def renames_points(self) -> bool:
        return self.points_name != _PRINTED_POINTS_NAME

    def offers(self, thing: AnySpend | Cost) -> bool:
        if isinstance(thing, ScenarioSpend):
            return thing in self.spends
        return (COST_OF[thing] if isinstance(thing, Spend) else thing) not in self.without

    def is_medal(self, button: Button) -> bool:
        """One of the Revised edition's, and not a scenario's own."""
        return button.label == "Medal" and button.points > 0 and self.turn.refill_to is not None

    def price(self, spend: AnySpend) -> int:
        return getattr(self.costs, COST_OF[spend]) if isinstance(spend, Spend) else spend.price

    def has_conditions(self, spend: AnySpend) -> bool:
        """Whether the first edition's conditions on that spend hold."""
        return self.checks.reactions or spend not in REACTIONS

    @property
    def uses_difficulty(self) -> bool:
        levels = [self.difficulty.of(each) for each in Difficulty]
        limits_returns = self.checks.reinforcement_limit and self.offers(Cost.REINFORCEMENT)
        return (limits_returns and len({each.reinforcements for each in levels}) > 1) or (
            self.awards.trooper_pair > 0 and len({each.trooper_pairs for each in levels}) > 1
        )

    @property
    def uses_activations(self) -> bool:
        """Whether any check depends on where one ends."""
        return self.checks.caps or self.checks.reactions

    # What depends on the mode, or on what the players chose for a side

    @property
    def modes_offered(self) -> list[Mode]:
        """Objective mode came with the Revised edition, so only rules that name it have it."""
        named = {each.mode for each in (*self.modes, self.setup) if each}
        return [mode for mode in Mode if mode is not Mode.OBJECTIVE or mode in named]

    def of_mode(self, mode: Mode) -> ModeRules:
        return next((each for each in self.modes if each.mode is mode), None) or ModeRules(mode)

    def score_in(self, mode: Mode) -> Score | None:
        return self.score or self.of_mode(mode).score

    def worths_in(self, mode: Mode) -> dict[Objective, int]:
        return self.of_mode(mode).worths.stated | self.worths.stated

    def starting_points_in(self, mode: Mode) -> int:
        """A mode's own refill is its start too, unless the rules choose a start apart from their refill."""
        refill = self.of_mode(mode).refill_to
        is_chosen = self.starting_points not in (self.turn.refill_to, _PRINTED_START)
        return self.starting_points if refill is None or is_chosen else refill

    def turn_limit_in(self, mode: Mode) -> int | None:
        return (self.setup and self.setup.turn_limit) or self.of_mode(mode).turn_limit

    def points_each_turn(self, setup: Setup, side: Side) -> int:
        """What the side's pool is refilled to or, with an income, gains."""
        choices = setup.teams[side].points_each_turn, self.of_mode(setup.mode).refill_to, self.turn.refill_to
        return next((each for each in choices if each is not None), self.turn.income)

    def score_to_win(self, setup: Setup, side: Side) -> int:
        """0 where there is no target."""
        score, chosen = self.score_in(setup.mode), setup.teams[side].score_to_win
        if score is None or side is self.holds_out(setup):
            return 0
        return score.target if chosen is None else chosen

    def points_to_win(self, setup: Setup, side: Side) -> int:
        """0 where there is no target."""
        return 0 if side is self.holds_out(setup) else self.victory.points

    def holds_out(self, setup: Setup) -> Side | None:
        """The side that wins on time, in place of a target. Without a turn limit there is none."""
        return self.victory.on_time if setup.turn_limit else None

    def only_objective(self, mode: Mode) -> Objective | None:
        """The mode's kind of objective, if these rules state a worth for exactly one."""
        stated = [each for each in mode.objectives if each in self.worths_in(mode)]
        return stated[0] if len(stated) == 1 else None

    def objectives_in(self, mode: Mode) -> tuple[Objective, ...]:
        """Flags or positions are left out where the rules state only the other's worth."""
        only = self.only_objective(mode)
        return (only,) if only in (Objective.FLAG, Objective.POSITION) else mode.objectives

    def buttons_of(self, side: Side, mode: Mode) -> dict[int, Button]:
        """Each by its number in the file. One that pays only the score is left out where there is none."""
        return {
            number: button
            for number, button in enumerate(self.buttons, 1)
            if button.side in (None, side) and (button.points or not button.score or self.score_in(mode))
        }


def tokens_for(total: int, rule: Tokens) -> list[int]:
    """The fewest tokens, each as high as it can be, and none too low for a combination."""
    count = -(-total // rule.highest)
    faces = []
    for still_to_come in reversed(range(count)):
        faces.append(min(rule.highest, total - still_to_come * rule.lowest_in_combination))
        total -= faces[-1]
    return faces
