"""Two players at a scorekeeper. They press and read by the window's identifiers, with no Qt."""

from tests.clocks import HandClock
from tests.game import set_up
from vptracker import requests as req
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper import Device, Scorekeeper
from vptracker.scorekeeper.outcome import Announced
from vptracker.views.controls import Control
from vptracker.views.messages import Mood


def controls_in(view):
    if isinstance(view, Control):
        yield view
    elif isinstance(view, tuple):
        for part in view:
            yield from controls_in(part)


class Players:
    def __init__(self, keeper, side=None):
        """With a side, they hold that side's phone."""
        self.keeper, self.device = keeper, Device(side and Side(side))
        self.heard, self.selected_row = [], None

    @classmethod
    def sit_down(cls, folders, points=None, resume=False, clock=None, **options):
        """As after a kill, if others sat at these folders: they are never told."""
        players = cls(Scorekeeper(folders, clock or HandClock()))
        players.hear(
            players.keeper.handle(
                players.device, req.Resume() if resume else req.Begin(*set_up(points, **options))
            )
        )
        return players

    # Acting

    def handle(self, request):
        match, outcome = self.match, self.keeper.handle(self.device, request)
        self.hear(outcome)
        if self.keeper.match is not match:
            self.selected_row = None
        return outcome

    def hear(self, outcome):
        self.heard += [each.words for each in outcome.happenings if isinstance(each, Announced)]

    def click(self, identifiers):
        """Such as "a.plus*3 a.1.move"."""
        for word in identifiers.split():
            identifier, _, times = word.partition("*")
            for _ in range(int(times or 1)):
                self.handle(req.Press(self._request_of(identifier)))
        return self

    def _request_of(self, identifier):
        request = req.BackOut() if identifier == "esc" else self[identifier].request
        assert request, f"{identifier} is dim"
        return request

    def select(self, number):
        """Select that entry in the log, where they are numbered from 1."""
        self.handle(req.Show(req.View.LOG))
        self.selected_row = self.screen.log.places.index((number - 1, True))
        return self

    def wait(self, seconds):
        """Let time pass, and wake the scorekeeper whenever it asks, as a host does."""
        clock = self.keeper.clock
        end = clock.passed + seconds
        while self.keeper.wakes_at is not None and self.keeper.wakes_at <= end:
            clock.passed = self.keeper.wakes_at
            self.handle(req.Tick())
        clock.passed = end
        return self

    # Looking

    @property
    def screen(self):
        return self.keeper.screen(self.device)

    @property
    def match(self):
        return self.keeper.match

    @property
    def state(self):
        return self.match.state

    @property
    def path(self):
        return self.keeper.path

    @property
    def notices(self):
        return list(self.screen.notices)

    @property
    def events(self):
        return [step.entry.events for step in self.match.steps()]

    @property
    def totals(self):
        points = {view.side: view.score.points for view in self.screen.sides}
        return points[Side.A], points[Side.B]

    @property
    def log(self):
        self.handle(req.Show(req.View.LOG))
        log = self.screen.log
        return [log.row(row).spoken for row in range(len(log))]

    def message(self, side):
        return self.screen.messages[Side(side)]

    def find(self, identifier):
        screen = self.screen
        buttons = () if screen.log is None else screen.log.buttons(self.selected_row)
        sides = tuple(view._replace(shortcuts=()) for view in screen.sides)
        table = screen.finish.buttons if screen.finish else sides
        controls = list(controls_in((screen.bar, table, buttons, screen.messages.a, screen.messages.b)))
        labels = {"turn": screen.bar.turn, "status": screen.bar.status}
        for view in screen.sides:
            message = screen.messages[view.side]
            kind = "refusal" if message.mood is Mood.REFUSAL else "message"
            labels[f"{view.side}.{kind}"] = (" " if message.title.endswith("?") else ". ").join(
                filter(None, [message.title, message.detail])
            )
            labels[f"{view.side}.hint"] = view.score.hints.spoken
        controls += [Control(*label) for label in labels.items()]
        return next((each for each in controls if each.identifier == identifier), None)

    def __getitem__(self, identifier):
        control = self.find(identifier)
        assert control, f"{identifier} is not showing"
        return control

    def name(self, identifier):
        return self[identifier].name
