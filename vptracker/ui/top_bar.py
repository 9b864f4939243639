"""The strip that both sides share."""

from PySide6.QtCore import QRect

from vptracker.model import Tracker
from vptracker.text import names, narration
from vptracker.text.translation import _
from vptracker.ui.buttons import Button
from vptracker.ui.faces import Face, Tone
from vptracker.ui.icons import Icon
from vptracker.ui.painting import RIGHT
from vptracker.ui.panel import Label, Panel, set_tip


class TopBar(Panel):
    def __init__(self, parent: Panel, tracker: Tracker) -> None:
        super().__init__(parent)
        self._tracker = tracker
        self.menu = Button(self, "menu")
        self._status = Label(self, "status", 14)
        self._turn = Label(self, "turn", 22, bold=True, align=RIGHT)
        self._flow = [Button(self, name) for name in ("next-activation", "next-turn", "initiative")]
        self._undo, self._redo = (Button(self, name, every_click=True) for name in ("undo", "redo"))
        self._log, self._display = Button(self, "log"), Button(self, "display")
        self.buttons = [self.menu, *self._flow, self._undo, self._redo, self._log, self._display]
        self.menu.wear(Face(icon=Icon.MENU, tone=Tone.QUIET), _("Menu"))
        for button, label in zip(
            self._flow, (_("Next activation"), _("Next turn"), _("Initiative")), strict=True
        ):
            button.wear(Face(label))
        self.show_views(log=False, display=False)
        self.refresh()
        tracker.changed.connect(self.refresh)
        tracker.minute_passed.connect(self.refresh)

    def show_views(self, log: bool, display: bool) -> None:
        for button, label, showing in ((self._log, _("Log"), log), (self._display, _("Display"), display)):
            name = _("{view}, showing").format(view=label) if showing else label
            button.wear(Face(label, tone=Tone.CHOSEN if showing else Tone.PLAIN), name)

    def refresh(self) -> None:
        match, _started, seconds = self._tracker.record
        setup, theme = match.setup, self.look.theme
        status = [names.minutes(seconds), names.term(setup.mode), names.term(setup.difficulty)]
        self._status.say(" · ".join(status), theme.quiet)
        turn_width = self._turn.natural_width()
        self._turn.say(names.turn_name(match.state.turn.number, setup.turn_limit), theme.text)
        if self._turn.natural_width() != turn_width:
            self.arrange()
        for button, icon, possible, index, sentence, nothing in (
            (
                self._undo,
                Icon.UNDO,
                match.can_undo,
                match.cursor - 1,
                _("Undo: {entry}"),
                _("Nothing to undo"),
            ),
            (self._redo, Icon.REDO, match.can_redo, match.cursor, _("Redo: {entry}"), _("Nothing to redo")),
        ):
            name = sentence.format(entry=narration.headline(match.step(index))) if possible else nothing
            button.wear(Face(icon=icon, tone=Tone.PLAIN if possible else Tone.DIM), name)
            set_tip(button, name)

    def arrange(self) -> None:
        look, gap, square = self.look, self.look.px(6), self.height()
        padding = look.px(10) if look.unit > 0.9 else 0
        self.put(self.menu, QRect(0, 0, square, square))
        views = [(button, button.natural_width() + padding) for button in (self._log, self._display)]
        room = self.put_row([(self._undo, square), (self._redo, square), *views], self.rect(), gap)
        flow = [(button, button.natural_width() + padding) for button in self._flow]
        room = self.put_row(flow, QRect(0, 0, room - look.px(28), square), gap)
        room = self.put_row(
            [(self._turn, self._turn.natural_width())], QRect(0, 0, room - gap, square), 2 * gap
        )
        self.put(self._status, QRect(square + 2 * gap, 0, max(0, room - square - 2 * gap), square))
