"""Decides what one side's message line says."""

from collections.abc import Iterator, Mapping

from vptracker import requests as req
from vptracker.match.commands_entered import command_of
from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.rules import events as ev
from vptracker.rules.commands import Buy, Command, MoveSpendToNewActivation, RollInitiative, side_of
from vptracker.rules.initiative import sides_to_roll
from vptracker.rules.refusals import Code, Refusal, Way
from vptracker.rules.vocabulary import Objective, Side
from vptracker.text import names, narration, results
from vptracker.text.translation import _
from vptracker.views import keys, messages, questions, turn_questions
from vptracker.views.controls import Control, Tone, choice
from vptracker.views.last_change import LastChange
from vptracker.views.messages import Message, Mood
from vptracker.views.situation import Situation

_WAY_ON_KEY = keys.WAY_KEYS[Way.PROCEED]


class MessageState:
    """By priority: the drag; a refusal or a question; the target under the pointer; the last change.

    It remembers what happened rather than the words for it, so the language may change at any moment.
    """

    def __init__(self, side: Side, on_phone: bool = False) -> None:
        self.side, self._on_phone = side, on_phone
        self.last_change = LastChange(side)
        self.clear()

    def clear(self, undone: Step | None = None, entries_undone: int = 1) -> None:
        """The match has moved on, so all that was being said is out of date."""
        self._drag: req.DragOver | None = None
        self._refused: tuple[Command | None, Refusal] | None = None
        self._unpaid: Match | None = None
        self._earlier: tuple[Situation, bool] | None = None
        self._question: req.MessageRequest | None = None
        self._pointed_at: Command | None = None
        self._explanation: req.MessageRequest | None = None
        is_ours = undone and (entries_undone > 1 or self._on_phone or undone.entry.concerns(self.side))
        self._undone = (undone, entries_undone) if undone and is_ours else None
        self._double_clicked = self._has_news_of_turn = self._was_refused = False
        self.entries_abandoned = 0

    def follow(
        self, situation: Situation, undone: Step | None, entries_undone: int, began_turn: bool
    ) -> None:
        """As `clear`, for a move made on another device. It must not cut short what this player is doing."""
        drag, question, refused = self._drag, self._question, self._refused
        has_news, was_refused = self._has_news_of_turn and not undone, self._was_refused
        self.clear(undone, entries_undone)
        self._has_news_of_turn = began_turn or has_news
        if isinstance(question, req.AskAboutTurn) and question.turn != situation.match.state.turn.number:
            question = None
        if not situation.state.result:
            self._drag, self._question = drag, question
            self._was_refused = was_refused
            if refused and refused[0]:
                now = situation.try_out(refused[0])
                self._refused = (refused[0], now) if isinstance(now, Refusal) else None
                # Otherwise an older entry would come back, and look like the answer.
                self._was_refused = self._on_phone and self._refused is None
        self.follow_time(situation)
        self._has_news_of_turn &= self.is_waiting or self._was_refused

    def follow_time(self, situation: Situation) -> None:
        """A question about the turn goes with its doubt. Unseen, it would take an Esc or come back."""
        if isinstance(self._question, req.AskAboutNextTurn) and not self._asked(situation, {}):
            self._question = None

    @property
    def undone(self) -> str:
        """What the latest move undid, if this line tells of it."""
        return messages.undone(*self._undone).title if self._undone else ""

    @property
    def is_waiting(self) -> bool:
        """Whether a refusal or a question stands."""
        return bool(self._refused or self._question)

    def note_refusal(self, command: Command | None, refusal: Refusal, unpaid: Match | None = None) -> None:
        """`unpaid` is what a mend would give, if it was refused for leaving a spend unpaid."""
        self._unpaid, self._earlier = unpaid, None
        if unpaid:
            is_ours = messages.unpaid(unpaid, self.side) is not None
        else:
            is_ours = command is None or side_of(command) in (self.side, None)
        self._refused, self._question = (command, refusal) if is_ours else None, None
        self._drag = None

    def handle(self, request: req.MessageRequest) -> None:
        match request:
            case req.PointAt():
                self._pointed_at = request.command
            case req.DragOver():
                self._drag, self._explanation, self._double_clicked = request, None, False
            case req.EndDrag():
                self._drag = self._pointed_at = None
            case req.ExplainDoubleClick():
                self._double_clicked, self._pointed_at = True, None
            case req.ExplainMiss() | req.ExplainSpending():
                self._explanation, self._double_clicked = request, False
            case req.Dismiss():
                self._has_news_of_turn = self._was_refused = False
                self._refused = self._question = self._pointed_at = None
            case _:
                self._refused, self._question, self._was_refused = None, request, False

    def message(self, situation: Situation, worths: Mapping[Objective, int]) -> Message:
        side, state = self.side, situation.state
        if self._drag:
            if command := self._drag.command:
                return messages.preview(situation, command, side, True)
            return messages.where_to_drop(self._on_phone)
        news = [narration.turn_has_begun(state)] if self._has_news_of_turn else []
        if self._refused:
            return _with_notes(self._refusal(situation, *self._refused), news)
        if question := self._asked(situation, worths):
            return _with_notes(question, [*news, messages.where_it_goes(situation)])
        if self._was_refused:
            return _with_notes(messages.no_longer_refused(), news)
        if self._pointed_at and not state.result:
            return messages.preview(situation, self._pointed_at, side, False)
        if situation.pending:
            index, is_insertion = situation.pending
            awaiting = messages.awaiting_insertion if is_insertion else messages.awaiting_replacement
            return awaiting(situation.match.step(index), index, side)
        return self._at_rest(situation)

    def _refusal(self, situation: Situation, command: Command | None, why: Refusal) -> Message:
        if self._unpaid and (message := messages.unpaid(self._unpaid, self.side)):
            return message
        message = messages.refusal(situation.state, self.side, command, why)
        if command and why.code is Code.NOT_ENOUGH_POINTS:
            key = keys.WAY_KEYS[Way.AGAIN] if Way.PROCEED in why.ways else _WAY_ON_KEY
            if not (
                self._earlier and self._earlier[0] is situation
            ):  # It plays the turn again, so it is kept.
                self._earlier = situation, turn_questions.can_pay_with_a_turn(situation, command)
            if self._earlier[1]:
                earlier = turn_questions.forgotten_turn(situation.match, self.side, command, key)
                return message._replace(choices=(*message.choices, earlier))
        return message

    def _asked(self, situation: Situation, worths: Mapping[Objective, int]) -> Message | None:
        match self._question:
            case req.AskCrate():
                return questions.crate(self.side)
            case req.AskPoints():
                return questions.points(situation, self.side)
            case req.AskObjective():
                return questions.objective(self.side, situation.match, worths)
            case req.AskWhereTurnBegan() as ask:
                return turn_questions.where_turn_began(situation, ask)
            case req.AskAboutNextTurn() as ask:
                # The laptop asks on both lines, and no two of its buttons may share an identifier.
                is_only_one = self._on_phone or self.side is Side.A
                return turn_questions.about_next_turn(
                    situation, ask, "next-turn" if is_only_one else "b.next-turn"
                )
            case req.AskWorth(objective=objective):
                return questions.worth(self.side, objective)
            case req.AskAboutCharacter(who=who):
                return questions.character(situation, who)
        return None

    def _at_rest(self, situation: Situation) -> Message:
        state, side = situation.state, self.side
        notes = [messages.line_abandoned(self.entries_abandoned)] if self.entries_abandoned else []
        if state.result:
            return _with_notes(messages.result(situation.match, side), notes)
        message = self._latest(situation)
        if self._double_clicked and situation.match.can_undo:
            notes.append(messages.counted_once(self._on_phone))
        choices = list(message.choices)
        if self._on_phone and (catch_up := turn_questions.catch_up(situation.match)):  # It has no top bar.
            notes.append(turn_questions.has_it_begun(situation.match))
            choices.append(choice(catch_up.identifier, catch_up.name, catch_up.request, tone=Tone.URGED))
        if state.turn.initiative and sides_to_roll(state.turn) == (side,):
            roll = req.OpenForm(req.Form.INITIATIVE)
            choices.append(choice(f"{side}.roll", _("Roll again…"), roll, _WAY_ON_KEY, Tone.URGED))
        if reason := results.reason_to_end(situation.match.ruleset, state):
            if headline := results.what_would_win(situation.match.ruleset, state):
                message = _with_notes(message._replace(title=headline), [f"{message.title}."])
            else:
                notes.append(reason)
            end = req.OpenForm(req.Form.END_MATCH)
            choices.append(choice(f"{side}.end-match", _("End match"), end, tone=Tone.URGED))
            message = message._replace(mood=Mood.ATTENTION, figure="")
        return _with_notes(message._replace(choices=tuple(choices)), notes)

    def _latest(self, situation: Situation) -> Message:
        if isinstance(self._explanation, req.ExplainMiss):
            return messages.missed_drop(situation.state, self._explanation.who)
        if self._undone and not self._explanation:
            return messages.undone(*self._undone)
        index = self.last_change.index_in(situation.match)
        match = situation.match
        if situation.can_go_back and not self._explanation:
            return messages.match_is_kept(self.side)
        if self._explanation or index is None:
            return messages.how_to_spend(self._on_phone)
        if doubtful := messages.fall_left_standing(match, self.side):
            return doubtful
        message = messages.change(match.step(index), self.side, match.ruleset)
        if isinstance(ticked := match.entries[index].headline, ev.Activated) and ticked.who.side is self.side:
            sentence = (
                _("{name} is acting") if match.state.is_acting(ticked.who) else _("{name} has gone this turn")
            )
            message = message._replace(
                title=sentence.format(name=names.character_name(match.setup, ticked.who))
            )
        if match.is_joined(index):
            message = _with_notes(message, [narration.turn_has_begun(match.states[index])])
        return message._replace(choices=tuple(self._corrections(situation, index)))

    def _corrections(self, situation: Situation, index: int) -> Iterator[Control]:
        """The ways to put the side's last change right."""
        side, entry = self.side, situation.match.entries[index]
        command = command_of(entry)
        is_latest = index == situation.match.cursor - 1
        if command and side_of(command) is side.enemy and entry.find(ev.TurnBegan):
            return  # This line only says that the turn has begun.
        if isinstance(command, Buy) and is_latest and situation.match.ruleset.uses_activations:
            moved = MoveSpendToNewActivation(command.who)
            if (lapse := entry.find(ev.ActivationLapsed)) and lapse.decisive:
                back = req.KeepInActivation(Buy(command.who, command.spend, same_activation=True))
                yield choice(
                    f"{side}.same-activation", _("Same activation"), back, _WAY_ON_KEY, Tone.OUTLINED
                )
            elif isinstance(situation.try_out(moved), Step):
                label = _("That was a new activation")
                yield choice(f"{side}.was-new-activation", label, moved, _WAY_ON_KEY, Tone.QUIET)
        mend = entry.find(ev.Mended)
        is_a_deed = command is not None and (side_of(command) or isinstance(command, RollInitiative))
        if (
            (
                mend.kind in (ev.Mend.CHANGED, ev.Mend.INSERTED)
                and messages.can_be_replaced(situation.match.entries[mend.index])
            )
            if mend
            else (is_a_deed and messages.can_be_replaced(entry))
        ):
            yield messages.change_button(side, index)


def _with_notes(message: Message, notes: list[str]) -> Message:
    return message._replace(detail=" ".join(filter(None, [*notes, message.detail])))
