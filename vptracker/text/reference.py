"""The rules in our own words, with one match's numbers."""

from html import escape

from vptracker.rules.match import Match
from vptracker.rules.tokens import tokens_for
from vptracker.rules.words import Award, Mode, Side, Spend
from vptracker.text import names
from vptracker.text.names import points, term
from vptracker.text.translation import _, ngettext


def reference(match: Match) -> str:
    """The reference as simple HTML."""
    setup = match.setup
    sections = {
        _("The pool"): _pool(match),
        _("Spending"): _spending(match),
        _("Earning"): _earning(match),
        _("Activations and turns"): _activations(match),
    }
    subtitle = " · ".join([names.shown(match.ruleset.name), term(setup.mode), term(setup.difficulty)])
    return f"<p>{escape(subtitle)}</p>" + "".join(
        f"<h3>{escape(title)}</h3><ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
        for title, lines in sections.items()
    )


def _pool(match: Match) -> list[str]:
    setup, caps, tokens = match.setup, match.ruleset.caps, match.ruleset.tokens
    example = tokens.highest + 1
    return [
        *(
            _("{side} starts with {points}.").format(
                side=names.side_name(setup, side), points=points(setup.teams[side].starting_points)
            )
            for side in Side
        ),
        _("Declare a spend before the action it buys. The points are gone even if the action fails."),
        _("In one activation a Hero spends at most {hero}, and a Trooper at most {trooper}.").format(
            hero=caps.hero, trooper=caps.trooper
        ),
        _("Heals and counterattacks count toward that cap.")
        if caps.count_reactions
        else _("Heals and counterattacks do not count toward that cap."),
        _("Larger totals are a combination of tokens: {total} is {faces}.").format(
            total=example, faces=" + ".join(map(str, tokens_for(example, tokens)))
        ),
    ]


def _spending(match: Match) -> list[str]:
    costs = match.ruleset.costs
    effects = {
        Spend.MOVE: _("One more Movement, for this activation only."),
        Spend.COUNTER: _(
            "Straight after surviving an attack, strike back at that attacker, from an adjacent circle or "
            "with a ranged weapon. Use the lowest Combat value and no extra equipment. It is not allowed "
            "after healing, and nobody may spend points on it or in answer to it."
        ),
        Spend.HEAL: _("After surviving the Stamina roll, go up one health row. Not after a counterattack."),
    }
    if match.setup.mode is Mode.STORY:
        effects[Spend.SKILL_SECONDARY] = _("A Hero has the skill for this activation.")
        effects[Spend.SKILL_PRIMARY] = _("The same, but never for both halves of one objective.")
    reroll = _(
        "Once a turn, the side that rolled lower rolls again, against the opponent's first roll. "
        "After a tie both roll again, free, until one wins."
    )
    lines = [f"{term(spend)}, {points(costs.of(spend))}. {effect}" for spend, effect in effects.items()]
    name = _("Reroll initiative")
    return [*lines, f"{name}, {points(costs.reroll)}. {reroll}"]


def _earning(match: Match) -> list[str]:
    ruleset = match.ruleset
    level = ruleset.difficulty.of(match.setup.difficulty)
    awards = [
        (Award.ALL_HEROES, ruleset.awards.all_heroes, 1),
        (Award.TROOPER_PAIR, ruleset.awards.trooper_pair, level.trooper_pairs),
    ]
    return [
        *(
            ngettext(
                "{cause}: {points}, {count} time in a match.",
                "{cause}: {points}, {count} times in a match.",
                times,
            ).format(cause=term(award), points=points(amount), count=times)
            for award, amount, times in awards
            if amount and times
        ),
        _("Reinforcements for each side: {count}. Only Troopers return.").format(count=level.reinforcements),
        _("A crate holds 0, 1 or 2 points. You enter what an objective is worth, and you name the winner."),
        *(f"{names.one_line(button.label)}: {names.signed(button.points)}" for button in ruleset.buttons),
    ]


def _activations(match: Match) -> list[str]:
    minutes = match.ruleset.activation_minutes
    lapse = ngettext(
        "After {count} minute with no entry an activation is over, unless “Next activation” opened it.",
        "After {count} minutes with no entry an activation is over, unless “Next activation” opened it.",
        minutes,
    )
    return [
        _("You need not log activations: the tracker works them out from what you enter."),
        *([lapse.format(count=minutes)] if minutes else []),
        _("A reroll opens a new turn if anyone has spent or been eliminated in this one."),
        _("When a character acts twice in one turn, the top bar offers to begin the next turn before that."),
        _("Any entry in the log can be removed or changed. The later ones are played again."),
    ]
