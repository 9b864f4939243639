"""Which play a request stands for, however it was asked for."""

from vptracker import requests as req
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.ruleset import Button
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Cost, Objective
from vptracker.text import names, narration
from vptracker.text.stored_names import in_sentence
from vptracker.text.translation import _


def command_in(request: req.Request | None) -> cmd.Command | None:
    """An objective whose worth is not given is worth nothing here."""
    match request:
        case req.Again(inner) | req.LetStand(inner):
            return command_in(inner)
        case (
            req.Perform(command)
            | req.PerformInstead(command)
            | req.BeginTurn(then=command)
            | req.KeepTurn(then=command)
        ):
            return command
        case req.ScoreObjective(side, objective) | req.Ask(side, about=Objective() as objective):
            return cmd.CompleteObjective(side, objective, 0)
        case req.Ask(about=about) if isinstance(about, cmd.Command):
            return about
    return request if isinstance(request, cmd.Command) else None


def play_of(request: req.Request | None) -> cmd.Command | None:
    """It is the same play whatever way on or worth it came with."""
    match command := command_in(request):
        case cmd.Buy():
            return cmd.Buy(command.who, command.spend)
        case cmd.CompleteObjective():
            return cmd.CompleteObjective(command.side, command.objective, 0)
        case cmd.OpenCrate():
            return cmd.OpenCrate(command.side, 0)
        case cmd.PressButton():  # The log knows a button only by its label and what it paid.
            return cmd.PressButton(command.side, Button(command.button.label, command.button.points))
        case cmd.Reinforce():
            return cmd.Reinforce(command.who)
        case cmd.Reroll():
            return cmd.Reroll(command.side)
    return command


def in_words(play: cmd.Command | None, setup: Setup) -> str:
    """For a play that has no entry. It is empty for one that no button makes."""
    match play:
        case cmd.Buy():
            return names.with_colon(names.character_name(setup, play.who), names.term(play.spend))
        case cmd.Reinforce():
            return names.with_colon(names.character_name(setup, play.who), _("Reinforce"))
        case cmd.Wound():
            return names.with_colon(names.character_name(setup, play.who), _("Wound"))
        case cmd.Eliminate():
            return _("Eliminate {name}").format(name=names.character_name(setup, play.who))
        case cmd.Activate():
            return _("Activate {name}").format(name=names.character_name(setup, play.who))
        case cmd.Reroll():
            return names.term(Cost.REROLL)
        case cmd.CompleteObjective():
            return names.term(play.objective)
        case cmd.OpenCrate():
            return _("Crate")
        case cmd.PressButton():
            return in_sentence(play.button.label)
        case cmd.Adjust():
            return narration.cause(ev.Adjusted(play.side, play.points, play.reason, play.score))
        case cmd.NextTurn():
            return _("Next turn")
    return ""
