"""What belongs to one device: its message lines, its open views, and the entry that it is changing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from vptracker.rules.commands import Adjust
from vptracker.rules.match import Match, Step
from vptracker.rules.words import Both, Objective, Side
from vptracker.scorekeeper._open_match import Awaiting
from vptracker.scorekeeper.screen import Screen
from vptracker.storage.settings import Settings
from vptracker.text import names
from vptracker.text.translation import language
from vptracker.views._display_keys import Chosen, describe_choice
from vptracker.views.bar import bar_view, turn_title
from vptracker.views.display import BoardView, board_view
from vptracker.views.message_state import MessageState
from vptracker.views.messages import Message
from vptracker.views.requests import View
from vptracker.views.side import side_order, side_view
from vptracker.views.situation import Situation
from vptracker.views.tally import tally_view

if TYPE_CHECKING:
    from vptracker.views.log import LogView


class DeviceState:
    def __init__(self, is_phone: bool) -> None:
        self.lines = {side: MessageState(side, is_phone) for side in Side}
        self.views = frozenset[View]()
        self.awaiting: Awaiting | None = None
        self.unpaid: Match | None = None
        """What the mend that was just refused would give, if the players let its shortfall stand."""
        self.adjusted: tuple[Match, Adjust] | None = None
        """The correction that grows while + or − is held, and the match that it last made."""
        self.chosen: Chosen | None = None
        """What the keys act on while the Display is open."""
        self.shows_chosen = False
        self._log: LogView | None = None
        self._drawn: tuple[Situation, tuple[object, ...], Screen] | None = None

    def set_awaiting(self, awaiting: Awaiting | None) -> None:
        if awaiting != self.awaiting:  # A refusal's ways on would now do something else.
            self.clear_messages()
        self.awaiting = awaiting

    def clear_messages(self, undone: Step | None = None, entries_undone: int = 1) -> None:
        self.unpaid, self.shows_chosen = None, False
        for line in self.lines.values():
            line.clear(undone, entries_undone)

    def messages(self, situation: Situation, worths: Mapping[Objective, int]) -> Both[Message]:
        return Both(*(self.lines[side].message(situation, worths) for side in Side))

    def screen_without_messages(self, situation: Situation, settings: Settings) -> Screen:
        """It is kept, because each move of the pointer changes only a message."""
        looks = (self.views, settings.face_to_face, settings.sides_swapped, language())
        if not (self._drawn and self._drawn[0] is situation and self._drawn[1] == looks):
            self._drawn = situation, looks, self._draw(situation, settings)
        return self._drawn[2]

    def with_choice_shown(self, screen: Screen) -> Screen:
        """The Display names what the keys have chosen, until they play."""
        if not (screen.display and self.chosen and self.shows_chosen):
            return screen
        side, words = self.chosen.side, describe_choice(self.chosen, screen.sides, screen.scores)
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
        return Screen(
            title=names.versus(match.setup),
            turn=turn_title(match),
            bar=bar_view(situation),
            sides=tuple(side_view(situation, side, settings.face_to_face) for side in order),
            scores=Both(tally_view(situation, Side.A), tally_view(situation, Side.B)),
            uses_activations=match.ruleset.uses_activations,
            face_to_face=settings.face_to_face,
            is_paused=situation.paused,
            is_changing=situation.changing is not None,
            has_players=match.setup.has_players,
            log=self._log,
            display=self._boards(match, order) if View.DISPLAY in views else None,
            second_display=self._boards(match, order, "display.") if View.SECOND_DISPLAY in views else None,
        )

    def _boards(self, match: Match, order: list[Side], prefix: str = "") -> tuple[BoardView, ...]:
        def board(line: MessageState) -> BoardView:
            view = board_view(match, line.side, line.last_change.index_in(match), prefix)
            return view._replace(last_change=line.undone or view.last_change)

        return tuple(board(self.lines[side]) for side in order)
