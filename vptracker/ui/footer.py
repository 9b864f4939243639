"""What belongs to a side and to no character: the reroll, earnings, corrections and a scenario's buttons."""

from functools import partial

from PySide6.QtCore import QRect

from vptracker.model import Tracker
from vptracker.rules.commands import Adjust, PressButton, Reroll
from vptracker.rules.words import Side
from vptracker.text import names
from vptracker.text.translation import _, pgettext
from vptracker.ui.buttons import Button, Target
from vptracker.ui.faces import Face, Tone
from vptracker.ui.icons import Icon
from vptracker.ui.panel import Panel, set_tip

_BUTTONS_A_PAGE = 3


class Footer(Panel):
    def __init__(self, parent: Panel, tracker: Tracker, side: Side) -> None:
        super().__init__(parent)
        self._tracker, self._name = tracker, names.side_name(tracker.match.setup, side)
        self._lit: list[bool] = []
        self.reroll = Target(self, f"{side}.reroll", Reroll(side))
        self.objective = Button(self, f"{side}.objective")
        self.crate = Button(self, f"{side}.crate")
        self.adjust = Button(self, f"{side}.adjust")
        self.minus = Target(self, f"{side}.minus", Adjust(side, -1), every_click=True)
        self.plus = Target(self, f"{side}.plus", Adjust(side, 1), every_click=True)
        self.objective.wear(
            Face(_("+ Objective")), _("Objective completed by {side}").format(side=self._name)
        )
        self.crate.wear(Face(_("+ Crate")), _("Crate opened by {side}").format(side=self._name))
        self.adjust.wear(Face(icon=Icon.ADJUST), _("Adjust {side}…").format(side=self._name))
        set_tip(self.adjust, _("Adjust…"))

    def refresh(self) -> None:
        lit = [self._tracker.offers[target.command].lit for target in (self.reroll, self.minus, self.plus)]
        if lit == self._lit:
            return
        self._lit = lit
        price = self._tracker.offers[self.reroll.command].price
        facts = ", ".join([_("Reroll initiative"), self._name, _("costs {price}").format(price=price)])
        for target, face, name in (
            (self.reroll, Face(pgettext("button", "Reroll initiative"), figure=str(price)), facts),
            (self.minus, Face(icon=Icon.MINUS), _("Take a point from {side}").format(side=self._name)),
            (self.plus, Face(icon=Icon.PLUS), _("Add a point to {side}").format(side=self._name)),
        ):
            _wear_offer(self._tracker, target, face, name)

    def arrange(self) -> None:
        look, gap = self.look, self.look.px(6)
        square = max(look.finger, look.px(48))
        labelled = (self.reroll, self.objective, self.crate)
        spare = self.width() - 3 * square - 5 * gap - sum(button.natural_width() for button in labelled)
        padding = max(0, min(look.px(16), spare // 4))
        self.put(self.reroll, QRect(0, 0, self.reroll.natural_width() + padding, self.height()))
        earnings = [(button, button.natural_width() + padding) for button in (self.objective, self.crate)]
        squares = [(button, square) for button in (self.adjust, self.minus, self.plus)]
        self.put_row([*earnings, *squares], self.rect(), gap)


class ScenarioButtons(Panel):
    """The house rules' own buttons, a few at a time."""

    def __init__(self, parent: Panel, tracker: Tracker, side: Side) -> None:
        super().__init__(parent)
        self._tracker, self._name = tracker, names.side_name(tracker.match.setup, side)
        self._buttons = tracker.match.ruleset.buttons
        self.targets = [
            Target(self, f"{side}.button.{number}", PressButton(side, button))
            for number, button in enumerate(self._buttons, 1)
        ]
        self._pages = -(-len(self.targets) // _BUTTONS_A_PAGE)
        self._page = 0
        self._more = Button(self, f"{side}.button.more", every_click=True)
        self._more.clicked.connect(partial(self._turn_page, 1))
        self._more.setVisible(self._pages > 1)
        for target, button in zip(self.targets, self._buttons, strict=True):
            set_tip(target, names.one_line(button.label))
        self._turn_page(0)

    @property
    def on_show(self) -> list[Target]:
        return self.targets[self._page * _BUTTONS_A_PAGE :][:_BUTTONS_A_PAGE]

    def refresh(self) -> None:
        for target, button in zip(self.targets, self._buttons, strict=True):
            face = Face(names.one_line(button.label), figure=names.signed(button.points), compact=True)
            _wear_offer(self._tracker, target, face, f"{face.label}, {self._name}, {face.figure}")

    def arrange(self) -> None:
        gap, room = self.look.px(6), self.width()
        if self._pages > 1:
            room = self.put_row([(self._more, self._more.natural_width())], self.rect(), gap)
        width = (room + gap) // len(self.on_show) - gap
        self.put_row([(target, width) for target in self.on_show], QRect(0, 0, room, self.height()), gap)

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % self._pages
        self._more.wear(Face(_("More"), figure=f"{self._page + 1}/{self._pages}", compact=True))
        for target in self.targets:
            target.setVisible(target in self.on_show)
        self.arrange()


def _wear_offer(tracker: Tracker, target: Target, face: Face, name: str) -> None:
    if tracker.offers[target.command].lit:
        target.wear(face, name)
    else:
        target.wear(face._replace(tone=Tone.DIM), ", ".join([name, _("not allowed now")]))
