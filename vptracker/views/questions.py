"""Questions asked in the message line: it faces its player, and a dialog would not."""

from collections.abc import Mapping

from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.requests import AskCrate, Dismiss, Form, OpenForm, Request, ScoreObjective
from vptracker.rules.commands import OpenCrate, Treat
from vptracker.rules.limits import MAX_CRATE
from vptracker.rules.vocabulary import Objective, Side, Who
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.views import keys
from vptracker.views.controls import Control, Tone, choice, labelled
from vptracker.views.messages import Message, Mood
from vptracker.views.side import scenario_buttons
from vptracker.views.situation import Situation

_USUAL_WORTHS = range(6)


def crate(side: Side) -> Message:
    choices = [_number(f"{side}.crate", points, OpenCrate(side, points)) for points in range(MAX_CRATE + 1)]
    return _question(_("How many points were in the crate?"), choices)


def points(situation: Situation, side: Side) -> Message:
    from_crate = choice(f"{side}.crate", _("Crate"), AskCrate(side), keys.CRATE_KEY)
    medals = enumerate(scenario_buttons(situation, side, medals=True), 1)
    return _question(
        _("Points from what?"), [from_crate, *(each._replace(key=str(key)) for key, each in medals)]
    )


def objective(side: Side, match: Match, worths: Mapping[Objective, int]) -> Message:
    mode, stated = match.setup.mode, match.ruleset.worths_in(match.setup.mode)
    choices = [
        choice(
            f"{side}.objective.{each}",
            names.term(each),
            ScoreObjective(side, each),
            str(key),
            figure=names.signed(worths[each]) if each in worths else "",
        )
        for key, each in enumerate(mode.objectives, 1)
    ]
    if any(each in worths and each not in stated for each in mode.objectives):
        change = OpenForm(Form.WORTHS, side)
        choices.append(choice(f"{side}.objective.change", _("Change worth…"), change, "3", Tone.QUIET))
    return _question(_("Which objective?"), choices)


def worth(side: Side, kind: Objective) -> Message:
    usual = [_number(f"{side}.worth", points, ScoreObjective(side, kind, points)) for points in _USUAL_WORTHS]
    other = choice(f"{side}.worth.other", _("More…"), OpenForm(Form.WORTHS, side, objective=kind))
    return _question(_("{objective}: how many points?").format(objective=names.term(kind)), [*usual, other])


def character(situation: Situation, who: Who) -> Message:
    choices, prefix = [], f"{who.side}.character"
    if isinstance(situation.try_out(Treat(who)), Step):
        choices.append(choice(f"{prefix}.treat", _("Take a wound off, free"), Treat(who)))
    edit = OpenForm(Form.EDIT_MATCH, who.side, who.number)
    choices.append(choice(f"{prefix}.edit", _("Name and stats…"), edit))
    choices.append(choice(f"{prefix}.close", _("Close"), Dismiss(who.side), tone=Tone.QUIET))
    keyed = [each._replace(key=str(key)) for key, each in enumerate(choices, 1)]
    return _question(names.character_name(situation.state.setup, who), keyed)


def _question(title: str, choices: list[Control]) -> Message:
    return Message(title, mood=Mood.QUESTION, choices=tuple(choices))


def _number(prefix: str, points: int, request: Request) -> Control:
    return labelled(f"{prefix}.{points}", str(points), request)._replace(key=str(points))
