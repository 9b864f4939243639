"""Crates and objectives, asked in the message line: it faces its player, and a dialog would not."""

from collections.abc import Callable
from functools import partial

from vptracker.model import Tracker
from vptracker.rules.commands import CompleteObjective, OpenCrate
from vptracker.rules.limits import MAX_CRATE
from vptracker.rules.words import Objective, Side
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.faces import Face, Tone
from vptracker.ui.message_line import Choice, Message, Mood
from vptracker.ui.messages import small_face
from vptracker.ui.panel import Panel
from vptracker.ui.prompts import Prompts

_USUAL_WORTHS = range(6)


class Questions:
    def __init__(
        self, tracker: Tracker, prompts: Prompts, seat: Panel, side: Side, ask: Callable[[Message], None]
    ) -> None:
        self._tracker, self._prompts, self._side, self._ask = tracker, prompts, side, ask
        self._seat = seat

    def crate(self) -> None:
        choices = tuple(
            _number(f"crate.{points}", points, partial(self._tracker.perform, OpenCrate(self._side, points)))
            for points in range(MAX_CRATE + 1)
        )
        self._ask(Message(_("How many points were in the crate?"), mood=Mood.QUESTION, choices=choices))

    def objective(self) -> None:
        choices, worths = [], []
        for key, objective in enumerate(self._tracker.match.setup.mode.objectives, 1):
            worths.append(worth := self._tracker.worth(objective))
            face = small_face(names.term(objective), figure="" if worth is None else names.signed(worth))
            choices.append(
                Choice(f"objective.{objective}", face, partial(self._complete, objective), str(key))
            )
        if any(worth is not None for worth in worths):
            face = small_face(_("Change worth…"), Tone.QUIET)
            choices.append(
                Choice(
                    "objective.change", face, partial(self._prompts.worths, self._seat, self.objective), "3"
                )
            )
        self._ask(Message(_("Which objective?"), mood=Mood.QUESTION, choices=tuple(choices)))

    def _complete(self, objective: Objective) -> None:
        worth = self._tracker.worth(objective)
        if worth is not None:
            self._tracker.perform(CompleteObjective(self._side, objective, worth))
            return
        learn = partial(self._learn, objective)
        usual = [_number(f"worth.{points}", points, partial(learn, points)) for points in _USUAL_WORTHS]
        other = Choice(
            "worth.other", small_face(_("More…")), partial(self._prompts.worth, self._seat, objective, learn)
        )
        question = _("{objective}: how many points?").format(objective=names.term(objective))
        self._ask(Message(question, mood=Mood.QUESTION, choices=(*usual, other)))

    def _learn(self, objective: Objective, points: int) -> None:
        self._tracker.set_worth(objective, points)
        self._complete(objective)


def _number(identifier: str, points: int, run: Callable[[], object]) -> Choice:
    return Choice(identifier, Face(str(points)), run, str(points))
