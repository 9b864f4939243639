"""What belongs to one device: its message lines, its open views, and the entry that it is changing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from msgspec.structs import replace

from vptracker import requests as req
from vptracker.match import mending
from vptracker.match.entries import command_of, owner_of
from vptracker.match.match import Match
from vptracker.match.mending import PendingMend
from vptracker.match.turn_starts import TurnDoubt
from vptracker.requests import View
from vptracker.rules.commands import Adjust, Command, NextActivation, NextTurn, Reroll, side_of
from vptracker.rules.events import Mended
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.vocabulary import Both, Side
from vptracker.scorekeeper.open_match import OpenMatch
from vptracker.scorekeeper.outcome import Announced, Changed, Happening, Refused, Screen
from vptracker.storage.files import cause_of
from vptracker.storage.settings import Settings
from vptracker.text import names
from vptracker.text.looks import colours_of
from vptracker.text.translation import language
from vptracker.views import messages, presses, questions
from vptracker.views.bar import bar_view, turn_title
from vptracker.views.controls import PlayContext
from vptracker.views.keyboard import describe_choice
from vptracker.views.message_state import MessageState, Move
from vptracker.views.messages import Message
from vptracker.views.presses import Fingerprint
from vptracker.views.questions import Question
from vptracker.views.side import BoardView, board_view, side_order, side_view


class Device:
    """The laptop, or one phone. A host makes it and hands it in; only the scorekeeper changes it."""

    def __init__(self, side: Side | None = None) -> None:
        """With a side it is that side's phone, which shows one line alone and has no keys."""
        self.side, self.views = side, frozenset[View]()
        self._drawn: tuple[PlayContext, tuple[object, ...], Screen] | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        self._clear_messages()
        self.pending: PendingMend | None = None
        self.adjusted: tuple[Match, Adjust] | None = None
        """The correction that grows while + or − is held, and the match that it last made."""
        self.confirmed_turn: tuple[int, int | None] | None = None
        """The turn that the players say it still is, and the entry that had cast doubt on it."""
        self._chosen: req.Chosen | None = None
        self._last_asked = Side.A

    def _clear_messages(self) -> None:
        self.lines = {side: MessageState(side, on_phone=self.side is not None) for side in Side}

    def context(self, table: OpenMatch) -> PlayContext:
        """What its next command would meet."""
        is_confirmed = self.confirmed_turn is not None and self.confirmed_turn == _doubted_turn(table.match)
        return table.context(self.pending, is_confirmed)

    def confirm_turn(self, match: Match) -> None:
        self.confirmed_turn = _doubted_turn(match) if match.state.turn.behind else None

    def handle(self, request: req.DeviceRequest, table: OpenMatch) -> list[Happening]:
        match request:
            case req.Show():
                return self._show(request.view, request.is_shown)
            case req.Choose():
                self._chosen = request.chosen
                return [Changed.VIEWS, Announced(describe_choice(self._chosen, self.screen(table).sides))]
            case req.BackOut():
                return self._back_out()
            case req.BeginChange() | req.BeginInsert():
                return self._begin_mend(request, table)
            case req.CancelChange():
                return self.cancel_change()
            case req.ClearMessages():
                self._clear_messages()
            case req.DoubleClick():
                self._offer_again(request.request, table.match)
            case req.Ask():
                if question := questions.asked(request, self.context(table), self.side is not None):
                    return self._ask(request.side, question, table)
            case req.Dismiss():
                self._line(request.side).close()
            case req.PointAt():
                self._line(request.side).show_hint(request)
            case req.Explain():
                self._line(request.side).show_hint(request)
                return [Changed.MESSAGES, self._spoken(request.side, table)]
            case _:
                assert_never(request)
        return [Changed.MESSAGES]

    # Questions

    def _line(self, side: Side) -> MessageState:
        """A phone has only its own, even for a mend that leaves the other side short."""
        return self.lines[self.side or side]

    def _free_side(self, table: OpenMatch) -> Side:
        """Whose line to use for what belongs to neither: if it can be, one whose buttons nobody will miss."""
        shown = self.messages(table)
        return self.side or min(Side, key=lambda side: (shown[side].is_waiting, len(shown[side].choices)))

    def _ask(
        self, side: Side, question: Question, table: OpenMatch, is_laid_over: bool = False
    ) -> list[Happening]:
        self._line(side).ask(question, self.pending, is_laid_over)
        self._last_asked = side
        return [Changed.MESSAGES, self._spoken(side, table)]

    def ask_about_turn(self, doubt: TurnDoubt, reroll: Reroll | None, table: OpenMatch) -> list[Happening]:
        """A second press only asks again. The other side's reroll goes on waiting, under its identifiers."""
        table.refresh()  # The question is worded for this moment.
        prefix = "next-turn"
        for line in self.lines.values():
            if line.waiting and line.waiting.question.play == NextTurn():
                line.waiting = line.waiting.beneath
        side = reroll.side if reroll else self._free_side(table)
        others = self.lines[side.enemy].waiting, *[self.lines[side].waiting] * (not reroll)
        answers = (each for old in others if old for each in old.question.message.choices)
        if any(each.identifier.startswith(prefix) for each in answers):
            prefix = f"{side}.{prefix}"
        question = questions.about_next_turn(self.context(table), doubt, reroll, prefix)
        return [Changed.DETAILS, *self._ask(side, question, table, is_laid_over=not reroll)]

    def refuse(self, command: Command | None, why: Refusal, table: OpenMatch) -> list[Happening]:
        side = (command and side_of(command)) or self._free_side(table)
        question = questions.refused(self.context(table), side, command, why)
        return [Refused(command, why), *self._ask(side, question, table)]

    def refuse_unpaid(
        self, request: req.Request, mended: Match, mend: Mended, table: OpenMatch
    ) -> list[Happening]:
        refused = Refused(presses.command_in(request), Refusal(Code.ENTRY_UNPAID, mend.first_unpaid_number))
        question = questions.unpaid(self.context(table), request, mended)
        return [refused, *self._ask(questions.short_side(mended), question, table)]

    def tell_if_entered_twice(self, press: Fingerprint, is_repeat: bool, table: OpenMatch) -> list[Happening]:
        """It is empty unless another device has just done the same."""
        request, play, entry = press.request, presses.play_of(press.request), press.entry and press.entry[1]
        if request is None or not (is_repeat or self._was_answered_elsewhere(request)):
            return []
        side = (owner_of(entry) if entry else play and side_of(play)) or self._free_side(table)
        question = questions.entered_twice(self.context(table), self._line(side).side, request, entry)
        return self._ask(side, question, table, is_laid_over=True)

    def _was_answered_elsewhere(self, request: req.Request) -> bool:
        """Whether it answers a question here with the play that another device has made meanwhile."""
        made = (line.waiting.made for line in self.lines.values() if line.waiting and line.is_answer(request))
        return presses.play_of(request) in [each for each in made if each]

    @contextmanager
    def answering(self, request: req.Request, table: OpenMatch) -> Iterator[bool]:
        """Says whether it is an answer. One side's answer never replaces what the other is changing."""
        answered = next(filter(None, (line.take_answer(request) for line in self.lines.values())), None)
        held = self.pending if answered and answered.pending is None else None
        if held is None:
            yield answered is not None
            return
        self.pending, before = None, table.match
        yield True
        if self.pending is None:
            self.pending = held
            self.follow_log(before, table.match)

    def follow(self, move: Move, is_from_here: bool, table: OpenMatch) -> None:
        self._chosen = None
        for line in self.lines.values():
            line.follow(move, is_from_here, self.pending is not None)
        self.reword(table)

    def reword(self, table: OpenMatch) -> None:
        for line in self.lines.values():
            if line.waiting:
                line.reword(table.context(line.waiting.pending))

    def show_abandoned(self, entries: int) -> None:
        for line in self.lines.values():
            line.news = line.news._replace(entries_abandoned=entries)

    def _offer_again(self, request: req.Request, match: Match) -> None:
        """If that request has made its side's last change."""
        play = presses.play_of(request)
        side = side_of(play) if play else None
        index = match.latest(lambda entry: owner_of(entry) is side)
        if side is None or index is None or self._line(side).waiting or self.pending:
            return
        if presses.play_of(command := command_of(match.entries[index])) == play:
            line = self._line(side)
            line.hint, line.news = None, line.news._replace(again=command)

    def _spoken(self, side: Side, table: OpenMatch) -> Announced:
        return Announced(messages.spoken(self._line(side).message(self.context(table))))

    # Changing an entry

    def cancel_change(self) -> list[Happening]:
        """It is empty if no entry was being changed."""
        if self.pending is None:
            return []
        self.pending = None
        for line in self.lines.values():
            while line.waiting and line.waiting.pending:  # Its answers would now do something else.
                line.waiting = line.waiting.beneath
        return [Changed.DETAILS]

    def move_on(self, table: OpenMatch) -> list[Happening]:
        """Players who move on have left a change, unless it is of such a step. One can be inserted, too."""
        is_replacing = self.pending and not self.pending.is_insertion
        if is_replacing and not isinstance(self.context(table).being_changed, NextActivation | NextTurn):
            return self.cancel_change()
        return []

    def follow_log(self, before: Match, after: Match) -> None:
        """It goes on changing its entry, as long as that is still in its place."""
        index = self.pending.entry if self.pending else None
        if index is not None and (index >= after.cursor or after.entries[index] is not before.entries[index]):
            name = messages.not_changed(before.step(index))
            self.cancel_change()
            for line in self.lines.values():
                line.news = line.news._replace(not_made=name)

    def _begin_mend(self, request: req.BeginChange | req.BeginInsert, table: OpenMatch) -> list[Happening]:
        happenings, match = [*self._show(View.DISPLAY, False), *self.cancel_change()], table.match
        self.pending = PendingMend.at(match, request.index, isinstance(request, req.BeginInsert))
        owner = owner_of(match.entries[self.pending.entry]) if self.pending else None
        for line in self.lines.values():
            line.hint = None
            while line.waiting and (self.side or owner is not line.side.enemy):
                line.close()
        return [*happenings, Changed.DETAILS, self._spoken(owner or Side.A, table)]

    # Views

    def _show(self, view: View, is_shown: bool) -> list[Happening]:
        happenings: list[Happening] = []
        if is_shown != (view in self.views):
            self.views, self._chosen = self.views ^ {view}, None
            happenings.append(Changed.VIEWS)
        if is_shown and view is View.DISPLAY:  # It would not show that a replacement is awaited.
            happenings += self.cancel_change()
        return happenings

    def _back_out(self) -> list[Happening]:
        for line in map(self._line, (self._last_asked, self._last_asked.enemy)):
            if line.waiting and line.waiting.pending == self.pending:
                line.close()
                return [Changed.MESSAGES]
        return self.cancel_change() or self._show(View.LOG if View.LOG in self.views else View.DISPLAY, False)

    def screen(self, table: OpenMatch) -> Screen:
        # All but the messages is kept, because each move of the pointer changes only one of those.
        context, settings = self.context(table), table.settings
        looks = (self.views, settings.face_to_face, settings.sides_swapped, language())
        if not (self._drawn and self._drawn[0] is context and self._drawn[1] == looks):
            self._drawn = context, looks, self._draw(context, settings)
        return replace(
            self._with_choice_shown(self._drawn[2]),
            messages=self.messages(table),
            not_saved=cause_of(table.save_error) if table.save_error else "",
            notices=tuple(table.notices.unread),
            offer=table.notices.button,
        )

    def messages(self, table: OpenMatch) -> Both[Message]:
        context = self.context(table)
        return Both(*(self.lines[side].message(context) for side in Side))

    def _with_choice_shown(self, screen: Screen) -> Screen:
        """The Display names what the keys have chosen, until they play."""
        if not (screen.display and self._chosen):
            return screen
        side, words = self._chosen.side, describe_choice(self._chosen, screen.sides)
        boards = (
            each._replace(last_change=words) if each.score.side is side else each for each in screen.display
        )
        return replace(screen, display=tuple(boards))

    def _draw(self, context: PlayContext, settings: Settings) -> Screen:
        match, order, views = context.match, side_order(settings), self.views
        log = finish = None
        if View.LOG in views:
            from vptracker.views.log import LogView

            log = LogView(match, self._drawn[2].log if self._drawn else None)
        if match.state.result and not context.pending:
            from vptracker.views.finish import finish_view

            finish = finish_view(match, context.seconds, order)
        return Screen(
            colours=colours_of(match.setup),
            finish=finish,
            title=names.versus(match.setup),
            turn=turn_title(match),
            bar=bar_view(context, views),
            sides=tuple(side_view(context, side, settings.face_to_face) for side in order),
            face_to_face=settings.face_to_face,
            context=context,
            log=log,
            display=self._boards(context, order) if View.DISPLAY in views else None,
            second_display=self._boards(context, order, "display.") if View.SECOND_DISPLAY in views else None,
        )

    def _boards(self, context: PlayContext, order: list[Side], prefix: str = "") -> tuple[BoardView, ...]:
        def board(line: MessageState) -> BoardView:
            view = board_view(context, line.side, prefix)
            news, undone = line.news, line.news.undone(line.side)
            words = undone.title if undone else view.last_change
            is_next_turn = news.move and not undone and command_of(news.move.step.entry) == NextTurn()
            is_told = is_next_turn or news.turn in words
            return view._replace(last_change=words if is_told else f"{news.turn}  {words}")

        return tuple(board(self.lines[side]) for side in order)


def _doubted_turn(match: Match) -> tuple[int, int | None]:
    return match.state.turn.number, mending.where_turn_fell_behind(match)
