"""What a device's message lines hold, and what they say when nothing has just happened.

A question waits for its own side. It stays until that side answers, closes it or plays on, and a wound or an
elimination is not playing on. If it goes unanswered, the line says which play was not made.
"""

from collections.abc import Iterator
from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.entries import Step, command_of, owner_of, play_in
from vptracker.match.mending import PendingMend
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.turns import sides_to_roll
from vptracker.rules.vocabulary import Side
from vptracker.text import narration, results
from vptracker.text.translation import _
from vptracker.views import keys, messages, presses, questions, turn_questions
from vptracker.views.controls import Control, PlayContext, Tone, choice
from vptracker.views.messages import Message, Mood, with_notes
from vptracker.views.questions import Question, Report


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
    def __init__(self, context: PlayContext, side: Side, on_phone: bool, news: News) -> None:
        self.context, self.side, self.on_phone, self.news = context, side, on_phone, news

    def message(self, explained: Message | None) -> Message:
        """A hint that was asked for takes the place of the last change."""
        count = self.news.entries_abandoned
        abandoned = messages.line_abandoned(count) if count else ""
        if self.context.state.result:
            return with_notes(messages.result(self.context.match, self.side), abandoned)
        return self._with_prompts(with_notes(explained or self._last_change(), self.news.not_made, abandoned))

    def _last_change(self) -> Message:
        """What the opponent does is told under the side's own last change, so that its buttons stay."""
        match, side, news = self.context.match, self.side, self.news
        latest = match.latest(lambda entry: entry.concerns(side))
        own = match.latest(lambda entry: entry.concerns(side) and owner_of(entry) is not side.enemy)
        kept = None if own is None else self._change(own)
        if undone := news.undone(side, self.on_phone):
            move = news.move
            is_theirs = move and move.entries_undone == 1 and owner_of(move.step.entry) is side.enemy
            if kept and kept.choices and is_theirs:
                return with_notes(kept._replace(detail=f"{undone.title}."), news.turn)
            return with_notes(undone, news.turn)
        if self.context.can_go_back and not self.on_phone:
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
        theirs = messages.change(self.context, latest, side)
        return theirs if step.entry.find(ev.TurnBegan) else with_notes(theirs, news.turn)

    def _change(self, index: int) -> Message:
        match, side = self.context.match, self.side
        if doubtful := messages.ask_about_elimination(match, index, side):
            return doubtful
        message, choices = messages.change(self.context, index, side), list(self._other_activation(index))
        if left := messages.turn_left_standing(match, index, side):
            message, choices = with_notes(message, left.detail), list(left.choices)
        if self.news.again:
            message = with_notes(message, _("Counted once."))
            choices += questions.again(self.context, side, self.news.again)
        if messages.has_replacement(match.entries[index]):
            choices.append(messages.change_button(side, index))
        return message._replace(choices=tuple(choices))

    def _other_activation(self, index: int) -> Iterator[Control]:
        """For the latest spend, if the tracker may have put it in the wrong one."""
        side, match, entry = self.side, self.context.match, self.context.match.entries[index]
        command, is_latest = command_of(entry), index == match.cursor - 1
        if not (isinstance(command, cmd.Buy) and is_latest and match.ruleset.uses_activations):
            return
        moved = cmd.MoveSpendToNewActivation(command.who)
        if (lapse := entry.find(ev.ActivationLapsed)) and lapse.decisive:
            back = req.KeepInActivation(cmd.Buy(command.who, command.spend, same_activation=True))
            yield choice(f"{side}.same-activation", _("Same activation"), back, keys.YES_KEY, Tone.OUTLINED)
        elif isinstance(self.context.try_out(moved), Step):
            label = _("That was a new activation")
            yield choice(f"{side}.was-new-activation", label, moved, keys.YES_KEY, Tone.QUIET)

    def _with_prompts(self, message: Message) -> Message:
        """The line is filled from its end, so these go first and move no button that was there."""
        match, state, side, prompts = self.context.match, self.context.state, self.side, []
        if self.on_phone and (catch_up := turn_questions.catch_up(self.context)):  # It has no top bar.
            message = with_notes(message, turn_questions.has_it_begun(match))
            prompts.append(choice(catch_up.identifier, catch_up.name, catch_up.request, tone=Tone.URGED))
        if state.turn.initiative and sides_to_roll(state.turn) == (side,):
            roll = req.OpenForm(req.FormName.INITIATIVE)
            prompts.append(choice(f"{side}.roll", _("Roll again…"), roll, keys.YES_KEY, Tone.URGED))
        if reason := results.reason_to_end(match.ruleset, state):
            if message.title == messages.how_to_spend(self.on_phone).title:  # It is too late for that.
                message, reason = Message(results.what_would_win(match.ruleset, state) or reason), ""
            elif headline := results.what_would_win(match.ruleset, state):
                message, reason = message._replace(title=headline), f"{message.title}."
            where = _("End the match on the laptop.") if self.on_phone else ""
            message = with_notes(message._replace(mood=Mood.ATTENTION, amount=""), where, reason)
            end = req.OpenForm(req.FormName.END_MATCH)
            prompts.insert(0, choice(f"{side}.end-match", _("End match"), end, tone=Tone.URGED))
        return message._replace(choices=(*prompts, *message.choices))


