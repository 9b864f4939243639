"""The rules in our own words, with one match's numbers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import astuple

from vptracker.match.match import Match
from vptracker.rules.events import KillScored
from vptracker.rules.ruleset import Button, Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spending import spends_in_play
from vptracker.rules.spends import Cost
from vptracker.rules.vocabulary import Award, Objective, Role, Side
from vptracker.text import names, narration
from vptracker.text.looks import OBJECTIVE_ICONS, Icon
from vptracker.text.names import describe, points, term
from vptracker.text.translation import _, in_sentence, ngettext, shown_name


class Rule(NamedTuple):
    words: str
    name: str = ""
    amount: str = ""
    icon: Icon | None = None


class Reference(NamedTuple):
    """A card to settle an argument."""

    using: tuple[str, str, str]
    about: str
    spending: list[Rule]
    earning: list[Rule]
    pool: list[Rule]


def reference(match: Match, worths: Mapping[Objective, int]) -> Reference:
    """`worths` are those that the rules state or the players have given."""
    using = (
        _("To spend, drag a token onto an action, or click the action."),
        _("To earn, press the award beside the tokens. Press the skull when a character falls."),
        _("Undo takes anything back, and the log can change or remove an earlier entry."),
    )
    about = names.dotted(*names.how_played(match.ruleset, match.setup), shown_name(match.ruleset.note))
    pool = [*_pool(match), *_activations(match.ruleset, match.setup)]
    return Reference(
        using, about, list(_spending(match)), list(_earning(match, worths)), list(map(Rule, pool))
    )


def each_turn(ruleset: Ruleset, setup: Setup) -> str:
    """What the start of a turn does to the pools, if anything."""
    if not ruleset.turn.changes_pools:
        return ""
    is_refill = ruleset.turn.refill_to is not None
    a, b = (ruleset.points_each_turn(setup, side) for side in Side)
    if a != b:
        sentence = (
            _("Each turn after the first sets the pools to {amounts}; what was not spent is lost.")
            if is_refill
            else _("Each turn after the first pays {amounts}.")
        )
        return sentence.format(
            amounts=f"{a} ({names.side_name(setup, Side.A)}) : {b} ({names.side_name(setup, Side.B)})"
        )
    if is_refill:
        sentence = _("Each turn after the first sets both pools to {points}; what was not spent is lost.")
        return sentence.format(points=points(a))
    return _("Each turn after the first pays each side {points}.").format(points=points(a))


def button_terms(button: Button, keeps_score: bool) -> str:
    """What a scenario's button pays, such as "+1, score +2"."""
    if not (button.score and keeps_score):
        return names.signed(button.points)
    score = _("score {change}").format(change=names.signed(button.score))
    return f"{names.signed(button.points)}, {score}" if button.points else score


def _pool(match: Match) -> Iterator[str]:
    setup, ruleset, caps = match.setup, match.ruleset, match.ruleset.caps
    yield _("Each side has one pool of points: {name}.").format(name=in_sentence(ruleset.points_name))
    for side in Side:
        start = points(setup.teams[side].starting_points)
        yield _("{side} starts with {points}.").format(side=names.side_name(setup, side), points=start)
    if ruleset.turn.changes_pools:
        yield each_turn(ruleset, setup)
    if any(astuple(ruleset.checks)):  # Rules that turn every check off are not the first edition's.
        yield _("Declare a spend before the action it buys. The points are gone even if the action fails.")
    if ruleset.checks.caps:
        sentence = _("In one activation a Hero spends at most {hero}, and a Trooper at most {trooper}.")
        yield sentence.format(hero=caps.hero, trooper=caps.trooper)
        if caps.count_reactions:
            yield _("Heals and counterattacks count toward that cap.")
        else:
            yield _("Heals and counterattacks do not count toward that cap.")
    else:
        yield _("The tracker sets no cap on what a character spends.")


