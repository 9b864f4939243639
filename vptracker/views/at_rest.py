"""What a side's message line says while nothing waits: its last change, and the ways to put that right."""

from collections.abc import Iterator
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.commands_entered import command_of, owner_of
from vptracker.match.entries import Step
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.initiative import sides_to_roll
from vptracker.rules.refusals import Way
from vptracker.rules.vocabulary import Side
from vptracker.text import narration, results
from vptracker.text.translation import _
from vptracker.views import keys, messages, questions, turn_questions
from vptracker.views.controls import Control, Tone, choice
from vptracker.views.messages import Message, Mood, with_notes
from vptracker.views.situation import Situation

_WAY_ON_KEY = keys.WAY_KEYS[Way.PROCEED]


class Move(NamedTuple):
    """What has just happened to the log."""

    step: Step
    """If entries were undone, it is the earliest of them."""
    entries_undone: int = 0
    turn: str = ""
    """A sentence, if a turn began or went."""


class News(NamedTuple):
    """What the line tells besides the side's last change."""

    move: Move | None = None
    turn: str = ""
    not_made: str = ""
    again: cmd.Command | None = None
    """The side's last play, if a double-click made it."""
    entries_abandoned: int = 0

    def undone(self, side: Side, on_phone: bool = False) -> Message | None:
        """What the latest move undid, if that side's line tells of it."""
        if not (self.move and self.move.entries_undone):
            return None
        step, count, _turn = self.move
        return messages.undone(step, count) if count > 1 or on_phone or step.entry.concerns(side) else None


class LineAtRest:
    def __init__(self, situation: Situation, side: Side, on_phone: bool, news: News) -> None:
        self.situation, self.side, self.on_phone, self.news = situation, side, on_phone, news

    def message(self, explained: Message | None) -> Message:
        """A hint that was asked for takes the place of the last change."""
        count = self.news.entries_abandoned
        abandoned = messages.line_abandoned(count) if count else ""
        if self.situation.state.result:
            return with_notes(messages.result(self.situation.match, self.side), abandoned)
        return self._with_prompts(with_notes(explained or self._last_change(), self.news.not_made, abandoned))

    def _last_change(self) -> Message:
        """What the opponent does is told under the side's own last change, so that its buttons stay."""
        match, side, news = self.situation.match, self.side, self.news
        latest = match.latest(lambda entry: entry.concerns(side))
        own = match.latest(lambda entry: entry.concerns(side) and owner_of(entry) is not side.enemy)
        kept = None if own is None else self._change(own)
        if undone := news.undone(side, self.on_phone):
            is_theirs = (
                news.move and news.move.entries_undone == 1 and owner_of(news.move.step.entry) is side.enemy
            )
            if kept and kept.choices and is_theirs:
                return with_notes(kept._replace(detail=f"{undone.title}."), news.turn)
            return with_notes(undone, news.turn)
        if self.situation.can_go_back and not self.on_phone:
            return messages.match_is_kept(side)
        if latest is None:
            return messages.how_to_spend(self.on_phone)
        if kept and latest == own:
            is_turn = isinstance(match.entries[latest].headline, ev.TurnBegan)
            return kept if is_turn else with_notes(kept, news.turn)
        step = match.step(latest)
        if kept and kept.choices:
            told = [f"{narration.headline(step)}.", *narration.consequences(step, now=match.state)]
            return with_notes(kept._replace(detail=" ".join(told)), news.turn)
        theirs = messages.change(self.situation, latest, side)
        return theirs if step.entry.find(ev.TurnBegan) else with_notes(theirs, news.turn)

    def _change(self, index: int) -> Message:
        match, side = self.situation.match, self.side
        if doubtful := messages.ask_about_elimination(match, index, side):
            return doubtful
        message, choices = messages.change(self.situation, index, side), list(self._other_activation(index))
        if left := messages.turn_left_standing(match, index, side):
            message, choices = with_notes(message, left.detail), list(left.choices)
        if self.news.again:
            message = with_notes(message, _("Counted once."))
            choices += questions.again(self.situation, side, self.news.again)
        if messages.has_replacement(match.entries[index]):
            choices.append(messages.change_button(side, index))
        return message._replace(choices=tuple(choices))

    def _other_activation(self, index: int) -> Iterator[Control]:
        """For the latest spend, if the tracker may have put it in the wrong one."""
        side, match, entry = self.side, self.situation.match, self.situation.match.entries[index]
        command = command_of(entry)
        if not (
            isinstance(command, cmd.Buy) and index == match.cursor - 1 and match.ruleset.uses_activations
        ):
            return
        moved = cmd.MoveSpendToNewActivation(command.who)
        if (lapse := entry.find(ev.ActivationLapsed)) and lapse.decisive:
            back = req.KeepInActivation(cmd.Buy(command.who, command.spend, same_activation=True))
            yield choice(f"{side}.same-activation", _("Same activation"), back, _WAY_ON_KEY, Tone.OUTLINED)
        elif isinstance(self.situation.try_out(moved), Step):
            label = _("That was a new activation")
            yield choice(f"{side}.was-new-activation", label, moved, _WAY_ON_KEY, Tone.QUIET)

    def _with_prompts(self, message: Message) -> Message:
        """The line is filled from its end, so these go first and move no button that was there."""
        match, state, side, prompts = self.situation.match, self.situation.state, self.side, []
        if self.on_phone and (catch_up := turn_questions.catch_up(self.situation)):  # It has no top bar.
            message = with_notes(message, turn_questions.has_it_begun(match))
            prompts.append(choice(catch_up.identifier, catch_up.name, catch_up.request, tone=Tone.URGED))
        if state.turn.initiative and sides_to_roll(state.turn) == (side,):
            roll = req.OpenForm(req.Form.INITIATIVE)
            prompts.append(choice(f"{side}.roll", _("Roll again…"), roll, _WAY_ON_KEY, Tone.URGED))
        if reason := results.reason_to_end(match.ruleset, state):
            if message.title == messages.how_to_spend(self.on_phone).title:  # It is too late for that.
                message, reason = Message(results.what_would_win(match.ruleset, state) or reason), ""
            elif headline := results.what_would_win(match.ruleset, state):
                message, reason = message._replace(title=headline), f"{message.title}."
            where = _("End the match on the laptop.") if self.on_phone else ""
            message = with_notes(message._replace(mood=Mood.ATTENTION, figure=""), where, reason)
            end = req.OpenForm(req.Form.END_MATCH)
            prompts.insert(0, choice(f"{side}.end-match", _("End match"), end, tone=Tone.URGED))
        return message._replace(choices=(*prompts, *message.choices))