class Waiting(NamedTuple):
    question: Question
    pending: PendingMend | None
    """Where its answer goes: the entry that the device was changing when it asked."""
    made: cmd.Command | None = None
    """The play that it is about, if another device has entered that meanwhile."""
    beneath: "Waiting | None" = None
    """The side's own question, where this one found no free line."""


class MessageState:
    """By priority: the drag; a refusal or a question; the target under the pointer; the last change."""

    def __init__(self, side: Side, on_phone: bool = False) -> None:
        self.side, self._on_phone = side, on_phone
        self.waiting: Waiting | None = None
        self.hint: req.PointAt | req.Explain | None = None
        self.news = News()

    def ask(self, question: Question, pending: PendingMend | None, is_laid_over: bool = False) -> None:
        """One that is laid over the side's own question gives that back when it goes."""
        old, made, self.hint = self.waiting, None, None
        if old and (old.question.is_about(question.play) or old.question.message == question.message):
            self.waiting, made = old.beneath, None if question.report else old.made
        elif not (is_laid_over and old) or old.question.report:
            self.close()
        self.waiting, self.news = Waiting(question, pending, made, self.waiting), self.news._replace(turn="")
        if self.news.not_made == messages.not_made(question.name):  # It may yet be.
            self.news = self.news._replace(not_made="")

    def close(self) -> None:
        """The question goes unanswered."""
        if waiting := self.waiting:
            self.waiting = waiting.beneath
            question = waiting.question
            # A refusal with no way on has said all there is to say.
            if question.name and question.message.choices and not (waiting.made or question.report):
                self.news = self.news._replace(not_made=messages.not_made(question.name))

    def is_answer(self, request: req.Request) -> bool:
        choices = self.waiting.question.message.choices if self.waiting else ()
        return any(each.request == request for each in choices)

    def take_answer(self, request: req.Request) -> Waiting | None:
        """If it is one of the question's own answers, the question goes and is returned."""
        waiting = self.waiting
        if not (waiting and self.is_answer(request)) or isinstance(request, req.OpenForm):
            return None  # A dialog may be cancelled, so the question stays under it.
        self.waiting = waiting.beneath
        return waiting

    def show_hint(self, hint: req.PointAt | req.Explain) -> None:
        if hint != req.PointAt(self.side):
            self.hint = hint
        elif self._on_phone or isinstance(self.hint, req.PointAt):  # A mouse that leaves is no new press.
            self.hint = None

    def follow(self, move: Move, is_from_here: bool, is_changing: bool) -> None:
        """`is_from_here` if this device made the move."""
        entry, waiting = move.step.entry, self.waiting
        play, is_ours = presses.play_of(play_in(entry)), owner_of(entry) is self.side
        is_dragging = isinstance(self.hint, req.PointAt) and self.hint.is_dragging
        self.hint = self.hint if is_dragging and not is_from_here else None
        # A line that can't show the entry goes on saying what became of the turn.
        turn = move.turn or (self.news.turn if (waiting or is_changing) and not is_ours else "")
        kept = News() if is_ours else self.news
        self.news = News(move, turn, kept.not_made, kept.again if owner_of(entry) else None)
        if waiting is None:
            return
        if move.entries_undone or ((mend := entry.find(ev.Mended)) and mend.edit.gained(ev.Removed) > 0):
            self.waiting, play = waiting._replace(made=None), None
        is_turn_begun = isinstance(waiting.question.play, cmd.NextTurn) and move.turn
        if is_turn_begun or (waiting.question.is_about(play) and is_ours and is_from_here):
            self.waiting = waiting.beneath
        elif waiting.question.is_about(play) and is_ours:
            is_told = waiting.question.report is Report.ENTERED_TWICE
            self.waiting = waiting._replace(made=None if is_told else play)
        elif is_ours and not isinstance(play_in(entry), cmd.Wound | cmd.Eliminate):
            while self.waiting:
                self.close()

    def reword(self, context: PlayContext) -> None:
        """`context` is the one that the question's answer would meet."""
        if (waiting := self.waiting) is None:
            return
        old = waiting.question
        message = None if context.state.result else old.reworded(context)
        is_out_of_date = waiting.made and old.report is Report.NOT_MADE
        if message and _keeps_its_answers(old.message, message) and not is_out_of_date:
            question = old._replace(message=message)
        elif context.state.result or not old.name or isinstance(old.play, cmd.NextTurn):
            self.close()
            self.reword(context)
            return
        elif waiting.made and old.play and not old.awards:
            question = questions.entered_twice(context, self.side, old.play, None)
            waiting = waiting._replace(made=None)
        else:
            question = questions.not_made(context, self.side, old)
        self.waiting = waiting._replace(question=question)

    def message(self, context: PlayContext) -> Message:
        hint, news = self.hint, self.news
        if isinstance(hint, req.PointAt) and hint.is_dragging:
            aimed = hint.command and messages.preview(context, hint.command, self.side, True)
            return with_notes(aimed or messages.where_to_drop(self._on_phone), news.turn)
        explained, advice = None, ""
        if isinstance(hint, req.Explain):
            explained = messages.explanation(hint, context.match, self._on_phone)
            advice = f"{explained.title}."
        if waiting := self.waiting:
            message = waiting.question.message
            is_crowded = news.not_made and message.mood is Mood.REFUSAL and len(message.choices) > 2
            return with_notes(
                message._replace(detail="") if is_crowded else message,
                advice,
                news.turn,
                news.not_made,
                _("Your team-mate has entered this.") if waiting.made else "",
                messages.where_it_goes(context) if waiting.pending and waiting.question.awards else "",
            )
        if isinstance(hint, req.PointAt) and hint.command and not context.state.result:
            return messages.preview(context, hint.command, self.side, False)
        if context.pending:
            message = messages.awaiting(context.match, context.pending, self.side, self._on_phone)
            return with_notes(message, advice, news.turn, news.not_made)
        return LineAtRest(context, self.side, self._on_phone, news).message(explained)


def _keeps_its_answers(old: Message, new: Message) -> bool:
    """They stand against the line's end, so one may come or go at the start without moving the rest."""
    pairs = zip(reversed(old.choices), reversed(new.choices), strict=False)
    return bool(new.choices or not old.choices) and all(
        one.identifier == other.identifier for one, other in pairs
    )
