"""What belongs to one device: its message lines, its open views, and the entry that it is changing."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from vptracker.match.entries import Step
from vptracker.match.match import Match
from vptracker.match.pending import PendingMend
from vptracker.requests import View
from vptracker.rules.commands import Adjust
from vptracker.rules.vocabulary import Both, Side
from vptracker.scorekeeper.outcome import Refused
from vptracker.scorekeeper.screen import Screen
from vptracker.scorekeeper.worths import worths_for
from vptracker.storage.settings import Settings
from vptracker.text import names
from vptracker.text.colours import colours_of
from vptracker.text.translation import language
from vptracker.views.bar import bar_view, turn_title
from vptracker.views.display import BoardView, board_view
from vptracker.views.display_keys import Chosen, describe_choice
from vptracker.views.message_state import MessageState
from vptracker.views.messages import Message
from vptracker.views.side import side_order, side_view
from vptracker.views.situation import Situation

if TYPE_CHECKING:
    from vptracker.views.log import LogView


class Device:
    """The laptop, or one phone. A host makes it and hands it in; only the scorekeeper changes it."""

    def __init__(self, is_phone: bool = False) -> None:
        """A phone shows one side's line alone, and has neither keys nor a mouse."""
        self.lines = {side: MessageState(side, is_phone) for side in Side}
        self.views = frozenset[View]()
        self.pending: PendingMend | None = None
        self.unpaid: Match | None = None
        """What the mend that was just refused would give, if the players let its shortfall stand."""
        self.adjusted: tuple[Match, Adjust] | None = None
        """The correction that grows while + or − is held, and the match that it last made."""
        self.chosen: Chosen | None = None
        """What the keys act on while the Display is open."""
        self.shows_chosen = False
        self._log: LogView | None = None
        self._drawn: tuple[Situation, tuple[object, ...], Screen] | None = None

    @property
    def waiting_sides(self) -> list[Side]:
        """Those on whose line a refusal or a question stands."""
        return [side for side, line in self.lines.items() if line.is_waiting]

    def set_pending(self, pending: PendingMend | None) -> None:
        if pending != self.pending:  # A refusal's ways on would now do something else.
            self.clear_messages()
        self.pending = pending

    def clear_messages(self, undone: Step | None = None, entries_undone: int = 1) -> None:
        self.unpaid, self.shows_chosen = None, False
        for line in self.lines.values():
            line.clear(undone, entries_undone)

    def start_afresh(self) -> None:
        self.pending = self.chosen = None
        self.clear_messages()

    def follow_log(self, before: Match, after: Match) -> None:
        """It goes on changing its entry, as long as that is still in its place."""
        self.unpaid, self.shows_chosen = None, False
        if self.pending:
            index = self.pending.entry
            if index >= after.cursor or after.entries[index] is not before.entries[index]:
                self.set_pending(None)

    def show_refusal(self, refused: Refused, unpaid: Match | None) -> None:
        self.unpaid = unpaid
        for line in self.lines.values():
            line.note_refusal(*refused, unpaid)

    def show_abandoned(self, entries: int) -> None:
        for line in self.lines.values():
            line.entries_abandoned = entries

    def screen(self, situation: Situation, settings: Settings) -> Screen:
        # All but the messages is kept, because each move of the pointer changes only one of those.
        looks = (self.views, settings.face_to_face, settings.sides_swapped, language())
        if not (self._drawn and self._drawn[0] is situation and self._drawn[1] == looks):
            self._drawn = situation, looks, self._draw(situation, settings)
        return replace(self._with_choice_shown(self._drawn[2]), messages=self.messages(situation, settings))

    def messages(self, situation: Situation, settings: Settings) -> Both[Message]:
        worths = worths_for(situation.match, settings)
        return Both(*(self.lines[side].message(situation, worths) for side in Side))

    def _with_choice_shown(self, screen: Screen) -> Screen:
        """The Display names what the keys have chosen, until they play."""
        if not (screen.display and self.chosen and self.shows_chosen):
            return screen
        side, words = self.chosen.side, describe_choice(self.chosen, screen.sides)
        boards = (
            each._replace(last_change=words) if each.score.side is side else each for each in screen.display
        )
        return replace(screen, display=tuple(boards))

    def _draw(self, situation: Situation, settings: Settings) -> Screen:
        match, order, views = situation.match, side_order(settings), self.views
        if View.LOG in views:
            from vptracker.views.log import LogView

            self._log = LogView(match, self._log)
        else:
            self._log = None
        finish = None
        if match.state.result and not situation.pending:
            from vptracker.views.finish import finish_view

            finish = finish_view(match, order)
        return Screen(
            colours=colours_of(match.setup),
            finish=finish,
            title=names.versus(match.setup),
            turn=turn_title(match),
            bar=bar_view(situation, views),
            sides=tuple(side_view(situation, side, settings.face_to_face) for side in order),
            face_to_face=settings.face_to_face,
            is_changing=situation.pending is not None,
            log=self._log,
            display=self._boards(situation, order) if View.DISPLAY in views else None,
            second_display=self._boards(situation, order, "display.")
            if View.SECOND_DISPLAY in views
            else None,
        )

    def _boards(self, situation: Situation, order: list[Side], prefix: str = "") -> tuple[BoardView, ...]:
        def board(line: MessageState) -> BoardView:
            view = board_view(situation, line.side, line.last_change.index_in(situation.match), prefix)
            return view._replace(last_change=line.undone or view.last_change)

        return tuple(board(self.lines[side]) for side in order)
