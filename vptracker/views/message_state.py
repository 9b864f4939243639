"""Decides what one side's message line says.

A question waits for its own side. It stays until that side answers, closes it or plays on, and a wound or an
elimination is not playing on. If it goes unanswered, the line says which play was not made.
"""

from typing import NamedTuple

from vptracker import requests as req
from vptracker.match.commands_entered import owner_of, play_in
from vptracker.match.pending import PendingMend
from vptracker.rules import commands as cmd
from vptracker.rules import events as ev
from vptracker.rules.vocabulary import Side
from vptracker.text.translation import _
from vptracker.views import messages, plays, questions
from vptracker.views.at_rest import LineAtRest, Move, News
from vptracker.views.messages import Message, Mood, with_notes
from vptracker.views.questions import Question, Report
from vptracker.views.situation import Situation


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
        play, is_ours = plays.play_of(play_in(entry)), owner_of(entry) is self.side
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
            self.waiting = waiting._replace(
                made=None if waiting.question.report is Report.ENTERED_TWICE else play
            )
        elif is_ours and not isinstance(play_in(entry), cmd.Wound | cmd.Eliminate):
            while self.waiting:
                self.close()

    def reword(self, situation: Situation) -> None:
        """`situation` is the one that the question's answer would meet."""
        if (waiting := self.waiting) is None:
            return
        old = waiting.question
        message = None if situation.state.result else old.reworded(situation)
        is_out_of_date = waiting.made and old.report is Report.NOT_MADE
        if message and _keeps_its_answers(old.message, message) and not is_out_of_date:
            question = old._replace(message=message)
        elif situation.state.result or not old.name or isinstance(old.play, cmd.NextTurn):
            self.close()
            self.reword(situation)
            return
        elif waiting.made and old.play and not old.awards:
            question = questions.entered_twice(situation, self.side, old.play, None)
            waiting = waiting._replace(made=None)
        else:
            question = questions.not_made(situation, self.side, old)
        self.waiting = waiting._replace(question=question)

    def message(self, situation: Situation) -> Message:
        hint, news = self.hint, self.news
        if isinstance(hint, req.PointAt) and hint.is_dragging:
            if hint.command is None:
                return with_notes(messages.where_to_drop(self._on_phone), news.turn)
            return with_notes(messages.preview(situation, hint.command, self.side, True), news.turn)
        explained = (
            messages.explanation(hint, situation.match, self._on_phone)
            if isinstance(hint, req.Explain)
            else None
        )
        if waiting := self.waiting:
            message = waiting.question.message
            is_crowded = news.not_made and message.mood is Mood.REFUSAL and len(message.choices) > 2
            return with_notes(
                message._replace(detail="") if is_crowded else message,
                f"{explained.title}." if explained else "",
                news.turn,
                news.not_made,
                _("Your team-mate has entered this.") if waiting.made else "",
                messages.where_it_goes(situation) if waiting.pending and waiting.question.awards else "",
            )
        if isinstance(hint, req.PointAt) and hint.command and not situation.state.result:
            return messages.preview(situation, hint.command, self.side, False)
        if situation.pending:
            message = messages.awaiting(situation.match, situation.pending, self.side, self._on_phone)
            return with_notes(message, f"{explained.title}." if explained else "", news.turn, news.not_made)
        return LineAtRest(situation, self.side, self._on_phone, news).message(explained)


def _keeps_its_answers(old: Message, new: Message) -> bool:
    """They stand against the line's end, so one may come or go at the start without moving the rest."""
    pairs = zip(reversed(old.choices), reversed(new.choices), strict=False)
    return bool(new.choices or not old.choices) and all(
        one.identifier == other.identifier for one, other in pairs
    )