def _spending(match: Match) -> Iterator[Rule]:
    ruleset = match.ruleset
    for spend in spends_in_play(ruleset, match.setup):
        words = describe(spend, ruleset)
        conditions = words.conditions if ruleset.has_conditions(spend) else ""
        yield _priced(words.name, words.icon, ruleset.price(spend), words.effect, conditions)
    if ruleset.offers(Cost.REROLL):
        once = _(
            "It is allowed once a turn, against the opponent's first roll. "
            "After a tie both roll again, free, until one wins."
        )
        effect = _("The side that rolled lower rolls again.")
        yield _priced(
            term(Cost.REROLL), Icon.DIE, ruleset.costs.reroll, effect, once * ruleset.checks.one_reroll
        )
    if ruleset.offers(Cost.REINFORCEMENT):
        count = ruleset.difficulty.of(match.setup.difficulty).reinforcements
        yield _priced(
            term(Cost.REINFORCEMENT),
            Icon.RENEW,
            ruleset.costs.reinforcement,
            _("An eliminated character returns."),
            _("Only for Troopers.") * ruleset.checks.troopers_only,
            _("Each side has {count}.").format(count=count) * ruleset.checks.reinforcement_limit,
        )


def _priced(name: str, icon: Icon, price: int, *sentences: str) -> Rule:
    return Rule(" ".join(filter(None, sentences)), name, points(price) if price else "", icon)


def _earning(match: Match, worths: Mapping[Objective, int]) -> Iterator[Rule]:
    ruleset, setup = match.ruleset, match.setup
    score = ruleset.score_in(setup.mode)
    for kind in ruleset.objectives_in(setup.mode):
        worth = names.signed(worths[kind]) if kind in worths else ""
        yield Rule(
            "" if worth else _("You are asked once what it pays."), term(kind), worth, OBJECTIVE_ICONS[kind]
        )
    yield Rule("", _("Crate"), "+1, +2", Icon.CRATE)
    pairs = ruleset.difficulty.of(setup.difficulty).trooper_pairs
    for award, amount, times in (
        (Award.ALL_HEROES, ruleset.awards.all_heroes, 1),
        (Award.TROOPER_PAIR, ruleset.awards.trooper_pair, pairs),
    ):
        if amount and times:
            yield Rule(_times(times), term(award), names.signed(amount), Icon.SKULL)
    for role in Role:
        if score and (amount := score.for_eliminating(role)):
            paid = _("score {change}").format(change=names.signed(amount))
            yield Rule("", narration.cause(KillScored(Side.A, 0, role, amount)), paid, Icon.SKULL)
    for button in ruleset.buttons:
        terms = [names.side_name(setup, button.side) if button.side else "", _times(button.times or 0)]
        icon = Icon.MEDAL if ruleset.is_medal(button) else None
        yield Rule(
            ", ".join(filter(None, terms)), in_sentence(button.label), button_terms(button, bool(score)), icon
        )
    yield from map(Rule, _winning(match))


def _times(count: int) -> str:
    words = ngettext("{count} time in a match", "{count} times in a match", count)
    return {0: "", 1: _("Once in a match")}.get(count, words)


def _winning(match: Match) -> Iterator[str]:
    ruleset, setup = match.ruleset, match.setup
    if score := ruleset.score_in(setup.mode):
        sentence = _("Objectives pay a score, {name}, which is never spent. It proposes the winner.")
        yield sentence.format(name=in_sentence(score.name))
    if side_on_time := ruleset.holds_out(setup):
        yield names.with_colon(
            names.side_name(setup, side_on_time), _("wins by holding out until the last turn")
        )
    for side in Side:
        if target := ruleset.score_to_win(setup, side):
            yield names.with_colon(names.side_name(setup, side), _("wins at {score}").format(score=target))
    if ruleset.victory.points:
        yield _("When a side reaches {points}, the tracker suggests ending the match.").format(
            points=points(ruleset.victory.points)
        )
    if not (ruleset.victory.points_decide or score):
        yield _("The points do not decide the winner.")


def _activations(ruleset: Ruleset, setup: Setup) -> Iterator[str]:
    yield _(
        "An activation is one character's go. A turn begins with initiative, and has one for each character."
    )
    if ruleset.uses_activations and not setup.activations and (minutes := ruleset.activation_minutes):
        yield ngettext(
            "After {count} minute with no entry an activation is over, unless “Next activation” opened it.",
            "After {count} minutes with no entry an activation is over, unless “Next activation” opened it.",
            minutes,
        )
