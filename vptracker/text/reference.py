"""The rules in our own words, with one match's numbers."""

from collections.abc import Iterator

from msgspec.structs import astuple

from vptracker.match.match import Match
from vptracker.rules.events import KillScored
from vptracker.rules.ruleset import Button, Ruleset
from vptracker.rules.setup import Setup
from vptracker.rules.spending import spends_in_play
from vptracker.rules.tokens import tokens_for
from vptracker.rules.vocabulary import Award, Cost, Role, Side
from vptracker.text import names, narration
from vptracker.text.names import points, term
from vptracker.text.spends import describe
from vptracker.text.stored_names import in_sentence, shown_name
from vptracker.text.translation import _, ngettext


def reference(match: Match) -> str:
    """The reference as simple HTML."""
    from html import escape  # A launch needs this module, but not that one.

    setup, ruleset = match.setup, match.ruleset
    sections = {
        _("The pool"): _pool(match),
        _("Spending"): _spending(match),
        _("Earning"): _earning(match),
        _("Activations and turns"): _activations(ruleset, setup),
    }
    subtitle = " · ".join(names.how_played(ruleset, setup))
    note = f"<p><b>{escape(shown_name(ruleset.note))}</b></p>" if ruleset.note else ""
    return f"<p>{escape(subtitle)}</p>{note}" + "".join(
        f"<h3>{escape(title)}</h3><ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
        for title, lines in sections.items()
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
    score = (
        [_("score {change}").format(change=names.signed(button.score))]
        if button.score and keeps_score
        else []
    )
    return ", ".join([*[names.signed(button.points)] * bool(button.points or not score), *score])


def _pool(match: Match) -> Iterator[str]:
    setup, ruleset = match.setup, match.ruleset
    yield _("Each side has one pool of points: {name}.").format(name=in_sentence(ruleset.points_name))
    for side in Side:
        yield _("{side} starts with {points}.").format(
            side=names.side_name(setup, side), points=points(setup.teams[side].starting_points)
        )
    if ruleset.turn.changes_pools:
        yield each_turn(ruleset, setup)
    if any(astuple(ruleset.checks)):  # Rules that turn every check off are not the first edition's.
        yield _("Declare a spend before the action it buys. The points are gone even if the action fails.")
    if ruleset.checks.caps:
        yield _("In one activation a Hero spends at most {hero}, and a Trooper at most {trooper}.").format(
            hero=ruleset.caps.hero, trooper=ruleset.caps.trooper
        )
        if ruleset.caps.count_reactions:
            yield _("Heals and counterattacks count toward that cap.")
        else:
            yield _("Heals and counterattacks do not count toward that cap.")
    else:
        yield _("The tracker sets no cap on what a character spends.")
    example = ruleset.tokens.highest + 1
    yield _("Larger totals are a combination of tokens: {total} is {faces}.").format(
        total=example, faces=" + ".join(map(str, tokens_for(example, ruleset.tokens)))
    )


def _spending(match: Match) -> Iterator[str]:
    ruleset = match.ruleset
    for spend in spends_in_play(ruleset, match.setup):
        words = describe(spend)
        conditions = words.conditions if ruleset.has_conditions(spend) else ""
        yield _priced(words.name, ruleset.price(spend), words.effect, conditions)
    if ruleset.offers(Cost.REROLL):
        once = _(
            "It is allowed once a turn, against the opponent's first roll. "
            "After a tie both roll again, free, until one wins."
        )
        effect = _("The side that rolled lower rolls again.")
        yield _priced(term(Cost.REROLL), ruleset.costs.reroll, effect, once * ruleset.checks.one_reroll)
    if ruleset.offers(Cost.REINFORCEMENT):
        count = ruleset.difficulty.of(match.setup.difficulty).reinforcements
        yield _priced(
            term(Cost.REINFORCEMENT),
            ruleset.costs.reinforcement,
            _("An eliminated character returns."),
            _("Only for Troopers.") * ruleset.checks.troopers_only,
            _("Each side has {count}.").format(count=count) * ruleset.checks.reinforcement_limit,
        )


def _priced(name: str, price: int, *sentences: str) -> str:
    return " ".join([f"{name}, {points(price)}." if price else f"{name}.", *filter(None, sentences)])


def _earning(match: Match) -> Iterator[str]:
    ruleset = match.ruleset
    pairs = ruleset.difficulty.of(match.setup.difficulty).trooper_pairs
    for award, amount, times in (
        (Award.ALL_HEROES, ruleset.awards.all_heroes, 1),
        (Award.TROOPER_PAIR, ruleset.awards.trooper_pair, pairs),
    ):
        if amount and times:
            yield ngettext(
                "{cause}: {points}, {count} time in a match.",
                "{cause}: {points}, {count} times in a match.",
                times,
            ).format(cause=term(award), points=points(amount), count=times)
    if score := ruleset.score_in(match.setup.mode):
        sentence = _("Objectives pay a score, {name}, which is never spent. It proposes the winner.")
        yield sentence.format(name=in_sentence(score.name))
        for role in filter(score.for_eliminating, Role):
            kill = KillScored(Side.A, 0, role, score.for_eliminating(role))
            yield names.with_colon(
                narration.cause(kill), _("score {change}").format(change=names.signed(kill.score))
            )
    if side_on_time := ruleset.holds_out(match.setup):
        yield names.with_colon(
            names.side_name(match.setup, side_on_time), _("wins by holding out until the last turn")
        )
    for side in Side:
        if target := ruleset.score_to_win(match.setup, side):
            yield names.with_colon(
                names.side_name(match.setup, side), _("wins at {score}").format(score=target)
            )
    stated, objectives = ruleset.worths_in(match.setup.mode), match.setup.mode.objectives
    yield from (
        names.with_colon(term(each), names.signed(stated[each])) for each in objectives if each in stated
    )
    for button in ruleset.buttons:
        terms = [button_terms(button, score is not None)]
        terms += [names.side_name(match.setup, button.side)] if button.side else []
        terms += (
            [ngettext("{count} time", "{count} times", button.times).format(count=button.times)]
            if button.times
            else []
        )
        yield names.with_colon(in_sentence(button.label), ", ".join(terms))
    if stated.keys() >= set(objectives):
        yield _("You enter what a crate holds, and you name the winner.")
    else:
        yield _("You enter what a crate holds and what an objective is worth, and you name the winner.")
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
    if ruleset.turn.changes_pools:
        yield _("Press “Next turn” at the start of each turn, because it changes the pools.")
    if setup.activations:
        yield _("Tick each character as it activates. A Move or a skill ticks it too.")
    elif ruleset.uses_activations:
        yield _("You need not log activations: the tracker works them out from what you enter.")
    if ruleset.uses_activations and not setup.activations and (minutes := ruleset.activation_minutes):
        yield ngettext(
            "After {count} minute with no entry an activation is over, unless “Next activation” opened it.",
            "After {count} minutes with no entry an activation is over, unless “Next activation” opened it.",
            minutes,
        ).format(count=minutes)
    if ruleset.offers(Cost.REROLL):
        yield _("A reroll opens a new turn if anyone has spent or been eliminated in this one.")
    if not setup.activations:
        yield _(
            "When a character acts twice in one turn, the top bar offers to begin the next turn before that."
        )
    yield _("Any entry in the log can be removed or changed, and a forgotten one inserted.")
