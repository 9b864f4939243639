"""A side's score, where the rules keep one beside the pool."""

from vptracker.rules.commands import Adjust
from vptracker.rules.words import Side, Value
from vptracker.text import names
from vptracker.text.icons import Icon
from vptracker.text.translation import _
from vptracker.views.controls import Appearance, Control, offered
from vptracker.views.situation import Situation


class TallyView(Value, frozen=True):
    side: Side
    caption: str
    score: int
    target: str
    """Such as "of 4", if there is one."""
    spoken: str
    corrections: tuple[Control, ...]
    """Minus and plus, until the match ends."""


def tally_view(situation: Situation, side: Side) -> TallyView | None:
    match = situation.match
    rules, score = match.ruleset.score_in(match.setup.mode), match.state.sides[side].score
    if rules is None or score is None:
        return None
    caption, team = names.shown(rules.name), names.side_name(match.setup, side)
    to_win = match.ruleset.score_to_win(match.setup, side)
    target = _("of {target}").format(target=to_win) if to_win else ""

    def correction(sign: str, words: str, icon: Icon, amount: int) -> Control:
        name = words.format(side=team)
        key = "+" if amount > 0 else "-"
        control = Control(
            f"{side}.score.{sign}", name, Appearance(icon=icon), key=key, counts_every_click=True
        )
        return offered(control, situation.offers[Adjust(side, 0, score=amount)])

    corrections = (
        correction("minus", _("Take one from the score of {side}"), Icon.MINUS, -1),
        correction("plus", _("Add one to the score of {side}"), Icon.PLUS, 1),
    )
    # The number comes first, because a name may hold digits of its own.
    spoken = ", ".join([f"{score} {target}".strip(), caption, team])
    return TallyView(side, caption, score, target, spoken, () if situation.state.result else corrections)
